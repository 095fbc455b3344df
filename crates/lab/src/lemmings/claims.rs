//! The papers' claims, and whether a study's runs bear them out.

use formicary_playtest::tiles::{BuiltIn, Complexity};

use crate::page::{self, Cell, Page};
use crate::study::{Comparison, Sample, compare, probability};

/// That some methods find more distinct paths than another on some classes of level.
pub(crate) struct Claim {
    pub(super) words: &'static str,
    pub(super) more: &'static [&'static str],
    pub(super) fewer: &'static str,
    pub(super) on: &'static [Complexity],
}

const RULE: &str = "Each claim is tested on each of its levels, on the distinct paths of single runs, \
    with Holm's correction over the claim's tests. It is confirmed if more than half of them are \
    significant at 5 % in its favour, and refuted if more than half are significant against it.";

impl Claim {
    /// The claim's tests; none unless each of its methods ran once on each of its levels.
    fn test<'a>(&self, levels: &[BuiltIn], samples: &[Sample<'a>]) -> Option<Vec<Comparison<'a>>> {
        let only = |level: &str, method: &str| {
            let mut found =
                samples.iter().filter(|s| s.case.input == level && s.case.method == method);
            found.next().copied().filter(|_| found.next().is_none())
        };
        let mut pairs = Vec::new();
        for level in levels.iter().filter(|level| self.on.contains(&level.complexity)) {
            for more in self.more {
                pairs.push([only(level.name, more)?, only(level.name, self.fewer)?]);
            }
        }
        Some(compare(&pairs, "distinct"))
    }
}

fn verdict(supporting: usize, opposing: usize, tests: usize) -> Cell {
    match () {
        () if 2 * supporting > tests => Cell::good("confirmed"),
        () if 2 * opposing > tests => Cell::bad("refuted"),
        () => "undecided".into(),
    }
}

/// Adds the verdict on each claim that the samples can test, and the tests behind it.
pub(super) fn report(claims: &[Claim], levels: &[BuiltIn], samples: &[Sample], page: &mut Page) {
    let tested = Vec::from_iter(
        claims.iter().filter_map(|claim| Some((claim, claim.test(levels, samples)?))),
    );
    if tested.is_empty() {
        return;
    }
    let mut verdicts = page::Table::new([
        "Claim",
        "Verdict",
        "Tests",
        "For",
        "Against",
        "Effects",
        "Least corrected p",
    ]);
    for (claim, tests) in tested {
        let won_by = |first: bool| {
            tests
                .iter()
                .filter(|test| test.higher().is_some() && (test.test.effect > 0.5) == first)
                .count()
        };
        let effects = Vec::from_iter(tests.iter().map(|test| format!("{:.2}", test.test.effect)));
        let least = tests.iter().map(|test| test.p).fold(1.0, f64::min);
        verdicts.row([
            claim.words.into(),
            verdict(won_by(true), won_by(false), tests.len()),
            tests.len().into(),
            won_by(true).into(),
            won_by(false).into(),
            effects.join(" ").into(),
            Cell::measure(probability(least), least),
        ]);
    }
    page.heading("The paper's claims").paragraph(RULE).table(&verdicts);
}
