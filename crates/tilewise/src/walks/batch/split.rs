//! Chooses where to split queries into heads and tails, so that the layers cost least to make.
//!
//! All the tails have one length. Several lengths are tried, and the cost of each is estimated from
//! the number of distinct prefixes among the heads and among the reversed tails. Short tails are
//! often shared. A tail of half a query seldom is, but halves the size of the greatest counts.

use super::prefixes::Text;
use crate::walks::layer::{BITS_PER_STEP, LayerBuilder, bytes_for};

/// The longest query to split. A dot product cannot be stopped, and is slow for very long counts.
const LONGEST_QUERY: usize = 1000;
/// Every length of tail up to this is tried.
const LONGEST_SHORT_TAIL: usize = 10;
/// On a board of up to this many cells, layers are too cheap to be worth planning.
const SMALL_BOARD_CELLS: usize = 200;
/// The memory for the last layers of all the tails, which are held at once.
const MOST_TAIL_BYTES: usize = 256 << 20;
/// What making a layer costs for each cell, besides 1 for each byte of its count.
const LAYER_COST: u64 = 2;
/// What keeping a layer costs for each byte of a count, since it takes fresh memory.
const KEPT_BYTE_COST: u64 = 4;

/// The queries as heads and tails. A query that is not split is all head.
pub(super) struct Split<'a> {
    /// Sorted, each with the index of its query.
    pub heads: Vec<Text<'a>>,
    /// Reversed, sorted, distinct, and all of one length.
    pub tails: Vec<Vec<char>>,
    /// For each query, the index of its tail.
    pub tail_of: Vec<Option<usize>>,
}

impl<'a> Split<'a> {
    pub fn cheapest(queries: &'a [Vec<char>], builder: &LayerBuilder) -> Self {
        // The layers of a query with a rare letter are short lists, which are cheap anyway.
        let is_worth_splitting = |query: &Vec<char>| {
            query.len() <= LONGEST_QUERY && query.iter().all(|&letter| builder.is_common(letter))
        };
        let splittable: Vec<bool> = queries.iter().map(is_worth_splitting).collect();
        let cells = builder.board.len();
        let lengths = queries.iter().zip(&splittable).filter(|(_, is_splittable)| **is_splittable);
        let longest_query = lengths.map(|(query, _)| query.len()).max();
        let mut tail_lengths = vec![1];
        if let Some(letters) = longest_query
            && cells > SMALL_BOARD_CELLS
        {
            tail_lengths.extend(2..=LONGEST_SHORT_TAIL);
            tail_lengths.extend(Some(letters / 2).filter(|&half| half > LONGEST_SHORT_TAIL));
        }
        tail_lengths
            .into_iter()
            .map(|tail_letters| Self::new(queries, &splittable, tail_letters))
            .filter(|split| split.tail_bytes(cells) <= MOST_TAIL_BYTES)
            .min_by_key(Self::cost)
            .expect("a split without tails needs no memory")
    }

    /// A tail of 1 letter would be just the last letter of its head, so that length splits nothing.
    fn new(queries: &'a [Vec<char>], splittable: &[bool], tail_letters: usize) -> Self {
        let reversed_tail = |index: usize| -> Option<Vec<char>> {
            let query = &queries[index];
            let is_split = splittable[index] && (2..query.len()).contains(&tail_letters);
            is_split.then(|| query.iter().rev().take(tail_letters).copied().collect())
        };
        let mut tails: Vec<_> = (0..queries.len()).filter_map(reversed_tail).collect();
        tails.sort_unstable();
        tails.dedup();

        let mut heads = Vec::with_capacity(queries.len());
        let mut tail_of = Vec::with_capacity(queries.len());
        for (index, query) in queries.iter().enumerate() {
            let tail = reversed_tail(index).and_then(|tail| tails.binary_search(&tail).ok());
            let only_in_tail = if tail.is_some() { tail_letters - 1 } else { 0 };
            heads.push(Text { letters: &query[..query.len() - only_in_tail], index });
            tail_of.push(tail);
        }
        heads.sort_unstable();
        Self { heads, tails, tail_of }
    }

    /// An estimate of the work for each cell of the board.
    fn cost(&self) -> u64 {
        let heads = prefixes_cost(self.heads.iter().map(|head| head.letters));
        let tails = prefixes_cost(self.tails.iter().map(Vec::as_slice));
        heads + tails + KEPT_BYTE_COST * self.tail_bytes(1) as u64
    }

    /// The most memory that the last layers of the tails can take on a board of `cells`.
    fn tail_bytes(&self, cells: usize) -> usize {
        let per_cell: usize = self.tails.iter().map(|tail| count_bytes(tail.len())).sum();
        per_cell.saturating_mul(cells)
    }
}

/// The cost of a layer for each distinct prefix of these sorted texts.
fn prefixes_cost<'t>(sorted: impl Iterator<Item = &'t [char]>) -> u64 {
    let mut cost = 0;
    let mut previous: &[char] = &[];
    for text in sorted {
        let shared = text.iter().zip(previous).take_while(|(a, b)| a == b).count();
        for letters in shared + 1..=text.len() {
            cost += LAYER_COST + count_bytes(letters) as u64;
        }
        previous = text;
    }
    cost
}

/// The most bytes that a count can need for the walks of this many letters.
fn count_bytes(letters: usize) -> usize {
    bytes_for(1 + BITS_PER_STEP * (letters as u32 - 1))
}
