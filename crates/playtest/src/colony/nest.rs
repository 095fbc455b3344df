//! One independent search: an archive, its compass and its values, all renewed when it stalls.

use std::sync::Mutex;

use formicary_search::{Seed, Stream};
use rayon::prelude::*;

use super::ColonySettings;
use super::archive::{Archive, Elite};
use super::compass::Compass;
use super::forager::{Errand, Find, Forager, Haul};
use super::graph::Graph;
use super::grid::Grid;
use super::outcome::{Outcome, Values};
use super::panel::Panel;
use super::pheromone::{Pheromone, Repellent};
use super::prices::{Prices, SKILL};
use super::trial::Stage;
use crate::gene::Gene;
use crate::routes::{Route, Routes};
use crate::{Pose, Rules, Skill};

/// What all nests of a colony share.
pub(super) struct Commons<'a, R: Rules> {
    pub rules: &'a R,
    pub settings: ColonySettings,
    pub graph: Graph,
    pub places: Grid,
    pub repellent: Repellent,
    pub routes: Routes,
    /// Plans that each new nest begins with.
    pub heirlooms: Vec<Vec<Gene>>,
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

    /// The skills that a new nest may use. Once there are routes, most nests do without a skill
    /// from some of them, and so must find another.
    fn draw_panel(&self, stream: &mut Stream) -> Panel {
        let start = self.rules.start();
        let known = self.routes.solutions();
        let bans = if known.is_empty() { 0 } else { stream.below(known.len().min(4) + 2) };
        let mut ban =
            || Some(stream.pick(known).and_then(|route| stream.pick(&route.assignments))?.skill);
        let banned: Vec<Skill> = (0..bans).filter_map(|_| ban()).collect();
        let has_spare_lives = self.rules.layout().crowd > self.rules.layout().required;
        Panel::of(|skill| {
            self.rules.supply(&start, skill) > 0
                && (has_spare_lives || !skill.is_fatal())
                && !banned.contains(&skill)
        })
    }
}

/// What a nest has done since it was last asked.
#[derive(Default)]
pub(super) struct News {
    pub steps: u64,
    pub plans: u64,
    pub routes: Vec<Route>,
    /// The plan that saves the most.
    pub closest: Option<Elite>,
    /// The places of new genes in plans that the archive took.
    pub effort: Vec<usize>,
}

pub(super) struct Nest {
    seed: Seed,
    stream: Stream,
    panel: Panel,
    compass: Compass,
    values: Values,
    archive: Archive,
    pheromone: Pheromone,
    best: Option<Outcome>,
    has_won: bool,
    /// The steps still to do before the cost of the compass has been earned back.
    debt: u64,
    /// The steps since the best score last improved, and the most that are borne.
    stalled_for: u64,
    patience: u64,
    broods: u64,
    pub news: News,
}

impl Nest {
    /// Parents bred at once. More would keep more cores busy, but build on fresh finds later.
    const BROOD: usize = 3;
    /// Making a compass takes about as long as this many steps for each node.
    const STEPS_A_NODE: u64 = 16;
    /// Bounds the memory.
    const MOST_PLANS: usize = 40_000;

    pub fn new<R: Rules>(commons: &Commons<R>, seed: Seed, patience: u64) -> Self {
        let (rules, mut stream) = (commons.rules, seed.stream());
        let panel = commons.draw_panel(&mut stream);
        let prices = Prices::draw(rules, &panel, &mut stream);
        let tolls = commons.repellent.tolls(commons.graph.grid, &mut stream);
        let values = Values::draw(rules.layout(), &mut stream);
        let mut nest = Self {
            seed,
            stream,
            panel,
            compass: Compass::new(&commons.graph, prices, &tolls),
            values,
            archive: Archive::new(commons.places.len()),
            pheromone: Pheromone::new(commons.places.len()),
            best: None,
            has_won: false,
            debt: Self::STEPS_A_NODE * commons.graph.grid.len() as u64,
            stalled_for: 0,
            patience,
            broods: 0,
            news: News::default(),
        };
        for genes in [&Vec::new()].into_iter().chain(&commons.heirlooms) {
            let haul = commons.with_forager(|forager| forager.adopt(&nest.errand(commons), genes));
            nest.store(commons, haul, None);
        }
        nest
    }

