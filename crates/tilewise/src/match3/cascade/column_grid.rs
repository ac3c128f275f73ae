//! The working copy of a grid, in which runs clear and tiles fall.
//!
//! Only a cell that changed can be part of a new run, so the work grows with the cascade and not
//! with the grid.

use crate::control::Pacer;
use crate::grid::HOLE;
use crate::match3::axis::Axis;
use crate::match3::tile_colors::colors_by_code;
use crate::{Cell, Grid, Result};

/// A cell's index in a [`ColumnGrid`]: `column * rows + row`.
pub(super) type ColumnMajorIndex = u32;

/// A cleared tile is charged to the pacer for the height of its column, up to this.
const MAX_COST_PER_TILE: usize = 1024;

/// A grid stored column by column, so that a tile falls along memory.
#[derive(Clone)]
pub(super) struct ColumnGrid {
    rows: usize,
    /// Each cell's tile code, or the [code of a vacant cell](Self::vacant_code).
    codes: Vec<u32>,
    /// The colour of each code. That of a hole and of a vacant cell is `HOLE`.
    colors: Vec<u32>,
    /// For each cell, a bit for each axis on which its run has been found. All 0 between waves.
    found_axes: Vec<u8>,
    /// While a swap is tried, the cells to restore. It is dropped if it grows as long as the grid.
    changed: Option<Vec<ColumnMajorIndex>>,
}

impl ColumnGrid {
    pub fn new(grid: &Grid) -> Self {
        let size = grid.size;
        let mut codes = Vec::with_capacity(size.cells());
        for column in 0..size.columns() {
            codes.extend((0..size.rows()).map(|row| grid.codes.get(row * size.columns() + column)));
        }
        let mut colors = colors_by_code(grid);
        colors.push(HOLE);
        Self { rows: size.rows(), codes, colors, found_axes: vec![0; size.cells()], changed: None }
    }

    pub fn cell(&self, offset: usize) -> Cell {
        Cell { row: offset % self.rows, column: offset / self.rows }
    }

    fn offset(&self, cell: Cell) -> usize {
        cell.column * self.rows + cell.row
    }

    /// The grid's code for what the cell holds, unless it has lost its tile.
    pub fn code(&self, cell: Cell) -> Option<u32> {
        let code = self.codes[self.offset(cell)];
        (code != self.vacant_code()).then_some(code)
    }

    /// The code of a cell that has lost its tile, which follows the grid's own codes.
    fn vacant_code(&self) -> u32 {
        self.colors.len() as u32 - 1
    }

    /// The colour of a cell, or `HOLE` if the offset is off the grid.
    fn color(&self, offset: usize) -> u32 {
        self.codes.get(offset).map_or(HOLE, |&code| self.colors[code as usize])
    }

    fn set_code(&mut self, offset: usize, code: u32) {
        self.codes[offset] = code;
        match &mut self.changed {
            Some(changed) if changed.len() < self.codes.len() => {
                changed.push(offset as ColumnMajorIndex)
            }
            Some(_) => self.changed = None,
            None => {}
        }
    }

    #[inline(always)]
    fn stride(&self, axis: Axis) -> usize {
        match axis {
            Axis::Across => self.rows,
            Axis::Down => 1,
        }
    }

    /// A quick test that rules out most cells. It may pass a run that goes over a column's end.
    #[inline(always)]
    fn may_be_in_run(&self, offset: usize, axis: Axis) -> bool {
        let stride = self.stride(axis);
        let color = self.color(offset);
        let like_before = |steps: usize| self.color(offset.wrapping_sub(steps * stride)) == color;
        let like_after = |steps: usize| self.color(offset + steps * stride) == color;
        let is_last_or_middle = like_before(1) & (like_before(2) | like_after(1));
        let is_first = like_after(1) & like_after(2);
        (is_last_or_middle | is_first) & (color != HOLE)
    }

    /// The cells of the run through `offset`, if it has three or more.
    #[inline(always)]
    fn run_through(
        &self,
        offset: usize,
        axis: Axis,
    ) -> Option<impl Iterator<Item = usize> + use<>> {
        if !self.may_be_in_run(offset, axis) {
            return None;
        }
        let Cell { row, column } = self.cell(offset);
        let (cells_before, line_length) = match axis {
            Axis::Across => (column, self.codes.len() / self.rows),
            Axis::Down => (row, self.rows),
        };
        let stride = self.stride(axis);
        let color = self.color(offset);
        let like_before = |steps: &usize| self.color(offset - steps * stride) == color;
        let like_after = |steps: &usize| self.color(offset + steps * stride) == color;
        let before = (1..=cells_before).take_while(like_before).count();
        let after = (1..line_length - cells_before).take_while(like_after).count();
        let first = offset - before * stride;
        let last = offset + after * stride;
        (before + 1 + after >= 3).then(|| (first..=last).step_by(stride))
    }

