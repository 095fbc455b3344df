//! How long a search may run, and how it tells of its progress.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// How long the search of one level may run. It ends with the round that passes the limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Limit {
    /// By the clock.
    Time(Duration),
    /// By lemmings advanced one tick, which repeats exactly on any machine.
    Steps(u64),
}

impl Limit {
    /// One of so many equal shares.
    pub(super) fn split(self, shares: usize) -> Self {
        match self {
            Self::Time(time) => Self::Time(time / shares.max(1) as u32),
            Self::Steps(steps) => Self::Steps(steps / shares.max(1) as u64),
        }
    }
}

/// How a running search stands.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The share of the budget that is spent, from 0 to 1.
    pub spent: f64,
    /// Distinct routes so far: in an audit backroutes, and in a repair 1 once the replay wins.
    pub routes: usize,
}

/// Watches one search's budget, and asks the caller whether to go on.
pub(super) struct Meter<'a> {
    limit: Limit,
    began: Instant,
    ask: &'a mut dyn FnMut(Progress) -> bool,
    /// Whether the caller has said no.
    pub interrupted: bool,
}

impl<'a> Meter<'a> {
    pub fn start(limit: Limit, ask: &'a mut dyn FnMut(Progress) -> bool) -> Self {
        Self { limit, began: Instant::now(), ask, interrupted: false }
    }

    /// To be asked after each round, so that a timed run and the steps that repeat it agree.
    pub fn goes_on(&mut self, steps: u64, routes: usize) -> bool {
        let time = self.elapsed();
        let (is_spent, spent) = match self.limit {
            Limit::Time(limit) => (time >= limit, time.div_duration_f64(limit)),
            Limit::Steps(limit) => (steps >= limit, steps as f64 / limit as f64),
        };
        self.interrupted |= !is_spent && !(self.ask)(Progress { spent, routes });
        !is_spent && !self.interrupted
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }
}

/// To the millisecond.
pub(super) fn seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}
