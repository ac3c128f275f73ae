//! Reads a grid from a table, whose fields are split by tabs, commas, semicolons or bars.

use std::borrow::Cow;
use std::ops::Range;

use super::builder::GridBuilder;
use super::rows::Row;
use super::{GridReader, forms};
use crate::error::refuse;
use crate::text::fields::{DELIMITERS, Field, fields};
use crate::text::quote;
use crate::text::scan::is_space;
use crate::{Error, Grid, Result, limits};

/// Reads a table in which each field is a tile, and an empty field is a hole.
pub(super) fn read_rows(reader: GridReader, rows: &[Row], delimiter: char) -> Result<Grid> {
    let area = FilledArea::find(rows, delimiter)?;
    if area.columns.len() == 1 && !reader.symbols {
        return read_one_column(reader, &area);
    }
    let mut builder = GridBuilder::new(reader);
    for row in area.rows {
        builder.push_row_at(row.line, |builder| {
            area.texts(row).try_for_each(|text| {
                if !reader.symbols && text.contains(is_space) {
                    refuse!("{} has a space in it, so it is not one tile", quote(&text));
                }
                builder.push_tile(&text)
            })
        })?;
    }
    let grid = builder.finish()?;
    if !reader.symbols && has_numbered_header(&grid) {
        let cause = "the first row numbers the columns; save the grid without a header or index";
        return Err(Error::input(cause).at_line(area.rows[0].line));
    }
    Ok(grid)
}

/// Reads a single line of fields, which may be tiles or whole rows.
pub(super) fn read_line(reader: GridReader, line: Row, delimiter: char) -> Result<Grid> {
    let area = FilledArea::find(std::slice::from_ref(&line), delimiter)?;
    forms::read_parts(reader, line.line, area.texts(&line))
}

/// Reads a table that has a whole row of the grid in each field of its only column.
fn read_one_column(reader: GridReader, area: &FilledArea) -> Result<Grid> {
    let texts: Vec<_> = area.rows.iter().map(|row| area.texts(row).next()).collect();
    let mut rows = Vec::with_capacity(texts.len());
    for (row, text) in area.rows.iter().zip(&texts) {
        let text = match text.as_deref() {
            None | Some("") => ".",
            Some(text) => text,
        };
        rows.push(Row { line: row.line, text });
    }
    forms::read_undelimited_rows(reader, &rows)
}

/// A table without its empty outer rows and columns.
struct FilledArea<'a> {
    rows: &'a [Row<'a>],
    columns: Range<usize>,
    delimiter: char,
}

impl<'a> FilledArea<'a> {
    /// Finds the area, and checks that every field is well formed.
    fn find(rows: &'a [Row<'a>], delimiter: char) -> Result<Self> {
        let mut top = usize::MAX;
        let mut bottom = 0;
        let mut left = usize::MAX;
        let mut right = 0;
        for (index, row) in rows.iter().enumerate() {
            for (column, field) in fields(row.text, delimiter).enumerate() {
                let field = field.map_err(|error| error.at_line(row.line))?;
                if holds_another_delimiter(&field) {
                    let cause = format!("{} mixes separators; use one kind", quote(&field.text));
                    return Err(Error::input(cause).at_line(row.line));
                }
                if !field.text.is_empty() {
                    top = top.min(index);
                    bottom = index + 1;
                    left = left.min(column);
                    right = right.max(column + 1);
                }
            }
        }
        if bottom == 0 {
            refuse!("the grid is empty");
        }
        limits::check_cells((bottom - top).saturating_mul(right - left))?;
        Ok(Self { rows: &rows[top..bottom], columns: left..right, delimiter })
    }

    /// The texts of the fields of `row` that lie in the area.
    fn texts<'r>(&self, row: &Row<'r>) -> impl Iterator<Item = Cow<'r, str>> + Clone {
        let in_area =
            fields(row.text, self.delimiter).take(self.columns.end).skip(self.columns.start);
        // No field is an error, since `find` has read them all.
        in_area.filter_map(|field| Some(field.ok()?.text))
    }
}

/// Whether `field` holds a delimiter that neither quotes nor brackets make part of a tile.
#[inline]
fn holds_another_delimiter(field: &Field) -> bool {
    !field.was_quoted && field.text.contains(DELIMITERS) && !field.text.contains('[')
}

/// Whether the top row counts 0, 1, 2… or 1, 2, 3… above letters, as a data frame's export does.
fn has_numbered_header(grid: &Grid) -> bool {
    let number_at = |index| grid.tile_at(index)?.text.parse::<usize>().ok();
    let columns = grid.size.columns();
    // A data frame leaves the corner above its index empty.
    let first_column = usize::from(grid.tile_at(0).is_none());
    let numbered = first_column..columns;
    let counts_from = |start: usize| {
        numbered.clone().zip(start..).all(|(column, number)| number_at(column) == Some(number))
    };
    numbered.len() > 1
        && grid.size.rows() > 1
        && (counts_from(0) || counts_from(1))
        && numbered.clone().all(|column| number_at(columns + column).is_none())
}
