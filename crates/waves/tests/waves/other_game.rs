//! A game that is not the shooter: other genes, rough ratings and no near misses.

use formicary_search::Seed;
use formicary_waves::{Director, EnemyResults, Pattern, Results, Settings};

/// The designer has missed that poison is dangerous.
const DESIGN: &str = r#"
    doubt = 0.2
    genes = [
        { name = "pack", kind = "number", min = 1, max = 8, whole = true, threat = 2 },
        { name = "bite", kind = "choice", options = ["plain", "poison"] },
        { name = "moves", kind = "sequence", length = 6, options = ["walk", "leap"], threat = [0, 1] },
    ]"#;

/// The truth, from 0 to 1.
fn danger(genes: &Pattern) -> f64 {
    let leaps = genes.sequence("moves").unwrap().iter().filter(|step| *step == "leap").count();
    let poison = f64::from(genes.choice("bite") == Some("poison"));
    0.45 * (genes.number("pack").unwrap() - 1.0) / 7.0 + 0.25 * poison + 0.05 * leaps as f64
}

/// Plays 60 levels where danger 1 costs `range` times what danger 0 does, and danger `ability`
/// costs one life. Returns the director and the mean loss from level 11 on.
fn play(range: f64, ability: f64, target: f64, seed: u64) -> (Director, f64) {
    let mut settings: Settings = toml::from_str(DESIGN).unwrap();
    settings.target = target;
    let mut director = Director::new(settings, seed).unwrap();
    let (mut dice, mut lost) = (Seed::new(seed).stream(), 0);
    for level in 1..=60 {
        let mut results = Results::new(0, 60.0);
        for enemy in &director.wave().enemies {
            let chance = libm::pow(range, danger(&enemy.genes) - ability) / 120.0;
            let mut tally = EnemyResults::new(enemy.id, 20);
            tally.ships_destroyed = (0..20).filter(|_| dice.chance(chance)).count() as u32;
            results.ships_lost += tally.ships_destroyed;
            results.enemies.push(tally);
        }
        lost += if level > 10 { results.ships_lost } else { 0 };
        director.next(&results).unwrap();
    }
    (director, f64::from(lost) / 50.0)
}

#[test]
fn the_target_is_met_though_the_ratings_and_the_range_are_wrong() {
    for (range, ability, target) in
        [(20.0, 0.3, 1.0), (1000.0, 0.7, 1.0), (100.0, 0.3, 4.0), (100.0, 0.7, 0.3)]
    {
        let lost = (0..10).map(|seed| play(range, ability, target, seed).1).sum::<f64>() / 10.0;
        assert!((0.7..=1.3).contains(&(lost / target)), "range {range}, target {target}: {lost}");
    }
}

#[test]
fn a_danger_that_the_designer_missed_is_learnt() {
    let poison_adds = |seed| {
        let (director, _) = play(100.0, 0.4, 2.0, seed);
        let threat = |bite| {
            director
                .threat_of(&director.wave().enemies[0].genes.clone().with("bite", bite))
                .unwrap()
        };
        threat("poison") - threat("plain")
    };
    let learnt = (0..10).map(poison_adds).sum::<f64>() / 10.0;
    assert!((learnt - 0.25).abs() < 0.08, "{learnt}");
}
