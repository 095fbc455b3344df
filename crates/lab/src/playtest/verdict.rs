//! What a game says of a replay.

use std::fmt;

use formicary_playtest::Tick;
use serde::{Deserialize, Serialize};

/// How a replay ended, or why it was not played. It prints as in Lix: `OK`, `FAIL-T` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Status {
    /// Enough lemmings were saved.
    #[serde(rename = "OK")]
    Won,
    /// No lemming is left.
    #[serde(rename = "FAIL")]
    Failed,
    /// The time ran out.
    #[serde(rename = "FAIL-T")]
    TimedOut,
    /// The real game would crash.
    #[serde(rename = "CRASH")]
    Crashed,
    /// The replay was still running at our limit of ticks.
    #[serde(rename = "TOO-LONG")]
    TooLong,
    /// The replay cannot be read, or names no level.
    #[serde(rename = "NO-PTR")]
    NoPointer,
    /// The replay has several players.
    #[serde(rename = "MULTI")]
    Multiplayer,
    /// The level that it names cannot be read.
    #[serde(rename = "NO-LEV")]
    NoLevel,
    /// That level cannot be played.
    #[serde(rename = "BADLEV")]
    BadLevel,
}

impl Status {
    /// Whether the replay was played to an end that is no win.
    pub(crate) fn is_loss(self) -> bool {
        matches!(self, Self::Failed | Self::TimedOut | Self::Crashed)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// How a replay stood when the verifier stopped, which is as soon as enough lemmings are saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

    /// Why not even a tick of the replay can be shown, if that is so.
    pub(crate) fn unplayable(&self) -> Option<&str> {
        let is_unplayable = matches!(self.status, Status::NoPointer | Status::Multiplayer);
        self.message.as_deref().filter(|_| is_unplayable)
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
