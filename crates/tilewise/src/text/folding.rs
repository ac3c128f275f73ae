//! Folding: when two spellings are the same letters.

use caseless::Caseless;
use strum::VariantArray;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{compose, is_combining_mark};

use super::folds::{Fold, with_plain_forms};
use crate::Result;
use crate::error::refuse;

/// The marked letters that a language's alphabet counts as letters of their own, by ISO 639 code.
const OWN_LETTERS: &[(&str, &str)] = &[
    ("az aze tr tur", "çğöşü"),
    ("be bel", "ёйў"),
    ("bg bul ru rus", "й"),
    ("bs bos hr hrv sl slv sr srp", "čćšž"),
    ("cs ces cze", "čřšž"),
    ("da dan nb nob nn nno no nor", "å"),
    ("eo epo", "ĉĝĥĵŝŭ"),
    ("es spa eu eus baq gl glg", "ñ"),
    ("et est", "šžõäöü"),
    ("fi fin sv swe", "åäö"),
    ("hu hun", "áéíóöőúüű"),
    ("is isl ice", "áéíóúýö"),
    ("lt lit", "ąčęėįšųūž"),
    ("lv lav", "āčēģīķļņšūž"),
    ("mk mkd mac", "ѓќ"),
    ("pl pol", "ąćęńóśźż"),
    ("ro ron rum", "ăâîșț"),
    ("sk slk slo", "äčôšž"),
    ("sq sqi alb", "çë"),
    ("uk ukr", "їй"),
    ("vi vie", "ăâêôơư"),
];

/// When two spellings count as the same letters.
///
/// Text is always compared after NFC and full Unicode case folding, so `ß` is `ss`. Full-width letters
/// and Hebrew finals are their plain forms, and soft hyphens, joiners and direction marks are no letters.
///
/// ```
/// let spanish = tilewise::Folding::new().lang("es")?.ignore_accents(true);
/// assert_eq!(spanish.fold("AÑÓ"), "año");
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Folding {
    /// Whether `I` pairs with `ı`, and `İ` with `i`, as in Turkish.
    turkic: bool,
    /// Whether `ş` and `ţ` are older spellings of `ș` and `ț`. In Turkish, `ş` is the letter itself.
    romanian: bool,
    /// The marked letters that keep their marks when accents are ignored.
    own_letters: &'static str,
    ignore_accents: bool,
    /// A bit for each [`Fold`].
    folds: u8,
}

impl Folding {
    /// Folding with no language's exceptions, in which accents matter.
    pub fn new() -> Self {
        Self::default()
    }

    /// Follows the casing and the alphabet of a language, given as a tag such as `tr` or `es-MX`.
    pub fn lang(mut self, tag: &str) -> Result<Self> {
        let language = tag.split(['-', '_']).next().unwrap_or(tag).to_ascii_lowercase();
        let is_letters = language.bytes().all(|byte| byte.is_ascii_lowercase());
        if !is_letters || !(2..=3).contains(&language.len()) {
            refuse!("\"{tag}\" is not a language tag; write one such as tr, es or pt-BR");
        }
        self.turkic = matches!(language.as_str(), "tr" | "tur" | "az" | "aze");
        self.romanian = matches!(language.as_str(), "ro" | "ron" | "rum");
        self.own_letters = own_letters(&language);
        Ok(self)
    }

    /// Drops accents too, except those that make a letter of its own in the language.
    #[must_use]
    pub fn ignore_accents(mut self, ignore: bool) -> Self {
        self.ignore_accents = ignore;
        self
    }

    /// Takes more spellings as the same letters.
    ///
    /// ```
    /// use tilewise::{Fold, Folding};
    ///
    /// assert_eq!(Folding::new().with(Fold::Umlauts).with(Fold::Punctuation).fold("Bär's"), "baers");
    /// ```
    #[must_use]
    pub fn with(mut self, fold: Fold) -> Self {
        self.folds |= 1 << fold as u8;
        self
    }

    pub(crate) fn has(self, fold: Fold) -> bool {
        self.folds & (1 << fold as u8) != 0
    }

    /// The form in which `text` is compared.
    pub fn fold(self, text: &str) -> String {
        if text.is_ascii() && self.keeps_ascii() {
            return text.to_ascii_lowercase();
        }
        let mut folded = self.fold_case(&with_plain_forms(text));
        if self.romanian {
            folded = folded.replace('ş', "ș").replace('ţ', "ț");
        }
        for &fold in Fold::VARIANTS.iter().filter(|&&fold| self.has(fold)) {
            folded = fold.apply(&folded);
        }
        if self.ignore_accents { self.without_accents(folded.chars()) } else { folded }
    }

    /// `text` in NFC and without letter case, and with no other folding.
    pub(crate) fn fold_case(self, text: &str) -> String {
        if text.is_ascii() && !self.turkic {
            return text.to_ascii_lowercase();
        }
        let localized = text.nfc().map(|c| match c {
            'I' if self.turkic => 'ı',
            'İ' if self.turkic => 'i',
            _ => c,
        });
        localized.nfd().default_case_fold().nfc().collect()
    }

    /// A tile's text with its first letter as a capital, for printing: `A`, `Th`, or Turkish `İ`.
    pub(crate) fn capitalized(self, text: &str) -> String {
        let mut rest = text.chars();
        let capital = match rest.next() {
            None => String::new(),
            Some('i') if self.turkic => "İ".into(),
            // The capital of ß is two letters, and Georgian is not written in its capitals.
            Some(first @ ('ß' | 'ა'..='ჿ')) => first.into(),
            Some(first) => first.to_uppercase().collect(),
        };
        capital + rest.as_str()
    }

    /// `text` in NFC, less the accents that do not make one of the language's own letters.
    fn without_accents(self, text: impl Iterator<Item = char>) -> String {
        let mut kept: Vec<char> = Vec::new();
        for c in text.nfd() {
            if !is_accent(c) {
                kept.push(c);
            } else if let Some(base) = kept.last_mut()
                && let Some(marked) = compose(*base, c)
                && self.own_letters.contains(marked)
            {
                *base = marked;
            }
        }
        kept.into_iter().nfc().collect()
    }

    /// Whether ASCII text folds to its plain lower case.
    pub(crate) fn keeps_ascii(self) -> bool {
        !self.turkic && !self.has(Fold::Punctuation)
    }
}

fn own_letters(language: &str) -> &'static str {
    for (codes, letters) in OWN_LETTERS {
        if codes.split(' ').any(|code| code == language) {
            return letters;
        }
    }
    ""
}

/// Whether `c` is a mark that writers may leave out. The vowel signs of Indic scripts and Thai, and
/// the voicing marks of kana, are not: without those, a word is another word.
fn is_accent(c: char) -> bool {
    is_combining_mark(c)
        && matches!(c,
            '\u{300}'..='\u{6FF}' // Latin, Greek, Cyrillic, Hebrew and Arabic
            | '\u{1AB0}'..='\u{1AFF}' | '\u{1DC0}'..='\u{1DFF}' // Rarer diacritics
            | '\u{20D0}'..='\u{20FF}' // Marks for symbols
            | '\u{FE00}'..='\u{FE2F}' // Variation selectors and half marks
        )
}
