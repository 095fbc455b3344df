//! What the audit of a level leaves behind for a later run to resume from.

use std::path::Path;

use formicary_playtest::Restrictions;
use serde::{Deserialize, Serialize};

use super::{AuditTask, Audited, Sitting};
use crate::files;
use crate::playtest::folder::Series;
use crate::playtest::{Game, Limit, Status, portable};

const FORMAT: u32 = 1;

/// All that a level's result depends on, but for the tiles.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Request {
    limit: Limit,
    seed: u64,
    restrictions: Restrictions,
    pictures: bool,
    folder: String,
    /// The level and the intended replays, each with its checksum.
    files: Vec<(String, u32)>,
}

/// It is written last, so it marks the level as done.
#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    format: u32,
    request: Request,
    outcome: Audited,
}

impl Record {
    pub fn new(request: Request, outcome: Audited) -> Self {
        Self { format: FORMAT, request, outcome }
    }
}

impl<G: Game> Sitting<'_, G> {
    pub(super) fn request(&self, task: &AuditTask) -> Request {
        // A built-in level has no file, and never changes.
        let level = files::read_bytes(self.level).unwrap_or_default();
        let replays = task.intended.iter().map(|case| (case.path.as_path(), case.text.as_bytes()));
        let inputs = [(self.level, level.as_slice())].into_iter().chain(replays);
        Request {
            limit: self.audit.limit,
            seed: self.audit.seed,
            restrictions: self.audit.restrictions.clone(),
            pictures: self.audit.pictures,
            folder: portable(&self.folder.path),
            files: inputs.map(|(path, bytes)| (portable(path), crc32fast::hash(bytes))).collect(),
        }
    }

    /// The result of an earlier search, if it answers `request` and its replays still win. A record
    /// that is absent, damaged or of another format only means that the level is searched again.
    pub(super) fn earlier(&self, request: &Request) -> Option<Audited> {
        let bytes = files::read_bytes(&self.folder.path.join(Series::BACKROUTES.marker)).ok()?;
        let record: Record = serde_json::from_slice(&bytes).ok()?;
        let outcome = &record.outcome;
        let wins = |path: &String| {
            let text = files::read_text(Path::new(path));
            text.is_ok_and(|text| self.game.play(&text, |_, _| {}).status == Status::Won)
        };
        let holds = record.format == FORMAT
            && record.request == *request
            && !outcome.interrupted
            && outcome.report.as_ref().is_some_and(|page| Path::new(page).is_file())
            && outcome.intended.iter().all(|own| wins(&own.replay))
            && outcome.backroutes.iter().all(|finding| wins(&finding.replay));
        holds.then_some(record.outcome)
    }
}
