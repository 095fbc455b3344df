//! Families of tests between cases.

use super::{Sample, probability};
use crate::page::{self, Cell};
use crate::statistics::{RankTest, holm, mann_whitney};

/// One test of a family.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Comparison<'a> {
    /// The two cases. The test's effect is above 0.5 if the first has the higher values.
    pub pair: [Sample<'a>; 2],
    /// The Mann-Whitney test, uncorrected.
    pub test: RankTest,
    /// The p-value after Holm's correction for the family.
    pub p: f64,
}

impl<'a> Comparison<'a> {
    /// The case with the higher values, if the difference is significant at 5 %.
    pub fn higher(&self) -> Option<Sample<'a>> {
        (self.p < 0.05).then(|| self.pair[usize::from(self.test.effect < 0.5)])
    }
}

/// Tests each pair on the metric `key`, and corrects them as one family.
pub fn compare<'a>(pairs: &[[Sample<'a>; 2]], key: &str) -> Vec<Comparison<'a>> {
    let test = |[a, b]: &[Sample; 2]| mann_whitney(&a.values(key), &b.values(key));
    let tests: Vec<RankTest> = pairs.iter().map(test).collect();
    let corrected = holm(&Vec::from_iter(tests.iter().map(|test| test.p)));
    let results = pairs.iter().zip(tests).zip(corrected);
    results.map(|((&pair, test), p)| Comparison { pair, test, p }).collect()
}

/// The pairs worth testing among the cases of one part. On each input: every two methods at the
/// same settings, and each swept setting of a method against its first.
pub(super) fn usual_pairs<'a>(samples: &[Sample<'a>]) -> Vec<[Sample<'a>; 2]> {
    let mut pairs = Vec::new();
    for on_input in samples.chunk_by(|a, b| a.case.input == b.case.input) {
        let methods: Vec<_> = on_input.chunk_by(|a, b| a.case.method == b.case.method).collect();
        for (place, variants) in methods.iter().enumerate() {
            for rivals in &methods[place + 1..] {
                pairs.extend(variants.iter().zip(*rivals).map(|(&ours, &theirs)| [ours, theirs]));
            }
            pairs.extend(variants[1..].iter().map(|&variant| [variant, variants[0]]));
        }
    }
    pairs
}

/// A family of tests as a table for a report.
pub(super) fn tests_table(family: &[Comparison]) -> page::Table {
    let columns = ["Input", "First", "Second", "Effect", "Corrected p", "Higher"];
    let mut table = page::Table::new(columns).sortable();
    for comparison in family {
        let [first, second] = comparison.pair.map(|sample| sample.case);
        let higher = comparison.higher().map(|sample| sample.case.label());
        table.row([
            first.input.as_str().into(),
            first.label().into(),
            second.label().into(),
            Cell::number(comparison.test.effect, 2),
            Cell::measure(probability(comparison.p), comparison.p),
            higher.unwrap_or_else(|| "undecided".to_owned()).into(),
        ]);
    }
    table
}
