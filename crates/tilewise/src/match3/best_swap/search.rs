//! Picks the swaps that are worth trying, and ranks them.

use std::cmp::Reverse;

use super::Swap;
use super::cell_set::{BlockSet, CellSet, LinePattern, STRIP_CELLS, block_starts};
use super::color_grid::{ColorGrid, TileRun};
use super::filter::{BELOW, BySide, RIGHT, SwapFilter, side_offsets};
use super::longest_runs::longest_runs;
use super::run_map::RunMap;
use super::smallest::SmallestItems;
use crate::control::Pacer;
use crate::grid::members;
use crate::match3::axis::Axis;
use crate::simd::Kernel;
use crate::{Control, Result};

/// A swap that has been tried. Better swaps sort first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RankedSwap {
    /// The length of the longest run afterwards, anywhere on the grid.
    longest: Reverse<usize>,
    /// The length of the longest run through a moved tile.
    made: Reverse<usize>,
    cells: [usize; 2],
    longest_run: TileRun,
}

pub(super) struct SwapSearch<'a, C> {
    grid: ColorGrid<'a, C>,
    /// The runs across, and down.
    maps: &'a [RunMap; 2],
    /// The cells of a row, and of a column.
    lines: [LinePattern; 2],
    /// The longest runs before any swap, the longest first.
    longest_runs: Vec<TileRun>,
    best: SmallestItems<RankedSwap>,
    /// Finds the swaps that make a run as long as that of the worst swap kept.
    as_long: SwapFilter<'a, C>,
    /// Finds the swaps that make a longer one.
    longer: SwapFilter<'a, C>,
}

