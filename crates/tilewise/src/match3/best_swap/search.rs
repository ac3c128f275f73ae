//! Picks the swaps that are worth trying, and ranks them.

use std::cmp::Reverse;

use super::Swap;
use super::color_grid::{ColorGrid, TileRun};
use super::scan::{BLOCK_CELLS, WantedRuns};
use super::smallest::SmallestItems;
use crate::control::Pacer;
use crate::match3::axis::Axis;
use crate::simd::Kernel;
use crate::{Control, Result};

/// A swap touches at most four runs, so one of the five longest is always left whole.
const LONGEST_RUNS_KEPT: usize = 5;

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
    /// The longest runs before any swap, the longest first.
    longest_runs: Vec<TileRun>,
    /// The length of the first of those.
    longest_before: usize,
    best: SmallestItems<RankedSwap>,
}

impl<'a, C: Copy + Default + Eq> SwapSearch<'a, C> {
    /// Up to `most` swaps, the best first.
    pub fn run(
        grid: ColorGrid<'a, C>,
        most: usize,
        kernel: Kernel,
        control: &Control,
    ) -> Result<Vec<Swap>> {
        let longest_runs = longest_runs(&grid, kernel, control)?;
        let longest_before = longest_runs.first().map_or(0, |run| run.length());
        let mut search =
            Self { grid, longest_runs, longest_before, best: SmallestItems::new(most) };
        grid.scan_runs(kernel, control, |run| {
            search.try_swaps_that_extend(run);
            search.runs_wanted_after(run)
        })?;
        search.try_swaps_that_extend_nothing(control)?;

        let to_cells = |indexes: [usize; 2]| indexes.map(|index| grid.size.cell(index));
        let to_swap = |RankedSwap { cells, longest_run, .. }| Swap {
            length: longest_run.length(),
            swap: to_cells(cells),
            run: to_cells([longest_run.first, grid.last_cell(longest_run)]),
        };
        Ok(search.best.into_sorted().map(to_swap).collect())
    }

    /// Tries each swap that brings a tile of the run's colour to one of its ends.
    #[inline]
    fn try_swaps_that_extend(&mut self, run: TileRun) {
        let grid = self.grid;
        let ends = [grid.previous(run.first, run.axis), grid.next(grid.last_cell(run), run.axis)];
        for end in ends.into_iter().flatten() {
            let neighbours = [
                grid.previous(end, Axis::Across),
                grid.next(end, Axis::Across),
                grid.previous(end, Axis::Down),
                grid.next(end, Axis::Down),
            ];
            for neighbour in neighbours {
                if let Some(source) = neighbour
                    && grid.colors[source] == grid.colors[run.first]
                {
                    self.try_swap([end.min(source), end.max(source)]);
                }
            }
        }
    }

    /// The runs that can still lead to a better swap, once the scan has come to `run`.
    #[inline]
    fn runs_wanted_after(&self, run: TileRun) -> WantedRuns {
        // A later run starts in this block or after it, and its swaps lie at most two rows higher.
        let earliest_cell = run.first.saturating_sub(BLOCK_CELLS + 2 * self.grid.size.columns());
        match self.length_to_qualify(earliest_cell) {
            3 => WantedRuns::PairsAndGaps,
            length => WantedRuns::AtLeast(length / 2),
        }
    }

    /// Tries swaps in reading order, for as long as one that makes only a run of 1 could qualify.
    fn try_swaps_that_extend_nothing(&mut self, control: &Control) -> Result<()> {
        let mut pacer = Pacer::new(control);
        for cell in 0..self.grid.colors.len() {
            pacer.spend(1)?;
            if self.length_to_qualify(cell) >= 2 {
                break;
            }
            for axis in Axis::BOTH {
                if let Some(next) = self.grid.next(cell, axis) {
                    self.try_swap([cell, next]);
                }
            }
        }
        Ok(())
    }

    /// The length of the run that a swap at `earliest_cell` or later must make, to be among the
    /// best.
    #[inline]
    fn length_to_qualify(&self, earliest_cell: usize) -> usize {
        match self.best.cutoff() {
            Some(worst) if worst.longest.0 >= self.longest_before => {
                let loses_a_tie = worst.cells[0] < earliest_cell;
                worst.made.0 + usize::from(loses_a_tie)
            }
            // No minimum yet: the list is not full, or its worst swap shortens the longest run.
            _ => 0,
        }
    }

    /// Ranks the swap of two neighbours, if they are tiles that differ.
    ///
    /// This walks the runs that the swap makes. A moved tile can only join the end of a run, so
    /// over all swaps each run is walked just a few times.
    #[inline]
    fn try_swap(&mut self, cells @ [first, second]: [usize; 2]) {
        let grid = &self.grid;
        if grid.colors[first] == grid.colors[second] || grid.is_hole(first) || grid.is_hole(second)
        {
            return;
        }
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

/// The grid's few longest runs, the longest first.
fn longest_runs<C: Copy + Default + Eq>(
    grid: &ColorGrid<C>,
    kernel: Kernel,
    control: &Control,
) -> Result<Vec<TileRun>> {
    let mut longest = SmallestItems::new(LONGEST_RUNS_KEPT);
    grid.scan_runs(kernel, control, |run| {
        longest.push(run);
        WantedRuns::AtLeast(longest.cutoff().map_or(1, |shortest| shortest.length() + 1))
    })?;
    Ok(longest.into_sorted().collect())
}
