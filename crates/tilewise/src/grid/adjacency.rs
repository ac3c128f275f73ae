//! A geometry applied to a size: each cell's neighbours, without a table entry for each cell.
//!
//! Cells are numbered in reading order, so a move adds an *offset* to a cell's number. On a grid of
//! 10 columns, "up and left" is -11. Offsets differ only near an edge, and between odd and even
//! rows. So rows and columns fall into a few classes, and the table has an entry for each pair:
//!
//! ```text
//! column  0 1 2 3 4 5 6 7 8 9
//! class   0 1 4 4 4 4 4 4 3 2
//! ```

use std::ops::Range;

use super::geometry::{Displacement, REACH};
use super::{Cell, CellId, Directions, Geometry, Size, Step, Wrap};
use crate::Result;

/// The class of the rows or columns that are out of reach of both edges.
const INNER_CLASS: usize = 2 * REACH;
const COLUMN_CLASSES: usize = INNER_CLASS + 1;
/// Odd inner rows have a class of their own.
const ROW_CLASSES: usize = INNER_CLASS + 2;
/// The binary places of `Adjacency::reciprocal`: enough to divide any cell's number exactly.
const RECIPROCAL_BITS: u32 = 56;

/// What a move in each direction adds to a cell's number, or 0 where there is no such move.
type Offsets = [i32; Directions::MOST];

/// The neighbours of every cell of a grid. Holes are neighbours like any other cell.
#[derive(Debug, Clone)]
pub(crate) struct Adjacency {
    pub size: Size,
    pub geometry: Geometry,
    by_class: [[Offsets; COLUMN_CLASSES]; ROW_CLASSES],
    /// The offset of each direction, if it is the same from every cell that has that move.
    uniform: Option<Offsets>,
    /// `1 / columns` in fixed point, rounded up, so that finding a cell's row needs no division.
    reciprocal: u64,
}

impl Adjacency {
    pub fn new(size: Size, geometry: Geometry) -> Result<Self> {
        geometry.check_size(size)?;
        let mut by_class = [[Offsets::default(); COLUMN_CLASSES]; ROW_CLASSES];
        for row in one_of_each_class(size.rows()) {
            for column in one_of_each_class(size.columns()) {
                by_class[row_class(row, size.rows())][class(column, size.columns())] =
                    offsets_from(Cell { row, column }, size, geometry);
            }
        }
        let uniform = uniform_offsets(by_class.as_flattened());
        let reciprocal = (1u64 << RECIPROCAL_BITS).div_ceil(size.columns() as u64);
        Ok(Self { size, geometry, by_class, uniform, reciprocal })
    }

    #[inline]
    pub(super) fn offsets(&self, cell: CellId) -> &Offsets {
        let scaled_row = cell.index() as u128 * u128::from(self.reciprocal);
        let row = (scaled_row >> RECIPROCAL_BITS) as usize;
        let column = cell.index() - row * self.size.columns();
        &self.by_class[row_class(row, self.size.rows())][class(column, self.size.columns())]
    }

    /// The neighbours of `cell` in the given directions.
    #[inline]
    pub fn neighbours(
        &self,
        cell: CellId,
        directions: Directions,
    ) -> impl Iterator<Item = CellId> + use<> {
        let offsets = (*self.offsets(cell)).into_iter().enumerate();
        offsets
            .filter(move |&(direction, offset)| offset != 0 && directions.contains(direction))
            .map(move |(_, offset)| cell.plus(offset))
    }

    /// Whether [`neighbours`](Self::neighbours) gives cells in reading order.
    #[inline]
    pub fn neighbours_are_sorted(&self) -> bool {
        self.geometry.wrap == Wrap::None
    }

    /// The neighbours of each cell as a bit set, for a grid of at most 64 cells.
    pub fn neighbour_sets(&self, directions: Directions) -> [u64; 64] {
        let mut sets = [0; 64];
        for cell in CellId::all(self.size.cells()) {
            for next in self.neighbours(cell, directions) {
                sets[cell.index()] |= 1 << next.index();
            }
        }
        sets
    }

    /// The cell that a step from one of `cells` leads to.
    #[inline]
    pub fn target(&self, cells: &[CellId], step: Step) -> CellId {
        let cell = cells[step.origin()];
        let offsets = self.uniform.as_ref().unwrap_or_else(|| self.offsets(cell));
        cell.plus(offsets[step.direction()])
    }

    /// A quicker form of [`target`](Self::target), if each direction has one offset everywhere.
    #[inline(always)]
    pub fn uniform_targets(&self, cells: &[CellId]) -> Option<impl Fn(Step) -> CellId> {
        let offsets = self.uniform.as_ref()?;
        Some(move |step: Step| cells[step.origin()].plus(offsets[step.direction()]))
    }

