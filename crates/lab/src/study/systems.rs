//! The systems that a study file can name.

use super::{Cause, Curve, Experiment, Metric, Plan, Results, Study, StudyError, Table};
use crate::harvest::Harvest;
use crate::lemmings::{Empirical, Lemmings, Of2013};
use crate::page::Page;

const SYSTEMS: &[System] = &[
    // One line a system.
    System::of::<crate::bots::Bots>(),
    System::of::<Lemmings<Empirical>>(),
    System::of::<Lemmings<Of2013>>(),
    System::of::<Harvest>(),
    System::of::<crate::waves::Waves>(),
];

/// An [`Experiment`] without its types.
#[derive(Clone, Copy)]
pub(super) struct System {
    pub name: &'static str,
    pub metrics: &'static [Metric],
    pub curves: &'static [Curve],
    pub plan: fn(&Study) -> Result<Plan, StudyError>,
    pub report: fn(&Results, &mut Page) -> Result<(), Cause>,
    pub summary: fn(&Results) -> Result<Table, Cause>,
}

impl System {
    pub const fn of<E: Experiment>() -> Self {
        Self {
            name: E::SYSTEM,
            metrics: E::METRICS,
            curves: E::CURVES,
            plan: Plan::of::<E>,
            report: E::report,
            summary: E::summary,
        }
    }

    pub fn named(name: &str) -> Result<Self, StudyError> {
        SYSTEMS.iter().copied().find(|system| system.name == name).ok_or_else(|| {
            let known: Vec<_> = SYSTEMS.iter().map(|system| system.name).collect();
            StudyError::System { name: name.to_owned(), known: known.join(", ") }
        })
    }
}
