//! Cascades on a grid of any tiles.

use serde::{Deserialize, Serialize};
use tilewise::match3::{self, Move, Settled};
use tilewise::{Grid, Result};

use crate::{Context, GridOptions, defaults};

/// List every swap that makes a match, by the tiles that its cascade clears.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ListMoves {
    /// The grid.
    #[serde(flatten)]
    pub grid: GridOptions,
    /// List only this many.
    pub top: Option<usize>,
}

impl ListMoves {
    /// Plays out every swap.
    pub fn run(self, context: &Context) -> Result<MovesAnswer> {
        let grid = self.grid.read_symbols(context)?;
        let control = context.start_clock(Some(defaults::TIME_LIMIT));
        let moves = context.watch(&control, "cells", || match3::moves(&grid, &control))?;
        let listed = moves.len().min(self.top.unwrap_or(usize::MAX));
        Ok(MovesAnswer { grid, moves, listed })
    }
}

/// A grid and its moves.
#[derive(Debug)]
pub struct MovesAnswer {
    /// The grid, as it was read.
    pub grid: Grid,
    /// All the moves, the best first.
    pub moves: Vec<Move>,
    listed: usize,
}

/// The JSON of a [`MovesAnswer`].
#[derive(Debug, Serialize)]
pub struct MovesReport<'a> {
    /// The moves that the request lists.
    pub moves: &'a [Move],
}

impl MovesAnswer {
    /// The moves to list.
    pub fn report(&self) -> MovesReport<'_> {
        MovesReport { moves: &self.moves[..self.listed] }
    }
}

/// Clear every run and let the tiles fall, until the board is at rest.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settle {
    /// The grid.
    #[serde(flatten)]
    pub grid: GridOptions,
}

impl Settle {
    /// The board at rest.
    pub fn run(self, context: &Context) -> Result<Settled> {
        let grid = self.grid.read_symbols(context)?;
        match3::settle(&grid, &context.start_clock(None))
    }
}
