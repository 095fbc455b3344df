//! Walking, falling, and the fifteen skills.

use crate::fixture::{play, play_on};

const WALL: &str = ":20x40: 60 60\n";
const STEEL_FLOOR: &str = ":320x20.S: 0 100\n";

#[test]
fn a_walker_steps_up_five_pixels_hauls_itself_up_twelve_and_turns_at_thirteen() {
    let at_step = |height: i32| play(&format!(":20x{height}: 60 {}", 100 - height), &[]);
    assert_eq!(at_step(5).lix(0, 80), "60 93 R walker");
    assert!(at_step(6).lix(0, 80).ends_with("ascender"));
    assert_eq!(at_step(12).lix(0, 86), "60 86 R walker");
    assert_eq!(at_step(13).lix(0, 80), "58 98 L walker");
}

fn drop_of(height: i32) -> String {
    format!("#INITIAL 1\n:2x2.H: 19 {}\n:640x20: 0 200", 198 - 20 - height)
}

#[test]
fn a_fall_of_more_than_126_pixels_kills() {
    assert!(play_on(&drop_of(126), &[]).shows("walker"));
    assert!(play_on(&drop_of(127), &[]).shows("splatter"));
}

#[test]
fn a_floater_opens_after_60_pixels_and_survives() {
    let game = play_on(&drop_of(170), &["61 ASSIGN=FLOATER 0"]);
    // It falls 4, 5, 6, 7 and then 8 pixels a tick, from y = 28.
    assert_eq!(game.lix(0, 67), "20 82 R faller");
    assert_eq!(game.lix(0, 68), "20 90 R floater");
    assert!(game.shows("walker"));
}

#[test]
fn the_walker_skill_turns_a_walker_after_a_pause() {
    let game = play("", &["70 ASSIGN=WALKER 0"]);
    assert_eq!([game.lix(0, 70), game.lix(0, 71)], ["38 98 L walker", "36 98 L walker"]);
}

#[test]
fn a_runner_goes_twice_as_fast() {
    assert_eq!(play("", &["70 ASSIGN=RUNNER 0"]).lix(0, 79), "78 98 R runner");
}

#[test]
fn a_climber_rises_eight_pixels_every_eight_ticks() {
    let game = play(WALL, &["70 ASSIGN=CLIMBER 0"]);
    assert_eq!(
        [80, 88, 96].map(|tick| game.lix(0, tick)),
        ["58 98 R climber", "58 90 R climber", "58 82 R climber"]
    );
    assert!((100..130).any(|tick| game.lix(0, tick) == "62 58 R walker"));
}

#[test]
fn a_climber_falls_back_from_a_ceiling() {
    let game = play(&format!("{WALL}:20x4: 44 70"), &["70 ASSIGN=CLIMBER 0"]);
    assert_eq!(game.lix(0, 94), "58 89 L faller");
}

#[test]
fn an_imploder_leaves_a_crater_and_throws_nobody() {
    let game = play("#INITIAL 2\n#SPAWN_INTERVAL 9", &["70 ASSIGN=EXPLODER 0"]);
    assert_eq!((game.lix(0, 70), game.growth(70)), ("gone", -438));
    assert!(!game.shows("tumbler"));
}

#[test]
fn an_exploder_leaves_a_larger_crater_and_throws_its_neighbour() {
    let game = play("#INITIAL 2\n#SPAWN_INTERVAL 5\n#EXPLODER2 1", &["70 ASSIGN=EXPLODER2 0"]);
    assert_eq!(game.growth(70), -526);
    // From (28, 98) the blast formula gives (-11, -9), and an odd speed is rounded up.
    assert_eq!(game.lix(1, 70), "16 89 L tumbler");
}

#[test]
fn a_level_offers_only_the_bomb_that_it_names_last() {
    assert_eq!(play("#EXPLODER2 0", &["70 ASSIGN=EXPLODER 0"]).verdict.skills_used, 0);
}

#[test]
fn a_crater_spares_steel() {
    assert_eq!(play(STEEL_FLOOR, &["70 ASSIGN=EXPLODER 0"]).growth(70), 0);
}

#[test]
fn a_blocker_turns_others_until_it_is_made_a_walker() {
    let game =
        play("#INITIAL 2\n#SPAWN_INTERVAL 20", &["70 ASSIGN=BLOCKER 0", "90 ASSIGN=WALKER 0"]);
    assert_eq!([game.lix(1, 83), game.lix(1, 84)], ["26 98 R walker", "24 98 L walker"]);
    assert_eq!([game.lix(0, 92), game.lix(0, 93)], ["38 98 R blocker", "38 98 R walker"]);
}

#[test]
fn a_builder_lays_twelve_bricks_and_shrugs() {
    let game = play("", &["70 ASSIGN=BUILDER 0"]);
    assert_eq!([game.growth(71), game.growth(72), game.growth(256)], [0, 24, 12 * 24]);
    assert_eq!([game.lix(0, 255), game.lix(0, 256)], ["86 74 R builder", "86 74 R shrugger"]);
}

