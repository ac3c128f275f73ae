//! The public names of `tilewise::render`.

use std::borrow::Cow;
use std::fmt::{Debug, Display};

use tilewise::match3::Report;
use tilewise::render::{Picture, printable, puzzle_sheet, shades, win_rate_chart};
use tilewise::words::Solution;
use tilewise::{Cell, Geometry, Grid, Result};

use super::AutoTraits;

implements!(Picture<'static>: AutoTraits, Clone, Debug);
fn picture_new<'a>(grid: &'a Grid) -> Picture<'a> {
    Picture::new(grid)
}
fn picture_geometry<'a>(this: Picture<'a>, geometry: Geometry) -> Picture<'a> {
    Picture::geometry(this, geometry)
}
fn picture_path<'a>(this: Picture<'a>, cells: &[Cell]) -> Picture<'a> {
    Picture::path(this, cells)
}
fn picture_counts<'a>(this: Picture<'a>, counts: &[impl Display]) -> Picture<'a> {
    Picture::counts(this, counts)
}
fn picture_to_svg<'a>(this: &Picture<'a>) -> Result<String> {
    Picture::to_svg(this)
}

const _: fn(&str) -> Cow<'_, str> = printable;

fn call_puzzle_sheet<'a>(
    puzzles: impl IntoIterator<Item = (Picture<'a>, &'a Solution)>,
) -> Result<String> {
    puzzle_sheet(puzzles)
}

fn call_shades(counts: &[impl Display]) -> Vec<f64> {
    shades(counts)
}

const _: fn(&Report, &str) -> String = win_rate_chart;
