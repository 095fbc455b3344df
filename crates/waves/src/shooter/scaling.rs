//! The plain alternative to evolution: the same patterns for ever, only faster or slower.

use super::Flight;
use crate::{Director, Enemy, Gene, Results, ResultsError, Settings, SettingsError, Wave};

/// Speed and rate of fire are multiplied by this at rank 0, and by the other at rank 1. That goes
/// far outside the genes' ranges, and has to in order to reach every player.
const SLOWEST: f64 = 0.35;
const FASTEST: f64 = 2.0;

/// Scales the starting patterns. To be a fair rival it judges the player exactly as the adaptive
/// director does: it is that director, with a single gene for the tempo.
#[derive(Clone, Debug)]
pub(super) struct Scaling {
    tempo: Director,
    originals: Vec<(Enemy, Flight)>,
    wave: Wave,
}

impl Scaling {
    pub fn new(
        settings: &Settings,
        originals: Vec<(Enemy, Flight)>,
        seed: u64,
    ) -> Result<Self, SettingsError> {
        let settings = Settings {
            genes: vec![Gene::number("tempo", 0.0..=1.0, 1.0)],
            patterns: Vec::new(),
            start: Some((1.0 - SLOWEST) / (FASTEST - SLOWEST)),
            wave_size: 1,
            variety: 0.0,
            ..settings.clone()
        };
        let tempo = Director::new(settings, seed)?;
        let mut scaling = Self { wave: tempo.wave().clone(), tempo, originals };
        scaling.rescale();
        Ok(scaling)
    }

    pub fn wave(&self) -> &Wave {
        &self.wave
    }

    pub fn next(&mut self, results: &Results) -> Result<(), ResultsError> {
        results.check(&self.wave)?;
        let mut pooled = crate::EnemyResults::new(self.tempo.wave().enemies[0].id, 1);
        pooled.near_misses =
            results.enemies.iter().fold(0, |sum, enemy| enemy.near_misses.saturating_add(sum));
        self.tempo.next(&Results { enemies: vec![pooled], ..results.clone() })?;
        self.rescale();
        Ok(())
    }

    fn rescale(&mut self) {
        let mut wave = self.tempo.wave().clone();
        let factor = SLOWEST + wave.rank * (FASTEST - SLOWEST);
        let scaled = |(enemy, flight): &(Enemy, Flight)| {
            let (speed, cooldown) = (
                (flight.speed * factor).clamp(1.0, 20.0),
                (flight.cooldown / factor).clamp(0.1, 10.0),
            );
            Enemy {
                threat: wave.rank,
                genes: Flight { speed, cooldown, ..*flight }.pattern(),
                ..enemy.clone()
            }
        };
        wave.enemies = self.originals.iter().map(scaled).collect();
        // The last reason is about breeding, which here concerns only the tempo.
        wave.reasons.pop();
        wave.reasons.push(format!("Speed and rate of fire are {factor:.2} times the designer's."));
        self.wave = wave;
    }
}
