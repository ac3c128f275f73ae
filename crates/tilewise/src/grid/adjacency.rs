//! A geometry applied to a size: each cell's neighbours, without a table entry for each cell.

use std::ops::Range;

use super::{CellId, Directions, Geometry, Moves, Size, Wrap};
use crate::{Error, Result};

/// No step spans more than this, so cells further from an edge all step alike.
const REACH: usize = 2;
const ROW_CLASSES: usize = 2 * REACH + 2;
const COLUMN_CLASSES: usize = 2 * REACH + 1;

/// Cells are numbered row by row, and a step adds to the number. A step of 0 leads nowhere.
#[derive(Debug, Clone)]
pub(crate) struct Adjacency {
    pub size: Size,
    pub geometry: Geometry,
    steps: [[[i32; 8]; COLUMN_CLASSES]; ROW_CLASSES],
    /// The step in each direction, if it is the same from every cell that has one.
    uniform: Option<[i32; 8]>,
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

impl Adjacency {
    pub fn new(size: Size, geometry: Geometry) -> Result<Self> {
        let (rows, columns) = (size.rows(), size.columns());
        if geometry.moves == Moves::Hex && geometry.wrap.joins_rows() && rows % 2 == 1 {
            let cause = format!(
                "hex rows can wrap only when their number is even, and this grid has {rows}"
            );
            return Err(Error::input(cause).or_set("join only the sides", "wrap", Wrap::Columns));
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
        let all = || steps.as_flattened().iter();
        let any = std::array::from_fn(|way| {
            all().map(|own| own[way]).find(|&step| step != 0).unwrap_or(0)
        });
        let uniform =
            all().all(|own| own.iter().zip(any).all(|(&a, b)| a == 0 || a == b)).then_some(any);
        Ok(Self {
            size,
            geometry,
            steps,
            uniform,
            reciprocal: (1u64 << 56).div_ceil(columns as u64),
        })
    }

    #[inline]
    pub fn steps(&self, cell: CellId) -> &[i32; 8] {
        let row = ((cell.index() as u128 * u128::from(self.reciprocal)) >> 56) as usize;
        let column = cell.index() - row * self.size.columns();
        &self.steps[row_class(row, self.size.rows())][class(column, self.size.columns())]
    }

    /// Where a step leads that is given as 8 times an index into `cells`, plus a direction.
    #[inline]
    pub fn target(&self, cells: &[CellId], step: u32) -> CellId {
        let cell = cells[step as usize / 8];
        cell.plus(self.uniform.as_ref().unwrap_or_else(|| self.steps(cell))[step as usize % 8])
    }

    /// Adds the [`target`](Self::target) of each step to `out`.
    #[inline]
    pub fn targets(&self, cells: &[CellId], steps: &[u32], out: &mut Vec<CellId>) {
        match self.uniform {
            Some(by) => {
                out.extend(steps.iter().map(|&s| cells[s as usize / 8].plus(by[s as usize % 8])))
            }
            None => out.extend(steps.iter().map(|&step| self.target(cells, step))),
        }
    }

    /// The neighbours of `cell` that `directions` allows, holes included.
    #[inline]
    pub fn neighbours(
        &self,
        cell: CellId,
        directions: Directions,
    ) -> impl Iterator<Item = CellId> + use<> {
        let steps = (*self.steps(cell)).into_iter().enumerate();
        steps
            .filter(move |&(direction, step)| step != 0 && directions.contains(direction))
            .map(move |(_, step)| cell.plus(step))
    }

    /// The neighbours of each cell as a set, for a grid of at most 64 cells.
    pub fn neighbour_sets(&self, directions: Directions) -> [u64; 64] {
        let mut sets = [0; 64];
        for (cell, set) in CellId::all(64).zip(&mut sets[..self.size.cells()]) {
            *set = self.neighbours(cell, directions).fold(0, |set, next| set | 1 << next.index());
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
            (!cells.is_empty()).then(|| (cells.clone(), self.steps(CellId::new(cells.start))))
        })
    }

    /// The direction that undoes a step in `direction`, as a directions.
    pub fn back(&self, direction: usize) -> Directions {
        // Steps are listed in reading order, so the list is its own opposite backwards.
        self.geometry
            .moves
            .offsets(0)
            .len()
            .checked_sub(direction + 1)
            .map_or(Directions::NONE, Directions::only)
    }

    /// Every path keeps to one of these: all directions at once, or one each where it cannot turn.
    pub fn direction_sets(&self) -> &'static [Directions] {
        match self.geometry.moves {
            Moves::Line => {
                const {
                    &[
                        Directions::only(0),
                        Directions::only(1),
                        Directions::only(2),
                        Directions::only(3),
                        Directions::only(4),
                        Directions::only(5),
                        Directions::only(6),
                        Directions::only(7),
                    ]
                }
            }
            _ => &[Directions::ALL],
        }
    }

    /// The directions that walks the paths of `directions` backwards.
    pub fn reverse(&self, directions: Directions) -> Directions {
        if directions == Directions::ALL {
            return directions;
        }
        // On a narrow torus several directions are the same step, and only the first is kept.
        let same = |a: i64, b: i64, length: usize, joined: bool| {
            a == b || joined && (a - b) % length as i64 == 0
        };
        let (offsets, wrap) = (Moves::Line.offsets(0), self.geometry.wrap);
        let first_like = |(up, left): (i64, i64)| {
            offsets.iter().position(|&(down, right)| {
                same(down, up, self.size.rows(), wrap.joins_rows())
                    && same(right, left, self.size.columns(), wrap.joins_columns())
            })
        };
        let direction = directions.first();
        let kept = offsets.get(direction).filter(|&&step| first_like(step) == Some(direction));
        kept.and_then(|&(down, right)| first_like((-down, -right)))
            .map_or(Directions::NONE, Directions::only)
    }
}
