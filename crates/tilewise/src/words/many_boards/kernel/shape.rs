//! What the kernel knows of a board apart from its tiles.

use crate::grid::{Adjacency, CellId, Directions};
use crate::{Geometry, Size};

/// A set of used cells has a bit for each cell of a square with this side. A larger board is tiled
/// with that square, so cells that are far apart share a bit.
const WINDOW_SIDE: usize = 8;

/// The size of a board, and the moves that a path may make on it.
#[derive(Debug)]
pub(crate) struct Shape {
    pub size: Size,
    /// The links of each cell, and then those of the starts.
    pub(super) links: Vec<CellLinks>,
    /// The places of the *starts* in `links`. Each has the next eight cells of the board as its
    /// neighbours, so that the first step of a path is like any other.
    pub(super) starts: Vec<u16>,
    /// A path of up to this many cells has none that shares a bit with a cell that it can step to.
    pub(super) exact_length: usize,
    /// Whether a path must keep to one direction.
    pub(super) is_straight: bool,
    /// Whether a path may come back to a cell.
    pub(super) reuse: bool,
    /// Each cell's neighbours as a cell mask, if the vector form takes this shape.
    pub(super) neighbour_masks: Option<[u32; Self::MAX_VECTOR_CELLS]>,
}

/// Where a path can go from one cell.
#[derive(Debug, Clone, Copy, bytemuck::Zeroable)]
pub(super) struct CellLinks {
    /// The neighbour in each direction. Where there is none, it is the number of cells.
    pub neighbours: [u16; Directions::MOST],
    /// For each direction, the bits of those in which a path may go on after a step in it.
    pub onward: [u8; Directions::MOST],
    /// The position of the cell's bit in a set of used cells.
    pub bit_position: u8,
}

impl Shape {
    /// The cells and the starts must be numbered in a `u16`.
    pub const MAX_CELLS: usize = 240 * 240;
    /// In the vector form, a cell mask must fit in a lane.
    const MAX_VECTOR_CELLS: usize = 32;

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
        let fits_vectors = size.cells() <= Self::MAX_VECTOR_CELLS && !is_straight && !reuse;
        let neighbour_masks = fits_vectors.then(|| {
            let sets = adjacency.neighbour_sets(Directions::ALL);
            std::array::from_fn(|cell| sets[cell] as u32)
        });
        let (bit_positions, exact_length) = bit_positions(size, geometry);
        let links = links(&adjacency, onward.map(Directions::bits), &bit_positions);
        Some(Self {
            size,
            starts: (size.cells() as u16..links.len() as u16).collect(),
            links,
            exact_length,
            is_straight,
            reuse,
            neighbour_masks,
        })
    }
}

fn links(
    adjacency: &Adjacency,
    onward: [u8; Directions::MOST],
    bit_positions: &[u8],
) -> Vec<CellLinks> {
    let cells = adjacency.size.cells();
    let mut links = Vec::new();
    for (cell, &bit_position) in CellId::all(cells).zip(bit_positions) {
        let neighbours = std::array::from_fn(|direction| {
            let neighbour = adjacency.neighbours(cell, Directions::only(direction)).next();
            neighbour.map_or(cells, CellId::index) as u16
        });
        links.push(CellLinks { neighbours, onward, bit_position });
    }
    for first in (0..cells).step_by(Directions::MOST) {
        let neighbours = std::array::from_fn(|offset| (first + offset).min(cells) as u16);
        // A step from a start is in no real direction, so a path may go on in any.
        let onward = [Directions::ALL.bits(); Directions::MOST];
        links.push(CellLinks { neighbours, onward, bit_position: 0 });
    }
    links
}

/// The [`CellLinks::bit_position`] of each cell, and [`Shape::exact_length`].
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
