//! One moment of a game, without heading or legend.

use formicary_playtest::Rules;
use formicary_render::{RenderError, View};
use formicary_scene::Bitmap;

use super::{Cast, Easel};
use crate::playtest::Game;
use crate::playtest::game::State;

impl<G: Game> Easel<'_, G> {
    /// The map and its lemmings in `state`.
    pub fn frame(&self, state: &State<G>) -> Result<Bitmap, RenderError> {
        let (rules, mut cast, mut map) = (self.game.rules(), Cast::default(), self.map(state));
        cast.watch(rules, state);
        cast.beat = rules.tally(state).tick as usize / 4;
        cast.draw(rules, state, &mut map, self.lens);
        formicary_render::bitmap(&map, View::default())
    }
}
