//! The jobs that need only a grid.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use pythonize::pythonize;
use tilewise::Size;
use tilewise_requests::{BestSwaps, Count, Draw, ListMoves, Settle};

use crate::context::Context;
use crate::errors::{Result, StoppedError};
use crate::request;

/// Each count as bytes, the least significant first. Python limits the digits that it will parse.
#[pyfunction]
pub fn count(options: &Bound<PyDict>, context: &Context) -> Result<Vec<Vec<u8>>> {
    let request: Count = request::parse(options)?;
    let answer = context.run(options.py(), |context| request.run(context))?;
    if !answer.is_complete() {
        return Err(StoppedError::new_err("stopped at the time limit").into());
    }
    Ok(answer.counts.iter().map(|count| count.to_le_bytes()).collect())
}

#[pyfunction]
pub fn best_swaps<'py>(
    options: &Bound<'py, PyDict>,
    context: &Context,
) -> Result<Bound<'py, PyAny>> {
    let request: BestSwaps = request::parse(options)?;
    let answer = context.run(options.py(), |context| request.run(context))?;
    Ok(pythonize(options.py(), &answer.swaps)?)
}

#[pyfunction]
pub fn moves<'py>(options: &Bound<'py, PyDict>, context: &Context) -> Result<Bound<'py, PyAny>> {
    let request: ListMoves = request::parse(options)?;
    let answer = context.run(options.py(), |context| request.run(context))?;
    Ok(pythonize(options.py(), answer.report().moves)?)
}

#[pyfunction]
pub fn settle<'py>(options: &Bound<'py, PyDict>, context: &Context) -> Result<Bound<'py, PyAny>> {
    let request: Settle = request::parse(options)?;
    let settled = context.run(options.py(), |context| request.run(context))?;
    Ok(pythonize(options.py(), &settled)?)
}

#[pyfunction]
pub fn draw(options: &Bound<PyDict>, context: &Context) -> Result<String> {
    let request: Draw = request::parse(options)?;
    context.run(options.py(), |context| request.run(context))
}

/// The rows and columns of a size such as `4x5`.
#[pyfunction]
pub fn parse_size(text: &str) -> Result<(usize, usize)> {
    let size: Size = text.parse()?;
    Ok((size.rows(), size.columns()))
}
