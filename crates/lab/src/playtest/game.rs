//! What front ends need of a game, beyond its rules.

use std::path::Path;

use formicary_playtest::{Assignment, Pose, Rules, Tick};
use formicary_scene::{Point, Scene};

use super::Verdict;

pub(crate) type State<G> = <<G as Game>::Rules as Rules>::State;

/// One level of a game, with its replay format and its looks.
pub trait Game: Sync {
    /// The level as the solvers see it.
    type Rules: Rules;

    /// What players call one lemming.
    const LEMMING: &'static str;
    /// What they call several.
    const LEMMINGS: &'static str;
    /// From a lemming's position to the spot of ground between its feet.
    const FOOT: Point;

    /// The level as the solvers see it.
    fn rules(&self) -> &Self::Rules;

    /// The level's title. It may be empty.
    fn title(&self) -> &str;

    /// The text of a replay file for `folder`, whose assignments win in the tick `won_at` if at all.
    fn record(&self, assignments: &[Assignment], won_at: Option<Tick>, folder: &Path) -> String;

    /// What the user should know about the replays that [`Game::record`] writes.
    fn caveat(&self) -> Option<&str> {
        None
    }

    /// Plays the text of a replay file until the game's verifier stops. After each tick `watch`
    /// sees the state, and the assignments carried out so far with their places.
    fn play(
        &self,
        replay: &str,
        watch: impl FnMut(&<Self::Rules as Rules>::State, &[(Assignment, Pose)]),
    ) -> Verdict;

    /// Plays a replay, and gives `write` each tick's lines of the game's trace.
    fn trace(&self, replay: &str, write: impl FnMut(&str)) -> Verdict;

    /// The map as it is in `state`, without lemmings, in the units of the level's layout.
    fn draw_map(&self, state: &<Self::Rules as Rules>::State) -> Scene;
}
