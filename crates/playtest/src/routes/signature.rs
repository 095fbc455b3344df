//! What makes two wins the same route.
//!
//! The untouched level falls into *basins*: all the places from which a plain walker ends in the
//! same loop, death or exit. A saved lemming's way is the list of basins that it passes through,
//! without detours, and how it got into each. That ignores when and by whom a job was done, where
//! on a floor it was done, and how the crowd was held meanwhile.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::ControlFlow;

use rustc_hash::FxBuildHasher;

use super::{Solution, replay};
use crate::{Activity, Fate, Ground, Lemming, Pose, Rules, Skill, Subject};

/// The way that most of the saved lemmings take, for each hatch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Signature(BTreeSet<Way>);

type Way = Vec<(Basin, Passage)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Basin {
    /// Named by the least pose in the loop.
    Loop(Pose),
    /// Named by the last pose before the death.
    Death(Pose),
    Exit(usize),
}

/// How a lemming gets from one basin to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Passage {
    /// On foot: it starts there, is turned round, or gets past a trap.
    Walk,
    /// Jumping or thrown.
    Flight,
    /// By climbing or floating, or through the terrain that this skill changed.
    By(Skill),
}

impl Signature {
    pub fn of<R: Rules>(rules: &R, win: &Solution, steps: &mut u64) -> Self {
        let layout = rules.layout();
        let mut map = BasinMap { rules, start: rules.start(), known: HashMap::default() };
        let mut travellers = vec![Traveller::default(); layout.crowd];
        let mut sites: Vec<(Pose, Skill)> = Vec::new();
        replay(rules, &win.assignments, win.won_at, |state, due| {
            for given in due.iter().filter(|given| given.skill.is_fatal()) {
                sites.push((rules.lemming(state, given.lemming).pose, given.skill));
            }
            let tally = rules.tally(state);
            *steps += tally.alive as u64;
            for (id, traveller) in travellers[..tally.entered].iter_mut().enumerate() {
                let lemming = rules.lemming(state, id);
                if traveller.last == Some(lemming) {
                    continue;
                }
                if let Activity::Working(skill) = lemming.activity
                    && skill != Skill::Batter
                {
                    sites.push((lemming.pose, skill));
                }
                traveller.follow(lemming, state, &mut map, &sites);
            }
        });

        let mut counts: Vec<BTreeMap<Way, usize>> = vec![BTreeMap::new(); layout.hatches.len()];
        for (id, traveller) in travellers.into_iter().enumerate() {
            if traveller.last.is_some_and(|last| last.activity == Activity::Saved) {
                *counts[id % layout.hatches.len()].entry(traveller.way).or_default() += 1;
            }
        }
        let commonest =
            |ways: BTreeMap<Way, usize>| ways.into_iter().max_by_key(|&(_, count)| count);
        Self(counts.into_iter().filter_map(commonest).map(|(way, _)| way).collect())
    }
}

#[derive(Clone, Default)]
struct Traveller {
    way: Way,
    last: Option<Lemming>,
    /// Since it last walked on the level's own ground: where it was on changed terrain.
    off_ground: Vec<Pose>,
    /// The same, for how it moved through the air.
    airborne: Option<Passage>,
    dropped: i32,
}

impl Traveller {
    fn follow<R: Rules>(
        &mut self,
        lemming: Lemming,
        state: &R::State,
        map: &mut BasinMap<R>,
        sites: &[(Pose, Skill)],
    ) {
        let (pose, layout) = (lemming.pose, map.rules.layout());
        let before = self.last.replace(lemming).unwrap_or(lemming).pose;
        let is_tunnel =
            map.ground(&map.start, pose) != Ground::Air && map.ground(state, pose) == Ground::Air;
        let basin = match lemming.activity {
            Activity::Saved => Some(map.exit_near(pose)),
            Activity::Walking => map.basin(pose),
            _ => None,
        };
        if let Some(basin) = basin {
            return self.arrive(basin, sites);
        }
        if is_tunnel || matches!(lemming.activity, Activity::Walking | Activity::Working(_)) {
            self.off_ground.push(pose);
        } else if lemming.activity == Activity::Busy {
            self.dropped += (pose.y - before.y).clamp(0, layout.body);
            let climbs =
                pose.x == before.x && pose.y < before.y && lemming.abilities.has(Skill::Climber);
            let floats = self.dropped > 6 * layout.body && lemming.abilities.has(Skill::Floater);
            let flies = pose.x != before.x && pose.y < before.y;
            let means = [
                (climbs, Passage::By(Skill::Climber)),
                (floats, Passage::By(Skill::Floater)),
                (flies, Passage::Flight),
            ];
            self.airborne = self
                .airborne
                .max(means.into_iter().filter(|means| means.0).map(|means| means.1).max());
        }
    }

    fn arrive(&mut self, basin: Basin, sites: &[(Pose, Skill)]) {
        match self.way.iter().position(|&(known, _)| known == basin) {
            Some(known) => self.way.truncate(known + 1),
            None => {
                let passage = self.main_work(sites).map(Passage::By).or(self.airborne);
                self.way.push((basin, passage.unwrap_or(Passage::Walk)));
            }
        }
        self.off_ground.clear();
        (self.airborne, self.dropped) = (None, 0);
    }

    /// The skill whose work it has used most since it left the level's own ground.
    fn main_work(&self, sites: &[(Pose, Skill)]) -> Option<Skill> {
        let mut votes = [0; Skill::COUNT];
        for pose in self.off_ground.iter().step_by(self.off_ground.len() / 32 + 1) {
            let &(_, skill) = sites
                .iter()
                .min_by_key(|(site, _)| (site.x - pose.x).abs() + (site.y - pose.y).abs())?;
            votes[skill as usize] += 1;
        }
        Skill::ALL
            .iter()
            .copied()
            .filter(|&skill| votes[skill as usize] > 0)
            .max_by_key(|&skill| votes[skill as usize])
    }
}

/// The basins of the untouched level, found as they are asked for.
struct BasinMap<'a, R: Rules> {
    rules: &'a R,
    start: R::State,
    known: HashMap<Pose, Option<Basin>, FxBuildHasher>,
}

impl<R: Rules> BasinMap<'_, R> {
    /// A walk of more body lengths than this is taken for endless.
    const LONGEST: i32 = 2000;

    /// `None` where the untouched level has no ground to walk on.
    fn basin(&mut self, from: Pose) -> Option<Basin> {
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

    fn exit_near(&self, pose: Pose) -> Basin {
        let exits = &self.rules.layout().exits;
        let distance =
            |&exit: &usize| (exits[exit].0 - pose.x).abs() + (exits[exit].1 - pose.y).abs();
        Basin::Exit((0..exits.len()).min_by_key(distance).unwrap_or(0))
    }

    fn ground(&self, state: &R::State, at: Pose) -> Ground {
        let layout = self.rules.layout();
        self.rules.ground(state, at.x.clamp(0, layout.width - 1), at.y.clamp(0, layout.height - 1))
    }
}
