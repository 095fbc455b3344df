//! Wins, confirmed by play from the first tick.

use crate::{Assignment, Rules, Tick};

/// A list of assignments that wins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// In order. Each takes effect.
    pub assignments: Vec<Assignment>,
    /// The tick in which enough lemmings are saved.
    pub won_at: Tick,
    /// How many are saved by then.
    pub saved: usize,
}

pub(crate) fn play<R: Rules>(rules: &R, assignments: &[Assignment]) -> Option<Solution> {
    let layout = rules.layout();
    let (mut state, mut due, mut done) = (rules.start(), assignments.iter().peekable(), Vec::new());
    loop {
        let tally = rules.tally(&state);
        if tally.saved >= layout.required {
            return Some(Solution { assignments: done, won_at: tally.tick, saved: tally.saved });
        }
        if tally.over || tally.tick > 1600 * layout.ticks_per_body {
            return None;
        }
        while let Some(&next) = due.next_if(|next| next.tick == tally.tick + 1) {
            done.extend(rules.assign(&mut state, next.lemming, next.skill).then_some(next));
        }
        rules.advance(&mut state);
    }
}

pub(crate) fn strip<R: Rules>(rules: &R, mut win: Solution) -> Solution {
    for index in (0..win.assignments.len()).rev() {
        let mut fewer = win.assignments.clone();
        if index < fewer.len() {
            fewer.remove(index);
            win = play(rules, &fewer).unwrap_or(win);
        }
    }
    win
}
