//! Small maps, and scenarios written as they would be in a file.

use formicary_harvest::world::{Policy, Scenario, World, WorldError};
use formicary_harvest::{Intent, Point, Seed, Settings};
use formicary_maps::{Cell, Grid, Ground, Map};

/// Open ground, but for the `[left, top, right, bottom]` rectangles of `walls`.
pub fn field(width: usize, height: usize, walls: &[[i32; 4]]) -> Map {
    let covers = |&[left, top, right, bottom]: &[i32; 4], Cell { x, y }| {
        (left..=right).contains(&x) && (top..=bottom).contains(&y)
    };
    let is_open = |cell| !walls.iter().any(|wall| covers(wall, cell));
    Ground::Grid(Grid::new(width, height, is_open).unwrap()).into()
}

pub fn try_world(map: &Map, policy: Policy, scenario: &str) -> Result<World, WorldError> {
    let scenario: Scenario = toml::from_str(scenario).unwrap();
    World::new(map, &scenario, policy, &Settings::default(), Seed::new(0))
}

pub fn world(map: &Map, scenario: &str) -> World {
    try_world(map, Policy::Colony, scenario).unwrap()
}

/// Runs up to `tick`, and lists where each harvester was and what it wanted after each tick.
pub fn watch(world: &mut World, tick: u64) -> Vec<(Point, Intent)> {
    let mut seen = Vec::new();
    while world.tick() < tick {
        world.step().unwrap();
        let intent = |unit| world.colony().unwrap().order(unit).unwrap().intent;
        seen.extend(world.harvesters().map(|(unit, at)| (at, intent(unit))));
    }
    seen
}
