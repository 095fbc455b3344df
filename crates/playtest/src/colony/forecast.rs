//! How each lemming ends if nothing more is done. Lemmings on one path share the work.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::ControlFlow;

use rustc_hash::FxBuildHasher;

use super::compass::{Cost, NO_WAY};
use super::trial::{Stage, Trial};
use crate::{Abilities, Activity, Fate, Lemming, Pose, Rules, Tick};

/// Where a lemming's way leads.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prospect {
    pub fate: Fate,
    /// The least distances on the way, as pioneer and as crowd.
    pub nearest: [Cost; 2],
    /// The least distance, as crowd, in the loop where it ends up.
    pub settled: Cost,
    /// Where it dies, or where its loop is nearest to the exit.
    pub end: Pose,
}

#[derive(Default)]
pub(super) struct Forecaster {
    /// The waypoints passed so far, by the way in which they were passed.
    known: HashMap<(Pose, Abilities), u32, FxBuildHasher>,
    waypoints: Vec<Prospect>,
    /// A prospect for each lemming, after [`Self::forecast`].
    pub prospects: Vec<Prospect>,
}

impl Forecaster {
    /// A way longer than this many body lengths is taken for endless.
    const LONGEST: Tick = 600;

    pub fn forecast<R: Rules>(&mut self, stage: &Stage<R>, trial: &mut Trial<R::State>) {
        self.known.clear();
        self.waypoints.clear();
        self.prospects.clear();
        let (layout, tally) = (stage.rules.layout(), trial.now.tally);
        for id in 0..layout.crowd {
            let hatches = layout.hatches.len();
            let stays = |fate, end: Pose| {
                let nearest = stage.compass.distances(stage.compass.node(end));
                Prospect { fate, nearest, settled: nearest[1], end }
            };
            let prospect = match (id < tally.entered)
                .then(|| stage.rules.lemming(&trial.now.state, id))
            {
                Some(Lemming { activity: Activity::Saved, pose, .. }) => {
                    Prospect::ending(Fate::Saved, pose)
                }
                Some(Lemming { activity: Activity::Lost, pose, .. }) => {
                    Prospect::ending(Fate::Lost, pose)
                }
                Some(Lemming { pose, .. }) if tally.over => Prospect::ending(Fate::Lost, pose),
                Some(Lemming {
                    activity: Activity::Blocking | Activity::Working(_), pose, ..
                }) => stays(Fate::Alive, pose),
                None if tally.over => Prospect::ending(Fate::Lost, layout.hatches[id % hatches]),
                None if id >= tally.entered + hatches => self.prospects[id - hatches],
                _ => self.follow(stage, trial, id),
            };
            self.prospects.push(prospect);
        }
    }

    fn follow<R: Rules>(
        &mut self,
        stage: &Stage<R>,
        trial: &mut Trial<R::State>,
        id: usize,
    ) -> Prospect {
        let layout = stage.rules.layout();
        let first = self.waypoints.len();
        let spacing = (layout.body / 2).max(1).ilog2();
        let (mut last, mut joins, mut ticks) = (None, None, 0);
        let mut end = layout.hatches[0];
        let fate = stage.rules.foresee(&trial.now.state, id, |lemming| {
            (end, ticks) = (lemming.pose, ticks + 1);
            let stretch =
                (lemming.activity == Activity::Walking).then_some((end.x >> spacing, end.facing));
            if stretch != std::mem::replace(&mut last, stretch) && stretch.is_some() {
                match self.known.entry((end, lemming.abilities)) {
                    Entry::Occupied(known) => {
                        joins = Some(*known.get() as usize);
                        return ControlFlow::Break(());
                    }
                    Entry::Vacant(unknown) => unknown.insert(self.waypoints.len() as u32),
                };
                let nearest = stage.compass.distances(stage.compass.node(end));
                self.waypoints.push(Prospect {
                    fate: Fate::Alive,
                    nearest,
                    settled: nearest[1],
                    end,
                });
                trial.visited.push(stage.places.node(end) as u32);
            }
            if ticks < Self::LONGEST * layout.ticks_per_body {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        trial.steps += u64::from(ticks);

        let mut prospect = match joins {
            Some(waypoint) if waypoint < first => self.waypoints[waypoint],
            Some(waypoint) => Prospect::of_loop(&self.waypoints[waypoint..]),
            None => Prospect::ending(fate, end),
        };
        for waypoint in self.waypoints[first..].iter_mut().rev() {
            prospect.pass(waypoint.nearest);
            *waypoint = prospect;
        }
        prospect
    }
}

impl Prospect {
    fn ending(fate: Fate, end: Pose) -> Self {
        let distance = if fate == Fate::Saved { 0 } else { NO_WAY };
        Self { fate, nearest: [distance; 2], settled: distance, end }
    }

    fn of_loop(waypoints: &[Self]) -> Self {
        let best = waypoints.iter().min_by_key(|waypoint| (waypoint.settled, waypoint.end));
        let mut prospect = *best.expect("a loop has the waypoint that closed it");
        waypoints.iter().for_each(|waypoint| prospect.pass(waypoint.nearest));
        prospect
    }

    pub fn pass(&mut self, distances: [Cost; 2]) {
        self.nearest = [self.nearest[0].min(distances[0]), self.nearest[1].min(distances[1])];
    }
}
