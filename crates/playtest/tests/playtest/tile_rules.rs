//! Each rule of the tile game, as a picture before and after. Spaces part the rows.

use formicary_playtest::tiles::{BuiltIn, Level, Replay, SKILLS};
use formicary_playtest::{Activity, Facing, Ground, Rules, contract};

/// Plays `ticks` ticks, the first of which lets a lemming in, with assignments as in a replay.
/// Afterwards `>` and `<` are lemmings, `B` blockers, `x` the dead and `*` the saved.
#[track_caller]
fn check_crowd(lemmings: usize, before: &str, assignments: &str, ticks: u32, after: &str) {
    let supplies: String = SKILLS.iter().map(|skill| format!("{skill}: 2\n")).collect();
    let level: Level =
        format!("lemmings: {lemmings}\n{supplies}{}", before.replace(' ', "\n")).parse().unwrap();
    let replay: Replay = format!("level: -\n{}", assignments.replace(',', "\n")).parse().unwrap();
    let mut state = level.start();
    for tick in 1..=ticks {
        for given in replay.assignments.iter().filter(|given| given.tick == tick) {
            level.assign(&mut state, given.lemming, given.skill);
        }
        level.advance(&mut state);
    }

    let lemmings =
        Vec::from_iter((0..level.tally(&state).entered).map(|i| level.lemming(&state, i)));
    let symbol = |x, y| match lemmings.iter().find(|one| (one.pose.x, one.pose.y) == (x, y)) {
        Some(one) if one.activity == Activity::Saved => '*',
        Some(one) if one.activity == Activity::Lost => 'x',
        Some(one) if one.activity == Activity::Blocking => 'B',
        Some(one) if one.pose.facing == Facing::Left => '<',
        Some(_) => '>',
        None if level.layout().exits.contains(&(x, y)) => 'E',
        None if level.ground(&state, x, y) == Ground::Earth => '#',
        None if level.ground(&state, x, y) == Ground::Steel => '=',
        None => '.',
    };
    let row = |y| String::from_iter((0..level.layout().width).map(|x| symbol(x, y)));
    assert_eq!(Vec::from_iter((0..level.layout().height).map(row)).join(" "), after);
}

#[track_caller]
fn check(before: &str, assignments: &str, ticks: u32, after: &str) {
    check_crowd(1, before, assignments, ticks, after);
}

#[test]
fn a_walker_turns_at_walls_and_at_the_edge() {
    check(">.#E ====", "", 3, ".<#E ====");
    check(".<#E ====", "", 4, ".>#E ====");
}

#[test]
fn a_walker_takes_a_step_of_one_cell_if_it_has_headroom() {
    check("..E >#. ===", "", 2, ".>E .#. ===");
    check("#.E >#. ===", "", 2, "#.E <#. ===");
}

#[test]
fn a_fall_of_four_is_safe_and_one_of_five_kills_even_onto_an_exit() {
    check(">E .. .. .. .. ==", "", 5, ".E .. .. .. >. ==");
    check(">. .. .. .. .. E. ==", "", 6, ".. .. .. .. .. x. ==");
}

#[test]
fn a_floater_survives_any_fall_but_not_the_bottom() {
    check(">. .. .. .. .. E. ==", "6 0 floater", 6, ".. .. .. .. .. *. ==");
    check(">E .=", "2 0 floater", 3, ".E x=");
}

#[test]
fn a_climber_scales_a_wall_and_drops_from_an_overhang() {
    check("..E .== >== ===", "2 0 climber", 5, ".>E .== .== ===");
    check("=.E .== >== ===", "2 0 climber", 5, "=.E .== <== ===");
}

#[test]
fn an_exploder_walks_on_for_three_ticks_and_spares_steel() {
    check("..###E >...=. ######", "2 0 exploder", 3, "..###E ..>.=. ######");
    check("..###E >...=. ######", "2 0 exploder", 4, ".....E ...x=. ##...#");
}

#[test]
fn a_blocker_turns_the_others_until_it_is_blown_up() {
    check_crowd(2, ">...E =====", "4 0 blocker", 7, ".<B.E =====");
    check_crowd(2, ">...E =====", "4 0 blocker,5 0 exploder", 13, "..x.* =====");
}

#[test]
fn a_blocker_whose_ground_is_dug_away_walks_on() {
    check_crowd(2, ">...E ##### =====", "4 0 blocker,6 1 miner", 6, "..B.E ##>## =====");
    check_crowd(2, ">...E ##### =====", "4 0 blocker,6 1 miner", 8, "...>E ##>## =====");
}

#[test]
fn a_builder_lays_four_bricks_and_stops_under_a_ceiling() {
    let map = "...... ...... ...... ...... >....E ======";
    check(map, "2 0 builder", 5, "....>. ....#. ...#.. ..#... .#...E ======");
    check("..=. .... >..E ====", "2 0 builder", 3, "..=. .>.. .#.E ====");
}

#[test]
fn a_basher_stops_at_steel_and_is_wasted_on_air() {
    check(">##=E =====", "2 0 basher", 5, "..<=E =====");
    check(">.#E ====", "2 0 basher", 4, ".<#E ====");
}

#[test]
fn a_miner_cuts_a_stair_that_can_be_walked_back_up() {
    check(">..E #### #### ====", "2 0 miner", 3, "...E #..# ##># ====");
    check(">..E #### #### ====", "2 0 miner", 7, "<..E #..# ##.# ====");
}

#[test]
fn a_digger_stops_at_steel_or_falls_through() {
    check(">E #= #= ==", "2 0 digger", 5, ".E .= <= ==");
    check(">E #= .. ==", "2 0 digger", 4, ".E .= .> ==");
}

#[test]
fn a_faller_takes_no_job() {
    check(">E .. ## ==", "2 0 digger", 3, ".E .> ## ==");
}

#[test]
fn hatches_take_turns() {
    check_crowd(2, ">....E..< =========", "", 4, "...>.E..< =========");
}

#[test]
fn nobody_is_saved_after_the_time_limit() {
    let level: Level = "lemmings: 3\ntime: 6\n>.E\n===".parse().unwrap();
    assert_eq!(level.tally(&level.play(&[])).saved, 2);
}

#[test]
fn the_tile_game_keeps_the_contract() {
    BuiltIn::all().for_each(|built_in| contract::check(&built_in.level(), 30));
}
