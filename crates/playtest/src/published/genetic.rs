//! The genetic algorithm: genomes are lists of (step, skill).

use formicary_search::{Breeding, Population, Seed, Selection, Stream, Variation, operators};

use super::Settings;
use super::walk::{End, Walk};
use crate::{Rules, Skill};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Gene {
    step: u32,
    skill: Skill,
}

/// Draws and varies genomes for one level.
struct Genetics {
    steps: u32,
    /// Each skill as often as it is supplied.
    stock: Vec<Skill>,
    mutation: f64,
}

impl Genetics {
    /// A genome of random length, whose skills are drawn from those that remain.
    fn founder(&mut self, max_genes: u32, stream: &mut Stream) -> Vec<Gene> {
        let length = 1 + stream.below(max_genes.min(self.steps) as usize);
        stream.shuffle(&mut self.stock);
        self.stock.iter().take(length).map(|&skill| self.gene(skill, stream)).collect()
    }

    fn gene(&self, skill: Skill, stream: &mut Stream) -> Gene {
        Gene { step: stream.below(self.steps as usize) as u32, skill }
    }
}

impl Variation<Vec<Gene>> for Genetics {
    fn cross(&self, child: &mut Vec<Gene>, mate: &Vec<Gene>, _: [usize; 2], stream: &mut Stream) {
        operators::one_point(child, mate, stream);
    }

    fn mutate(&self, child: &mut Vec<Gene>, _: [usize; 2], stream: &mut Stream) {
        operators::each_with_chance(child, self.mutation, stream, |gene, stream| {
            *gene = self.gene(*stream.pick(&self.stock).unwrap_or(&gene.skill), stream);
        });
    }
}

pub(super) struct Genetic {
    population: Population<Vec<Gene>>,
    genetics: Genetics,
    /// The genome being walked, latest step first.
    agenda: Vec<Gene>,
}

impl Genetic {
    pub fn new<R: Rules>(walk: &Walk<R>, settings: &Settings, seed: Seed) -> Self {
        let stock = walk.offered.iter().flat_map(|&(skill, supply)| vec![skill; supply as usize]);
        let mut genetics = Genetics {
            steps: walk.given.steps,
            stock: stock.collect(),
            mutation: settings.mutation,
        };
        let mut stream = seed.stream();
        let founders =
            (0..settings.population).map(|_| genetics.founder(settings.max_genes, &mut stream));
        let mut breeding = Breeding::default();
        breeding.selection = Selection::Roulette;
        breeding.crossover = settings.crossover;
        breeding.elites = 0;
        let population = Population::new(founders.collect(), breeding, stream)
            .expect("the settings are checked");
        Self { population, genetics, agenda: Vec::new() }
    }

    /// Walks the member in `slot`. Of the genes for one step, the first that takes effect counts.
    pub fn send<R: Rules>(&mut self, slot: usize, walk: &mut Walk<R>) -> End {
        self.agenda.clone_from(&self.population.ask()[slot]);
        self.agenda.sort_by_key(|gene| gene.step);
        self.agenda.reverse();
        walk.restart();
        loop {
            let (step, mut given) = (walk.now.step, false);
            while let Some(gene) = self.agenda.pop_if(|gene| gene.step == step) {
                given = given || walk.give(gene.skill);
            }
            if !self.agenda.is_empty() {
                walk.stay_alert();
            }
            if let Some(end) = walk.step() {
                return end;
            }
        }
    }

    pub fn end_round(&mut self, fitness: &[f64]) {
        self.population.tell(fitness, &self.genetics).expect("each member has a finite fitness");
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::published::Paper;
    use crate::tiles::Level;

    #[test]
    fn genomes_vary_in_length_and_keep_within_the_limits() {
        let level: Level = "time: 50\nbasher: 30\nminer: 1\n>#E\n===".parse().unwrap();
        let settings = Settings { population: 300, ..Settings::of(Paper::Of2013) };
        let mut genetic = Genetic::new(&Walk::new(&level, 0), &settings, Seed::new(0));
        let miners =
            |genome: &Vec<Gene>| genome.iter().filter(|gene| gene.skill == Skill::Miner).count();
        assert_eq!(genetic.population.ask().iter().map(miners).max(), Some(1));

        genetic.end_round(&[0.0; 300]);
        let genomes = genetic.population.ask();
        let lengths = || genomes.iter().map(Vec::len);
        assert_eq!((lengths().min(), lengths().max()), (Some(1), Some(20)));
        assert_eq!(genomes.iter().flatten().map(|gene| gene.step).max(), Some(49));
    }

    #[test]
    fn a_late_gene_still_frees_a_leader_that_walks_in_circles() {
        let level: Level = "basher: 1\n>#E\n===".parse().unwrap();
        let mut walk = Walk::new(&level, 0);
        let mut genetic = Genetic::new(&walk, &Settings::of(Paper::Of2013), Seed::new(0));
        let genomes = [501, 500].map(|step| vec![Gene { step, skill: Skill::Basher }; 2]);
        genetic.population = Population::new(
            [&genomes[..], &genomes].concat(),
            Breeding::default(),
            Seed::new(0).stream(),
        )
        .unwrap();
        // The leader faces the wall on odd steps only.
        assert_eq!([0, 1].map(|slot| genetic.send(slot, &mut walk)), [End::Exit, End::Trapped]);
    }
}
