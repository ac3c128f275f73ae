//! Calls that need only a grid.

use std::num::NonZeroU64;

use pyo3::prelude::*;
use tilewise::render::Picture;
use tilewise::walks::Counter;
use tilewise::{Cell, Folding, Geometry, Grid, GridReader};

use crate::work::{Failure, Limits, Result, StoppedError, to_json};

/// A grid's text and, if it is given, its size.
pub type GridText = (String, Option<String>);
/// The names of the moves and of the wrapping.
pub type GeometryNames = (String, String);
/// A language tag, and whether to ignore accents.
pub type Language = (Option<String>, bool);

pub fn reader(size: Option<&str>) -> Result<GridReader> {
    Ok(size.map(str::parse).transpose()?.into_iter().fold(GridReader::new(), GridReader::size))
}

pub fn read((text, size): GridText) -> Result<Grid> {
    Ok(reader(size.as_deref())?.read(text)?)
}

pub fn geometry_of((moves, wrap): &GeometryNames) -> Result<Geometry> {
    Ok(Geometry::new(moves.parse()?, wrap.parse()?))
}

pub fn folding_of((lang, ignore_accents): &Language) -> Result<Folding> {
    let folding = Folding::new().ignore_accents(*ignore_accents);
    Ok(lang.as_deref().into_iter().try_fold(folding, Folding::lang)?)
}

/// Each count as bytes, the least significant first.
#[pyfunction]
pub fn count(
    py: Python,
    grid: GridText,
    strings: Vec<String>,
    geometry: GeometryNames,
    language: Language,
    walks: (bool, Option<u64>),
    limits: &Limits,
) -> Result<Vec<Vec<u8>>> {
    let counter = Counter::new().geometry(geometry_of(&geometry)?).folding(folding_of(&language)?);
    let modulus =
        walks.1.map(|m| NonZeroU64::new(m).ok_or_else(|| Failure::input("mod cannot be 0")));
    let counter = modulus.transpose()?.into_iter().fold(counter.reuse(walks.0), Counter::modulus);
    let counts = limits.run(py, |control| Ok(counter.count(&read(grid)?, &strings, control)?))?;
    if !counts.iter().all(|count| count.is_complete()) {
        return Err(StoppedError::new_err("stopped at the time limit").into());
    }
    Ok(counts.iter().map(|count| count.to_le_bytes()).collect())
}

#[pyfunction]
pub fn best_swaps(py: Python, grid: GridText, top: usize, limits: &Limits) -> Result<String> {
    limits.run(py, |control| {
        let grid = reader(grid.1.as_deref())?.symbols(true).read(grid.0)?;
        to_json(&tilewise::match3::best_swaps(&grid, top, control)?)
    })
}

#[pyfunction]
pub fn picture(grid: &str, moves: &str, path: Vec<(usize, usize)>) -> Result<String> {
    let path: Vec<Cell> = path.into_iter().map(Cell::from).collect();
    let geometry = Geometry::new(moves.parse()?, Default::default());
    Ok(Picture::new(&grid.parse()?).geometry(geometry).path(&path).to_svg()?)
}
