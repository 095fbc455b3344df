//! One run of a published method, a round at a time.

use std::cmp::Reverse;

use formicary_search::Seed;

use super::ants::Ants;
use super::genetic::Genetic;
use super::paths::Paths;
use super::walk::{End, Walk};
use super::{CheckedSettings, ConstraintGraph, Method, Paper, Path};
use crate::{Attempt, Rules};

enum Searcher {
    Genetic(Genetic),
    Ants(Ants),
}

/// How the walks of one round went.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Round {
    /// The mean fitness.
    pub fitness: f64,
    /// How many reached an exit.
    pub exits: usize,
}

/// A run of one method on one level. The caller decides how many rounds it gets.
pub struct Search<'r, R: Rules> {
    walk: Walk<'r, R>,
    searcher: Searcher,
    paper: Paper,
    /// The fitness of each walk of the last round.
    fitness: Vec<f64>,
    paths: Paths,
    evaluations: u64,
    /// The walk that ended nearest to an exit, and how near.
    closest: (u32, Attempt),
}

impl<'r, R: Rules> Search<'r, R> {
    /// A run that has walked nothing yet.
    pub fn new(rules: &'r R, method: Method, settings: &CheckedSettings, seed: Seed) -> Self {
        let values = &settings.values;
        let walk = Walk::new(rules, values.max_steps);
        let ants =
            |sense| Searcher::Ants(Ants::new(rules.layout(), sense, settings, seed.stream()));
        let searcher = match method {
            Method::Ga => Searcher::Genetic(Genetic::new(&walk, values, seed)),
            Method::AntsRandom => ants(false),
            Method::AntsSense => ants(true),
        };
        let fitness = vec![0.0; values.population as usize];
        Self {
            walk,
            searcher,
            paper: values.fitness,
            fitness,
            paths: Paths::default(),
            evaluations: 0,
            closest: (u32::MAX, Attempt::default()),
        }
    }

    /// Lets every individual or ant walk once, then breeds or lays the pheromone.
    pub fn round(&mut self) -> Round {
        let (walk, mut exits) = (&mut self.walk, 0);
        for (slot, fitness) in self.fitness.iter_mut().enumerate() {
            let end = match &mut self.searcher {
                Searcher::Genetic(genetic) => genetic.send(slot, walk),
                Searcher::Ants(ants) => ants.send(walk),
            };
            self.evaluations += 1;
            *fitness = self.paper.fitness(walk.given, walk.used(end), end == End::Exit);
            let gap = if end == End::Exit { 0 } else { walk.gap() };
            if gap < self.closest.0 {
                let (assignments, nearest) =
                    (walk.assignments.clone(), walk.now.seen.map(|seen| seen.pose));
                self.closest = (gap, Attempt { assignments, nearest, ..Attempt::default() });
            }
            if end == End::Exit {
                exits += 1;
                if let Searcher::Ants(ants) = &mut self.searcher {
                    ants.reward(&walk.decisions, *fitness);
                }
                self.paths.note(walk, self.evaluations);
            }
        }
        match &mut self.searcher {
            Searcher::Genetic(genetic) => genetic.end_round(&self.fitness),
            Searcher::Ants(ants) => ants.end_round(),
        }
        Round { fitness: self.fitness.iter().sum::<f64>() / self.fitness.len() as f64, exits }
    }

    /// The distinct paths so far, in the order in which they were found.
    pub fn paths(&self) -> &[Path] {
        &self.paths.found
    }

    /// The rounds so far.
    pub(super) fn rounds(&self) -> u32 {
        (self.evaluations / self.fitness.len() as u64) as u32
    }

    /// Less for a run that has got further.
    pub(super) fn shortfall(&self) -> (u32, Reverse<usize>) {
        (self.closest.0, Reverse(self.paths().len()))
    }

    /// The walk that ended nearest to an exit, and how many of the whole crowd it saves.
    pub(super) fn closest(&self) -> Attempt {
        let mut walk = Walk::new(self.walk.rules, self.walk.given.steps);
        walk.assignments.clone_from(&self.closest.1.assignments);
        Attempt { saved: walk.play_crowd(0), ..self.closest.1.clone() }
    }

    /// The graph with its pheromones; `None` for the genetic algorithm.
    pub fn graph(&self) -> Option<&ConstraintGraph> {
        match &self.searcher {
            Searcher::Genetic(_) => None,
            Searcher::Ants(ants) => Some(&ants.graph),
        }
    }

    /// The work so far, in ticks of one lemming, checking and minimising included.
    pub fn steps(&self) -> u64 {
        self.walk.effort
    }
}
