//! The Lemmings of González-Pardo and Camacho's papers: a grid of air, earth and steel.
//!
//! A lemming fills one cell and moves one cell a tick. `docs/tiles.md` has the rules and formats.
//!
//! ```
//! use formicary_playtest::Rules;
//! use formicary_playtest::tiles::{Level, Replay};
//!
//! let level: Level = "
//!     lemmings: 2
//!     basher: 1
//!     >.#.E
//!     =====
//! ".parse()?;
//! let replay: Replay = "level: wall.txt\n3 0 basher".parse()?;
//! assert_eq!(level.tally(&level.play(&replay.assignments)).saved, 2);
//! # Ok::<(), formicary_playtest::tiles::ReadError>(())
//! ```

mod built_in;
mod game;
mod grid;
mod level;
mod moves;
mod physics;
mod replay;
mod sketch;
mod text;

pub use built_in::{BuiltIn, Complexity};
pub use game::State;
pub use level::Level;
pub use replay::Replay;
#[doc(hidden)]
pub use sketch::Sketch;
pub use text::ReadError;

use crate::Skill;

/// The game's eight skills.
pub const SKILLS: &[Skill] = &[
    Skill::Climber,
    Skill::Floater,
    Skill::Exploder,
    Skill::Blocker,
    Skill::Builder,
    Skill::Basher,
    Skill::Miner,
    Skill::Digger,
];
