//! What counts as a word, and what it scores.

mod file;

use std::collections::BTreeMap;

use crate::names::choose;
use crate::{Result, Tile};

/// Each preset's name and rules file. The first is the default.
const PRESETS: [(&str, &str); 6] = [
    ("boggle", include_str!("../../../rules/boggle.toml")),
    ("big-boggle", include_str!("../../../rules/big-boggle.toml")),
    ("super-big-boggle", include_str!("../../../rules/super-big-boggle.toml")),
    ("word-hunt", include_str!("../../../rules/word-hunt.toml")),
    ("ruzzle", include_str!("../../../rules/ruzzle.toml")),
    ("plain", include_str!("../../../rules/plain.toml")),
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
    /// Points by length. Each entry holds from its length up to the next entry's.
    points: BTreeMap<usize, u32>,
    /// Added for each letter past the last entry of `points`.
    extra_per_letter: u32,
    /// The value of each letter, spelled as the rules file spells it.
    pub(super) letters: BTreeMap<String, u32>,
    /// The value of a letter that `letters` leaves out.
    pub(super) other_letters: u32,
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
        file::parse(text)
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

    /// Whether a lone Q tile reads as Qu.
    pub fn q_is_qu(&self) -> bool {
        self.q_is_qu
    }

    /// What `tile` spells: its own text, or `qu` for a lone Q where the rules say so.
    ///
    /// ```
    /// let grid: tilewise::Grid = "q[q]/ab".parse()?;
    /// let boggle = tilewise::words::Rules::default();
    /// let tiles = grid.cells().filter_map(|cell| grid.tile(cell));
    /// assert_eq!(tiles.map(|tile| boggle.spelling(tile)).collect::<Vec<_>>(), ["qu", "q", "a", "b"]);
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn spelling<'a>(&self, tile: Tile<'a>) -> &'a str {
        if self.q_is_qu && tile.is_lone_q() { "qu" } else { tile.text }
    }

    /// Whether a word of so many letters counts. Every method of finding words asks this, and a
    /// proof's saved state records it.
    #[inline]
    pub(crate) fn allows_length(&self, letters: usize) -> bool {
        letters >= self.min_length
    }

    /// Replaces the points by length: 1 for a word of over `letters` letters, and else 0.
    pub(super) fn score_only_words_over(&mut self, letters: usize) {
        self.points = BTreeMap::from([(letters.saturating_add(1), 1)]);
        self.extra_per_letter = 0;
    }

    /// Whether letters have values, which multipliers need.
    pub(crate) fn values_letters(&self) -> bool {
        !self.letters.is_empty()
    }

    /// What a word scores for its length, apart from the values of its letters.
    pub(crate) fn points_for_length(&self, length: usize) -> u64 {
        let listed = self.points.range(..=length).next_back().map_or(0, |(_, &points)| points);
        let longest_listed = self.points.keys().next_back().copied().unwrap_or(0);
        let extra_letters = length.saturating_sub(longest_listed) as u64;
        u64::from(listed) + extra_letters * u64::from(self.extra_per_letter)
    }
}
