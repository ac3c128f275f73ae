//! Tiles on a grid, and which cells are neighbours.

mod adjacency;
mod bit_set;
mod cell_id;
mod directions;
mod geometry;
mod tile;

use std::fmt;
use std::str::FromStr;

pub(crate) use adjacency::Adjacency;
pub(crate) use bit_set::{BitSet, members};
pub(crate) use cell_id::CellId;
pub(crate) use directions::{Directions, Step};
pub use geometry::{Geometry, Moves, Wrap};
pub(crate) use tile::{HOLE, TileSet};
pub use tile::{Multiplier, Tile};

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

    pub(crate) fn cell(self, index: usize) -> Cell {
        Cell { row: index / self.columns, column: index % self.columns }
    }

    pub(crate) fn index(self, cell: Cell) -> Option<usize> {
        (cell.row < self.rows && cell.column < self.columns)
            .then(|| cell.row * self.columns + cell.column)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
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

/// A small number for each cell, row by row: a byte while all of them fit in one.
#[derive(Debug, Clone)]
pub(crate) enum Codes {
    Narrow(Vec<u8>),
    Wide(Vec<u32>),
}

impl Default for Codes {
    fn default() -> Self {
        Self::Narrow(Vec::new())
    }
}

impl Codes {
    #[inline]
    pub fn get(&self, index: usize) -> u32 {
        match self {
            Self::Narrow(codes) => codes[index].into(),
            Self::Wide(codes) => codes[index],
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Narrow(codes) => codes.len(),
            Self::Wide(codes) => codes.len(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        (0..self.len()).map(|index| self.get(index))
    }

    #[inline]
    pub fn push(&mut self, code: u32) {
        match (&mut *self, u8::try_from(code)) {
            (Self::Narrow(codes), Ok(code)) => codes.push(code),
            (Self::Narrow(codes), Err(_)) => {
                *self = Self::Wide(codes.iter().map(|&code| code.into()).chain([code]).collect());
            }
            (Self::Wide(codes), _) => codes.push(code),
        }
    }

    /// Replaces each code by its entry in `table`.
    pub fn renumbered(&self, table: &[u32]) -> Self {
        match self {
            Self::Narrow(codes) if table.iter().all(|&code| code < 256) => {
                Self::Narrow(codes.iter().map(|&code| table[usize::from(code)] as u8).collect())
            }
            _ => Self::Wide(self.iter().map(|code| table[code as usize]).collect()),
        }
    }
}

/// A rectangle of tiles, as they were typed. A cell without a tile is a hole.
///
/// Parse one from any of the forms that [`GridReader`](crate::GridReader) knows. It prints in the
/// `/` form, which reads back unchanged.
///
/// ```
/// let grid: tilewise::Grid = "Th E\nM .".parse()?;
/// assert_eq!(grid.size().to_string(), "2x2");
/// assert_eq!(grid.tile((0, 0).into()).unwrap().text(), "Th");
/// assert_eq!(grid.to_string(), "[Th]E/M.");
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Grid {
    pub(crate) size: Size,
    pub(crate) codes: Codes,
    pub(crate) tiles: TileSet,
    pub(crate) notes: Vec<String>,
}

impl Grid {
    pub(crate) fn new(size: Size, codes: Codes, tiles: TileSet) -> Self {
        debug_assert_eq!(size.cells(), codes.len());
        Self { size, codes, tiles, notes: Vec::new() }
    }

    /// The grid that holds these tiles, row by row.
    pub(crate) fn of_tiles<'a>(size: Size, all: impl Iterator<Item = Option<Tile<'a>>>) -> Self {
        let (mut codes, mut tiles) = (Codes::default(), TileSet::default());
        all.for_each(|tile| codes.push(tile.map_or(HOLE, |tile| tiles.code(tile))));
        Self::new(size, codes, tiles)
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tile at `cell`, or `None` for a hole or a cell outside the grid.
    pub fn tile(&self, cell: Cell) -> Option<Tile<'_>> {
        self.tile_at(self.size.index(cell)?)
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let size = self.size;
        (0..size.cells()).map(move |index| size.cell(index))
    }

    /// Exchanges what lies on two cells.
    pub fn swap(&mut self, [a, b]: [Cell; 2]) -> Result<()> {
        match (&mut self.codes, self.size.index(a), self.size.index(b)) {
            (Codes::Narrow(codes), Some(a), Some(b)) => codes.swap(a, b),
            (Codes::Wide(codes), Some(a), Some(b)) => codes.swap(a, b),
            _ => refuse!("{a} and {b} are not both on a {} grid", self.size),
        }
        Ok(())
    }

    /// What the reader passed over, such as a title, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(crate) fn tile_at(&self, index: usize) -> Option<Tile<'_>> {
        self.tiles.get(self.codes.get(index))
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size
            && (0..self.size.cells()).all(|index| self.tile_at(index) == other.tile_at(index))
    }
}

impl Eq for Grid {}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for index in 0..self.size.cells() {
            if index > 0 && index % self.size.columns == 0 {
                f.write_str("/")?;
            }
            match self.tile_at(index) {
                Some(tile) => write!(f, "{tile}")?,
                None => f.write_str(".")?,
            }
        }
        // Without its slash, a lone row would read back as a square.
        if self.size.rows == 1 { f.write_str("/") } else { Ok(()) }
    }
}
