//! Patterns side by side, and a film of play.

use std::time::Duration;

use formicary_render::{Animation, RenderError, View};
use formicary_scene::{Anchor, Role, Scene};
use formicary_waves::shooter::{Flight, Game, Level, Player, TICKS_PER_SECOND};

const MOST_GENERATIONS: usize = 5;
const MARGIN: f32 = 12.0;
pub(super) const FILM_SECONDS: u32 = 10;
const TICKS_A_FRAME: u32 = 3;

/// What [`row`] draws.
pub(super) const KEY: &str = "Each card is one enemy's path down the field. Dots are where it fires, and a dashed line is its retreat.";

/// A wave's patterns under a title, six to a line.
pub(super) fn row(title: &str, flights: impl IntoIterator<Item = Flight>) -> Scene {
    let card = |(index, flight): (usize, Flight)| {
        let path = flight.scene(Role::Series(index));
        let mut label = Scene::new(path.width(), 20.0);
        let words = format!("{}, speed {:.1}", flight.weapon().name(), flight.speed());
        label.text([path.width() / 2.0, 11.0], 11.0, Anchor::Middle, words, Role::Muted);
        path.above(&label)
    };
    let cards = Scene::grid(&flights.into_iter().enumerate().map(card).collect::<Vec<_>>(), 6, 8.0);
    let width = cards.width().max(Scene::text_width(title, 14.0));
    let mut scene = Scene::new(width + 2.0 * MARGIN, cards.height() + 38.0);
    scene.text([MARGIN, 18.0], 14.0, Anchor::Start, title, Role::Text);
    scene.place(&cards, [MARGIN, 32.0], 1.0);
    scene
}

/// The waves of a few levels, from the first to the last, as in the paper's Figure 8.
pub(super) fn generations(levels: &[Level]) -> Scene {
    let count = levels.len().min(MOST_GENERATIONS);
    let shown = (0..count).map(|index| {
        let level = &levels[index * (levels.len() - 1) / (count - 1).max(1)];
        row(&format!("Level {}, rank {:.2}", level.wave.level, level.wave.rank), level.flights())
    });
    Scene::grid(&shown.collect::<Vec<_>>(), 1, 0.0)
}

/// The opening of a level as a GIF.
pub(super) fn film(mut game: Game, mut player: Player) -> Result<Vec<u8>, RenderError> {
    let mut animation = Animation::new(Vec::new(), View::default());
    for tick in 1..=FILM_SECONDS * TICKS_PER_SECOND {
        game.step(player.input(&game));
        if tick % TICKS_A_FRAME == 0 {
            animation.frame(
                &game.scene(),
                Duration::from_secs(TICKS_A_FRAME.into()) / TICKS_PER_SECOND,
            )?;
        }
    }
    animation.finish()
}
