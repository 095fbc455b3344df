use std::fs;

use image::RgbaImage;

use crate::garden::{BASH, EARTH, STROLL, WALL, column, garden};
use crate::program::Scratch;

fn picture(scratch: &Scratch, input: &str) -> RgbaImage {
    let run = scratch.run(&["show", "--json", input]);
    image::open(scratch.path(&column(&run, "picture")[0])).unwrap().into_rgba8()
}

#[test]
fn a_level_is_drawn_in_its_own_art_and_a_replay_with_its_tunnel() {
    let scratch = garden();
    scratch.write("r.txt", format!("$FILENAME pack/wall.txt\n{BASH}"));
    // This map is drawn four times its size, under a heading of 38 pixels.
    let in_the_wall = |picture: RgbaImage| picture.get_pixel(4 * 74, 38 + 4 * 86).0;
    assert_eq!(in_the_wall(picture(&scratch, "levels/pack/wall.txt")), EARTH);
    assert!(in_the_wall(picture(&scratch, "r.txt"))[0] < EARTH[0] / 2);
}

#[test]
fn a_long_flat_map_is_folded_into_strips() {
    let scratch = garden();
    scratch.write("levels/a.txt", format!("{STROLL}#SIZE_X 3200"));
    let (width, height) = picture(&scratch, "levels/a.txt").dimensions();
    assert!(width == 1067 && height > 3 * 160, "{width} x {height}");
}

#[test]
fn an_animation_is_made_on_request_even_of_a_loss() {
    let scratch = garden();
    scratch.write("r.txt", "$FILENAME pack/wall.txt\n! 90 0 NUKE 0");
    let run = scratch.run(&["show", "--json", "--gif", "--ticks-per-frame", "9", "r.txt"]);
    assert_eq!((run.status, column(&run, "status")), (0, vec!["FAIL".to_owned()]));
    assert!(fs::read(scratch.path(&column(&run, "animation")[0])).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn a_replay_whose_level_is_gone_falls_back_on_its_own_copy() {
    let scratch = garden();
    scratch.write("copy.txt", format!("$FILENAME gone.txt\n{BASH}{STROLL}{WALL}"));
    scratch.write("bare.txt", format!("$FILENAME gone.txt\n{BASH}"));
    let run = scratch.run(&["show", "--json", "bare.txt", "copy.txt"]);
    assert_eq!((run.status, column(&run, "level")), (2, vec!["copy.txt".to_owned()]));
    assert!(run.stderr.contains("bare.txt: there is no level levels/gone.txt"), "{run:?}");
    assert!(run.stderr.contains("shows the replay's own copy"), "{run:?}");
}

#[test]
fn with_no_input_the_example_is_drawn() {
    let scratch = Scratch::new();
    let run = scratch.run(&["show"]);
    assert_eq!((run.status, run.stdout.lines().count()), (0, 4));
    assert!(run.stdout.lines().all(|path| scratch.path(path).is_file()));
}
