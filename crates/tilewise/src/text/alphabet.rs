//! Turns text into letters that are one `char` each, which is how the engines compare them.

use std::borrow::Cow;
use std::cmp::Ordering;

use rustc_hash::FxHashMap;
use unicode_segmentation::UnicodeSegmentation;

use super::Folding;
use crate::error::refuse;
use crate::{Result, limits};

/// Folds text so that each letter is one `char`.
///
/// A letter is a grapheme cluster. One that has several code points, such as `कि`, is given a
/// stand-in from Unicode's private planes when the alphabet first learns it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Alphabet {
    pub folding: Folding,
    keeps_spaces: bool,
    stand_ins: FxHashMap<String, char>,
    /// The cluster that each stand-in stands for, from the first stand-in on.
    clusters: Vec<String>,
    /// A cache of the letters that each character folds to, for those that [`stands_alone`] accepts.
    folded_chars: FxHashMap<char, String>,
}

impl Alphabet {
    const FIRST_STAND_IN: char = '\u{F0000}';
    /// The stand-in for a letter that the alphabet has never met. No word holds it.
    const UNKNOWN: char = char::MAX;

    pub fn new(folding: Folding) -> Self {
        Self { folding, ..Self::default() }
    }

    /// An alphabet in which a space is a letter, though no tile holds one.
    pub fn keeping_spaces(folding: Folding) -> Self {
        Self { keeps_spaces: true, ..Self::new(folding) }
    }

    /// A phrase such as "ice cream" is spelled on tiles as "icecream".
    fn without_spaces<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if !self.keeps_spaces && text.contains(' ') {
            text.replace(' ', "").into()
        } else {
            text.into()
        }
    }

    /// Appends the letters of `text` to `letters`, and learns those that are new. Returns whether
    /// there are then no more than `most`.
    pub fn learn_up_to(&mut self, most: usize, text: &str, letters: &mut String) -> Result<bool> {
        if text.len() > most * limits::LETTER_BYTES {
            return Ok(false);
        }
        let text = &*self.without_spaces(text);
        if text.is_ascii() && self.folding.keeps_ascii() {
            let start = letters.len();
            letters.push_str(text);
            letters[start..].make_ascii_lowercase();
        } else if text.chars().all(stands_alone) {
            self.learn_chars(text, letters)?;
        } else {
            self.learn_clusters(text, letters)?;
        }
        Ok(letters.len() <= most || letters.chars().count() <= most)
    }

    /// Folds `text` a character at a time, through the cache.
    fn learn_chars(&mut self, text: &str, letters: &mut String) -> Result<()> {
        for c in text.chars() {
            if let Some(folded) = self.folded_chars.get(&c) {
                letters.push_str(folded);
                continue;
            }
            let start = letters.len();
            self.learn_clusters(c.encode_utf8(&mut [0; 4]), letters)?;
            self.folded_chars.insert(c, letters[start..].into());
        }
        Ok(())
    }

    /// Folds `text` as a whole, which is right for any script.
    fn learn_clusters(&mut self, text: &str, letters: &mut String) -> Result<()> {
        for cluster in self.folding.fold(text).graphemes(true) {
            let letter = match self.letter_for(cluster) {
                Some(letter) => letter,
                None => self.add_stand_in(cluster)?,
            };
            letters.push(letter);
        }
        Ok(())
    }

    fn add_stand_in(&mut self, cluster: &str) -> Result<char> {
        let code_point = u32::from(Self::FIRST_STAND_IN) + self.clusters.len() as u32;
        let Some(stand_in) = char::from_u32(code_point).filter(|&c| c < Self::UNKNOWN) else {
            refuse!("the text is past the limit of 131,071 different combined letters");
        };
        self.stand_ins.insert(cluster.into(), stand_in);
        self.clusters.push(cluster.into());
        Ok(stand_in)
    }

    /// The letter for a folded cluster: its only character, or its stand-in if it has one. A
    /// character from the private planes needs a stand-in too, so that it is not taken for one.
    fn letter_for(&self, cluster: &str) -> Option<char> {
        let mut chars = cluster.chars();
        match (chars.next(), chars.next()) {
            (Some(only), None) if only < Self::FIRST_STAND_IN => Some(only),
            _ => self.stand_ins.get(cluster).copied(),
        }
    }

    /// The letters of `text`, without learning any.
    pub fn letters(&self, text: &str) -> Vec<char> {
        let folded = self.folding.fold(&self.without_spaces(text));
        // CRLF is the only cluster of several characters in ASCII.
        if folded.is_ascii() && !folded.contains('\r') {
            return folded.chars().collect();
        }
        let letter = |cluster| self.letter_for(cluster).unwrap_or(Self::UNKNOWN);
        folded.graphemes(true).map(letter).collect()
    }

    /// The same as one string, which is how a word list holds them.
    pub fn letter_string(&self, text: &str) -> String {
        if text.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return text.into();
        }
        self.letters(text).into_iter().collect()
    }

    /// The folded text that `letters` stand for.
    pub fn spell(&self, letters: impl IntoIterator<Item = char>) -> String {
        let mut text = String::new();
        for letter in letters {
            let index = u32::from(letter).checked_sub(Self::FIRST_STAND_IN.into());
            match index.and_then(|index| self.clusters.get(index as usize)) {
                Some(cluster) => text.push_str(cluster),
                None => text.push(letter),
            }
        }
        text
    }

    /// Orders two strings of letters by the code points of the text that they stand for.
    pub fn compare(&self, left: &str, right: &str) -> Ordering {
        if self.clusters.is_empty() {
            left.cmp(right)
        } else {
            self.spell(left.chars()).cmp(&self.spell(right.chars()))
        }
    }
}

