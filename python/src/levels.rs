//! Match-3 levels, and their playtests.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use pythonize::{depythonize, pythonize};
use tilewise::match3::{self, Report};
use tilewise::render;
use tilewise_requests::{Named, Playtest, Source};

use crate::context::Context;
use crate::errors::Result;
use crate::request;

/// A match-3 level. Make one from the text of a level file, or `load` one.
#[pyclass(frozen, module = "tilewise")]
pub struct Level(pub match3::Level);

#[pymethods]
impl Level {
    #[new]
    fn new(text: &str) -> Result<Self> {
        Ok(Self(match3::Level::parse(text)?))
    }

    /// Reads a level file.
    #[staticmethod]
    #[pyo3(signature = (path, *, encoding = None))]
    fn load(py: Python, path: PathBuf, encoding: Option<&str>) -> Result<Self> {
        let context = Context::new(None, None, None, encoding, None)?;
        let file = Named::Source(Source::File { file: path });
        context.run_here(py, |context| file.level(context)).map(Self)
    }

    /// One of the levels that `examples` or `campaign` names.
    #[staticmethod]
    fn example(name: &str) -> Result<Self> {
        Ok(Self(match3::Level::example(name)?))
    }

    /// The names of five levels with only tiles, blockers and jelly, from easy to hard.
    #[staticmethod]
    fn examples() -> Vec<&'static str> {
        match3::Level::examples().collect()
    }

    /// The names of twelve levels that bring in the mechanics one by one, and grow harder.
    #[staticmethod]
    fn campaign() -> Vec<&'static str> {
        match3::Level::campaign().collect()
    }

    #[getter]
    fn stars(&self) -> Option<(u64, u64, u64)> {
        self.0.stars().map(Into::into)
    }

    #[getter(_has_obstacle_pieces)]
    fn has_obstacle_pieces(&self) -> bool {
        self.0.has_obstacle_pieces()
    }

    #[getter]
    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.0.size().rows(), self.0.size().columns())
    }

    #[getter]
    fn colors(&self) -> usize {
        self.0.colors()
    }

    #[getter]
    fn moves(&self) -> u32 {
        self.0.moves()
    }

    #[getter]
    fn text(&self) -> &str {
        self.0.text()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyAny>, (&str,)) {
        (py.get_type::<Self>().into_any(), (self.0.text(),))
    }
}

/// The example of this name, or else the file.
#[pyfunction]
pub fn find_level(py: Python, name: PathBuf, context: &Context) -> Result<Level> {
    context.run_here(py, |context| Named::Name(name).level(context)).map(Level)
}

#[pyfunction]
pub fn playtest<'py>(options: &Bound<'py, PyDict>, context: &Context) -> Result<Bound<'py, PyAny>> {
    let request: Playtest = request::parse(options)?;
    let answer = context.run(options.py(), |context| request.run(context))?;
    Ok(pythonize(options.py(), &answer.report)?)
}

#[pyfunction]
pub fn calibrate(options: &Bound<PyDict>, win_rate: f64, context: &Context) -> Result<f64> {
    let request: Playtest = request::parse(options)?;
    context.run(options.py(), |context| request.calibrate(win_rate, context))
}

/// The second report's win rate less the first's.
#[pyfunction]
pub fn difference<'py>(
    first: &Bound<'py, PyAny>,
    second: &Bound<'py, PyAny>,
) -> Result<Bound<'py, PyAny>> {
    let difference = depythonize::<Report>(second)?.difference_from(&depythonize(first)?);
    Ok(pythonize(first.py(), &difference)?)
}

/// The moves to spare, the mean stars and the suggested stars.
#[pyfunction]
pub fn summary<'py>(report: &Bound<'py, PyAny>) -> Result<Bound<'py, PyAny>> {
    let results: Report = depythonize(report)?;
    Ok(pythonize(
        report.py(),
        &(results.moves_to_spare(), results.mean_stars(), results.suggested_stars()),
    )?)
}

/// Merges the reports of two playtests.
#[pyfunction]
pub fn merge_reports<'py>(
    first: &Bound<'py, PyAny>,
    second: &Bound<'py, PyAny>,
) -> Result<Bound<'py, PyAny>> {
    let merged = depythonize::<Report>(first)?.merge(&depythonize(second)?)?;
    Ok(pythonize(first.py(), &merged)?)
}

#[pyfunction]
pub fn limit_for(report: &Bound<PyAny>, win_rate: f64) -> Result<Option<u32>> {
    Ok(depythonize::<Report>(report)?.limit_for(win_rate))
}

#[pyfunction]
pub fn chart(report: &Bound<PyAny>, title: &str) -> Result<String> {
    Ok(render::win_rate_chart(&depythonize(report)?, title))
}
