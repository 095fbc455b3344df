//! Hatches, goals, traps, water, fire and flingers. The first lix reaches x = 54 in tick 77.

use crate::fixture::play;

const TWO_LIX: &str = "#INITIAL 2\n#SPAWN_INTERVAL 10\n";

#[test]
fn lix_take_the_hatches_in_turn_and_a_turned_hatch_sends_them_left() {
    let game = play("#INITIAL 3\n#SPAWN_INTERVAL 10\n:2x2.H: 199 78 r", &[]);
    assert_eq!([game.lix(1, 69), game.lix(1, 70)], ["gone", "198 98 L walker"]);
    assert_eq!(game.lix(2, 80), "20 98 R walker");
}

#[test]
fn a_goal_saves_a_walker_but_not_a_jumper_in_the_air() {
    assert_eq!(play(":12x12.G: 54 90", &[]).end(), "OK 77");
    assert_eq!(play(":12x12.G: 50 74", &["70 ASSIGN=JUMPER 0"]).verdict.saved, 0);
}

#[test]
fn a_trap_is_busy_for_as_long_as_its_animation() {
    // The second lix is in the trap in ticks 87 and 88, 10 and 11 ticks after the first.
    let second = |sheet: &str| {
        let game = play(&format!("{TWO_LIX}:sheet {sheet}.T: 51 90"), &[]);
        assert_eq!([game.lix(0, 76), game.lix(0, 77)], ["52 98 R walker", "gone"]);
        game.lix(1, 89).to_owned()
    };
    assert_eq!([second("12x1"), second("13x1")], ["gone", "58 98 R walker"]);
    assert_eq!([second("11x2"), second("12x2")], ["gone", "58 98 R walker"]);
}

#[test]
fn water_begins_20_pixels_below_its_top() {
    assert_eq!(play(":20x40.W: 54 78", &[]).lix(0, 77), "54 98 R drowner");
    assert!(!play(":20x40.W: 54 79", &[]).shows("drowner"));
}

#[test]
fn fire_reaches_12_pixels_below_its_image() {
    assert_eq!(play(":20x10.F: 54 77", &[]).lix(0, 77), "54 98 R burner");
    assert!(!play(":20x10.F: 54 76", &[]).shows("burner"));
}

#[test]
fn a_definition_file_moves_the_trigger_area() {
    let goal = ":#TRIGGER_AREA_POSITION_ABSOLUTE_X 10;#TRIGGER_AREA_SIZE_X 2;12x12.G: 54 90";
    assert_eq!(play(goal, &[]).end(), "OK 82");
}

#[test]
fn steam_throws_every_lix_the_way_it_faces_unless_it_is_fixed() {
    let game = play(&format!("{TWO_LIX}:#FLING_SPEED_X 4;#FLING_SPEED_Y -10;10x10.T: 51 90"), &[]);
    assert_eq!([game.lix(0, 78), game.lix(1, 88)], ["58 88 R tumbler"; 2]);
    let steam = |more| {
        format!(
            ":2x2.H: 91 78 r\n{TWO_LIX}:{more}#FLING_SPEED_X 4;#FLING_SPEED_Y -10;10x10.T: 77 90"
        )
    };
    assert_eq!(play(&steam(""), &[]).lix(1, 75), "78 88 L tumbler");
    assert_eq!(play(&steam("#FLING_IGNORE_X_ORIENTATION 1;"), &[]).lix(1, 75), "86 88 R tumbler");
}

#[test]
fn a_busy_catapult_lets_the_next_lix_pass() {
    let catapult = ":#FLING_NONPERMANENT 1;#FLING_SPEED_X 4;#FLING_SPEED_Y -10;sheet 13x1.T: 51 90";
    let game = play(&format!("{TWO_LIX}{catapult}"), &[]);
    assert_eq!([game.lix(0, 78), game.lix(1, 89)], ["58 88 R tumbler", "58 98 R walker"]);
}
