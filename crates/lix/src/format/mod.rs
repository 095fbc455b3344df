//! Lix's text files.

mod level;
mod lines;
mod replay;
mod settings;

pub(crate) use level::{Blueprint, read_level};
pub use level::{LevelError, required_by};
pub use lines::Warning;
pub(crate) use lines::{INDENTED, Line, for_each_line};
pub(crate) use replay::{Action, Command, Handicap, PATIENCE};
pub use replay::{LevelLink, Replay};
pub(crate) use settings::Settings;
