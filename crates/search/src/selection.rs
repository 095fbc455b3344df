//! Who gets to breed.

use serde::{Deserialize, Serialize};

use crate::Stream;

/// How parents are chosen. Higher fitness is better.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Selection {
    /// In proportion to the fitness above the lowest, so fitness may be negative.
    Roulette,
    /// In proportion to rank: of `n` members the best weighs `n` and the worst 1. Equals share.
    Rank,
    /// The fittest of this many random members. Usually 2 or 3; more presses harder.
    Tournament(usize),
    /// Any of this many fittest members, all equally likely.
    Best(usize),
}

impl Selection {
    /// Prepares to draw parents among members with this fitness, which must be finite.
    ///
    /// # Panics
    /// If there are no members.
    pub fn among(self, fitness: &[f64]) -> Selector<'_> {
        assert!(!fitness.is_empty(), "selection needs at least one member");
        let weights = match self {
            Self::Tournament(size) => return Selector { fitness, draw: Draw::Tournament(size) },
            Self::Roulette => {
                let lowest = fitness.iter().copied().fold(f64::INFINITY, f64::min);
                fitness.iter().map(|value| value - lowest).collect()
            }
            Self::Rank => ranks(fitness),
            Self::Best(count) => {
                let mut weights = vec![0.0; fitness.len()];
                for slot in fittest_first(fitness).into_iter().take(count) {
                    weights[slot] = 1.0;
                }
                weights
            }
        };
        Selector { fitness, draw: Draw::wheel(weights) }
    }
}

/// Draws parents from one generation; see [`Selection::among`].
#[derive(Clone, Debug)]
pub struct Selector<'a> {
    fitness: &'a [f64],
    draw: Draw,
}

#[derive(Clone, Debug)]
enum Draw {
    Tournament(usize),
    /// The running totals of the weights.
    Wheel(Vec<f64>),
}

impl Draw {
    fn wheel(mut weights: Vec<f64>) -> Self {
        let mut total = 0.0;
        for weight in &mut weights {
            total += *weight;
            *weight = total;
        }
        if total > 0.0 { Self::Wheel(weights) } else { Self::Tournament(1) }
    }
}

impl Selector<'_> {
    /// The slot of one parent.
    #[inline]
    pub fn pick(&self, stream: &mut Stream) -> usize {
        let members = self.fitness.len();
        match &self.draw {
            Draw::Tournament(size) => (1..*size).fold(stream.below(members), |winner, _| {
                let rival = stream.below(members);
                if self.fitness[rival] > self.fitness[winner] { rival } else { winner }
            }),
            Draw::Wheel(totals) => {
                let ball = stream.unit() * totals[members - 1];
                totals.partition_point(|&total| total <= ball).min(members - 1)
            }
        }
    }

    /// The slot of a mate for `parent`: another member, unless there is none.
    pub fn pick_other(&self, parent: usize, stream: &mut Stream) -> usize {
        // One member can hold nearly all the weight, so the redraws are bounded.
        const DRAWS: usize = 32;
        let members = self.fitness.len();
        let drawn = (0..DRAWS).map(|_| self.pick(stream)).find(|&mate| mate != parent);
        drawn.unwrap_or_else(|| (parent + 1 + stream.below(members - 1)) % members)
    }
}

/// The slots from the highest fitness to the lowest; equals keep their order.
pub fn fittest_first(fitness: &[f64]) -> Vec<usize> {
    let mut slots: Vec<usize> = (0..fitness.len()).collect();
    slots.sort_by(|&a, &b| fitness[b].total_cmp(&fitness[a]));
    slots
}

/// The rank of each value, from 1 for the lowest; equals get the mean of their ranks.
pub fn ranks(values: &[f64]) -> Vec<f64> {
    let mut ranks = vec![0.0; values.len()];
    let mut highest = values.len() as f64;
    for equals in fittest_first(values).chunk_by(|&a, &b| values[a] == values[b]) {
        let count = equals.len() as f64;
        for &slot in equals {
            ranks[slot] = highest - (count - 1.0) / 2.0;
        }
        highest -= count;
    }
    ranks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Seed;

    #[track_caller]
    fn check(selection: Selection, fitness: &[f64], shares: &[f64]) {
        let (selector, mut stream) = (selection.among(fitness), Seed::new(0).stream());
        let mut drawn = vec![0.0; fitness.len()];
        for _ in 0..20_000 {
            drawn[selector.pick(&mut stream)] += 1.0 / 20_000.0;
        }
        let close = drawn.iter().zip(shares).all(|(got, want)| (got - want).abs() < 0.015);
        assert!(close, "{drawn:?} against {shares:?}");
    }

    #[test]
    fn roulette_shifts_negative_fitness() {
        check(Selection::Roulette, &[-1.0, -2.0, 1.0], &[0.25, 0.0, 0.75]);
    }

    #[test]
    fn roulette_among_equals_is_uniform() {
        check(Selection::Roulette, &[-3.0, -3.0], &[0.5, 0.5]);
    }

    #[test]
    fn rank_ignores_scale_and_shares_ties() {
        check(Selection::Rank, &[5.0, 1e9, 5.0, 0.0], &[0.25, 0.4, 0.25, 0.1]);
    }

    #[test]
    fn a_binary_tournament_favours_the_fitter() {
        check(Selection::Tournament(2), &[1.0, 3.0, 2.0], &[1.0 / 9.0, 5.0 / 9.0, 3.0 / 9.0]);
    }

    #[test]
    fn only_the_best_breed_under_truncation() {
        check(Selection::Best(2), &[1.0, 3.0, 2.0], &[0.0, 0.5, 0.5]);
    }

    #[test]
    fn a_member_with_all_the_weight_still_gets_a_mate() {
        let selector = Selection::Roulette.among(&[0.0, 1.0]);
        assert_eq!(selector.pick_other(1, &mut Seed::new(0).stream()), 0);
    }
}
