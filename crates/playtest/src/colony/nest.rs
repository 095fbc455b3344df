//! One independent search: an archive, its compass and its values, all renewed when it stalls.

use std::sync::Mutex;

use formicary_search::{Seed, Stream};
use rayon::prelude::*;

use super::archive::{Archive, Elite};
use super::breeding::Operator;
use super::compass::{Compass, Prices, SKILL};
use super::forager::{Errand, Forager, Haul};
use super::graph::Graph;
use super::grid::Grid;
use super::outcome::Values;
use super::pheromone::Pheromone;
use super::trial::Stage;
use super::tune;
use crate::Rules;
use crate::gene::Gene;

/// What all nests of a colony share.
pub(super) struct Commons<'a, R: Rules> {
    pub rules: &'a R,
    pub graph: Graph,
    pub places: Grid,
    pub idle_foragers: Mutex<Vec<Forager<R::State>>>,
}

impl<R: Rules> Commons<'_, R> {
    fn with_forager<T>(&self, work: impl FnOnce(&mut Forager<R::State>) -> T) -> T {
        let idle = || self.idle_foragers.lock().expect("nothing panics under this lock");
        let forager = idle().pop();
        let mut forager = forager.unwrap_or_else(|| Forager::new(self.rules));
        let result = work(&mut forager);
        idle().push(forager);
        result
    }
}

pub(super) struct Nest {
    seed: Seed,
    stream: Stream,
    compass: Compass,
    values: Values,
    archive: Archive,
    pheromone: Pheromone,
    pub best: Option<Elite>,
    pub wins: Vec<Vec<Gene>>,
    pub steps: u64,
    pub plans: u64,
    improved_at: u64,
    patience: u64,
    errands: u64,
    pub effort: Vec<usize>,
}

impl Nest {
    /// Parents bred at once. More would keep more cores busy, but build on fresh finds later.
    const BROOD: usize = 3;
    const MOST_PLANS: usize = 30_000;

    pub fn new<R: Rules>(commons: &Commons<R>, seed: Seed, patience: u64) -> Self {
        let (rules, mut stream) = (commons.rules, seed.stream());
        let layout = rules.layout();
        let prices = Prices::draw(rules, &rules.start(), tune("scatter", 0.4), &mut stream);
        let values = Values {
            death: u32::from(SKILL) << stream.below(4),
            pioneer: [2, 5, 8][stream.below(3)],
            regions: Grid::new(
                layout,
                layout.body << (tune("regions", 1.0) as usize + stream.below(2)),
            ),
        };
        let mut nest = Self {
            seed,
            stream,
            compass: Compass::new(&commons.graph, prices),
            values,
            archive: Archive::new(commons.places.len()),
            pheromone: Pheromone::new(commons.places.len()),
            best: None,
            wins: Vec::new(),
            steps: 0,
            plans: 0,
            improved_at: 0,
            patience,
            errands: 0,
            effort: Vec::new(),
        };
        let haul = commons.with_forager(|forager| forager.appraise(&nest.errand(commons), &[]));
        nest.store(commons, haul, None);
        nest
    }

    pub fn is_spent(&self) -> bool {
        !self.wins.is_empty()
            || self.steps - self.improved_at > self.patience
            || self.archive.len() > Self::MOST_PLANS
    }

    /// Breeds until `steps` more are done, or the nest is spent.
    pub fn work<R: Rules>(&mut self, commons: &Commons<R>, steps: u64) {
        let until = self.steps + steps;
        while self.steps < until && !self.is_spent() {
            let parents: Vec<_> =
                (0..Self::BROOD).map(|_| self.archive.choose(&mut self.stream)).collect();
            let (errand, seed) = (self.errand(commons), self.seed.index(self.errands));
            let forage = |(slot, (parent, focus)): (usize, &(Elite, _))| {
                commons.with_forager(|forager| {
                    forager.forage(&errand, parent, *focus, &mut seed.index(slot as u64).stream())
                })
            };
            let hauls: Vec<Haul> = parents.par_iter().enumerate().map(forage).collect();
            self.errands += 1;
            hauls
                .into_iter()
                .zip(&parents)
                .for_each(|(haul, (parent, _))| self.store(commons, haul, Some(parent)));
        }
    }

    fn errand<'a, R: Rules>(&'a self, commons: &'a Commons<R>) -> Errand<'a, R> {
        Errand {
            stage: Stage { rules: commons.rules, compass: &self.compass, places: commons.places },
            values: &self.values,
            archive: &self.archive,
            pheromone: &self.pheromone,
            operators: Operator::ALL.map(|operator| match operator {
                Operator::Guided => tune("guided", 3.0),
                Operator::Reactive => tune("reactive", 4.0),
                Operator::Blind => tune("blind", 2.0),
                Operator::Delete => tune("delete", 0.5),
                Operator::Shift => tune("shift", 0.8),
                Operator::SwapSkill => tune("swap", 0.3),
                Operator::SwapWorker => tune("worker", 0.2),
                Operator::Crossover => tune("cross", 0.3),
            }),
        }
    }

    fn store<R: Rules>(&mut self, commons: &Commons<R>, haul: Haul, parent: Option<&Elite>) {
        self.steps += haul.steps;
        self.plans += haul.plans;
        self.wins.extend(haul.wins);
        for find in haul.finds {
            let score = find.elite.outcome.score;
            if self.best.as_ref().is_none_or(|best| score < best.outcome.score) {
                if self.best.as_ref().is_none_or(|best| score + 8 < best.outcome.score) {
                    self.improved_at = self.steps;
                }
                self.best = Some(find.elite.clone());
            }
            let genes = find.elite.genes.clone();
            if self.archive.offer(find.elite, &find.places)
                && let Some(parent) = parent
            {
                let is_new = |gene: &&Gene| {
                    parent
                        .genes
                        .iter()
                        .all(|old| (old.skill, old.place) != (gene.skill, gene.place))
                };
                for gene in genes.iter().filter(is_new) {
                    let place = commons.places.node(gene.place);
                    self.effort.push(place);
                    if score + u32::from(SKILL / 4) < parent.outcome.score {
                        self.pheromone.update(place, gene.skill, tune("deposit", 1.0) as f32, 0.2);
                    }
                }
            }
            let _ = find.operator;
        }
    }
}
