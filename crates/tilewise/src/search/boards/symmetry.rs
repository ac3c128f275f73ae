//! The symmetries of a board: mirror images, rotations, and shifts round a wrapped edge.

use super::{BoardSpace, SymbolId};
use crate::Size;
use crate::grid::{CellId, Directions};

/// Shifts count as symmetries up to this many cells. A larger board has too many to compare.
const MAX_SHIFTED_CELLS: usize = 100;

/// One way to rearrange a board: for each cell, the cell from which it takes its symbol.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Symmetry(Vec<CellId>);

impl Symmetry {
    /// A shift by so many rows and columns, then an orientation.
    fn new(size: Size, orientation: Orientation, down: usize, right: usize) -> Self {
        let mut sources = Vec::with_capacity(size.cells());
        for row in 0..size.rows() {
            for column in 0..size.columns() {
                let shifted_row = (row + down) % size.rows();
                let shifted_column = (column + right) % size.columns();
                sources.push(orientation.cell_at(size, shifted_row, shifted_column));
            }
        }
        Self(sources)
    }

    /// The cell from which `cell` takes its symbol.
    #[inline]
    pub fn source(&self, cell: CellId) -> CellId {
        self.0[cell.index()]
    }

    /// The rearranged board.
    pub fn image(&self, board: &[SymbolId]) -> impl Iterator<Item = SymbolId> {
        self.0.iter().map(|source| board[source.index()])
    }

    fn keeps_neighbours(&self, space: &BoardSpace) -> bool {
        let neighbours = |cell| space.adjacency.neighbours(cell, Directions::ALL);
        for cell in space.cells() {
            for neighbour in neighbours(cell) {
                if !neighbours(self.source(cell)).any(|other| other == self.source(neighbour)) {
                    return false;
                }
            }
        }
        true
    }

    fn keeps_multipliers(&self, space: &BoardSpace) -> bool {
        let multiplier = |cell: CellId| space.multipliers.get(cell.index());
        space.cells().all(|cell| multiplier(cell) == multiplier(self.source(cell)))
    }
}

/// A mirror image or a rotation. These three choices make all eight of a square's.
#[derive(Clone, Copy)]
struct Orientation {
    flips_rows: bool,
    flips_columns: bool,
    transposes: bool,
}

impl Orientation {
    /// The eight of a square, or the four of any other rectangle.
    fn all(size: Size) -> impl Iterator<Item = Self> {
        let count = if size.rows() == size.columns() { 8 } else { 4 };
        (0..count).map(|bits| Self {
            flips_rows: bits & 1 != 0,
            flips_columns: bits & 2 != 0,
            transposes: bits & 4 != 0,
        })
    }

    fn cell_at(self, size: Size, row: usize, column: usize) -> CellId {
        let row = if self.flips_rows { size.rows() - 1 - row } else { row };
        let column = if self.flips_columns { size.columns() - 1 - column } else { column };
        if self.transposes {
            CellId::new(column * size.rows() + row)
        } else {
            CellId::new(row * size.columns() + column)
        }
    }
}

/// The symmetries under which boards count as the same. The first is the identity.
#[derive(Debug)]
pub(crate) struct Symmetries(Vec<Symmetry>);

impl Symmetries {
    /// All that map the rectangle onto itself, so that boards look alike to a player.
    pub fn of_shape(space: &BoardSpace) -> Self {
        let size = space.size();
        let wrap = space.adjacency.geometry.wrap;
        let is_small = size.cells() <= MAX_SHIFTED_CELLS;
        let row_shifts = if is_small && wrap.joins_rows() { size.rows() } else { 1 };
        let column_shifts = if is_small && wrap.joins_columns() { size.columns() } else { 1 };
        let mut all = Vec::new();
        for orientation in Orientation::all(size) {
            for down in 0..row_shifts {
                for right in 0..column_shifts {
                    all.push(Symmetry::new(size, orientation, down, right));
                }
            }
        }
        Self(all)
    }

    /// Those that keep neighbours and multipliers as they are, so that a board keeps its score.
    pub fn of_score(space: &BoardSpace) -> Self {
        let Self(mut all) = Self::of_shape(space);
        all.retain(|symmetry| {
            symmetry.keeps_neighbours(space) && symmetry.keeps_multipliers(space)
        });
        // A board of one row, for example, is its own image when turned upside down.
        all.sort();
        all.dedup();
        Self(all)
    }

    pub fn all(&self) -> &[Symmetry] {
        &self.0
    }

    /// The least of a board's images. Two boards have the same one just if they are symmetric.
    pub fn canonical(&self, board: &[SymbolId]) -> Vec<SymbolId> {
        let least = self.0.iter().min_by(|a, b| a.image(board).cmp(b.image(board)));
        least.expect("the identity is a symmetry").image(board).collect()
    }
}
