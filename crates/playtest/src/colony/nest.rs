//! One independent search: an archive, its compass and its values, all renewed when it stalls.

use formicary_search::{Seed, Stream};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::archive::{Archive, Elite};
use super::commons::Commons;
use super::compass::Compass;
use super::forager::{Errand, Find, Haul};
use super::outcome::{Outcome, Values};
use super::panel::Panel;
use super::patience::Patience;
use super::pheromone::Pheromone;
use super::prices::SKILL;
use super::trial::Stage;
use super::tuning;
use crate::routes::Route;
use crate::{Pose, Rules, Skill};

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
    /// A skill that is kept back until the nest first stalls, so that plans learn to spare it.
    reserve: Option<Skill>,
    /// Whether plans claim places on their own bridges and in their own tunnels too.
    claims_anywhere: bool,
    compass: Compass,
    values: Values,
    archive: Archive,
    pheromone: Pheromone,
    played: FxHashSet<u64>,
    best: Option<Outcome>,
    has_won: bool,
    /// The steps still to do before the cost of the compass has been earned back.
    debt: u64,
    patience: Patience,
    broods: u64,
    /// The endings of all its parents.
    pub bred_from: Vec<u64>,
    pub news: News,
}

impl Nest {
    /// Parents bred at once. More would keep more cores busy, but build on fresh finds later.
    const BROOD: usize = 3;
    /// A compass is used for this many steps for each move, which is several times its cost.
    const STEPS_A_MOVE: u64 = 40;
    /// Bounds the memory.
    const MOST_PLANS: usize = 40_000;

    /// It takes over the compass of the `last` nest if that has not yet earned back its cost.
    pub fn new<R: Rules>(
        commons: &Commons<R>,
        seed: Seed,
        patience: Patience,
        last: Option<Self>,
    ) -> Self {
        let mut stream = seed.stream();
        let (panel, compass, debt) = match last.filter(|last| last.debt > 0) {
            Some(Self { panel, compass, debt, .. }) => (panel, compass, debt),
            None => {
                let panel = commons.draw_panel(&mut stream);
                let debt = Self::STEPS_A_MOVE * commons.graph.incoming.len() as u64;
                (panel, commons.draw_compass(&panel, &mut stream), debt)
            }
        };
        let reserves = panel.skills().len() > 1 && stream.chance(tuning::RESERVE);
        let mut nest = Self {
            seed,
            panel,
            reserve: stream.pick(panel.skills()).copied().filter(|_| reserves),
            claims_anywhere: stream.chance(tuning::CLAIM_ANYWHERE),
            values: Values::draw(commons.rules.layout(), !compass.wishes.is_empty(), &mut stream),
            compass,
            archive: Archive::new(commons.places.len(), &mut stream),
            stream,
            pheromone: Pheromone::new(commons.places.len()),
            played: FxHashSet::default(),
            best: None,
            has_won: false,
            debt,
            patience,
            broods: 0,
            bred_from: Vec::new(),
            news: News::default(),
        };
        for genes in [&Vec::new()].into_iter().chain(&commons.heirlooms) {
            let haul = commons.with_forager(|forager| forager.adopt(&nest.errand(commons), genes));
            nest.store(commons, haul, None);
        }
        nest
    }

    pub fn is_spent(&self) -> bool {
        self.has_won && self.debt == 0
            || self.patience.is_over()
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
            if self.patience.is_wearing_thin() && self.reserve.take().is_some() {
                self.patience.renew();
            }
        }
    }

    fn errand<'a, R: Rules>(&'a self, commons: &'a Commons<R>) -> Errand<'a, R> {
        Errand {
            stage: Stage { rules: commons.rules, compass: &self.compass, places: commons.places },
            settings: &commons.settings,
            panel: self.panel.only(|skill| Some(skill) != self.reserve),
            values: &self.values,
            archive: &self.archive,
            claimable: (!self.claims_anywhere).then_some(&commons.has_floor),
            played: &self.played,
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
        self.patience.spend(steps, haul.plans + haul.repeats);
        self.played.extend(haul.played);
        self.debt = self.debt.saturating_sub(steps);
        if commons.settings.pheromone {
            self.bred_from.extend(parent.map(|parent| parent.outcome.ending));
            haul.tried
                .into_iter()
                .for_each(|(place, skill)| self.pheromone.wear(commons.places.node(place), skill));
        }
        for Find { mut elite, places } in haul.finds {
            elite.handicap = self.values.tedium * commons.tedium.of(elite.outcome.ending);
            let (genes, outcome) = (elite.genes.clone(), elite.outcome);
            if self.best.is_none_or(|best| outcome.score + u32::from(SKILL / 50) < best.score) {
                self.best = Some(outcome);
                self.patience.renew();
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
