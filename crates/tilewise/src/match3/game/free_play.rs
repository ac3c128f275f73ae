//! Free play: a grid of any tiles, played by the rules of a level that has no specials and no goal.

use super::position::{Generators, endless_cascade};
use super::position_of;
use crate::error::refuse;
use crate::match3::chance::RandomChance;
use crate::match3::goal::Counts;
use crate::match3::level::with_engine;
use crate::match3::plain::PlainBoard;
use crate::match3::square::{MAX_COLORS, color_name};
use crate::match3::{Event, Level, Square, moves};
use crate::{Cell, Control, Folding, Grid, Result, Tile};

/// With fewer colours, the tiles of a large board may never come to rest.
const FEWEST_COLORS: usize = 4;

/// What one move of free play did.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct FreeMove {
    /// The tile that each colour of the events stands for, from `a` on.
    pub palette: Vec<String>,
    /// All that happened.
    pub events: Vec<Event>,
    /// The board at rest, in the `/` form.
    pub board: String,
}

/// Plays one of the grid's [`moves`], or with no `swap` just clears the runs that it has. New tiles
/// are of the grid's own kinds. A board that is left without a move is shuffled, if that helps.
pub fn play_freely(grid: &Grid, swap: Option<[Cell; 2]>, seed: u64) -> Result<FreeMove> {
    let (palette, squares) = as_colors(grid)?;
    let level = level_for(grid, palette.len())?;
    let mut generators = Generators::new(seed, 0);
    let mut board = PlainBoard::new(level.spec(), squares, Counts::default());
    let colors = with_engine!(level, engine => &engine.color_sampler);
    let chance = &mut RandomChance { colors, rng: &mut generators.tiles };
    let waves = match swap {
        Some(swap) => board.play(matching_cells(grid, swap)?, chance),
        None => board.cascade(None, chance),
    };
    waves.ok_or_else(endless_cascade)?;

    let PlainBoard { mut squares, mut events, counts, .. } = board;
    let mut position = position_of(&level, &squares, counts, generators);
    if position.is_dead() {
        match position.shuffle() {
            Ok(_) => {
                squares = position.squares();
                events.push(Event::Shuffle { squares: squares.clone() });
            }
            Err(error) if events.is_empty() => return Err(error),
            // The move stands, though no other can follow it.
            Err(_) => {}
        }
    }
    let tile_of = |square: Square| Tile::new(&palette[usize::from(square.color) - 1]);
    let board = Grid::of_tiles(grid.size, squares.iter().map(|square| square.map(tile_of)));
    Ok(FreeMove { board: board.to_string(), palette, events })
}

/// The grid's kinds of tile, with letters added if they are too few, and its cells in those colours.
fn as_colors(grid: &Grid) -> Result<(Vec<String>, Vec<Option<Square>>)> {
    let mut palette: Vec<String> = Vec::new();
    let mut color_of = |text: &str| {
        let folded = Folding::new().fold_case(text);
        let known = palette.iter().position(|kind| Folding::new().fold_case(kind) == folded);
        if known.is_none() {
            palette.push(text.into());
        }
        known.map_or(palette.len(), |index| index + 1)
    };
    let mut squares = Vec::new();
    for cell in grid.cells() {
        let color = grid.tile(cell).map(|tile| color_of(tile.text()));
        if color > Some(MAX_COLORS) {
            refuse!("a board can be played with up to {MAX_COLORS} kinds of tile");
        }
        squares.push(color.map(|color| Square { color: color as u8, ..Square::default() }));
    }
    for letter in (1..=FEWEST_COLORS as u8).map(|color| color_name(color).to_string()) {
        if palette.len() < FEWEST_COLORS
            && !palette.iter().any(|kind| kind.eq_ignore_ascii_case(&letter))
        {
            palette.push(letter);
        }
    }
    Ok((palette, squares))
}

fn level_for(grid: &Grid, colors: usize) -> Result<Level> {
    let mut layout = String::new();
    for cell in grid.cells() {
        layout += if cell.column == 0 { "/" } else { "" };
        layout += if grid.tile(cell).is_some() { "?" } else { "." };
    }
    Level::parse_without_trial(&format!(
        "layout = '{layout}'\ncolors = {colors}\nspecials = false\nmoves = 1\ngoal.tiles = 1"
    ))
}

/// The indexes of the two cells, if swapping them makes a match.
fn matching_cells(grid: &Grid, [first, second]: [Cell; 2]) -> Result<[usize; 2]> {
    let in_reading_order = [first.min(second), first.max(second)];
    if !moves(grid, &Control::new())?.iter().any(|found| found.swap == in_reading_order) {
        refuse!("that swap makes no run of three");
    }
    Ok([first, second].map(|cell| cell.row * grid.size.columns() + cell.column))
}
