//! Files are read before a request is made, so that the request can travel to another machine.

use std::path::PathBuf;

use pyo3::prelude::*;
use pythonize::{depythonize, pythonize};
use tilewise_requests::{Named, PresetKind, Source};

use crate::context::Context;
use crate::errors::Result;

/// A file's text and name, as a request takes them.
#[pyfunction]
pub fn read_file<'py>(
    py: Python<'py>,
    file: PathBuf,
    context: &Context,
) -> Result<Bound<'py, PyAny>> {
    let source = context.run_here(py, |context| Source::File { file }.inlined(context))?;
    Ok(pythonize(py, &source)?)
}

/// `name` itself if it names a preset of this `kind`, or else the same as [`read_file`].
#[pyfunction]
pub fn read_named<'py>(
    kind: &Bound<'py, PyAny>,
    name: PathBuf,
    context: &Context,
) -> Result<Bound<'py, PyAny>> {
    let py = kind.py();
    let kind: PresetKind = depythonize(kind)?;
    let named = context.run_here(py, |context| Named::Name(name).inlined(kind, context))?;
    Ok(pythonize(py, &named)?)
}
