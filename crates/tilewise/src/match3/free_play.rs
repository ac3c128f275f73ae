//! Free play: a board with no level, whose swaps can be shown wave by wave.
//!
//! There are no specials and no goals. New tiles come from a *palette*, a list of their texts.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::design::Design;
use super::square::COLORS;
use super::{Game, Level, Settled, color_table, wave};
use crate::error::refuse;
use crate::grid::HOLE;
use crate::{Cell, Control, Folding, Grid, Result, Size, Tile, limits};

/// A move that goes on for this many waves is taken never to end.
const MAX_WAVES: usize = 1000;

/// One picture of a move: the board before a wave, or at rest.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// The board. Only its holes lack a tile.
    pub grid: Grid,
    /// The cells that clear next, in reading order. There are none on a board at rest.
    pub runs: Vec<Cell>,
}

/// A board of up to 32×32 tiles from `palette` that has a legal swap and no run.
pub fn deal(size: Size, palette: &[&str], seed: u64) -> Result<Grid> {
    check_palette(palette)?;
    let level = Level::of_design(Design::plain(size, palette.len())?, "");
    let squares = Game::new(&level, seed, 0)?.squares();
    let tiles = squares.iter().flatten().map(|square| palette[usize::from(square.color) - 1]);
    Ok(Grid::of_tiles(size, tiles.map(|text| Some(Tile::new(text)))))
}

/// Plays one of the grid's [`moves`](super::moves), and refills from `palette` after each wave.
///
/// Returns the board before each wave, and last the board at rest. Any other swap is an error, and
/// so is a cascade of 1,000 waves.
pub fn play_swap(
    grid: &Grid,
    swap: [Cell; 2],
    palette: &[&str],
    seed: u64,
    control: &Control,
) -> Result<Vec<Frame>> {
    check_palette(palette)?;
    let mut board = grid.clone();
    board.swap(swap)?;
    let mut next_wave = wave(&board)?;
    let makes_run = swap.iter().any(|cell| next_wave.runs.contains(cell));
    if !makes_run || !are_unlike_neighbours(grid, swap) {
        refuse!("that swap makes no run of three");
    }

    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut frames = Vec::new();
    while !next_wave.runs.is_empty() {
        control.check()?;
        if frames.len() + 1 == MAX_WAVES {
            refuse!("the tiles do not come to rest: the move went on for 1,000 waves");
        }
        limits::check_memory(grid.size.cells() * size_of::<u32>())?;
        frames.push(Frame { grid: board, runs: next_wave.runs });
        board = refill(&next_wave.after, palette, &mut random);
        next_wave = wave(&board)?;
    }
    frames.push(Frame { grid: board, runs: Vec::new() });
    Ok(frames)
}

/// Refuses a palette that a level could not have as its colours.
fn check_palette(palette: &[&str]) -> Result<()> {
    if !(2..=COLORS).contains(&palette.len()) {
        refuse!("a palette has 2 to {COLORS} tiles");
    }
    let mut seen = Vec::new();
    for text in palette {
        if text.is_empty() || text.contains(char::is_control) {
            refuse!("a tile of the palette is empty or has a control character");
        }
        let folded = Folding::new().fold(text);
        if seen.contains(&folded) {
            refuse!("the palette has \"{text}\" twice");
        }
        seen.push(folded);
    }
    Ok(())
}

/// Whether two cells of the grid share a side, and hold tiles of different colours.
fn are_unlike_neighbours(grid: &Grid, [a, b]: [Cell; 2]) -> bool {
    let colors = color_table(grid);
    let color = |cell| grid.size.index(cell).map_or(HOLE, |at| colors[grid.codes.get(at) as usize]);
    let distance = a.row.abs_diff(b.row) + a.column.abs_diff(b.column);
    distance == 1 && color(a) != color(b) && color(a) != HOLE && color(b) != HOLE
}

/// The grid with a random tile on each vacant cell, drawn in reading order.
fn refill(fallen: &Settled, palette: &[&str], random: &mut Xoshiro256PlusPlus) -> Grid {
    let grid = fallen.grid();
    let tiles = grid.cells().map(|cell| {
        if fallen.is_vacant(cell) {
            Some(Tile::new(palette[random.random_range(0..palette.len())]))
        } else {
            grid.tile(cell)
        }
    });
    Grid::of_tiles(grid.size, tiles)
}
