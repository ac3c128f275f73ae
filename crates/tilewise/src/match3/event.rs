//! What happens in a move, a step at a time.

use super::{Special, Square};
use crate::Cell;

/// One step of a move. Applied in order to the board before the move, the events give the board
/// after it.
///
/// It serializes with its fields and its `"type"`, such as `"special_made"`.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// What lies on two cells changes places.
    #[non_exhaustive]
    Swap {
        /// The two cells.
        cells: [Cell; 2],
    },
    /// A special goes off. Its tile is among those of the next [`Clear`](Self::Clear).
    #[non_exhaustive]
    SpecialSetOff {
        /// Where it is.
        cell: Cell,
        /// Its kind.
        special: Special,
        /// The cells that it hits. Of a swapped pair, one has them all.
        blast: Vec<Cell>,
    },
    /// The tiles of one wave leave the board.
    #[non_exhaustive]
    Clear {
        /// The wave's number, from 1.
        wave: u32,
        /// Their cells, in reading order.
        cells: Vec<Cell>,
        /// All that the wave scores.
        points: u64,
    },
    /// Something on a cell loses a layer, and is gone if none is left.
    #[non_exhaustive]
    LayerLost {
        /// The cell.
        cell: Cell,
        /// What loses the layer.
        layer: Layer,
        /// Its layers afterwards.
        left: u8,
    },
    /// A run makes a special, or a colour bomb makes a tile a copy of one.
    #[non_exhaustive]
    SpecialMade {
        /// Where it is.
        cell: Cell,
        /// Its kind.
        special: Special,
        /// Its colour, from 1; or 0 for a colour bomb.
        color: u8,
    },
    /// An ingredient leaves at the foot of its column.
    #[non_exhaustive]
    IngredientLeft {
        /// Where it was.
        cell: Cell,
    },
    /// Tiles and ingredients move together, straight down or one step diagonally.
    #[non_exhaustive]
    Fall {
        /// For each, the cell that it leaves and the cell that it comes to.
        moves: Vec<[Cell; 2]>,
    },
    /// New tiles come onto empty cells.
    #[non_exhaustive]
    Refill {
        /// The cells, in reading order.
        cells: Vec<Cell>,
        /// What comes onto each. It serializes as a layout has it, such as `"a"` or `"o"`.
        tiles: Vec<Square>,
    },
    /// A spreader grows over the tile on a cell.
    #[non_exhaustive]
    Spread {
        /// The cell.
        cell: Cell,
    },
    /// The board had no legal swap, and its tiles were mixed.
    #[non_exhaustive]
    Shuffle {
        /// Every cell afterwards, row by row; `None` for a hole.
        squares: Vec<Option<Square>>,
    },
}

/// Something that is worn away a layer at a time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Layer {
    /// Lies under a tile.
    Jelly,
    /// Stands in place of a tile.
    Blocker,
    /// Holds a tile in its place.
    Lock,
    /// A blocker of one layer, which grows.
    Spreader,
}
