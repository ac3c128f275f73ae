//! A quick guess at what a class costs beside the others, for drawing the sample of an estimate.
//!
//! A class's time grows with its terms. Those are many where the buckets of neighbouring cells hold
//! letters that often follow each other in words. A poor guess widens an estimate's interval, but
//! does not bias it.

use rustc_hash::FxHashMap;

use super::board_class::{BoardClass, MAX_PROOF_CELLS, SymbolSet};
use super::symbol_counts::SymbolCounts;
use crate::grid::Directions;
use crate::search::boards::BoardSpace;

/// The letters of the words that make most terms.
const TYPICAL_WORD_LENGTH: usize = 9;
/// More terms also raise the bound, so the time grows as this power of their number.
const COST_EXPONENT: f64 = 1.5;

pub(super) struct CostModel<'a> {
    space: &'a BoardSpace,
    counts: &'a SymbolCounts,
    /// The results of [`chance_to_follow`](Self::chance_to_follow), since buckets are few.
    known_chances: FxHashMap<[SymbolSet; 2], f64>,
}

impl<'a> CostModel<'a> {
    pub fn new(space: &'a BoardSpace, counts: &'a SymbolCounts) -> Self {
        Self { space, counts, known_chances: FxHashMap::default() }
    }

    /// The cost is above 0, and only its ratio to another means anything.
    pub fn cost(&mut self, class: &BoardClass) -> f64 {
        let space = self.space;
        // By cell, the walks that end there and spell the start of a word. They may reuse a cell.
        let mut walks = [0.0; MAX_PROOF_CELLS];
        for cell in space.cells() {
            walks[cell.index()] = self.uses(class[cell]);
        }
        for _ in 1..TYPICAL_WORD_LENGTH {
            let mut longer = [0.0; MAX_PROOF_CELLS];
            for cell in space.cells() {
                for next in space.adjacency.neighbours(cell, Directions::ALL) {
                    let chance = self.chance_to_follow(class[cell], class[next]);
                    longer[next.index()] += walks[cell.index()] * chance;
                }
            }
            walks = longer;
        }
        (1.0 + walks.iter().sum::<f64>()).powf(COST_EXPONENT)
    }

    /// The chance that a letter of `bucket` in a word is followed by one of `next`.
    fn chance_to_follow(&mut self, bucket: SymbolSet, next: SymbolSet) -> f64 {
        if let Some(&chance) = self.known_chances.get(&[bucket, next]) {
            return chance;
        }
        let beside: i64 =
            bucket.iter().map(|symbol| self.counts.times_beside(symbol, next.iter())).sum();
        // A letter has a neighbour on each side.
        let chance = beside as f64 / (2.0 * self.uses(bucket)).max(1.0);
        self.known_chances.insert([bucket, next], chance);
        chance
    }

    fn uses(&self, bucket: SymbolSet) -> f64 {
        bucket.iter().map(|symbol| self.counts.uses(symbol) as f64).sum()
    }
}
