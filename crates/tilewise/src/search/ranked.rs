//! A board with its totals.

use crate::Grid;
use crate::words::Tally;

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
    pub(super) fn new(board: Grid, tally: Tally) -> Self {
        Self { board, score: tally.score, count: tally.words }
    }
}
