use crate::garden::{BASH, STROLL, WALL, column, expect, garden, text};
use crate::program::{Run, Scratch};

fn repair(scratch: &Scratch, replay: &str) -> Run {
    scratch.write("old.txt", replay);
    let run = scratch.run(&["repair", "--json", "--steps", "1000000", "old.txt"]);
    assert_eq!(scratch.read("old.txt"), replay);
    run
}

/// The text of the repaired copy, which must win.
fn repaired(scratch: &Scratch, run: &Run) -> String {
    expect(run, 0, "repaired", "");
    let path = text(&run.json()[0]["repaired"]);
    expect(&scratch.run(&["verify", "--json", &path]), 0, "OK", "");
    scratch.read(&path)
}

#[test]
fn a_winning_replay_is_left_alone() {
    let run = repair(&garden(), &format!("$FILENAME pack/wall.txt\n{BASH}"));
    expect(&run, 0, "ok", "");
    assert!(run.json()[0]["repaired"].is_null());
}

#[test]
fn only_the_mistimed_line_changes() {
    let scratch = garden();
    let replay = "\u{feff}$FILENAME pack/wall.txt\r\n+PLAYER 0 Garden Ant\r\n\
                  ! 66 0 ASSIGN_RIGHT=BASHER 0\r\n! 50 0 ASSIGN=MINER 7\r\n! 900 0 NUKE 0\r\n";
    let run = repair(&scratch, replay);
    let new = repaired(&scratch, &run);
    assert_eq!(run.json()[0]["changed"], 1);
    for kept in
        ["Garden Ant\n", " 0 ASSIGN_RIGHT=BASHER 0\n! 50 0 ASSIGN=MINER 7\n! 900 0 NUKE 0\n"]
    {
        assert!(new.contains(kept) && !new.contains("! 66 "), "{new}");
    }
}

#[test]
fn a_nuke_that_comes_too_early_waits_for_the_win() {
    let scratch = garden();
    let run = repair(&scratch, &format!("$FILENAME pack/wall.txt\n{BASH}! 90 0 NUKE 0\n"));
    assert!(repaired(&scratch, &run).contains(BASH));
}

#[test]
fn a_replay_follows_its_level_to_a_new_name_or_folder() {
    let scratch = garden();
    for (pointer, play) in [
        ("old/wall.txt", BASH),
        ("pack/rampart.txt", BASH),
        ("old/wall.txt", "! 66 0 ASSIGN=BASHER 0"),
    ] {
        scratch.write("levels/pack/free.txt", format!("{STROLL}#BASHER 0"));
        let run = repair(&scratch, &format!("$FILENAME {pointer}\n{play}"));
        assert!(repaired(&scratch, &run).starts_with("$FILENAME pack/wall.txt\n"), "{pointer}");
    }
}

#[test]
fn a_dead_replay_is_not_repaired_and_a_file_that_is_none_is_bad_input() {
    let scratch = garden();
    scratch.write("levels/pack/wall.txt", format!("{STROLL}{WALL}#BASHER 0"));
    expect(
        &repair(&scratch, &format!("$FILENAME pack/wall.txt\n{BASH}")),
        1,
        "not-repaired",
        "no small change",
    );
    expect(
        &repair(&scratch, &format!("$FILENAME gone.txt\n{BASH}")),
        1,
        "not-repaired",
        "its level is gone",
    );
    expect(&repair(&scratch, ""), 2, "not-repaired", "it is empty");
}

#[test]
fn a_tile_replay_is_relinked_and_retimed() {
    let scratch = Scratch::new();
    scratch.write("moved/wall.txt", "lemmings: 1\nbasher: 1\n>.....#.E\n=========");
    repaired(&scratch, &repair(&scratch, "level: wall.txt\n4 0 basher"));
}

#[test]
fn the_example_is_repaired() {
    let scratch = Scratch::new();
    let run = scratch.run(&["repair", "--json", "--steps", "20000000"]);
    assert_eq!(column(&run, "status"), ["repaired", "repaired", "ok", "repaired"]);
    assert_eq!(scratch.run(&["verify", "formicary-out/repair/example/repaired"]).status, 0);
}
