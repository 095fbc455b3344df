//! Testing on fields that training never sees.

use formicary_search::Seed;
use serde::{Deserialize, Serialize};

use super::in_order;
use crate::arena::{Ending, Field, Outcome};
use crate::course::Course;
use crate::error::Error;

/// A run on one test field.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trial {
    /// The field's number, for [`Course::test_field`].
    pub field: u64,
    /// What came of the run.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// If it arrived, its path's length over the shortest.
    pub path_ratio: Option<f64>,
}

/// Many trials in a few numbers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// How many fields were tried.
    pub fields: usize,
    /// On how many the goal was reached.
    pub reached: usize,
    /// On how many a touch of a wall ended the run.
    pub crashed: usize,
    /// On how many time ran out.
    pub timed_out: usize,
    /// The mean of path length over shortest, where the goal was reached.
    pub mean_path_ratio: Option<f64>,
    /// The median of the same.
    pub median_path_ratio: Option<f64>,
}

impl Course {
    /// Tries `play` on the first `count` test fields, in parallel. It is usually
    /// `|field| field.run(&bot)`.
    pub fn test(
        &self,
        seed: Seed,
        count: usize,
        play: impl Fn(&Field) -> Result<Outcome, Error> + Sync,
    ) -> Result<Vec<Trial>, Error> {
        in_order(count, |number| {
            let field = self.test_field(seed, number)?;
            let outcome = play(&field)?;
            let path_ratio = (outcome.ending == Ending::Reached).then(|| {
                let shortest = field.shortest_route();
                if shortest > 0.0 { f64::from(outcome.travelled / shortest) } else { 1.0 }
            });
            Ok(Trial { field: number, outcome, path_ratio })
        })
    }
}

impl Summary {
    /// Sums up `trials`.
    pub fn of(trials: &[Trial]) -> Self {
        let count = |ending| trials.iter().filter(|trial| trial.outcome.ending == ending).count();
        let mut ratios: Vec<f64> = trials.iter().filter_map(|trial| trial.path_ratio).collect();
        ratios.sort_by(f64::total_cmp);
        let last = ratios.len().checked_sub(1);
        Self {
            fields: trials.len(),
            reached: count(Ending::Reached),
            crashed: count(Ending::Crashed),
            timed_out: count(Ending::TimedOut),
            mean_path_ratio: last.map(|_| ratios.iter().sum::<f64>() / ratios.len() as f64),
            median_path_ratio: last.map(|last| ratios[last / 2].midpoint(ratios[last.div_ceil(2)])),
        }
    }
}
