//! Novelty search, after Lehman and Stanley: parents are the bots that ended where few others did.

use formicary_search::{Selection, Stream, fittest_first};
use serde::{Deserialize, Serialize};

use super::{Genes, Genome, Score, Search};

/// Novelty is the summed distance to this many of the nearest other ends.
const NEIGHBOURS: usize = 10;
/// The share of all ends that is remembered.
const ARCHIVED: f64 = 0.1;
/// A child's mutations are up to 2^4 times smaller than `spread`: some explore, and some refine.
const HALVINGS: f64 = 4.0;
/// A search either succeeds early or gets stuck in one lineage, so it starts afresh after this
/// many bots. Each life is a quarter longer than the last, for mazes that need more.
const FIRST_LIFE: usize = 4000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Novelty {
    genome: Genome,
    search: Search,
    /// The most novel bots so far, and where they ended.
    parents: Vec<(Genes, [f32; 2])>,
    children: Vec<Genes>,
    archive: Vec<[f32; 2]>,
    /// Bots judged since the last fresh start, and how many bring the next.
    age: usize,
    life: usize,
    stream: Stream,
}

impl Novelty {
    pub(super) fn new(genome: Genome, search: Search, mut stream: Stream) -> Self {
        let children = (0..search.population).map(|_| genome.random(&mut stream)).collect();
        let life = FIRST_LIFE.max(20 * search.population);
        Self {
            genome,
            search,
            parents: Vec::new(),
            children,
            archive: Vec::new(),
            age: 0,
            life,
            stream,
        }
    }

    pub fn candidates(&self) -> &[Genes] {
        &self.children
    }

    pub fn tell(&mut self, scores: &[Score]) {
        self.age += scores.len();
        if self.age >= self.life {
            let life = self.life + self.life / 4;
            *self = Self { life, ..Self::new(self.genome, self.search, self.stream.clone()) };
            return;
        }
        let ends = || scores.iter().map(|score| score.end);
        self.parents.extend(self.children.drain(..).zip(ends()));
        let novelty: Vec<f64> = self.parents.iter().map(|&(_, end)| self.novelty(end)).collect();
        self.archive.extend(ends().filter(|_| self.stream.chance(ARCHIVED)));
        let survivors = &fittest_first(&novelty)[..self.search.population];
        self.parents =
            survivors.iter().map(|&slot| std::mem::take(&mut self.parents[slot])).collect();

        let novelty: Vec<f64> = survivors.iter().map(|&slot| novelty[slot]).collect();
        let (selector, stream) = (Selection::Tournament(2).among(&novelty), &mut self.stream);
        for _ in 0..self.search.population {
            let mut genes = self.parents[selector.pick(stream)].0.clone();
            let spread = self.search.spread * libm::exp2(-HALVINGS * stream.unit());
            self.genome.mutate(&mut genes, self.search.mutation, spread, stream);
            self.children.push(genes);
        }
    }

    fn novelty(&self, [x, y]: [f32; 2]) -> f64 {
        let others = self.parents.iter().map(|(_, end)| end).chain(&self.archive);
        let mut squares: Vec<f32> =
            others.map(|[u, v]| (u - x) * (u - x) + (v - y) * (v - y)).collect();
        // The nearest is the end itself.
        let last = NEIGHBOURS.min(squares.len() - 1);
        squares.select_nth_unstable_by(last, f32::total_cmp);
        squares[..last].sort_unstable_by(f32::total_cmp);
        squares[..=last].iter().map(|square| f64::from(square.sqrt())).sum()
    }
}
