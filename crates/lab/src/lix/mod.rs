//! Lix's files on disk.

mod amend;
mod diagnosis;
pub mod example;
mod game;
mod installation;
mod installations;

pub(crate) use game::{LixLevel, read_replay};
pub use installation::{Installation, read_text};
pub(crate) use installations::{Installations, is_root};
