//! How dangerous a pattern is: the designer's ratings, corrected by results.
//!
//! The logarithm of the harm that an enemy does is taken to be a weighted sum of its traits. Only
//! the *shares* of harm within one level teach the weights. All its enemies met the same player,
//! so the player's skill cancels out.

use serde::{Deserialize, Serialize};

use crate::schema::{Genome, Schema};
use crate::{EnemyResults, Gene, Settings, SettingsError};

/// A near miss counts as this much of a destroyed ship.
const NEAR_MISS_HARM: f64 = 0.25;
/// However bloody a level was, it teaches no more than this much harm would.
const MOST_HARM: f64 = 6.0;

/// A weight for each trait, in ranks, and the evidence behind it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Ratings {
    weights: Vec<f64>,
    evidence: Vec<f64>,
}

impl Ratings {
    pub fn designed(schema: &Schema) -> Result<Self, SettingsError> {
        let weights: Vec<f64> = schema.genes().flat_map(Gene::ratings).collect();
        let mut ratings = Self { evidence: vec![0.0; weights.len()], weights };
        let span = Threat::new(schema, &ratings).span;
        if span < 1e-9 {
            return Err(SettingsError::Unrated);
        }
        ratings.weights.iter_mut().for_each(|weight| *weight /= span);
        Ok(ratings)
    }

    pub fn is_sound(&self, schema: &Schema) -> bool {
        let traits = schema.genes().flat_map(Gene::ratings).count();
        (self.weights.len(), self.evidence.len()) == (traits, traits)
            && self.weights.iter().all(|weight| weight.abs() < 1e30)
            && self.evidence.iter().all(|&evidence| evidence >= 0.0)
    }

    /// One step of Newton's method, trait by trait, on the likelihood of the shares of harm.
    pub fn learn(
        &mut self,
        schema: &Schema,
        settings: &Settings,
        met: &[(&Genome, &EnemyResults)],
    ) {
        let harm = |tally: &EnemyResults| {
            f64::from(tally.ships_destroyed) + NEAR_MISS_HARM * f64::from(tally.near_misses)
        };
        let total: f64 = met.iter().map(|(_, tally)| harm(tally)).sum();
        if total == 0.0 || settings.doubt == 0.0 {
            return;
        }
        let (steepness, threat) = (settings.steepness(), Threat::new(schema, self));
        let expected: Vec<f64> = met
            .iter()
            .map(|(genome, tally)| {
                f64::from(tally.spawned) * libm::exp(steepness * threat.of(genome))
            })
            .collect();
        let all_expected: f64 = expected.iter().sum();

        // For each trait: its mean among those that did harm, and its expected mean and square.
        let mut moments = vec![[0.0; 3]; self.weights.len()];
        for ((genome, tally), expected) in met.iter().zip(expected) {
            let mut strengths = vec![0.0; self.weights.len()];
            schema.traits(genome, |index, strength| strengths[index] += strength);
            for ([seen, mean, square], strength) in moments.iter_mut().zip(strengths) {
                *seen += strength * harm(tally) / total;
                *mean += strength * expected / all_expected;
                *square += strength * strength * expected / all_expected;
            }
        }
        let (trust, counted) = (1.0 / (settings.doubt * settings.doubt), total.min(MOST_HARM));
        for ((weight, evidence), [seen, mean, square]) in
            self.weights.iter_mut().zip(&mut self.evidence).zip(moments)
        {
            *evidence += counted * steepness * steepness * (square - mean * mean).max(0.0);
            *weight += counted * steepness * (seen - mean) / (trust + *evidence);
        }
    }
}

/// Rates genomes from 0, the mildest that the genes allow, to 1, the harshest.
pub(super) struct Threat<'a> {
    schema: &'a Schema,
    weights: &'a [f64],
    pub mildest: Genome,
    least: f64,
    span: f64,
}

impl<'a> Threat<'a> {
    pub fn new(schema: &'a Schema, ratings: &'a Ratings) -> Self {
        let weights = &ratings.weights;
        let mildest = extreme(schema, weights, -1.0);
        let least = weigh(schema, weights, &mildest);
        let span = weigh(schema, weights, &extreme(schema, weights, 1.0)) - least;
        Self { schema, weights, mildest, least, span }
    }

    pub fn of(&self, genome: &[f64]) -> f64 {
        ((weigh(self.schema, self.weights, genome) - self.least) / self.span.max(1e-9))
            .clamp(0.0, 1.0)
    }
}

fn weigh(schema: &Schema, weights: &[f64], genome: &[f64]) -> f64 {
    let mut sum = 0.0;
    schema.traits(genome, |index, strength| sum += weights[index] * strength);
    sum
}

/// The harshest genome for a `sign` of 1, and the mildest for -1.
fn extreme(schema: &Schema, mut weights: &[f64], sign: f64) -> Genome {
    let mut genome = Genome::new();
    for gene in schema.genes() {
        let own;
        (own, weights) = weights.split_at(gene.ratings().len());
        match gene {
            Gene::Number { min, max, .. } => {
                genome.push(if sign * own[0] > 0.0 { *max } else { *min })
            }
            Gene::Choice { options, .. } | Gene::Sequence { options, .. } => {
                // The extreme sequence repeats one option or alternates between two.
                let (count, places) = (options.len(), gene.places());
                let change = if places > 1 { own[count] } else { 0.0 };
                let worth = |&[a, b]: &[usize; 2]| {
                    let options = own[a] * places.div_ceil(2) as f64 + own[b] * (places / 2) as f64;
                    sign * (options / places as f64 + if a == b { 0.0 } else { change })
                };
                let pairs = (0..count * count).map(|index| [index / count, index % count]);
                let pair = pairs
                    .max_by(|a, b| worth(a).total_cmp(&worth(b)))
                    .expect("a gene has an option");
                genome.extend((0..places).map(|place| pair[place % 2] as f64));
            }
        }
    }
    genome
}
