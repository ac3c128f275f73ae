//! A geometry applied to a size: each cell's neighbours, without a table entry for each cell.

use std::ops::Range;

use super::{Geometry, Moves, Size};
use crate::Result;
use crate::error::refuse;

/// The directions that one path may use, a bit for each.
pub(crate) type Heading = u8;

/// No step spans more than this, so cells further from an edge all step alike.
const REACH: usize = 2;
const ROW_CLASSES: usize = 2 * REACH + 2;
const COLUMN_CLASSES: usize = 2 * REACH + 1;

/// Cells are numbered row by row, and a step adds to the number. A step of 0 leads nowhere.
#[derive(Debug, Clone)]
pub(crate) struct Links {
    pub size: Size,
    pub geometry: Geometry,
    steps: [[[i32; 8]; COLUMN_CLASSES]; ROW_CLASSES],
    /// 2^56 / columns, rounded up: it divides any cell number exactly.
    reciprocal: u64,
}

/// Positions near either end have a class each; the rest share the last one.
#[inline]
fn class(position: usize, length: usize) -> usize {
    let from_end = (length - 1 - position).min(REACH) + REACH;
    if position < REACH { position } else { from_end }
}

#[inline]
fn row_class(row: usize, rows: usize) -> usize {
    let class = class(row, rows);
    class + (usize::from(class == 2 * REACH) & row)
}

impl Links {
    pub fn new(size: Size, geometry: Geometry) -> Result<Self> {
        let (rows, columns) = (size.rows(), size.columns());
        if geometry.moves == Moves::Hex && geometry.wrap.joins_rows() && rows % 2 == 1 {
            refuse!(
                "hex rows can wrap only when their number is even, and this grid has {rows}; \
                 try --wrap=columns"
            );
        }
        let samples = |length: usize| {
            (0..length.min(REACH + 2)).chain(length.saturating_sub(REACH).max(REACH + 2)..length)
        };
        let shift = |position: usize, by: i64, length: usize, joined: bool| {
            let to = position as i64 + by;
            (joined || (0..length as i64).contains(&to))
                .then(|| to.rem_euclid(length as i64) - position as i64)
        };
        let mut steps = [[[0; 8]; COLUMN_CLASSES]; ROW_CLASSES];
        for row in samples(rows) {
            for column in samples(columns) {
                let mut own = [0; 8];
                for (direction, &(down, right)) in geometry.moves.offsets(row).iter().enumerate() {
                    let down = shift(row, down, rows, geometry.wrap.joins_rows());
                    let right = shift(column, right, columns, geometry.wrap.joins_columns());
                    if let (Some(down), Some(right)) = (down, right) {
                        let step = (down * columns as i64 + right) as i32;
                        if !own.contains(&step) {
                            own[direction] = step;
                        }
                    }
                }
                steps[row_class(row, rows)][class(column, columns)] = own;
            }
        }
        Ok(Self { size, geometry, steps, reciprocal: (1u64 << 56).div_ceil(columns as u64) })
    }

    #[inline]
    pub fn steps(&self, cell: u32) -> &[i32; 8] {
        let row = ((u128::from(cell) * u128::from(self.reciprocal)) >> 56) as usize;
        let column = cell as usize - row * self.size.columns();
        &self.steps[row_class(row, self.size.rows())][class(column, self.size.columns())]
    }

    /// The neighbours of `cell` that `heading` allows, holes included.
    #[inline]
    pub fn neighbours(&self, cell: u32, heading: Heading) -> impl Iterator<Item = u32> + use<> {
        (*self.steps(cell)).into_iter().enumerate().filter_map(move |(direction, step)| {
            (step != 0 && heading >> direction & 1 == 1).then(|| cell.wrapping_add_signed(step))
        })
    }

    /// The neighbours of each cell as a set, for a grid of at most 64 cells.
    pub fn neighbour_sets(&self, heading: Heading) -> [u64; 64] {
        let mut sets = [0; 64];
        for (cell, set) in (0..).zip(&mut sets[..self.size.cells()]) {
            *set = self.neighbours(cell, heading).fold(0, |set, next| set | 1 << next);
        }
        sets
    }

    /// Cuts a row into stretches of cells that all take the same steps.
    pub fn stretches(&self, row: usize) -> impl Iterator<Item = (Range<usize>, &[i32; 8])> {
        let columns = self.size.columns();
        let cuts = [0, 1, REACH, columns.saturating_sub(REACH), columns - 1, columns];
        let mut start = 0;
        cuts.into_iter().filter_map(move |cut| {
            let range = start..cut.clamp(start, columns);
            start = range.end;
            let cells = row * columns + range.start..row * columns + range.end;
            (!cells.is_empty()).then(|| (cells.clone(), self.steps(cells.start as u32)))
        })
    }

    /// Every path keeps to one of these: all directions at once, or one each where it cannot turn.
    pub fn headings(&self) -> &'static [Heading] {
        match self.geometry.moves {
            Moves::Line => &[1, 2, 4, 8, 16, 32, 64, 128],
            _ => &[Heading::MAX],
        }
    }

    /// The heading that walks the paths of `heading` backwards.
    pub fn reverse(&self, heading: Heading) -> Heading {
        if heading == Heading::MAX {
            return heading;
        }
        // On a narrow torus several directions are the same step, and only the first is kept.
        let same = |a: i64, b: i64, length: usize, joined: bool| {
            a == b || joined && (a - b) % length as i64 == 0
        };
        let (offsets, wrap) = (Moves::Line.offsets(0), self.geometry.wrap);
        let (up, left) = offsets[heading.trailing_zeros() as usize];
        let back = offsets.iter().position(|&(down, right)| {
            same(down, -up, self.size.rows(), wrap.joins_rows())
                && same(right, -left, self.size.columns(), wrap.joins_columns())
        });
        back.map_or(0, |direction| 1 << direction)
    }
}
