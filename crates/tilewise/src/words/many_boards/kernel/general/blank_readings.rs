//! The letters that a blank can be read as, after a prefix.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::words::many_boards::kernel::trie::{LetterRank, PackedNode, PackedTrie};

/// What is remembered is dropped when it has this many letters, so that its memory is bounded.
const MAX_KNOWN_LETTERS: usize = 1 << 20;

/// Remembers the letters that follow each node of one trie, if it has escaped letters. Finding those
/// takes a scattered load for each digit, where a list of them is read straight through.
#[derive(Debug, Default)]
pub(super) struct BlankReadings {
    by_node: FxHashMap<PackedNode, Range<usize>>,
    /// Each letter with the node that it leads to.
    letters: Vec<(LetterRank, PackedNode)>,
}

impl BlankReadings {
    /// Calls `visit` with each letter that can follow `node`, and the node that it leads to.
    #[inline(always)]
    pub fn for_each(
        &mut self,
        trie: &PackedTrie,
        node: PackedNode,
        mut visit: impl FnMut(LetterRank, PackedNode),
    ) {
        if node.letter_mask() & trie.letters().leads_mask() == 0 {
            return trie.for_each_letter(node, visit);
        }
        if self.letters.len() > MAX_KNOWN_LETTERS {
            *self = Self::default();
        }
        let known = self.by_node.entry(node).or_insert_with(|| {
            let start = self.letters.len();
            trie.for_each_letter(node, |letter, child| self.letters.push((letter, child)));
            start..self.letters.len()
        });
        for &(letter, child) in &self.letters[known.clone()] {
            visit(letter, child);
        }
    }
}
