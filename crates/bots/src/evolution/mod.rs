//! Evolving brains through ask and tell, in any simulation.

mod genetic;
mod novelty;
mod strategy;

use std::sync::Arc;

use formicary_search::{Seed, Stream, fittest_first};
use serde::{Deserialize, Serialize};

use crate::bot::Bot;
use crate::checkpoint;
use crate::design::Design;
use crate::error::{Error, within};
use genetic::Genetic;
use novelty::Novelty;
use strategy::Strategy;

const FORMAT: &str = "formicary-evolution";

type Genes = Vec<f32>;

/// How brains are evolved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Search {
    /// The algorithm.
    pub method: Method,
    /// Bots in each generation, at least 4. More give a surer step, and fewer steps.
    pub population: usize,
    /// The chance that a gene mutates. The thesis applies it twice: to a child, then to each of
    /// that child's actions. The evolution strategy varies every gene, and ignores it.
    pub mutation: f64,
    /// The usual size of a mutation, where genes start out between -1 and 1. The thesis draws a
    /// new action instead.
    pub spread: f64,
}

impl Default for Search {
    fn default() -> Self {
        Self { method: Method::Strategy, population: 48, mutation: 0.05, spread: 0.3 }
    }
}

impl Search {
    pub(crate) fn check(&self) -> Result<(), Error> {
        within("search.population", self.population, 4..=10_000)?;
        within("search.mutation", self.mutation, 0.0..=1.0)?;
        within("search.spread", self.spread, 0.001..=10.0)
    }
}

/// An algorithm for evolving brains. Each works with either kind of brain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// An evolution strategy, which moves one brain towards the better of its mutants. The best
    /// for networks.
    Strategy,
    /// Tournaments, elites, uniform crossover and small mutations. The best for tables.
    Genetic,
    /// The thesis's: the better half breeds, by interval crossover and rare bursts of mutation.
    Thesis,
    /// Novelty search, which breeds the bots that end where few others have. For one maze in
    /// which heading for the goal leads astray.
    Novelty,
}

/// How a bot did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// Higher is better. Only the order within a generation counts.
    pub fitness: f64,
    /// Where the bot ended, which only novelty search looks at.
    pub end: [f32; 2],
}

impl Score {
    /// A score for any method but novelty search.
    pub fn new(fitness: f64) -> Self {
        Self::ending_at(fitness, [0.0; 2])
    }

    /// A score for any method.
    pub fn ending_at(fitness: f64, end: [f32; 2]) -> Self {
        Self { fitness, end }
    }
}

/// A search for a brain, in which the caller judges the bots.
///
/// Try every bot of a generation on the same trips, or luck will outweigh skill.
///
/// ```
/// use formicary_bots::{Bot, Design, Error, Evolution, Score, Search};
/// use formicary_search::Seed;
///
/// /// Your game: here an empty world, with the goal behind the start.
/// fn distance_left(mut bot: Bot) -> Result<f32, Error> {
///     let (mut goal, mut readings) = ([-150.0_f32, 40.0], [f32::INFINITY; 10]);
///     for _ in 0..120 {
///         readings[8..].copy_from_slice(&goal);
///         let action = bot.act(&readings)?;
///         let (sin, cos) = action.turn.sin_cos();
///         goal = [goal[0] * cos + goal[1] * sin - action.speed, goal[1] * cos - goal[0] * sin];
///     }
///     Ok(goal[0].hypot(goal[1]))
/// }
///
/// let mut design = Design::default();
/// design.sensors.decide_every = 1;
/// let mut evolution = Evolution::new(&design, &Search::default(), Seed::new(0))?;
/// for _ in 0..30 {
///     let score = |bot| Ok(Score::new(-f64::from(distance_left(bot)?)));
///     let scores = evolution.ask().into_iter().map(score).collect::<Result<Vec<_>, Error>>()?;
///     evolution.tell(&scores)?;
/// }
/// assert!(distance_left(evolution.best())? < 20.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Evolution(pub(crate) State);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    design: Arc<Design>,
    algorithm: Algorithm,
    best: Genes,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Algorithm {
    Strategy(Strategy),
    Genetic(Genetic),
    Novelty(Novelty),
}

