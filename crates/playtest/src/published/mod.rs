//! The three methods of González-Pardo and Camacho's Lemmings papers, for any [`Rules`].
//!
//! One lemming, the leader, gets all the skills, and the papers' fitness assumes that the others
//! follow it. So a *path* is whatever brings the leader to an exit, and only one that also wins
//! with the whole crowd is a *solution*. `docs/papers.md` says how the papers' gaps are filled.
//!
//! ```
//! use formicary_playtest::published::{Method, Paper, Search, Settings};
//! use formicary_playtest::tiles::Level;
//! use formicary_search::Seed;
//!
//! let level: Level = "time: 50\nbasher: 1\n>.#.E\n=====".parse()?;
//! let settings = Settings::of(Paper::Of2013).check()?;
//! let mut search = Search::new(&level, Method::AntsSense, &settings, Seed::new(0));
//! search.round();
//! assert_eq!(search.paths().iter().filter(|path| path.solution.is_some()).count(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Rules`]: crate::Rules

mod ants;
mod fitness;
mod genetic;
mod graph;
mod paths;
mod search;
mod senses;
mod settings;
mod solver;
mod walk;

pub use graph::{ConstraintGraph, Edge, Pheromone};
pub use paths::Path;
pub use search::{Round, Search};
pub use settings::{CheckedSettings, Method, Paper, Settings, SettingsError};
pub use solver::Solver;