    /// The cells of all runs, each once.
    pub fn all_runs(&mut self) -> Vec<ColumnMajorIndex> {
        self.runs_through(0..self.codes.len() as ColumnMajorIndex)
    }

    /// The cells of all runs through these cells, each once.
    fn runs_through(
        &mut self,
        offsets: impl IntoIterator<Item = ColumnMajorIndex>,
    ) -> Vec<ColumnMajorIndex> {
        let mut in_runs = Vec::new();
        for offset in offsets {
            for axis in Axis::BOTH {
                let axis_bit = 1 << axis as u8;
                if self.found_axes[offset as usize] & axis_bit == 0
                    && let Some(run) = self.run_through(offset as usize, axis)
                {
                    for member in run {
                        if self.found_axes[member] == 0 {
                            in_runs.push(member as ColumnMajorIndex);
                        }
                        self.found_axes[member] |= axis_bit;
                    }
                }
            }
        }
        for &offset in &in_runs {
            self.found_axes[offset as usize] = 0;
        }
        in_runs
    }

    /// Plays one wave: clears these cells and applies gravity. Returns where tiles landed.
    pub fn clear_and_drop(&mut self, cleared: &[ColumnMajorIndex]) -> Vec<ColumnMajorIndex> {
        let vacant = self.vacant_code();
        for &offset in cleared {
            self.set_code(offset as usize, vacant);
        }
        let mut lowest_in_each_column = cleared.to_vec();
        lowest_in_each_column.sort_unstable_by(|one, other| other.cmp(one));
        lowest_in_each_column.dedup_by_key(|offset| *offset / self.rows as ColumnMajorIndex);
        let mut landed = Vec::new();
        for lowest in lowest_in_each_column {
            self.drop_column(lowest as usize, &mut landed);
        }
        landed
    }

    /// Drops the tiles above a column's lowest cleared cell, and notes where they land.
    #[inline]
    fn drop_column(&mut self, lowest_cleared: usize, landed: &mut Vec<ColumnMajorIndex>) {
        let vacant = self.vacant_code();
        let top = lowest_cleared - lowest_cleared % self.rows;
        let mut target = lowest_cleared;
        for source in (top..lowest_cleared).rev() {
            let code = self.codes[source];
            if code != HOLE && code != vacant {
                self.set_code(target, code);
                self.set_code(source, vacant);
                landed.push(target as ColumnMajorIndex);
                // This stops at `source` at the latest, which is no hole.
                target -= 1;
                while self.codes[target] == HOLE {
                    target -= 1;
                }
            }
        }
    }

    /// Clears these cells, and the runs of every wave that follows. Returns the number of tiles.
    pub fn cascade(
        &mut self,
        mut in_runs: Vec<ColumnMajorIndex>,
        pacer: &mut Pacer,
    ) -> Result<usize> {
        let mut cleared = 0;
        while !in_runs.is_empty() {
            cleared += in_runs.len();
            pacer.spend(in_runs.len() * self.rows.min(MAX_COST_PER_TILE))?;
            let landed = self.clear_and_drop(&in_runs);
            in_runs = self.runs_through(landed);
        }
        Ok(cleared)
    }

    /// The number of tiles that a swap clears, if it is legal.
    ///
    /// This grid equals `start` before and after. The `existing_runs` are the cells of the runs in
    /// `start`, which clear along with any move.
    pub fn try_swap(
        &mut self,
        swap: [Cell; 2],
        start: &Self,
        existing_runs: &[ColumnMajorIndex],
        pacer: &mut Pacer,
    ) -> Result<Option<usize>> {
        pacer.spend(1)?;
        let [first, second] = swap.map(|cell| self.offset(cell));
        let first_color = self.color(first);
        let second_color = self.color(second);
        if first_color == HOLE || second_color == HOLE || first_color == second_color {
            return Ok(None);
        }
        self.codes.swap(first, second);
        let is_in_run = |&offset: &usize| {
            Axis::BOTH.into_iter().any(|axis| self.run_through(offset, axis).is_some())
        };
        let mut cleared = None;
        if [first, second].iter().any(is_in_run) {
            self.changed = Some(Vec::new());
            let swapped = [first as ColumnMajorIndex, second as ColumnMajorIndex];
            let in_runs = self.runs_through(swapped.iter().chain(existing_runs).copied());
            cleared = Some(self.cascade(in_runs, pacer)?);
            self.undo_cascade(start);
        }
        self.codes[first] = start.codes[first];
        self.codes[second] = start.codes[second];
        Ok(cleared)
    }

    fn undo_cascade(&mut self, start: &Self) {
        match self.changed.take() {
            Some(changed) => {
                for offset in changed {
                    self.codes[offset as usize] = start.codes[offset as usize];
                }
            }
            None => self.codes.copy_from_slice(&start.codes),
        }
    }
}
