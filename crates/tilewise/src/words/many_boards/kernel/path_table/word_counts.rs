//! Counts the paths of each word, so that a word scores until its last path is lost.

use super::super::Totals;
use super::super::trie::{NodePayload, PackedTrie};

/// What a change does to a board. Each list has a word once for each of its paths.
#[derive(Clone, Copy)]
pub(super) struct WordChange<'a> {
    pub lost: &'a [NodePayload],
    pub gained: &'a [NodePayload],
}

pub(super) struct WordCounts<'a> {
    trie: &'a PackedTrie,
    /// By each word's base, the number of its paths.
    paths: Vec<u32>,
    totals: Totals,
}

impl<'a> WordCounts<'a> {
    pub fn new(trie: &'a PackedTrie) -> Self {
        Self { trie, paths: vec![0; trie.slots()], totals: Totals::default() }
    }

    pub fn apply(&mut self, change: WordChange) {
        let array = self.trie.array();
        let mut totals = self.totals;
        // A branch on a word's count would often be guessed wrong, so these multiply by 0 or 1.
        for &word in change.lost {
            let paths = &mut self.paths[array.base(word).index()];
            *paths -= 1;
            let is_gone = u64::from(*paths == 0);
            totals.words -= is_gone;
            totals.score -= is_gone * u64::from(self.trie.points(word));
        }
        for &word in change.gained {
            let paths = &mut self.paths[array.base(word).index()];
            let is_new = u64::from(*paths == 0);
            *paths += 1;
            totals.words += is_new;
            totals.score += is_new * u64::from(self.trie.points(word));
        }
        self.totals = totals;
    }

    /// The totals that `change` would give. The counts end as they were.
    pub fn totals_after(&mut self, change: WordChange) -> Totals {
        let before = self.totals;
        self.apply(change);
        let array = self.trie.array();
        for &word in change.gained {
            self.paths[array.base(word).index()] -= 1;
        }
        for &word in change.lost {
            self.paths[array.base(word).index()] += 1;
        }
        std::mem::replace(&mut self.totals, before)
    }
}
