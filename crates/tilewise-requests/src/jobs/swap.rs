//! The best candy swap.

use serde::{Deserialize, Serialize};
use tilewise::match3::{Swap, best_swaps};
use tilewise::{Cell, Grid, Result};

use crate::{Context, GridOptions};

/// Find the swaps of two adjacent tiles that leave the longest runs.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct BestSwaps {
    /// The grid.
    #[serde(flatten)]
    pub grid: GridOptions,
    /// List this many swaps, and not just the best.
    pub top: Option<usize>,
}

impl BestSwaps {
    /// Tries every swap.
    pub fn run(self, context: &Context) -> Result<SwapAnswer> {
        let grid = self.grid.read_symbols(context)?;
        let swaps = best_swaps(&grid, self.top.unwrap_or(1), &context.start_clock(None))?;
        Ok(SwapAnswer { grid, swaps, is_list: self.top.is_some() })
    }
}

/// A grid and its best swaps.
#[derive(Debug)]
pub struct SwapAnswer {
    /// The grid, as it was read.
    pub grid: Grid,
    /// The best first. There is none if no two adjacent tiles differ.
    pub swaps: Vec<Swap>,
    /// Whether the request was for a list.
    pub is_list: bool,
}

/// The JSON of a [`SwapAnswer`]: the keys of the best swap, which are null if there is none.
#[derive(Debug, Serialize)]
pub struct SwapReport<'a> {
    /// The length of the longest run afterwards.
    pub length: Option<usize>,
    /// The two cells.
    pub swap: Option<[Cell; 2]>,
    /// The ends of that run.
    pub run: Option<[Cell; 2]>,
    /// The list, if one was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub top: Option<&'a [Swap]>,
}

impl SwapAnswer {
    /// The best swap, and the list.
    pub fn report(&self) -> SwapReport<'_> {
        let best = self.swaps.first();
        SwapReport {
            length: best.map(|best| best.length),
            swap: best.map(|best| best.swap),
            run: best.map(|best| best.run),
            top: self.is_list.then_some(&self.swaps),
        }
    }
}
