//! The keyword arguments of a job, which Python passes on as one dictionary.

use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::de::DeserializeOwned;

use crate::convert::{Object, fail, from_python};

#[derive(FromPyObject)]
pub struct Options<'py>(Bound<'py, PyDict>);

impl<'py> Options<'py> {
    pub fn py(&self) -> Python<'py> {
        self.0.py()
    }

    /// The argument `name`, which an error blames. One that is absent is `None`.
    pub fn get<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<T> {
        let py = self.py();
        let value = self.0.get_item(name)?.unwrap_or_else(|| py.None().into_bound(py));
        value.extract::<T>().map_err(|cause| fail(format!("{name}: {}", cause.into().value(py))))
    }

    /// The argument `name` as plain data.
    pub fn data<T: DeserializeOwned + Default>(&self, name: &str) -> PyResult<T> {
        self.get::<Option<Object>>(name)?.map_or(Ok(T::default()), |it| from_python(name, &it))
    }

    /// The `seconds` or `steps`, as one job's kind of limit. The default is that of the commands.
    pub fn limit<L>(&self, time: fn(Duration) -> L, steps: fn(u64) -> L) -> PyResult<L> {
        match (self.get::<Option<f64>>("seconds")?, self.get("steps")?) {
            (Some(_), Some(_)) => Err(fail("give `seconds` or `steps`, not both")),
            (None, Some(count)) => Ok(steps(count)),
            (seconds, None) => Duration::try_from_secs_f64(seconds.unwrap_or(10.0))
                .map(time)
                .map_err(|cause| fail(format!("seconds: {cause}"))),
        }
    }
}
