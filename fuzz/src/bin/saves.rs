//! A saved director with a level's results, or a saved bot, and a few steps of use.
#![no_main]

use formicary_bots::Bot;
use formicary_waves::{Director, Results};

formicary_fuzz::target!(check);

fn check(saved: &str, results: &str) {
    if let Ok(mut director) = Director::load(saved) {
        let usual = [Results::new(0, 45.0), Results::new(9, 5.0)];
        for results in serde_json::from_str(results).into_iter().chain(usual) {
            let _ = director.next(&results);
        }
        Director::load(&director.save()).expect("our own save loads");
    }
    if let Ok(mut bot) = Bot::load(saved) {
        for reading in [0.0, 30.0, -1e30] {
            let readings = vec![reading; bot.design().reading_count()];
            let action = bot.act(&readings).expect("the readings are sound");
            assert!(action.turn.is_finite() && action.speed.is_finite());
        }
        Bot::load(&bot.save_with_memory()).expect("our own save loads");
    }
}
