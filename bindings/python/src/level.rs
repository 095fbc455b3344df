//! Levels and replays in memory.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use formicary_lab::files;
use formicary_lab::playtest::{Library, OpenLevel, Status, Verdict, counted};
use formicary_playtest::{Assignment, Skill, Tick, UNLIMITED};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use crate::convert::{Object, fail, from_word, quoted, to_python, warn};

/// Lix's files hold signed 32-bit numbers.
const LATEST_TICK: Tick = i32::MAX as Tick;

/// A level of Lix or of the tile game: a file, or a built-in tile level by name.
///
/// Lix's tiles come from `lix_root`, by default the nearest installation above the file.
#[pyclass(frozen, module = "formicary")]
pub struct Level(pub Arc<OpenLevel>);

#[pymethods]
impl Level {
    #[new]
    #[pyo3(signature = (path, lix_root=None))]
    fn new(py: Python, path: PathBuf, lix_root: Option<PathBuf>) -> PyResult<Self> {
        let mut warnings = Vec::new();
        let level = py
            .detach(|| OpenLevel::open(&Library::new(lix_root.as_deref())?, &path, &mut warnings));
        warn(py, &warnings)?;
        Ok(Self(level.map_err(fail)?.into()))
    }

    /// Its absolute path, or the name of a built-in level.
    #[getter]
    fn path(&self) -> &Path {
        self.0.path()
    }

    /// The Lix installation that has its tiles.
    #[getter]
    fn lix_root(&self) -> Option<PathBuf> {
        self.0.lix_root()
    }

    /// "lix" or "tiles".
    #[getter]
    fn game(&self) -> &'static str {
        if self.0.is_lix() { "lix" } else { "tiles" }
    }

    /// Its title, or else the name of its file.
    #[getter]
    fn title(&self) -> String {
        self.0.title()
    }

    /// Its width and height, in pixels or cells.
    #[getter]
    fn size(&self) -> (i32, i32) {
        (self.0.layout().width, self.0.layout().height)
    }

    /// How many lemmings enter.
    #[getter]
    fn crowd(&self) -> usize {
        self.0.layout().crowd
    }

    /// How many must be saved.
    #[getter]
    fn required(&self) -> usize {
        self.0.layout().required
    }

    /// How often each skill on offer can be given, or None if it never runs out.
    #[getter]
    fn skills<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let skills = PyDict::new(py);
        for (skill, supply) in self.0.skills() {
            skills.set_item(skill.name(), (supply != UNLIMITED).then_some(supply))?;
        }
        Ok(skills)
    }

    /// Plays (tick, lemming, skill) assignments. One that the lemming cannot take has no effect.
    #[pyo3(signature = (assignments=None))]
    fn play(slf: &Bound<Self>, assignments: Option<Object>) -> PyResult<Replay> {
        let (level, mut given) = (&slf.get().0, Vec::new());
        for item in assignments.map(|items| items.try_iter()).transpose()?.into_iter().flatten() {
            let [tick, lemming, skill] = item?.extract::<[Object; 3]>()?;
            let (tick, lemming, skill): (Tick, u16, Skill) =
                (tick.extract()?, lemming.extract()?, from_word("skill", skill.extract()?)?);
            if tick > LATEST_TICK {
                return Err(fail(format!("a tick must be at most {LATEST_TICK}, but is {tick}")));
            }
            given.push(Assignment { tick, lemming: lemming.into(), skill });
        }
        Replay::new(slf.clone(), level.record(&given, None))
    }

    /// A PNG of the level before play.
    fn png(&self, py: Python) -> PyResult<Vec<u8>> {
        py.detach(|| self.0.picture(None)).map_err(fail)
    }

    fn _repr_png_(&self, py: Python) -> PyResult<Vec<u8>> {
        self.png(py)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let (title, game) = (quoted(py, &self.title())?, self.game());
        Ok(format!("<Level {title} ({game}): save {} of {}>", self.required(), self.crowd()))
    }

    /// It never changes, and its file may be gone.
    fn __deepcopy__(slf: Py<Self>, _memo: &Object) -> Py<Self> {
        slf
    }

    fn __fspath__(&self) -> &std::ffi::OsStr {
        self.0.path().as_os_str()
    }

    fn __getnewargs__(&self) -> (&Path, Option<PathBuf>) {
        (self.path(), self.lix_root())
    }
}

