//! Playtesting jobs for any [`Game`]: solve and audit levels, verify and repair replays, and draw them.

mod audit;
mod budget;
mod case;
mod challenges;
mod episode;
mod folder;
mod game;
mod inputs;
mod library;
mod open_level;
mod picture;
mod repair;
mod show;
mod solve;
mod stage;
mod survey;
mod verdict;
mod verify;

pub use audit::{
    Audit, AuditStatus, AuditTask, AuditTasks, Audited, Finding, Intended, Known, timing_windows,
};
pub use budget::{Limit, Progress};
pub use challenges::{Best, options_for};
pub use episode::Episode;
pub(crate) use game::Editable;
pub use game::Game;
pub use inputs::{Input, Wanted, find_inputs};
pub(crate) use inputs::{from_here, is_level_file, portable, spellings, text_files};
pub use library::Library;
pub(crate) use library::{AnyLevel, LevelFile, Recording, with_game};
pub use open_level::OpenLevel;
pub use picture::{Mark, Moment, Playthrough};
pub use repair::{Repair, RepairStatus, Repaired};
pub use show::{Show, Shown};
pub use solve::{Method, Outcome, Pack, Request, Route, Solve, SolveStatus};
pub use stage::{Glimpse, Spectator, Stage};
pub(crate) use verdict::Refusal;
pub use verdict::{Status, Verdict};
pub use verify::{Checked, Verification, trace, uncovered, verify};

/// A number with its noun, such as "1 route" or "2 routes".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
