//! The generator's result.

use std::sync::OnceLock;

use crate::search::boards::{BoardSpace, Evaluator, SymbolId};
use crate::words::{Puzzle, Solution};
use crate::{Control, Error, Grid, Result};

/// The boards that a [`Generator`](super::Generator) made. No two are mirror images or rotations of
/// each other.
#[derive(Debug)]
pub struct Batch {
    pub(super) space: BoardSpace,
    pub(super) boards: Vec<Vec<SymbolId>>,
    /// Set just if the work was stopped early.
    pub(super) hardest: Option<&'static str>,
    /// Made on first use, since it indexes the word list and plain rolls of the dice need none.
    evaluator: OnceLock<Result<Evaluator>>,
}

impl Batch {
    /// A batch with no boards yet.
    pub(super) fn new(space: BoardSpace) -> Self {
        Self { space, boards: Vec::new(), hardest: None, evaluator: OnceLock::new() }
    }

    /// The boards.
    pub fn boards(&self) -> impl ExactSizeIterator<Item = Grid> {
        self.boards.iter().map(|board| self.space.grid(board))
    }

    /// The words of each board.
    pub fn solutions(&self, control: &Control) -> impl Iterator<Item = Result<Solution>> {
        self.boards.iter().map(move |board| self.evaluator()?.solve(&self.space, board, control))
    }

    /// Each board as a puzzle, which has its hints too.
    pub fn puzzles(&self, control: &Control) -> impl Iterator<Item = Result<Puzzle>> {
        self.boards().map(move |board| self.evaluator()?.scorer.puzzle(board, control))
    }

    /// Whether there are as many as were asked for.
    pub fn is_complete(&self) -> bool {
        self.hardest.is_none()
    }

    /// If the work was stopped, the constraint that the tried boards most often missed, in words.
    pub fn hardest(&self) -> Option<&str> {
        self.hardest
    }

    pub(super) fn evaluator(&self) -> Result<&Evaluator> {
        let made = self.evaluator.get_or_init(|| Evaluator::new(&self.space.solver, &self.space));
        made.as_ref().map_err(Error::clone)
    }
}
