//! The words on one grid.

use serde::{Deserialize, Serialize};
use tilewise::render::Picture;
use tilewise::words::{Order, Solution, Solver, Word};
use tilewise::{Cell, Control, Geometry, Grid, Result};

use crate::options::AsText;
use crate::{Context, GridOptions, WordIndex, WordList, WordOptions, defaults};

/// Find every word on a grid.
///
/// The fields of its own only shape the [report](SolveAnswer::report). An option that changes which
/// words count belongs in [`WordOptions`], so that it reaches a [`WordIndex`] and every other job.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct Solve {
    /// The grid.
    #[serde(flatten)]
    pub grid: GridOptions,
    /// Which words count, and what they score.
    #[serde(flatten)]
    pub word_options: WordOptions,
    /// The order of the listed words.
    #[serde(with = "AsText")]
    pub sort: Order,
    /// List only this many words. The totals are still those of all the words.
    pub top: Option<usize>,
    /// A word to pick out, with its path.
    pub show: Option<String>,
}

impl Solve {
    /// Solves the grid. At the time limit, the answer holds the words found so far.
    pub fn run(self, context: &Context) -> Result<SolveAnswer> {
        self.run_with(None, context)
    }

    /// The same. An `index` of this request's word options makes it sooner on a small grid.
    pub fn run_with(mut self, index: Option<&WordIndex>, context: &Context) -> Result<SolveAnswer> {
        let grid = std::mem::take(&mut self.grid).read_letters(context)?;
        let solver = match index {
            Some(index) => index.solver.clone(),
            None => self.word_options.solver(context)?,
        };
        if let Some(note) = solver.note_on_unusable_tiles(&grid) {
            context.note(&note);
        }
        let start_clock = || context.start_clock(Some(defaults::TIME_LIMIT));
        // An index has no partial result, so a grid that takes it too long goes on to the solver.
        let indexed = index.and_then(|index| index.scorer.solve(&grid, &start_clock()).ok());
        let control = start_clock();
        let solution = match indexed {
            Some(solution) => solution,
            None => context.watch(&control, "words", || solver.solve(&grid, &control))?,
        };
        Ok(SolveAnswer { grid, solution, request: self, solver, control })
    }
}

/// A grid and its words.
#[derive(Debug)]
pub struct SolveAnswer {
    /// The grid, as it was read.
    pub grid: Grid,
    /// All the words that were found.
    pub solution: Solution,
    request: Solve,
    solver: Solver,
    /// What is left of the time limit.
    control: Control,
}

/// The JSON of a [`SolveAnswer`].
#[derive(Debug, Serialize)]
pub struct SolveReport<'a> {
    /// The points of all the words.
    pub score: u64,
    /// The number of all the words.
    pub count: usize,
    /// The longest of them.
    pub longest: Option<&'a str>,
    /// False if the time limit ended the search.
    pub complete: bool,
    /// The words that the request lists, in its order.
    pub words: Vec<Word<'a>>,
    /// With a list of common words: the totals of those alone.
    #[serde(flatten)]
    pub common: Option<CommonTotals<'a>>,
    /// If the request has a word to show: that word, or null if it was not found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shown: Option<Option<Word<'a>>>,
    /// If the request gives the words themselves: those that were not found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub absent: Option<Vec<&'a str>>,
}

/// The totals of a board's common words.
#[derive(Debug, Serialize)]
pub struct CommonTotals<'a> {
    /// Their points.
    pub common_score: u64,
    /// Their number.
    pub common_count: usize,
    /// The longest of them.
    pub common_longest: Option<&'a str>,
}

impl<'a> CommonTotals<'a> {
    /// It is `None` if there is no list of common words.
    pub(crate) fn of(solution: &'a Solution) -> Option<Self> {
        let mut words = solution.has_common_list().then(|| solution.words(Order::Length))?;
        words.retain(|word| word.is_common());
        Some(Self {
            common_score: words.iter().map(|word| word.points()).sum(),
            common_count: words.len(),
            common_longest: words.first().map(|word| word.text()),
        })
    }
}

impl SolveAnswer {
    /// The totals, and the words to list.
    pub fn report(&self) -> SolveReport<'_> {
        let mut words = self.solution.words(self.request.sort);
        if let Some(top) = self.request.top {
            words.truncate(top);
        }
        SolveReport {
            score: self.solution.score(),
            count: self.solution.count(),
            longest: self.solution.longest().map(Word::text),
            complete: self.solution.is_complete(),
            words,
            common: CommonTotals::of(&self.solution),
            shown: self.request.show.as_ref().map(|_| self.shown()),
            absent: self.absent(),
        }
    }

    /// The word that the request picks out, if there is one and it was found.
    pub fn shown(&self) -> Option<Word<'_>> {
        self.solution.word(self.request.show.as_ref()?)
    }

    fn absent(&self) -> Option<Vec<&str>> {
        let Some(WordList::Words(asked)) = &self.request.word_options.dictionary else {
            return None;
        };
        let asked = asked.iter().map(String::as_str);
        Some(asked.filter(|word| self.solution.word(word).is_none()).collect())
    }

    /// Which cells are neighbours.
    pub fn geometry(&self) -> Geometry {
        self.request.word_options.geometry.geometry()
    }

    /// Whether a lone Q reads as Qu.
    pub fn q_is_qu(&self) -> bool {
        self.solver.rules().q_is_qu()
    }

    /// For each cell, row by row, how many of the words can use it. See [`Solver::tile_uses`].
    pub fn tile_uses(&self) -> Result<Vec<usize>> {
        self.solver.tile_uses(&self.grid, &self.solution, &self.control)
    }

    /// The words that can be traced through `cell`. Finding them has a time limit of its own.
    pub fn words_through(&self, cell: Cell, context: &Context) -> Result<Solution> {
        let control = context.start_clock(Some(defaults::TIME_LIMIT));
        self.solver.through(&self.grid, &self.solution, cell, &control)
    }

    /// The grid as SVG, with the shown word's path, and with `tile_uses` unless that is empty.
    pub fn svg(&self, tile_uses: &[usize]) -> Result<String> {
        let path = self.shown().map(Word::path).unwrap_or_default();
        let picture = Picture::new(&self.grid).geometry(self.geometry()).q_is_qu(self.q_is_qu());
        picture.path(&path).counts(tile_uses).to_svg()
    }

    /// A note to show beside a drawing of the grid, if the rules read a tile other than as drawn.
    pub fn spelling_note(&self) -> Option<&'static str> {
        let mut tiles = self.grid.cells().filter_map(|cell| self.grid.tile(cell));
        let differs = tiles.any(|tile| self.solver.rules().spelling(tile) != tile.text());
        differs.then_some("under these rules a lone Q reads as Qu; write [q] for a bare Q")
    }
}
