//! A grid's size, and the place of a cell in it.

use std::fmt;
use std::str::FromStr;

use crate::error::refuse;
use crate::{Error, Result, limits};

/// A place on a grid, counted from 0. In JSON it is `[row, column]`.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(into = "(usize, usize)", from = "(usize, usize)")]
pub struct Cell {
    /// The row, from the top.
    pub row: usize,
    /// The column, from the left.
    pub column: usize,
}

impl From<(usize, usize)> for Cell {
    fn from((row, column): (usize, usize)) -> Self {
        Self { row, column }
    }
}

impl From<Cell> for (usize, usize) {
    fn from(cell: Cell) -> Self {
        (cell.row, cell.column)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.column)
    }
}

/// The rows and columns of a grid. It is written `ROWSxCOLS`, as in `4x5`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Size {
    rows: usize,
    columns: usize,
}

impl Size {
    /// A size of at least one cell and at most 100 million.
    pub fn new(rows: usize, columns: usize) -> Result<Self> {
        match rows.checked_mul(columns) {
            Some(0) => refuse!("a grid needs at least one row and one column"),
            Some(..=limits::CELLS) => Ok(Self { rows, columns }),
            _ => refuse!("a {rows}x{columns} grid is past the limit of 100 million cells"),
        }
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// The number of cells, holes included.
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// The cell at `index` in reading order.
    pub(crate) fn cell(self, index: usize) -> Cell {
        Cell { row: index / self.columns, column: index % self.columns }
    }

    /// The place of `cell` in reading order, unless it is outside the grid.
    pub(crate) fn index(self, cell: Cell) -> Option<usize> {
        let is_inside = cell.row < self.rows && cell.column < self.columns;
        is_inside.then(|| cell.row * self.columns + cell.column)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // One number is the side of a square.
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (rows.trim().parse(), columns.trim().parse()) {
            (Ok(rows), Ok(columns)) => Self::new(rows, columns),
            _ => refuse!("\"{text}\" is not a size; write ROWSxCOLS, as in 4x4"),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