/// The genes of one design: how many, and how far from 0 they may go.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Genome {
    length: usize,
    limit: f32,
}

impl Genome {
    fn random(self, stream: &mut Stream) -> Genes {
        (0..self.length).map(|_| stream.between(-1.0, 1.0) as f32).collect()
    }

    /// Moves each gene, with chance `rate`, by a normal step of size `spread`.
    fn mutate(self, genes: &mut [f32], rate: f64, spread: f64, stream: &mut Stream) {
        formicary_search::operators::each_with_chance(genes, rate, stream, |gene, stream| {
            *gene = self.hold(*gene + (spread * stream.normal()) as f32);
        });
    }

    /// Clamps, since full speed and the sharpest turn are often the best actions.
    fn hold(self, gene: f32) -> f32 {
        gene.clamp(-self.limit, self.limit)
    }
}

impl Evolution {
    /// Starts from random brains.
    pub fn new(design: &Design, search: &Search, seed: Seed) -> Result<Self, Error> {
        design.check()?;
        search.check()?;
        let genome = Genome { length: design.gene_count(), limit: design.gene_limit() };
        let stream = seed.child("evolution").stream();
        let algorithm = match search.method {
            Method::Strategy => Algorithm::Strategy(Strategy::new(genome, *search, stream)),
            Method::Novelty => Algorithm::Novelty(Novelty::new(genome, *search, stream)),
            Method::Genetic | Method::Thesis => {
                Algorithm::Genetic(Genetic::new(genome, *search, stream))
            }
        };
        let best = algorithm.candidates()[0].clone();
        Ok(Self(State { design: Arc::new(design.clone()), algorithm, best }))
    }

    /// The bots of this generation. Asking again gives the same ones.
    pub fn ask(&self) -> Vec<Bot> {
        self.0.algorithm.candidates().iter().map(|genes| self.bot(genes)).collect()
    }

    /// Takes a score for each bot, in the order of [`ask`](Self::ask), and breeds the next
    /// generation. After an error nothing has changed.
    pub fn tell(&mut self, scores: &[Score]) -> Result<(), Error> {
        let State { algorithm, best, .. } = &mut self.0;
        let expected = algorithm.candidates().len();
        if scores.len() != expected {
            return Err(Error::ScoreCount { expected, found: scores.len() });
        }
        let is_finite = |s: &Score| s.fitness.is_finite() && s.end.iter().all(|x| x.is_finite());
        if let Some(index) = scores.iter().position(|score| !is_finite(score)) {
            return Err(Error::ScoreValue { index });
        }
        let fitness: Vec<f64> = scores.iter().map(|score| score.fitness).collect();
        best.clone_from(&algorithm.candidates()[fittest_first(&fitness)[0]]);
        match algorithm {
            Algorithm::Genetic(genetic) => genetic.tell(&fitness),
            Algorithm::Novelty(novelty) => novelty.tell(scores),
            Algorithm::Strategy(strategy) => {
                strategy.tell(&fitness);
                best.clone_from(strategy.average());
            }
        }
        Ok(())
    }

    /// The most promising bot: the fittest of the last generation or, for the evolution strategy,
    /// the average of the recent ones. Try it on fresh trips before you trust it.
    pub fn best(&self) -> Bot {
        self.bot(&self.0.best)
    }

    /// The text of a checkpoint.
    pub fn save(&self) -> String {
        checkpoint::save(FORMAT, &self.0)
    }

    /// Goes on from where [`save`](Self::save) was called.
    pub fn load(saved: &str) -> Result<Self, Error> {
        checkpoint::load(FORMAT, saved).map(Self)
    }

    fn bot(&self, genes: &[f32]) -> Bot {
        Bot::new(self.0.design.clone(), genes.into())
    }
}

impl Algorithm {
    fn candidates(&self) -> &[Genes] {
        match self {
            Self::Strategy(strategy) => strategy.candidates(),
            Self::Genetic(genetic) => genetic.candidates(),
            Self::Novelty(novelty) => novelty.candidates(),
        }
    }
}
