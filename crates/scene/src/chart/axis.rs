//! Round numbers along an axis.

/// A range of values widened to round ticks.
pub(super) struct Axis {
    /// The first and the last tick, counted in steps from zero.
    first: f64,
    last: f64,
    step: f64,
    decimals: usize,
}

impl Axis {
    /// An axis that holds all finite `values` in at most about `intervals` steps.
    pub fn spanning(values: impl Iterator<Item = f64>, intervals: u32) -> Self {
        let (mut low, mut high, mut whole) = (f64::INFINITY, f64::NEG_INFINITY, true);
        for value in values.filter(|value| value.is_finite()) {
            // Keeps the span and its steps finite.
            let value = value.clamp(-1e300, 1e300);
            (low, high) = (low.min(value), high.max(value));
            whole &= value.fract() == 0.0;
        }
        if low > high {
            (low, high) = (0.0, 1.0);
        } else if high - low <= 1e-9 * high.abs().max(1e-9) {
            (low, high) = (low.min(0.0), high.max(0.0));
            if high - low < 1e-9 {
                high = 1.0;
            }
        }
        let least = ((high - low) / f64::from(intervals)).max(if whole { 1.0 } else { 0.0 });
        let (mut power, mut decimals) = (1.0, 0_usize);
        while power > least {
            (power, decimals) = (power / 10.0, decimals + 1);
        }
        while power * 10.0 <= least {
            power *= 10.0;
        }
        let factor =
            [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= least * (1.0 - 1e-9));
        let step = factor.unwrap_or(10.0) * power;
        let decimals = decimals.saturating_sub(usize::from(factor.is_none()));
        Self {
            first: (low / step + 1e-9).floor(),
            last: (high / step - 1e-9).ceil(),
            step,
            decimals,
        }
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f32 {
        ((value / self.step - self.first) / (self.last - self.first)).clamp(0.0, 1.0) as f32
    }

    /// Each tick's share of the axis, and its label.
    pub fn ticks(&self) -> impl Iterator<Item = (f32, String)> {
        (0..=(self.last - self.first) as u32).map(|index| {
            let value = (self.first + f64::from(index)) * self.step;
            (self.share(value), self.label(value))
        })
    }

    fn label(&self, value: f64) -> String {
        match self.step {
            _ if value == 0.0 => "0".to_owned(),
            1e12.. => format!("{value:.1e}"),
            5e5.. => format!("{}M", value / 1e6),
            5e3.. => format!("{}k", value / 1e3),
            _ => format!("{value:.*}", self.decimals),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(values: &[f64], expected: &str) {
        let labels: Vec<_> =
            Axis::spanning(values.iter().copied(), 5).ticks().map(|tick| tick.1).collect();
        assert_eq!(labels.join(" "), expected, "{values:?}");
    }

    #[test]
    fn ticks_are_round_and_cover_the_values() {
        check(&[0.0, 0.93], "0 0.2 0.4 0.6 0.8 1.0");
        check(&[0.0, 0.3], "0 0.1 0.2 0.3");
        check(&[-7.0, 12.0], "-10 -5 0 5 10 15");
        check(&[0.0, 38_000.0], "0 10k 20k 30k 40k");
        check(&[0.0, 2.0], "0 1 2");
    }

    #[test]
    fn values_without_a_range_still_get_an_axis() {
        check(&[], "0 1");
        check(&[f64::NAN, f64::INFINITY], "0 1");
        check(&[0.0], "0 1");
        check(&[3.0, 3.0], "0 1 2 3");
    }
}
