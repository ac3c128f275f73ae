//! Cascades on a grid of any size and any tiles, with no refill and no specials.

mod column_grid;
mod moves;
mod settled;

use column_grid::ColumnGrid;
pub use moves::{Move, moves};
pub use settled::Settled;

use crate::control::Pacer;
use crate::{Cell, Control, Grid, Result, limits};

/// The memory for each cell, in the working copy and the result together.
const BYTES_PER_CELL: usize = 10;

/// The grid after all its runs have cleared and its tiles have fallen.
///
/// ```
/// let settled = tilewise::match3::settle(&"xyz/aaa".parse()?, &tilewise::Control::new())?;
/// assert_eq!((settled.grid().to_string(), settled.cleared()), (".../xyz".into(), 3));
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn settle(grid: &Grid, control: &Control) -> Result<Settled> {
    limits::check_memory(grid.size.cells() * BYTES_PER_CELL)?;
    let mut columns = ColumnGrid::new(grid);
    let runs = columns.all_runs();
    let cleared = columns.cascade(runs, &mut Pacer::new(control))?;
    Ok(Settled::new(&columns, grid, cleared))
}

/// One step of [`settle`].
///
/// ```
/// let wave = tilewise::match3::wave(&"xyz/aaa".parse()?)?;
/// assert_eq!((wave.runs.len(), wave.after.is_vacant((0, 1).into())), (3, true));
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn wave(grid: &Grid) -> Result<Wave> {
    limits::check_memory(grid.size.cells() * BYTES_PER_CELL)?;
    let mut columns = ColumnGrid::new(grid);
    let in_runs = columns.all_runs();
    columns.clear_and_drop(&in_runs);
    let mut runs: Vec<_> = in_runs.iter().map(|&offset| columns.cell(offset as usize)).collect();
    runs.sort_unstable();
    Ok(Wave { after: Settled::new(&columns, grid, runs.len()), runs })
}

/// What one [`wave`] did.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Wave {
    /// The cells that cleared, in reading order.
    pub runs: Vec<Cell>,
    /// The grid once the tiles above them have fallen.
    pub after: Settled,
}