impl<C: Copy + Default + Eq> SwapSearch<'_, C> {
    /// Up to `most` swaps, the best first.
    pub fn run(
        grid: ColorGrid<C>,
        most: usize,
        kernel: Kernel,
        control: &Control,
    ) -> Result<Vec<Swap>> {
        let maps = &Axis::BOTH.map(|axis| RunMap::new(&grid, axis, kernel));
        let mut search = SwapSearch {
            grid,
            maps,
            lines: Axis::BOTH.map(|axis| LinePattern::new(grid.stride(axis))),
            longest_runs: longest_runs(&grid, maps, kernel, control)?,
            best: SmallestItems::new(most),
            as_long: SwapFilter::new(grid, maps, 0),
            longer: SwapFilter::new(grid, maps, 1),
        };
        if most > 0 {
            kernel.run_scalar(
                #[inline(always)]
                || search.try_promising_swaps(control),
            )?;
        }

        let to_cells = |indexes: [usize; 2]| indexes.map(|index| grid.size.cell(index));
        let to_swap = |RankedSwap { cells, longest_run, .. }| Swap {
            length: longest_run.length(),
            swap: to_cells(cells),
            run: to_cells([longest_run.first, grid.last_cell(longest_run)]),
        };
        Ok(search.best.into_sorted().map(to_swap).collect())
    }

    #[inline(always)]
    fn try_promising_swaps(&mut self, control: &Control) -> Result<()> {
        let cells = self.grid.colors.len();
        let mut pacer = Pacer::new(control);
        for strip in (0..cells).step_by(STRIP_CELLS) {
            pacer.spend(STRIP_CELLS)?;
            for start in block_starts(self.promising_blocks(strip), strip, cells) {
                let promising = self.promising_swaps(start);
                if promising.iter().fold(0, |any, cells| any | cells) != 0 {
                    self.try_swaps(start, promising);
                }
            }
        }
        Ok(())
    }

    /// Tries the swap of each of these cells, in the block at `start`, with that side.
    fn try_swaps(&mut self, start: usize, by_side: BySide<CellSet>) {
        for (cells, offset) in by_side.into_iter().zip(side_offsets(self.grid.size.columns())) {
            for cell in members(cells).map(|bit| start + bit) {
                let other = cell.wrapping_add_signed(offset);
                self.try_swap([cell.min(other), cell.max(other)]);
            }
        }
        self.update_filters();
    }

    fn update_filters(&mut self) {
        if let Some(RankedSwap { made: Reverse(length), .. }) = self.best.cutoff()
            && length != self.as_long.length
        {
            self.as_long = SwapFilter::new(self.grid, self.maps, length);
            self.longer = SwapFilter::new(self.grid, self.maps, length + 1);
        }
    }

    /// The blocks of the strip at `start` that may have `promising_swaps`.
    #[inline(always)]
    fn promising_blocks(&self, start: usize) -> BlockSet {
        let Some(worst) = self.best.cutoff() else { return BlockSet::MAX };
        let Reverse(to_beat) = worst.longest;
        if self.longest_runs.iter().any(|run| run.length() > to_beat) {
            return BlockSet::MAX;
        }
        let may_win_a_tie = start <= worst.cells[0] + self.grid.size.columns();
        let filter = if may_win_a_tie { &self.as_long } else { &self.longer };
        filter.blocks_with_targets(start)
    }

    /// The cells of the block at `start` whose swap with each side may beat the worst swap kept.
    #[inline(always)]
    fn promising_swaps(&self, start: usize) -> BySide<CellSet> {
        let Some(worst) = self.best.cutoff() else {
            // There is room for every swap. Each is tried from its first cell.
            let [_, right, _, below] = self.longer.swappable(start);
            return [0, right, 0, below];
        };
        let mut promising = self.longer.targets(start);

        // A tie goes to the earlier swap, and a swap with the cell above begins a row back.
        let columns = self.grid.size.columns();
        if start <= worst.cells[0] + columns {
            let tying = self.as_long.targets(start);
            for (side, offset) in side_offsets(columns).into_iter().enumerate() {
                if start.saturating_add_signed(offset.min(0)) <= worst.cells[0] {
                    promising[side] = tying[side];
                }
            }
        }

        // If the worst swap cuts a long run, one that cuts it less wins, whatever run it makes.
        let Reverse(to_beat) = worst.longest;
        for &run in self.longest_runs.iter().take_while(|run| run.length() > to_beat) {
            let swappable = self.longer.swappable(start);
            let middle = |start| self.middle_of(run, to_beat, start);
            promising[RIGHT] |= swappable[RIGHT] & !middle(start) & !middle(start + 1);
            promising[BELOW] |= swappable[BELOW] & !middle(start) & !middle(start + columns);
        }
        promising
    }

    /// The cells of the block at `start` that cut `run` into parts of at most `longest_part`.
    #[inline(always)]
    fn middle_of(&self, run: TileRun, longest_part: usize, start: usize) -> CellSet {
        let span = longest_part * self.grid.stride(run.axis);
        let first = self.grid.last_cell(run) - span;
        self.lines[run.axis as usize].between(first, run.first + span, start)
    }

    /// Ranks the swap of two neighbouring tiles that differ.
    ///
    /// This walks the runs that the swap makes. A moved tile can only join the end of a run, so
    /// over all swaps each run is walked just a few times.
    #[inline(never)]
    fn try_swap(&mut self, cells @ [first, second]: [usize; 2]) {
        let grid = &self.grid;
        let color_after = |cell| {
            let source = match cell {
                _ if cell == first => second,
                _ if cell == second => first,
                _ => cell,
            };
            grid.colors[source]
        };
        let lines = [
            (first, Axis::Across),
            (first, Axis::Down),
            (second, Axis::Across),
            (second, Axis::Down),
        ];
        let runs = lines.map(|(cell, axis)| grid.run_through(cell, axis, color_after));
        let made = runs.into_iter().min().expect("there are four runs");

        let mut longest_run = made;
        for &old_run in &self.longest_runs {
            if old_run.length() > longest_run.length() {
                let remnant = grid.longest_remnant(old_run, cells);
                if remnant.length() > longest_run.length() {
                    longest_run = remnant;
                }
            }
        }
        self.best.push(RankedSwap {
            longest: Reverse(longest_run.length()),
            made: Reverse(made.length()),
            cells,
            longest_run,
        });
    }
}
