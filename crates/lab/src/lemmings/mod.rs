//! The two Lemmings papers: their tile levels on disk and in pictures, and their experiments.

mod claims;
mod experiment;
mod game;
mod keys;
mod papers;
mod picture;
mod runs;

pub(crate) use experiment::Lemmings;
pub(crate) use game::{TileLevel, built_in, is_tile_text, read_replay};
pub(crate) use papers::{Empirical, Of2013};
pub use papers::{easy_levels, example, study};
