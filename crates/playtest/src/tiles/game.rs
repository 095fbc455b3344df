//! The crowd, the clock and the supplies: the game as the solvers see it.

use std::ops::ControlFlow;

use super::Level;
use super::grid::{Grid, Tile};
use super::physics::{Action, Body, FUSE};
use crate::routes::play_while;
use crate::{
    Activity, Assignment, Fate, Ground, Layout, Lemming, Move, Pose, Rules, Skill, Subject, Tally,
    Tick,
};

/// All that changes while a [`Level`] is played.
#[derive(Debug, PartialEq, Eq)]
pub struct State {
    grid: Grid,
    bodies: Vec<Body>,
    /// The cell of each blocker.
    posts: Vec<(i32, i32)>,
    counts: Counts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Counts {
    supply: [u32; Skill::COUNT],
    tick: Tick,
    next_entry: Tick,
    crowd: usize,
    alive: usize,
    saved: usize,
}

// A derived `clone_from` would allocate.
impl Clone for State {
    fn clone(&self) -> Self {
        let (grid, bodies, posts) = (self.grid.clone(), self.bodies.clone(), self.posts.clone());
        Self { grid, bodies, posts, counts: self.counts }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.grid.clone_from(&source.grid);
        self.bodies.clone_from(&source.bodies);
        self.posts.clone_from(&source.posts);
        self.counts = source.counts;
    }
}

impl Level {
    /// Plays the level to its end with these assignments, which are in the order of their ticks.
    pub fn play(&self, assignments: &[Assignment]) -> State {
        let mut state = self.start();
        play_while(self, &mut state, assignments, |_, _, _| true);
        state
    }

    #[inline]
    fn newcomer(&self, grid: &Grid, number: usize) -> Body {
        Body::entering(self.layout.hatches[number % self.layout.hatches.len()], grid)
    }
}

/// Turns a lemming round if it has just come from `before` into a blocker's cell.
#[inline]
fn meet_blockers(body: &mut Body, before: Pose, posts: &[(i32, i32)]) {
    let place = (body.pose.x, body.pose.y);
    if posts.contains(&place) && place != (before.x, before.y) {
        body.pose.facing = body.pose.facing.turned();
    }
}

impl Rules for Level {
    type State = State;

    #[inline]
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn time_limit(&self) -> Option<Tick> {
        Some(self.time)
    }

    fn start(&self) -> State {
        let (supply, crowd) = (self.supply, self.layout.crowd);
        let counts = Counts { supply, tick: 0, next_entry: 1, crowd, alive: 0, saved: 0 };
        State { grid: self.grid.clone(), bodies: Vec::new(), posts: Vec::new(), counts }
    }

    #[inline]
    fn admit_only(&self, state: &mut State, lemmings: usize) {
        state.counts.crowd = lemmings.min(self.layout.crowd);
    }

    #[inline]
    fn advance(&self, State { grid, bodies, posts, counts }: &mut State) {
        counts.tick += 1;
        if counts.tick > self.time {
            return;
        }
        for body in bodies.iter_mut().filter(|body| body.is_alive()) {
            let (before, was_blocking) = (body.pose, body.action == Action::Blocking);
            body.act(grid);
            meet_blockers(body, before, posts);
            body.settle(grid);
            if body.fuse > 0 && body.is_alive() {
                body.burn(grid);
            }
            if was_blocking && body.action != Action::Blocking {
                let post = posts.iter().position(|&post| post == (before.x, before.y));
                posts.remove(post.expect("every blocker has a post"));
            }
            if !body.is_alive() {
                counts.alive -= 1;
                counts.saved += usize::from(body.action == Action::Saved);
            }
        }
        if counts.tick == counts.next_entry && bodies.len() < counts.crowd {
            bodies.push(self.newcomer(grid, bodies.len()));
            counts.next_entry += self.interval;
            counts.alive += 1;
        }
    }

    #[inline]
    fn accepts(&self, state: &State, lemming: usize, skill: Skill) -> bool {
        let Some(body) = state.bodies.get(lemming) else { return false };
        let suits = match (Action::of(skill), skill) {
            (Some(job), _) => {
                let free =
                    !matches!(body.action, Action::Falling | Action::Climbing | Action::Blocking);
                free && body.action != job
            }
            (None, Skill::Exploder) => body.fuse == 0,
            (None, ability) => !body.abilities.has(ability),
        };
        suits && body.is_alive() && self.supply(state, skill) > 0
    }

    #[inline]
    fn assign(&self, state: &mut State, lemming: usize, skill: Skill) -> bool {
        if !self.accepts(state, lemming, skill) {
            return false;
        }
        state.counts.supply[skill as usize] -= 1;
        let body = &mut state.bodies[lemming];
        match (Action::of(skill), skill) {
            (Some(job), _) => body.begin(job),
            (None, Skill::Exploder) => body.fuse = FUSE,
            (None, ability) => body.abilities = body.abilities.with(ability),
        }
        if skill == Skill::Blocker {
            state.posts.push((body.pose.x, body.pose.y));
        }
        true
    }

    #[inline]
    fn supply(&self, state: &State, skill: Skill) -> u32 {
        state.counts.supply[skill as usize]
    }

    #[inline]
    fn tally(&self, state: &State) -> Tally {
        let Counts { tick, crowd, alive, saved, .. } = state.counts;
        let is_working = |body: &&Body| match body.view().activity {
            Activity::Saved | Activity::Lost => false,
            Activity::Working(_) => true,
            Activity::Blocking => body.fuse > 0 || !body.has_ground(&state.grid),
            _ => body.fuse > 0,
        };
        let (entered, working) =
            (state.bodies.len(), state.bodies.iter().filter(is_working).count());
        let over = tick >= self.time || (alive == 0 && entered >= crowd);
        Tally { tick, entered, alive, saved, working, over }
    }

    #[inline]
    fn lemming(&self, state: &State, lemming: usize) -> Lemming {
        state.bodies[lemming].view()
    }

    #[inline]
    fn ground(&self, state: &State, x: i32, y: i32) -> Ground {
        match state.grid.tile(x, y) {
            Tile::Air | Tile::Hatch | Tile::Exit => Ground::Air,
            Tile::Earth => Ground::Earth,
            Tile::Steel => Ground::Steel,
        }
    }

    fn foresee(
        &self,
        state: &State,
        subject: Subject,
        mut visit: impl FnMut(Lemming) -> ControlFlow<()>,
    ) -> Fate {
        let (mut body, now) = match subject {
            Subject::Lemming(id) if id < state.bodies.len() => {
                (state.bodies[id], state.counts.tick)
            }
            Subject::Lemming(id) => {
                (self.newcomer(&state.grid, id), 1 + id as Tick * self.interval)
            }
            Subject::Walker(pose) => (Body::entering(pose, &state.grid), state.counts.tick),
        };
        for _ in now..self.time {
            let before = body.pose;
            body.roam(&state.grid);
            meet_blockers(&mut body, before, &state.posts);
            body.settle(&state.grid);
            match (visit(body.view()), body.action) {
                (_, Action::Saved) => return Fate::Saved,
                (_, Action::Lost) => return Fate::Lost,
                (ControlFlow::Break(()), _) => return Fate::Alive,
                (ControlFlow::Continue(()), _) => {}
            }
        }
        // One that is still on its way when the time is up will never be saved.
        Fate::Lost
    }

    fn moves(&self, state: &State, from: Pose, visit: impl FnMut(Move)) {
        super::moves::list(&state.grid, from, visit);
    }
}
