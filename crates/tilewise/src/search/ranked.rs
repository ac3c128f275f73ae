//! A board with its totals, as the optimiser and the prover report it.

use crate::Grid;
use crate::words::Totals;

/// A board with its totals. In JSON the board is a string in the `/` form.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Ranked {
    /// The tiles.
    #[serde(with = "super::as_text")]
    pub board: Grid,
    /// The points of its words.
    pub score: u64,
    /// The number of its words.
    pub count: u64,
}

impl Ranked {
    pub(super) fn new(board: Grid, totals: Totals) -> Self {
        Self { board, score: totals.score, count: totals.words }
    }

    pub(super) fn totals(&self) -> Totals {
        Totals { score: self.score, words: self.count }
    }
}
