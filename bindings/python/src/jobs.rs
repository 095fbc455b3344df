//! Solving, verifying and repairing, which work on files as the commands do.

use std::path::PathBuf;

use formicary_lab::files;
use formicary_lab::lix::example;
use formicary_lab::playtest::{
    self, Input, Library, Limit, Method, Repair, Request, Solve, Wanted,
};
use formicary_playtest::published::{self, Paper};
use pyo3::prelude::*;

use crate::convert::{Object, configure, fail, from_word, to_python, warn};
use crate::options::Options;
use crate::patience::patiently;

/// Replays are verified so many at a time, between which Ctrl-C can stop the work.
const REPLAYS_AT_ONCE: usize = 256;

/// Writes the example installation, with a replay for each level.
#[pyfunction]
pub fn install_example(root: PathBuf) -> PyResult<()> {
    example::install_with_replays(&root).map(drop).map_err(fail)
}

/// Writes a file whole or not at all.
#[pyfunction]
pub fn write_file(path: PathBuf, contents: &[u8]) -> PyResult<()> {
    files::write(&path, contents).map_err(fail)
}

/// The levels in these files and folders.
#[pyfunction]
pub fn find_levels(paths: Vec<PathBuf>) -> PyResult<Vec<PathBuf>> {
    if let Some(missing) = paths.iter().find(|path| !path.exists()) {
        return Err(fail(format!("{}: there is no such file or folder", missing.display())));
    }
    let (_, inputs) = gather(&paths, Wanted::Levels, None)?;
    Ok(inputs.into_iter().map(|input| input.path).collect())
}

fn gather(
    paths: &[PathBuf],
    wanted: Wanted,
    lix_root: Option<PathBuf>,
) -> PyResult<(Library, Vec<Input>)> {
    let library = Library::new(lix_root.as_deref()).map_err(fail)?;
    let (inputs, errors) = playtest::find_inputs(paths, wanted, &library);
    errors.first().map_or(Ok((library, inputs)), |error| Err(fail(error)))
}

pub fn gather_replays(options: &Options) -> PyResult<(Library, Vec<Input>)> {
    gather(&options.get::<Vec<_>>("replays")?, Wanted::Replays, options.get("lix_root")?)
}

fn method(options: &Options) -> PyResult<Method> {
    let name = options.get::<Option<String>>("method")?.map(|name| name.to_lowercase());
    let settings: Option<Object> = options.get("settings")?;
    match (name.as_deref(), options.get::<Option<String>>("paper")?) {
        (None | Some("colony"), None) => {
            configure(Default::default(), settings.as_ref()).map(Method::Colony)
        }
        (Some("colony"), _) => Err(fail("the colony is in no paper; drop `paper` or `method`")),
        (name, paper) => {
            let paper: Paper = from_word("paper", paper.as_deref().unwrap_or("empirical"))?;
            let preset = published::Settings::of(paper).check().map_err(fail)?;
            let method = from_word("method, unless `colony`", name.unwrap_or("ants-sense"))?;
            Ok(Method::Published(method, configure(preset, settings.as_ref())?))
        }
    }
}

/// Solves one level, and gives the keys of `solve --json`.
#[pyfunction]
pub fn solve(options: Options<'_>) -> PyResult<Object<'_>> {
    let mut request = Request::new(method(&options)?, options.limit(Limit::Time, Limit::Steps)?);
    (request.seed, request.first) = (options.get("seed")?, options.get("first")?);
    request.restrictions = options.data("rules")?;
    let (library, inputs) =
        gather(&[options.get("level")?], Wanted::Levels, options.get("lix_root")?)?;
    let mut run = Solve::new(request, inputs, options.get::<PathBuf>("out")?);
    (run.pictures, run.resume) = (options.get("pictures")?, options.get("resume")?);
    let outcome = patiently(&options, |watch| {
        run.level(&library, &run.inputs[0], &mut |progress| watch.go_on(progress.spent))
            .map_err(fail)
    })?;
    warn(options.py(), &outcome.warnings)?;
    to_python(options.py(), &outcome)
}

/// The keys of `verify --json` for each replay.
#[pyfunction]
pub fn verify(options: Options<'_>) -> PyResult<Object<'_>> {
    let (library, inputs) = gather_replays(&options)?;
    let level: Option<PathBuf> = options.get("level")?;
    let (mut rows, mut warnings) = (Vec::new(), Vec::new());
    patiently(&options, |watch| {
        for some in inputs.chunks(REPLAYS_AT_ONCE) {
            if watch.go_on(rows.len() as f64 / inputs.len() as f64) {
                let verification = playtest::verify(&library, some, level.as_deref());
                rows.extend(verification.replays);
                warnings.extend(verification.warnings);
            }
        }
        Ok(())
    })?;
    warn(options.py(), &warnings)?;
    to_python(options.py(), &rows)
}

/// The keys of `repair --json` for each replay, and the report's path unless all are bad input.
#[pyfunction]
pub fn repair(options: Options<'_>) -> PyResult<(Object<'_>, Option<String>)> {
    let (library, inputs) = gather_replays(&options)?;
    let limit = options.limit(Limit::Time, Limit::Steps)?;
    let mut repair = Repair::new(&library, inputs, limit, options.get::<PathBuf>("out")?);
    (repair.level, repair.seed) = (options.get("level")?, options.get("seed")?);
    repair.pictures = options.get("pictures")?;
    let mut rows = Vec::new();
    patiently(&options, |watch| {
        for (done, input) in repair.replays.iter().enumerate() {
            let go_on = |spent| watch.go_on((done as f64 + spent) / repair.replays.len() as f64);
            if go_on(0.0) {
                let row = repair.replay(&library, input, &mut |progress| go_on(progress.spent));
                rows.push(row.map_err(fail)?);
            }
        }
        Ok(())
    })?;
    rows.iter().try_for_each(|row| warn(options.py(), &row.warnings))?;
    let report = rows.iter().any(|row| !row.is_bad_input).then(|| repair.write_report(&rows));
    Ok((to_python(options.py(), &rows)?, report.transpose().map_err(fail)?))
}
