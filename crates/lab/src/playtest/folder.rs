//! The folder that holds one level's outputs.

use std::fs;
use std::path::{Path, PathBuf};

use super::inputs::spare;
use super::{Input, portable};
use crate::files::{self, FileError};

pub(super) const REPORT: &str = "report.html";

/// A series of files such as `route-1.txt`, with the file that marks their folder as ours.
#[derive(Clone, Copy)]
pub(super) struct Series {
    stem: &'static str,
    pub marker: &'static str,
}

impl Series {
    pub const ROUTES: Self = Self { stem: "route", marker: "result.json" };
    /// Numbered by the lemmings saved.
    pub const BEST: Self = Self { stem: "best", ..Self::ROUTES };
    pub const BACKROUTES: Self = Self { stem: "backroute", marker: "audit.json" };
    pub const INTENDED: Self = Self { stem: "intended", ..Self::BACKROUTES };
    pub const VARIANTS: Self = Self { stem: "variant", ..Self::BACKROUTES };
    pub const AUDITED_BEST: Self = Self { stem: "best", ..Self::BACKROUTES };
    pub const STILL_OPEN: Self = Self { stem: "still-open", marker: "known.json" };
    /// The replays that an audit writes.
    pub const OF_AUDITS: [Self; 4] =
        [Self::BACKROUTES, Self::VARIANTS, Self::AUDITED_BEST, Self::STILL_OPEN];

    pub fn file(self, number: usize, ending: &str) -> String {
        format!("{}-{number}.{ending}", self.stem)
    }

    fn has(self, name: &str, ending: &str) -> bool {
        let number = || name.strip_prefix(self.stem)?.strip_prefix('-')?.strip_suffix(ending);
        number().is_some_and(|number| number.parse::<usize>().is_ok())
    }

    /// Whether we wrote this replay.
    pub fn holds(self, path: &Path) -> bool {
        self.has(&path.file_name().unwrap_or_default().to_string_lossy(), ".txt")
            && path.with_file_name(self.marker).is_file()
    }
}

pub(super) struct Folder<'a> {
    pub path: PathBuf,
    inputs: &'a [Input],
}

impl<'a> Folder<'a> {
    pub fn new(path: PathBuf, inputs: &'a [Input]) -> Self {
        Self { path, inputs }
    }

    /// Writes a file, and gives its path.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<String, FileError> {
        let path = self.output(name)?;
        files::write(&path, contents).map(|()| portable(&path))
    }

    pub fn write_json(&self, name: &str, value: &impl serde::Serialize) -> Result<(), FileError> {
        let json =
            serde_json::to_string(value).map_err(|error| FileError::new(&self.path, error))?;
        self.write(name, json + "\n").map(drop)
    }

    /// Clears away an earlier run: the files `derived` from it and the pictures of each `series`.
    /// Its replays get the ending `.old`, unless they are about to be `replaced`: they may have
    /// cost a long search, but must not pass for current ones.
    pub fn clear(
        &self,
        series: &[Series],
        derived: &[&str],
        replaced: &[String],
    ) -> Result<(), FileError> {
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        let mut names: Vec<String> =
            entries.flat_map(|entry| entry.file_name().into_string()).collect();
        let is_marker = |name: &str| series.iter().any(|series| series.marker == name);
        names.sort_by_key(|name| !is_marker(name));
        let stays_marked = !replaced.is_empty();
        // Nothing is touched unless all can be.
        let mut doomed = Vec::new();
        for name in names {
            let has = |ending| series.iter().any(|series| series.has(&name, ending));
            if has(".txt") || has(".png") || is_marker(&name) || derived.contains(&name.as_str()) {
                let is_replaced = replaced.contains(&name) || stays_marked && is_marker(&name);
                doomed.push((self.output(&name)?, has(".txt"), is_replaced));
            }
        }
        if stays_marked {
            // If the run dies before its record is written, its replays must still be known for
            // ours, or the next audit would take them for intended.
            self.write(series[0].marker, "{}\n")?;
        }
        for (path, is_replay, _) in doomed.into_iter().filter(|&(.., is_replaced)| !is_replaced) {
            let cleared = match is_replay {
                true => fs::rename(&path, path.with_extension("txt.old")),
                false => fs::remove_file(&path),
            };
            cleared.map_err(|error| FileError::new(path, error))?;
        }
        Ok(())
    }

    fn output(&self, name: &str) -> Result<PathBuf, FileError> {
        let path = self.path.join(name);
        spare(&path, self.inputs.iter().map(|input| input.path.as_path())).map(|()| path)
    }
}
