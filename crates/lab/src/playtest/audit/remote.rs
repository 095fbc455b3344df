//! What it takes to audit a level on another machine, and to report on it here.

use std::path::{Path, PathBuf};

use super::{Audit, AuditTask, Audited};
use crate::files::{self, FileError};
use crate::playtest::Library;
use crate::playtest::case::Case;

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

impl Audit {
    /// Like [`write_report`](Self::write_report), from each level's JSON. It writes nothing if no
    /// level has a page, so that a mistyped path does not cost the report of the run before.
    #[doc(hidden)]
    pub fn write_report_of(&self, lines: &[String]) -> Result<Option<String>, FileError> {
        let levels = lines.iter().map(|line| serde_json::from_str::<Audited>(line));
        let levels: Vec<_> =
            levels.collect::<Result<_, _>>().map_err(|error| FileError::new(&self.out, error))?;
        let has_pages = levels.iter().any(|level| level.report.is_some());
        has_pages.then(|| self.write_report(&levels)).transpose()
    }
}
