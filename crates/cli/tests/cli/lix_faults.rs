//! Faults that have been reported against Lix's own loader and verifier, each by its number at
//! github.com/SimonN/LixD.

use image::{Rgba, RgbaImage};

use crate::garden::{BASH, EARTH, STROLL, WALL, column, expect, garden, png, solve, text, verify};

#[test]
fn an_archive_or_bad_utf8_among_the_levels_stops_nothing_169_244() {
    let scratch = garden();
    scratch.write("levels/pack/a.zip", b"PK\x03\x04\xff\xfe");
    let latin = [b"\n$AUTHOR M\xf6bius\n", STROLL.as_bytes()].concat();
    scratch.write("levels/pack/latin.txt", &latin);
    let run = solve(&scratch, &["levels/pack"]);
    assert_eq!((run.status, column(&run, "status")), (2, vec!["invalid".into(), "solved".into()]));
    assert!(run.stderr.contains("latin.txt: line 2 is not UTF-8"), "{run:?}");
    expect(&verify(&scratch, latin, ""), 2, "NO-LEV", "line 2 is not UTF-8");
    expect(&solve(&scratch, &["levels/pack/a.zip"]), 2, "invalid", "unpack it");
}

#[test]
fn an_empty_file_or_a_plain_level_is_no_replay_289() {
    let scratch = garden();
    scratch.write("empty.txt", "");
    for file in ["empty.txt", "levels/pack/wall.txt"] {
        expect(&scratch.run(&["verify", "--json", file]), 2, "NO-PTR", "no $FILENAME");
    }
}

#[test]
fn a_slow_win_times_out_unless_a_late_assignment_is_added_271() {
    // The last lix enters in tick 60 + 49 * 96, and exits 67 ticks later.
    let slow = format!("{STROLL}#INITIAL 50\n#REQUIRED 50\n#SPAWN_INTERVAL 96\n");
    let scratch = garden();
    let run = verify(&scratch, slow, "! 90 0 ASSIGN=MINER 0");
    expect(&run, 1, "FAIL-T", "add the line `! 4831 0 ASSIGN=WALKER 999`");
    assert_eq!(run.json()[0]["ticks_used"], 4590);

    let replay = text(&solve(&scratch, &["levels/a.txt"]).json()[0]["replays"][0]);
    assert!(scratch.read(&replay).ends_with("! 4831 0 ASSIGN=WALKER 999\n"));
    expect(&scratch.run(&["verify", "--json", &replay]), 0, "OK", "");
}

#[test]
fn spaces_in_paths_work_and_pointers_have_forward_slashes_173() {
    let scratch = garden();
    scratch.write("levels/Black Hole/the end.txt", STROLL);
    let replay = text(&solve(&scratch, &["levels/Black Hole"]).json()[0]["replays"][0]);
    assert_eq!(replay, "formicary-out/solve/Black Hole/the end/route-1.txt");
    assert!(scratch.read(&replay).starts_with("$FILENAME Black Hole/the end.txt\n"));
    expect(&scratch.run(&["verify", "--json", &replay]), 0, "OK", "");
    let run = scratch.run(&["verify", "--json", "formicary-out\\solve"]);
    match cfg!(windows) {
        true => expect(&run, 0, "OK", ""),
        false => expect(&run, 2, "NO-PTR", "write / between folders"),
    }
}

#[test]
fn only_the_level_pointed_to_counts_and_a_renamed_one_is_suggested_102_276() {
    let scratch = garden();
    scratch.write("typo.txt", format!("$FILENAME pack/wakl.txt\n{BASH}{STROLL}{WALL}"));
    expect(
        &scratch.run(&["verify", "--json", "typo.txt"]),
        1,
        "NO-LEV",
        "is now levels/pack/wall.txt",
    );
    let run = verify(&scratch, STROLL, &format!("{STROLL}#REQUIRED 1\n"));
    assert_eq!([&run.json()[0]["required"], &run.json()[0]["saved"]], [2, 2]);
}

