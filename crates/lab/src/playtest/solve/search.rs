//! Runs a solver within a budget.

use std::time::{Duration, Instant};

use formicary_playtest::published::{self, CheckedSettings, ConstraintGraph};
use formicary_playtest::{Attempt, Colony, ColonySettings, Rules, Solution};
use formicary_search::Seed;
use serde::{Deserialize, Serialize};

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

/// How long the search of one level may run. It ends with the round that passes the limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Limit {
    /// By the clock.
    Time(Duration),
    /// By lemmings advanced one tick, which repeats exactly on any machine.
    Steps(u64),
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
}

impl Request {
    /// With seed 0, for all the routes that the budget yields.
    pub fn new(method: Method, limit: Limit) -> Self {
        Self { method, limit, seed: 0, first: false }
    }
}

/// How a running search stands.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The share of the budget that is spent, from 0 to 1.
    pub spent: f64,
    /// Distinct routes so far.
    pub routes: usize,
}

/// What a search leaves behind.
#[derive(Default)]
pub(super) struct Found {
    pub routes: Vec<Solution>,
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
    rules: &impl Rules,
    request: &Request,
    go_on: &mut dyn FnMut(Progress) -> bool,
) -> Found {
    let (began, seed) = (Instant::now(), Seed::new(request.seed));
    match &request.method {
        Method::Colony(settings) => {
            drive(Colony::new(rules, settings.clone(), seed), began, request, go_on)
        }
        Method::Published(method, settings) => {
            let solver = published::Solver::new(rules, *method, settings.clone(), seed);
            drive(solver, began, request, go_on)
        }
    }
}

fn drive(
    mut solver: impl Solver,
    began: Instant,
    request: &Request,
    go_on: &mut dyn FnMut(Progress) -> bool,
) -> Found {
    let (mut first_win, mut interrupted) = (None, false);
    // There is always one round, so that a timed run and the steps that repeat it agree.
    while !interrupted {
        solver.round();
        let (time, routes) = (began.elapsed(), solver.routes().len());
        first_win = first_win.or((routes > 0).then_some(time));
        let (is_spent, spent) = match request.limit {
            Limit::Time(limit) => (time >= limit, time.div_duration_f64(limit)),
            Limit::Steps(limit) => (solver.steps() >= limit, solver.steps() as f64 / limit as f64),
        };
        if is_spent || solver.is_exhausted() || request.first && routes > 0 {
            break;
        }
        interrupted = !go_on(Progress { spent, routes });
    }
    let most = if request.first { 1 } else { usize::MAX };
    Found {
        routes: solver.routes().iter().take(most).cloned().collect(),
        closest: solver.closest(),
        effort: solver.effort(),
        graph: solver.graph(),
        steps: solver.steps(),
        time: began.elapsed(),
        first_win,
        interrupted,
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
