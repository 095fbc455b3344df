//! A game that its caller plays move by move, such as a learning agent.

use std::any::Any;
use std::num::NonZeroU16;
use std::sync::Arc;

use formicary_playtest::{Assignment, Ground, Lemming, Rules, Skill, Tally};
use formicary_render::RenderError;
use formicary_scene::Bitmap;

use super::game::State;
use super::picture::{Easel, Size};
use super::{Game, OpenLevel, with_game};

/// One play of a level, with a coarse copy of its terrain.
pub struct Episode {
    level: Arc<OpenLevel>,
    /// The state of the level's own game.
    state: Box<dyn Any + Send + Sync>,
    assignments: Vec<Assignment>,
    cell: i32,
    /// Empty once somebody may have changed the terrain.
    terrain: Vec<u8>,
}

/// Evaluates an expression with the rules of an episode's game, and its state.
macro_rules! with_state {
    ($episode:expr, $rules:ident, $state:ident => $body:expr) => {
        with_game!(&$episode.level.level, game => {
            let ($rules, $state) = (game.rules(), state_of(game, &*$episode.state));
            $body
        })
    };
}

fn state_of<'a, G: Game + 'static>(_: &G, state: &'a dyn Any) -> &'a State<G> {
    state.downcast_ref().expect("the state was made by this game")
}

fn state_of_mut<'a, G: Game + 'static>(_: &G, state: &'a mut dyn Any) -> &'a mut State<G> {
    state.downcast_mut().expect("the state was made by this game")
}

impl Episode {
    /// Starts the level. The terrain is shown in squares with sides of `cell`.
    pub fn new(level: Arc<OpenLevel>, cell: NonZeroU16) -> Self {
        let state: Box<dyn Any + Send + Sync> =
            with_game!(&level.level, game => Box::new(game.rules().start()));
        Self { level, state, assignments: Vec::new(), cell: cell.get().into(), terrain: Vec::new() }
    }

    /// The level.
    pub fn level(&self) -> &Arc<OpenLevel> {
        &self.level
    }

    /// The clock and the head counts.
    pub fn tally(&self) -> Tally {
        with_state!(self, rules, state => rules.tally(state))
    }

    /// The lemmings that have entered.
    pub fn lemmings(&self) -> impl Iterator<Item = Lemming> {
        (0..self.tally().entered)
            .map(|id| with_state!(self, rules, state => rules.lemming(state, id)))
    }

    /// How often `skill` can still be given.
    pub fn supply(&self, skill: Skill) -> u32 {
        with_state!(self, rules, state => rules.supply(state, skill))
    }

    /// Whether `lemming` would take `skill` now.
    pub fn accepts(&self, lemming: usize, skill: Skill) -> bool {
        with_state!(self, rules, state => rules.accepts(state, lemming, skill))
    }

    /// Gives a lemming a skill, if it takes it, and plays `ticks`, or fewer if the game is won or
    /// lost by then, as when a replay is verified.
    pub fn step(&mut self, order: Option<(usize, Skill)>, ticks: NonZeroU16) {
        with_game!(&self.level.level, game => {
            let (rules, state) = (game.rules(), state_of_mut(game, &mut *self.state));
            for passed in 0..ticks.get() {
                let tally = rules.tally(state);
                if tally.over || tally.saved >= rules.layout().required {
                    break;
                }
                let given = order
                    .filter(|&(lemming, skill)| passed == 0 && rules.assign(state, lemming, skill))
                    .map(|(lemming, skill)| Assignment { tick: tally.tick + 1, lemming, skill });
                self.assignments.extend(given);
                if given.is_some() || tally.working > 0 {
                    self.terrain.clear();
                }
                rules.advance(state);
            }
        })
    }

    /// The rows and columns of [`terrain`](Self::terrain).
    pub fn shape(&self) -> (usize, usize) {
        let layout = self.level.layout();
        let squares = |length: i32| (length as usize).div_ceil(self.cell as usize);
        (squares(layout.height), squares(layout.width))
    }

    /// The most notable thing in each square, row by row: 0 for air, 1 for earth, 2 for steel and
    /// 3 for the middle of an exit.
    pub fn terrain(&mut self) -> &[u8] {
        if self.terrain.is_empty() {
            let (cell, shape) = (self.cell, self.shape());
            self.terrain = with_state!(self, rules, state => survey(rules, state, cell, shape));
        }
        &self.terrain
    }

    /// The text of a replay of the game so far.
    pub fn replay(&self) -> String {
        self.level.record(&self.assignments, Some(self.tally().tick))
    }

    /// The map and its lemmings as they are now.
    pub fn frame(&self) -> Result<Bitmap, RenderError> {
        with_game!(&self.level.level, game => {
            Easel::new(game, self.level.path(), Size::Compact).frame(state_of(game, &*self.state))
        })
    }
}

fn survey<R: Rules>(rules: &R, state: &R::State, cell: i32, shape: (usize, usize)) -> Vec<u8> {
    let layout = rules.layout();
    // Nothing that a lemming can stand on is thinner than an eighth of its height.
    let stride = (layout.body / 8).clamp(1, cell) as usize;
    let mut squares = vec![0; shape.0 * shape.1];
    for (top, row) in (0..).step_by(cell as usize).zip(squares.chunks_mut(shape.1)) {
        for (left, square) in (0..).step_by(cell as usize).zip(row) {
            for x in (left..layout.width.min(left + cell)).step_by(stride) {
                for y in (top..layout.height.min(top + cell)).step_by(stride) {
                    let hardness = match rules.ground(state, x, y) {
                        Ground::Air => 0,
                        Ground::Earth => 1,
                        Ground::Steel => 2,
                    };
                    *square = hardness.max(*square);
                }
            }
        }
    }
    let square = |at: i32, squares: usize| ((at / cell).max(0) as usize).min(squares - 1);
    for &(x, y) in &layout.exits {
        squares[square(y, shape.0) * shape.1 + square(x, shape.1)] = 3;
    }
    squares
}

#[cfg(test)]
mod tests {
    use formicary_search::Seed;

    use super::*;
    use crate::lix::example;
    use crate::playtest::Library;

    #[test]
    fn random_play_keeps_the_terrain_fresh_and_replays_to_the_same_end() {
        let root = tempfile::tempdir().unwrap();
        let files = example::install(root.path()).unwrap().read_dir().unwrap();
        let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
        paths.extend(["quarry".into(), "short-fuse".into()]);
        let (library, cell) = (Library::new(None).unwrap(), NonZeroU16::new(4).unwrap());
        let mut changes = 0;
        for path in paths {
            let level = Arc::new(OpenLevel::open(&library, &path, &mut Vec::new()).unwrap());
            let (mut episode, mut stream) =
                (Episode::new(level.clone(), cell), Seed::new(1).stream());
            let mut before = episode.terrain().to_vec();
            for _ in 0..200 {
                let skill = stream.pick(&level.skills()).unwrap().0;
                episode.step(stream.chance(0.1).then(|| (stream.below(3), skill)), cell);
                let shape = episode.shape();
                let fresh = with_state!(episode, rules, state => survey(rules, state, 4, shape));
                assert!(episode.terrain() == fresh, "{path:?} in tick {}", episode.tally().tick);
                changes += usize::from(std::mem::replace(&mut before, fresh) != before);
            }
            assert_eq!(level.play(&episode.replay()).unwrap().1, episode.assignments);
        }
        assert!(changes > 10, "only {changes} steps changed the terrain");
    }
}
