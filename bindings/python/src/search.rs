//! Ask/tell search on the user's own fitness.

use formicary_lab::optimiser::{Dimension, Optimiser};
use formicary_search::{Breeding, Seed};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyRange, PyRangeMethods, PyType};

use crate::convert::{Object, Reduced, fail, from_python};

/// A genetic algorithm over lists of numbers: `ask` for candidates, and `tell` their fitness.
///
/// Each of `bounds` is a (low, high) for any number between them, or a `range` of whole numbers.
/// `size` is the number of candidates in a generation.
#[pyclass(module = "formicary")]
pub struct Search(Optimiser);

fn dimension(bounds: &Object) -> PyResult<Dimension> {
    match (bounds.cast::<PyRange>(), bounds.extract::<[f64; 2]>()) {
        (Ok(range), _) if range.step()? == 1 && range.is_truthy()? => Ok(Dimension {
            low: range.start()? as f64,
            high: (range.stop()? - 1) as f64,
            whole: true,
        }),
        (Err(_), Ok([low, high])) => Ok(Dimension { low, high, whole: false }),
        _ => Err(fail(format!(
            "each of bounds must be a (low, high), or a range that is not empty and has steps of 1, \
             but one is {bounds:?}"
        ))),
    }
}

#[pymethods]
impl Search {
    #[new]
    #[pyo3(signature = (bounds, *, size=50, seed=0, settings=None))]
    fn new(
        bounds: Vec<Object>,
        size: usize,
        seed: u64,
        settings: Option<&Object>,
    ) -> PyResult<Self> {
        let dimensions = bounds.iter().map(dimension).collect::<PyResult<_>>()?;
        let breeding = match settings {
            // Laid over the default, one kind of selection would be merged with another.
            Some(settings) => from_python("settings", settings)?,
            None => Breeding::default(),
        };
        Optimiser::new(dimensions, size, breeding, Seed::new(seed)).map(Self).map_err(fail)
    }

    /// The candidates that await a fitness. Asking again gives the same ones.
    fn ask<'py>(&self, py: Python<'py>) -> PyResult<Vec<Vec<Object<'py>>>> {
        self.0.ask().iter().map(|member| self.numbers(py, member)).collect()
    }

    /// Takes a finite fitness for each candidate, higher being better, and breeds the next ones.
    fn tell(&mut self, fitness: Vec<f64>) -> PyResult<()> {
        self.0.tell(&fitness).map_err(fail)
    }

    /// The candidate with the highest fitness ever told, and that fitness.
    #[getter]
    fn best<'py>(&self, py: Python<'py>) -> PyResult<(Vec<Object<'py>>, f64)> {
        let (member, fitness) =
            self.0.best().ok_or_else(|| fail("no fitness has been told yet"))?;
        Ok((self.numbers(py, member)?, *fitness))
    }

    /// How many generations have been judged.
    #[getter]
    fn generation(&self) -> u64 {
        self.0.generation()
    }

    /// The whole state as JSON.
    fn save(&self) -> String {
        self.0.save()
    }

    /// Goes on exactly where `save` was called.
    #[classmethod]
    fn load(_class: &Bound<PyType>, text: &str) -> PyResult<Self> {
        Optimiser::load(text).map(Self).map_err(fail)
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> Reduced<'py> {
        Ok((slf.get_type().getattr("load")?, (slf.borrow().save(),)))
    }

    fn __repr__(&self) -> String {
        let best = self.0.best().map(|(_, fitness)| format!(", best fitness {fitness:?}"));
        format!("<Search at generation {}{}>", self.generation(), best.unwrap_or_default())
    }
}

impl Search {
    fn numbers<'py>(&self, py: Python<'py>, member: &[f64]) -> PyResult<Vec<Object<'py>>> {
        let number = |(&value, dimension): (&f64, &Dimension)| match dimension.whole {
            true => (value as i64).into_bound_py_any(py),
            false => value.into_bound_py_any(py),
        };
        member.iter().zip(self.0.dimensions()).map(number).collect()
    }
}
