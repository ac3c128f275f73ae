//! The swap that leaves the longest run. Here a run may have any length, and nothing clears.
//!
//! Measuring a swap is slow, so `search.rs` measures only those that may beat the best so far. They
//! are found 64 cells at a time, and so swaps that tie cost nothing, however many there are.
//!
//! | File | Job |
//! |---|---|
//! | `search` | Goes through the grid, and ranks the promising swaps |
//! | `filter` | Finds the swaps that make a run of some length |
//! | `longest_runs` | Finds the runs that a swap may leave as the longest |
//! | `run_map` | Tells where runs of some length lie |
//! | `cell_set`, `color_grid`, `smallest` | Sets of 64 cells; the grid's colours; the best few items |

mod cell_set;
mod color_grid;
mod filter;
mod longest_runs;
mod run_map;
mod search;
mod smallest;

use color_grid::ColorGrid;
use run_map::RunMap;
use search::{RankedSwap, SwapSearch};

use super::tile_colors::colors_by_cell;
use crate::grid::Codes;
use crate::simd::Kernel;
use crate::{Cell, Control, Grid, Result, limits};

/// A swap of two adjacent, different tiles. It serializes as `{"length", "swap", "run"}`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Swap {
    /// The length of the longest run afterwards, anywhere on the board.
    pub length: usize,
    /// The two cells, in reading order.
    pub swap: [Cell; 2],
    /// The first and the last cell of that run.
    pub run: [Cell; 2],
}

/// Up to `most` swaps, the best first. There are none if no two adjacent tiles differ.
///
/// The best swap leaves the longest run in a row or a column. A tie goes to the swap that makes the
/// longer run with a tile that it moves, and then to the first in reading order.
///
/// ```
/// let grid = tilewise::GridReader::new().symbols(true).read("CCP/CCP/PPC")?;
/// assert_eq!(tilewise::match3::best_swaps(&grid, 1, &tilewise::Control::new())?[0].length, 3);
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn best_swaps(grid: &Grid, most: usize, control: &Control) -> Result<Vec<Swap>> {
    best_swaps_on(Kernel::chosen()?, grid, most, control)
}

pub(super) fn best_swaps_on(
    kernel: Kernel,
    grid: &Grid,
    most: usize,
    control: &Control,
) -> Result<Vec<Swap>> {
    // A cell has two swaps of its own, with the cell to its right and the cell below.
    let most_kept = most.min(2 * grid.size.cells());
    // The nodes of the tree that ranks them may be half empty.
    let bytes_per_swap = 2 * size_of::<RankedSwap>() + size_of::<Swap>();
    let map_bytes = 2 * RunMap::most_bytes(grid.size.cells());
    limits::check_memory(most_kept.saturating_mul(bytes_per_swap).saturating_add(map_bytes))?;
    let size = grid.size;
    match &*colors_by_cell(grid) {
        Codes::Narrow(colors) => SwapSearch::run(ColorGrid { colors, size }, most, kernel, control),
        Codes::Wide(colors) => SwapSearch::run(ColorGrid { colors, size }, most, kernel, control),
    }
}
