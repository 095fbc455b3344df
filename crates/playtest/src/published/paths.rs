//! The distinct paths that a run has found, which is what the papers count.

use std::collections::{HashMap, HashSet};

use formicary_search::Seed;

use super::graph::{Cells, Decision};
use super::walk::{End, Walk};
use crate::{Assignment, Facing, Rules, Solution};

/// A sequence of (cell, facing, skill) that took effect and brought the leader to an exit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Path {
    /// A 64-bit hash of the sequence, the same in every run on the level.
    pub key: u64,
    /// The key of the sequence that is left when every needless assignment is dropped.
    pub route: u64,
    /// How many assignments are left then.
    pub needed: usize,
    /// The evaluations that the run had made when it found the path.
    pub found_at: u64,
    /// The first timing of the path that won with the whole crowd, if one did.
    pub solution: Option<Vec<Assignment>>,
}

impl Path {
    /// Another solver's win, which has no needless assignment, so that it can be counted alike.
    pub fn of_win(rules: &impl Rules, win: &Solution, found_at: u64) -> Self {
        let key = key_of(&decisions_of(rules, &win.assignments));
        let (needed, solution) = (win.assignments.len(), Some(win.assignments.clone()));
        Self { key, route: key, needed, found_at, solution }
    }
}

#[derive(Default)]
pub(super) struct Paths {
    pub found: Vec<Path>,
    /// The place in `found` of each key.
    places: HashMap<u64, usize>,
    /// The timings that the crowd has been tried on.
    timings: HashSet<u64>,
    /// What each sequence met so far minimises to: its route and that one's length.
    routes: HashMap<u64, (u64, usize)>,
}

impl Paths {
    /// Files the walk that has just reached an exit. That uses the walk up.
    pub fn note<R: Rules>(&mut self, walk: &mut Walk<R>, evaluations: u64) {
        let key = key_of(&walk.decisions);
        let place = self.places.get(&key).copied();
        if place.is_some_and(|place| self.found[place].solution.is_some()) {
            return;
        }
        // The same path taken a lap later can have another outcome for the crowd.
        let timing = hash(key, walk.assignments.iter().map(|assignment| assignment.tick.into()));
        let solution =
            (self.timings.insert(timing) && walk.wins()).then(|| walk.assignments.clone());
        match place {
            Some(place) => self.found[place].solution = solution,
            None => {
                let (route, needed) = self.minimise(walk.decisions.clone(), walk);
                self.places.insert(key, self.found.len());
                self.found.push(Path { key, route, needed, found_at: evaluations, solution });
            }
        }
    }

    /// Drops decisions, the last first, for as long as the leader still reaches an exit.
    fn minimise<R: Rules>(&mut self, decisions: Vec<Decision>, walk: &mut Walk<R>) -> (u64, usize) {
        let key = key_of(&decisions);
        if let Some(&known) = self.routes.get(&key) {
            return known;
        }
        let route = match shorten(&decisions, walk, |_| true) {
            true => self.minimise(walk.decisions.clone(), walk),
            false => (key, decisions.len()),
        };
        self.routes.insert(key, route);
        route
    }
}

/// Drops decisions from a solution for as long as it wins. They keep their places and not their
/// ticks, so that a needless one goes even if it delayed the rest.
pub(super) fn tighten<R: Rules>(solution: &[Assignment], walk: &mut Walk<R>) -> Vec<Assignment> {
    let (mut best, mut decisions) = (solution.to_vec(), decisions_of(walk.rules, solution));
    while shorten(&decisions, walk, Walk::wins) {
        best.clone_from(&walk.assignments);
        decisions.clone_from(&walk.decisions);
    }
    best
}

/// Whether the leader reaches an exit without one of the decisions, in a way that `suffices`. If
/// so, `walk` holds that way.
fn shorten<'r, R: Rules>(
    decisions: &[Decision],
    walk: &mut Walk<'r, R>,
    suffices: impl Fn(&mut Walk<'r, R>) -> bool,
) -> bool {
    (0..decisions.len()).rev().any(|dropped| {
        let (before, after) = (&decisions[..dropped], &decisions[dropped + 1..]);
        follow(before.iter().chain(after), walk) == End::Exit && suffices(walk)
    })
}

/// Where each assignment is made. All must take effect.
fn decisions_of(rules: &impl Rules, assignments: &[Assignment]) -> Vec<Decision> {
    let (cells, mut state) = (Cells::of(rules.layout()), rules.start());
    let decide = |&Assignment { tick, lemming, skill }: &Assignment| {
        while rules.tally(&state).tick + 1 < tick {
            rules.advance(&mut state);
        }
        let pose = rules.lemming(&state, lemming).pose;
        rules.assign(&mut state, lemming, skill);
        Decision { node: cells.node(pose), facing: pose.facing, skill }
    };
    assignments.iter().map(decide).collect()
}

/// Makes each decision in turn, as soon as the leader comes to its place.
fn follow<'a, R: Rules>(decisions: impl Iterator<Item = &'a Decision>, walk: &mut Walk<R>) -> End {
    let mut decisions = decisions.peekable();
    walk.restart();
    loop {
        if let Some((next, leader)) = decisions.peek().zip(walk.now.seen)
            && (next.node, next.facing) == (walk.cells.node(leader.pose), leader.pose.facing)
            && walk.give(next.skill)
        {
            decisions.next();
        }
        if let Some(end) = walk.step() {
            return end;
        }
    }
}

fn key_of(decisions: &[Decision]) -> u64 {
    let word = |&Decision { node, facing, skill }: &Decision| {
        u64::from(node) << 16 | u64::from(facing == Facing::Right) << 8 | skill as u64
    };
    hash(0, decisions.iter().map(word))
}

/// Keys are pooled across machines and releases, which the standard library's hash may not be.
fn hash(start: u64, words: impl Iterator<Item = u64>) -> u64 {
    words.fold(Seed::new(start), Seed::index).stream().word()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Skill::{self, Basher, Builder};
    use crate::tiles::Level;

    const LEVEL: &str = "lemmings: 2\nbasher: 3\nbuilder: 1\n...#.\n>..#E\n=====";

    fn paths(level: &Level, walks: &[&[(u32, Skill)]]) -> Vec<Path> {
        let (mut walk, mut paths) = (Walk::new(level, 0), Paths::default());
        for skills in walks {
            assert_eq!(walk.with(skills), End::Exit);
            paths.note(&mut walk, 0);
        }
        paths.found
    }

    #[test]
    fn the_same_places_a_lap_later_are_the_same_path() {
        assert_eq!(paths(&LEVEL.parse().unwrap(), &[&[(3, Basher)], &[(9, Basher)]]).len(), 1);
    }

    #[test]
    fn a_wasted_skill_makes_another_path_but_no_other_route() {
        let level = LEVEL.parse().unwrap();
        let walks: [&[_]; 3] =
            [&[(3, Basher)], &[(1, Basher), (4, Basher)], &[(2, Builder), (3, Basher)]];
        let [plain, wasteful, upstairs] = &paths(&level, &walks)[..] else { panic!("three paths") };
        assert_eq!((wasteful.route, wasteful.needed), (plain.key, 1));
        assert_eq!((upstairs.route, upstairs.needed), (upstairs.key, 2));
        let tight = tighten(wasteful.solution.as_ref().unwrap(), &mut Walk::new(&level, 0));
        assert_eq!(Some(tight), plain.solution);
    }
}
