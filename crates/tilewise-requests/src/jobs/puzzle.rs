//! What a game asks of a board while it is played: whether a path is a word, and what is left.

use serde::{Deserialize, Serialize};
use tilewise::words::{Hint, Progress, Puzzle, Traced};
use tilewise::{Cell, Result};

use crate::{Context, GridOptions, WordIndex, WordOptions, defaults};

/// Solve a grid once, to check paths and give hints.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct OpenPuzzle {
    /// The grid.
    #[serde(flatten)]
    pub grid: GridOptions,
    /// Which words count, and what they score.
    #[serde(flatten)]
    pub word_options: WordOptions,
}

impl OpenPuzzle {
    /// The puzzle. It is an error if the time limit comes before all its words are found.
    pub fn run(self, context: &Context) -> Result<Puzzle> {
        let grid = self.grid.read_letters(context)?;
        let solver = self.word_options.solver(context)?;
        if let Some(note) = solver.note_on_unusable_tiles(&grid) {
            context.note(&note);
        }
        Puzzle::new(&solver, grid, &context.start_clock(Some(defaults::TIME_LIMIT)))
    }
}

impl WordIndex {
    /// The puzzle of one of many grids.
    pub fn puzzle(&self, grid: GridOptions, context: &Context) -> Result<Puzzle> {
        let grid = grid.read_letters(context)?;
        self.scorer.puzzle(grid, &context.start_clock(Some(defaults::TIME_LIMIT)))
    }
}

/// The JSON of a checked path.
#[derive(Debug, Default, Serialize)]
pub struct CheckReport<'a> {
    /// The word that it spells, or null.
    pub word: Option<&'a str>,
    /// What the word scores on this path.
    pub points: u64,
    /// Whether it is a word to find, and no bonus word.
    pub common: bool,
    /// Why it spells no word, or null if it spells one.
    pub reason: Option<String>,
    /// The first cell at fault, if the fault is in the path itself.
    pub cell: Option<Cell>,
    /// The other words that a path over a blank spells.
    pub others: Vec<OtherWord<'a>>,
}

/// One more reading of a path over a blank.
#[derive(Debug, Serialize)]
pub struct OtherWord<'a> {
    /// The word.
    pub word: &'a str,
    /// What it scores on this path.
    pub points: u64,
    /// Whether it is a word to find.
    pub common: bool,
}

impl<'a> CheckReport<'a> {
    /// Checks `path`.
    pub fn new(puzzle: &'a Puzzle, path: &[Cell]) -> Self {
        let as_other = |other: Traced<'a>| OtherWord {
            word: other.word,
            points: other.points,
            common: other.is_common,
        };
        match puzzle.check(path) {
            Ok(traced) => Self {
                word: Some(traced.word),
                points: traced.points,
                common: traced.is_common,
                others: traced.others.into_iter().map(as_other).collect(),
                ..Self::default()
            },
            Err(refusal) => {
                Self { reason: Some(refusal.to_string()), cell: refusal.cell(), ..Self::default() }
            }
        }
    }
}

/// The JSON of how a game stands.
#[derive(Debug, Serialize)]
pub struct ProgressReport<'a> {
    /// What is found, what is left, and the hints on the tiles.
    #[serde(flatten)]
    pub progress: Progress<'a>,
    /// The beginning of a word that is left, or null if none is.
    pub hint: Option<Hint>,
}

impl<'a> ProgressReport<'a> {
    /// The game once these words are `found`, with a hint that shows so many tiles.
    pub fn new(
        puzzle: &'a Puzzle,
        found: &[String],
        reveal: usize,
        context: &Context,
    ) -> Result<Self> {
        let progress = puzzle.progress(found, &context.start_clock(Some(defaults::TIME_LIMIT)))?;
        Ok(Self { hint: progress.hint(reveal), progress })
    }
}
