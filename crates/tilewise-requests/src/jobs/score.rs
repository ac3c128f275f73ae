//! Scoring many boards.

use tilewise::Result;
use tilewise::words::{Scorer, Solver};

use crate::{Context, WordOptions};

/// A word list that is indexed once, to serve many boards.
///
/// The boards are in no request, since they come as a stream or in millions. A front end hands
/// them straight to the [`scorer`](Self::scorer).
#[derive(Debug)]
pub struct WordIndex {
    /// Scores boards with the index.
    pub scorer: Scorer,
    /// The solver that the scorer agrees with.
    pub(crate) solver: Solver,
}

impl WordIndex {
    /// Indexes the words that `options` describe, which takes some milliseconds.
    pub fn new(options: &WordOptions, context: &Context) -> Result<Self> {
        let solver = options.solver(context)?;
        Ok(Self { scorer: Scorer::new(&solver)?, solver })
    }
}
