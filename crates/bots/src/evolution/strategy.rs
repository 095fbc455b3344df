//! An evolution strategy: mirrored pairs of mutants show which way is uphill, and Adam takes the
//! step.

use formicary_search::{Stream, ranks};
use serde::{Deserialize, Serialize};

use super::{Genes, Genome, Search};

/// The first centre has small weights, so that no unit starts out saturated.
const FIRST_SIZE: f32 = 0.2;
/// The first step, as a share of the mutations' spread.
const STEP: f32 = 0.5;
/// After `n` times this many generations the step has shrunk by the root of `1 + n`. It goes by
/// age and not by the budget, so that a longer run continues a shorter one.
const SLOWING: f32 = 300.0;
/// The pull of every gene towards 0, for each unit of step.
const DECAY: f32 = 0.01;
/// The share of each generation in the running means of the slope, and of its square.
const FORGETTING: [f32; 2] = [0.2, 0.01];
/// The average centre covers about the last one in this many of the generations so far.
const RECENCY: f32 = 12.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Strategy {
    genome: Genome,
    search: Search,
    centre: Genes,
    /// The centre, smoothed over recent generations, which cancels most of its jitter.
    average: Genes,
    /// Running means of the slope and of its square.
    slope: Vec<[f32; 2]>,
    generation: u32,
    /// Each mutant is followed by its mirror image. An odd one out is the centre itself.
    mutants: Vec<Genes>,
    stream: Stream,
}

impl Strategy {
    pub(super) fn new(genome: Genome, search: Search, mut stream: Stream) -> Self {
        let centre: Genes =
            genome.random(&mut stream).iter().map(|gene| FIRST_SIZE * gene).collect();
        let mut strategy = Self {
            genome,
            search,
            average: centre.clone(),
            slope: vec![[0.0; 2]; genome.length],
            generation: 0,
            mutants: vec![centre.clone(); search.population],
            centre,
            stream,
        };
        strategy.mutate();
        strategy
    }

    pub fn candidates(&self) -> &[Genes] {
        &self.mutants
    }

    pub fn average(&self) -> &Genes {
        &self.average
    }

    pub fn tell(&mut self, fitness: &[f64]) {
        let mut uphill = vec![0.0; self.genome.length];
        let ranks = ranks(fitness);
        for ([plus, minus], ranks) in self.mutants.as_chunks().0.iter().zip(ranks.chunks(2)) {
            let lead = (ranks[0] - ranks[1]) as f32;
            for (sum, (plus, minus)) in uphill.iter_mut().zip(plus.iter().zip(minus)) {
                *sum += lead * (plus - minus);
            }
        }

        self.generation += 1;
        let age = self.generation as f32;
        let step = STEP * self.search.spread as f32 / (1.0 + age / SLOWING).sqrt();
        let decay = 1.0 - step * DECAY;
        let [recent, lasting] = FORGETTING.map(|share| share.max(1.0 / age));
        let smooth = (RECENCY / age).min(1.0);
        for (index, uphill) in uphill.into_iter().enumerate() {
            let [mean, square] = &mut self.slope[index];
            *mean += recent * (uphill - *mean);
            *square += lasting * (uphill * uphill - *square);
            let gene = &mut self.centre[index];
            *gene = self.genome.hold(decay * *gene + step * *mean / (square.sqrt() + 1e-6));
            let average = &mut self.average[index];
            *average = self.genome.hold(*average + smooth * (*gene - *average));
        }
        self.mutate();
    }

    /// Every gene moves by the same amount, up or down. Over hundreds of genes that explores as
    /// normal noise would, at one random bit a gene.
    fn mutate(&mut self) {
        let Self { genome, centre, mutants, stream, search, .. } = self;
        let (pairs, odd) = mutants.as_chunks_mut();
        for [plus, minus] in pairs {
            let mut bits = 0;
            for (index, gene) in centre.iter().enumerate() {
                bits = if index % 64 == 0 { stream.word() } else { bits >> 1 };
                let shift = search.spread as f32 * (2.0 * (bits & 1) as f32 - 1.0);
                (plus[index], minus[index]) =
                    (genome.hold(gene + shift), genome.hold(gene - shift));
            }
        }
        odd.fill(centre.clone());
    }
}
