//! Waves for front ends: simulated campaigns with their reports, a director kept in a file, and
//! the study.

mod pictures;
mod profile;
mod report;
mod simulation;
mod study;
mod study_report;

pub use profile::Profile;
pub use report::charts;
pub use simulation::{LevelRecord, Simulation, SimulationError};
pub(crate) use study::Waves;
pub use study::study;

/// Every report says this.
const CAVEAT: &str = "Simulated players show that a director controls difficulty. They cannot show \
    that its waves are fun: only people can.";
/// Figures leave out the levels before this one, in which a director is still finding the player.
const FIRST_SETTLED_LEVEL: usize = 6;
