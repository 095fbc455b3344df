//! A director survives a trip through the player's profile.

use formicary_waves::shooter::{self, Game, Player, Skill};
use formicary_waves::{Director, Results};
use serde_json::{Value, json};

const FORMAT_1: &str = include_str!("director-1.json");

#[test]
fn saving_between_levels_changes_nothing() {
    let mut straight = Director::new(shooter::settings(), u64::MAX).unwrap();
    let mut saved = straight.save();
    let mut player = Player::new(Skill::AVERAGE, 0);
    for level in 0..25 {
        let results = player.play(Game::new(&straight.wave().enemies, level).unwrap(), |_| {});
        let mut resumed = Director::load(&saved).unwrap();
        assert_eq!(resumed.next(&results), straight.next(&results));
        saved = resumed.save();
    }
    assert_eq!(saved, straight.save());
    assert!(saved.len() < 16_000, "{} bytes", saved.len());
}

#[test]
fn format_1_still_opens() {
    let mut director = Director::load(FORMAT_1).unwrap();
    assert_eq!((director.wave().level, director.settings().target), (3, 2.0));
    assert_eq!(director.next(&Results::new(2, 50.0)).unwrap().level, 4);
    assert!(Director::load(&format!("\u{feff}{FORMAT_1}")).is_ok());
}

#[test]
fn a_damaged_or_newer_state_is_refused() {
    let cases = [
        ("/version", json!(2), "saved in format 2"),
        ("/format", json!("formicary-bot"), "not a saved director"),
        ("/settings/target", json!(0), "target must be"),
        ("/wave/rank", json!(7), "`wave` is damaged"),
        ("/wave/enemies", json!([]), "`wave` is damaged"),
        ("/wave/enemies/0/genes/speed", json!(99), "`wave` is damaged"),
        ("/ability/belief", json!([1]), "`ability` is damaged"),
        ("/ability/form", json!(5000), "`ability` is damaged"),
        ("/ratings/weights", json!([]), "`ratings` is damaged"),
        ("/seen/0/0", json!(-1), "`seen` is damaged"),
        ("/next_id", json!(u32::MAX), "`next_id` is damaged"),
    ];
    for (place, value, expected) in cases {
        let mut state: Value = serde_json::from_str(FORMAT_1).unwrap();
        *state.pointer_mut(place).unwrap() = value;
        let message = Director::load(&state.to_string()).unwrap_err().to_string();
        assert!(message.contains(expected), "{place}: {message}");
    }
    assert!(Director::load(&FORMAT_1[..FORMAT_1.len() / 2]).is_err());
}
