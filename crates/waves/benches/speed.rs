//! How long a director's step takes, and how fast the shooter runs with its player.

use std::time::{Duration, Instant};

use formicary_waves::Director;
use formicary_waves::shooter::{self, Game, Player, Skill, survivable};

fn timed<T>(times: &mut Vec<Duration>, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    times.push(start.elapsed());
    result
}

fn print(name: &str, mut times: Vec<Duration>) {
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e3;
    println!(
        "{name:<44} median {:6.2} ms   99 % {:6.2} ms   worst {:6.2} ms",
        at(50),
        at(99),
        at(100)
    );
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut plain, mut checked, mut refused, mut levels) = (vec![], vec![], vec![], vec![]);
    let mut seconds_played = 0.0;
    for seed in 0..=20 {
        let mut player = Player::new(Skill::try_from(seed as f64 / 20.0)?, seed);
        let mut director = Director::new(shooter::settings(), seed)?;
        for level in 0..30 {
            let game = Game::new(&director.wave().enemies, 30 * seed + level)?;
            let results = timed(&mut levels, || player.play(game, |_| {}));
            seconds_played += results.seconds;
            let mut twin = director.clone();
            timed(&mut plain, || twin.next(&results).map(|wave| wave.rank))?;
            timed(&mut checked, || {
                director.next_checked(&results, survivable).map(|wave| wave.rank)
            })?;
        }
        // At the harshest rank the check has the most to refuse.
        let mut harshest = shooter::settings();
        harshest.floor = 1.0;
        let mut director = Director::new(harshest, seed)?;
        let flawless = formicary_waves::Results::new(0, 50.0);
        timed(&mut refused, || director.next_checked(&flawless, survivable).map(|wave| wave.rank))?;
    }
    println!("21 skills from 0 to 1, 30 levels each");
    let speed = seconds_played / levels.iter().sum::<Duration>().as_secs_f64();
    print("director step", plain);
    print("director step with the survival check", checked);
    print("the same at rank 1", refused);
    print("one level with its player", levels);
    println!("the shooter with its player runs at {speed:.0} times real time");
    Ok(())
}
