//! What it takes to audit a level on another machine, and to report on it here.

use std::path::{Path, PathBuf};

use formicary_playtest::Window;
use serde::Deserialize;

use super::{Audit, AuditStatus, AuditTask, Audited, Finding, Intended};
use crate::files::{self, FileError};
use crate::playtest::case::Case;
use crate::playtest::{Library, Route, Status, Verdict};

impl AuditTask {
    /// Its intended replays.
    #[doc(hidden)]
    pub fn replays(&self) -> Vec<PathBuf> {
        self.intended.iter().map(|case| case.path.clone()).collect()
    }

    /// Every file that its audit reads, tile images included, unless its level cannot be opened.
    #[doc(hidden)]
    pub fn files(&self, lix_root: Option<&Path>) -> Option<Vec<PathBuf>> {
        // A library that has been used would not read its tiles again.
        let library = Library::new(lix_root).ok()?;
        let (opened, files) = files::noting_reads(|| {
            let (level, _) = self.intended[0].open(&library, &mut Vec::new()).ok()?;
            self.intended.iter().for_each(|case| drop(library.read_replay(&case.path)));
            for finding in &self.known {
                // Retiming is guided by the level as it was: the one embedded, or the one named.
                finding.embedded(&library, level.lix_root.clone());
                drop(Case::read(&library, &finding.path, None).open(&library, &mut Vec::new()));
            }
            Some(())
        });
        opened.map(|()| files)
    }
}

/// As much of a level's JSON as the page of a pack shows.
#[derive(Deserialize)]
struct Line {
    status: String,
    title: String,
    backroutes: Vec<Backroute>,
    intended: Vec<Timing>,
    smells: Vec<String>,
    seconds: f64,
    report: Option<String>,
    message: Option<String>,
}

#[derive(Deserialize)]
struct Backroute {
    summary: String,
    #[serde(flatten)]
    route: Route,
}

#[derive(Deserialize)]
struct Timing {
    windows: Vec<Window>,
}

impl From<Line> for Audited {
    fn from(line: Line) -> Self {
        use AuditStatus::{Backroutes, IntentFails, NoneFound};
        let Line { status, title, backroutes, intended, smells, seconds, report, message } = line;
        let status =
            [NoneFound, Backroutes, IntentFails].into_iter().find(|it| it.to_string() == status);
        let finding = |Backroute { summary, route }| {
            let (replay, advice, leaves_at, picture, assignments) = Default::default();
            Finding { replay, summary, advice, leaves_at, picture, route, assignments }
        };
        let timed = |Timing { windows }| {
            let verdict = Verdict::unplayed(Status::NoPointer, 0, "not read");
            Intended { replay: String::new(), verdict, windows, picture: None }
        };
        let backroutes = backroutes.into_iter().map(finding).collect();
        let intended = intended.into_iter().map(timed).collect();
        let status = status.unwrap_or_default();
        Self {
            status,
            title,
            backroutes,
            intended,
            smells,
            seconds,
            report,
            message,
            ..Self::default()
        }
    }
}

impl Audit {
    /// Like [`write_report`](Self::write_report), from each level's JSON. It writes nothing if no
    /// level has a page, so that a mistyped path does not cost the report of the run before.
    #[doc(hidden)]
    pub fn write_report_of(&self, lines: &[String]) -> Result<Option<String>, FileError> {
        let levels = lines.iter().map(|line| serde_json::from_str::<Line>(line).map(Audited::from));
        let levels: Vec<_> =
            levels.collect::<Result<_, _>>().map_err(|error| FileError::new(&self.out, error))?;
        let has_pages = levels.iter().any(|level| level.report.is_some());
        has_pages.then(|| self.write_report(&levels)).transpose()
    }
}