    /// Adds the [`target`](Self::target) of each step to `out`.
    #[inline]
    pub fn targets(&self, cells: &[CellId], steps: &[Step], out: &mut Vec<CellId>) {
        match self.uniform {
            Some(offsets) => out.extend(
                steps.iter().map(|step| cells[step.origin()].plus(offsets[step.direction()])),
            ),
            None => out.extend(steps.iter().map(|&step| self.target(cells, step))),
        }
    }

    /// Cuts a row into spans of cells that have the same offsets, for loops that use vectors.
    pub fn spans(&self, row: usize) -> impl Iterator<Item = (Range<usize>, &Offsets)> {
        const { assert!(REACH == 2, "each column within reach of an edge needs its own span") };
        let columns = self.size.columns();
        let row_start = row * columns;
        let span_ends = [1, REACH, columns.saturating_sub(REACH), columns - 1, columns];
        let mut start = 0;
        span_ends.into_iter().filter_map(move |end| {
            let end = end.clamp(start, columns);
            let cells = row_start + start..row_start + end;
            start = end;
            (!cells.is_empty()).then(|| (cells.clone(), self.offsets(CellId::new(cells.start))))
        })
    }

    /// The sets of directions that a search must try in turn. A path keeps to one of them.
    ///
    /// There is one set of all the directions, or a set for each direction if paths cannot turn.
    pub fn direction_sets(&self) -> &'static [Directions] {
        static SINGLE: [Directions; Directions::MOST] = [
            Directions::only(0),
            Directions::only(1),
            Directions::only(2),
            Directions::only(3),
            Directions::only(4),
            Directions::only(5),
            Directions::only(6),
            Directions::only(7),
        ];
        let moves = self.geometry.moves;
        if moves.can_turn() { &[Directions::ALL] } else { &SINGLE[..moves.displacements(0).len()] }
    }

    /// Whether `directions` is the first of the [`direction_sets`](Self::direction_sets).
    ///
    /// A walk of one cell has no direction. To count it once, count it under the first set alone.
    pub fn is_first_set(&self, directions: Directions) -> bool {
        directions == self.direction_sets()[0]
    }

    /// The direction that undoes a step in `direction`, as a set.
    pub fn opposite(&self, direction: usize) -> Directions {
        // Moves are listed in reading order, so opposite moves are equally far from the two ends.
        let count = self.geometry.moves.displacements(0).len();
        count.checked_sub(direction + 1).map_or(Directions::NONE, Directions::only)
    }

    /// The direction set that follows the paths of the set `directions` backwards.
    pub fn reverse(&self, directions: Directions) -> Directions {
        if directions == Directions::ALL {
            return directions;
        }
        // On a narrow torus several moves coincide, and only the first of them has an offset.
        let displacements = self.geometry.moves.displacements(0);
        let first_direction_like = |wanted: Displacement| {
            let wrap = self.geometry.wrap;
            displacements.iter().position(|&other| wrap.coincide(self.size, other, wanted))
        };
        let direction = directions.first();
        if let Some(&(down, right)) = displacements.get(direction)
            && first_direction_like((down, right)) == Some(direction)
            && let Some(reversed) = first_direction_like((-down, -right))
        {
            return Directions::only(reversed);
        }
        Directions::NONE
    }
}

/// The class of a column, or of an even row, at `position` in `0..length`.
#[inline]
fn class(position: usize, length: usize) -> usize {
    let from_end = (length - 1 - position).min(REACH);
    if position < REACH { position } else { REACH + from_end }
}

#[inline]
fn row_class(row: usize, rows: usize) -> usize {
    let class = class(row, rows);
    let is_odd_inner_row = usize::from(class == INNER_CLASS) & row;
    class + is_odd_inner_row
}

/// The positions near either end of `0..length`, and an even and an odd inner one.
fn one_of_each_class(length: usize) -> impl Iterator<Item = usize> {
    let leading = REACH + 2;
    (0..length.min(leading)).chain(length.saturating_sub(REACH).max(leading)..length)
}

/// The offsets of one cell. Of several moves that lead to the same neighbour, the first is kept.
fn offsets_from(cell: Cell, size: Size, geometry: Geometry) -> Offsets {
    let number = |cell: Cell| (cell.row * size.columns() + cell.column) as i32;
    let mut offsets = Offsets::default();
    for (direction, &displacement) in geometry.moves.displacements(cell.row).iter().enumerate() {
        if let Some(next) = geometry.wrap.destination(size, cell, displacement) {
            let offset = number(next) - number(cell);
            if !offsets.contains(&offset) {
                offsets[direction] = offset;
            }
        }
    }
    offsets
}

/// The offset of each direction, if all the classes that have that move agree on it.
fn uniform_offsets(classes: &[Offsets]) -> Option<Offsets> {
    let mut uniform = Offsets::default();
    for offsets in classes {
        for (shared, &offset) in uniform.iter_mut().zip(offsets) {
            if *shared == 0 {
                *shared = offset;
            } else if offset != 0 && offset != *shared {
                return None;
            }
        }
    }
    Some(uniform)
}
