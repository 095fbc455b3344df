//! Estimates and tests that assume nothing about how results are distributed.
//!
//! Values may be infinite, which is how a run that never got there ranks last, but not NaN.

use formicary_search::{Seed, ranks};

/// The arithmetic mean; NaN of no values.
pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The median; NaN of no values.
pub fn median(values: &[f64]) -> f64 {
    quantile(values, 0.5)
}

/// The value that `share` of the values lie below, interpolated as NumPy does by default.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    if values.is_empty() {
        return f64::NAN;
    }
    let place = share.clamp(0.0, 1.0) * (values.len() - 1) as f64;
    let mut values = values.to_vec();
    let (_, &mut below, higher) = values.select_nth_unstable_by(place as usize, f64::total_cmp);
    match higher.iter().copied().min_by(f64::total_cmp) {
        Some(above) if place.fract() > 0.0 && below.is_finite() => {
            below + place.fract() * (above - below)
        }
        _ => below,
    }
}

/// A statistic with its 95 % confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The statistic of the sample itself.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

/// Estimates `statistic`, such as [`median`] or [`mean`], by the percentile bootstrap.
///
/// The 2,000 resamples come from a fixed stream, so the same values give the same interval.
pub fn bootstrap(values: &[f64], statistic: impl Fn(&[f64]) -> f64) -> Estimate {
    let mut stream = Seed::new(0).child("bootstrap").stream();
    let mut resample = values.to_vec();
    let draw = |_| {
        resample.fill_with(|| values[stream.below(values.len())]);
        statistic(&resample)
    };
    let spread: Vec<f64> = (0..2000).map(draw).collect();
    let (low, high) = (quantile(&spread, 0.025), quantile(&spread, 0.975));
    Estimate { value: statistic(values), low, high }
}

/// The result of [`mann_whitney`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RankTest {
    /// The pairs in which the first sample's value is higher, a tie counting half.
    pub u: f64,
    /// The two-sided p-value.
    pub p: f64,
    /// Vargha and Delaney's A: the chance that a value of the first sample exceeds one of the
    /// second, a tie counting half. 0.5 is no effect.
    pub effect: f64,
}

/// The Mann-Whitney U test of two independent samples, with the defaults of SciPy's.
///
/// It is exact if nothing ties and a sample has at most 8 values. Otherwise it takes the normal
/// approximation, corrected for ties and continuity.
pub fn mann_whitney(first: &[f64], second: &[f64]) -> RankTest {
    if first.is_empty() || second.is_empty() {
        return RankTest { u: 0.0, p: 1.0, effect: 0.5 };
    }
    let (m, n) = (first.len() as f64, second.len() as f64);
    let mut ranks = ranks(&[first, second].concat());
    let u = ranks[..first.len()].iter().sum::<f64>() - m * (m + 1.0) / 2.0;
    let lesser = u.min(m * n - u);
    ranks.sort_by(f64::total_cmp);
    let tied = |equals: &[f64]| equals.len() as f64;
    let ties: f64 = ranks.chunk_by(f64::eq).map(tied).map(|t| t * t * t - t).sum();

    let tail = if ties == 0.0 && m.min(n) <= 8.0 {
        exact_tail(lesser as usize, m.min(n) as usize, m.max(n) as usize)
    } else {
        let variance = m * n / 12.0 * (m + n + 1.0 - ties / ((m + n) * (m + n - 1.0)));
        let z = (m * n / 2.0 - lesser - 0.5) / variance.max(0.0).sqrt();
        libm::erfc(z / std::f64::consts::SQRT_2) / 2.0
    };
    RankTest { u, p: (2.0 * tail).min(1.0), effect: u / (m * n) }
}

