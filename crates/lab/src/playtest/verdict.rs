//! What a game says of a replay.

use std::fmt;

use formicary_playtest::Tick;
use serde::{Serialize, Serializer};

/// How a replay ended, or why it was not played. It prints as in Lix: `OK`, `FAIL-T` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Status {
    /// Enough lemmings were saved.
    Won,
    /// No lemming is left.
    Failed,
    /// The time ran out.
    TimedOut,
    /// The real game would crash.
    Crashed,
    /// The replay was still running at our limit of ticks.
    TooLong,
    /// The replay cannot be read, or names no level.
    NoPointer,
    /// The replay has several players.
    Multiplayer,
    /// The level that it names cannot be read.
    NoLevel,
    /// That level cannot be played.
    BadLevel,
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Won => "OK",
            Self::Failed => "FAIL",
            Self::TimedOut => "FAIL-T",
            Self::Crashed => "CRASH",
            Self::TooLong => "TOO-LONG",
            Self::NoPointer => "NO-PTR",
            Self::Multiplayer => "MULTI",
            Self::NoLevel => "NO-LEV",
            Self::BadLevel => "BADLEV",
        })
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// How a replay stood when the verifier stopped, which is as soon as enough lemmings are saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Why it stopped.
    pub status: Status,
    /// Lemmings saved.
    pub saved: usize,
    /// Lemmings that had to be saved.
    pub required: usize,
    /// Skills spent.
    pub skills_used: u32,
    /// The game's clock.
    pub ticks_used: Tick,
    /// For every status but a win: the cause and, where known, the fix.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

impl Verdict {
    /// The verdict on a replay that was not played.
    pub fn unplayed(status: Status, required: usize, message: impl ToString) -> Self {
        let message = Some(message.to_string());
        Self { status, saved: 0, required, skills_used: 0, ticks_used: 0, message }
    }
}

/// Why a replay or a level cannot be played.
#[derive(Clone, Debug)]
pub(crate) struct Refusal {
    pub status: Status,
    /// As the game's verifier would print it.
    pub required: usize,
    pub cause: String,
    /// The files are sound, but the level is no longer where the replay expects it.
    pub is_stale: bool,
}

impl Refusal {
    /// Lix prints the quota of an empty level when it has read none.
    const DEFAULT_REQUIRED: usize = 20;

    pub fn new(status: Status, cause: impl ToString) -> Self {
        Self { status, required: Self::DEFAULT_REQUIRED, cause: cause.to_string(), is_stale: false }
    }
}
