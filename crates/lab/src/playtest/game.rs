//! What front ends need of a game, beyond its rules.

use std::path::Path;

use formicary_playtest::{Assignment, Order, Pose, Rules, Solution, Tick};
use formicary_scene::{Point, Scene};

use super::{AnyLevel, Status, Verdict};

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

/// What audits and repairs need of the games whose files we read.
pub(crate) trait Editable: Game + Sized {
    fn from_any(level: AnyLevel) -> Option<Self>;

    /// The orders in the text of a replay file.
    fn orders(&self, replay: &str) -> Vec<Order>;

    /// A copy of a replay file for `folder`, with these in place of its [orders](Self::orders) and
    /// any more added. They win this level in the tick `won_at`.
    fn amend(&self, replay: &str, orders: &[Option<Order>], won_at: Tick, folder: &Path) -> String;

    /// Like [`Game::record`], but with a copy of the level if the format has room for one. After
    /// an edit, that tells where each assignment was meant.
    fn record_with_level(&self, win: &Solution, folder: &Path) -> String {
        self.record(&win.assignments, Some(win.won_at), folder)
    }

    /// The quota as the file gives it, which may be more lemmings than there are.
    fn written_quota(&self) -> usize {
        self.rules().layout().required
    }
}

/// The verdict on a replay and, if its assignments alone win, what took effect.
pub(super) fn play_through(game: &impl Game, replay: &str) -> (Verdict, Option<Solution>) {
    let mut done = Vec::new();
    let verdict = game.play(replay, |_, carried_out| {
        done.extend(carried_out[done.len()..].iter().map(|&(given, _)| given));
    });
    let win = (verdict.status == Status::Won).then(|| Solution::of(game.rules(), &done)).flatten();
    (verdict, win)
}
