//! Which cells are neighbours: the one place where moves and wrapping are defined.
//!
//! # Adding a geometry
//!
//! 1. Add a variant to [`Moves`] or [`Wrap`]. The compiler then points at each `match` in this file
//!    that must describe it. The variant's name is parsed and printed with no more work.
//! 2. Describe it a second time, independently, in `next_cells` in `testing.rs`. The random tests
//!    of all the engines then cover it.
//! 3. Run `geometry/tests.rs`. It checks every variant against what the engines assume, and each
//!    test names the code that would have to change for a geometry that fails it.
//! 4. Describe it in `docs/input.md`, and add its name to the type hints in
//!    `python/tilewise/_types.py`. The command's help and the page's menus list it by themselves.
//!
//! # What depends on a geometry
//!
//! No engine names a variant. They all read an [`Adjacency`](super::Adjacency), which is a geometry
//! applied to a size.
//!
//! | Code | What it takes from the geometry |
//! |---|---|
//! | Finding words, in `words` | Each cell's neighbours, and the direction that leads back |
//! | The scoring kernels | Each cell's neighbours as a bit set |
//! | The prover | Nothing: it refuses all but king's moves with no wrapping |
//! | Counting walks, in `walks` | The neighbours in both directions: it also follows walks backwards |
//! | Symmetry, in `search` | The joined edges. It tries each rotation, reflection and shift, and keeps those that preserve neighbours. |
//! | Drawing, in `render` and the front ends | [`Moves::shifts_odd_rows`] |

#[cfg(test)]
mod tests;

use super::{Cell, Size};
use crate::names::parse_by_name;
use crate::{Error, Result};

/// How far a move goes: rows down, then columns to the right.
pub(super) type Displacement = (i64, i64);

/// The most rows or columns that one move may span.
pub(super) const REACH: usize = 2;

/// The steps that a path may take.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Moves {
    /// To any of 8 neighbours.
    #[default]
    King,
    /// Up, down, left or right.
    Rook,
    /// A chess knight's leap.
    Knight,
    /// To any of 6 neighbours; rows 1, 3, … are shifted right.
    Hex,
    /// In one of 8 directions without turning, as in a word search.
    Line,
}

impl Moves {
    /// The moves from a cell of `row`, in reading order. A *direction* is an index into this list.
    pub(super) fn displacements(self, row: usize) -> &'static [Displacement] {
        match self {
            Self::King | Self::Line => {
                &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
            }
            Self::Rook => &[(-1, 0), (0, -1), (0, 1), (1, 0)],
            Self::Knight => {
                &[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]
            }
            Self::Hex if row % 2 == 1 => &[(-1, 0), (-1, 1), (0, -1), (0, 1), (1, 0), (1, 1)],
            Self::Hex => &[(-1, -1), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 0)],
        }
    }

    /// Whether one move leads from `from` to `to` without going over an edge.
    pub(crate) fn joins(self, from: Cell, to: Cell) -> bool {
        let down = to.row as i64 - from.row as i64;
        let right = to.column as i64 - from.column as i64;
        self.displacements(from.row).contains(&(down, right))
    }

    /// The most rows or columns that one move crosses.
    pub(crate) fn reach(self) -> usize {
        let moves = self.displacements(0).iter().chain(self.displacements(1));
        moves.map(|(down, right)| down.abs().max(right.abs()) as usize).max().unwrap_or(0)
    }

    /// Whether a path may change direction from one step to the next.
    pub(super) fn can_turn(self) -> bool {
        match self {
            Self::King | Self::Rook | Self::Knight | Self::Hex => true,
            Self::Line => false,
        }
    }

    /// Whether rows 1, 3, … lie half a cell to the right of the others, and should be drawn so.
    pub fn shifts_odd_rows(self) -> bool {
        match self {
            Self::Hex => true,
            Self::King | Self::Rook | Self::Knight | Self::Line => false,
        }
    }
}

parse_by_name!(Moves, "moves");

/// Which edges of the grid are joined.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Wrap {
    /// No edges.
    #[default]
    None,
    /// The top row to the bottom one.
    Rows,
    /// The left column to the right one.
    Columns,
    /// Both pairs: a torus.
    Both,
}

impl Wrap {
    /// Whether the top row is joined to the bottom one.
    pub(crate) fn joins_rows(self) -> bool {
        match self {
            Self::Rows | Self::Both => true,
            Self::None | Self::Columns => false,
        }
    }

    /// Whether the left column is joined to the right one.
    pub(crate) fn joins_columns(self) -> bool {
        match self {
            Self::Columns | Self::Both => true,
            Self::None | Self::Rows => false,
        }
    }

    /// The cell that a move leads to, unless it leaves the grid over an edge that is not joined.
    #[inline]
    pub(super) fn destination(self, size: Size, from: Cell, by: Displacement) -> Option<Cell> {
        let along = |position: usize, distance: i64, length: usize, joined: bool| {
            let to = position as i64 + distance;
            let is_inside = (0..length as i64).contains(&to);
            (is_inside || joined).then(|| to.rem_euclid(length as i64) as usize)
        };
        let (down, right) = by;
        Some(Cell {
            row: along(from.row, down, size.rows(), self.joins_rows())?,
            column: along(from.column, right, size.columns(), self.joins_columns())?,
        })
    }

    /// Whether two moves always lead to the same cell, as left and right do round two columns.
    pub(super) fn coincide(self, size: Size, a: Displacement, b: Displacement) -> bool {
        let along = |difference: i64, length: usize, joined: bool| {
            difference == 0 || joined && difference % length as i64 == 0
        };
        along(a.0 - b.0, size.rows(), self.joins_rows())
            && along(a.1 - b.1, size.columns(), self.joins_columns())
    }
}

parse_by_name!(Wrap, "wrapping");

/// Which cells are neighbours. The default is king's moves with no wrapping.
///
/// A cell is never its own neighbour, and a neighbour that wrapping reaches in two ways counts once.
///
/// ```
/// use tilewise::{Geometry, Moves, Wrap};
///
/// let torus = Geometry::new(Moves::King, Wrap::Both);
/// assert_ne!(torus, Geometry::default());
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Geometry {
    pub(crate) moves: Moves,
    pub(crate) wrap: Wrap,
}

impl Geometry {
    /// These moves, with these edges joined.
    pub fn new(moves: Moves, wrap: Wrap) -> Self {
        Self { moves, wrap }
    }

    /// The steps that a path may take.
    pub fn moves(self) -> Moves {
        self.moves
    }

    /// The edges that are joined.
    pub fn wrap(self) -> Wrap {
        self.wrap
    }

    /// Refuses a size that this geometry does not fit.
    pub(super) fn check_size(self, size: Size) -> Result<()> {
        // Shifted and unshifted rows must alternate across the join too.
        let rows = size.rows();
        if self.moves.shifts_odd_rows() && self.wrap.joins_rows() && rows % 2 == 1 {
            let moves = self.moves;
            let cause = format!(
                "{moves} rows can wrap only when their number is even, and this grid has {rows}"
            );
            return Err(Error::input(cause).or_set("join only the sides", "wrap", Wrap::Columns));
        }
        Ok(())
    }
}
