//! Boards made to order.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use tilewise::render::Printout;
use tilewise::search::{Batch, Generator};
use tilewise::words::{Order, Puzzle, TileHints, Word};
use tilewise::{Control, Result};

use crate::{CommonTotals, Context, PlanOptions, defaults};

/// The least and the most that a number may be, both included. Either may be left out.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Bounds(pub Option<u64>, pub Option<u64>);

impl Bounds {
    fn range(self) -> RangeInclusive<u64> {
        self.0.unwrap_or(0)..=self.1.unwrap_or(u64::MAX)
    }
}

/// Make different boards that meet some conditions.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct Generate {
    /// Which boards may be made.
    #[serde(flatten)]
    pub plan: PlanOptions,
    /// How many boards to make.
    pub count: usize,
    /// The number of words on each, or of common words if there is a list of those.
    pub words: Bounds,
    /// The score of each.
    pub score: Bounds,
    /// The number of letters in the longest of those words.
    pub longest: Bounds,
    /// Some word passes through every tile.
    pub all_tiles_used: bool,
}

impl Default for Generate {
    fn default() -> Self {
        Self {
            plan: PlanOptions::default(),
            count: defaults::GENERATED_BOARDS,
            words: Bounds::default(),
            score: Bounds::default(),
            longest: Bounds::default(),
            all_tiles_used: false,
        }
    }
}

impl Generate {
    /// Makes the boards. At the time limit, the answer holds those made so far.
    pub fn run(self, context: &Context) -> Result<GenerateAnswer> {
        let generator = Generator::new(self.plan.plan(context)?)
            .count(self.count)
            .words(self.words.range())
            .score(self.score.range())
            .longest(self.longest.range())
            .all_tiles_used(self.all_tiles_used)
            .seed(context.pick_seed());
        let control = context.start_clock(Some(defaults::TIME_LIMIT));
        let batch = context.watch(&control, "boards", || generator.run(&control))?;
        Ok(GenerateAnswer { batch })
    }
}

/// The boards that were made.
#[derive(Debug)]
pub struct GenerateAnswer {
    /// The boards.
    pub batch: Batch,
}

/// The JSON of one board of a [`GenerateAnswer`].
#[derive(Debug, Serialize)]
pub struct BoardReport<'a> {
    /// The board, in the `/` form.
    pub board: String,
    /// The points of its words.
    pub score: u64,
    /// The number of its words.
    pub count: usize,
    /// The longest of them.
    pub longest: Option<&'a str>,
    /// Whether all the boards that were asked for were made.
    pub complete: bool,
    /// Its words, the longest first.
    pub words: Vec<Word<'a>>,
    /// With a list of common words: the totals of those alone.
    #[serde(flatten)]
    pub common: Option<CommonTotals<'a>>,
    /// How many of the words to find can start on each tile, and use it. It is left out
    /// for a board so hard that counting them takes a minute.
    #[serde(flatten)]
    pub tile_hints: Option<TileHints>,
}

impl GenerateAnswer {
    /// Hands `take` the JSON of each board in turn, so that only one board's words are in memory.
    /// `take` returns whether to go on.
    pub fn each_report(&self, mut take: impl FnMut(BoardReport) -> Result<bool>) -> Result<()> {
        // The time limit was for the search, so the words are listed even after it.
        let no_limit = Control::new();
        for puzzle in self.batch.puzzles(&no_limit) {
            let puzzle = puzzle?;
            let solution = puzzle.solution();
            let goes_on = take(BoardReport {
                board: puzzle.grid().to_string(),
                score: solution.score(),
                count: solution.count(),
                longest: solution.longest().map(Word::text),
                complete: self.batch.is_complete(),
                words: solution.words(Order::Length),
                common: CommonTotals::of(solution),
                tile_hints: puzzle
                    .tile_hints(&Control::new().time_limit(defaults::TIME_LIMIT))
                    .ok(),
            })?;
            if !goes_on {
                break;
            }
        }
        Ok(())
    }

    /// The puzzles with their answers, to print.
    pub fn printout(&self) -> Result<Printout> {
        let puzzles: Vec<Puzzle> = self.batch.puzzles(&Control::new()).collect::<Result<_>>()?;
        Printout::of_boards(&puzzles)
    }
}
