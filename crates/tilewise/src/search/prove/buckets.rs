//! Sorts a proof's symbols into buckets: the vowels, and one or two of consonants.
//!
//! The buckets decide the tasks, and so are part of format 1 of the saved state. They must never
//! change, down to the order of ties.

use std::cmp::Reverse;

use super::board_class::{MAX_SYMBOLS_PER_CELL, SymbolSet};
use super::symbol_trie::SymbolTrie;
use crate::search::boards::{SymbolId, Symbols};

/// An alphabet, divided by how its symbols behave in the word list.
pub(super) struct VowelsAndConsonants {
    vowels: Vec<SymbolId>,
    /// The commonest first.
    consonants: Vec<SymbolId>,
}

impl VowelsAndConsonants {
    /// Sukhotin's algorithm, which suits any alphabet. All symbols start as consonants. Then, for as
    /// long as one stands beside consonants more often than beside vowels, the one that does so by
    /// the widest margin becomes a vowel.
    pub fn new(symbols: &Symbols, trie: &SymbolTrie) -> Self {
        let counts = SymbolCounts::new(symbols, trie);
        let mut vowels = Vec::new();
        let mut consonants: Vec<SymbolId> = symbols.tile_ids().collect();
        while vowels.len() < MAX_SYMBOLS_PER_CELL {
            let margin = |place: usize| {
                let symbol = consonants[place];
                counts.times_beside(symbol, &consonants) - counts.times_beside(symbol, &vowels)
            };
            match (0..consonants.len()).max_by_key(|&place| margin(place)) {
                Some(place) if margin(place) > 0 => vowels.push(consonants.remove(place)),
                _ => break,
            }
        }
        consonants.sort_by_key(|symbol| Reverse(counts.uses[symbol.index()]));
        Self { vowels, consonants }
    }

    /// The buckets of one cell: vowels and consonants. The rarer consonants have a third bucket if
    /// `is_fine`, or if the alphabet does not fit two.
    pub fn buckets(&self, is_fine: bool) -> Vec<SymbolSet> {
        let count = self.consonants.len();
        let fits_two_buckets = self.vowels.len() + count <= 2 * MAX_SYMBOLS_PER_CELL;
        let has_rare_bucket = is_fine || !fits_two_buckets;
        let wanted_common = if has_rare_bucket {
            // Two fifths are common, or more if the others would overfill their bucket.
            (count * 2 / 5).max(count.saturating_sub(MAX_SYMBOLS_PER_CELL))
        } else {
            count
        };
        let (common, others) = self.consonants.split_at(wanted_common.min(MAX_SYMBOLS_PER_CELL));
        let rare_count = if has_rare_bucket { others.len().min(MAX_SYMBOLS_PER_CELL) } else { 0 };
        let (rare, rarest) = others.split_at(rare_count);
        // The rarest consonants matter least, and go with the vowels where there is no other room.
        let with_vowels = [&self.vowels, rarest].concat();
        let buckets = [&with_vowels, common, rare].into_iter().filter(|bucket| !bucket.is_empty());
        buckets.map(|bucket| bucket.iter().copied().collect()).collect()
    }
}

/// How often the words have each symbol, and each pair of different symbols side by side.
struct SymbolCounts {
    uses: Vec<i64>,
    beside: Vec<Vec<i64>>,
}

impl SymbolCounts {
    fn new(symbols: &Symbols, trie: &SymbolTrie) -> Self {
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

    /// How often `symbol` stands beside any of `others`.
    fn times_beside(&self, symbol: SymbolId, others: &[SymbolId]) -> i64 {
        others.iter().map(|other| self.beside[symbol.index()][other.index()]).sum()
    }
}
