//! All that the units share, and the choices that are the same under either set of rules.
//!
//! The atlas and the ledger hold the latest sighting of each place and supply. A unit may consult
//! them only for things that are in its own [`Memory`].

use std::collections::BTreeMap;

use formicary_maps::{PlaceId, Point};
use formicary_search::Stream;
use serde::{Deserialize, Serialize};

use super::atlas::Atlas;
use super::ledger::{Ledger, Trail};
use super::memes::MemePool;
use super::memory::Memory;
use super::paper::Pheromones;
use super::planner::Found;
use super::quest::Quest;
use super::unit::{Plan, Trip, Unit};
use crate::settings::Meme;
use crate::{
    Command, Depot, DepotId, Harvester, Intent, Reason, Rules, Settings, Sharing, SupplyId,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Nest {
    pub settings: Settings,
    pub now: u64,
    pub stream: Stream,
    pub atlas: Atlas,
    pub ledger: Ledger,
    pub depots: BTreeMap<DepotId, Depot>,
    pub depots_changed_at: u64,
    /// What the depots know. They share it with each other.
    pub home: Memory,
    pub memes: MemePool,
    pub pheromones: Pheromones,
    pub population: usize,
    /// Whether units were left waiting in the last tick, so that searches should be spared.
    pub is_busy: bool,
    /// Where and when a search from a depot last found nothing to explore, and for what sort of
    /// unit. A crowd of idle units there need not each repeat it.
    pub fruitless: Option<(PlaceId, Harvester, u64)>,
}

impl Nest {
    pub fn new(settings: Settings, mut stream: Stream) -> Self {
        Self {
            memes: MemePool::new(&settings, &mut stream),
            settings,
            now: 0,
            stream,
            atlas: Atlas::default(),
            ledger: Ledger::default(),
            depots: BTreeMap::new(),
            depots_changed_at: 0,
            home: Memory::default(),
            pheromones: Pheromones::default(),
            population: 0,
            is_busy: false,
            fruitless: None,
        }
    }

    fn shares_all_with(&self, unit: &Unit) -> bool {
        self.settings.sharing == Sharing::Instant || unit.command.is_some()
    }

    #[inline]
    pub fn knows_place(&self, unit: &Unit, place: PlaceId) -> bool {
        unit.memory.places.contains(place.index())
            || self.shares_all_with(unit) && self.atlas[place].seen_at.is_some()
    }

    pub fn knows_supply(&self, unit: &Unit, slot: usize) -> bool {
        unit.memory.supplies.contains(slot) || self.shares_all_with(unit)
    }

    /// A depot in `place` that takes `kind`.
    pub fn depot_in(&self, place: PlaceId, kind: Option<u8>) -> Option<DepotId> {
        let mut depots = self.depots.iter();
        depots.find(|(_, depot)| depot.place == place && depot.takes(kind)).map(|(&id, _)| id)
    }

    /// The straight distance to the nearest depot that takes `kind`.
    pub fn gap_to_depot(&self, from: Point, kind: Option<u8>) -> Option<f64> {
        let depots = self.depots.values().filter(|depot| depot.takes(kind));
        depots.map(|depot| depot.position.distance(from)).reduce(f64::min)
    }

    pub fn draw_meme(&mut self) -> Meme {
        self.memes.draw(&self.settings, &mut self.stream)
    }

    /// Judges a unit's meme, and gives it a new one.
    pub fn end_trip(&mut self, unit: &mut Unit, fitness: f64) {
        self.memes.judge(unit.trip.meme, fitness, &self.settings);
        unit.trip = Trip::new(self.draw_meme(), self.now);
    }

    /// Gives a unit a plan, and takes back what its last one had spoken for.
    pub fn assign(&mut self, unit: &mut Unit, intent: Intent, places: Vec<PlaceId>) {
        self.release(&mut unit.plan);
        unit.plan = Plan::new(intent, places, self.now);
        if !matches!(intent, Intent::Wait(_)) {
            unit.naps = 0;
        }
    }

    pub fn release(&mut self, plan: &mut Plan) {
        if let Intent::Fetch(supply) = plan.intent
            && let Some(entry) = self.ledger.get_mut(supply)
        {
            entry.claimed -= u64::from(std::mem::take(&mut plan.claim));
        }
        plan.scouted.drain(..).for_each(|place| self.atlas[place].scouts -= 1);
    }

    /// Stops a unit until it has planned again.
    pub fn rethink(&mut self, unit: &mut Unit) {
        self.assign(unit, Intent::Wait(Reason::Thinking), vec![unit.place]);
        unit.wake_at = Some(self.now);
    }

    /// Stops a unit for a while: longer each time running, so that idleness costs next to nothing.
    pub fn nap(&mut self, unit: &mut Unit, reason: Reason) -> Option<Quest> {
        self.assign(unit, Intent::Wait(reason), vec![unit.place]);
        let ticks = 4 << unit.naps.min(5);
        unit.naps = unit.naps.saturating_add(1);
        unit.wake_at = Some(self.now + (ticks + self.stream.below(ticks)) as u64);
        None
    }

    pub fn fetch(&mut self, unit: &mut Unit, supply: SupplyId, places: Vec<PlaceId>) {
        self.assign(unit, Intent::Fetch(supply), places);
        if let Some(entry) = self.ledger.get_mut(supply) {
            unit.plan.claim = entry.free(self.now).clamp(1, unit.harvester.capacity);
            entry.claimed += u64::from(unit.plan.claim);
        }
    }

    /// Gives a unit its next plan, or says what it must search for first.
    pub fn decide(&mut self, unit: &mut Unit) -> Option<Quest> {
        self.release(&mut unit.plan);
        if !unit.plan.is_scouting() {
            self.assign(unit, Intent::Wait(Reason::Thinking), vec![unit.place]);
        }
        if !self.knows_place(unit, unit.place) {
            self.rethink(unit);
            return None;
        }
        match unit.command {
            Some(Command::Hold) => {
                self.assign(unit, Intent::Wait(Reason::Holding), vec![unit.place]);
                return None;
            }
            Some(Command::GoTo(place, position)) if place != unit.place => {
                return Some(Quest::Place(place, position));
            }
            Some(Command::Harvest(_)) if unit.cargo.is_some() => {}
            Some(Command::Harvest(supply)) => match self.ledger.get(supply) {
                Some(entry) if entry.supply.loads > 0 => {
                    let place = entry.supply.place;
                    return Some(Quest::Place(place, self.atlas[place].position));
                }
                _ => unit.command = None,
            },
            _ => unit.command = None,
        }
        if unit
            .cargo
            .is_some_and(|it| !self.depots.values().any(|depot| depot.takes(Some(it.kind))))
        {
            return self.nap(unit, Reason::NoDepot);
        }
        match self.settings.rules {
            Rules::Colony => self.decide_foraging(unit),
            Rules::Paper => self.decide_by_paper(unit),
        }
    }

    /// Acts on the end of a search; it may lead to another.
    pub fn conclude(
        &mut self,
        unit: &mut Unit,
        quest: Quest,
        found: Option<Found>,
    ) -> Option<Quest> {
        let Some(found) = found else {
            return match (&quest, self.settings.rules) {
                (Quest::Place(..), _) => self.nap(unit, Reason::NoRoute),
                (_, Rules::Colony) => self.forage_otherwise(unit, quest),
                (_, Rules::Paper) => self.step_by_paper(unit),
            };
        };
        let goal = found.places[found.places.len() - 1];
        match quest {
            Quest::Supply(offers) => {
                let offer = offers.iter().find(|offer| offer.place == goal)?;
                self.fetch(unit, offer.supply, found.places);
            }
            Quest::Place(place, _) if place == goal => match unit.command {
                Some(Command::Harvest(supply)) => self.fetch(unit, supply, found.places),
                _ => self.assign(unit, Intent::Obey, found.places),
            },
            Quest::Depot(kind) => match self.depot_in(goal, kind) {
                Some(depot) => self.head_home(unit, depot, found),
                None => self.scout(unit, found.places),
            },
            Quest::Place(..) | Quest::Explore { .. } | Quest::Patrol => {
                self.scout(unit, found.places)
            }
        }
        // It may have walked on while the search ran.
        if unit.place != unit.plan.places[0] {
            self.follow_route(unit);
            if unit.plan.strayed > 0 {
                self.rethink(unit);
            }
        }
        None
    }

    /// The paper's individual learning: a way home found from a supply becomes that supply's trail.
    fn head_home(&mut self, unit: &mut Unit, depot: DepotId, found: Found) {
        let Some(cargo) = unit.cargo else {
            return self.assign(unit, Intent::Return(depot), found.places);
        };
        let entry = self.ledger.get_mut(cargo.supply);
        if let Some(entry) = entry.filter(|entry| entry.supply.place == found.places[0]) {
            let (places, length) = (found.places.clone(), found.cost);
            entry.trail = Some(Trail { places, length, planned_at: self.now });
        }
        if self.settings.rules == Rules::Paper && self.settings.sharing == Sharing::Instant {
            for pair in found.places.windows(2) {
                self.pheromones.reinforce((pair[1], pair[0]), self.now, &self.settings.paper);
            }
        }
        self.assign(unit, Intent::Deliver(depot), found.places);
    }
}
