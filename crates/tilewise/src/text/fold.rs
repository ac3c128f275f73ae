//! Folding: when two spellings are the same letters.

use caseless::Caseless;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::compose;
use unicode_segmentation::UnicodeSegmentation;

use crate::error::refuse;
use crate::{Result, limits};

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
    ("ro ron rum", "ăâîșțşţ"),
    ("sk slk slo", "äčôšž"),
    ("sq sqi alb", "çë"),
    ("uk ukr", "їй"),
    ("vi vie", "ăâêôơư"),
];

/// When two spellings count as the same letters.
///
/// Text is always compared after NFC and full Unicode case folding, so `ß` is `ss`.
///
/// ```
/// let spanish = tilewise::Folding::new().lang("es")?.ignore_accents(true);
/// assert_eq!(spanish.fold("AÑÓ"), "año");
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Folding {
    turkic: bool,
    own_letters: &'static str,
    ignore_accents: bool,
}

impl Folding {
    /// Folding with no language's exceptions, in which accents matter.
    pub fn new() -> Self {
        Self::default()
    }

    /// Follows the casing and the alphabet of a language, given as a tag such as `tr` or `es-MX`.
    pub fn lang(mut self, tag: &str) -> Result<Self> {
        let language = tag.split(['-', '_']).next().unwrap_or(tag).to_ascii_lowercase();
        if !(2..=3).contains(&language.len()) || !language.bytes().all(|b| b.is_ascii_lowercase()) {
            refuse!("\"{tag}\" is not a language tag; write one such as tr, es or pt-BR");
        }
        self.turkic = matches!(language.as_str(), "tr" | "tur" | "az" | "aze");
        let own = OWN_LETTERS.iter().find(|(tags, _)| tags.split(' ').any(|tag| tag == language));
        self.own_letters = own.map_or("", |(_, letters)| letters);
        Ok(self)
    }

    /// Drops accents too, except those that make a letter of its own in the language.
    #[must_use]
    pub fn ignore_accents(mut self, ignore: bool) -> Self {
        self.ignore_accents = ignore;
        self
    }

    /// The form in which `text` is compared.
    pub fn fold(self, text: &str) -> String {
        if text.is_ascii() && !self.turkic {
            return text.to_ascii_lowercase();
        }
        let cased = text.nfc().map(|c| match c {
            'I' if self.turkic => 'ı',
            'İ' if self.turkic => 'i',
            _ => c,
        });
        let folded = cased.nfd().default_case_fold();
        if !self.ignore_accents {
            return folded.nfc().collect();
        }
        let mut kept: Vec<char> = Vec::new();
        for c in folded.nfd() {
            if !is_accent(c) {
                kept.push(c);
            } else if let Some(base) = kept.last_mut()
                && let Some(own) = compose(*base, c).filter(|&own| self.own_letters.contains(own))
            {
                *base = own;
            }
        }
        kept.into_iter().nfc().collect()
    }

    /// Whether ASCII text folds to its plain lower case.
    pub(crate) fn keeps_ascii(self) -> bool {
        !self.turkic
    }
}

/// Marks that writers may leave out. The vowel signs of Indic scripts and Thai, and the voicing marks
/// of kana, are not among them: without those, a word is another word.
fn is_accent(c: char) -> bool {
    unicode_normalization::char::is_combining_mark(c)
        && matches!(c, '\u{300}'..='\u{6FF}' | '\u{1AB0}'..='\u{1AFF}' | '\u{1DC0}'..='\u{1DFF}'
            | '\u{20D0}'..='\u{20FF}' | '\u{FE00}'..='\u{FE2F}')
}

/// Whether `c` is a whole letter whatever stands beside it, so that it can be folded alone.
fn stands_alone(c: char) -> bool {
    matches!(c, ' '..='\u{2AF}' | '\u{386}'..='\u{481}' | '\u{48A}'..='\u{52F}'
        | '\u{4E00}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7A3}')
}

/// Folds text so that each letter is one `char`.
///
/// A letter of several code points is given a stand-in from the private planes.
#[derive(Debug, Clone, Default)]
pub(crate) struct Alphabet {
    pub folding: Folding,
    stand_ins: FxHashMap<String, char>,
    clusters: Vec<String>,
    folded_alone: FxHashMap<char, String>,
}

impl Alphabet {
    const FIRST_STAND_IN: char = '\u{F0000}';
    /// The stand-in for a letter that the alphabet has never met. No word holds it.
    const UNKNOWN: char = char::MAX;

    pub fn new(folding: Folding) -> Self {
        Self { folding, ..Self::default() }
    }

    fn plain(cluster: &str) -> Option<char> {
        let mut chars = cluster.chars();
        chars.next().filter(|&c| c < Self::FIRST_STAND_IN && chars.next().is_none())
    }

    /// Appends the letters of `text`, and learns those that are new. Returns whether `letters` then
    /// holds no more than `most`.
    pub fn learn_up_to(&mut self, most: usize, text: &str, letters: &mut String) -> Result<bool> {
        if text.len() > most * limits::LETTER_BYTES {
            return Ok(false);
        }
        if text.is_ascii() && self.folding.keeps_ascii() {
            let start = letters.len();
            letters.push_str(text);
            letters[start..].make_ascii_lowercase();
        } else if text.chars().all(stands_alone) {
            for c in text.chars() {
                if let Some(folded) = self.folded_alone.get(&c) {
                    letters.push_str(folded);
                    continue;
                }
                let start = letters.len();
                self.learn_clusters(c.encode_utf8(&mut [0; 4]), letters)?;
                self.folded_alone.insert(c, letters[start..].into());
            }
        } else {
            self.learn_clusters(text, letters)?;
        }
        Ok(letters.len() <= most || letters.chars().count() <= most)
    }

    fn learn_clusters(&mut self, text: &str, letters: &mut String) -> Result<()> {
        for cluster in self.folding.fold(text).graphemes(true) {
            if let Some(letter) = self.find(cluster) {
                letters.push(letter);
                continue;
            }
            let code = u32::from(Self::FIRST_STAND_IN) + self.clusters.len() as u32;
            let Some(letter) = char::from_u32(code).filter(|&c| c < Self::UNKNOWN) else {
                refuse!("the text is past the limit of 131,071 different combined letters");
            };
            self.stand_ins.insert(cluster.into(), letter);
            self.clusters.push(cluster.into());
            letters.push(letter);
        }
        Ok(())
    }

    fn find(&self, cluster: &str) -> Option<char> {
        Self::plain(cluster).or_else(|| self.stand_ins.get(cluster).copied())
    }

    /// The letters of `text`, without learning any.
    pub fn letters(&self, text: &str) -> Vec<char> {
        let folded = self.folding.fold(text);
        if folded.is_ascii() && !folded.contains('\r') {
            return folded.chars().collect();
        }
        folded.graphemes(true).map(|cluster| self.find(cluster).unwrap_or(Self::UNKNOWN)).collect()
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

    /// Orders words by the code points of their folded text.
    pub fn compare(&self, a: &str, b: &str) -> std::cmp::Ordering {
        if self.clusters.is_empty() {
            a.cmp(b)
        } else {
            self.spell(a.chars()).cmp(&self.spell(b.chars()))
        }
    }
}
