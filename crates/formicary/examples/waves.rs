//! The director finds the enemies that cost a player about one ship a level.
use formicary::waves::{Director, Gene, Results, Settings};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // What may evolve, each with a guess at the danger that it adds.
    let genes = [
        Gene::number("speed", 2.0..=9.0, 2.0),
        Gene::choice("gun", [("pea", 0.0), ("laser", 1.0)]),
        Gene::sequence("moves", 4, [("drift", 0.0), ("dash", 0.5)], 0.5),
    ];
    let mut director = Director::new(Settings::new(genes), 7)?;

    for _ in 0..20 {
        // A real game would spawn each kind of enemy, and let somebody play.
        let enemies = &director.wave().enemies;
        let fast = enemies.iter().filter(|enemy| enemy.genes.number("speed") > Some(8.0)).count();
        let (ships_lost, seconds) = (fast as u32 / 2, 45.0);

        let wave = director.next(&Results::new(ships_lost, seconds))?;
        println!("level {}: {}", wave.level, wave.reasons.join(" "));
    }
    assert!(director.wave().rank > 0.5, "this player needs more than the opening 0.3");

    let profile: String = director.save(); // Keep it with the player's saved game.
    assert_eq!(Director::load(&profile)?.wave(), director.wave());
    Ok(())
}
