//! Draws the map of the tile game.

use formicary_playtest::tiles::{Level, State};
use formicary_playtest::{Ground, Pose, Rules};
use formicary_scene::{Cells, Point, Role, Scene, Shape};

/// Outlines in sixteenths of a cell, from its middle.
const HOUSE: &[Point] = &[[-7.0, 8.0], [-7.0, -4.0], [0.0, -10.0], [7.0, -4.0], [7.0, 8.0]];
const DOOR: &[Point] = &[[-3.0, 8.0], [-3.0, -2.0], [3.0, -2.0], [3.0, 8.0]];
const CHUTE: &[Point] =
    &[[-8.0, -8.0], [8.0, -8.0], [8.0, -4.0], [2.0, -4.0], [8.0, 4.0], [-8.0, -4.0]];

/// The map with cells of this `side`. Tunnels stay faintly visible, and bricks stand out.
pub(super) fn map(level: &Level, state: &State, side: f32) -> Scene {
    let (layout, opening) = (level.layout(), level.start());
    let mut scene = Scene::new(layout.width as f32 * side, layout.height as f32 * side);
    let ground = Cells::from_fn(layout.width as u32, layout.height as u32, |x, y| {
        // The chequer lets a reader count cells.
        let shade = if (x + y) % 2 == 0 { 1.0 } else { 0.88 };
        let [was, is] = [&opening, state].map(|state| level.ground(state, x as i32, y as i32));
        Some(match (was, is) {
            (_, Ground::Steel) => Role::Wall.faded(shade),
            (Ground::Air, Ground::Earth) => Role::Resource.faded(0.8),
            (_, Ground::Earth) => Role::Earth.faded(shade),
            (Ground::Earth, Ground::Air) => Role::Earth.faded(0.25),
            (_, Ground::Air) => Role::Panel.faded(shade),
        })
    });
    scene.cells(&ground, scene.bounds());

    let mut stamp = |outline: &[Point], (x, y): (i32, i32), ahead: i32, role: Role| {
        let place = |[across, down]: &Point| {
            [x as f32 + 0.5 + across * ahead as f32 / 16.0, y as f32 + 0.5 + down / 16.0]
        };
        scene.fill(
            Shape::polygon(outline.iter().map(|point| place(point).map(|at| at * side))),
            role,
        );
    };
    for &exit in &layout.exits {
        stamp(HOUSE, exit, 1, Role::Goal);
        stamp(DOOR, exit, 1, Role::Background);
    }
    for &Pose { x, y, facing } in &layout.hatches {
        stamp(CHUTE, (x, y), facing as i32, Role::Start);
    }
    scene
}
