//! Random numbers that are the same on every machine and at every thread count.

use rand_xoshiro::rand_core::{RngCore, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

/// Names a stream of random numbers after the work that it serves, never after a thread.
///
/// ```
/// # use formicary_search::Seed;
/// let mut stream = Seed::new(7).child("trial").index(3).stream();
/// assert!(stream.below(6) < 6);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Seed(u64);

impl Seed {
    /// The root seed, as a user gives it.
    pub const fn new(value: u64) -> Self {
        Self(value)
    }

    /// An independent seed for the part of the work called `name`.
    #[must_use]
    pub fn child(self, name: &str) -> Self {
        // The closing word is no byte, so "ab" then "c" differs from "a" then "bc".
        name.bytes().fold(self, |seed, byte| seed.index(byte.into())).index(u64::MAX)
    }

    /// An independent seed for item number `index` of this work.
    #[must_use]
    pub fn index(self, index: u64) -> Self {
        let scramble = |word| SplitMix64::seed_from_u64(word).next_u64();
        Self(scramble(scramble(self.0) ^ index))
    }

    /// The stream that this seed names, from its start.
    pub fn stream(self) -> Stream {
        Stream(Xoshiro256PlusPlus::seed_from_u64(self.0))
    }
}

/// A stream of random numbers that can be saved and resumed.
///
/// Only raw words come from the generator crate, so an update of it cannot change a result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    /// 64 random bits.
    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A whole number in `0..bound`, or 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        // The bias is under bound / 2^64, too small to pay for a rejection loop.
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    /// A number in `0.0..1.0`.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A number in `low..high`.
    #[inline]
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// A normal deviate with mean 0 and standard deviation 1 (Box and Muller's method).
    pub fn normal(&mut self) -> f64 {
        let radius = libm::sqrt(-2.0 * libm::log(1.0 - self.unit()));
        radius * libm::cos(std::f64::consts::TAU * self.unit())
    }

    /// One of `items`, each as likely as the others; `None` if there are none.
    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// An index drawn in proportion to `weights`, none of which may be negative; `None` if all are 0.
    pub fn weighted(&mut self, weights: &[f64]) -> Option<usize> {
        let mut rest = self.unit() * weights.iter().sum::<f64>();
        let drawn = weights.iter().position(|weight| {
            rest -= weight;
            rest < 0.0
        });
        // Rounding can leave a sliver past the last weight.
        drawn.or_else(|| weights.iter().rposition(|&weight| weight > 0.0))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn streams_never_change_between_releases() {
        assert_eq!(Seed::new(0).stream().word(), 0x5317_5d61_490b_23df);
        assert_eq!(Seed::new(1).child("ant").index(2).stream().word(), 17_063_395_381_619_100_854);
    }

    #[test]
    fn names_do_not_run_together() {
        let seed = Seed::new(0);
        assert_ne!(seed.child("ab").child("c"), seed.child("a").child("bc"));
    }

    #[test]
    fn a_saved_stream_goes_on_where_it_stopped() {
        let mut stream = Seed::new(3).stream();
        stream.word();
        let saved = serde_json::to_string(&stream).unwrap();
        assert_eq!(serde_json::from_str::<Stream>(&saved).unwrap().word(), stream.word());
    }

    #[test]
    fn weighted_draws_follow_the_weights() {
        let mut stream = Seed::new(0).stream();
        let mut counts = [0_i32; 3];
        for _ in 0..4000 {
            counts[stream.weighted(&[1.0, 0.0, 3.0]).unwrap()] += 1;
        }
        assert_eq!(counts[1], 0);
        assert!((counts[2] - 3000).abs() < 100, "{counts:?}");
        assert_eq!(stream.weighted(&[0.0, 0.0]), None);
    }

    #[test]
    fn normal_deviates_have_unit_variance() {
        let mut stream = Seed::new(0).stream();
        let variance = (0..10_000).map(|_| stream.normal().powi(2)).sum::<f64>() / 10_000.0;
        assert!((variance - 1.0).abs() < 0.05, "{variance}");
    }
}