#[test]
fn a_missing_tile_is_named_and_the_level_never_solved_without_it_303() {
    let scratch = garden();
    let run = verify(&scratch, format!("{STROLL}:no/such: 0 0"), "");
    expect(&run, 2, "BADLEV", "missing tile \"no/such\"");
    assert_eq!(run.json()[0]["required"], 2);
    expect(&solve(&scratch, &["levels/a.txt"]), 2, "invalid", "missing tile \"no/such\"");
    assert!(!scratch.path("formicary-out/solve/a").exists());
}

#[test]
fn a_level_needs_a_hatch_but_plays_without_an_exit_466() {
    let scratch = garden();
    expect(&verify(&scratch, STROLL.replace(":hatch.H: 19 78", ""), ""), 2, "BADLEV", "no hatch");
    expect(&solve(&scratch, &["levels/a.txt"]), 2, "invalid", "no hatch");
    expect(
        &verify(&scratch, STROLL.replace(":goal.G: 154 90", ""), ""),
        1,
        "FAIL",
        "no lix is left",
    );
    expect(&solve(&scratch, &["levels/a.txt"]), 1, "not-found", "no exit");
}

/// Checks the end of a stroll with these tiles, and that the level can be drawn.
#[track_caller]
fn check_tiles(tiles: &str, status: &str) {
    let scratch = garden();
    assert_eq!(column(&verify(&scratch, format!("{STROLL}{tiles}"), ""), "status"), [status]);
    assert_eq!(scratch.run(&["show", "a-replay.txt"]).status, 0);
}

#[test]
fn a_group_without_a_visible_pixel_is_dropped_176() {
    let group = "$BEGIN_TILE_GROUP 0\n:wall: 0 0\n:wall: 0 0 d\n$END_TILE_GROUP\n";
    check_tiles(&format!("{group}:Group-0: 60 60"), "OK");
}

#[test]
fn members_of_a_group_are_not_wrapped_on_a_torus_322() {
    // Wrapped, the eraser would lie far from the wall, and leave it standing in the way.
    let group =
        "$BEGIN_TILE_GROUP 0\n:wall: 0 0\n:floor: -1 -1 d\n:floor: -1 19 d\n$END_TILE_GROUP\n";
    check_tiles(&format!("#TORUS_X 1\n{group}:Group-0: 60 70\n:wall: 300 60"), "OK");
}

#[test]
fn a_tile_far_outside_a_wrapping_map_lands_on_it_246() {
    // Two laps on, the first wall stands at x = 80. The second closes the pen.
    check_tiles("#TORUS_X 1\n:wall: -560 60\n:wall: 300 60", "FAIL-T");
}

#[test]
fn no_overwrite_tiles_may_form_a_group_wider_than_a_wrapping_map_377() {
    // The eraser cuts a pit into the floors, and the no-overwrite floor fills it.
    let pit = "#TORUS_X 1\n:floor: 90 100\n:wall: 100 90 d\n";
    check_tiles(pit, "FAIL");
    check_tiles(&format!("{pit}:floor: 300 100 n"), "OK");
}

#[test]
fn a_large_sprite_sheet_is_cut_in_both_directions_4_213() {
    // Frames of 40 by 40: water from y = 80 to 99 if one is placed at y = 60.
    let line = |at: u32| at.is_multiple_of(41);
    let sheet = RgbaImage::from_fn(41 * 101 + 1, 41 * 3 + 1, |x, y| {
        Rgba(if line(x) || line(y) { [0, 0, 255, 255] } else { EARTH })
    });
    let scratch = garden();
    scratch.write("images/tar.W.png", png(&sheet));
    let end = |place| column(&verify(&scratch, format!("{STROLL}:tar.W: {place}"), ""), "status");
    assert_eq!([end("60 60"), end("60 58"), end("-22 60")], [["FAIL"], ["OK"], ["OK"]]);
}

#[test]
fn an_assignment_for_the_other_direction_is_skipped_at_no_cost_445() {
    let run = verify(&garden(), format!("{STROLL}#BUILDER 1"), "! 100 0 ASSIGN_LEFT=BUILDER 0");
    assert_eq!([&run.json()[0]["skills_used"], &run.json()[0]["ticks_used"]], [0, 137]);
}

// 294, a loaded state that plays on differently, is a property test of `formicary-lix`.
