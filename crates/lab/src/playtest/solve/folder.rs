//! The folder that holds one level's outputs.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Outcome, Request};
use crate::files::{self, FileError};
use crate::playtest::inputs::spare;
use crate::playtest::{Input, portable};

pub(super) const REPORT: &str = "report.html";
pub(super) const CLOSEST: &str = "closest.png";
pub(super) const EFFORT: &str = "search.png";
pub(super) const GRAPH: &str = "graph.png";
/// Written last, so it marks a level as done.
const RECORD: &str = "result.json";
const FORMAT: u32 = 1;

/// The name of a file of the route that is `index` in the list.
pub(super) fn route_file(index: usize, ending: &str) -> String {
    format!("route-{}.{ending}", index + 1)
}

fn route_number(name: &str, ending: &str) -> Option<usize> {
    name.strip_prefix("route-")?.strip_suffix(ending)?.parse().ok()
}

/// Whether `solve` wrote this replay, which a later search for levels must then pass over.
pub(in crate::playtest) fn is_route_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    route_number(&name, ".txt").is_some() && path.with_file_name(RECORD).is_file()
}

/// A level's result with what led to it, from which a later run can resume.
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

    pub fn keep(&self, record: &Record) -> Result<(), FileError> {
        let json =
            serde_json::to_string(record).map_err(|error| FileError::new(&self.path, error))?;
        self.write(RECORD, json + "\n").map(drop)
    }

    /// The record of an earlier run. One that is absent, damaged or of another format only means
    /// that the level is searched again.
    pub fn record(&self) -> Option<Record> {
        let bytes = files::read_bytes(&self.path.join(RECORD)).ok()?;
        serde_json::from_slice(&bytes).ok().filter(|record: &Record| record.format == FORMAT)
    }

    /// Points a recorded outcome at this folder, which may have moved or have another path from here.
    pub fn locate(&self, mut outcome: Outcome) -> Outcome {
        for path in
            outcome.replays.iter_mut().chain(&mut outcome.pictures).chain(&mut outcome.report)
        {
            *path = portable(&self.path.join(Path::new(path).file_name().unwrap_or_default()));
        }
        outcome
    }

    /// Clears away an earlier run, before so many `routes` are written. Its surplus replays get
    /// the ending `.old`: they may have cost a long search, but must not pass for current ones.
    pub fn clear(&self, routes: usize) -> Result<(), FileError> {
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        let mut names: Vec<String> =
            entries.flat_map(|entry| entry.file_name().into_string()).collect();
        names.sort_by_key(|name| name != RECORD);
        for name in names {
            let is_surplus = route_number(&name, ".txt").is_some_and(|number| number > routes);
            let is_derived = route_number(&name, ".png").is_some()
                || [RECORD, REPORT, CLOSEST, EFFORT, GRAPH].contains(&name.as_str());
            if is_surplus || is_derived {
                let path = self.output(&name)?;
                let cleared = match is_surplus {
                    true => fs::rename(&path, self.output(&format!("{name}.old"))?),
                    false => fs::remove_file(&path),
                };
                cleared.map_err(|error| FileError::new(path, error))?;
            }
        }
        Ok(())
    }

    fn output(&self, name: &str) -> Result<PathBuf, FileError> {
        let path = self.path.join(name);
        spare(&path, self.inputs.iter().map(|input| input.path.as_path())).map(|()| path)
    }
}
