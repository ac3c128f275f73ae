//! Grids, as the page draws them.

use serde::Serialize;
use tilewise::{Grid, Moves};
use tilewise_requests::{Context, GridOptions, Notes};
use tsify::Tsify;

use crate::error::{Result, Thrown};

/// The most rows, and the most columns, that the page draws.
const LONGEST_SIDE: usize = 16;

/// A grid in the `/` form, and its rows of tiles as that form writes them.
#[derive(Serialize, Tsify)]
pub struct GridView {
    text: String,
    rows: Vec<Vec<String>>,
    /// Whether rows 1, 3, … lie half a tile to the right, as hexagons do.
    shifts_odd_rows: bool,
}

impl GridView {
    pub fn new(grid: &Grid) -> Self {
        let text_of = |cell| grid.tile(cell).map_or(".".into(), |tile| tile.to_string());
        let tiles: Vec<String> = grid.cells().map(text_of).collect();
        let rows = tiles.chunks(grid.size().columns()).map(<[String]>::to_vec).collect();
        Self { text: grid.to_string(), rows, shifts_odd_rows: false }
    }

    /// Lays the rows out for these moves.
    pub fn moves(self, moves: Moves) -> Self {
        Self { shifts_odd_rows: moves.shifts_odd_rows(), ..self }
    }
}

/// Refuses a grid that is too large to draw.
pub fn check_drawable(grid: &Grid) -> Result<()> {
    let size = grid.size();
    if size.rows().max(size.columns()) > LONGEST_SIDE {
        return Err(Thrown::new(format!(
            "this page shows up to {LONGEST_SIDE}x{LONGEST_SIDE} tiles, and the grid is {size}"
        )));
    }
    Ok(())
}

/// The same for a request's grid of letters, before the request spends time on it.
pub fn check_drawable_letters(grid: &GridOptions) -> Result<()> {
    // The request reads the grid again, and gives the notes then.
    let ignored = Notes::default();
    check_drawable(&grid.clone().read_letters(&Context::new(&ignored))?)
}
