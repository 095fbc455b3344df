//! Runs a solver within a budget.

use std::time::Duration;

use formicary_playtest::published::{self, CheckedSettings, ConstraintGraph};
use formicary_playtest::{
    Attempt, Colony, ColonySettings, Records, Restricted, Restrictions, Rules, Solution,
};
use formicary_search::Seed;
use serde::{Deserialize, Serialize};

use crate::playtest::budget::Meter;
use crate::playtest::{Glimpse, Limit, Progress, Spectator};

/// Once a level is won, the table of records gets one step in so many.
const RECORD_SHARE: u64 = 8;

/// A solver, with its settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// Ants and genetic operators feed an archive of diverse plans.
    Colony(ColonySettings),
    /// A method of the Lemmings papers, run again and again.
    Published(published::Method, CheckedSettings),
}

/// How to search each level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Request {
    /// The solver.
    pub method: Method,
    /// The budget for each level.
    pub limit: Limit,
    /// The same seed and steps give the same result.
    pub seed: u64,
    /// Stop at the first win, instead of looking for other routes.
    pub first: bool,
    /// The designer's own rules.
    #[serde(default)]
    pub restrictions: Restrictions,
}

impl Request {
    /// With seed 0, for all the routes that the budget yields.
    pub fn new(method: Method, limit: Limit) -> Self {
        Self { method, limit, seed: 0, first: false, restrictions: Restrictions::default() }
    }
}

/// What a search leaves behind.
#[derive(Default)]
pub(super) struct Found {
    pub routes: Vec<Solution>,
    /// The fewest skills for each number saved.
    pub best: Vec<Solution>,
    /// How many had to be saved.
    pub required: usize,
    pub closest: Attempt,
    /// How many plans were built on with an assignment near each (x, y).
    pub effort: Vec<(i32, i32, u64)>,
    pub graph: Option<ConstraintGraph>,
    pub steps: u64,
    pub time: Duration,
    pub first_win: Option<Duration>,
    pub interrupted: bool,
}

/// A solver that works in short rounds.
trait Solver {
    fn round(&mut self);
    fn steps(&self) -> u64;
    fn routes(&self) -> &[Solution];
    /// Whether further rounds are pointless.
    fn is_exhausted(&self) -> bool {
        false
    }
    fn closest(&self) -> Attempt;
    fn effort(&self) -> Vec<(i32, i32, u64)> {
        Vec::new()
    }
    fn graph(&self) -> Option<ConstraintGraph> {
        None
    }
}

pub(super) fn run(
    level: &impl Rules,
    request: &Request,
    spectator: Option<&Spectator>,
    go_on: &mut dyn FnMut(Progress) -> bool,
) -> Found {
    let (meter, seed) = (Meter::start(request.limit, go_on), Seed::new(request.seed));
    let rules = &Restricted::new(level, &request.restrictions);
    match &request.method {
        Method::Colony(settings) => {
            drive(rules, &mut Colony::new(rules, settings.clone(), seed), meter, request, spectator)
        }
        Method::Published(method, settings) => {
            let mut solver = published::Solver::new(rules, *method, settings.clone(), seed);
            drive(rules, &mut solver, meter, request, spectator)
        }
    }
}

fn drive(
    rules: &Restricted<impl Rules>,
    solver: &mut dyn Solver,
    mut meter: Meter,
    request: &Request,
    spectator: Option<&Spectator>,
) -> Found {
    let (mut first_win, mut heard) = (None, Vec::new());
    let mut records = Records::new(Seed::new(request.seed));
    // The papers' methods are left to themselves, so that they can be compared.
    let chases_records = matches!(request.method, Method::Colony(_)) && !request.first;
    let most = if request.first { 1 } else { usize::MAX };
    loop {
        solver.round();
        let routes = &solver.routes()[..solver.routes().len().min(most)];
        first_win = first_win.or((!routes.is_empty()).then(|| meter.elapsed()));
        routes.iter().filter(|win| !heard.contains(*win)).for_each(|win| records.offer(rules, win));
        routes.clone_into(&mut heard);
        if chases_records && records.is_due(solver.steps() / RECORD_SHARE) {
            records.improve(rules);
        }
        if let Some(spectator) = spectator {
            *spectator.glimpse() = Glimpse { wins: heard.clone(), effort: solver.effort() };
        }
        let is_done = solver.is_exhausted() || request.first && !routes.is_empty();
        if is_done || !meter.goes_on(solver.steps() + records.steps(), routes.len()) {
            break;
        }
    }
    Found {
        routes: heard,
        best: records.best().to_vec(),
        required: rules.layout().required,
        closest: solver.closest(),
        effort: solver.effort(),
        graph: solver.graph(),
        steps: solver.steps() + records.steps(),
        time: meter.elapsed(),
        first_win,
        interrupted: meter.interrupted,
    }
}

impl<R: Rules> Solver for Colony<'_, R> {
    fn round(&mut self) {
        self.round();
    }

    fn steps(&self) -> u64 {
        self.steps()
    }

    fn routes(&self) -> &[Solution] {
        self.routes()
    }

    fn is_exhausted(&self) -> bool {
        self.is_exhausted()
    }

    fn closest(&self) -> Attempt {
        self.closest()
    }

    fn effort(&self) -> Vec<(i32, i32, u64)> {
        self.effort().into_iter().map(|(x, y, count)| (x, y, count.into())).collect()
    }
}

impl<R: Rules> Solver for published::Solver<'_, R> {
    fn round(&mut self) {
        self.round();
    }

    fn steps(&self) -> u64 {
        self.steps()
    }

    fn routes(&self) -> &[Solution] {
        self.routes()
    }

    fn closest(&self) -> Attempt {
        self.closest()
    }

    fn graph(&self) -> Option<ConstraintGraph> {
        self.graph().cloned()
    }
}
