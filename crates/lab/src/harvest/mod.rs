//! Harvesters: scenario files, runs with their pictures and report, and the built-in study.

mod experiment;
mod findings;
mod input;
mod report;
mod run;
mod session;

pub use experiment::{Harvest, study};
pub use input::Input;
pub use report::report;
pub use run::{Record, Run, RunError};
pub use session::Session;
