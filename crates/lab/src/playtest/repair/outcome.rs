//! The result of repairing one replay, and the page of a run.

use std::fmt;
use std::path::Path;

use formicary_playtest::Assignment;
use serde::Serialize;

use super::Repair;
use crate::files::FileError;
use crate::page::{Cell, Page, Table};
use crate::playtest::folder::{Folder, REPORT};
use crate::playtest::{counted, portable};

/// Whether a replay wins now. It prints as `ok`, `repaired` or `not-repaired`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RepairStatus {
    /// It wins as it is, and nothing was written.
    Ok,
    /// A changed copy wins.
    Repaired,
    /// No change that wins was found.
    #[default]
    NotRepaired,
}

impl fmt::Display for RepairStatus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// The result for one replay. Paths are valid from the working directory.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Repaired {
    /// The replay's path.
    pub replay: String,
    /// The level that it was played on.
    pub level: Option<String>,
    /// Whether it wins now.
    pub status: RepairStatus,
    /// The path of the changed copy.
    pub repaired: Option<String>,
    /// Whether the copy names another level, since the old one is gone.
    pub relinked: bool,
    /// How many assignments were moved, dropped, changed or added.
    pub changed: usize,
    /// Each change, in words.
    pub changes: Vec<String>,
    /// The path of a picture of the changed copy.
    pub picture: Option<String>,
    /// The steps that the search took, which repeat it.
    pub steps: u64,
    /// The time that it took.
    pub seconds: f64,
    /// Whether the user stopped it.
    pub interrupted: bool,
    /// Why the replay is not repaired.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// What takes effect in the winning replay, in order.
    #[serde(skip)]
    pub assignments: Vec<Assignment>,
    /// Whether a file is unreadable or unusable, as opposed to a replay that stays broken.
    #[serde(skip)]
    pub is_bad_input: bool,
    /// Things that did not stop the work, each with its file.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

impl Repair {
    /// Writes a table of the results to the output folder's `report.html`, and gives its path.
    pub fn write_report(&self, results: &[Repaired]) -> Result<String, FileError> {
        let count = |status| results.iter().filter(|result| result.status == status).count();
        let mut page = Page::new(format!("Repair of {}", counted(results.len(), "replay")));
        page.headlines([
            (count(RepairStatus::Ok).to_string(), "won already"),
            (count(RepairStatus::Repaired).to_string(), "repaired"),
            (count(RepairStatus::NotRepaired).to_string(), "not repaired"),
        ]);
        let link = |text: &str, path: &Option<String>| {
            let below = path.as_ref().and_then(|path| Path::new(path).strip_prefix(&self.out).ok());
            below.map_or(Cell::from(""), |below| Cell::link(text, portable(below)))
        };
        let mut table =
            Table::new(["Replay", "Result", "Changes", "New file", "Picture"]).sortable();
        for result in results {
            let badge =
                if result.status == RepairStatus::NotRepaired { Cell::bad } else { Cell::good };
            table.row([
                result.replay.as_str().into(),
                badge(result.status.to_string().replace('-', " ")),
                result.message.clone().unwrap_or_else(|| result.changes.join("; ")).into(),
                link("replay", &result.repaired),
                link("picture", &result.picture),
            ]);
        }
        page.table(&table);
        Folder::new(self.out.clone(), &self.replays).write(REPORT, page.html())
    }
}
