//! The wave director.

use formicary_waves::{self as waves, Results};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::convert::{Object, Reduced, configure, fail, from_python, from_word, to_python};

/// Evolves each level's enemies to fit one player.
///
/// `settings` has the keys of a director's settings file, of which "genes" is needed.
#[pyclass(module = "formicary")]
pub struct Director(waves::Director);

#[pymethods]
impl Director {
    #[new]
    #[pyo3(signature = (settings, *, seed=0))]
    fn new(settings: &Object, seed: u64) -> PyResult<Self> {
        waves::Director::new(from_python("settings", settings)?, seed).map(Self).map_err(fail)
    }

    /// The wave to play now.
    #[getter]
    fn wave<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_python(py, self.0.wave())
    }

    /// A copy of the settings in force.
    #[getter]
    fn settings<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_python(py, self.0.settings())
    }

    /// Changes any settings but the genes, and keeps what is known of the player.
    fn configure(&mut self, settings: &Object) -> PyResult<()> {
        self.0.set_settings(configure(self.0.settings().clone(), Some(settings))?).map_err(fail)
    }

    /// Takes the results of the wave in play, and returns the next.
    ///
    /// `survivable` is shown the enemies of each proposed wave, and may refuse it. After any
    /// exception the director is as it was.
    #[pyo3(signature = (ships_lost, seconds, *, outcome="cleared", enemies=None, survivable=None))]
    fn next<'py>(
        slf: &Bound<'py, Self>,
        ships_lost: u32,
        seconds: f64,
        outcome: &str,
        enemies: Option<&Object>,
        survivable: Option<&Object>,
    ) -> PyResult<Object<'py>> {
        let (py, mut results) = (slf.py(), Results::new(ships_lost, seconds));
        results.outcome = from_word("outcome", outcome)?;
        results.enemies = enemies.map_or(Ok(Vec::new()), |all| from_python("enemies", all))?;
        let (mut director, mut raised) = (slf.borrow().0.clone(), Ok(()));
        let check = |enemies: &[_]| {
            let ask = |check: &Object| check.call1((to_python(py, &enemies)?,))?.is_truthy();
            survivable.map_or(Ok(true), ask).unwrap_or_else(|error| {
                raised = Err(error);
                true
            })
        };
        let wave = to_python(py, director.next_checked(&results, check).map_err(fail)?);
        raised?;
        slf.borrow_mut().0 = director;
        wave
    }

    /// The whole state as JSON, to keep with the player's profile.
    fn save(&self) -> String {
        self.0.save()
    }

    /// Goes on exactly where `save` was called, in any language.
    #[classmethod]
    fn load(_class: &Bound<PyType>, text: &str) -> PyResult<Self> {
        waves::Director::load(text).map(Self).map_err(fail)
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> Reduced<'py> {
        Ok((slf.get_type().getattr("load")?, (slf.borrow().save(),)))
    }

    fn __repr__(&self) -> String {
        format!("<Director at level {}, rank {:.2}>", self.0.wave().level, self.0.wave().rank)
    }
}
