//! How ants weigh their choices, and how their trails fade.

use serde::{Deserialize, Serialize};

/// The transition rule of Dorigo's Ant System: a choice weighs `pheromone^alpha * heuristic^beta`.
///
/// [`Stream::weighted`](crate::Stream::weighted) then draws in proportion to the weights.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PheromoneRule {
    alpha: f64,
    beta: f64,
}

impl PheromoneRule {
    /// `alpha` is the trust in earlier ants and `beta` that in the heuristic. Both are usually 1.
    pub const fn new(alpha: f64, beta: f64) -> Self {
        Self { alpha, beta }
    }

    /// The weight of one choice. A heuristic of 0 rules it out, whatever `beta` is.
    #[inline]
    pub fn weight(self, pheromone: f64, heuristic: f64) -> f64 {
        let power = |base, exponent| if exponent == 1.0 { base } else { libm::pow(base, exponent) };
        if heuristic > 0.0 {
            power(pheromone, self.alpha) * power(heuristic, self.beta)
        } else {
            0.0
        }
    }
}

/// The share of a trail that fades in one period (rho in the papers).
///
/// Higher values forget a blocked route sooner, but a good one too. Usually 0.01 to 0.1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Evaporation(f64);

/// A share outside 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("evaporation must be between 0 and 1, but is {0}")]
pub struct EvaporationError(f64);

impl Evaporation {
    /// Checks that `share` is between 0 and 1.
    pub const fn new(share: f64) -> Result<Self, EvaporationError> {
        if 0.0 <= share && share <= 1.0 { Ok(Self(share)) } else { Err(EvaporationError(share)) }
    }

    /// What is left of `pheromone` after one period.
    #[inline]
    pub fn fade(self, pheromone: f64) -> f64 {
        (1.0 - self.0) * pheromone
    }

    /// What is left after many periods, for trails that keep a timestamp and fade when read.
    pub fn fade_for(self, pheromone: f64, periods: u64) -> f64 {
        libm::pow(1.0 - self.0, periods as f64) * pheromone
    }

    /// Moves `pheromone` this share of the way to `target`: the update of the Ant Colony System.
    #[inline]
    pub fn toward(self, pheromone: f64, target: f64) -> f64 {
        self.fade(pheromone) + self.0 * target
    }
}

impl TryFrom<f64> for Evaporation {
    type Error = EvaporationError;

    fn try_from(share: f64) -> Result<Self, Self::Error> {
        Self::new(share)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_weighs_pheromone_and_heuristic_by_their_powers() {
        assert_eq!(PheromoneRule::new(1.0, 1.0).weight(3.0, 0.5), 1.5);
        assert_eq!(PheromoneRule::new(2.0, 3.0).weight(3.0, 0.5), 1.125);
        assert_eq!(PheromoneRule::new(1.0, 0.0).weight(3.0, 0.0), 0.0);
    }

    #[test]
    fn trails_fade_by_the_share() {
        let quarter = Evaporation::new(0.25).unwrap();
        assert_eq!(quarter.fade(8.0), 6.0);
        assert_eq!(quarter.fade_for(8.0, 2), 4.5);
        assert_eq!(quarter.toward(8.0, 4.0), 7.0);
    }

    #[test]
    fn a_share_outside_0_to_1_is_refused_even_from_a_file() {
        assert!(Evaporation::new(f64::NAN).is_err());
        let error = serde_json::from_str::<Evaporation>("1.5").unwrap_err();
        assert!(error.to_string().contains("between 0 and 1, but is 1.5"));
    }
}
