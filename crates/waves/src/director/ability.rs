//! What is known of the player.
//!
//! At one ship a level, ships alone say little: a perfectly matched player loses none in 37 % of
//! levels. So the estimate follows *scares* (ships lost plus near misses), which are several times
//! as many, and separately the share of scares that cost a ship. A game that reports no near misses
//! gets the same estimate from ships alone.
//!
//! The belief about the player is a probability for each rate of scares, updated by Bayes' rule.
//! It allows that players improve slowly, that they sometimes change all at once, and that a level
//! is sometimes thrown. That is why it can ignore one terrible level and still act on the second.

use serde::{Deserialize, Serialize};

use crate::{Outcome, Results, Settings};

/// The belief covers natural logarithms of the scares in a level at rank 0.5, in these steps.
const LEAST_LOG: f64 = -10.0;
const LOG_STEP: f64 = 0.125;
const BINS: usize = 185;

/// How far a new player may be from the one whom the first level suits, in natural logarithms.
const FIRST_SPREAD: f64 = 1.5;
/// The chance in each level of drifting one bin up, and that of drifting one down.
const DRIFT: f64 = 0.1;
/// The chance in each level of a sudden change, and the most bins that it spans.
const JUMP: f64 = 0.05;
const JUMP_BINS: usize = 16;
/// A player who seems this many bins worse than usual returns to form with this chance a level.
/// It is what makes a run of thrown levels wear off quickly.
const SLUMP_BINS: f64 = 8.0;
const RETURN: f64 = 0.15;
/// The share of the way to the present that the usual form moves in each level.
const HABIT: f64 = 0.1;
/// The chance that a level is thrown or interrupted, and so says nothing.
const FLUKE: f64 = 0.04;
/// Counts scatter more than Poisson's, since waves differ; lower is more scatter.
const STEADINESS: f64 = 10.0;
/// The weight that a level keeps, one level later, in the share of scares that cost a ship.
const MEMORY: f64 = 0.99;
/// How fast that weight also falls for each bin that the estimate moves.
const FORGETTING: f64 = 0.05;
/// Counts beyond this all mean the same.
const MOST_SCARES: u64 = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Ability {
    /// Empty until the first level is seen.
    belief: Vec<f32>,
    /// The bin in which the player usually is.
    form: f64,
    /// Fading sums. `ships` starts at 1 and never fades below it, so it can always divide.
    ships: f64,
    near_misses: f64,
}

impl Ability {
    pub fn unknown() -> Self {
        Self { belief: Vec::new(), form: 0.0, ships: 1.0, near_misses: 0.0 }
    }

    pub fn is_sound(&self) -> bool {
        let chances = self.belief.iter().all(|chance| (0.0..=1.0).contains(chance));
        let whole = self.belief.len() == BINS && self.belief.iter().sum::<f32>() > 0.5;
        (self.belief.is_empty() || (chances && whole))
            && (0.0..BINS as f64).contains(&self.form)
            && (1.0..1e9).contains(&self.ships)
            && (0.0..1e12).contains(&self.near_misses)
    }

    /// Takes in a level whose enemies had this mean threat. Returns whether it was more likely a
    /// fluke than not.
    pub fn observe(&mut self, results: &Results, threat: f64, settings: &Settings) -> bool {
        let near_misses: u64 =
            results.enemies.iter().map(|enemy| u64::from(enemy.near_misses)).sum();
        let [ships, near_misses] =
            [results.ships_lost.into(), near_misses].map(|count| count.min(MOST_SCARES) as f64);
        let lift = settings.steepness() * (threat - 0.5);
        let (first, before) = (self.belief.is_empty(), self.median());
        let prior = if first {
            bell(libm::log(settings.target * (1.0 + near_misses / (ships + 1.0))) - lift)
        } else {
            self.a_level_later()
        };
        let honesty = self.update_belief(&prior, ships + near_misses, lift, results.outcome);
        let now = self.median();
        self.form = if first { now } else { self.form + HABIT * (now - self.form).min(SLUMP_BINS) };

        // A level that was far too hard has another share of near misses, so it counts for less.
        let excess = if first {
            0.0
        } else {
            settings.steepness() * (threat - self.fitting_threat(settings)).max(0.0)
        };
        let usual = ((3.0 * settings.target + 2.0) / ships).min(1.0);
        let weight = honesty * usual * usual / (1.0 + 3.0 * excess * excess);
        // That share also varies with the player's ability, so a change in it ages what was counted.
        let kept = (MEMORY * libm::exp(-FORGETTING * (now - before).abs())).max(1.0 / self.ships);
        self.near_misses = kept * self.near_misses + weight * near_misses;
        self.ships = (kept * self.ships + weight * ships).max(1.0);
        honesty < 0.5
    }

