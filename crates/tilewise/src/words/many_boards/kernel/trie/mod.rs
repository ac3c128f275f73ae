//! The kernel's trie of a whole word list, and how it is built.

mod base_allocator;
mod double_array;
mod layout;
mod letters;
mod prefixes;

use std::collections::BTreeMap;

use double_array::DoubleArray;
pub(super) use double_array::{NodePayload, PackedNode, Slot};
pub(crate) use letters::LetterId;
use letters::LetterNumbering;
pub(super) use letters::MAX_LETTERS;
use prefixes::PrefixList;

/// A trie in a double array, with the points of its words and the ids of its letters.
#[derive(Debug)]
pub(crate) struct PackedTrie {
    array: DoubleArray,
    points: PointStorage,
    letters: LetterNumbering,
}

/// Where the points of the words are kept.
#[derive(Debug)]
pub(super) enum PointStorage {
    /// In each word's [`NodePayload::point_units`], as a multiple of `unit`.
    InNodes { unit: u16 },
    /// In a list by each word's base, where the nodes have no room for them.
    ByBase(Vec<u16>),
}

impl PackedTrie {
    /// Builds the trie of sorted, distinct words with their points. It is `None` if they need too
    /// many nodes, or if a word has more points than a `u16` holds.
    ///
    /// `letter_counts` says how often each letter occurs in the words. A word is left out if it has
    /// a letter that is not among the commonest. Each of `long_tiles`, such as `qu`, gets a letter
    /// id of its own, which leads where its letters do.
    pub fn new<'a>(
        words: impl Iterator<Item = (&'a str, u64)>,
        letter_counts: &BTreeMap<char, u64>,
        long_tiles: &[Vec<char>],
    ) -> Option<Self> {
        let letters = LetterNumbering::new(letter_counts, long_tiles);
        let prefixes = PrefixList::new(words, &letters, letter_counts.values().sum())?;
        let (array, points) = layout::lay_out(prefixes, &letters)?;
        Some(Self { array, points, letters })
    }

    /// The nodes, by slot. See [`DoubleArray`] for what is certain of them.
    pub(super) fn nodes(&self) -> &[PackedNode] {
        self.array.nodes()
    }

    pub(super) fn points(&self) -> &PointStorage {
        &self.points
    }

    /// The id of a tile with these letters, if the kernel can take the tile.
    pub fn letter_id(&self, spelling: &[char]) -> Option<LetterId> {
        self.letters.id_of_tile(spelling)
    }

    /// The letters of the tile with this id. A hole has none.
    pub fn spelling(&self, letter: LetterId) -> &[char] {
        self.letters.spelling(letter)
    }
}
