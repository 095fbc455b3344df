//! Our own solver: ants and genetic operators feed archives of diverse plans.

mod ant;
mod archive;
mod breeding;
mod compass;
mod forager;
mod forecast;
mod graph;
mod grid;
mod nest;
mod outcome;
mod pheromone;
mod survey;
mod trial;

use std::sync::Mutex;

use formicary_search::Seed;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::archive::Elite;
use self::graph::Graph;
pub(crate) use self::grid::Grid;
use self::nest::{Commons, Nest};
use crate::gene::Gene;
use crate::solution::{Solution, play, strip};
use crate::{Activity, Assignment, Pose, Rules, Skill};

#[inline]
pub(crate) fn tune(_name: &'static str, default: f64) -> f64 {
    default
}

/// How a [`Colony`] searches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ColonySettings {
    /// Independent searches side by side, from 1 to 64. Each can keep three cores busy.
    pub nests: usize,
}

impl Default for ColonySettings {
    fn default() -> Self {
        Self { nests: 4 }
    }
}

/// The best plan that does not win.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// What it assigns, in order.
    pub assignments: Vec<Assignment>,
    /// How many it saves.
    pub saved: usize,
    /// Where one of its lemmings comes nearest to an exit.
    pub nearest: Option<Pose>,
}

/// A search for the wins of one level. The caller owns the loop, and calls [`Colony::round`] until
/// its budget is spent. The result does not depend on the number of threads.
pub struct Colony<'a, R: Rules> {
    commons: Commons<'a, R>,
    seed: Seed,
    /// Each nest, and how many have stood in its place before.
    nests: Vec<(Option<Nest>, u32)>,
    routes: Vec<Solution>,
    closest: Option<Elite>,
    effort: Vec<u32>,
    steps: u64,
    /// Plans judged.
    #[doc(hidden)]
    pub plans: u64,
    rounds: u32,
}

impl<'a, R: Rules> Colony<'a, R> {
    /// Maps the level's moves, which takes some tens of milliseconds.
    pub fn new(rules: &'a R, settings: ColonySettings, seed: Seed) -> Self {
        let places = Grid::new(rules.layout(), rules.layout().body);
        let graph = Graph::new(rules, &rules.start());
        Self {
            commons: Commons { rules, graph, places, idle_foragers: Mutex::default() },
            seed: seed.child("colony"),
            nests: (0..settings.nests.clamp(1, 64)).map(|_| (None, 0)).collect(),
            routes: Vec::new(),
            closest: None,
            effort: vec![0; places.len() / 2],
            steps: 0,
            plans: 0,
            rounds: 0,
        }
    }

    /// Does up to some tens of milliseconds of work, on the current rayon pool.
    pub fn round(&mut self) {
        // Short rounds at first, so that an easy level is reported at once.
        let steps = 50_000 << self.rounds.min(4);
        self.rounds += 1;
        let (commons, seed) = (&self.commons, self.seed);
        self.nests.par_iter_mut().enumerate().for_each(|(slot, (nest, restarts))| {
            let found = || {
                let patience =
                    (tune("patience", 8e6) as u64) << (slot % 4).min(3) << (*restarts / 4).min(8);
                Nest::new(commons, seed.index(slot as u64).index((*restarts).into()), patience)
            };
            nest.get_or_insert_with(found).work(commons, steps);
        });
        for (slot, restarts) in &mut self.nests {
            let Some(nest) = slot else { continue };
            nest.effort.drain(..).for_each(|place| self.effort[place / 2] += 1);
            let rank =
                |elite: &Elite| (std::cmp::Reverse(elite.outcome.saved), elite.outcome.score);
            self.closest =
                self.closest.take().into_iter().chain(nest.best.clone()).min_by_key(rank);
            if nest.is_spent() {
                self.steps += nest.steps;
                self.plans += nest.plans;
                if let Some(win) =
                    nest.wins.iter().min_by_key(|win| win.len()).filter(|_| self.routes.is_empty())
                {
                    let assignments: Vec<_> = win.iter().map(Gene::assignment).collect();
                    self.routes.extend(
                        play(commons.rules, &assignments).map(|win| strip(commons.rules, win)),
                    );
                }
                (*slot, *restarts) = (None, *restarts + 1);
            }
        }
    }

    /// The work done so far: lemmings advanced by one tick.
    pub fn steps(&self) -> u64 {
        self.steps
            + self.nests.iter().flat_map(|(nest, _)| nest).map(|nest| nest.steps).sum::<u64>()
    }

    /// The best win of each distinct route, in the order found.
    pub fn routes(&self) -> &[Solution] {
        &self.routes
    }

    /// How close the search has come to a win.
    pub fn closest(&self) -> Attempt {
        let Some(elite) = &self.closest else { return Attempt::default() };
        let (rules, assignments) =
            (self.commons.rules, elite.genes.iter().map(Gene::assignment).collect::<Vec<_>>());
        let layout = rules.layout();
        let gap = |pose: &Pose| {
            layout.exits.iter().map(|(x, y)| (pose.x - x).abs() + (pose.y - y).abs()).min()
        };
        let (mut state, mut nearest, mut due) =
            (rules.start(), None, assignments.iter().peekable());
        let until = assignments.last().map_or(0, |last| last.tick) + 300 * layout.ticks_per_body;
        while let tally = rules.tally(&state)
            && !tally.over
            && tally.tick < until
        {
            while let Some(next) = due.next_if(|next| next.tick == tally.tick + 1) {
                rules.assign(&mut state, next.lemming, next.skill);
            }
            let lemmings = (0..tally.entered).map(|id| rules.lemming(&state, id));
            let standing = lemmings
                .filter(|lemming| lemming.activity == Activity::Walking)
                .map(|lemming| lemming.pose);
            nearest = nearest.into_iter().chain(standing).min_by_key(gap);
            rules.advance(&mut state);
        }
        Attempt { assignments, saved: elite.outcome.saved, nearest }
    }

    /// Where new assignments led to plans worth keeping: the top-left corners of squares one
    /// [`body`](crate::Layout::body) wide, each with a count above 0.
    pub fn effort(&self) -> Vec<(i32, i32, u32)> {
        let tried = self.effort.iter().enumerate().filter(|&(_, &count)| count > 0);
        tried
            .map(|(cell, &count)| (self.commons.places.corner(2 * cell), count))
            .map(|(at, count)| (at.x, at.y, count))
            .collect()
    }

    /// Whether more rounds are pointless: the level has no exit, or offers no skill to vary.
    pub fn is_exhausted(&self) -> bool {
        let (rules, start) = (self.commons.rules, self.commons.rules.start());
        let has_skills = Skill::ALL.iter().any(|&skill| rules.supply(&start, skill) > 0);
        let wins_unaided = self.routes.iter().any(|route| route.assignments.is_empty());
        self.rounds > 0 && (rules.layout().exits.is_empty() || !has_skills || wins_unaided)
    }
}
