//! The Candy tab.

use serde::{Deserialize, Serialize};
use tilewise::match3;
use tilewise::{Cell, Grid, Size};
use tilewise_requests::{BestSwaps, Context, GridOptions, ListMoves, Notes, Playtest};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::error::{Result, Thrown};
use crate::grid::{GridView, check_drawable};

/// The tiles that the page has pictures of.
const CANDIES: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

#[derive(Serialize, Tsify)]
pub struct CandyView {
    grid: GridView,
    /// The swap that leaves the longest run, unless no two adjacent tiles differ.
    best: Option<SwapView>,
    /// The number of swaps that make a match.
    moves: usize,
}

#[derive(Serialize, Tsify)]
pub struct SwapView {
    length: usize,
    swap: [Cell; 2],
    /// The ends of the run.
    run: [Cell; 2],
}

#[derive(Deserialize, Tsify)]
pub struct PlayQuestion {
    #[serde(flatten)]
    grid: GridOptions,
    swap: [Cell; 2],
}

/// A board during a move, and the cells that clear next. A board at rest has none.
#[derive(Serialize, Tsify)]
pub struct FrameView {
    grid: GridView,
    runs: Vec<Cell>,
}

#[derive(Serialize, Tsify)]
pub struct PlaytestView {
    games: u64,
    move_limit: u32,
    win_rate: f64,
    interval: [f64; 2],
    /// The win rate for each move limit, as SVG.
    chart: String,
}

#[wasm_bindgen]
impl Engine {
    /// A board's best swap, and its number of moves.
    pub fn candy(&self, grid: Ts<GridOptions>) -> Result<Ts<CandyView>> {
        let grid: GridOptions = grid.to_rust()?;
        let context = self.context(2);
        let board = read_candies(grid.clone(), &context)?;

        // The requests read the grid again, and its notes have been given.
        let ignored = Notes::default();
        let context = Context { host: &ignored, ..context };
        let moves = ListMoves { grid: grid.clone(), top: None }.run(&context)?.moves;
        let swaps = BestSwaps { grid, top: None }.run(&context)?.swaps;
        let best = swaps.first();
        let best =
            best.map(|best| SwapView { length: best.length, swap: best.swap, run: best.run });
        Ok(CandyView { grid: GridView::new(&board), best, moves: moves.len() }.into_ts()?)
    }

    /// A new board with a move and no run, in the `/` form.
    pub fn deal(&self, size: &str) -> Result<String> {
        let size: Size = size.parse()?;
        Ok(match3::deal(size, &CANDIES, self.context(2).pick_seed())?.to_string())
    }

    /// The board before each wave of a move, and last the board at rest.
    pub fn play(&self, question: Ts<PlayQuestion>) -> Result<Vec<Ts<FrameView>>> {
        let PlayQuestion { grid, swap } = question.to_rust()?;
        let context = self.context(2);
        let grid = read_candies(grid, &context)?;
        let control = context.start_clock(None);
        let mut views = Vec::new();
        for frame in match3::play_swap(&grid, swap, &CANDIES, context.pick_seed(), &control)? {
            views.push(FrameView { grid: GridView::new(&frame.grid), runs: frame.runs }.into_ts()?);
        }
        Ok(views)
    }

    /// How often a bot wins a level.
    pub fn playtest(&self, request: Ts<Playtest>) -> Result<Ts<PlaytestView>> {
        let answer = request.to_rust()?.run(&self.context(20))?;
        let results = &answer.report.results;
        let view = PlaytestView {
            games: results.games,
            move_limit: results.move_limit,
            win_rate: results.win_rate,
            interval: results.interval,
            chart: answer.svg(),
        };
        Ok(view.into_ts()?)
    }
}

/// Reads a grid, and refuses one that the page cannot draw.
fn read_candies(grid: GridOptions, context: &Context) -> Result<Grid> {
    let grid = grid.read_symbols(context)?;
    check_drawable(&grid)?;
    if grid.cells().filter_map(|cell| grid.tile(cell)).any(|tile| !CANDIES.contains(&tile.text())) {
        return Err(Thrown::new("a candy is a letter from a to f, and a hole is a dot"));
    }
    Ok(grid)
}
