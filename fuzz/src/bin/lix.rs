//! A Lix level and a replay, played for a while.
#![no_main]

use formicary_lix::{Image, Level, Playback, Replay, Tile};

formicary_fuzz::target!(check);

fn check(level: &str, replay_text: &str) {
    // Readers skip the lines that they do not know, so the replay can also define the gadgets.
    let tile = |name: &str| Tile::new(name, stand_in(name), || Ok(replay_text.to_owned()));
    let replay = Replay::parse(replay_text).0;
    let Ok(level) = Level::parse(level, tile).0 else { return };
    replay.was_recorded_on_another_version(&level);
    let mut playback = Playback::new(&level, &replay);
    (0..300).find_map(|_| playback.advance());
}

/// A block whose size follows from the name. For names of odd length it is a sheet of frames.
fn stand_in(name: &str) -> Image {
    let sum: u32 = name.bytes().map(u32::from).sum();
    let (width, height) = (1 + sum % 97, 1 + sum % 31);
    let pixel = |at: u32| {
        let is_line = (at % width).is_multiple_of(11) || (at / width).is_multiple_of(11);
        [if is_line && name.len() % 2 == 1 { 0 } else { 90 }, 90, 90, 255]
    };
    let pixels = Vec::from_iter((0..width * height).flat_map(pixel));
    Image::new(width, height, &pixels).expect("the size fits the pixels")
}
