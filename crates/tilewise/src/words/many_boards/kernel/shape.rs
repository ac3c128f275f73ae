//! What the kernel knows of a board apart from its tiles.

use super::trie::LetterId;
use super::vector::{self, NeighbourMasks};
use crate::grid::{Adjacency, CellId, Directions};
use crate::{Geometry, Size};

/// A set of used cells has a bit for each cell of a square with this side. A larger board is tiled
/// with that square, so cells that are far apart share a bit.
const WINDOW_SIDE: usize = 8;

/// The size of a board, and the moves that a path may make on it.
#[derive(Debug)]
pub(crate) struct Shape {
    pub size: Size,
    /// Eight edges from each cell, then eight from each start, and then one into each start.
    ///
    /// A *start* has the next eight cells of the board as its neighbours, so that the first step of
    /// a path is like any other.
    pub(super) edges: Vec<Edge>,
    /// A path of up to this many cells has none that shares a bit with a cell that it can step to.
    pub(super) exact_length: usize,
    /// Whether a path must keep to one direction.
    pub(super) is_straight: bool,
    /// Whether a path may come back to a cell.
    pub(super) reuse: bool,
    /// It is `None` if the vector form does not take this shape.
    pub(super) neighbour_masks: Option<NeighbourMasks>,
}

/// A place in [`Shape::edges`]: for an edge from a cell, the cell times 8 plus the direction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, bytemuck::Zeroable)]
pub(super) struct EdgeId(pub u32);

impl EdgeId {
    #[inline(always)]
    pub fn first_of(cell: usize) -> Self {
        Self((cell * Directions::MOST) as u32)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The cell that the edge leaves.
    #[inline(always)]
    pub fn cell(self) -> usize {
        self.index() / Directions::MOST
    }

    #[inline(always)]
    pub fn direction(self) -> usize {
        self.index() % Directions::MOST
    }
}

/// A move from a cell to a neighbour, with all that a step needs to know of that neighbour.
#[derive(Debug, Clone, Copy, bytemuck::Zeroable)]
#[repr(align(8))]
pub(super) struct Edge {
    /// The neighbour's first edge. Where there is no neighbour, it is that of the first start.
    pub next: EdgeId,
    /// The position of the neighbour's bit in a set of used cells.
    pub bit_position: u8,
    /// A bit for each direction in which a path may then go on.
    pub onward: u8,
    /// The first id of the neighbour's tile. Each board fills in this field and the next.
    pub letter: LetterId,
    /// A bit for each direction in which the neighbour has a blank or a long tile.
    pub special_directions: u8,
}

impl Shape {
    /// On a larger board the solver is quicker, as it stops looking for the words that it has found.
    pub const MAX_CELLS: usize = 256 * 256;

    /// It is `None` if the board has too many cells, or if `geometry` does not fit `size`.
    pub fn new(size: Size, geometry: Geometry, reuse: bool) -> Option<Self> {
        if size.cells() > Self::MAX_CELLS {
            return None;
        }
        let adjacency = Adjacency::new(size, geometry).ok()?;
        let is_straight = adjacency.direction_sets().len() > 1;
        let onward: [Directions; Directions::MOST] =
            std::array::from_fn(|direction| match (is_straight, reuse) {
                (true, _) => Directions::only(direction),
                (false, true) => Directions::ALL,
                (false, false) => Directions::ALL.without(adjacency.opposite(direction)),
            });
        let fits_vectors = size.cells() <= vector::MAX_CELLS && !is_straight && !reuse;
        let neighbour_masks = fits_vectors.then(|| {
            let sets = adjacency.neighbour_sets(Directions::ALL);
            [sets.map(|set| set as u32), sets.map(|set| (set >> u32::BITS) as u32)]
        });
        let (bit_positions, exact_length) = bit_positions(size, geometry);
        Some(Self {
            size,
            edges: edges(&adjacency, onward, &bit_positions),
            exact_length,
            is_straight,
            reuse,
            neighbour_masks,
        })
    }

    /// The edge into the first start. The others follow it, to the end of [`edges`](Self::edges).
    pub(super) fn first_edge_into_starts(&self) -> EdgeId {
        let cells = self.size.cells();
        EdgeId::first_of(cells + cells.div_ceil(Directions::MOST))
    }
}

/// `onward` has, for each direction, those in which a path may go on after a step in it.
fn edges(
    adjacency: &Adjacency,
    onward: [Directions; Directions::MOST],
    bit_positions: &[u8],
) -> Vec<Edge> {
    let cells = adjacency.size.cells();
    let starts = cells.div_ceil(Directions::MOST);
    let edge_to = |cell: usize, onward: Directions| Edge {
        next: EdgeId::first_of(cell),
        bit_position: bit_positions.get(cell).copied().unwrap_or(0),
        onward: onward.bits(),
        letter: LetterId::HOLE,
        special_directions: 0,
    };
    let mut edges = Vec::new();
    for cell in CellId::all(cells) {
        for (direction, onward) in onward.into_iter().enumerate() {
            let neighbour = adjacency.neighbours(cell, Directions::only(direction)).next();
            edges.push(edge_to(neighbour.map_or(cells, CellId::index), onward));
        }
    }
    // A step from a start is in no real direction, so a path may go on in any.
    let first_cells = (0..starts * Directions::MOST).map(|cell| cell.min(cells));
    edges.extend(
        first_cells.chain(cells..cells + starts).map(|cell| edge_to(cell, Directions::ALL)),
    );
    edges
}

/// The [`Edge::bit_position`] of each cell, and [`Shape::exact_length`].
fn bit_positions(size: Size, geometry: Geometry) -> (Vec<u8>, usize) {
    let cells = 0..size.cells();
    if cells.len() <= WINDOW_SIDE * WINDOW_SIDE {
        return (cells.map(|cell| cell as u8).collect(), usize::MAX);
    }
    let positions = cells.map(|index| {
        let cell = size.cell(index);
        (cell.row % WINDOW_SIDE * WINDOW_SIDE + cell.column % WINDOW_SIDE) as u8
    });
    let rows_apart = period(size.rows(), geometry.wrap.joins_rows());
    let columns_apart = period(size.columns(), geometry.wrap.joins_columns());
    (positions.collect(), (rows_apart.min(columns_apart) - 1) / geometry.moves.reach())
}

/// No two of `length` rows, or columns, that have the same place in the window are nearer than this.
fn period(length: usize, is_joined: bool) -> usize {
    // Across a join, a window that is cut short brings the next one nearer.
    let is_cut_short = is_joined && length > WINDOW_SIDE && !length.is_multiple_of(WINDOW_SIDE);
    if is_cut_short { length % WINDOW_SIDE } else { WINDOW_SIDE }
}