/// Whether `c` is a whole letter whatever stands beside it, so that it can be folded alone.
fn stands_alone(c: char) -> bool {
    matches!(c,
        ' '..='\u{2AF}' // Latin
        | '\u{386}'..='\u{481}' | '\u{48A}'..='\u{52F}' // Greek and Cyrillic, less their marks
        | '\u{5D0}'..='\u{5EA}' | '\u{621}'..='\u{64A}' // Hebrew and Arabic, less their marks
        | '\u{3041}'..='\u{3096}' | '\u{30A1}'..='\u{30FA}' // Kana, less their marks
        | '\u{4E00}'..='\u{9FFF}' // Han
        | '\u{AC00}'..='\u{D7A3}' // Hangul syllables
    )
}

#[cfg(test)]
mod tests {
    use super::{Alphabet, stands_alone};
    use crate::testing::{for_seeds, pick};
    use crate::{Fold, Folding};

    #[test]
    fn folding_a_character_at_a_time_equals_folding_the_whole() {
        let alone: Vec<char> = ('\0'..='\u{FFFF}').filter(|&c| stands_alone(c)).collect();
        // Each block is a script or a part of one, whose letters are the likeliest to combine.
        let mut blocks: Vec<&[char]> = alone.chunk_by(|&a, &b| a as u32 + 1 == b as u32).collect();
        blocks.push(&alone);
        for_seeds(300, |random| {
            let folding = Folding::new().lang(pick(random, &["en", "tr", "ro"])).unwrap();
            let folding = folding.ignore_accents(pick(random, &[false, true]));
            let folding = pick(random, &[folding, folding.with(Fold::Jamo)]);
            let folding = pick(random, &[folding, folding.with(Fold::Punctuation)]);
            let folding = pick(random, &[folding, folding.with(Fold::Kana).with(Fold::Umlauts)]);
            let block = pick(random, &blocks);
            let word: String = (0..20).map(|_| pick(random, block)).collect();

            let mut alphabet = Alphabet::new(folding);
            let mut letters = String::new();
            alphabet.learn_up_to(1000, &word, &mut letters).unwrap();
            assert_eq!(letters, String::from_iter(alphabet.letters(&word)), "{word}");
        });
    }
}
