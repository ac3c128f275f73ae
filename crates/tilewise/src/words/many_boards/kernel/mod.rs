//! The scoring kernel: the score and the number of words of each of many small boards.
//!
//! Read docs/kernel.md first. It builds the algorithm up step by step, defines the terms that are
//! used here, and states the invariants that the `unsafe` code relies on.
#![allow(unsafe_code)]

mod distinct_words;
mod scalar;
mod shape;
mod trie;
mod vector;

pub(crate) use distinct_words::Totals;
use distinct_words::{SeenWords, WordCounter};
use scalar::ScalarMemory;
pub(crate) use shape::Shape;
pub(super) use trie::{LetterId, PackedTrie};
use vector::{VectorMemory, VectorScoring};

use crate::simd::Kernel;

/// One thread's memory for scoring with one trie.
#[derive(Debug)]
pub(super) struct KernelMemory {
    seen_words: SeenWords,
    scalar: ScalarMemory,
    vector: VectorMemory,
}

impl KernelMemory {
    pub fn new(trie: &PackedTrie) -> Self {
        Self {
            seen_words: SeenWords::new(trie),
            scalar: ScalarMemory::default(),
            vector: VectorMemory::default(),
        }
    }

    #[cfg(test)]
    pub fn has_run_scalar_form(&self) -> bool {
        self.scalar.is_allocated()
    }
}

/// Scores boards of one shape. `boards` has a [`LetterId::byte`] for each cell of each board.
///
/// A board that outgrows the kernel's fixed memory, or takes too many steps, gets `None`.
pub(super) fn score(
    kernel: Kernel,
    trie: &PackedTrie,
    memory: &mut KernelMemory,
    shape: &Shape,
    boards: &[u8],
    results: &mut [Option<Totals>],
) {
    assert_eq!(boards.len(), results.len() * shape.size.cells());
    let mut job = ScoringJob {
        counter: WordCounter::new(trie, &mut memory.seen_words),
        shape,
        letter_bound: letter_bound(boards),
        boards,
        results,
    };
    if !kernel.run_on_vectors(VectorScoring { job: &mut job, memory: &mut memory.vector }) {
        scalar::score(kernel, &mut job, &mut memory.scalar);
    }
}

/// One more than the greatest letter id on the boards, holes aside.
fn letter_bound(boards: &[u8]) -> usize {
    let hole = LetterId::HOLE.byte();
    let mut all_bits = 0;
    let mut bound = 0;
    for &letter in boards {
        all_bits |= letter;
        // The hole's id is 2ⁿ − 1, so this is 0 for a hole and one more than any other id.
        bound = bound.max(letter.wrapping_add(1) & hole);
    }
    assert!(all_bits <= hole, "a cell holds a byte that is no letter id");
    usize::from(bound)
}

/// One call of [`score`], as the scalar and the vector form take it.
struct ScoringJob<'a> {
    counter: WordCounter<'a>,
    shape: &'a Shape,
    /// One more than the greatest letter id on the boards, holes aside.
    letter_bound: usize,
    boards: &'a [u8],
    results: &'a mut [Option<Totals>],
}

impl<'a> ScoringJob<'a> {
    fn trie(&self) -> &'a PackedTrie {
        self.counter.trie()
    }
}
