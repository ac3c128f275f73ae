//! Tiles, and the table that numbers them.

use std::fmt;

use rustc_hash::FxHashMap;

/// The code of a cell without a tile.
pub(crate) const HOLE: u32 = 0;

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
    /// Brackets took away the special meaning that this text has: `[q]`, `[?]`.
    pub(crate) literal: bool,
    pub(crate) multiplier: Option<Multiplier>,
}

impl<'a> Tile<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, literal: false, multiplier: None }
    }

    pub(crate) fn bracketed(text: &'a str) -> Self {
        Self { literal: matches!(text, "q" | "Q" | "?"), ..Self::new(text) }
    }

    /// The letters or the symbol, as typed, in NFC.
    pub fn text(self) -> &'a str {
        self.text
    }

    /// The bonus on the tile's cell.
    pub fn multiplier(self) -> Option<Multiplier> {
        self.multiplier
    }

    pub(crate) fn is_blank(self) -> bool {
        self.text == "?" && !self.literal
    }

    pub(crate) fn is_lone_q(self) -> bool {
        matches!(self.text, "q" | "Q") && !self.literal
    }
}

impl fmt::Display for Tile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut chars = self.text.chars();
        let alone = match (chars.next(), chars.next()) {
            // A digit could read as a size, and a mark or a jamo would join its neighbour.
            (Some(only), None) => only == '?' || only.is_alphabetic() && !joins_a_neighbour(only),
            _ => false,
        };
        if alone && !self.literal {
            f.write_str(self.text)?;
        } else {
            write!(f, "[{}]", self.text)?;
        }
        self.multiplier.map_or(Ok(()), |multiplier| write!(f, ":{multiplier}"))
    }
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

/// Numbers the tiles of a grid. A plain ASCII tile is its own byte, so that a file of letters needs
/// no translation.
#[derive(Debug, Clone, Default)]
pub(crate) struct TileSet {
    others: Vec<(Box<str>, bool, Option<Multiplier>)>,
    by_text: FxHashMap<Box<str>, Vec<u32>>,
}

impl TileSet {
    const ASCII_CODES: u32 = 128;
    const ASCII: &'static str = {
        const BYTES: [u8; 128] = {
            let (mut bytes, mut byte) = ([0; 128], 0);
            while byte < 128 {
                bytes[byte] = byte as u8;
                byte += 1;
            }
            bytes
        };
        match str::from_utf8(&BYTES) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    };

    /// One more than the greatest code.
    pub fn len(&self) -> usize {
        Self::ASCII_CODES as usize + self.others.len()
    }

    pub fn has_multipliers(&self) -> bool {
        self.others.iter().any(|(.., multiplier)| multiplier.is_some())
    }

    pub fn get(&self, code: u32) -> Option<Tile<'_>> {
        match code {
            HOLE => None,
            1..Self::ASCII_CODES => Some(Tile::new(&Self::ASCII[code as usize..][..1])),
            _ => {
                let (text, literal, multiplier) = &self.others[(code - Self::ASCII_CODES) as usize];
                Some(Tile { text, literal: *literal, multiplier: *multiplier })
            }
        }
    }

    #[inline]
    pub fn code(&mut self, tile: Tile<'_>) -> u32 {
        if let ([byte], false, None) = (tile.text.as_bytes(), tile.literal, tile.multiplier) {
            return (*byte).into();
        }
        let mut known = self.by_text.get(tile.text).into_iter().flatten();
        if let Some(&code) = known.find(|&&code| self.get(code) == Some(tile)) {
            return code;
        }
        let code = self.len() as u32;
        self.others.push((tile.text.into(), tile.literal, tile.multiplier));
        self.by_text.entry(tile.text.into()).or_default().push(code);
        code
    }
}
