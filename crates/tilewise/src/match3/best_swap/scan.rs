//! Goes through a grid's runs. Vector comparisons skip those that are too short to matter.

use super::color_grid::{ColorGrid, TileRun};
use crate::control::Pacer;
use crate::grid::members;
use crate::match3::axis::Axis;
use crate::simd::Kernel;
use crate::{Control, Result};

/// The cells that are tested at once.
pub(super) const BLOCK_CELLS: usize = 64;

/// Comparing more than this many tiles of a run rules out few further cells.
const MAX_TILES_COMPARED: usize = 8;

/// A byte for each cell of a block, 0 or 1. The compiler turns loops over bytes into vector code.
/// Those loops use `for_each`, because with `for` it keeps the flags in memory, not in registers.
type BlockFlags = [u8; BLOCK_CELLS];

/// The flags that are read at once, as a `u64`.
const GROUP_CELLS: usize = size_of::<u64>();

/// The runs that a scan must still report.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum WantedRuns {
    /// Those of at least this length.
    AtLeast(usize),
    /// Those that one swap can bring to three: pairs, and a tile before a gap that can be filled.
    PairsAndGaps,
}

impl<C: Copy + Default + Eq> ColorGrid<'_, C> {
    /// Calls `visit` with runs, block after block. Each call returns which runs it still wants; it
    /// may be given others too.
    pub fn scan_runs(
        &self,
        kernel: Kernel,
        control: &Control,
        mut visit: impl FnMut(TileRun) -> WantedRuns,
    ) -> Result<()> {
        let colors = self.colors;
        let mut wanted = WantedRuns::AtLeast(1);
        let mut visit_run_from = |cell: usize, axis: Axis, wanted: &mut WantedRuns| {
            let previous = self.previous(cell, axis);
            let starts_run = previous.is_none_or(|previous| colors[previous] != colors[cell]);
            if starts_run && !self.is_hole(cell) {
                let run = self.run_through(cell, axis, |cell| colors[cell]);
                if !matches!(*wanted, WantedRuns::AtLeast(length) if run.length() < length) {
                    *wanted = visit(run);
                }
            }
        };
        kernel.run(
            #[inline(always)]
            || {
                let mut pacer = Pacer::new(control);
                for start in (0..colors.len()).step_by(BLOCK_CELLS) {
                    pacer.spend(BLOCK_CELLS)?;
                    for axis in Axis::BOTH {
                        let flags = self.may_start_run(start, axis, wanted);
                        if flags == [0; BLOCK_CELLS] {
                            continue;
                        }
                        let groups: [u64; BLOCK_CELLS / GROUP_CELLS] = bytemuck::cast(flags);
                        for (index, group) in groups.into_iter().map(u64::from_le).enumerate() {
                            let group_start = start + GROUP_CELLS * index;
                            let flagged = members(group).map(|bit| group_start + bit / 8);
                            for cell in flagged.take_while(|&cell| cell < colors.len()) {
                                visit_run_from(cell, axis, &mut wanted);
                            }
                        }
                    }
                }
                Ok(())
            },
        )
    }

    /// Flags the cells of the block at `start` on which a wanted run may begin. It ignores the ends
    /// of rows, and so flags too many rather than too few.
    #[inline(always)]
    fn may_start_run(&self, start: usize, axis: Axis, wanted: WantedRuns) -> BlockFlags {
        let stride = self.stride(axis);
        let mut flags = [1; BLOCK_CELLS];
        match wanted {
            WantedRuns::AtLeast(length) => {
                for steps in 1..length.min(MAX_TILES_COMPARED) {
                    let alike = self.may_be_alike(start, start + steps * stride);
                    (0..BLOCK_CELLS).for_each(|cell| flags[cell] &= alike[cell]);
                }
            }
            WantedRuns::PairsAndGaps => {
                // With the tested cell first, a pair is `a a`, and a gap is `a ? a` with a third
                // `a` on either side of the `?`.
                let gap = start + stride;
                let pair = self.may_be_alike(start, gap);
                let past_gap = self.may_be_alike(start, gap + stride);
                let [one_side, other_side] = self.may_be_alike_beside(start, gap, axis);
                (0..BLOCK_CELLS).for_each(|cell| {
                    let can_fill_gap = one_side[cell] | other_side[cell];
                    flags[cell] = pair[cell] | (past_gap[cell] & can_fill_gap);
                });
            }
        }
        flags
    }

    /// Compares the block at `start` with the block on each side of a `gap` in a run along `axis`.
    #[inline(always)]
    fn may_be_alike_beside(&self, start: usize, gap: usize, axis: Axis) -> [BlockFlags; 2] {
        let sideways = self.stride(axis.other());
        if self.size.rows().min(self.size.columns()) == 1 {
            [[0; BLOCK_CELLS]; 2]
        } else if let Some(before) = gap.checked_sub(sideways) {
            [self.may_be_alike(start, before), self.may_be_alike(start, gap + sideways)]
        } else {
            [[1; BLOCK_CELLS]; 2]
        }
    }

    /// Compares the blocks at `start` and at `other`, cell by cell. If one of them runs off the end
    /// of the grid, every cell is flagged; if `other` is wholly off it, none is.
    #[inline(always)]
    fn may_be_alike(&self, start: usize, other: usize) -> BlockFlags {
        let block_at = |start: usize| self.colors.get(start..)?.first_chunk::<BLOCK_CELLS>();
        let mut alike = [u8::from(other < self.colors.len()); BLOCK_CELLS];
        if let (Some(block), Some(other_block)) = (block_at(start), block_at(other)) {
            (0..BLOCK_CELLS)
                .for_each(|cell| alike[cell] = u8::from(block[cell] == other_block[cell]));
        }
        alike
    }
}
