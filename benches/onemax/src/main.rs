//! OneMax with 100 bits and 100 members, on one thread, in three crates by turns.
//!
//! `cargo run --release --manifest-path benches/onemax/Cargo.toml`
//!
//! All use tournaments of 3, one-point crossover at 90 %, about one flipped bit a child and 100
//! children a generation. `genetic_algorithm` flips exactly one bit and `radiate` tries each bit,
//! so ours runs both ways.

use std::time::Instant;

const BITS: usize = 100;
const MEMBERS: usize = 100;
const GENERATIONS: usize = 1000;
const REPEATS: u64 = 11;

fn ones(bits: &[bool]) -> u8 {
    bits.iter().map(|&bit| u8::from(bit)).sum()
}

mod ours {
    use formicary_search::{Breeding, Population, Seed, Stream, Variation, operators};

    use super::{BITS, GENERATIONS, MEMBERS, ones};

    struct Flip<const EACH_BIT: bool>;

    impl<const EACH_BIT: bool> Variation<Vec<bool>> for Flip<EACH_BIT> {
        fn cross(&self, child: &mut Vec<bool>, mate: &Vec<bool>, _: [usize; 2], s: &mut Stream) {
            operators::one_point(child, mate, s);
        }

        fn mutate(&self, child: &mut Vec<bool>, _: [usize; 2], stream: &mut Stream) {
            if EACH_BIT {
                operators::each_with_chance(child, 0.01, stream, |bit, _| *bit ^= true);
            } else {
                child[stream.below(BITS)] ^= true;
            }
        }
    }

    pub fn run<const EACH_BIT: bool>(seed: u64) -> f64 {
        let mut stream = Seed::new(seed).stream();
        let founder = |_| (0..BITS).map(|_| stream.chance(0.5)).collect();
        let founders: Vec<Vec<bool>> = (0..MEMBERS).map(founder).collect();
        let mut breeding = Breeding::default();
        (breeding.elites, breeding.twins) = (0, true);
        let mut population = Population::new(founders, breeding, stream).unwrap();
        let mut best = 0.0;
        for _ in 0..GENERATIONS {
            let fitness: Vec<f64> = population.ask().iter().map(|bits| ones(bits).into()).collect();
            best = fitness.iter().copied().fold(best, f64::max);
            population.tell(&fitness, &Flip::<EACH_BIT>).unwrap();
        }
        best
    }
}

mod with_genetic_algorithm {
    use genetic_algorithm::strategy::evolve::prelude::*;

    use super::{BITS, GENERATIONS, MEMBERS, ones};

    #[derive(Clone, Debug)]
    struct Ones;

    impl Fitness for Ones {
        type Genotype = BinaryGenotype;

        fn calculate_for_chromosome(
            &mut self,
            chromosome: &FitnessChromosome<Self>,
            _: &BinaryGenotype,
        ) -> Option<FitnessValue> {
            Some(ones(&chromosome.genes).into())
        }
    }

    pub fn run(seed: u64) -> f64 {
        // Hashing serves a fitness cache that none of the three uses here.
        let genotype = BinaryGenotype::builder().with_genes_size(BITS).with_genes_hashing(false);
        let evolve = Evolve::builder()
            .with_genotype(genotype.build().unwrap())
            .with_select(SelectTournament::new(0.5, 0.0, 3))
            .with_crossover(CrossoverSinglePoint::new(1.0, 0.9))
            .with_mutate(MutateSingleGene::new(1.0))
            .with_fitness(Ones)
            .with_target_population_size(MEMBERS)
            .with_max_generations(GENERATIONS)
            .with_rng_seed_from_u64(seed);
        evolve.call().unwrap().best_fitness_score().unwrap() as f64
    }
}

mod with_radiate {
    use radiate::prelude::*;

    use super::{BITS, GENERATIONS, MEMBERS, ones};

    pub fn run(seed: u64) -> f64 {
        random_provider::scoped_seed(seed, || {
            let engine = GeneticEngine::builder()
                .codec(BitCodec::vector(BITS))
                .population_size(MEMBERS)
                .offspring_fraction(1.0)
                .max_age(GENERATIONS)
                .offspring_selector(TournamentSelector::new(3))
                .crossover(MultiPointCrossover::new(0.9, 1))
                // It draws a bit afresh, which flips it half the time.
                .mutator(UniformMutator::new(0.02))
                .fitness_fn(|bits: Vec<bool>| f32::from(ones(&bits)))
                .build();
            engine
                .iter()
                .limit(Limit::Generation(GENERATIONS))
                .last()
                .unwrap()
                .score()
                .as_f32()
                .into()
        })
    }
}

fn main() {
    let names = ["ours, one bit", "genetic_algorithm", "ours, each bit", "radiate"];
    let runs =
        [ours::run::<false>, with_genetic_algorithm::run, ours::run::<true>, with_radiate::run];
    let mut samples = runs.map(|_| Vec::new());
    for seed in 0..REPEATS {
        for (run, samples) in runs.iter().zip(&mut samples) {
            let start = Instant::now();
            let best = run(seed);
            samples.push((start.elapsed(), best));
        }
    }
    println!("{:20}{:>26}{:>12}", "", "microseconds a generation", "worst best");
    for (name, mut samples) in names.into_iter().zip(samples) {
        samples.sort_by_key(|&(time, _)| time);
        let median = samples[samples.len() / 2].0.as_secs_f64() * 1e6 / GENERATIONS as f64;
        let worst = samples.iter().map(|&(_, best)| best).fold(f64::INFINITY, f64::min);
        println!("{name:20}{median:26.1}{worst:12}");
    }
}
