//! A board class: a set of symbols for each cell, which stands for every board that picks from them.

use std::ops::{Index, IndexMut};

use crate::grid::{CellId, members};
use crate::search::boards::{SymbolId, Symmetry};

/// The most cells on a board of a proof.
pub(super) const MAX_PROOF_CELLS: usize = 16;
/// The most symbols that a class may allow on one cell. With "none", they fit five bits.
pub(super) const MAX_SYMBOLS_PER_CELL: usize = 31;

/// Some cells of a proof's board, a bit for each.
pub(super) type CellBits = u16;

/// Some of a proof's symbols, a bit for each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct SymbolSet(pub u64);

impl SymbolSet {
    /// One more than the highest symbol that a set can hold.
    pub const CAPACITY: usize = u64::BITS as usize;

    #[inline(always)]
    pub fn insert(&mut self, symbol: SymbolId) {
        self.0 |= 1 << symbol.index();
    }

    #[inline(always)]
    pub fn contains(self, symbol: SymbolId) -> bool {
        self.0 >> symbol.index() & 1 == 1
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The number of members that come before `symbol`.
    #[inline(always)]
    pub fn rank(self, symbol: SymbolId) -> u32 {
        (self.0 & !(u64::MAX << symbol.index())).count_ones()
    }

    /// The members, in order of id.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = SymbolId> {
        members(self.0).map(SymbolId::new)
    }
}

impl FromIterator<SymbolId> for SymbolSet {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = SymbolId>>(symbols: I) -> Self {
        let mut set = Self::default();
        for symbol in symbols {
            set.insert(symbol);
        }
        set
    }
}

/// The symbols that each cell may show. The sets past the board's last cell are empty.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct BoardClass(pub [SymbolSet; MAX_PROOF_CELLS]);

impl BoardClass {
    /// The symbols that any cell may show.
    #[inline(always)]
    pub fn all_symbols(&self) -> SymbolSet {
        SymbolSet(self.0.iter().fold(0, |all, symbols| all | symbols.0))
    }

    /// The cells that may show several symbols.
    pub fn open_cells(&self) -> impl Iterator<Item = CellId> {
        CellId::all(MAX_PROOF_CELLS).filter(|&cell| self[cell].len() > 1)
    }

    /// The cells that may show only one symbol, each with that symbol.
    pub fn forced_cells(&self) -> impl Iterator<Item = (CellId, SymbolId)> {
        let fixed = CellId::all(MAX_PROOF_CELLS).filter(|&cell| self[cell].len() == 1);
        fixed.flat_map(|cell| self[cell].iter().map(move |symbol| (cell, symbol)))
    }

    /// One of its boards.
    pub fn first_board(&self) -> Vec<SymbolId> {
        self.0.iter().filter_map(|symbols| symbols.iter().next()).collect()
    }

    /// Whether the image of each of its boards is one of its boards too.
    pub fn has_symmetry(&self, symmetry: &Symmetry) -> bool {
        let mut cells = CellId::all(MAX_PROOF_CELLS).filter(|&cell| !self[cell].is_empty());
        cells.all(|cell| self[cell] == self[symmetry.source(cell)])
    }
}

impl Index<CellId> for BoardClass {
    type Output = SymbolSet;

    #[inline(always)]
    fn index(&self, cell: CellId) -> &SymbolSet {
        &self.0[cell.index()]
    }
}

impl IndexMut<CellId> for BoardClass {
    fn index_mut(&mut self, cell: CellId) -> &mut SymbolSet {
        &mut self.0[cell.index()]
    }
}
