//! The planes that follow from a level's shape, and so never change in a game.

use super::bit_plane::{BitPlane, LIMB_BITS};
use crate::Size;
use crate::match3::level::LevelSpec;

#[derive(Debug)]
pub(super) struct ShapeMasks<const N: usize> {
    pub width: usize,
    /// The cells that are neither holes nor walls.
    pub present: BitPlane<N>,
    pub walls: BitPlane<N>,
    /// The cells at which an ingredient leaves.
    pub feet: BitPlane<N>,
    /// The cells from which one could ever get there.
    pub ways_out: BitPlane<N>,
    /// The whole rectangle, with its holes.
    pub all: BitPlane<N>,
    /// Every column but the first.
    pub has_left: BitPlane<N>,
    /// Every column but the last.
    pub has_right: BitPlane<N>,
    /// Every column but the last two.
    pub has_two_right: BitPlane<N>,
    rows: Vec<BitPlane<N>>,
    columns: Vec<BitPlane<N>>,
    /// The distances by which [`with_cells_above`](Self::with_cells_above) shifts.
    upward_shifts: Vec<usize>,
}

impl<const N: usize> ShapeMasks<N> {
    pub fn new(spec: &LevelSpec) -> Self {
        let size = spec.size;
        let width = size.columns();
        let cells_where = |test: &dyn Fn(usize) -> bool| -> BitPlane<N> {
            (0..size.cells()).filter(|&cell| test(cell)).collect()
        };
        Self {
            width,
            present: cells_where(&|cell| spec.layout[cell].is_some_and(|square| !square.wall)),
            walls: cells_where(&|cell| spec.layout[cell].is_some_and(|square| square.wall)),
            feet: spec.routes.feet.iter().copied().collect(),
            ways_out: cells_where(&|cell| spec.routes.leads_out(cell)),
            all: cells_where(&|_| true),
            has_left: cells_where(&|cell| cell % width > 0),
            has_right: cells_where(&|cell| cell % width + 1 < width),
            has_two_right: cells_where(&|cell| cell % width + 2 < width),
            rows: (0..size.rows()).map(|row| cells_where(&|cell| cell / width == row)).collect(),
            columns: (0..width).map(|column| cells_where(&|cell| cell % width == column)).collect(),
            upward_shifts: upward_shifts(size),
        }
    }

    /// The whole rows in which these cells lie.
    pub fn rows_of(&self, cells: BitPlane<N>) -> BitPlane<N> {
        cells.cells().fold(BitPlane::EMPTY, |rows, cell| rows | self.rows[cell / self.width])
    }

    /// The whole columns in which these cells lie.
    pub fn columns_of(&self, cells: BitPlane<N>) -> BitPlane<N> {
        let column_of = |cell: usize| self.columns[cell % self.width];
        cells.cells().fold(BitPlane::EMPTY, |columns, cell| columns | column_of(cell))
    }

    /// These cells, and those that share a side with one.
    pub fn with_4_neighbours(&self, cells: BitPlane<N>) -> BitPlane<N> {
        self.grown_across(cells) | self.grown_down(cells)
    }

    /// These cells, and those that share a side or a corner with one.
    pub fn with_8_neighbours(&self, cells: BitPlane<N>) -> BitPlane<N> {
        self.grown_down(self.grown_across(cells))
    }

    /// These cells, and all that are above them in their columns.
    #[inline(always)]
    pub fn with_cells_above(&self, cells: BitPlane<N>) -> BitPlane<N> {
        self.upward_shifts.iter().fold(cells, |cells, &distance| cells | cells.ahead(distance))
    }

    /// These cells, and all that are below them in their columns. It may have spare bits too.
    #[inline(always)]
    pub fn with_cells_below(&self, cells: BitPlane<N>) -> BitPlane<N> {
        self.upward_shifts.iter().fold(cells, |cells, &distance| cells | cells.behind(distance))
    }

    /// These cells, and those above them in their columns as far as the first of `barriers`.
    #[inline(always)]
    pub fn with_cells_above_until(
        &self,
        mut cells: BitPlane<N>,
        barriers: BitPlane<N>,
    ) -> BitPlane<N> {
        // `clear_below` has the cells that have no barrier on them, nor below them short of the
        // cell `distance` ahead. That distance at most doubles from one turn to the next.
        let mut clear_below = !barriers;
        let mut last_distance = self.width;
        for &distance in &self.upward_shifts {
            clear_below &= clear_below.ahead(distance - last_distance);
            cells |= cells.ahead(distance) & clear_below;
            last_distance = distance;
        }
        cells
    }

    /// These cells, and the next to the left and to the right.
    fn grown_across(&self, cells: BitPlane<N>) -> BitPlane<N> {
        cells | (cells.ahead(1) & self.has_right) | (cells.behind(1) & self.has_left)
    }

    /// These cells, and the next above and below.
    fn grown_down(&self, cells: BitPlane<N>) -> BitPlane<N> {
        cells | cells.ahead(self.width) | (cells.behind(self.width) & self.all)
    }
}

/// Shifts of 1, 2, 4, … rows, which between them spread a cell over every row above it. The
/// doubling stops where a shift would be a whole limb.
fn upward_shifts(size: Size) -> Vec<usize> {
    let most_rows_at_once = (LIMB_BITS - 1) / size.columns();
    let mut shifts = Vec::new();
    let mut rows_covered = 1;
    while rows_covered < size.rows() {
        let rows = rows_covered.min(most_rows_at_once);
        shifts.push(rows * size.columns());
        rows_covered += rows;
    }
    shifts
}
