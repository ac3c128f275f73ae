//! A grid as one colour a cell, and the runs on it. A cell is its index in reading order.

use std::cmp::Reverse;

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
    #[inline]
    pub fn is_hole(&self, cell: usize) -> bool {
        self.colors[cell] == C::default()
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

    /// The cell to the left or above, if there is one.
    #[inline]
    pub fn previous(&self, cell: usize, axis: Axis) -> Option<usize> {
        (self.cells_before(cell, axis) > 0).then(|| cell - self.stride(axis))
    }

    /// The cell to the right or below, if there is one.
    #[inline]
    pub fn next(&self, cell: usize, axis: Axis) -> Option<usize> {
        (self.cells_after(cell, axis) > 0).then(|| cell + self.stride(axis))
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
