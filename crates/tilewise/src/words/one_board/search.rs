//! What the steps of solving one board have in common.

use super::Solver;
use super::frontiers::{Frontiers, Mode};
use super::trie_search::TrieSearch;
use crate::letters::{LetterGrid, NeighbourIndex};
use crate::words::WordId;
use crate::{Control, Result};

/// A solver at work on one board. Threads share it.
pub(super) struct Search<'a> {
    pub solver: &'a Solver,
    pub board: &'a LetterGrid,
    pub control: &'a Control,
    index: NeighbourIndex,
}

impl<'a> Search<'a> {
    /// The most words in one trie, which bounds the memory whatever the list.
    pub const MOST_TRIE_WORDS: usize = 1 << 16;

    pub fn new(solver: &'a Solver, board: &'a LetterGrid, control: &'a Control) -> Result<Self> {
        let index = NeighbourIndex::for_scattered_reads(board, solver.kernel.clone()?);
        Ok(Self { solver, board, control, index })
    }

    /// The quickest mode in which to look for this board's legal paths.
    pub fn best_mode(&self) -> Mode {
        if self.board.blank.is_some() && !self.solver.rules.reuse { Mode::Legal } else { Mode::All }
    }

    pub fn frontiers(&self, mode: Mode) -> Frontiers<'_> {
        Frontiers::new(self.board, &self.index, self.solver.rules.reuse, mode)
    }

    /// A search for the words `ids`, which must be sorted by their letters, and distinct.
    pub fn trie_search<'b>(&'b self, ids: &'b [WordId], mode: Mode) -> TrieSearch<'b> {
        TrieSearch::new(&self.solver.dictionary, ids, self.frontiers(mode), self.control)
    }
}
