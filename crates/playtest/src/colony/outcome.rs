//! What a plan achieves: a score to rank it by, and a niche that tells it from others.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::compass::{Cost, SKILL};
use super::forecast::Forecaster;
use super::grid::Grid;
use super::trial::{Stage, Trial};
use crate::{Activity, Fate, Rules};

/// What a nest cares about. Each restart draws new values.
#[derive(Clone, Copy, Debug)]
pub(super) struct Values {
    /// The distance added for a lemming that dies.
    pub death: u32,
    /// The weight of the leading lemming's distance, in 16ths; the crowd's has the rest.
    pub pioneer: u32,
    /// Plans whose lemmings end in the same squares of this grid compete for one niche.
    pub regions: Grid,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Outcome {
    /// Lower is better.
    pub score: u32,
    pub niche: u64,
    /// Lemmings that are or will be saved.
    pub saved: usize,
    /// The first lemmings without a gene that die, and that stay behind.
    pub stragglers: [Option<u16>; 2],
    /// Whether too many die.
    pub is_fatal: bool,
    /// Whether the trial has been played to a win.
    pub is_won: bool,
}

#[derive(Default)]
pub(super) struct Judge {
    forecaster: Forecaster,
    distances: Vec<u32>,
    leaders: Vec<Cost>,
    groups: Vec<u32>,
}

impl Judge {
    /// Judges a settled trial. It may be played on to resolve a doubt or to confirm a win.
    pub fn judge<R: Rules>(
        &mut self,
        stage: &Stage<R>,
        values: &Values,
        trial: &mut Trial<R::State>,
    ) -> Outcome {
        let layout = stage.rules.layout();
        let mut stretch = 12 * layout.ticks_per_body;
        let (saved, lost) = loop {
            self.forecaster.forecast(stage, trial);
            let count = |fate| {
                self.forecaster.prospects.iter().filter(|prospect| prospect.fate == fate).count()
            };
            let (saved, lost, uncertain) =
                (count(Fate::Saved), count(Fate::Lost), count(Fate::Uncertain));
            let is_in_doubt = uncertain > 0
                && lost <= layout.crowd - layout.required
                && stretch < 100 * layout.ticks_per_body;
            if trial.is_over(stage.rules) || saved < layout.required && !is_in_doubt {
                break (saved, lost + uncertain);
            }
            for _ in 0..stretch {
                if !trial.is_over(stage.rules) {
                    trial.advance(stage);
                }
            }
            stretch += stretch / 2;
        };
        let is_fatal = lost > layout.crowd - layout.required;
        let (score, niche) = self.rate(stage, values, trial, lost);
        let stragglers = [true, false].map(|dies| {
            let is_idle = |id: u16| trial.genes.iter().all(|gene| gene.lemming != id);
            let fates = (0..).zip(self.forecaster.prospects.iter().map(|prospect| prospect.fate));
            fates
                .filter(|&(_, fate)| fate != Fate::Saved && (fate != Fate::Alive) == dies)
                .map(|(id, _)| id)
                .find(|&id| is_idle(id))
        });
        Outcome {
            score,
            niche,
            saved,
            stragglers,
            is_fatal,
            is_won: trial.now.tally.saved >= layout.required,
        }
    }

    fn rate<R: Rules>(
        &mut self,
        stage: &Stage<R>,
        values: &Values,
        trial: &Trial<R::State>,
        lost: usize,
    ) -> (u32, u64) {
        let layout = stage.rules.layout();
        let hatches = layout.hatches.len().min(layout.crowd);
        self.distances.clear();
        self.groups.clear();
        self.leaders.clear();
        self.leaders.resize(hatches, Cost::MAX);
        for (id, mut prospect) in self.forecaster.prospects.iter().copied().enumerate() {
            let lemming =
                (id < trial.now.tally.entered).then(|| stage.rules.lemming(&trial.now.state, id));
            let is_blocking = lemming.is_some_and(|lemming| lemming.activity == Activity::Blocking);
            let ahead = u32::from(prospect.nearest[1]);
            prospect.pass(trial.now.nearest[id]);
            let (kind, distance) = match prospect.fate {
                Fate::Saved => (0, 0),
                Fate::Alive if is_blocking => (1, ahead + u32::from(SKILL)),
                Fate::Alive => (2, (ahead + u32::from(prospect.settled)) / 2),
                Fate::Lost | Fate::Uncertain => {
                    (3, u32::from(prospect.nearest[1]).min(20_000) + values.death)
                }
            };
            self.distances.push(distance);
            self.leaders[id % hatches] = self.leaders[id % hatches].min(prospect.nearest[0]);
            let group = match kind {
                0 | 1 => kind,
                _ => (values.regions.node(prospect.end) as u32 / 2) << 2 | kind,
            };
            if self.groups.last() != Some(&group) {
                self.groups.push(group);
            }
        }
        self.groups.sort_unstable();
        self.groups.dedup();
        self.distances.select_nth_unstable(layout.required - 1);
        let crowd = self.distances[..layout.required].iter().sum::<u32>() / layout.required as u32;
        let pioneer =
            self.leaders.iter().map(|&cost| u32::from(cost)).sum::<u32>() / hatches as u32;
        let excess = lost.saturating_sub(layout.crowd - layout.required);
        let losses = if excess == 0 { 0 } else { 1 + excess.ilog2() };
        let score = (values.pioneer * pioneer + (16 - values.pioneer) * crowd) / 16
            + losses * values.death / 8;
        (score, FxBuildHasher.hash_one((&self.groups, losses, pioneer / u32::from(SKILL / 2))))
    }
}
