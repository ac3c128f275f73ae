//! Decides how rows are split into tiles: at a delimiter, at spaces, or after each letter.

use super::builder::{GridBuilder, Qu, try_qu_both_ways};
use super::rows::Row;
use super::{GridReader, delimited};
use crate::error::refuse;
use crate::text::fields::commonest_delimiter;
use crate::text::plural;
use crate::text::scan::{has_digit, is_space, split_at_spaces, trim};
use crate::{Error, Grid, Result, Size};

/// On a single line, a shorter group of letters is a tile, such as `Th`, and never a row.
const SHORTEST_GROUP: usize = 3;

/// Reads rows that the text has marked out, with line ends or slashes.
pub(super) fn read_rows(reader: GridReader, rows: &[Row]) -> Result<Grid> {
    match find_delimiter(rows) {
        Some(delimiter) => delimited::read_rows(reader, rows, delimiter),
        None => read_undelimited_rows(reader, rows),
    }
}

/// Reads a single line that has no slash, so that its rows have yet to be found.
pub(super) fn read_line(reader: GridReader, line: Row) -> Result<Grid> {
    match find_delimiter(&[line]) {
        Some(delimiter) => delimited::read_line(reader, line, delimiter),
        None => read_parts(reader, line.line, split_at_spaces(line.text)),
    }
}

/// The delimiter of `rows`, if they are a table.
fn find_delimiter(rows: &[Row]) -> Option<char> {
    let texts = || rows.iter().map(|row| row.text);
    if let Some(delimiter) = commonest_delimiter(texts()) {
        return Some(delimiter);
    }
    // Tabs at the start of a row are indentation if all rows have as many, and otherwise holes.
    let leading_tabs = |text: &str| text.bytes().take_while(|&byte| byte == b'\t').count();
    let is_uneven = texts().any(|text| leading_tabs(text) != leading_tabs(rows[0].text));
    if is_uneven && texts().all(|text| text.contains('\t')) {
        return Some('\t');
    }
    // CSV of one column shows no comma, but it may have quotes.
    texts().all(|text| trim(text).starts_with('"')).then_some(',')
}

/// Reads rows of tiles split by spaces or, if no row has a space, rows that are runs.
pub(super) fn read_undelimited_rows(reader: GridReader, rows: &[Row]) -> Result<Grid> {
    let has_spaces = rows.iter().any(|row| trim(row.text).contains(is_space));
    if !has_spaces {
        let runs = || rows.iter().map(|row| (row.line, row.text));
        return try_qu_both_ways(reader, |qu| read_runs(reader, runs(), qu));
    }
    let mut builder = GridBuilder::new(reader);
    for row in rows {
        builder.push_row_at(row.line, |builder| builder.push_spaced(row.text))?;
    }
    builder.finish()
}

/// Reads each run as a row. A run comes with the number of its line.
fn read_runs(
    reader: GridReader,
    runs: impl Iterator<Item = (usize, impl AsRef<str>)>,
    qu: Qu,
) -> Result<Grid> {
    let mut builder = GridBuilder::new(reader);
    for (line, run) in runs {
        builder.push_row_at(line, |builder| builder.push_run(trim(run.as_ref()), qu))?;
    }
    builder.finish()
}

/// Reads the parts of a single line. They are one run (`abcd`), groups that are rows
/// (`abc def ghi`), or separate tiles (`a b c d`).
pub(super) fn read_parts(
    reader: GridReader,
    line: usize,
    parts: impl Iterator<Item: AsRef<str>> + Clone,
) -> Result<Grid> {
    let parts_as_rows = |qu| read_runs(reader, parts.clone().map(|part| (line, part)), qu);
    let cut = |grid| cut_into_rows(grid, reader.size).map_err(|error| error.at_line(line));

    let is_one_run = parts.clone().nth(1).is_none();
    if is_one_run {
        return try_qu_both_ways(reader, |qu| cut(parts_as_rows(qu)?));
    }
    if could_be_rows(parts.clone(), reader.size) {
        // Long parts that make unequal rows are most likely rows with a slip. They can be tiles
        // only if they are symbols, such as `red green`, or have multipliers, such as `e:TW`.
        let could_be_tiles =
            || reader.symbols || parts.clone().any(|part| part.as_ref().contains(':'));
        match try_qu_both_ways(reader, parts_as_rows) {
            Ok(grid) if grid.size.columns() >= SHORTEST_GROUP => return Ok(grid),
            Err(error) if !could_be_tiles() => return Err(error),
            _ => {}
        }
    }
    let mut builder = GridBuilder::new(reader);
    builder.push_row_at(line, |builder| {
        parts.clone().try_for_each(|part| builder.push_tile(part.as_ref()))
    })?;
    cut(builder.finish()?)
}

/// Whether every part is a group of letters, and `size` does not call for one tile from each.
fn could_be_rows(parts: impl Iterator<Item: AsRef<str>> + Clone, size: Option<Size>) -> bool {
    let is_group = |part: &str| part.chars().count() >= SHORTEST_GROUP && !has_digit(part);
    parts.clone().all(|part| is_group(part.as_ref()))
        && size.is_none_or(|size| size.cells() != parts.count())
}

/// Reshapes a grid of one row to `size` or, without one, to a square.
fn cut_into_rows(mut grid: Grid, size: Option<Size>) -> Result<Grid> {
    let count = grid.size.cells();
    let side = count.isqrt();
    grid.size = match size {
        Some(size) if size.cells() == count => size,
        Some(size) => {
            let tiles = plural(count, "tile");
            refuse!("there are {tiles}, but the size {size} needs {}", size.cells())
        }
        None if side * side == count => Size::new(side, side)?,
        None => {
            return Err(Error::input(format!("{count} tiles on one line make no square"))
                .or_try("split the rows with \"/\"")
                .or_set("give the rows and columns", "size", format!("1x{count}")));
        }
    };
    Ok(grid)
}
