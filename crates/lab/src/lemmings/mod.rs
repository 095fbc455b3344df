//! The two Lemmings papers: their tile levels on disk and in pictures, and their experiments.

mod claims;
mod experiment;
mod keys;
mod papers;
mod picture;

pub(crate) use experiment::Lemmings;
pub(crate) use papers::{Empirical, Of2013};
pub use papers::{example, study};
