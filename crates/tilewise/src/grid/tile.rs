//! A tile, its multiplier, and how they print.

use std::fmt;

/// A bonus on a cell, for rules with letter values. It is written after the tile, as in `E:TW`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Multiplier {
    /// `:DL`
    DoubleLetter,
    /// `:TL`
    TripleLetter,
    /// `:DW`
    DoubleWord,
    /// `:TW`
    TripleWord,
}

impl Multiplier {
    const ALL: [Self; 4] =
        [Self::DoubleLetter, Self::TripleLetter, Self::DoubleWord, Self::TripleWord];

    fn label(self) -> &'static str {
        match self {
            Self::DoubleLetter => "DL",
            Self::TripleLetter => "TL",
            Self::DoubleWord => "DW",
            Self::TripleWord => "TW",
        }
    }

    /// The multiplier that `text` spells, colon and all.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let label = text.strip_prefix(':')?;
        Self::ALL.into_iter().find(|multiplier| multiplier.label().eq_ignore_ascii_case(label))
    }

    /// What the tile's value, and the word's, are multiplied by.
    pub(crate) fn factors(self) -> (u64, u64) {
        match self {
            Self::DoubleLetter => (2, 1),
            Self::TripleLetter => (3, 1),
            Self::DoubleWord => (1, 2),
            Self::TripleWord => (1, 3),
        }
    }
}

impl fmt::Display for Multiplier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.label())
    }
}

/// What lies on a cell. It prints as it would be typed inside a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile<'a> {
    pub(crate) text: &'a str,
    /// Whether brackets took away a special meaning: `[q]` is never `qu`, and `[?]` is no blank.
    pub(crate) literal: bool,
    pub(crate) multiplier: Option<Multiplier>,
}

impl<'a> Tile<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, literal: false, multiplier: None }
    }

    /// The tile that is typed as `[text]`.
    pub(crate) fn bracketed(text: &'a str) -> Self {
        Self { literal: text == "?" || is_q(text), ..Self::new(text) }
    }

    /// The letters or the symbol, as typed, in NFC.
    pub fn text(self) -> &'a str {
        self.text
    }

    /// What a person should read on it: its text, or `Qu` for a tile that spells that.
    #[doc(hidden)]
    pub fn label(self, q_is_qu: bool) -> &'a str {
        let is_qu = (q_is_qu && self.is_lone_q()) || self.text.eq_ignore_ascii_case("qu");
        if is_qu { "Qu" } else { self.text }
    }

    /// The bonus on the tile's cell.
    pub fn multiplier(self) -> Option<Multiplier> {
        self.multiplier
    }

    /// Whether the tile stands for any one letter.
    pub(crate) fn is_blank(self) -> bool {
        self.text == "?" && !self.literal
    }

    /// Whether the tile is a `q` that the rules may read as `qu`.
    pub(crate) fn is_lone_q(self) -> bool {
        is_q(self.text) && !self.literal
    }

    /// Whether the text would be read as something else if it stood bare inside a run.
    fn needs_brackets(self) -> bool {
        let mut chars = self.text.chars();
        match (chars.next(), chars.next()) {
            (Some('?'), None) => self.literal,
            // A digit could read as a size, and a sign as a separator.
            (Some(only), None) => self.literal || !only.is_alphabetic() || joins_a_neighbour(only),
            _ => true,
        }
    }
}

impl fmt::Display for Tile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.needs_brackets() {
            write!(f, "[{}]", self.text)?;
        } else {
            f.write_str(self.text)?;
        }
        if let Some(multiplier) = self.multiplier {
            write!(f, ":{multiplier}")?;
        }
        Ok(())
    }
}

fn is_q(text: &str) -> bool {
    matches!(text, "q" | "Q" | "ｑ" | "Ｑ")
}

/// Whether `letter` can form one grapheme with the letter before or after it.
fn joins_a_neighbour(letter: char) -> bool {
    match letter {
        // Hangul jamo, and the vowels of Kirat Rai, which combine as jamo do.
        '\u{1100}'..='\u{11FF}' | '\u{A960}'..='\u{A97F}' | '\u{D7B0}'..='\u{D7FF}' => true,
        '\u{16D63}' | '\u{16D67}'..='\u{16D6A}' => true,
        // Thai and Lao "am", and the voicing signs of half-width kana, join the letter before.
        '\u{E33}' | '\u{EB3}' | '\u{FF9E}' | '\u{FF9F}' => true,
        // The prefixed signs of Indic scripts join the letter after.
        '\u{D4E}' | '\u{111C2}' | '\u{111C3}' | '\u{113D1}' | '\u{1193F}' | '\u{11941}' => true,
        '\u{11A3A}' | '\u{11A84}'..='\u{11A89}' | '\u{11D46}' | '\u{11F02}' => true,
        _ => unicode_normalization::char::is_combining_mark(letter),
    }
}
