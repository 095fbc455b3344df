//! The untouched level falls into *basins*: all the places from which a plain walker ends in the
//! same loop, death or exit.

use std::collections::HashMap;
use std::ops::ControlFlow;

use rustc_hash::FxBuildHasher;

use crate::{Activity, Fate, Ground, Pose, Rules, Subject};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Basin {
    /// Named by the least pose in the loop.
    Loop(Pose),
    /// Named by the last pose before the death.
    Death(Pose),
    Exit(usize),
}

/// The basins of the untouched level, found as they are asked for.
pub(super) struct BasinMap<'a, R: Rules> {
    pub rules: &'a R,
    pub start: R::State,
    known: HashMap<Pose, Option<Basin>, FxBuildHasher>,
}

impl<'a, R: Rules> BasinMap<'a, R> {
    /// A walk of more body lengths than this is taken for endless.
    const LONGEST: i32 = 2000;

    pub fn new(rules: &'a R) -> Self {
        Self { rules, start: rules.start(), known: HashMap::default() }
    }

    /// `None` where the untouched level has no ground to walk on.
    pub fn basin(&mut self, from: Pose) -> Option<Basin> {
        if let Some(&known) = self.known.get(&from) {
            return known;
        }
        let basin =
            if self.ground(&self.start, from) == Ground::Air { self.explore(from) } else { None };
        self.known.insert(from, basin);
        basin
    }

    fn explore(&mut self, from: Pose) -> Option<Basin> {
        let mut way = vec![from];
        let mut seen: HashMap<Pose, usize, FxBuildHasher> = HashMap::default();
        let (mut basin, mut end, mut ticks) = (None, from, 0);
        let fate = self.rules.foresee(&self.start, Subject::Walker(from), |lemming| {
            (end, ticks) = (lemming.pose, ticks + 1);
            if lemming.activity == Activity::Walking {
                let looped =
                    seen.insert(end, way.len()).and_then(|first| way[first..].iter().min());
                basin =
                    self.known.get(&end).copied().flatten().or(looped.copied().map(Basin::Loop));
                way.push(end);
            }
            let is_mid_air = ticks == 1 && lemming.activity == Activity::Busy;
            let is_done =
                is_mid_air || basin.is_some() || ticks > self.rules.layout().horizon(Self::LONGEST);
            if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let basin = match fate {
            Fate::Alive => basin?,
            Fate::Saved => self.exit_near(end),
            Fate::Lost | Fate::Uncertain if way.len() > 1 => Basin::Death(way[way.len() - 1]),
            Fate::Lost | Fate::Uncertain => return None,
        };
        self.known.extend(way.into_iter().map(|pose| (pose, Some(basin))));
        Some(basin)
    }

    pub fn exit_near(&self, pose: Pose) -> Basin {
        let exits = &self.rules.layout().exits;
        let distance =
            |&exit: &usize| (exits[exit].0 - pose.x).abs() + (exits[exit].1 - pose.y).abs();
        Basin::Exit((0..exits.len()).min_by_key(distance).unwrap_or(0))
    }

    pub fn ground(&self, state: &R::State, at: Pose) -> Ground {
        let layout = self.rules.layout();
        self.rules.ground(state, at.x.clamp(0, layout.width - 1), at.y.clamp(0, layout.height - 1))
    }
}
