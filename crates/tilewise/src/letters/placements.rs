//! Where each letter of a word can lie on a board, for pruning a search for its paths.
//!
//! The table allows a walk to reuse cells, which makes it one pass of dynamic programming. A path
//! without reuse is also such a walk, so a placement that the table lacks is on no path either.

use super::LetterGrid;
use crate::Result;
use crate::control::Pacer;
use crate::grid::{BitSet, CellId, Directions};

/// A set of placements. A placement is a cell, and the position in a word where its tile begins.
pub(crate) struct Placements {
    bits: BitSet,
    cells: usize,
}

impl Placements {
    /// The size in bits of the table for `word`.
    pub fn bits_for(board: &LetterGrid, word: &[char]) -> usize {
        word.len().saturating_mul(board.len())
    }

    /// The placements from which the rest of `word` can be walked.
    pub fn reaching_end(
        board: &LetterGrid,
        word: &[char],
        directions: Directions,
        pacer: &mut Pacer,
    ) -> Result<Self> {
        let mut table = Self { bits: BitSet::new(Self::bits_for(board, word)), cells: board.len() };
        for position in (0..word.len()).rev() {
            for cell in board.cells_beginning(&word[position..]) {
                pacer.spend(1)?;
                let after = position + board.spelling(cell).len();
                let mut neighbours = board.adjacency.neighbours(cell, directions);
                if after == word.len() || neighbours.any(|next| table.contains(next, after)) {
                    table.toggle(cell, position);
                }
            }
        }
        Ok(table)
    }

    /// The placements that lie on a walk of the whole of `word`, which may turn in any direction.
    pub fn on_whole_walks(board: &LetterGrid, word: &[char], pacer: &mut Pacer) -> Result<Self> {
        let mut table = Self::reaching_end(board, word, Directions::ALL, pacer)?;
        for position in 1..word.len() {
            for cell in board.cells_beginning(&word[position..]) {
                pacer.spend(1)?;
                let leads_here = |previous: CellId| {
                    let letters = board.spelling(previous).len();
                    (1..=position).contains(&letters)
                        && table.contains(previous, position - letters)
                };
                if table.contains(cell, position)
                    && !board.adjacency.neighbours(cell, Directions::ALL).any(leads_here)
                {
                    table.toggle(cell, position);
                }
            }
        }
        Ok(table)
    }

    #[inline]
    pub fn contains(&self, cell: CellId, position: usize) -> bool {
        self.bits.contains(position * self.cells + cell.index())
    }

    #[inline]
    fn toggle(&mut self, cell: CellId, position: usize) {
        self.bits.toggle(position * self.cells + cell.index());
    }
}
