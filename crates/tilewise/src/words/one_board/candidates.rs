//! Drops the words of a list that cannot be on a board, so that only the rest are indexed.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{ShortWord, Solver, TrigramFilter};
use crate::letters::{LetterGrid, Spelling};
use crate::words::WordId;

/// The words that may be on `board`, in groups by their first letter.
/// The largest group comes first, so that the threads that take them finish together.
pub(super) fn by_first_letter(solver: &Solver, board: &LetterGrid) -> Vec<Vec<WordId>> {
    let dictionary = &solver.dictionary;
    let filter = WordFilter::new(board, solver.rules.reuse);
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

/// A quick test that every word on a board passes.
struct WordFilter {
    /// The stronger test, for the boards and words that it takes.
    trigrams: Option<TrigramFilter>,
    /// Whether each byte is in the UTF-8 of some tile. Testing bytes lets a few more words through
    /// than testing letters would, but needs no decoding.
    has_byte: [bool; 256],
}

impl WordFilter {
    fn new(board: &LetterGrid, reuse: bool) -> Self {
        let mut has_byte = [board.blank.is_some(); 256];
        for spelling in board.spellings() {
            if let Spelling::Letters(letters) = spelling {
                for byte in String::from_iter(letters).bytes() {
                    has_byte[usize::from(byte)] = true;
                }
            }
        }
        let trigrams = if reuse { None } else { TrigramFilter::new(std::slice::from_ref(board)) };
        Self { trigrams, has_byte }
    }

    #[inline]
    fn passes(&self, letters: &str) -> bool {
        if let Some(trigrams) = &self.trigrams
            && let Some(start) = ShortWord::start_of(letters)
        {
            return trigrams.may_hold(start) != 0;
        }
        letters.bytes().all(|byte| self.has_byte[usize::from(byte)])
    }
}