#[test]
fn a_queued_builder_builds_on_or_is_refunded() {
    let twice = ["70 ASSIGN=BUILDER 0", "71 ASSIGN=BUILDER 0"];
    assert_eq!(play("", &twice).lix(0, 448), "134 50 R shrugger");
    let cancelled = play("", &[twice[0], twice[1], "75 ASSIGN=WALKER 0"]);
    assert_eq!(cancelled.verdict.skills_used, 2);
}

#[test]
fn a_platformer_lays_one_long_plank_and_eleven_short_ones() {
    let game = play("", &["70 ASSIGN=PLATFORMER 0"]);
    assert_eq!([game.growth(72), game.growth(256)], [16, 16 + 11 * 12]);
    assert_eq!(game.lix(0, 256), "108 96 R shrugger2");
}

#[test]
fn a_basher_tunnels_through_earth_and_turns_at_steel() {
    let game = play(":20x40: 40 60", &["70 ASSIGN=BASHER 0"]);
    assert_eq!([game.growth(74), game.growth(75)], [0, -238]);
    assert_eq!([game.lix(0, 83), game.lix(0, 94)], ["48 98 R basher", "48 98 R walker"]);
    assert_eq!(play(":20x40.S: 40 60", &["70 ASSIGN=BASHER 0"]).lix(0, 78), "38 98 L walker");
}

#[test]
fn a_miner_goes_eight_ahead_and_four_down_a_swing_and_turns_at_steel() {
    let game = play("", &["70 ASSIGN=MINER 0"]);
    assert_eq!(game.growth(72), -(14 + 11 + 8 + 4));
    assert_eq!([game.lix(0, 81), game.lix(0, 105)], ["46 102 R miner", "54 106 R miner"]);
    assert_eq!(play(STEEL_FLOOR, &["70 ASSIGN=MINER 0"]).lix(0, 72), "38 98 L walker");
}

#[test]
fn a_digger_sinks_four_rows_a_stroke_and_stops_on_steel_without_turning() {
    let game = play("", &["70 ASSIGN=DIGGER 0"]);
    assert_eq!((game.lix(0, 86), game.growth(86)), ("38 102 R digger", -4 * 18));
    assert_eq!(game.lix(0, 150), "38 118 R faller");
    assert_eq!(play(STEEL_FLOOR, &["70 ASSIGN=DIGGER 0"]).lix(0, 86), "38 98 R walker");
}

#[test]
fn a_jumper_flies_in_an_arc_and_further_as_a_runner() {
    let game = play("", &["70 ASSIGN=JUMPER 0"]);
    assert_eq!(
        [70, 71, 74].map(|tick| game.lix(0, tick)),
        ["44 90 R jumper", "50 84 R jumper", "68 78 R jumper"]
    );
    assert_eq!(
        play("", &["70 ASSIGN=RUNNER 0", "70 ASSIGN=JUMPER 0"]).lix(0, 70),
        "46 86 R jumper"
    );
}

#[test]
fn a_batter_throws_the_lix_ahead_three_ticks_later() {
    let game = play("#INITIAL 2\n#SPAWN_INTERVAL 1", &["70 ASSIGN=BATTER 1"]);
    assert_eq!([game.lix(0, 72), game.lix(0, 73)], ["44 98 R walker", "54 86 R tumbler"]);
}

#[test]
fn a_cuber_grows_into_a_block_of_16_by_16() {
    let game = play("#INITIAL 2", &["70 ASSIGN=CUBER 0"]);
    assert_eq!([72, 73, 74, 75, 76].map(|tick| game.growth(tick)), [0, 32, 64, 96, 256]);
    assert_eq!(game.lix(0, 76), "gone");
}

#[test]
fn a_refused_assignment_costs_nothing() {
    let used = |more, commands: &[&str]| play(more, commands).verdict.skills_used;
    assert_eq!(used("", &["60 ASSIGN=BUILDER 0"]), 0, "the lix has not entered");
    assert_eq!(used("#MINER 0", &["70 ASSIGN=MINER 0"]), 0, "there is no supply");
    assert_eq!(used("", &["70 ASSIGN=CLIMBER 0", "71 ASSIGN=CLIMBER 0"]), 1, "it can climb");
    assert_eq!(used("", &["70 ASSIGN=JUMPER 0", "71 ASSIGN=DIGGER 0"]), 1, "it is in the air");
    assert_eq!(used("", &["70 ASSIGN=BLOCKER 0", "80 ASSIGN=MINER 0"]), 1, "it is blocking");
    assert_eq!(used("", &["70 ASSIGN_LEFT=BUILDER 0"]), 0, "it faces right");
    assert_eq!(used("#BUILDER -1", &["70 ASSIGN_RIGHT=BUILDER 0"]), 1, "nothing is amiss");
}
