//! Wins: confirmed from the first tick, stripped of what they do not need, and told apart.

mod signature;
mod strip;
#[cfg(test)]
mod tests;

use signature::Signature;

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

/// A stripped win, and the way that its crowd takes.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    pub solution: Solution,
    signature: Signature,
}

impl Route {
    /// `None` if the assignments, which are in order, do not win. The work is added to `steps`.
    pub fn of<R: Rules>(rules: &R, assignments: &[Assignment], steps: &mut u64) -> Option<Self> {
        let solution = strip::strip(rules, assignments, steps)?;
        Some(Self { signature: Signature::of(rules, &solution, steps), solution })
    }
}

/// The best win of each route, in the order in which the routes were found.
#[derive(Debug, Default)]
pub(crate) struct Routes {
    solutions: Vec<Solution>,
    signatures: Vec<Signature>,
}

impl Routes {
    /// A level with so many routes is wide open, and nobody would look at more.
    const MOST: usize = 30;

    pub fn add(&mut self, Route { solution, signature }: Route) {
        let effort = |win: &Solution| (win.assignments.len(), win.won_at);
        match self.signatures.iter().position(|known| *known == signature) {
            Some(known) if effort(&solution) < effort(&self.solutions[known]) => {
                self.solutions[known] = solution
            }
            None if !self.is_full() => {
                self.solutions.push(solution);
                self.signatures.push(signature);
            }
            _ => {}
        }
    }

    pub fn is_full(&self) -> bool {
        self.solutions.len() == Self::MOST
    }

    pub fn solutions(&self) -> &[Solution] {
        &self.solutions
    }
}

/// Plays `assignments`, which are in order, from the first tick up to `until` or the game's end.
/// `watch` sees the state before each tick with that tick's assignments, and again at the end.
pub(crate) fn replay<R: Rules>(
    rules: &R,
    mut assignments: &[Assignment],
    until: Tick,
    mut watch: impl FnMut(&R::State, &[Assignment]),
) {
    let mut state = rules.start();
    while let tally = rules.tally(&state)
        && !tally.over
        && tally.tick < until
    {
        let due;
        (due, assignments) =
            assignments.split_at(assignments.partition_point(|next| next.tick <= tally.tick + 1));
        watch(&state, due);
        due.iter().for_each(|next| _ = rules.assign(&mut state, next.lemming, next.skill));
        rules.advance(&mut state);
    }
    watch(&state, &[]);
}
