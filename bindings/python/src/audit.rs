//! An audit, level by level, so that each level can be done here or on another machine.

use std::path::PathBuf;

use formicary_lab::playtest::{self, AuditTask, Library, Limit};
use pyo3::prelude::*;

use crate::convert::fail;
use crate::jobs::gather_replays;
use crate::options::Options;
use crate::patience::patiently;

/// The replays of an audit, sorted by their level.
#[pyclass(frozen, module = "formicary._native")]
pub struct Audit {
    audit: playtest::Audit,
    library: Library,
    lix_root: Option<PathBuf>,
    tasks: Vec<AuditTask>,
    /// Earlier findings that were left out.
    #[pyo3(get)]
    warnings: Vec<String>,
}

#[pymethods]
impl Audit {
    #[new]
    fn new(options: Options) -> PyResult<Self> {
        let (library, inputs) = gather_replays(&options)?;
        let limit = options.limit(Limit::Time, Limit::Steps)?;
        let mut audit = playtest::Audit::new(inputs, limit, options.get::<PathBuf>("out")?);
        (audit.level, audit.known) = (options.get("level")?, options.get("known")?);
        (audit.seed, audit.pictures) = (options.get("seed")?, options.get("pictures")?);
        audit.restrictions = options.data("rules")?;
        if audit.known.is_some() && audit.restrictions != Default::default() {
            return Err(fail("`known` searches for nothing new, so it takes no `rules`"));
        }
        let found = options.py().detach(|| audit.tasks(&library));
        if let Some(error) = found.errors.first() {
            return Err(fail(error));
        }
        let lix_root = options.get("lix_root")?;
        Ok(Self { audit, library, lix_root, tasks: found.levels, warnings: found.warnings })
    }

    /// For each level, where its outputs go under the output folder.
    #[getter]
    fn names(&self) -> Vec<&PathBuf> {
        self.tasks.iter().map(|task| &task.name).collect()
    }

    /// A level's intended replays and all the files that it needs, unless it cannot be played.
    fn inputs(&self, py: Python, index: usize) -> Option<(Vec<PathBuf>, Vec<PathBuf>)> {
        let task = self.tasks.get(index)?;
        Some((task.replays(), py.detach(|| task.files(self.lix_root.as_deref()))?))
    }

    /// Audits a level into the folder `name`. Gives its line of `audit --json`, and warnings.
    fn run(
        &self,
        index: usize,
        name: PathBuf,
        options: Options,
    ) -> PyResult<(String, Vec<String>)> {
        let mut task = self.tasks.get(index).ok_or_else(|| fail("no such level"))?.clone();
        task.name = name;
        let audited = patiently(&options, |watch| {
            let mut go_on = |progress: playtest::Progress| watch.go_on(progress.spent);
            self.audit.level(&self.library, &task, &mut go_on).map_err(fail)
        })?;
        Ok((serde_json::to_string(&audited).map_err(fail)?, audited.warnings))
    }

    /// Writes the page of these lines and gives its path, unless no level could be played.
    fn write_report(&self, lines: Vec<String>) -> PyResult<Option<String>> {
        self.audit.write_report_of(&lines).map_err(fail)
    }
}
