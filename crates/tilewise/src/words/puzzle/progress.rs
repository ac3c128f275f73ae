//! What is left of a puzzle, given the words that a player has found.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::Puzzle;
use crate::words::{TileHints, Word};
use crate::{Cell, Control, Result};

/// How a game stands. It serializes with these fields, and those of its tile hints, and names no
/// word that has yet to be found.
#[derive(Debug, Clone, serde::Serialize)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The number of common words that were found.
    pub found: usize,
    /// The number of bonus words that were found.
    pub bonus_found: usize,
    /// The number of common words that are left.
    pub left: usize,
    /// The same for each length that has some left, the shortest first.
    pub left_by_length: Vec<LengthCount>,
    /// The hints for the common words that are left.
    #[serde(flatten)]
    pub tile_hints: TileHints,
    /// What was given as found, but is no word of the puzzle.
    pub unknown: Vec<String>,
    #[serde(skip)]
    puzzle: &'a Puzzle,
    /// The first of the shortest words that are left.
    #[serde(skip)]
    next: Option<Word<'a>>,
}

/// A number of words of one length.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct LengthCount {
    /// The number of letters in each.
    pub length: usize,
    /// The number of words.
    pub count: usize,
}

impl LengthCount {
    /// The counts of these words, the shortest first.
    pub(crate) fn of<'a>(words: impl IntoIterator<Item = Word<'a>>) -> Vec<Self> {
        let mut counts = BTreeMap::new();
        for word in words {
            *counts.entry(word.length()).or_default() += 1;
        }
        counts.into_iter().map(|(length, count)| Self { length, count }).collect()
    }
}

/// The beginning of a word that has yet to be found.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// The number of letters in the whole word.
    pub length: usize,
    /// Its first letters, folded.
    pub letters: String,
    /// The cells that spell those.
    pub path: Vec<Cell>,
}

impl Puzzle {
    /// How the game stands once these words are `found`. They may be in any case, and may repeat.
    pub fn progress(
        &self,
        found: impl IntoIterator<Item: AsRef<str>>,
        control: &Control,
    ) -> Result<Progress<'_>> {
        let dictionary = &self.0.solver.dictionary;
        let sorted_words = &self.0.sorted_words;
        let mut found_ids = FxHashSet::default();
        let mut unknown = Vec::new();
        for text in found {
            let letters = dictionary.alphabet().letter_string(text.as_ref().trim());
            if let Ok(place) =
                sorted_words.binary_search_by(|&id| dictionary.letters(id).cmp(&letters))
            {
                found_ids.insert(sorted_words[place]);
            } else {
                unknown.push(text.as_ref().to_owned());
            }
        }
        let common_found = found_ids.iter().filter(|&&id| self.0.solver.is_common(id)).count();

        let is_left = |word: &Word| word.is_common() && !found_ids.contains(&word.id());
        let left: Vec<Word> = self.solution().unsorted().filter(is_left).collect();
        Ok(Progress {
            found: common_found,
            bonus_found: found_ids.len() - common_found,
            left: left.len(),
            left_by_length: LengthCount::of(left.iter().copied()),
            tile_hints: self
                .tile_hints_for(left.iter().map(|word| word.id()).collect(), control)?,
            unknown,
            puzzle: self,
            next: left.into_iter().min_by_key(|word| (word.length(), word.letters())),
        })
    }
}

impl Progress<'_> {
    /// The first `tiles` of one of the shortest words that are left, or `None` if all are found.
    /// The word is the same until it is found, so asking for more tiles shows more of it.
    pub fn hint(&self, tiles: usize) -> Option<Hint> {
        let word = self.next?;
        let contents = &self.puzzle.0;
        let shown = &word.cells[..tiles.min(word.cells.len())];
        let letter_count = shown.iter().map(|&cell| contents.board.spelling(cell).len()).sum();
        let letters = word.letters().chars().take(letter_count);
        Some(Hint {
            length: word.length(),
            letters: contents.solver.dictionary.alphabet().spell(letters),
            path: word.path()[..shown.len()].to_vec(),
        })
    }
}
