//! Free play: a board with no level, whose swaps can be shown wave by wave.
//!
//! There are no specials and no goals. New tiles come from a *palette*, a list of their texts.

use rand::{RngExt, SeedableRng};

use super::chance::GameRng;
use super::level::LevelSpec;
use super::square::MAX_COLORS;
use super::tile_colors::colors_by_code;
use super::{Game, Level, MAX_WAVES, Settled, wave};
use crate::error::refuse;
use crate::grid::HOLE;
use crate::{Cell, Control, Folding, Grid, Result, Size, Tile, limits};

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
    let level = Level::from_spec(LevelSpec::rectangle(size, palette.len())?, "");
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

    let mut rng = GameRng::seed_from_u64(seed);
    let mut frames = Vec::new();
    while !next_wave.runs.is_empty() {
        control.check()?;
        if frames.len() + 1 == MAX_WAVES as usize {
            refuse!("the tiles do not come to rest: the move went on for 1,000 waves");
        }
        limits::check_memory(grid.size.cells() * size_of::<u32>())?;
        frames.push(Frame { grid: board, runs: next_wave.runs });
        board = refill(&next_wave.after, palette, &mut rng);
        next_wave = wave(&board)?;
    }
    frames.push(Frame { grid: board, runs: Vec::new() });
    Ok(frames)
}

/// Refuses a palette that a level could not have as its colours.
fn check_palette(palette: &[&str]) -> Result<()> {
    if !(2..=MAX_COLORS).contains(&palette.len()) {
        refuse!("a palette has 2 to {MAX_COLORS} tiles");
    }
    let mut seen = Vec::new();
    for text in palette {
        if text.is_empty() || text.contains(char::is_control) {
            refuse!("a tile of the palette is empty or has a control character");
        }
        let folded = Folding::new().fold_case(text);
        if seen.contains(&folded) {
            refuse!("the palette has \"{text}\" twice");
        }
        seen.push(folded);
    }
    Ok(())
}

/// Whether two cells of the grid share a side, and hold tiles of different colours.
fn are_unlike_neighbours(grid: &Grid, swap @ [first, second]: [Cell; 2]) -> bool {
    let colors = colors_by_code(grid);
    let color_at = |cell| match grid.size.index(cell) {
        Some(index) => colors[grid.codes.get(index) as usize],
        None => HOLE,
    };
    let distance = first.row.abs_diff(second.row) + first.column.abs_diff(second.column);
    distance == 1 && color_at(first) != color_at(second) && !swap.map(color_at).contains(&HOLE)
}

/// The grid with a random tile on each vacant cell, drawn in reading order.
fn refill(fallen: &Settled, palette: &[&str], rng: &mut GameRng) -> Grid {
    let grid = fallen.grid();
    let tiles = grid.cells().map(|cell| {
        if fallen.is_vacant(cell) {
            Some(Tile::new(palette[rng.random_range(0..palette.len())]))
        } else {
            grid.tile(cell)
        }
    });
    Grid::of_tiles(grid.size, tiles)
}
