//! Finds the longest runs that a grid has before any swap.

use super::cell_set::{STRIP_CELLS, block_starts, cells_where};
use super::color_grid::{ColorGrid, TileRun};
use super::run_map::RunMap;
use super::smallest::SmallestItems;
use crate::control::Pacer;
use crate::grid::members;
use crate::match3::axis::Axis;
use crate::simd::Kernel;
use crate::{Control, Result};

/// A swap touches at most four runs, so one of the five longest is always left whole.
const LONGEST_RUNS_KEPT: usize = 5;

/// The grid's few longest runs, the longest first. Of equal runs, those found first are kept.
pub(super) fn longest_runs<C: Copy + Default + Eq>(
    grid: &ColorGrid<C>,
    maps: &[RunMap; 2],
    kernel: Kernel,
    control: &Control,
) -> Result<Vec<TileRun>> {
    let mut longest = SmallestItems::new(LONGEST_RUNS_KEPT);
    let mut wanted_length = 1;
    let mut tests = maps.each_ref().map(|map| map.test_for(wanted_length));
    let mut pacer = Pacer::new(control);
    let cells = grid.colors.len();
    for strip in (0..cells).step_by(STRIP_CELLS) {
        pacer.spend(STRIP_CELLS)?;
        let [across, down] = tests;
        let blocks = kernel.run_scalar(
            #[inline(always)]
            || across.blocks_forwards(strip as isize) | down.blocks_forwards(strip as isize),
        );
        for start in block_starts(blocks, strip, cells) {
            for axis in Axis::BOTH {
                let map = &maps[axis as usize];
                let block = start as isize;
                let not_continuing = !map.links(block - map.stride as isize);
                let mut firsts = tests[axis as usize].forwards(block, not_continuing);
                if wanted_length == 1 {
                    let colors = grid.block(block);
                    firsts &= cells_where(&colors, &colors, |color, _| color != C::default());
                }
                for first in members(firsts) {
                    let run = grid.run_through(start + first, axis, |cell| grid.colors[cell]);
                    if run.length() >= wanted_length {
                        longest.push(run);
                        wanted_length =
                            longest.cutoff().map_or(1, |shortest| shortest.length() + 1);
                        tests = maps.each_ref().map(|map| map.test_for(wanted_length));
                    }
                }
            }
        }
    }
    Ok(longest.into_sorted().collect())
}
