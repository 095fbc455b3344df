//! A game that its caller plays move by move, such as a learning agent.

use std::any::Any;
use std::num::NonZeroU16;
use std::sync::Arc;

use formicary_playtest::{Activity, Assignment, Lemming, Rules, Skill, Tally};
use formicary_render::RenderError;
use formicary_scene::Bitmap;

use super::game::State;
use super::picture::{Easel, Size};
use super::survey::Survey;
use super::{Game, OpenLevel, with_game};

/// One play of a level, with a coarse copy of its terrain.
pub struct Episode {
    level: Arc<OpenLevel>,
    /// The state of the level's own game.
    state: Box<dyn Any + Send + Sync>,
    assignments: Vec<Assignment>,
    survey: Survey,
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

impl Clone for Episode {
    fn clone(&self) -> Self {
        Self {
            level: self.level.clone(),
            state: with_state!(self, _rules, state => Box::new(state.clone())),
            assignments: self.assignments.clone(),
            survey: self.survey.clone(),
        }
    }
}

impl Episode {
    /// Starts the level. The terrain is shown in squares with sides of `cell`.
    pub fn new(level: Arc<OpenLevel>, cell: NonZeroU16) -> Self {
        let state: Box<dyn Any + Send + Sync> =
            with_game!(&level.level, game => Box::new(game.rules().start()));
        let survey = Survey::new(level.layout(), cell.get().into());
        Self { level, state, assignments: Vec::new(), survey }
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
                    // Whoever is about to leave a crater or a cube need not look busy.
                    let fatal = self.assignments.iter().filter(|given| {
                        matches!(given.skill, Skill::Imploder | Skill::Exploder | Skill::Cuber)
                    });
                    let at_work = (0..tally.entered).map(|id| rules.lemming(state, id))
                        .filter(|lemming| matches!(lemming.activity, Activity::Working(_)));
                    let doomed = fatal.map(|given| rules.lemming(state, given.lemming));
                    for lemming in at_work.chain(doomed) {
                        self.survey.doubt_around(lemming.pose, rules.layout());
                    }
                }
                rules.advance(state);
            }
        })
    }

    /// The rows and columns of [`terrain`](Self::terrain).
    pub fn shape(&self) -> (usize, usize) {
        self.survey.shape
    }

    /// The most notable thing in each square, row by row: 0 for air, 1 for earth, 2 for steel and
    /// 3 for the middle of an exit.
    pub fn terrain(&mut self) -> &[u8] {
        with_state!(self, rules, state => self.survey.refreshed(rules, state))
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
                let mut survey = Survey::new(level.layout(), 4);
                let fresh =
                    with_state!(episode, rules, state => survey.refreshed(rules, state).to_vec());
                assert!(episode.terrain() == fresh, "{path:?} in tick {}", episode.tally().tick);
                changes += usize::from(std::mem::replace(&mut before, fresh) != before);
            }
            assert_eq!(level.play(&episode.replay()).unwrap().1, episode.assignments);
        }
        assert!(changes > 10, "only {changes} steps changed the terrain");
    }
}
