//! A published method as a solver: run after run, for as long as the caller likes.

use std::collections::HashSet;

use formicary_search::Seed;
use rayon::prelude::*;

use super::paths::tighten;
use super::walk::Walk;
use super::{CheckedSettings, ConstraintGraph, Method, Search};
use crate::routes::{Route, Routes};
use crate::{Attempt, Rules, Solution};

/// Runs side by side. The number is fixed, so that the result does not depend on the threads.
const LANES: u64 = 4;
/// The work of a lane in one [`Solver::round`], in ticks of one lemming.
const STINT: u64 = 100_000;

/// Independent runs of one method. The caller calls [`Solver::round`] until its budget is spent.
pub struct Solver<'r, R: Rules> {
    rules: &'r R,
    method: Method,
    settings: CheckedSettings,
    seed: Seed,
    lanes: Vec<Search<'r, R>>,
    runs: u64,
    /// The finished run that got furthest, and the steps of all that have finished.
    best: Option<Search<'r, R>>,
    steps: u64,
    /// The [`Path::route`](super::Path::route) of each solution that has been looked at.
    seen: HashSet<u64>,
    routes: Routes,
}

impl<'r, R: Rules> Solver<'r, R> {
    /// A solver that has walked nothing yet.
    pub fn new(rules: &'r R, method: Method, settings: CheckedSettings, seed: Seed) -> Self {
        let lanes =
            (0..LANES).map(|run| Search::new(rules, method, &settings, seed.index(run))).collect();
        let (seen, routes) = Default::default();
        Self {
            rules,
            method,
            settings,
            seed,
            lanes,
            runs: LANES,
            best: None,
            steps: 0,
            seen,
            routes,
        }
    }

    /// Does some milliseconds of work, on the current rayon pool.
    pub fn round(&mut self) {
        let rounds = self.settings.values.rounds;
        self.lanes.par_iter_mut().for_each(|search| {
            let until = search.steps() + STINT;
            while search.steps() < until && search.rounds() < rounds {
                search.round();
            }
        });
        for lane in 0..self.lanes.len() {
            self.collect(lane);
            if self.lanes[lane].rounds() == rounds {
                let fresh = Search::new(
                    self.rules,
                    self.method,
                    &self.settings,
                    self.seed.index(self.runs),
                );
                let finished = std::mem::replace(&mut self.lanes[lane], fresh);
                self.runs += 1;
                self.steps += finished.steps();
                self.best =
                    self.best.take().into_iter().chain([finished]).min_by_key(Search::shortfall);
            }
        }
    }

    /// The work so far, in ticks of one lemming.
    pub fn steps(&self) -> u64 {
        self.steps + self.lanes.iter().map(Search::steps).sum::<u64>()
    }

    /// The best win of each distinct route, in the order found.
    pub fn routes(&self) -> &[Solution] {
        self.routes.solutions()
    }

    /// The walk that ended nearest to an exit.
    pub fn closest(&self) -> Attempt {
        self.furthest().closest()
    }

    /// The graph of the run that got furthest; `None` for the genetic algorithm.
    pub fn graph(&self) -> Option<&ConstraintGraph> {
        self.furthest().graph()
    }

    fn furthest(&self) -> &Search<'r, R> {
        self.best
            .iter()
            .chain(&self.lanes)
            .min_by_key(|search| search.shortfall())
            .expect("there are lanes")
    }

    fn collect(&mut self, lane: usize) {
        let mut walk = Walk::new(self.rules, self.settings.values.max_steps);
        for path in self.lanes[lane].paths() {
            if let Some(assignments) = &path.solution
                && self.seen.insert(path.route)
                && let Some(route) = Route::of(self.rules, &tighten(assignments, &mut walk), &mut 0)
            {
                self.routes.add(route);
            }
        }
    }
}
