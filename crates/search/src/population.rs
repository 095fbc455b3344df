//! A generational genetic algorithm whose caller owns the loop.

use serde::{Deserialize, Serialize};

use crate::{Selection, Stream, fittest_first};

/// How genomes of type `G` are crossed and mutated; [`operators`](crate::operators) has the parts.
///
/// `parents` are slots in the generation just judged, for operators that know more about a member
/// than its genes. The child began as a copy of the first.
pub trait Variation<G> {
    /// Mixes genes of `mate` into `child`.
    ///
    /// A twin is crossed the other way round with the same random numbers, so it gets the genes
    /// that the first child left.
    fn cross(&self, child: &mut G, mate: &G, parents: [usize; 2], stream: &mut Stream);

    /// Mutates `child`. Called for every child, so the rate is the operator's own business.
    fn mutate(&self, child: &mut G, parents: [usize; 2], stream: &mut Stream);
}

/// How one generation gives rise to the next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Breeding {
    /// How parents are chosen.
    pub selection: Selection,
    /// The chance that a mating crosses the parents instead of copying them. Usually 0.9.
    pub crossover: f64,
    /// How many of the fittest go on unchanged, in the first slots. More forget and explore less.
    pub elites: usize,
    /// Whether a mating has two complementary children instead of one.
    pub twins: bool,
    /// Whether a member may mate with itself.
    pub selfing: bool,
}

impl Default for Breeding {
    fn default() -> Self {
        let selection = Selection::Tournament(3);
        Self { selection, crossover: 0.9, elites: 2, twins: false, selfing: true }
    }
}

/// Why a population cannot be made or advanced. It is left as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum PopulationError {
    #[error("a population needs more members than its {elites} elites, but has {members}")]
    TooSmall { members: usize, elites: usize },
    #[error("the crossover rate must be between 0 and 1, but is {0}")]
    Crossover(f64),
    #[error("expected a fitness for each of the {members} members, but got {told}")]
    Count { members: usize, told: usize },
    #[error("fitness must be finite, but member {slot} has {fitness}")]
    Fitness { slot: usize, fitness: f64 },
}

/// A population that is asked for its members and told their fitness.
///
/// Whoever judges them may be a simulation, a cluster or a person playing. The whole state, random
/// stream included, saves through serde.
///
/// ```
/// use formicary_search::{Breeding, Population, Seed, Stream, Variation, operators};
///
/// struct Bits;
///
/// impl Variation<Vec<bool>> for Bits {
///     fn cross(&self, child: &mut Vec<bool>, mate: &Vec<bool>, _: [usize; 2], stream: &mut Stream) {
///         operators::one_point(child, mate, stream);
///     }
///     fn mutate(&self, child: &mut Vec<bool>, _: [usize; 2], stream: &mut Stream) {
///         operators::each_with_chance(child, 0.05, stream, |bit, _| *bit = !*bit);
///     }
/// }
///
/// let ones = |bits: &Vec<bool>| bits.iter().filter(|&&bit| bit).count() as f64;
/// let founders = vec![vec![false; 20]; 30];
/// let mut population = Population::new(founders, Breeding::default(), Seed::new(0).stream())?;
/// for _ in 0..60 {
///     let fitness: Vec<f64> = population.ask().iter().map(ones).collect();
///     population.tell(&fitness, &Bits)?;
/// }
/// assert_eq!(ones(&population.ask()[0]), 20.0);
/// # Ok::<(), formicary_search::PopulationError>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Population<G> {
    members: Vec<G>,
    breeding: Breeding,
    generation: u64,
    stream: Stream,
    /// The generation before, kept so that children reuse its memory.
    #[serde(skip, default = "Vec::new")]
    nursery: Vec<G>,
}

impl<G: Clone> Population<G> {
    /// Starts from `founders`, whose number the population keeps.
    pub fn new(
        founders: Vec<G>,
        breeding: Breeding,
        stream: Stream,
    ) -> Result<Self, PopulationError> {
        let population =
            Self { members: founders, breeding, generation: 0, stream, nursery: Vec::new() };
        population.check()?;
        Ok(population)
    }

    /// The members that await a fitness.
    pub fn ask(&self) -> &[G] {
        &self.members
    }

    /// How many generations have been judged.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Takes a fitness for each member, higher being better, and breeds the next generation.
    pub fn tell(
        &mut self,
        fitness: &[f64],
        variation: &impl Variation<G>,
    ) -> Result<(), PopulationError> {
        // A loaded population has not been through `new`.
        self.check()?;
        if fitness.len() != self.members.len() {
            let (members, told) = (self.members.len(), fitness.len());
            return Err(PopulationError::Count { members, told });
        }
        if let Some(slot) = fitness.iter().position(|value| !value.is_finite()) {
            return Err(PopulationError::Fitness { slot, fitness: fitness[slot] });
        }
        self.breed(fitness, variation);
        std::mem::swap(&mut self.members, &mut self.nursery);
        self.generation += 1;
        Ok(())
    }

