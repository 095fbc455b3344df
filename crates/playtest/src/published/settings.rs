//! The methods, the papers and their settings.

use std::fmt;

use formicary_search::{Evaporation, EvaporationError};
use serde::{Deserialize, Serialize};

/// One of the published methods.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// A genetic algorithm over lists of (step, skill).
    Ga,
    /// Ants that try any skill anywhere.
    AntsRandom,
    /// Ants that try only the skills that their surroundings allow.
    AntsSense,
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// One of the two papers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Paper {
    /// "An Empirical Study on CI Algorithms for Video Games Problem-solving".
    #[serde(rename = "empirical")]
    Empirical,
    /// "Environmental influence in bio-inspired game level solver algorithms" (2013).
    #[serde(rename = "2013")]
    Of2013,
}

/// The settings of all three methods. Each method ignores those of the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// Whose fitness function to use.
    pub fitness: Paper,
    /// The individuals or ants, each of which walks once a round.
    pub population: u32,
    /// The generations, or rounds of ants, in a run.
    pub rounds: u32,
    /// The steps that a walk may take (MaxTime) where the level has no time limit.
    pub max_steps: u32,
    /// GA: the longest genome.
    pub max_genes: u32,
    /// GA: the chance that a mating crosses the parents.
    pub crossover: f64,
    /// GA: the chance that a gene is drawn afresh.
    pub mutation: f64,
    /// Ants: the power of the pheromone.
    pub alpha: f64,
    /// Ants: the power of the heuristic.
    pub beta: f64,
    /// Ants: the share of each deposit that fades in a round.
    pub evaporation: f64,
    /// Ants: the weight of using no skill, which the papers leave open. An untried skill weighs
    /// about `base_pheromone`, so more gives longer walks between assignments.
    pub carry_on: f64,
    /// Ants: the pheromone that every choice has without any deposit. The papers leave it open.
    pub base_pheromone: f64,
}

/// A setting outside its range.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SettingsError {
    #[error("`{key}` must be between {least} and {most}, but is {value}")]
    Range { key: &'static str, least: f64, most: f64, value: f64 },
    #[error(transparent)]
    Evaporation(#[from] EvaporationError),
}

/// [`Settings`] that are known to be in range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Settings", into = "Settings")]
pub struct CheckedSettings {
    pub(super) values: Settings,
    pub(super) evaporation: Evaporation,
}

impl Settings {
    /// The settings that `paper` prints.
    pub fn of(paper: Paper) -> Self {
        let (rounds, mutation) = match paper {
            Paper::Empirical => (500, 0.01),
            Paper::Of2013 => (200, 0.1),
        };
        Self {
            fitness: paper,
            population: 100,
            rounds,
            max_steps: 600,
            max_genes: 20,
            crossover: 0.9,
            mutation,
            alpha: 1.0,
            beta: 1.0,
            evaporation: 0.01,
            carry_on: 20.0,
            base_pheromone: 1.0,
        }
    }

    /// Checks every range.
    pub fn check(&self) -> Result<CheckedSettings, SettingsError> {
        for (key, value, least, most) in [
            ("population", self.population.into(), 1.0, 1e5),
            ("rounds", self.rounds.into(), 1.0, 1e7),
            ("max_steps", self.max_steps.into(), 1.0, 1e5),
            ("max_genes", self.max_genes.into(), 1.0, 1e3),
            ("crossover", self.crossover, 0.0, 1.0),
            ("mutation", self.mutation, 0.0, 1.0),
            ("alpha", self.alpha, 0.0, 20.0),
            ("beta", self.beta, 0.0, 20.0),
            ("carry_on", self.carry_on, 0.0, 1e9),
            ("base_pheromone", self.base_pheromone, 0.0, 1e9),
        ] {
            if !(least..=most).contains(&value) {
                return Err(SettingsError::Range { key, least, most, value });
            }
        }
        Ok(CheckedSettings { values: self.clone(), evaporation: self.evaporation.try_into()? })
    }
}

impl TryFrom<Settings> for CheckedSettings {
    type Error = SettingsError;

    fn try_from(settings: Settings) -> Result<Self, SettingsError> {
        settings.check()
    }
}

impl From<CheckedSettings> for Settings {
    fn from(checked: CheckedSettings) -> Self {
        checked.values
    }
}
