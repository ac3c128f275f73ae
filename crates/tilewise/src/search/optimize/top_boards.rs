//! Keeps the best boards that are put into it, one for each set of symmetric boards.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::search::Ranked;
use crate::search::boards::{BoardSpace, SymbolId};
use crate::words::Totals;

/// A board as it was found, with its totals.
pub(super) struct ScoredBoard {
    pub board: Vec<SymbolId>,
    pub totals: Totals,
}

impl ScoredBoard {
    pub fn ranked(&self, space: &BoardSpace) -> Ranked {
        Ranked::new(space.grid(&self.board), self.totals)
    }
}

/// Sorts boards with the highest value first, and is equal for symmetric boards.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RankKey {
    value: Reverse<u64>,
    canonical: Vec<SymbolId>,
}

/// At most `capacity` boards, each held as a `B`. Of symmetric boards, the first to come stays.
pub(super) struct TopBoards<B = ScoredBoard> {
    capacity: usize,
    boards: BTreeMap<RankKey, B>,
}

impl<B> TopBoards<B> {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, boards: BTreeMap::new() }
    }

    pub fn best_value(&self) -> Option<u64> {
        self.boards.keys().next().map(|key| key.value.0)
    }

    /// Whether there is room for a board of this value, or a worse board for it to replace.
    pub fn would_keep(&self, value: u64) -> bool {
        self.boards.len() < self.capacity
            || self.boards.keys().next_back().is_some_and(|worst| value > worst.value.0)
    }

    /// `canonical` is the board's least image under its symmetries.
    pub fn insert(&mut self, value: u64, canonical: Vec<SymbolId>, board: B) {
        self.boards.entry(RankKey { value: Reverse(value), canonical }).or_insert(board);
        if self.boards.len() > self.capacity {
            self.boards.pop_last();
        }
    }

    pub fn insert_all(&mut self, other: Self) {
        for (key, board) in other.boards {
            self.insert(key.value.0, key.canonical, board);
        }
    }

    /// The boards, best first.
    pub fn into_boards(self) -> impl Iterator<Item = B> {
        self.boards.into_values()
    }
}
