//! What counts as a word, and what it scores.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::error::refuse;
use crate::names::choose;
use crate::text::{Alphabet, from_toml, quote};
use crate::{Error, Result, Tile, limits};

const FORMAT: u32 = 1;

const PRESETS: [(&str, &str); 6] = [
    ("boggle", include_str!("../../rules/boggle.toml")),
    ("big-boggle", include_str!("../../rules/big-boggle.toml")),
    ("super-big-boggle", include_str!("../../rules/super-big-boggle.toml")),
    ("word-hunt", include_str!("../../rules/word-hunt.toml")),
    ("ruzzle", include_str!("../../rules/ruzzle.toml")),
    ("plain", include_str!("../../rules/plain.toml")),
];

/// What counts as a word, and what it scores. The default is Boggle.
///
/// ```
/// use tilewise::words::Rules;
///
/// let own = Rules::parse("q_is_qu = true\npoints = { 4 = 1, 5 = 2, 6 = 3, 7 = 5, 8 = 11 }")?;
/// assert_eq!(own, Rules::preset("big-boggle")?);
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rules {
    pub(crate) min_length: usize,
    pub(crate) q_is_qu: bool,
    pub(crate) reuse: bool,
    /// Each entry holds from its length up to the next one.
    points: BTreeMap<usize, u32>,
    extra_per_letter: u32,
    pub(super) letters: BTreeMap<String, u32>,
    pub(super) other_letters: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesFile {
    #[serde(rename = "format")]
    _format: Option<u32>,
    min_length: Option<usize>,
    #[serde(default)]
    q_is_qu: bool,
    #[serde(default)]
    reuse: bool,
    #[serde(default)]
    points: BTreeMap<Length, u32>,
    #[serde(default)]
    extra_per_letter: u32,
    #[serde(default)]
    letters: BTreeMap<Letter, u32>,
    other_letters: Option<u32>,
}

#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "String")]
struct Length(usize);

impl TryFrom<String> for Length {
    type Error = Error;

    fn try_from(key: String) -> Result<Self> {
        match key.parse() {
            Ok(length @ 1..=limits::WORD_LETTERS) if key == length.to_string() => Ok(Self(length)),
            _ => refuse!("{} is not a word length from 1 to 1000", quote(&key)),
        }
    }
}

#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "String")]
struct Letter(String);

impl TryFrom<String> for Letter {
    type Error = Error;

    fn try_from(key: String) -> Result<Self> {
        match Alphabet::default().letters(&key).len() {
            1 => Ok(Self(key)),
            _ if key.contains('_') || ["format", "points", "reuse"].contains(&&*key) => {
                refuse!("{} is not a letter; put it above the line [letters]", quote(&key))
            }
            _ => refuse!(
                "{} is not one letter, but {}; a tile scores the sum of its letters",
                quote(&key),
                quote(&crate::Folding::new().fold(&key))
            ),
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::parse(PRESETS[0].1).expect("the presets are valid")
    }
}

impl Rules {
    /// The names that [`preset`](Self::preset) knows.
    pub fn presets() -> impl Iterator<Item = &'static str> {
        PRESETS.into_iter().map(|(name, _)| name)
    }

    /// `boggle`, `big-boggle`, `super-big-boggle`, `word-hunt`, `ruzzle` or `plain`.
    pub fn preset(name: &str) -> Result<Self> {
        Self::parse(choose("rules", name, &PRESETS)?)
    }

    /// Reads the text of a rules file, in TOML.
    pub fn parse(text: &str) -> Result<Self> {
        let file: RulesFile = from_toml(text, FORMAT)?;
        if file.points.is_empty() && file.letters.is_empty() {
            refuse!("the rules give no points; add a line such as: points = {{ 3 = 1, 5 = 2 }}");
        }
        if file.other_letters.is_some() && file.letters.is_empty() {
            refuse!("other_letters needs a [letters] table");
        }
        let mut seen = BTreeMap::new();
        for (Letter(letter), value) in &file.letters {
            // Turkish tells I from i, so only its own folding can judge those.
            let folded = crate::Folding::new().fold(letter);
            if folded != "i" && seen.insert(folded, value).is_some_and(|other| other != value) {
                refuse!("the letter {} has two values", quote(letter));
            }
        }
        let points: BTreeMap<_, _> = file.points.into_iter().map(|(key, n)| (key.0, n)).collect();
        let shortest = points.keys().next().filter(|_| file.letters.is_empty());
        Ok(Self {
            min_length: file.min_length.or(shortest.copied()).unwrap_or(1).max(1),
            q_is_qu: file.q_is_qu,
            reuse: file.reuse,
            points,
            extra_per_letter: file.extra_per_letter,
            letters: file.letters.into_iter().map(|(key, value)| (key.0, value)).collect(),
            other_letters: file.other_letters.unwrap_or(1),
        })
    }

    /// Reads a rules file.
    #[cfg(feature = "files")]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self> {
        crate::text::load(path, |text| Self::parse(&text))
    }

    /// The fewest letters that a word may have. A word shorter than any in the table of points
    /// counts, and scores nothing.
    #[must_use]
    pub fn min_length(mut self, letters: usize) -> Self {
        self.min_length = letters.max(1);
        self
    }

    /// Whether a word may return to a cell.
    #[must_use]
    pub fn reuse(mut self, reuse: bool) -> Self {
        self.reuse = reuse;
        self
    }

    /// What `tile` spells: its own text, or `qu` for a lone Q where the rules say so.
    ///
    /// ```
    /// let (grid, boggle) = ("q[q]/ab".parse::<tilewise::Grid>()?, tilewise::words::Rules::default());
    /// let tiles = grid.cells().filter_map(|cell| grid.tile(cell));
    /// assert_eq!(tiles.map(|tile| boggle.spelling(tile)).collect::<Vec<_>>(), ["qu", "q", "a", "b"]);
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn spelling<'a>(&self, tile: Tile<'a>) -> &'a str {
        if self.q_is_qu && tile.is_lone_q() { "qu" } else { tile.text }
    }

    pub(crate) fn values_letters(&self) -> bool {
        !self.letters.is_empty()
    }

    pub(crate) fn points_for_length(&self, length: usize) -> u64 {
        let listed = self.points.range(..=length).next_back().map_or(0, |(_, &points)| points);
        let beyond = length.saturating_sub(self.points.keys().next_back().copied().unwrap_or(0));
        u64::from(listed) + beyond as u64 * u64::from(self.extra_per_letter)
    }
}
