//! How exactly each assignment of a win must be timed.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::routes::{play_while, wins_from};
use crate::{Assignment, Rules, Solution, Tick};

/// Two seconds in Lix. Nobody finds a wider window hard to hit.
const FARTHEST: Tick = 30;

/// A long replay is tried less far, so that all of its windows take about a second.
const MOST_STEPS: u64 = 60_000_000;

/// How far one assignment can move, with all the others kept at their ticks, and still win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Window {
    /// The assignment as it is.
    #[serde(flatten)]
    pub assignment: Assignment,
    /// It may come up to so many ticks early.
    pub early: Tick,
    /// It may come up to so many ticks late.
    pub late: Tick,
    /// How far it was tried each way. A side that reaches this may be wider.
    pub tried: Tick,
    /// Whether neither neighbouring tick will do.
    pub tick_perfect: bool,
}

/// A window for each assignment of `win`, on the current rayon pool. There are none if the replay
/// is so long that moving each assignment by one tick would take many seconds.
pub fn windows<R: Rules>(rules: &R, win: &Solution) -> Vec<Window> {
    let mut one_game = 0;
    wins_from(rules, &mut rules.start(), &win.assignments, win.won_at, &mut one_game);
    let one_tick = one_game.max(1) * win.assignments.len().max(1) as u64;
    if one_tick > 10 * MOST_STEPS {
        return Vec::new();
    }
    let tried = (MOST_STEPS / one_tick).clamp(1, FARTHEST.into()) as Tick;
    let window = |(index, &assignment): (usize, &Assignment)| {
        let mut fork = rules.start();
        play_while(rules, &mut fork, &win.assignments, |_, tally, _| {
            tally.tick + 1 + tried < assignment.tick
        });
        let mut state = fork.clone();
        let mut wins_at = |tick| {
            let mut moved = win.assignments.clone();
            moved[index].tick = tick;
            moved.sort_by_key(|given| given.tick);
            state.clone_from(&fork);
            wins_from(rules, &mut state, &moved, win.deadline(rules), &mut 0)
        };
        let tick = assignment.tick;
        let early = (1..=tried).take_while(|&by| by < tick && wins_at(tick - by)).count() as Tick;
        let late = (1..=tried).take_while(|&by| wins_at(tick + by)).count() as Tick;
        Window { assignment, early, late, tried, tick_perfect: early + late == 0 }
    };
    win.assignments.par_iter().enumerate().map(window).collect()
}
