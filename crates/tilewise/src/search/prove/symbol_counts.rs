//! How often a proof's words have each symbol, and each pair of different symbols side by side.

use super::symbol_trie::SymbolTrie;
use crate::search::boards::{SymbolId, Symbols};

#[derive(Debug)]
pub(super) struct SymbolCounts {
    uses: Vec<i64>,
    beside: Vec<Vec<i64>>,
}

impl SymbolCounts {
    pub fn new(symbols: &Symbols, trie: &SymbolTrie) -> Self {
        let mut uses = vec![0; symbols.len()];
        let mut beside = vec![vec![0; symbols.len()]; symbols.len()];
        for word in trie.words() {
            let mut previous = None::<SymbolId>;
            for symbol in word.symbols() {
                uses[symbol.index()] += 1;
                if let Some(previous) = previous
                    && previous != symbol
                {
                    beside[previous.index()][symbol.index()] += 1;
                    beside[symbol.index()][previous.index()] += 1;
                }
                previous = Some(symbol);
            }
        }
        Self { uses, beside }
    }

    pub fn uses(&self, symbol: SymbolId) -> i64 {
        self.uses[symbol.index()]
    }

    /// How often `symbol` stands beside any of `others`.
    pub fn times_beside(&self, symbol: SymbolId, others: impl Iterator<Item = SymbolId>) -> i64 {
        others.map(|other| self.beside[symbol.index()][other.index()]).sum()
    }
}
