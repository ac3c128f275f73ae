//! Removes the terms of one word that add nothing to its others.

use std::ops::Range;

use super::terms::Term;

/// 2^64 divided by the golden ratio, for Fibonacci hashing.
const HASH_MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
/// The table is at most a quarter full, so that probes are short.
const SLOTS_PER_TERM: usize = 4;
const EMPTY_SLOT: u32 = u32::MAX;

/// A hash table that is probed linearly.
///
/// It is written by hand because each word resets it to a size that suits that word, whereas
/// clearing a `HashSet` takes as long as its largest size ever.
#[derive(Default)]
pub(super) struct TermDeduplicator {
    /// The places of the terms that are kept.
    slots: Vec<u32>,
}

impl TermDeduplicator {
    /// Moves the terms in `row` down to `start`, and returns where they then end. Those that have
    /// one of the covers in `covered` are dropped. Those with one key become one, with all their
    /// covers.
    #[inline(always)]
    pub fn move_needed_terms(
        &mut self,
        terms: &mut [Term],
        row: Range<usize>,
        start: usize,
        covered: u64,
    ) -> usize {
        let slot_count = (SLOTS_PER_TERM * row.len()).next_power_of_two();
        self.slots.clear();
        self.slots.resize(slot_count, EMPTY_SLOT);
        let mut end = start;
        for place in row {
            let term = terms[place];
            if term.has_cover(covered) {
                continue;
            }
            let hash = term.key.wrapping_mul(HASH_MULTIPLIER);
            let mut slot = (hash >> (u64::BITS - slot_count.ilog2())) as usize;
            while self.slots[slot] != EMPTY_SLOT && terms[self.slots[slot] as usize].key != term.key
            {
                slot = (slot + 1) & (slot_count - 1);
            }
            if self.slots[slot] == EMPTY_SLOT {
                self.slots[slot] = end as u32;
                terms[end] = term;
                end += 1;
            } else {
                terms[self.slots[slot] as usize].include(&term, &term);
            }
        }
        end
    }
}
