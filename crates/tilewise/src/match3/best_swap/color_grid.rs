//! A grid as one colour a cell, and the runs on it. A cell is its index in reading order.

use std::cmp::Reverse;

use super::cell_set::BLOCK_CELLS;
use crate::Size;
use crate::match3::axis::Axis;

/// A grid's colours, as `u8` or `u32`. The default value is a hole.
#[derive(Clone, Copy)]
pub(super) struct ColorGrid<'a, C> {
    pub colors: &'a [C],
    pub size: Size,
}

/// Tiles of one colour side by side. Longer runs sort first, and then earlier ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TileRun {
    length: Reverse<usize>,
    pub first: usize,
    pub axis: Axis,
}

impl TileRun {
    #[inline]
    pub fn length(self) -> usize {
        self.length.0
    }
}

impl<C: Copy + Default + Eq> ColorGrid<'_, C> {
    /// The colours of the block at `start`, with holes for the cells that are off the grid.
    #[inline(always)]
    pub fn block(&self, start: isize) -> [C; BLOCK_CELLS] {
        match self.colors.get(start as usize..).and_then(<[C]>::first_chunk) {
            Some(block) => *block,
            None => self.overhanging_block(start),
        }
    }

    #[cold]
    fn overhanging_block(&self, start: isize) -> [C; BLOCK_CELLS] {
        let mut block = [C::default(); BLOCK_CELLS];
        let cells_before_grid = start.min(0).unsigned_abs();
        if let Some(on_grid) = block.get_mut(cells_before_grid..)
            && let Some(colors) = self.colors.get(start.max(0) as usize..)
        {
            let cells = on_grid.len().min(colors.len());
            on_grid[..cells].copy_from_slice(&colors[..cells]);
        }
        block
    }

    /// How far apart the indexes of two neighbours are.
    #[inline]
    pub fn stride(&self, axis: Axis) -> usize {
        match axis {
            Axis::Across => 1,
            Axis::Down => self.size.columns(),
        }
    }

    /// How many cells of its row or column come before `cell`.
    #[inline]
    fn cells_before(&self, cell: usize, axis: Axis) -> usize {
        // A grid's cells fit in 32 bits, in which division is faster.
        let cell = cell as u32;
        let columns = self.size.columns() as u32;
        match axis {
            Axis::Across => (cell % columns) as usize,
            Axis::Down => (cell / columns) as usize,
        }
    }

    /// How many cells of its row or column come after `cell`.
    #[inline]
    fn cells_after(&self, cell: usize, axis: Axis) -> usize {
        let line_length = match axis {
            Axis::Across => self.size.columns(),
            Axis::Down => self.size.rows(),
        };
        line_length - 1 - self.cells_before(cell, axis)
    }

    #[inline]
    pub fn last_cell(&self, run: TileRun) -> usize {
        run.first + (run.length() - 1) * self.stride(run.axis)
    }

    /// The run through `cell`, if the grid had the colours that `color_of` gives.
    #[inline]
    pub fn run_through(&self, cell: usize, axis: Axis, color_of: impl Fn(usize) -> C) -> TileRun {
        let stride = self.stride(axis);
        let color = color_of(cell);
        let before = (1..=self.cells_before(cell, axis))
            .take_while(|steps| color_of(cell - steps * stride) == color)
            .count();
        let after = (1..=self.cells_after(cell, axis))
            .take_while(|steps| color_of(cell + steps * stride) == color)
            .count();
        TileRun { length: Reverse(before + 1 + after), first: cell - before * stride, axis }
    }

    /// The longest part of `run` that a swap leaves in place. The swapped tiles differ, so at most
    /// one of them is in the run.
    pub fn longest_remnant(&self, run: TileRun, swap: [usize; 2]) -> TileRun {
        let stride = self.stride(run.axis);
        let is_in_run = |&cell: &usize| {
            (run.first..=self.last_cell(run)).contains(&cell)
                && (cell - run.first).is_multiple_of(stride)
        };
        let Some(cut) = swap.into_iter().find(is_in_run) else { return run };
        let length_before = (cut - run.first) / stride;
        let length_after = run.length() - 1 - length_before;
        let before = TileRun { length: Reverse(length_before), ..run };
        let after = TileRun { length: Reverse(length_after), first: cut + stride, ..run };
        before.min(after)
    }
}
