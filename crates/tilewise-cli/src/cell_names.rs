//! Cells as people type them: `1,2` counted from 0, or `c2`, by the column's letter and the row from 1.

use tilewise::{Cell, Error, Result};

const ALPHABET_SIZE: usize = 26;

/// A column as a spreadsheet names it: `a` to `z`, and then `aa`.
pub fn column_name(column: usize) -> String {
    let last = char::from(b'a' + (column % ALPHABET_SIZE) as u8);
    match column / ALPHABET_SIZE {
        0 => last.into(),
        rounds => format!("{}{last}", column_name(rounds - 1)),
    }
}

pub fn cell_name(cell: Cell) -> String {
    format!("{}{}", column_name(cell.column), cell.row.saturating_add(1))
}

/// Reads cells as `a1 b2`, `0,0 1,1`, `(0, 0) (1, 1)` or `[[0,0],[1,1]]`.
pub fn parse_path(text: &str) -> Result<Vec<Cell>> {
    let is_separator = |c: char| c.is_whitespace() || ",;()[]".contains(c);
    let mut parts = text.split(is_separator).filter(|part| !part.is_empty());
    let mut path = Vec::new();
    while let Some(part) = parts.next() {
        let cell = match part.parse() {
            Ok(row) => {
                parts.next().and_then(|next| next.parse().ok()).map(|column| Cell { row, column })
            }
            Err(_) => parse_name(part),
        };
        path.push(cell.ok_or_else(|| {
            Error::input(format!(
                "\"{part}\" is no cell; write ROW,COLUMN from 0, as in 0,1, or a name such as b1"
            ))
        })?);
    }
    Ok(path)
}

fn parse_name(name: &str) -> Option<Cell> {
    let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_alphabetic())?);
    let mut column = 0usize;
    for letter in letters.to_ascii_lowercase().bytes() {
        column = column.checked_mul(ALPHABET_SIZE)?.checked_add(usize::from(letter - b'a') + 1)?;
    }
    let row: usize = digits.parse().ok()?;
    Some(Cell { row: row.checked_sub(1)?, column: column.checked_sub(1)? })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_reads_back_as_its_cell() {
        assert_eq!(cell_name(Cell { row: 2, column: 27 }), "ab3");
        for column in 0..1000 {
            let cell = Cell { row: column / 7, column };
            assert_eq!(parse_path(&cell_name(cell)).unwrap(), [cell]);
        }
    }
}
