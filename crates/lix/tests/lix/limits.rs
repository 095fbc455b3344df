//! Files that ask for too much are refused, with the limit named.

use formicary_lix::{Image, MAX_TICKS, Playback, Replay};

use crate::fixture::{FLOOR, level, try_level};

fn refusal(tiles: &str) -> Option<String> {
    try_level(&format!(":2x2.H: 0 0\n{tiles}")).err().map(|error| error.to_string())
}

#[track_caller]
fn check(within: &str, beyond: &str, limit: &str) {
    assert_eq!(refusal(within), None);
    let refusal = refusal(beyond).unwrap();
    assert!(refusal.contains(limit), "{refusal}");
}

#[test]
fn the_number_of_tiles() {
    let tiles = |count| ":1x1: 0 0\n".repeat(count);
    check(&tiles(199_999), &tiles(200_000), "200,000 tiles");
}

#[test]
fn the_nesting_of_groups() {
    let group = |member| format!("$BEGIN_TILE_GROUP a\n:{member}: 0 0\n$END_TILE_GROUP\n");
    let nest = |depth: usize| group("1x1") + &group("Group-a").repeat(depth - 1);
    check(&nest(256), &nest(257), "256 deep");
}

#[test]
fn the_area_of_groups() {
    let group = |far| format!("$BEGIN_TILE_GROUP a\n:1x1: 0 0\n:1x1: {far} {far}\n$END_TILE_GROUP");
    check(&group(9_999), &group(10_000), "100 million pixels");
}

#[test]
fn the_area_of_all_images() {
    let tile =
        formicary_lix::Tile::new("", Image::new(1000, 1000, &vec![0; 4_000_000]).unwrap(), || {
            Ok(String::new())
        });
    let error = |count: usize| {
        let text: String = (0..count).map(|number| format!(":{number}: 0 0\n")).collect();
        formicary_lix::Level::parse(&text, |_| tile.clone()).0.unwrap_err().to_string()
    };
    assert!(error(100).contains("no hatch") && error(101).contains("its images have more"));
}

#[test]
fn the_pixels_painted() {
    let tiles = |count| ":1000x1000: -5000 0\n".repeat(count);
    check(&tiles(1_999), &tiles(2_000), "2 billion pixels");
}

#[test]
fn the_overlap_tests_of_no_overwrite_tiles() {
    let tiles = |count| ":1x1: 0 0 n\n".repeat(count);
    check(&tiles(2_000), &tiles(14_200), "100 million overlap tests");
}

#[test]
fn the_side_of_an_image() {
    let image = |width: u32| Image::new(width, 1, &vec![0; 4 * width as usize]);
    assert!(image(Image::MAX_SIDE).is_some());
    assert!(image(Image::MAX_SIDE + 1).is_none() && image(0).is_none());
}

#[test]
fn the_length_of_a_replay() {
    let endless = level(&format!("{FLOOR}#TORUS_X 1"));
    let play = |last| {
        let replay = Replay::parse(&format!("! {last} 0 ASSIGN=MINER 5")).0;
        Playback::new(&endless, &replay).finish(|_| {}).map(|verdict| verdict.ticks_used)
    };
    assert_eq!(play(MAX_TICKS - 4500).unwrap(), MAX_TICKS);
    assert!(play(MAX_TICKS - 4499).is_err());
}