/// The chance that U is at most `u` when samples of these sizes come from one distribution.
fn exact_tail(u: usize, small: usize, large: usize) -> f64 {
    // The orderings with each U are the coefficients of a Gaussian binomial: the product over i of
    // (1 - q^(large + i)) / (1 - q^i).
    let mut orderings = vec![0.0; u + 1];
    orderings[0] = 1.0;
    let mut all = 1.0;
    for i in 1..=small {
        for power in (large + i..=u).rev() {
            orderings[power] -= orderings[power - large - i];
        }
        for power in i..=u {
            orderings[power] += orderings[power - i];
        }
        all *= (large + i) as f64 / i as f64;
    }
    orderings.iter().sum::<f64>() / all
}

/// Holm's correction of a family of p-values, in their own order.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut corrected = vec![0.0; order.len()];
    let mut floor = 0.0_f64;
    for (passed, &test) in order.iter().enumerate() {
        floor = floor.max(p_values[test] * (order.len() - passed) as f64).min(1.0);
        corrected[test] = floor;
    }
    corrected
}

#[cfg(test)]
mod tests {
    use super::*;

    const NEVER: f64 = f64::INFINITY;

    fn ramp(count: u32, from: f64, step: f64) -> Vec<f64> {
        (0..count).map(|i| from + step * f64::from(i)).collect()
    }

    /// `u` and `p` are those of `scipy.stats.mannwhitneyu` 1.17.1.
    #[track_caller]
    fn check(first: &[f64], second: &[f64], u: f64, p: f64) {
        let test = mann_whitney(first, second);
        assert_eq!(test.u, u);
        assert!((test.p - p).abs() < 1e-12, "{test:?}");
        assert_eq!(mann_whitney(second, first).p, test.p);
    }

    #[test]
    fn small_samples_get_scipys_exact_p() {
        check(&[19., 22., 16., 29., 24.], &[20., 11., 17., 12.], 17.0, 0.1111111111111111);
        check(&[1., 2., 3.], &[4., 5., 6.], 0.0, 0.1);
        check(&[3., 9.5, 14.5, 2.], &ramp(30, 5.25, 1.0), 15.0, 0.012722097636708644);
        check(&[1., 4.], &[2., 3.], 2.0, 1.0);
    }

    #[test]
    fn ties_and_large_samples_get_scipys_approximate_p() {
        let tied = [2., 3., 3., 5., 9., 9., 9., 12.];
        check(&[1., 2., 2., 3., 5., 5., 8.], &tied, 14.0, 0.11293674690566659);
        check(&[0., 0., 0., 0., 1.], &[0.; 5], 15.0, 0.4237107971667934);
        check(&ramp(20, 0.0, 1.5), &ramp(15, 7.1, 1.25), 134.0, 0.605388868880522);
        check(&[2.; 2], &[2.; 3], 3.0, 1.0);
    }

    #[test]
    fn the_effect_is_the_share_of_pairs_won() {
        assert_eq!(mann_whitney(&[1., NEVER], &[1., 2.]).effect, 2.5 / 4.0);
    }

    #[test]
    fn holm_scales_by_rank_and_never_reorders() {
        assert_eq!(holm(&[0.125, 0.0625, 0.75, 0.15625]), [0.375, 0.25, 0.75, 0.375]);
        assert_eq!(holm(&[0.75, 0.625]), [1.0, 1.0]);
    }

    #[test]
    fn quantiles_interpolate_and_bear_infinities() {
        assert_eq!(quantile(&[4., 1., 2., 8.], 0.25), 1.75);
        assert_eq!(median(&[NEVER, 1., 3.]), 3.0);
        assert_eq!(median(&[NEVER, 1.]), NEVER);
        assert_eq!(median(&[-NEVER, 1.]), -NEVER);
    }

    #[test]
    fn the_bootstrap_of_a_mean_agrees_with_its_standard_error() {
        // 0 to 99 deviate by 28.87, so the interval is 49.5 plus or minus 1.96 * 2.887.
        let Estimate { value, low, high } = bootstrap(&ramp(100, 0.0, 1.0), mean);
        assert_eq!(value, 49.5);
        assert!((low - 43.84).abs() < 0.5 && (high - 55.16).abs() < 0.5, "{low} to {high}");
    }
}
