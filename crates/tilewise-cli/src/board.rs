//! Draws grids in the terminal.

use std::io::{self, Write};
use std::ops::Range;

use anstyle::Style;
use tilewise::render::printable;
use tilewise::search::Ranked;
use tilewise::{Cell, Geometry, Grid, Moves, Size};
use unicode_width::UnicodeWidthStr;

use crate::output::{BOLD, DIM, MARKED, Out};

/// A grid with a longer side than this is drawn only in part.
const SIDE: usize = 26;

/// How one tile stands out. The text around it carries the meaning where there is no colour.
#[derive(Default)]
pub struct Mark {
    pub before: &'static str,
    pub after: String,
    pub style: Style,
}

pub struct Drawing<'a> {
    grid: &'a Grid,
    hex: bool,
    rows: Range<usize>,
    columns: Range<usize>,
}

pub fn fits(grid: &Grid) -> bool {
    grid.size().rows().max(grid.size().columns()) <= SIDE
}

/// Lists boards with their totals, one a line.
pub fn list(boards: &[Ranked], out: &mut Out) -> io::Result<()> {
    writeln!(out, "{}", out.paint(BOLD, "  Score  Words  Board"))?;
    for Ranked { board, score, count, .. } in boards {
        writeln!(out, "{score:7}{count:7}  {}", printable(&board.to_string()))?;
    }
    Ok(())
}

/// Draws every cell, however many there are, as `label` gives its text and style.
pub fn draw_whole(
    out: &mut Out,
    size: Size,
    label: impl Fn(Cell) -> (String, Style),
) -> io::Result<()> {
    let row = |row| (0..size.columns()).map(move |column| Cell { row, column });
    let width = |cell| printable(&label(cell).0).width();
    let pitch = (0..size.rows()).flat_map(row).map(width).max().unwrap_or(0) + 1;
    for cells in (0..size.rows()).map(row) {
        let mut line = String::from("  ");
        for (text, style) in cells.map(&label) {
            line += &out.paint(style, &text);
            line += &" ".repeat(pitch - printable(&text).width());
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

impl<'a> Drawing<'a> {
    /// All of a small grid, or the part of a large one that is around `focus`.
    pub fn new(grid: &'a Grid, geometry: Geometry, focus: &[Cell]) -> Self {
        let span = |length: usize, of: fn(&Cell) -> usize| {
            let first = focus.first().map_or(0, of);
            let near = focus.iter().map(of).filter(|at| at.abs_diff(first) <= SIDE - 6);
            let (low, high) =
                near.fold((first, first), |(low, high), at| (low.min(at), high.max(at)));
            match focus {
                _ if length <= SIDE => 0..length,
                [] => 0..SIDE,
                _ => low.saturating_sub(3)..length.min(high + 4),
            }
        };
        let rows = span(grid.size().rows(), |cell| cell.row);
        let columns = span(grid.size().columns(), |cell| cell.column);
        Self { grid, hex: geometry.moves() == Moves::Hex, rows, columns }
    }

    pub fn plain(&self, out: &mut Out) -> io::Result<()> {
        self.marked(out, |_| Mark::default())
    }

    /// Numbers the cells of `path`.
    pub fn path(&self, out: &mut Out, path: &[Cell]) -> io::Result<()> {
        self.marked(out, |cell| {
            let steps = (1..).zip(path).filter(|(_, visited)| **visited == cell);
            match &steps.map(|(step, _): (usize, _)| step.to_string()).collect::<Vec<_>>()[..] {
                [] => Mark { style: DIM, ..Mark::default() },
                [first, _, _, _, ..] => {
                    Mark { before: "", after: format!("·{first}…"), style: MARKED }
                }
                steps => {
                    Mark { before: "", after: format!("·{}", steps.join(",")), style: MARKED }
                }
            }
        })
    }

    pub fn marked(&self, out: &mut Out, mark: impl Fn(Cell) -> Mark) -> io::Result<()> {
        let label = |cell: Cell| {
            let Mark { before, after, style } = mark(cell);
            let text = match self.grid.tile(cell) {
                None => ".".into(),
                Some(tile) => match tile.multiplier() {
                    Some(multiplier) => format!("{}:{multiplier}", tile.text()),
                    None => tile.text().into(),
                },
            };
            (before, format!("{}{after}", printable(&text)), style)
        };
        let row = |row| self.columns.clone().map(|column| label(Cell { row, column })).collect();
        let labels: Vec<Vec<_>> = self.rows.clone().map(row).collect();
        let lead = labels.iter().flatten().map(|label| label.0.len()).max().unwrap_or(0);
        let width = labels.iter().flatten().map(|label| label.1.width()).max().unwrap_or(0) + 1;
        // A hex row is shifted by half a tile, so the pitch is even.
        let width = width + usize::from(self.hex) * ((lead + width) % 2);
        if !fits(self.grid) {
            let ends = |span: &Range<usize>| format!("{} to {}", span.start, span.end - 1);
            writeln!(out, "Rows {}, columns {}:", ends(&self.rows), ends(&self.columns))?;
        }
        for (row, labels) in self.rows.clone().zip(labels) {
            let mut line = " ".repeat(2 + usize::from(self.hex) * (row % 2) * (lead + width) / 2);
            for (before, text, style) in labels {
                line += &out.paint(style, &format!("{before:>lead$}{text}"));
                line += &" ".repeat(width - text.width());
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
