//! A tile level and a replay, played for a while.
#![no_main]

use formicary_playtest::Rules;
use formicary_playtest::tiles::{Level, Replay};

formicary_fuzz::target!(check);

fn check(level: &str, replay: &str) {
    assert!(!(Level::resembles(replay) && Replay::resembles(replay)));
    let replay = replay.parse::<Replay>();
    if let Ok(replay) = &replay {
        assert_eq!(replay.to_string().parse().as_ref(), Ok(replay));
    }
    let (Ok(level), Ok(replay)) = (level.parse::<Level>(), replay) else { return };
    let (mut state, mut due) = (level.start(), replay.assignments.iter().peekable());
    for tick in 1..300 {
        while let Some(given) = due.next_if(|given| given.tick == tick) {
            level.assign(&mut state, given.lemming, given.skill);
        }
        level.advance(&mut state);
    }
    let tally = level.tally(&state);
    assert!(tally.alive + tally.saved <= tally.entered);
}
