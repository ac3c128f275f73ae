//! Splits a word list into the words that a player must find, and bonus words.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Dictionary, Solver, WordId};
use crate::Error;
use crate::text::{Note, plural, quote};

/// The common words, in the letters of a solver's word list.
#[derive(Debug, Clone)]
pub(super) struct CommonWords(Arc<FxHashSet<String>>);

impl CommonWords {
    pub fn has(&self, letters: &str) -> bool {
        self.0.contains(letters)
    }
}

impl Solver {
    /// Makes these words the ones to find, and the rest of the list bonus words. It adds none to
    /// the list. Without this, every word is common.
    ///
    /// ```
    /// use tilewise::words::{Dictionary, Rules, Solver};
    ///
    /// let solver = Solver::new(Dictionary::english(), Rules::default());
    /// let solver = solver.common(&Dictionary::common_english());
    /// let solution = solver.solve(&"ca/ts".parse()?, &tilewise::Control::new())?;
    /// assert!(solution.word("cast").unwrap().is_common());
    /// assert!(!solution.word("tas").unwrap().is_common());
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    #[must_use]
    pub fn common(mut self, words: &Dictionary) -> Self {
        let alphabet = self.dictionary.alphabet();
        let letters = words.entries().map(|word| alphabet.letter_string(word));
        self.common = Some(CommonWords(Arc::new(letters.collect())));
        self
    }

    /// Whether `word` is in the list, but only as a bonus word.
    #[doc(hidden)]
    pub fn is_bonus(&self, word: &str) -> bool {
        let letters = self.dictionary.alphabet().letter_string(word.trim());
        self.common.as_ref().is_some_and(|common| !common.has(&letters))
            && self.dictionary.ids().any(|id| self.dictionary.letters(id) == letters)
    }

    /// A note, if some common words are neither in the list nor blocked.
    #[doc(hidden)]
    pub fn note_on_unlisted_common_words(&self) -> Option<Note> {
        let common = self.common.as_ref()?;
        let mut unlisted: FxHashSet<&str> = common.0.iter().map(String::as_str).collect();
        let listed = self.dictionary.ids().map(|id| self.dictionary.letters(id));
        for letters in listed.chain(self.blocked.iter().map(String::as_str)) {
            unlisted.remove(letters);
        }
        let example = self.dictionary.alphabet().spell(unlisted.iter().min()?.chars());
        let example = example.replace(char::MAX, "…");
        Some(Error::input(format!(
            "the word list lacks {}, such as {}; only words of the list count",
            plural(unlisted.len(), "common word"),
            quote(&example)
        )))
    }

    pub(crate) fn has_common_list(&self) -> bool {
        self.common.is_some()
    }

    pub(crate) fn is_common(&self, id: WordId) -> bool {
        self.common.as_ref().is_none_or(|common| common.has(self.dictionary.letters(id)))
    }

    /// The common entries that the rules count as words, in the list's order.
    pub(crate) fn words_to_find(&self) -> Vec<WordId> {
        let mut ids = self.playable();
        ids.retain(|&id| self.is_common(id));
        ids
    }

    /// What a message calls one of those.
    pub(crate) fn noun_for_word_to_find(&self) -> &'static str {
        if self.has_common_list() { "common word" } else { "word" }
    }
}
