//! A maker's options as letters, checked once for all its puzzles.

use rustc_hash::FxHashSet;

use super::Maker;
use super::filler::Scripts;
use super::outline::Outline;
use super::readings::WordFinder;
use crate::error::refuse;
use crate::text::{Alphabet, plural, quote};
use crate::{Error, Fold, Result, limits};

/// The most words in one puzzle.
const MOST_WORDS: usize = 10_000;
/// The grid leaves these out with the punctuation, though a reader takes them for part of a word.
const SYMBOLS: [char; 9] = ['#', '$', '%', '&', '*', '+', '/', '=', '@'];

/// A word to hide.
#[derive(Debug)]
pub(super) struct Entry {
    /// As it was typed.
    pub text: String,
    /// What the grid shows of it: no spaces, marks or letter case.
    pub letters: Vec<char>,
    pub is_secret: bool,
}

impl Entry {
    /// Whether either can be read inside the other.
    pub fn nests_with(&self, other: &Self) -> bool {
        let is_inside = |inner: &[char], host: &[char]| {
            host.windows(inner.len()).any(|part| part == inner || part.iter().rev().eq(inner))
        };
        is_inside(&self.letters, &other.letters) || is_inside(&other.letters, &self.letters)
    }
}

pub(super) struct Material {
    pub alphabet: Alphabet,
    /// The words of the word bank, or those that it is picked from.
    pub listed: Vec<Entry>,
    pub secret: Vec<Entry>,
    pub message: Vec<char>,
    pub template: Option<Outline>,
    pub blocked: WordFinder,
    pub scripts: Scripts,
    pub notes: Vec<String>,
}

impl Material {
    pub fn new(options: &Maker) -> Result<Self> {
        let mut alphabet = Alphabet::new(options.folding.with(Fold::Punctuation));
        let template =
            options.template.as_ref().map(|grid| Outline::of_template(grid, &mut alphabet));
        let mut material = Self {
            template: template.transpose()?,
            scripts: Scripts::new(&alphabet),
            alphabet,
            listed: Vec::new(),
            secret: Vec::new(),
            message: Vec::new(),
            blocked: WordFinder::default(),
            notes: Vec::new(),
        };
        material.add_words(options)?;
        material.note_lost_symbols();
        if let Some(message) = &options.message {
            material.message =
                material.letters_of(message, "the message", limits::PICTURE_CELLS)?;
        }
        material.add_blocked_words(options)?;
        material.check_word_count(options)?;
        Ok(material)
    }

    /// `what` is the text's name in an error.
    fn letters_of(&mut self, text: &str, what: &str, most: usize) -> Result<Vec<char>> {
        let mut letters = String::new();
        if !self.alphabet.learn_up_to(most, text, &mut letters)? {
            refuse!("{what} {} is past the limit of {}", quote(text), plural(most, "letter"));
        }
        if letters.is_empty() {
            refuse!("{what} {} has no letter or digit", quote(text));
        }
        Ok(letters.chars().collect())
    }

    fn add_words(&mut self, options: &Maker) -> Result<()> {
        let mut seen = FxHashSet::default();
        let mut repeats = Vec::new();
        // Secret words go first, so that one which is listed too stays secret.
        for (words, is_secret) in [(&options.secret_words, true), (&options.words, false)] {
            for text in words.iter().map(|text| text.trim()) {
                let letters = self.letters_of(text, "the word", limits::WORD_LETTERS)?;
                if !seen.insert(options.folding.fold_case(text)) {
                    // A repeat in a list to pick from is no slip: it may be a secret word.
                    let is_in_pool = !is_secret && options.pick.is_some();
                    repeats.extend((!is_in_pool).then_some(text));
                    continue;
                }
                let entries = if is_secret { &mut self.secret } else { &mut self.listed };
                entries.push(Entry { text: text.into(), letters, is_secret });
            }
        }
        if let Some(first) = repeats.first() {
            let many = plural(repeats.len(), "repeat");
            let note = format!("passed over {many} of a word, such as {}", quote(first));
            self.notes.push(note);
        }
        Ok(())
    }

    fn note_lost_symbols(&mut self) {
        let entries = self.listed.iter().chain(&self.secret);
        let shortened: Vec<&Entry> = entries.filter(|entry| entry.text.contains(SYMBOLS)).collect();
        if let Some(first) = shortened.first() {
            let many = plural(shortened.len(), "word");
            let example = quote(&first.text);
            self.notes
                .push(format!("the grid leaves out the symbols of {many}, such as {example}"));
        }
    }

    /// Refuses a word to hide that is blocked, unless others can be picked in its place.
    fn add_blocked_words(&mut self, options: &Maker) -> Result<()> {
        let mut blocked = FxHashSet::default();
        for text in &options.blocked_words {
            let mut letters = String::new();
            if self.alphabet.learn_up_to(limits::WORD_LETTERS, text, &mut letters)?
                && !letters.is_empty()
            {
                blocked.insert(letters.chars().collect::<Vec<char>>());
            }
        }
        if options.pick.is_some() {
            self.listed.retain(|entry| !blocked.contains(&entry.letters));
        }
        let mut entries = self.listed.iter().chain(&self.secret);
        if let Some(Entry { text, .. }) = entries.find(|entry| blocked.contains(&entry.letters)) {
            return Err(Error::blocked(format!("the word {} is blocked", quote(text)), text));
        }
        for word in &blocked {
            self.blocked.add(word);
        }
        Ok(())
    }

    fn check_word_count(&self, options: &Maker) -> Result<()> {
        let available = self.listed.len();
        let in_bank = options.pick.unwrap_or(available);
        if in_bank + self.secret.len() == 0 {
            refuse!("a word search needs at least one word");
        }
        if in_bank > available {
            let words = plural(available, "word");
            return Err(Error::impossible(format!("{in_bank} cannot be picked from {words}")));
        }
        if in_bank + self.secret.len() > MOST_WORDS {
            let error = Error::input("a word search is limited to 10,000 words");
            return Err(error.or_set("take only some", "pick", 20));
        }
        Ok(())
    }
}
