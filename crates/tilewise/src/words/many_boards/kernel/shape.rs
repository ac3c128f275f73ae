//! What the kernel knows of a board apart from its letters.

use std::sync::Arc;

use crate::grid::Adjacency;
use crate::{Geometry, Result, Size};

/// The size of a small board, and the moves that a path may make on it.
#[derive(Debug, Clone)]
pub(crate) struct Shape {
    pub size: Size,
    /// For each set of directions that a path may keep to, each cell's neighbours as a cell mask.
    /// There is one such set, unless paths must be straight.
    pub(super) neighbours: Arc<[[u64; Shape::MAX_CELLS]]>,
    /// Whether a path may come back to a cell.
    pub(super) reuse: bool,
}

impl Shape {
    /// A cell mask must fit in a `u64`.
    pub const MAX_CELLS: usize = 64;

    /// It is `None` if the board has too many cells, and an error if `geometry` does not fit `size`.
    pub fn new(size: Size, geometry: Geometry, reuse: bool) -> Result<Option<Self>> {
        let adjacency = Adjacency::new(size, geometry)?;
        if size.cells() > Self::MAX_CELLS {
            return Ok(None);
        }
        let direction_sets = adjacency.direction_sets().iter();
        let neighbours = direction_sets.map(|&directions| adjacency.neighbour_sets(directions));
        Ok(Some(Self { size, neighbours: neighbours.collect(), reuse }))
    }
}
