//! The small changes that annealing tries on a board.

use rand::RngExt;

use crate::grid::CellId;
use crate::random::Random;
use crate::search::boards::{BoardSpace, SymbolId};

/// New symbols for two cells. For a change of one cell, the two entries are the same.
#[derive(Debug, Clone, Copy)]
pub(super) struct Change(pub [(CellId, SymbolId); 2]);

impl Change {
    /// Of 20 changes, 9 give a cell a random symbol, and 9 exchange two cells' symbols. The other 2
    /// move a symbol, and put a random one in its place. It is `None` if nothing would change.
    ///
    /// It changes only some of `cells`.
    #[inline]
    pub fn random(
        space: &BoardSpace,
        cells: &[CellId],
        board: &[SymbolId],
        random: &mut Random,
    ) -> Option<Self> {
        let first = cells[random.random_range(0..cells.len())];
        let second = cells[random.random_range(0..cells.len())];
        let old_symbol = board[first.index()];
        let change = match random.random_range(0..20u32) {
            0..9 => [(first, space.random_symbol(random)); 2],
            _ if first == second => return None,
            9..18 => [(first, board[second.index()]), (second, old_symbol)],
            _ => [(first, space.random_symbol(random)), (second, old_symbol)],
        };
        (change[0].1 != old_symbol).then_some(Self(change))
    }

    /// Each cell once, with its new symbol.
    #[inline]
    pub fn edits(&self) -> &[(CellId, SymbolId)] {
        if self.0[0] == self.0[1] { &self.0[..1] } else { &self.0 }
    }

    /// Whether the dice, if there are any, can show the changed board.
    pub fn fits_dice(&self, space: &BoardSpace, board: &[SymbolId]) -> bool {
        if space.dice.is_empty() {
            return true;
        }
        let mut changed = board.to_vec();
        self.apply(&mut changed);
        space.fits_dice(&changed)
    }

    pub fn apply(&self, board: &mut [SymbolId]) {
        for (cell, symbol) in self.0 {
            board[cell.index()] = symbol;
        }
    }
}