/// The `text` of a replay file, played on `level` by the game's own verifier.
#[pyclass(frozen, module = "formicary")]
pub struct Replay {
    /// The level that it was played on.
    #[pyo3(get)]
    level: Py<Level>,
    text: String,
    verdict: Verdict,
    assignments: Vec<Assignment>,
}

#[pymethods]
impl Replay {
    #[new]
    pub fn new(level: Bound<Level>, text: String) -> PyResult<Self> {
        let open = &level.get().0;
        let (verdict, assignments) = level.py().detach(|| open.play(&text)).map_err(fail)?;
        Ok(Self { level: level.unbind(), text, verdict, assignments })
    }

    /// Reads a replay file, and plays it on `level` or else on the level that it names.
    #[classmethod]
    #[pyo3(signature = (path, level=None, *, lix_root=None))]
    fn read<'py>(
        class: &Bound<'py, PyType>,
        path: PathBuf,
        level: Option<Bound<'py, Level>>,
        lix_root: Option<PathBuf>,
    ) -> PyResult<Self> {
        let (py, mut warnings) = (class.py(), Vec::new());
        let level = match level {
            Some(level) => level,
            None => {
                let library = Library::new(lix_root.as_deref()).map_err(fail)?;
                let level = py.detach(|| OpenLevel::named_by(&library, &path, &mut warnings));
                Bound::new(py, Level(level.map_err(fail)?.into()))?
            }
        };
        let text = level.get().0.read_replay(&path, &mut warnings).map_err(fail)?;
        warn(py, &warnings)?;
        Self::new(level, text)
            .map_err(|error| fail(format!("{}: {}", path.display(), error.value(py))))
    }

    /// Writes a replay file that names its level, making the folders above it.
    fn write(&self, path: PathBuf) -> PyResult<()> {
        let level = &self.level.get().0;
        if path.canonicalize().is_ok_and(|path| level.path().canonicalize().ok() == Some(path)) {
            return Err(fail(format!("{}: the replay would overwrite its level", path.display())));
        }
        let folder = std::path::absolute(&path)?.with_file_name("");
        files::write(&path, level.replay_in(&self.text, &folder)).map_err(fail)
    }

    /// Whether it saves enough lemmings.
    #[getter]
    fn won(&self) -> bool {
        self.verdict.status == Status::Won
    }

    /// How the game stood when the verifier stopped, which is as soon as enough are saved.
    #[getter]
    fn verdict<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_python(py, &self.verdict)
    }

    /// The (tick, lemming, skill) of each assignment that took effect.
    #[getter]
    fn assignments(&self) -> Vec<(Tick, usize, &'static str)> {
        self.assignments.iter().map(|it| (it.tick, it.lemming, it.skill.name())).collect()
    }

    /// A PNG with the trails and the numbered assignments.
    fn png(&self, py: Python) -> PyResult<Vec<u8>> {
        py.detach(|| self.level.get().0.picture(Some(&self.text))).map_err(fail)
    }

    /// An animation of at most 20 seconds.
    fn gif(&self, py: Python) -> PyResult<Vec<u8>> {
        py.detach(|| self.level.get().0.animation(&self.text)).map_err(fail)
    }

    fn _repr_png_(&self, py: Python) -> PyResult<Vec<u8>> {
        self.png(py)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let Verdict { status, saved, required, .. } = self.verdict;
        let title = quoted(py, &self.level.get().title())?;
        let skills = counted(self.assignments.len(), "skill");
        Ok(format!("<Replay of {title}: {status}, saves {saved} of {required} with {skills}>"))
    }

    fn __getnewargs__(&self) -> (&Py<Level>, &str) {
        (&self.level, &self.text)
    }
}
