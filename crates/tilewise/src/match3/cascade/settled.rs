//! The grid that is left after a cascade, and its JSON.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::column_grid::ColumnGrid;
use crate::grid::{Codes, HOLE};
use crate::{Cell, Grid};

/// A grid from which tiles were cleared.
///
/// It serializes as `{"board", "cleared"}`, with null for an empty cell and `"."` for a hole.
#[derive(Debug, Clone)]
pub struct Settled {
    grid: Grid,
    /// Whether each cell has lost its tile, in reading order.
    vacant: Vec<bool>,
    cleared: usize,
}

impl Settled {
    /// What is left in `columns`, which was made from `start`.
    pub(super) fn new(columns: &ColumnGrid, start: &Grid, cleared: usize) -> Self {
        let mut codes = Codes::default();
        let mut vacant = Vec::with_capacity(start.size.cells());
        for cell in start.cells() {
            let code = columns.code(cell);
            codes.push(code.unwrap_or(HOLE));
            vacant.push(code.is_none());
        }
        Self { grid: Grid::new(start.size, codes, start.tiles.clone()), vacant, cleared }
    }

    /// The tiles that are left. An empty cell has no tile, like a hole.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Whether the cell has lost its tile. A hole never had one.
    pub fn is_vacant(&self, cell: Cell) -> bool {
        self.grid.size.index(cell).is_some_and(|index| self.vacant[index])
    }

    /// The number of tiles that were cleared.
    pub fn cleared(&self) -> usize {
        self.cleared
    }
}

impl Serialize for Settled {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Settled", 2)?;
        fields.serialize_field("board", &SettledRows(self))?;
        fields.serialize_field("cleared", &self.cleared)?;
        fields.end()
    }
}

/// Serializes the board a row at a time, so that a large one is not copied whole.
struct SettledRows<'a>(&'a Settled);

impl Serialize for SettledRows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Settled { grid, vacant, .. } = self.0;
        let columns = grid.size.columns();
        let text = |index| match grid.tile_at(index) {
            Some(tile) => Some(tile.text),
            None if vacant[index] => None,
            None => Some("."),
        };
        let row = |row| (row * columns..(row + 1) * columns).map(text).collect::<Vec<_>>();
        serializer.collect_seq((0..grid.size.rows()).map(row))
    }
}
