//! Drops the words of a list that cannot be on a board, so that only the rest are indexed.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Solver;
use crate::grid::{CellId, Directions};
use crate::letters::{LetterGrid, Spelling};
use crate::words::WordId;

/// A larger board has nearly every pair of its tiles side by side, so its pairs are not listed.
const MOST_CELLS_TO_PAIR: usize = 1024;

/// The words that may be on `board`, in groups by their first letter.
/// The largest group comes first, so that the threads that take them finish together.
pub(super) fn by_first_letter(solver: &Solver, board: &LetterGrid) -> Vec<Vec<WordId>> {
    let dictionary = &solver.dictionary;
    let filter = PairFilter::new(board);
    let mut candidates = dictionary
        .ids()
        .filter(|&id| filter.passes(dictionary.letters(id)) && solver.has_allowed_length(id));
    let first_letter = |id| dictionary.letters(id).chars().next();

    let mut groups = BTreeMap::<Option<char>, Vec<WordId>>::new();
    let mut next = candidates.next();
    while let Some(first) = next {
        // Most lists are sorted, so a group is looked up once for a whole run of words.
        let letter = first_letter(first);
        let group = groups.entry(letter).or_default();
        while let Some(id) = next
            && first_letter(id) == letter
        {
            group.push(id);
            next = candidates.next();
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|ids| Reverse(ids.len()));
    groups
}

/// A quick test that every word on a board passes: the board spells each two successive bytes of it.
///
/// Testing bytes lets a few more words through than testing letters would, but needs no decoding.
pub(super) struct PairFilter {
    /// For each byte, the bytes that can come next. `None` if a blank could spell anything.
    follows: Option<Box<[[u8; 256]; 256]>>,
}

impl PairFilter {
    /// Stands before a word's first byte. It is in no UTF-8.
    const START: u8 = 0xFF;

    pub fn new(board: &LetterGrid) -> Self {
        if board.blank.is_some() {
            return Self { follows: None };
        }
        let mut follows: Box<[[u8; 256]; 256]> = bytemuck::zeroed_box();
        let mut allow = |first: u8, second: u8| follows[first as usize][second as usize] = 1;
        // The first and last byte of each spelling.
        let mut ends = vec![None; board.spellings().len()];
        for (spelling, ends) in board.spellings().iter().zip(&mut ends) {
            let Spelling::Letters(letters) = spelling else { continue };
            let bytes = String::from_iter(letters).into_bytes();
            allow(Self::START, bytes[0]);
            for &[first, second] in bytes.array_windows() {
                allow(first, second);
            }
            *ends = Some((bytes[0], bytes[bytes.len() - 1]));
        }
        if board.len() <= MOST_CELLS_TO_PAIR {
            let ends_at = |cell| ends[board.id_at(cell).index()];
            for cell in CellId::all(board.len()) {
                let Some((_, last)) = ends_at(cell) else { continue };
                let neighbours = board.adjacency.neighbours(cell, Directions::ALL);
                for (first, _) in neighbours.filter_map(ends_at) {
                    allow(last, first);
                }
            }
        } else {
            let first_bytes = follows[Self::START as usize];
            for &(_, last) in ends.iter().flatten() {
                for (allowed, is_first) in follows[last as usize].iter_mut().zip(first_bytes) {
                    *allowed |= is_first;
                }
            }
        }
        Self { follows: Some(follows) }
    }

    #[inline]
    pub fn passes(&self, letters: &str) -> bool {
        let Some(follows) = &self.follows else { return true };
        let mut previous = Self::START;
        for byte in letters.bytes() {
            if follows[previous as usize][byte as usize] == 0 {
                return false;
            }
            previous = byte;
        }
        true
    }
}
