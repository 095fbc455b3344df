//! The rules of Chen and others, Equations 1 to 7.
//!
//! An ant steps from place to place by the pheromone on the edges before it. Pheromone is directed
//! and laid pointing at the supply. The tabu list holds places, as in Equation 3.

use std::collections::{BTreeSet, VecDeque};

use formicary_maps::PlaceId;
use formicary_search::{Evaporation, Stream};
use serde::{Deserialize, Serialize};

use crate::colony::nest::Nest;
use crate::colony::quest::Quest;
use crate::colony::unit::Unit;
use crate::settings::{GeneRanges, Meme};
use crate::{Intent, PaperSettings, Reason, Sharing};

/// A lifetime is scaled to the places seen so far, but to no fewer than these.
const SMALLEST_GRAPH: usize = 25;

/// From a place to its neighbour.
type Edge = (PlaceId, PlaceId);

/// The paper's memotype M(k).
pub struct Memotype {
    /// The length of the tabu list (T).
    tenure: usize,
    /// How far walking an edge takes it back to fresh (rho).
    decay: f64,
    /// The steps of search after which the ant goes home, for each place seen (l).
    lifetime: f64,
    /// The chance of taking the best edge instead of drawing one (Q0).
    greed: f64,
    /// The preference for a tabu place, as a share of the least pheromone (a min).
    tabu_share: f64,
    /// What is left on a fatal edge, as a share of the least pheromone (b min).
    ambush_share: f64,
}

impl Memotype {
    pub const RANGES: GeneRanges = [
        ("tabu tenure", 1.0..=64.0),
        ("local decay", 0.01..=0.5),
        ("lifetime", 0.25..=4.0),
        ("greed", 0.5..=0.99),
        ("tabu share", 0.01..=1.0),
        ("ambush share", 0.01..=1.0),
    ];

    fn of([tenure, decay, lifetime, greed, tabu_share, ambush_share]: Meme) -> Self {
        Self { tenure: tenure.round() as usize, decay, lifetime, greed, tabu_share, ambush_share }
    }

    /// Equation 3.
    fn preference(&self, pheromone: f64, is_tabu: bool, paper: &PaperSettings) -> f64 {
        if is_tabu { paper.least * self.tabu_share } else { pheromone }
    }

    /// Equations 1 and 2: the index of the neighbour to step to. Among the most preferred, the
    /// least `recent` wins, which leads out of a dead end; other ties are drawn.
    fn choose(
        &self,
        preferences: &[f64],
        recent: &[Option<usize>],
        stream: &mut Stream,
    ) -> Option<usize> {
        if !stream.chance(self.greed) {
            return stream.weighted(preferences);
        }
        let highest = preferences.iter().copied().reduce(f64::max)?;
        let mut best: Vec<_> =
            (0..preferences.len()).filter(|&it| preferences[it] == highest).collect();
        let oldest = best.iter().map(|&it| recent[it]).min()?;
        best.retain(|&it| recent[it] == oldest);
        stream.pick(&best).copied()
    }
}

/// An ant's path memory G(k) and tabu list.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Walk {
    edges: BTreeSet<Edge>,
    /// The oldest first.
    tabu: VecDeque<PlaceId>,
    last: Option<Edge>,
    steps: u32,
}

impl Walk {
    /// Whether the ant has walked between two places, either way.
    pub fn remembers(&self, a: PlaceId, b: PlaceId) -> bool {
        self.edges.contains(&(a.min(b), a.max(b)))
    }
}

/// The pheromone on every edge that has been walked, by the place that it leaves.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pheromones(Vec<Vec<Mark>>);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Mark {
    to: PlaceId,
    level: f64,
    laid_at: u64,
}

fn share(share: f64) -> Evaporation {
    Evaporation::new(share).expect("settings and genes are checked")
}

impl Pheromones {
    /// The pheromone now. Equation 7 is applied here, once for each period since the edge was
    /// marked. It stops at the least level, and leaves an ambush's mark below that alone.
    fn level(&self, (from, to): Edge, now: u64, paper: &PaperSettings) -> f64 {
        let mark = self.0.get(from.index()).and_then(|marks| marks.iter().find(|it| it.to == to));
        mark.map_or(paper.fresh, |mark| {
            let periods = now / u64::from(paper.period) - mark.laid_at / u64::from(paper.period);
            share(paper.evaporation).fade_for(mark.level, periods).max(paper.least.min(mark.level))
        })
    }

    fn set(&mut self, (from, to): Edge, level: f64, now: u64) {
        if self.0.len() <= from.index() {
            self.0.resize(from.index() + 1, Vec::new());
        }
        let marks = &mut self.0[from.index()];
        marks.retain(|mark| mark.to != to);
        marks.push(Mark { to, level, laid_at: now });
    }

