//! What a run leaves behind for a later one to resume from.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Outcome, Request};
use crate::files::{self, FileError};
use crate::playtest::folder::{Folder, Series};
use crate::playtest::portable;

const FORMAT: u32 = 1;

/// A level's result with what led to it. It is written last, so it marks the level as done.
#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    format: u32,
    pub request: Request,
    pub level_checksum: u32,
    pub outcome: Outcome,
}

impl Record {
    pub fn new(request: Request, level_checksum: u32, outcome: Outcome) -> Self {
        Self { format: FORMAT, request, level_checksum, outcome }
    }

    pub fn keep(&self, folder: &Folder) -> Result<(), FileError> {
        folder.write_json(Series::ROUTES.marker, self)
    }

    /// The record of an earlier run. One that is absent, damaged or of another format only means
    /// that the level is searched again.
    pub fn read(folder: &Folder) -> Option<Self> {
        let bytes = files::read_bytes(&folder.path.join(Series::ROUTES.marker)).ok()?;
        let mut record = serde_json::from_slice::<Self>(&bytes).ok()?;
        // The folder may have moved, or have another path from here.
        let Outcome { replays, pictures, report, best, .. } = &mut record.outcome;
        let best = best.iter_mut().map(|best| &mut best.replay);
        for path in replays.iter_mut().chain(pictures).chain(report).chain(best) {
            *path = portable(&folder.path.join(Path::new(path).file_name().unwrap_or_default()));
        }
        (record.format == FORMAT).then_some(record)
    }
}
