//! The two genetic algorithms: the thesis's (its section 2.2), and ours.

use formicary_search::{Breeding, Population, Selection, Stream, Variation, operators};
use serde::{Deserialize, Serialize};

use super::{Genes, Genome, Method, Search};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Genetic {
    population: Population<Genes>,
    operators: Operators,
}

/// These take genes in pairs, which in a table are the turn and the speed of one action.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Operators {
    genome: Genome,
    search: Search,
}

impl Genetic {
    pub(super) fn new(genome: Genome, search: Search, mut stream: Stream) -> Self {
        let founders = (0..search.population).map(|_| genome.random(&mut stream)).collect();
        let mut breeding = Breeding::default();
        breeding.elites = search.population.div_ceil(16);
        if search.method == Method::Thesis {
            // It pairs bots "down the list". Were that the whole list, nothing would be selected.
            breeding.selection = Selection::Best(search.population / 2);
            (breeding.crossover, breeding.elites) = (1.0, 0);
            (breeding.twins, breeding.selfing) = (true, false);
        }
        let population = Population::new(founders, breeding, stream).expect("search was checked");
        Self { population, operators: Operators { genome, search } }
    }

    pub fn candidates(&self) -> &[Genes] {
        self.population.ask()
    }

    pub fn tell(&mut self, fitness: &[f64]) {
        self.population.tell(fitness, &self.operators).expect("the scores were checked");
    }
}

impl Variation<Genes> for Operators {
    fn cross(&self, child: &mut Genes, mate: &Genes, _: [usize; 2], stream: &mut Stream) {
        let (child, mate) = (child.as_chunks_mut::<2>().0, mate.as_chunks().0);
        if self.search.method != Method::Thesis {
            return operators::uniform(child, mate, stream);
        }
        // The thesis names one interval, but has two tables: each gets its own.
        let entries = child.len() / 2;
        for (table, other) in child.chunks_mut(entries).zip(mate.chunks(entries)) {
            operators::two_point(table, other, stream);
        }
    }

    fn mutate(&self, child: &mut Genes, _: [usize; 2], stream: &mut Stream) {
        let Search { method, mutation, spread, .. } = self.search;
        if method != Method::Thesis {
            self.genome.mutate(child, mutation, spread, stream);
        } else if stream.chance(mutation) {
            let actions = child.as_chunks_mut::<2>().0;
            operators::each_with_chance(actions, mutation, stream, |action, stream| {
                action.fill_with(|| stream.between(-1.0, 1.0) as f32);
            });
        }
    }
}
