//! The plugins in an app with no window.

mod bots;
mod harvest;
mod waves;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use formicary_bevy::Refused;

fn app(plugin: impl Plugin) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, plugin));
    // The first frame only starts the clock.
    frame(&mut app, 0);
    app
}

/// Runs one frame, in which so many fixed ticks fall.
fn frame(app: &mut App, ticks: u32) {
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(ticks)).update();
}

fn drain<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}

#[track_caller]
fn assert_refused(app: &mut App, entity: Entity, words: &str) {
    let refusals = drain::<Refused>(app);
    let is_expected = |it: &Refused| it.entity == entity && it.reason.contains(words);
    assert!(!refusals.is_empty() && refusals.iter().all(is_expected), "{refusals:?}");
}