    /// Bayes' rule, for a level whose logarithm of scares lies `lift` above that of rank 0.5.
    /// Returns the chance that the level was no fluke.
    fn update_belief(&mut self, prior: &[f64], scares: f64, lift: f64, outcome: Outcome) -> f64 {
        let explanations = |(bin, chance): (usize, &f64)| {
            let mean = libm::exp(log_at(bin as f64) + lift);
            // A fluke only ever looks worse than the player is, and by any factor.
            let (honest, fluke) = match outcome {
                Outcome::Cleared => (chance_of(scares, mean), 0.3 / (scares + 1.0)),
                Outcome::Failed | Outcome::Abandoned => (chance_of_at_least(scares, mean), 1.0),
            };
            [
                chance * (1.0 - FLUKE) * honest,
                if scares > mean { chance * FLUKE * fluke } else { 0.0 },
            ]
        };
        let weights: Vec<[f64; 2]> = prior.iter().enumerate().map(explanations).collect();
        let all: f64 = weights.as_flattened().iter().sum();
        self.belief =
            weights.iter().map(|[honest, fluke]| ((honest + fluke) / all) as f32).collect();
        weights.iter().map(|[honest, _]| honest).sum::<f64>() / all
    }

    /// The threat at which the player would lose the target number of ships. It may lie outside 0
    /// to 1.
    pub fn fitting_threat(&self, settings: &Settings) -> f64 {
        let scares_a_ship = 1.0 + self.near_misses / self.ships;
        0.5 + (libm::log(settings.target * scares_a_ship) - log_at(self.median()))
            / settings.steepness()
    }

    /// In bins. Unlike the mean, it is not moved by a faint suspicion of a sudden change.
    fn median(&self) -> f64 {
        let mut below = 0.0;
        let middle = self.belief.iter().enumerate().find_map(|(bin, &chance)| {
            below += f64::from(chance);
            (below >= 0.5).then(|| bin as f64 + 0.5 - (below - 0.5) / f64::from(chance))
        });
        middle.unwrap_or(self.form).max(0.0)
    }

    fn a_level_later(&self) -> Vec<f64> {
        let at = |bin: usize| f64::from(self.belief[bin.min(BINS - 1)]);
        let later = |bin: usize| {
            let drifted =
                (1.0 - 2.0 * DRIFT) * at(bin) + DRIFT * (at(bin.saturating_sub(1)) + at(bin + 1));
            let around: f64 =
                (bin.saturating_sub(JUMP_BINS)..BINS.min(bin + JUMP_BINS + 1)).map(at).sum();
            // The last term keeps every rate possible, so that no result can empty the belief.
            (1.0 - JUMP) * drifted + JUMP * around / (2 * JUMP_BINS + 1) as f64 + 1e-6
        };
        let mut belief: Vec<f64> = (0..BINS).map(later).collect();
        if self.median() > self.form + SLUMP_BINS {
            belief[self.form as usize] += RETURN;
        }
        belief
    }
}

fn log_at(bin: f64) -> f64 {
    LEAST_LOG + bin * LOG_STEP
}

fn bell(middle: f64) -> Vec<f64> {
    let height = |bin| {
        let away = (log_at(bin as f64) - middle) / FIRST_SPREAD;
        libm::exp(-0.5 * away * away) + 1e-6
    };
    (0..BINS).map(height).collect()
}

/// The negative binomial distribution.
fn chance_of(count: f64, mean: f64) -> f64 {
    let ways =
        libm::lgamma(count + STEADINESS) - libm::lgamma(STEADINESS) - libm::lgamma(count + 1.0);
    let share = mean / (mean + STEADINESS);
    libm::exp(ways + count * libm::log(share) + STEADINESS * libm::log(1.0 - share))
}

fn chance_of_at_least(count: f64, mean: f64) -> f64 {
    let share = mean / (mean + STEADINESS);
    let (mut term, mut fewer) = (chance_of(0.0, mean), 0.0);
    for below in 0..count as u32 {
        fewer += term;
        term *= share * (f64::from(below) + STEADINESS) / f64::from(below + 1);
    }
    (1.0 - fewer).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_forms_of_the_distribution_agree() {
        let tail: f64 = (3..200).map(|count| chance_of(count.into(), 2.5)).sum();
        assert!((tail - chance_of_at_least(3.0, 2.5)).abs() < 1e-12);
        let mean: f64 = (0..200).map(|count| f64::from(count) * chance_of(count.into(), 2.5)).sum();
        assert!((mean - 2.5).abs() < 1e-9);
    }
}
