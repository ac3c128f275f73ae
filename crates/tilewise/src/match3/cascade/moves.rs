//! Lists the legal swaps of a grid, with the tiles that each one's cascade clears.

use std::cmp::Reverse;
use std::ops::Range;

use super::column_grid::{ColumnGrid, ColumnMajorIndex};
use crate::control::Pacer;
use crate::{Cell, Control, Grid, Result, Size, limits, parallel};

/// The memory for each cell: in the grid that all workers share, and again for each worker.
const SHARED_BYTES_PER_CELL: usize = 5;
const WORKER_BYTES_PER_CELL: usize = 13;

/// A worker has to copy the grid, so it is given at least this many cells.
const MIN_CELLS_PER_WORKER: usize = 1024;

const CELLS_PER_PROGRESS_UPDATE: usize = 1024;

/// A swap that makes a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Move {
    /// The two cells, in reading order.
    pub swap: [Cell; 2],
    /// The tiles that the whole cascade clears.
    pub cleared: usize,
}

/// Every swap that puts a moved tile in a run of three or more, those that clear most first.
///
/// ```
/// let moves = tilewise::match3::moves(&"aab/cca".parse()?, &tilewise::Control::new())?;
/// assert_eq!((moves[0].swap, moves[0].cleared), ([(0, 2).into(), (1, 2).into()], 3));
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn moves(grid: &Grid, control: &Control) -> Result<Vec<Move>> {
    let cells = grid.size.cells();
    let workers = workers_that_fit(cells)?;
    let mut start = ColumnGrid::new(grid);
    let existing_runs = start.all_runs();
    let cells_per_worker = cells.div_ceil(workers).max(MIN_CELLS_PER_WORKER);
    control.begin(cells as u64);
    let parts = parallel::map((0..cells).step_by(cells_per_worker), |first| {
        let range = first..cells.min(first + cells_per_worker);
        moves_from(range, grid.size, &start, &existing_runs, control)
    });
    let mut all = parts.into_iter().collect::<Result<Vec<_>>>()?.concat();
    all.sort_by_key(|found| Reverse(found.cleared));
    Ok(all)
}

/// The most workers, up to one a thread, whose copies of the grid fit in memory.
fn workers_that_fit(cells: usize) -> Result<usize> {
    let check_memory = |workers: usize| {
        let bytes_per_cell = SHARED_BYTES_PER_CELL + WORKER_BYTES_PER_CELL * workers;
        limits::check_memory(cells.saturating_mul(bytes_per_cell))
    };
    for workers in (2..=parallel::threads()).rev() {
        if check_memory(workers).is_ok() {
            return Ok(workers);
        }
    }
    check_memory(1)?;
    Ok(1)
}

/// The legal swaps of these cells with the cell to the right and the cell below, in reading order.
fn moves_from(
    cells: Range<usize>,
    size: Size,
    start: &ColumnGrid,
    existing_runs: &[ColumnMajorIndex],
    control: &Control,
) -> Result<Vec<Move>> {
    let mut scratch = start.clone();
    let mut pacer = Pacer::new(control);
    let mut found = Vec::new();
    for index in cells {
        let cell = size.cell(index);
        let right = Cell { column: cell.column + 1, ..cell };
        let below = Cell { row: cell.row + 1, ..cell };
        for neighbour in [right, below] {
            let swap = [cell, neighbour];
            if size.index(neighbour).is_some()
                && let Some(cleared) = scratch.try_swap(swap, start, existing_runs, &mut pacer)?
            {
                found.push(Move { swap, cleared });
            }
        }
        if (index + 1) % CELLS_PER_PROGRESS_UPDATE == 0 {
            control.advance(CELLS_PER_PROGRESS_UPDATE as u64);
        }
    }
    Ok(found)
}
