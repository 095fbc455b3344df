//! The skills of the genre. A game offers some of them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Something that the player can tell a lemming to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Skill {
    /// Turns a walker round, or ends a job.
    Walker,
    /// Walks twice as fast from now on.
    Runner,
    /// Climbs walls from now on.
    Climber,
    /// Survives long falls from now on.
    Floater,
    /// Dies and leaves a crater.
    Imploder,
    /// Dies, leaves a crater and, in some games, throws its neighbours.
    Exploder,
    /// Stands still and turns the others round.
    Blocker,
    /// Builds a stair.
    Builder,
    /// Builds a level bridge.
    Platformer,
    /// Tunnels straight ahead.
    Basher,
    /// Tunnels ahead and down.
    Miner,
    /// Digs straight down.
    Digger,
    /// Jumps once.
    Jumper,
    /// Throws the lemmings in front of it.
    Batter,
    /// Turns into a block of earth.
    Cuber,
}

impl Skill {
    /// The number of skills. `skill as usize` is below it.
    pub const COUNT: usize = Self::ALL.len();

    /// Every skill.
    pub const ALL: &[Self] = &[
        Self::Walker,
        Self::Runner,
        Self::Climber,
        Self::Floater,
        Self::Imploder,
        Self::Exploder,
        Self::Blocker,
        Self::Builder,
        Self::Platformer,
        Self::Basher,
        Self::Miner,
        Self::Digger,
        Self::Jumper,
        Self::Batter,
        Self::Cuber,
    ];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Walker => "walker",
            Self::Runner => "runner",
            Self::Climber => "climber",
            Self::Floater => "floater",
            Self::Imploder => "imploder",
            Self::Exploder => "exploder",
            Self::Blocker => "blocker",
            Self::Builder => "builder",
            Self::Platformer => "platformer",
            Self::Basher => "basher",
            Self::Miner => "miner",
            Self::Digger => "digger",
            Self::Jumper => "jumper",
            Self::Batter => "batter",
            Self::Cuber => "cuber",
        }
    }

    /// Whether it costs the life of the lemming that takes it.
    pub(crate) fn is_fatal(self) -> bool {
        matches!(self, Self::Imploder | Self::Exploder | Self::Cuber)
    }

    /// Whether it helps only the lemming that takes it.
    pub(crate) fn is_personal(self) -> bool {
        matches!(self, Self::Climber | Self::Floater | Self::Jumper | Self::Walker | Self::Runner)
    }

    /// The skill of this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|skill| skill.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