    /// Equation 4.
    fn wear(&mut self, edge: Edge, ant: &Memotype, now: u64, paper: &PaperSettings) {
        self.set(edge, share(ant.decay).toward(self.level(edge, now, paper), paper.fresh), now);
    }

    /// Equation 5.
    fn warn(&mut self, edge: Edge, ant: &Memotype, now: u64, paper: &PaperSettings) {
        self.set(edge, paper.least * ant.ambush_share, now);
    }

    /// Equation 6.
    pub fn reinforce(&mut self, edge: Edge, now: u64, paper: &PaperSettings) {
        self.set(edge, paper.most, now);
    }
}

impl Nest {
    pub fn decide_by_paper(&mut self, unit: &mut Unit) -> Option<Quest> {
        if let Some(cargo) = unit.cargo {
            return Some(Quest::Depot(Some(cargo.kind)));
        }
        let lifetime =
            Memotype::of(unit.trip.meme).lifetime * self.atlas.seen.max(SMALLEST_GRAPH) as f64;
        if f64::from(unit.walk.steps) >= lifetime {
            if self.depot_in(unit.place, None).is_none() {
                return Some(Quest::Depot(None));
            }
            self.end_trip(unit, unit.trip.earned);
            unit.walk = Walk::default();
        }
        self.step_by_paper(unit)
    }

    /// One step: to a supply next door if there is one, and otherwise by Equations 1 to 3.
    pub fn step_by_paper(&mut self, unit: &mut Unit) -> Option<Quest> {
        let (here, now, paper) = (unit.place, self.now, &self.settings.paper);
        let links = self.atlas[here].links.iter().filter(|link| link.width >= unit.harvester.size);
        let mut neighbours: Vec<_> = links.map(|link| link.to).collect();
        neighbours.retain(|&place| !unit.shuns(place, now));

        let mut in_reach = self.ledger.iter().filter(|&(slot, entry)| {
            let supply = entry.supply;
            (supply.place == here && !unit.shuns(here, now) || neighbours.contains(&supply.place))
                && supply.loads > 0
                && unit.memory.supplies.contains(slot)
                && self.depots.values().any(|depot| depot.takes(Some(supply.kind)))
        });
        if let (None, Some((_, entry))) = (unit.cargo, in_reach.next()) {
            let (supply, mut places) = (entry.supply.id, vec![here, entry.supply.place]);
            places.dedup();
            drop(in_reach);
            self.fetch(unit, supply, places);
            return None;
        }
        drop(in_reach);

        let ant = Memotype::of(unit.trip.meme);
        let age_rank = |place: &PlaceId| unit.walk.tabu.iter().rposition(|tabu| tabu == place);
        let recent: Vec<_> = neighbours.iter().map(age_rank).collect();
        let preference = |(&to, recent): (&PlaceId, &Option<usize>)| {
            ant.preference(self.pheromones.level((here, to), now, paper), recent.is_some(), paper)
        };
        let preferences: Vec<_> = neighbours.iter().zip(&recent).map(preference).collect();
        match ant.choose(&preferences, &recent, &mut self.stream) {
            Some(next) => self.assign(unit, Intent::Explore, vec![here, neighbours[next]]),
            None => return self.nap(unit, Reason::NoRoute),
        }
        None
    }

    pub fn walked_by_paper(&mut self, unit: &mut Unit, from: PlaceId, to: PlaceId) {
        let (ant, walk, paper) =
            (Memotype::of(unit.trip.meme), &mut unit.walk, &self.settings.paper);
        self.pheromones.wear((from, to), &ant, self.now, paper);
        walk.edges.insert((from.min(to), from.max(to)));
        walk.last = Some((from, to));
        if matches!(unit.plan.intent, Intent::Deliver(_)) {
            if self.settings.sharing == Sharing::Contact {
                self.pheromones.reinforce((to, from), self.now, paper);
            }
            // Otherwise the way it came home by would be tabu when it sets out again.
            walk.tabu.clear();
            return;
        }
        walk.steps = walk.steps.saturating_add(1);
        walk.tabu.push_back(from);
        walk.tabu.drain(..walk.tabu.len().saturating_sub(ant.tenure));
    }

    pub fn died_by_paper(&mut self, unit: &Unit) {
        if let Some(edge) = unit.walk.last {
            self.pheromones.warn(
                edge,
                &Memotype::of(unit.trip.meme),
                self.now,
                &self.settings.paper,
            );
        }
        self.memes.judge(unit.trip.meme, unit.trip.earned, &self.settings);
    }
}

#[cfg(test)]
mod tests;
