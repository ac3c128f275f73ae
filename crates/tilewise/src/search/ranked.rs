//! A board with its totals.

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
    pub(super) fn new(board: Grid, tally: Totals) -> Self {
        Self { board, score: tally.score, count: tally.words }
    }
}

/// What an [`Optimizer`](super::Optimizer) found.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Ranking {
    /// False if a target was missed or, with no target, if a set number of runs was cut short.
    pub complete: bool,
    /// At least one board: the best first, and one for each set of mirror images and rotations.
    pub boards: Vec<Ranked>,
}