    fn check(&self) -> Result<(), PopulationError> {
        let (members, Breeding { elites, crossover, .. }) = (self.members.len(), self.breeding);
        if members <= elites {
            Err(PopulationError::TooSmall { members, elites })
        } else if !(0.0..=1.0).contains(&crossover) {
            Err(PopulationError::Crossover(crossover))
        } else {
            Ok(())
        }
    }

    fn breed(&mut self, fitness: &[f64], variation: &impl Variation<G>) {
        let Self { members, breeding, stream, nursery, .. } = self;
        if nursery.len() != members.len() {
            nursery.clone_from(members);
        }
        let (elites, children) = nursery.split_at_mut(breeding.elites);
        if !elites.is_empty() {
            for (elite, slot) in elites.iter_mut().zip(fittest_first(fitness)) {
                elite.clone_from(&members[slot]);
            }
        }
        let selector = breeding.selection.among(fitness);
        for litter in children.chunks_mut(if breeding.twins { 2 } else { 1 }) {
            let first = selector.pick(stream);
            let second = match breeding.selfing {
                true => selector.pick(stream),
                false => selector.pick_other(first, stream),
            };
            let orders = [[first, second], [second, first]];
            let cuts = stream.chance(breeding.crossover).then(|| stream.clone());
            for (child, parents) in litter.iter_mut().zip(orders) {
                child.clone_from(&members[parents[0]]);
                if let Some(cuts) = &cuts {
                    stream.clone_from(cuts);
                    variation.cross(child, &members[parents[1]], parents, stream);
                }
            }
            for (child, parents) in litter.iter_mut().zip(orders) {
                variation.mutate(child, parents, stream);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Seed, operators};

    /// One-point crossover, and flips at this rate.
    struct Bits(f64);

    impl Variation<Vec<u8>> for Bits {
        fn cross(&self, child: &mut Vec<u8>, mate: &Vec<u8>, _: [usize; 2], stream: &mut Stream) {
            operators::one_point(child, mate, stream);
        }

        fn mutate(&self, child: &mut Vec<u8>, _: [usize; 2], stream: &mut Stream) {
            operators::each_with_chance(child, self.0, stream, |bit, _| *bit ^= 1);
        }
    }

    fn found(founders: Vec<Vec<u8>>, breeding: Breeding) -> Population<Vec<u8>> {
        Population::new(founders, breeding, Seed::new(1).stream()).unwrap()
    }

    fn evolve(population: &mut Population<Vec<u8>>, generations: usize) {
        for _ in 0..generations {
            let ones = |bits: &Vec<u8>| f64::from(bits.iter().sum::<u8>());
            let fitness: Vec<f64> = population.ask().iter().map(ones).collect();
            population.tell(&fitness, &Bits(0.05)).unwrap();
        }
    }

    #[test]
    fn saving_and_loading_changes_nothing() {
        let mut straight = found(vec![vec![0; 40]; 9], Breeding::default());
        evolve(&mut straight, 3);
        let mut loaded = serde_json::from_str(&serde_json::to_string(&straight).unwrap()).unwrap();
        evolve(&mut straight, 4);
        evolve(&mut loaded, 4);
        assert_eq!((loaded.ask(), loaded.generation()), (straight.ask(), 7));
    }

    #[test]
    fn elites_go_on_unchanged_and_first() {
        let mut population = found(vec![vec![0], vec![2], vec![4]], Breeding::default());
        population.tell(&[2.0, 1.0, 3.0], &Bits(1.0)).unwrap();
        assert_eq!(population.ask()[..2], [[4], [0]]);
    }

    #[test]
    fn twins_share_out_their_parents_genes() {
        let breeding = Breeding {
            crossover: 1.0,
            elites: 0,
            twins: true,
            selfing: false,
            ..Breeding::default()
        };
        let mut population = found(vec![vec![0; 9], vec![1; 9]], breeding);
        population.tell(&[0.0, 0.0], &Bits(0.0)).unwrap();
        let [first, second] = population.ask() else { panic!("the size changed") };
        assert_ne!(first[0], first[8]);
        assert!(first.iter().zip(second).all(|(a, b)| a != b));
    }

    #[test]
    fn bad_fitness_is_refused_and_harms_nothing() {
        let mut population = found(vec![vec![0]; 3], Breeding::default());
        let short = population.tell(&[1.0], &Bits(1.0));
        assert_eq!(short, Err(PopulationError::Count { members: 3, told: 1 }));
        let undefined = population.tell(&[1.0, f64::NAN, 1.0], &Bits(1.0));
        assert!(matches!(undefined, Err(PopulationError::Fitness { slot: 1, .. })));
        assert_eq!(population.generation(), 0);
    }

    #[test]
    fn a_population_of_elites_only_is_refused() {
        let refused = Population::new(vec![0, 1], Breeding::default(), Seed::new(0).stream());
        assert_eq!(refused.err(), Some(PopulationError::TooSmall { members: 2, elites: 2 }));
    }
}
