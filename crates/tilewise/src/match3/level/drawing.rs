//! Boards drawn as text, as level files and replay files have them.

use super::spec::check_size;
use crate::error::refuse;
use crate::match3::square::color_named;
use crate::match3::{Special, Square};
use crate::text::{plural, quote};
use crate::{Error, Result, Size};

/// Reads a drawing of squares in a level of this many `colors`. A hole is `None`.
pub(in crate::match3) fn read_squares(
    drawing: &str,
    expected_size: Option<Size>,
    colors: usize,
) -> Result<(Size, Vec<Option<Square>>)> {
    read_drawing(drawing, expected_size, |row| read_row_of_squares(row, colors))
}

/// Reads a drawing of the layers on each cell. `key` is its name in the file.
pub(super) fn read_layers(drawing: &str, size: Size, key: &str) -> Result<Vec<u8>> {
    let (_, layers) = read_drawing(drawing, Some(size), |row| read_row_of_layers(row, key))?;
    Ok(layers)
}

/// The rows of a board, as [`read_squares`] reads them.
pub(in crate::match3) fn draw_rows(size: Size, squares: &[Option<Square>]) -> Vec<String> {
    let draw_square = |square: &Option<Square>| match square {
        Some(square) => square.to_string(),
        None => ".".into(),
    };
    let draw_row = |row: &[_]| row.iter().map(draw_square).collect::<Vec<_>>().join(" ");
    squares.chunks(size.columns()).map(draw_row).collect()
}

/// Reads rows that lie on lines or are split by `/`. An error has its line within the drawing.
fn read_drawing<T>(
    drawing: &str,
    expected_size: Option<Size>,
    read_row: impl Fn(&str) -> Result<Vec<T>>,
) -> Result<(Size, Vec<T>)> {
    let mut rows = 0;
    let mut columns = 0;
    let mut cells = Vec::new();
    for (line_number, line) in (1..).zip(drawing.lines()) {
        for row in line.split('/') {
            let row = read_row(row).map_err(|error| error.at_line(line_number))?;
            if row.is_empty() {
                continue;
            }
            rows += 1;
            if rows == 1 {
                columns = row.len();
            } else if row.len() != columns {
                let length = plural(row.len(), "cell");
                let cause = format!("row {rows} has {length}, but the first has {columns}");
                return Err(Error::input(cause).at_line(line_number));
            }
            cells.extend(row);
        }
    }
    let size = check_size(Size::new(rows, columns)?)?;
    if let Some(expected) = expected_size
        && size != expected
    {
        refuse!("this is {size}, but the level is {expected}");
    }
    Ok((size, cells))
}

fn read_row_of_squares(row: &str, colors: usize) -> Result<Vec<Option<Square>>> {
    let blank = Square::default();
    let mut squares = Vec::new();
    let mut signs = row.chars().peekable();
    while let Some(sign) = signs.next() {
        squares.push(match sign {
            _ if sign.is_whitespace() => continue,
            '.' | '#' => None,
            '?' => Some(blank),
            '*' => Some(Square { special: Some(Special::ColorBomb), ..blank }),
            '1'..='9' => Some(Square { blocker: sign as u8 - b'0', ..blank }),
            'x' | 'X' => Some(Square { wall: true, ..blank }),
            '~' => Some(Square { spreader: true, ..blank }),
            'o' | 'O' => Some(Square { ingredient: true, ..blank }),
            'a'..='z' | 'A'..='Z' => {
                let color = color_named(sign, colors)?;
                // A special's sign must follow its colour at once, and is taken along with it.
                let special = [Special::Row, Special::Column, Special::Bomb]
                    .into_iter()
                    .find(|special| signs.next_if_eq(&special.sign()).is_some());
                Some(Square { color, special, ..blank })
            }
            _ => refuse!(
                "{} means nothing in a layout; write ? for any tile, a letter for a colour, a- a| \
                 a+ or * for a special, 1 to 9 for a blocker, x for a wall, ~ for a spreader, o for an \
                 ingredient, and . for a hole",
                quote(&sign.to_string())
            ),
        });
    }
    Ok(squares)
}

fn read_row_of_layers(row: &str, key: &str) -> Result<Vec<u8>> {
    let layers = |sign: char| match sign {
        '.' | '#' => Ok(0),
        '0'..='9' => Ok(sign as u8 - b'0'),
        _ => refuse!("\"{sign}\" means nothing in {key}; write its layers, 1 to 9, or . for none"),
    };
    row.chars().filter(|sign| !sign.is_whitespace()).map(layers).collect()
}
