//! How a path may step from cell to cell.

use crate::names::parse_by_name;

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
    /// Whether rows 1, 3, … lie half a cell to the right of the others, and should be drawn so.
    pub fn shifts_odd_rows(self) -> bool {
        self == Self::Hex
    }

    /// The steps from a cell of this row, as (rows, columns), in reading order.
    pub(super) fn offsets(self, row: usize) -> &'static [(i64, i64)] {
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
    pub(crate) fn joins_rows(self) -> bool {
        matches!(self, Self::Rows | Self::Both)
    }

    pub(crate) fn joins_columns(self) -> bool {
        matches!(self, Self::Columns | Self::Both)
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
}