    pub fn is_spent(&self) -> bool {
        self.debt == 0 && (self.has_won || self.stalled_for > self.patience)
            || !(1..=Self::MOST_PLANS).contains(&self.archive.len())
    }

    /// Where the crowd of the best plan gets no further.
    pub fn frontier(&self) -> Option<Pose> {
        self.best
            .filter(|_| !self.has_won)
            .map(|best| self.compass.grid.corner(best.frontier as usize))
    }

    /// Breeds until the news hold `steps` or its first win, or the nest is spent.
    pub fn work<R: Rules>(&mut self, commons: &Commons<R>, steps: u64) {
        let had_won = self.has_won;
        while self.news.steps < steps && self.has_won == had_won && !self.is_spent() {
            let parents: Vec<_> =
                (0..Self::BROOD).map(|_| self.archive.choose(&mut self.stream)).collect();
            let (errand, seed) = (self.errand(commons), self.seed.index(self.broods));
            let forage = |(slot, (parent, focus)): (usize, &(Elite, _))| {
                let mut stream = seed.index(slot as u64).stream();
                commons.with_forager(|forager| forager.forage(&errand, parent, *focus, &mut stream))
            };
            let hauls: Vec<Haul> = parents.par_iter().enumerate().map(forage).collect();
            self.broods += 1;
            for (haul, (parent, _)) in hauls.into_iter().zip(&parents) {
                self.store(commons, haul, Some(parent));
            }
        }
    }

    fn errand<'a, R: Rules>(&'a self, commons: &'a Commons<R>) -> Errand<'a, R> {
        Errand {
            stage: Stage { rules: commons.rules, compass: &self.compass, places: commons.places },
            settings: &commons.settings,
            panel: self.panel,
            values: &self.values,
            archive: &self.archive,
            pheromone: &self.pheromone,
        }
    }

    fn store<R: Rules>(&mut self, commons: &Commons<R>, haul: Haul, parent: Option<&Elite>) {
        let mut steps = haul.steps;
        // Stripping is dear, and the wins of one round are mostly alike.
        if let Some(win) = haul.win.filter(|_| self.news.routes.is_empty()) {
            self.has_won = true;
            self.news.routes.extend(Route::of(commons.rules, &win, &mut steps));
        }
        self.news.steps += steps;
        self.news.plans += haul.plans;
        self.stalled_for += steps;
        self.debt = self.debt.saturating_sub(steps);
        if commons.settings.pheromone {
            haul.tried
                .into_iter()
                .for_each(|(place, skill)| self.pheromone.wear(commons.places.node(place), skill));
        }
        for Find { elite, places } in haul.finds {
            let (genes, outcome) = (elite.genes.clone(), elite.outcome);
            if self.best.is_none_or(|best| outcome.score + u32::from(SKILL / 50) < best.score) {
                (self.best, self.stalled_for) = (Some(outcome), 0);
            }
            if self.news.closest.as_ref().is_none_or(|closest| elite.is_closer_than(closest)) {
                self.news.closest = Some(elite.clone());
            }
            if self.archive.offer(elite, &places)
                && let Some(parent) = parent
            {
                let has_gained = outcome.score + u32::from(SKILL / 4) < parent.outcome.score;
                for gene in genes.iter().filter(|gene| !gene.is_among(&parent.genes)) {
                    let place = commons.places.node(gene.place);
                    self.news.effort.push(place);
                    if has_gained {
                        self.pheromone.reward(place, gene.skill);
                    }
                }
            }
        }
    }
}
