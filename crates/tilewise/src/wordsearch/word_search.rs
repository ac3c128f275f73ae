//! A finished word search.

use super::bank::Bank;
use super::material::Material;
use super::outline::{HOLE, Line};
use super::search::Filled;
use super::{Direction, DirectionSet};
use crate::error::refuse;
use crate::{Cell, Folding, Grid, Result, Size, Tile};

/// A grid of letters with words hidden in it.
///
/// It serializes as `{"board", "words"}`, with `"message"` and `"message_path"` if it has one.
#[derive(Debug, Clone, serde::Serialize)]
pub struct WordSearch {
    #[serde(rename = "board", serialize_with = "as_text")]
    grid: Grid,
    words: Vec<HiddenWord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    message_path: Vec<Cell>,
    #[serde(skip)]
    directions: DirectionSet,
    #[serde(skip)]
    folding: Folding,
}

/// A word of a [`WordSearch`], and where it is. It serializes with these fields.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct HiddenWord {
    /// As it was typed.
    pub word: String,
    /// Its cells, from its first letter to its last.
    pub path: Vec<Cell>,
    /// The direction of that path.
    pub direction: Direction,
    /// Whether it is left out of the word bank.
    pub secret: bool,
}

fn as_text<S: serde::Serializer>(grid: &Grid, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(grid)
}

impl WordSearch {
    pub(super) fn new(
        options: &super::Maker,
        material: &Material,
        bank: &Bank,
        size: Size,
        filled: Filled,
    ) -> Self {
        let spell = |&letter: &char| (letter != HOLE).then(|| material.alphabet.spell([letter]));
        let texts: Vec<Option<String>> = filled.letters.iter().map(spell).collect();
        // In brackets, a Q is never read as Qu.
        let grid =
            Grid::of_tiles(size, texts.iter().map(|text| text.as_deref().map(Tile::bracketed)));

        let mut own_lines: Vec<Option<Line>> = vec![None; bank.entries.len()];
        for (&entry, &line) in bank.to_place.iter().zip(&filled.lines) {
            own_lines[entry] = Some(line);
        }
        let mut words = Vec::new();
        for (index, entry) in bank.entries.iter().enumerate() {
            let line = match bank.nestings[index] {
                Some(nesting) => {
                    own_lines[nesting.host].map(|host| nesting.line_in(host, entry.letters.len()))
                }
                None => own_lines[index],
            };
            let line = line.expect("a word is placed, or its host is");
            words.push(HiddenWord {
                word: entry.text.clone(),
                path: line.cells().map(|cell| size.cell(cell)).collect(),
                direction: line.direction,
                secret: entry.is_secret,
            });
        }
        Self {
            grid,
            words,
            message: options.message.clone(),
            message_path: filled.message_cells.into_iter().map(|cell| size.cell(cell)).collect(),
            directions: options.directions,
            folding: options.folding,
        }
    }

    /// A puzzle from the parts of its JSON, for a front end that keeps only those.
    #[doc(hidden)]
    pub fn from_parts(
        grid: Grid,
        words: Vec<HiddenWord>,
        message: Option<String>,
        message_path: Vec<Cell>,
        directions: DirectionSet,
        folding: Folding,
    ) -> Result<Self> {
        if words.is_empty() || words.iter().any(|word| word.path.is_empty()) {
            refuse!("a word search needs at least one word, and each word a path");
        }
        let mut cells = words.iter().flat_map(|word| &word.path).chain(&message_path);
        if let Some(cell) = cells.find(|&&cell| grid.tile(cell).is_none()) {
            refuse!("a path passes {cell}, where the grid has no tile");
        }
        Ok(Self { grid, words, message, message_path, directions, folding })
    }

    /// The letters, folded. For a script that runs from right to left, column 0 is drawn on the right.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The words in the order in which they were given, and then the secret ones.
    pub fn words(&self) -> &[HiddenWord] {
        &self.words
    }

    /// The hidden message as it was typed, and the cells of its letters.
    pub fn message(&self) -> Option<(&str, &[Cell])> {
        Some((self.message.as_deref()?, &self.message_path))
    }

    /// What a person should read on `cell`: its letter, as a capital unless `lowercase`.
    pub fn letter(&self, cell: Cell, lowercase: bool) -> Option<String> {
        let text = self.grid.tile(cell)?.text;
        Some(if lowercase { text.into() } else { self.folding.capitalized(text) })
    }

    /// The directions in which words may run.
    pub fn directions(&self) -> DirectionSet {
        self.directions
    }

    /// Whether its first word is in Hebrew, Arabic or another script that runs from right to left.
    pub(crate) fn is_right_to_left(&self) -> bool {
        let first_letter = self.grid.tile(self.words[0].path[0]).map_or("", Tile::text);
        first_letter
            .starts_with(|letter| matches!(letter, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FEFC}'))
    }
}
