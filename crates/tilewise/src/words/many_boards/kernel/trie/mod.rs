//! The kernel's trie of a whole word list, and how it is built.

mod base_allocator;
mod double_array;
mod layout;
mod letters;
mod prefixes;

use std::collections::BTreeMap;

pub(super) use double_array::{Base, DoubleArray, NodePayload, PackedNode};
pub(crate) use letters::LetterId;
pub(super) use letters::{LetterNumbering, LetterRank, TRIE_IDS};
use prefixes::PrefixList;

use crate::grid::members;

/// A trie in a double array, with the points of its words and the ids of its letters.
#[derive(Debug)]
pub(crate) struct PackedTrie {
    array: DoubleArray,
    points: PointStorage,
    letters: LetterNumbering,
    /// The most that a word scores.
    pub max_points: u32,
}

/// Where the points of the words are kept.
#[derive(Debug)]
pub(super) enum PointStorage {
    /// In each word's [`NodePayload::point_units`], as a multiple of `unit`.
    InNodes { unit: u32 },
    /// In a list by each word's base, where the nodes have no room for them.
    ByBase(Vec<u32>),
}

impl PackedTrie {
    /// Builds the trie of sorted, distinct words with their points. It is `None` if they need too
    /// many nodes, or if a word has more points than a `u32` holds.
    ///
    /// `letter_counts` says how often each letter occurs in the words. While ids are left, each of
    /// `numbered_tiles`, such as `qu`, gets one of its own, which leads where its letters do.
    pub fn new<'a>(
        words: impl Iterator<Item = (&'a str, u64)>,
        letter_counts: &BTreeMap<char, u64>,
        numbered_tiles: &[Vec<char>],
    ) -> Option<Self> {
        let letters = LetterNumbering::new(letter_counts, numbered_tiles);
        let prefixes = PrefixList::new(words, &letters, letter_counts.values().sum())?;
        let max_points = prefixes.max_points;
        let (array, points) = layout::lay_out(prefixes, &letters)?;
        Some(Self { array, points, letters, max_points })
    }

    pub(super) fn array(&self) -> &DoubleArray {
        &self.array
    }

    /// The length of the double array. Every base is less than this.
    pub fn slots(&self) -> usize {
        self.array.nodes().len()
    }

    pub fn letters(&self) -> &LetterNumbering {
        &self.letters
    }

    pub(super) fn point_storage(&self) -> &PointStorage {
        &self.points
    }

    /// The points of the word that has this payload, on a path with no multiplier.
    #[inline(always)]
    pub(super) fn points(&self, word: NodePayload) -> u32 {
        match &self.points {
            PointStorage::InNodes { unit } => unit * word.point_units(),
            PointStorage::ByBase(points) => points[self.array.base(word).index()],
        }
    }

    /// The node of a word that the trie has.
    pub(super) fn node_of(&self, word: &str) -> PackedNode {
        let mut node = self.array.root();
        for rank in word.chars().filter_map(|letter| self.letters.rank(letter)) {
            node = self.array.child(node, self.letters.first_id(rank));
            for digit in self.letters.digits(rank) {
                node = self.array.child(node, digit);
            }
        }
        node
    }

    /// The letter mask of a blank: the first ids of all the letters.
    pub(super) fn any_letter(&self) -> u32 {
        self.letters.singles_mask() | self.letters.leads_mask()
    }

    /// Calls `visit` with each letter that can follow `node`, and the node that it leads to.
    #[inline(always)]
    pub(super) fn for_each_letter(
        &self,
        node: PackedNode,
        mut visit: impl FnMut(LetterRank, PackedNode),
    ) {
        for id in members((node.letter_mask() & self.letters.singles_mask()).into()) {
            visit(LetterRank(id as u32), self.array.child(node, LetterId::new(id)));
        }
        for lead in members((node.letter_mask() & self.letters.leads_mask()).into()) {
            let lead = LetterId::new(lead);
            self.for_each_escaped(self.array.child(node, lead), lead, 0, 0, &mut visit);
        }
    }

    /// Visits the escaped letters that go on from `node`, which is `place` digits after `lead`.
    /// Those digits make `number`.
    fn for_each_escaped(
        &self,
        node: PackedNode,
        lead: LetterId,
        place: u32,
        number: usize,
        visit: &mut impl FnMut(LetterRank, PackedNode),
    ) {
        if place == self.letters.digit_count() {
            return visit(self.letters.escaped_rank(lead, number), node);
        }
        for digit in members(node.letter_mask().into()) {
            let child = self.array.child(node, LetterId::new(digit));
            let number = number + digit * TRIE_IDS.pow(place);
            self.for_each_escaped(child, lead, place + 1, number, visit);
        }
    }
}
