//! Passes over a title above a grid, but only where it cannot be a row with a slip in it.

use super::GridReader;
use super::rows::{self, Row, without_empty_fields};
use crate::text::fields::DELIMITERS;
use crate::text::quote;
use crate::text::scan::{is_space, split_at_spaces, trim};
use crate::{Grid, Result};

/// The most lines that are passed over as a title, not counting blank ones.
const MOST_TITLE_LINES: usize = 4;
/// A title has a word of at least this many characters.
const SHORTEST_TITLE_WORD: usize = 3;
/// A spreadsheet's lone first cell is a title if it has this many characters, and no other has.
const SHORTEST_TITLE_CELL: usize = 4;
/// A top row with a tile of more bytes than this is more likely prose than the start of a grid.
const LONGEST_LIKELY_TILE: usize = 8;

/// Reads the grid in `lines`. If they are no grid as they stand, tries them without a title, which
/// goes into the grid's notes. If that fails too, the error is that of all the lines.
pub(super) fn read_below_title(reader: GridReader, lines: &[Row]) -> Result<Grid> {
    let whole = rows::read(reader, lines);
    if whole.as_ref().is_ok_and(|grid| !has_title_cell(grid)) {
        return whole;
    }
    let filled_lines = (0..lines.len()).filter(|&index| !lines[index].is_blank());
    for start in filled_lines.skip(1).take(MOST_TITLE_LINES) {
        let (above, below) = lines.split_at(start);
        if let Ok(mut grid) = rows::read(reader, below)
            && !has_title_cell(&grid)
            && is_title(above, &grid)
        {
            for row in above.iter().filter(|row| !row.is_blank()) {
                let title = quote(without_empty_fields(row.text));
                grid.notes.push(format!("line {} was taken for a title: {title}", row.line));
            }
            return Ok(grid);
        }
    }
    whole
}

/// Whether the first row is a spreadsheet's title: one long cell above a grid of short ones.
fn has_title_cell(grid: &Grid) -> bool {
    let is_long = |index| Some(grid.tile_at(index)?.text.chars().count() >= SHORTEST_TITLE_CELL);
    let columns = grid.size.columns();
    let mut top_tiles = (0..columns).filter_map(is_long);
    let top_is_one_long_tile = top_tiles.next() == Some(true) && top_tiles.next().is_none();
    top_is_one_long_tile
        && grid.size.rows() > 1
        && (columns..grid.size.cells()).all(|index| is_long(index) != Some(true))
}

/// Whether the lines `above` are plainly a title for `grid`.
fn is_title(above: &[Row], grid: &Grid) -> bool {
    let columns = grid.size.columns();
    let mut top_tiles = (0..columns).filter_map(|index| grid.tile_at(index));
    if grid.size.rows() == 1 || top_tiles.any(|tile| tile.text.len() > LONGEST_LIKELY_TILE) {
        return false;
    }
    let is_set_apart = above.last().is_some_and(|row| without_empty_fields(row.text).is_empty());
    above.iter().all(|row| is_title_line(row.text, columns, is_set_apart))
}

/// Whether `line` can be part of the title of a grid that has `columns`. `is_set_apart` says that
/// an empty line lies between the title and the grid.
fn is_title_line(line: &str, columns: usize, is_set_apart: bool) -> bool {
    let text = without_empty_fields(line);
    // Excel reads a first line such as `sep=;` as the name of the delimiter.
    if text.is_empty() || text.ends_with(':') || text.starts_with("sep=") {
        return true;
    }
    if !split_at_spaces(text).any(|word| word.chars().count() >= SHORTEST_TITLE_WORD) {
        return false;
    }
    let is_one_field = !text.contains(DELIMITERS);
    let has_empty_fields_after = trim(line).ends_with(DELIMITERS) || line.ends_with('\t');
    if is_one_field && has_empty_fields_after {
        return true;
    }
    let letters = text.chars().filter(|&c| !is_space(c)).count();
    let could_be_rows = letters == columns || text.contains('/');
    let is_prose = is_one_field && split_at_spaces(text).count() > 1 && letters > columns + 1;
    !could_be_rows && (is_set_apart || is_prose)
}
