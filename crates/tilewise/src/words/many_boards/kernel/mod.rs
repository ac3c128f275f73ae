//! The scoring kernel: the score and the number of words of each of many boards.
//!
//! Read docs/kernel.md first. It builds the algorithm up step by step, defines the terms that are
//! used here, and states the invariants that the `unsafe` code relies on.
#![allow(unsafe_code)]

mod best_points;
mod board;
mod distinct_words;
mod general;
mod letter_values;
mod path_table;
mod shape;
mod trie;
mod vector;

use best_points::BestPointsMemory;
pub(crate) use board::{KernelBoard, SpelledTile};
pub(crate) use distinct_words::Totals;
use distinct_words::{SeenWords, WordCounter};
use general::GeneralMemory;
pub(super) use general::WordsByBase;
pub(super) use letter_values::LetterValues;
pub(crate) use path_table::PathTable;
pub(super) use shape::Shape;
pub(super) use trie::{LetterId, PackedTrie};
pub(super) use vector::SpecialBoard;
use vector::VectorMemory;

use crate::simd::Kernel;

/// All that the kernel knows of a word list and its rules. The threads share it.
#[derive(Debug)]
pub(super) struct KernelIndex {
    pub kernel: Kernel,
    pub trie: PackedTrie,
    /// It is `None` if the kernel cannot score multipliers under the rules.
    values: Option<LetterValues>,
    /// A stint of the general form has this many steps, and some more for each cell.
    pub stint_steps: usize,
}

/// One thread's memory for scoring with one trie.
#[derive(Debug)]
pub(super) struct KernelMemory {
    seen_words: SeenWords,
    best_points: BestPointsMemory,
    general: GeneralMemory,
    vector: VectorMemory,
}

impl KernelMemory {
    pub fn new(trie: &PackedTrie) -> Self {
        Self {
            seen_words: SeenWords::new(trie),
            best_points: BestPointsMemory::default(),
            general: GeneralMemory::default(),
            vector: VectorMemory::default(),
        }
    }
}

impl KernelIndex {
    pub fn new(kernel: Kernel, trie: PackedTrie, values: Option<LetterValues>) -> Self {
        Self { kernel, stint_steps: general::stint_steps(&trie), trie, values }
    }
}

/// A buffer with at least `len` items, for a loop that writes an item before it knows whether to
/// keep it. The buffer never shrinks, so that it is seldom filled.
#[inline(always)]
fn with_room<T: bytemuck::Zeroable + Clone>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    if buffer.len() < len {
        buffer.resize(len, T::zeroed());
    }
    buffer
}
