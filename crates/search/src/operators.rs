//! Crossovers and mutations from which to build a [`Variation`](crate::Variation).

use std::ops::{Range, RangeInclusive};

use crate::Stream;

/// One-point crossover: `child` keeps its genes before a cut and takes the rest of `mate`.
///
/// The cut lies within the shorter of the two, so the child gets the mate's length.
#[inline]
pub fn one_point<T: Clone>(child: &mut Vec<T>, mate: &[T], stream: &mut Stream) {
    let shared = child.len().min(mate.len());
    let cut = (1 + stream.below(shared.saturating_sub(1))).min(shared);
    child.truncate(cut);
    child.extend_from_slice(&mate[cut..]);
}

/// A run of positions in `0..len` between two random ends, both included.
pub fn segment(len: usize, stream: &mut Stream) -> Range<usize> {
    let (a, b) = (stream.below(len), stream.below(len));
    a.min(b)..(a.max(b) + 1).min(len)
}

/// Two-point crossover: `child` takes a random [`segment`] of `mate`.
pub fn two_point<T: Clone>(child: &mut [T], mate: &[T], stream: &mut Stream) {
    let taken = segment(child.len().min(mate.len()), stream);
    child[taken.clone()].clone_from_slice(&mate[taken]);
}

/// Uniform crossover: `child` takes each gene of `mate` on the toss of a coin.
pub fn uniform<T: Clone>(child: &mut [T], mate: &[T], stream: &mut Stream) {
    for (gene, other) in child.iter_mut().zip(mate) {
        if stream.chance(0.5) {
            gene.clone_from(other);
        }
    }
}

/// Radcliffe's flat crossover of one gene: any value between the parents' is equally likely.
pub fn blend(first: f64, second: f64, stream: &mut Stream) -> f64 {
    stream.between(first, second)
}

/// Calls `mutate` on each gene with probability `rate`.
#[inline]
pub fn each_with_chance<T>(
    genes: &mut [T],
    rate: f64,
    stream: &mut Stream,
    mut mutate: impl FnMut(&mut T, &mut Stream),
) {
    if rate <= 0.0 {
        return;
    }
    // The gaps between mutations are geometric, so one draw serves for all the genes in a gap.
    let scale = 1.0 / libm::log1p(-rate.min(1.0));
    let mut genes = genes.iter_mut();
    while let Some(gene) = genes.nth((libm::log(1.0 - stream.unit()) * scale) as usize) {
        mutate(gene, stream);
    }
}

/// Normal mutation of one gene, with a standard deviation of `spread` times the range's width.
pub fn nudge(value: f64, spread: f64, range: RangeInclusive<f64>, stream: &mut Stream) -> f64 {
    reflect(value + stream.normal() * spread * (range.end() - range.start()), range)
}

/// Folds `value` back into `range` as between two mirrors. Clamping would pile genes at the ends.
pub fn reflect(value: f64, range: RangeInclusive<f64>) -> f64 {
    let (low, high) = (*range.start(), *range.end());
    if range.contains(&value) {
        return value;
    }
    let (width, away) = (high - low, (value - low).abs());
    let folded = width - (away % (2.0 * width) - width).abs();
    // `max` also mends the NaN of an empty range or an infinite value.
    (low + folded).max(low).min(high)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::Seed;

    /// Every child that `cross` makes of the two parents.
    fn children(first: &str, second: &str, cross: fn(&mut Vec<u8>, &[u8], &mut Stream)) -> String {
        let mut stream = Seed::new(0).stream();
        let child = |_| {
            let mut child = first.as_bytes().to_vec();
            cross(&mut child, second.as_bytes(), &mut stream);
            String::from_utf8(child).unwrap()
        };
        Vec::from_iter((0..200).map(child).collect::<BTreeSet<_>>()).join(" ")
    }

    #[test]
    fn one_point_cuts_inside_the_shorter_parent() {
        assert_eq!(children("abc", "VWXYZ", one_point), "aWXYZ abXYZ");
        assert_eq!(children("", "XY", one_point), "XY");
    }

    #[test]
    fn two_point_takes_any_run_of_genes() {
        assert_eq!(children("abc", "XYZ", |c, m, s| two_point(c, m, s)), "XYZ XYc Xbc aYZ aYc abZ");
        assert_eq!(children("", "", |c, m, s| two_point(c, m, s)), "");
    }

    #[test]
    fn uniform_takes_any_set_of_genes() {
        assert_eq!(children("ab", "XY", |c, m, s| uniform(c, m, s)), "XY Xb aY ab");
    }

    #[test]
    fn every_gene_mutates_at_the_rate() {
        let mut stream = Seed::new(0).stream();
        for (rate, expected, slack) in
            [(0.0, 0_u32, 0), (0.1, 400, 60), (0.5, 2000, 100), (1.0, 4000, 0)]
        {
            let mut counts = [0_u32; 5];
            for _ in 0..4000 {
                each_with_chance(&mut counts, rate, &mut stream, |count, _| *count += 1);
            }
            assert!(counts.iter().all(|count| count.abs_diff(expected) <= slack), "{counts:?}");
        }
    }

    #[test]
    fn reflection_folds_at_both_ends_however_far() {
        let folded = [2.5, 4.5, 1.0, 9.0, f64::INFINITY].map(|value| reflect(value, 2.0..=4.0));
        assert_eq!(folded, [2.5, 3.5, 3.0, 3.0, 2.0]);
        assert_eq!(reflect(7.0, 2.0..=2.0), 2.0);
    }

    #[test]
    fn blending_and_nudging_stay_in_range() {
        let mut stream = Seed::new(0).stream();
        for _ in 0..1000 {
            assert!((1.0..=3.0).contains(&blend(3.0, 1.0, &mut stream)));
            assert!((1.0..=3.0).contains(&nudge(2.9, 2.0, 1.0..=3.0, &mut stream)));
        }
    }
}
