//! Real mazes and maps.

use std::fs;
use std::path::Path;

use formicary_bots::{Baseline, Course, Ending, Map, Settings, Summary, Trainer};
use formicary_maps::{Grid, Ground, WallList};
use formicary_search::Seed;

fn main() {
    formicary_testkit::run_with_data(&[
        ("both_maze_formats_agree_on_the_trip", both_maze_formats_agree_on_the_trip),
        ("novelty_search_solves_the_hard_maze", novelty_search_solves_the_hard_maze),
        ("every_barn_world_can_be_crossed", every_barn_world_can_be_crossed),
        ("trips_drawn_on_a_game_map_can_be_made", trips_drawn_on_a_game_map_can_be_made),
    ]);
}

fn maze(data: &Path, name: &str) -> WallList {
    WallList::from_text(&fs::read_to_string(data.join("maps/mazes").join(name)).unwrap()).unwrap()
}

fn grid(path: &Path, settings: &Settings) -> Map {
    let grid = Grid::from_moving_ai(&fs::read_to_string(path).unwrap()).unwrap();
    Map::from_grid(&Ground::Grid(grid).into(), settings).unwrap()
}

fn both_maze_formats_agree_on_the_trip(data: &Path) {
    for (name, limit) in [("hard", 400), ("medium", 600)] {
        let [lehman, go_neat] =
            ["lehman", "goneat"].map(|folder| maze(data, &format!("{folder}/{name}_maze.txt")));
        assert_eq!(lehman.trip.unwrap(), go_neat.trip.unwrap());
        assert_eq!((lehman.step_limit, go_neat.walls.len()), (Some(limit), 11));
    }
}

fn novelty_search_solves_the_hard_maze(data: &Path) {
    let settings = Settings::maze();
    let map = Map::from_wall_list(&maze(data, "lehman/hard_maze.txt"), &settings).unwrap();
    let course = Course::new(&settings, vec![map]).unwrap();
    for seed in (0..3).map(Seed::new) {
        let mut trainer = Trainer::new(course.clone(), seed).unwrap();
        while !trainer.is_done() {
            assert!(trainer.advance().unwrap().evaluations < 30_000);
        }
        let run = course.test_field(seed, 0).unwrap().run(trainer.champion()).unwrap();
        assert!(run.ending == Ending::Reached && run.ticks <= 400, "{run:?}");
    }
}

fn every_barn_world_can_be_crossed(data: &Path) {
    let mut settings = Settings::barn();
    settings.sensors.decide_every = 1;
    let world = |number| data.join(format!("maps/mazes/barn/grids/world_{:03}.map", 3 * number));
    // Making a map checks that a route leads to its goal.
    let maps = (0..100).map(|number| grid(&world(number), &settings)).collect();
    let course = Course::new(&settings, maps).unwrap();
    let trials = course.test(Seed::new(0), 100, |field| Ok(Baseline::Straight.run(field))).unwrap();
    let straight = Summary::of(&trials);
    assert!((5..30).contains(&straight.reached) && straight.timed_out == 0, "{straight:?}");
}

fn trips_drawn_on_a_game_map_can_be_made(data: &Path) {
    let settings = Settings::default();
    let map = grid(&data.join("maps/movingai/dao/den312d.map"), &settings);
    let course = Course::new(&settings, vec![map]).unwrap();
    for number in 0..100 {
        let drawn = course.test_field(Seed::new(0), number).unwrap();
        formicary_bots::Field::new(drawn.arena().clone(), drawn.trip()).unwrap();
    }
}
