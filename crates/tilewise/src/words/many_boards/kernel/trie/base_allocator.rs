//! Finds each node a base at which the slots of all its children are free.

use std::hint::select_unpredictable;

use super::LetterId;
use super::double_array::Base;
use crate::grid::members;

/// The bit sets here are in chunks of this many bits, and a chunk's bases are all tried at once.
const CHUNK_BITS: usize = u64::BITS as usize;
/// A search starts at most this many chunks before the greatest base. Gaps further back cost more
/// to find than they save, which is about 1% of the slots.
const CHUNKS_TO_LOOK_BACK: usize = 2;
/// A low guess at how many nodes fit in a chunk of slots, so that growing is rare.
const NODES_PER_CHUNK: usize = 60;
const SPARE_CHUNKS: usize = 8;

/// Nodes of one class fit the same gaps, or nearly. A node with one child has that letter's id as
/// its class, and a leaf has 64.
const TWO_CHILDREN_CLASS: usize = 65;
const CLASSES: usize = TWO_CHILDREN_CLASS + 2;

/// A first-fit allocator of bases. It also sees to it that no two words get the same one.
pub(super) struct BaseAllocator {
    /// A bit for each slot that holds a node.
    taken_slots: Vec<u64>,
    /// A bit for each base that a word has.
    word_bases: Vec<u64>,
    /// The chunk at which the last search ended, by whether the node was a word and by its class.
    cursors: [[usize; CLASSES]; 2],
    greatest_base: usize,
    base_limit: usize,
}

impl BaseAllocator {
    /// Every base will be below `base_limit`.
    pub fn new(nodes: usize, base_limit: usize) -> Self {
        let chunks = nodes / NODES_PER_CHUNK + SPARE_CHUNKS;
        let mut taken_slots = vec![0; chunks];
        // The slots up to the root's last child are reserved.
        taken_slots[..(Base::ROOT.index() + LetterId::COUNT) / CHUNK_BITS].fill(u64::MAX);
        Self {
            taken_slots,
            word_bases: vec![0; chunks],
            cursors: [[0; CLASSES]; 2],
            greatest_base: Base::ROOT.index(),
            base_limit,
        }
    }

    /// A number of slots that covers each base so far plus any letter id.
    pub fn capacity(&self) -> usize {
        self.taken_slots.len() * CHUNK_BITS
    }

    pub fn greatest_base(&self) -> usize {
        self.greatest_base
    }

    /// Takes the slots for the letter mask `children`. It is `None` if the bases have run out.
    #[inline]
    pub fn allocate(&mut self, children: u64, is_word: bool) -> Option<Base> {
        // Most nodes have at most two children, and for those the work here has no branch.
        let after_first = children & children.wrapping_sub(1);
        let after_second = after_first & after_first.wrapping_sub(1);
        let first = children.trailing_zeros();
        let second = if after_first == 0 { children } else { after_first }.trailing_zeros();
        let class_of_several = TWO_CHILDREN_CLASS + usize::from(after_second != 0);
        let class = select_unpredictable(after_first == 0, first as usize, class_of_several);

        let chunk = &mut self.cursors[usize::from(is_word)][class];
        let newest_chunk = self.greatest_base / CHUNK_BITS;
        *chunk = (*chunk).max(newest_chunk.saturating_sub(CHUNKS_TO_LOOK_BACK));
        loop {
            if *chunk + 2 >= self.taken_slots.len() {
                self.taken_slots.resize(*chunk * 5 / 4 + SPARE_CHUNKS, 0);
                self.word_bases.resize(self.taken_slots.len(), 0);
            }
            // The children of a base in this chunk lie in this chunk or the next.
            let taken = u128::from(self.taken_slots[*chunk + 1]) << CHUNK_BITS
                | u128::from(self.taken_slots[*chunk]);
            // Bit `i` of `taken >> letter` says that base `i` has no room for that letter's child.
            let mut unusable = self.word_bases[*chunk] & all_ones_if(is_word)
                | (taken >> first | taken >> second) as u64 & all_ones_if(children != 0);
            for letter in members(after_second) {
                unusable |= (taken >> letter) as u64;
            }
            if unusable != u64::MAX {
                let offset = unusable.trailing_ones();
                let taken = taken | u128::from(children) << offset;
                self.taken_slots[*chunk] = taken as u64;
                self.taken_slots[*chunk + 1] = (taken >> CHUNK_BITS) as u64;
                self.word_bases[*chunk] |= u64::from(is_word) << offset;
                let base = *chunk * CHUNK_BITS + offset as usize;
                self.greatest_base = self.greatest_base.max(base);
                return (base < self.base_limit).then_some(Base(base as u32));
            }
            *chunk += 1;
        }
    }
}

#[inline(always)]
fn all_ones_if(condition: bool) -> u64 {
    0u64.wrapping_sub(condition.into())
}
