//! The hashes of a run's paths, by which runs are pooled without counting a path twice.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use formicary_playtest::published::Path;
use serde::{Deserialize, Serialize};

use crate::study::{Cause, Outcome, Sample};

/// Sets of 64-bit keys in Base64, since a study holds millions of them.
#[derive(Serialize, Deserialize)]
struct Keys<Text> {
    solutions: Text,
    /// The paths that are no solutions.
    others: Text,
    routes: Text,
}

/// The paper's measure and its two companions.
#[derive(Clone, Copy)]
pub(super) struct Counts {
    pub distinct: usize,
    pub solutions: usize,
    pub routes: usize,
}

/// Records the counts of one run and the keys behind them.
pub(super) fn record(outcome: Outcome, paths: &[Path]) -> Result<Outcome, Cause> {
    let keys = |wins| {
        set(paths.iter().filter(|path| path.solution.is_some() == wins).map(|path| path.key))
    };
    let (solutions, others, routes) =
        (keys(true), keys(false), set(paths.iter().map(|path| path.route)));
    let text = |keys: &[u64]| {
        STANDARD.encode(Vec::from_iter(keys.iter().flat_map(|key| key.to_le_bytes())))
    };
    outcome
        .metric("distinct", paths.len() as f64)
        .metric("solutions", solutions.len() as f64)
        .metric("routes", routes.len() as f64)
        .detail(&Keys { solutions: text(&solutions), others: text(&others), routes: text(&routes) })
}

/// The counts over all runs of a case together.
pub(super) fn pool(sample: Sample) -> Result<Counts, Cause> {
    let [mut solutions, mut others, mut routes] = [const { Vec::new() }; 3];
    for outcome in sample.outcomes() {
        let run: Keys<&str> = outcome.read_detail()?;
        for (pool, text) in
            [(&mut solutions, run.solutions), (&mut others, run.others), (&mut routes, run.routes)]
        {
            pool.extend(
                STANDARD.decode(text)?.as_chunks().0.iter().copied().map(u64::from_le_bytes),
            );
        }
    }
    let solutions = set(solutions);
    let distinct = set(solutions.iter().copied().chain(others)).len();
    Ok(Counts { distinct, solutions: solutions.len(), routes: set(routes).len() })
}

fn set(keys: impl IntoIterator<Item = u64>) -> Vec<u64> {
    let mut keys = Vec::from_iter(keys);
    keys.sort_unstable();
    keys.dedup();
    keys
}
