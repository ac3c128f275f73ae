//! Boards made to order: the options, and the loop that gathers distinct boards.
//!
//! `local_search` finds each board, from a random stream of its own. Where the longest word is
//! constrained, `long_words` gathers the boards instead, and gives each its word to start from.

mod batch;
mod constraint;
mod local_search;
mod long_words;
mod measure;
mod step_width;

use std::ops::{Bound, RangeBounds, RangeInclusive};

use rustc_hash::FxHashSet;

pub use self::batch::Batch;
use self::constraint::{Constraint, MissCounts};
use self::local_search::LocalSearch;
use self::long_words::LongWords;
use self::measure::Measurer;
use super::Plan;
use super::boards::{BoardSpace, RequiredWords, SymbolId, Symmetries, WordConstraints};
use crate::error::refuse;
use crate::random::stream;
use crate::text::plural;
use crate::{Control, Error, ErrorKind, Result, limits, parallel};

/// The range that asks nothing of a board.
const ANY_AMOUNT: RangeInclusive<u64> = 0..=u64::MAX;
/// The most boards that are sought in parallel before they are checked for repeats.
const BOARDS_PER_ROUND: usize = 256;

/// Makes boards to order.
///
/// If the plan's solver has [common](crate::words::Solver::common) words, then [`words`](Self::words),
/// [`longest`](Self::longest) and [`all_tiles_used`](Self::all_tiles_used) speak of those alone.
///
/// ```
/// use tilewise::search::{Generator, Plan};
/// use tilewise::words::{Dictionary, Rules, Solver};
///
/// let plan = Plan::new(Solver::new(Dictionary::english(), Rules::default())).require("tiles");
/// let batch = Generator::new(plan).words(90..=110).score(100..).count(3).run(&tilewise::Control::new())?;
/// assert_eq!(batch.boards().len(), 3);
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Generator {
    plan: Plan,
    count: usize,
    words: RangeInclusive<u64>,
    score: RangeInclusive<u64>,
    longest: RangeInclusive<u64>,
    all_tiles_used: bool,
    seed: u64,
}

impl Generator {
    /// One board of the plan, from seed 0.
    pub fn new(plan: Plan) -> Self {
        Self {
            plan,
            count: 1,
            words: ANY_AMOUNT,
            score: ANY_AMOUNT,
            longest: ANY_AMOUNT,
            all_tiles_used: false,
            seed: 0,
        }
    }

    /// How many boards to make.
    #[must_use]
    pub fn count(mut self, count: usize) -> Self {
        self.count = count;
        self
    }

    /// The number of words on each.
    #[must_use]
    pub fn words(mut self, range: impl RangeBounds<u64>) -> Self {
        self.words = inclusive(range);
        self
    }

    /// The score of each.
    #[must_use]
    pub fn score(mut self, range: impl RangeBounds<u64>) -> Self {
        self.score = inclusive(range);
        self
    }

    /// The number of letters in the longest word of each. No two boards then share their longest
    /// word, as long as a board can be found for another.
    #[must_use]
    pub fn longest(mut self, range: impl RangeBounds<u64>) -> Self {
        self.longest = inclusive(range);
        self
    }

    /// Whether some word must pass through every tile.
    #[must_use]
    pub fn all_tiles_used(mut self, all: bool) -> Self {
        self.all_tiles_used = all;
        self
    }

    /// Fixes every random choice.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Makes the boards. A request that plainly cannot be met is an error of kind
    /// [`Impossible`](ErrorKind::Impossible); one that is only too hard goes on until `control` stops it.
    pub fn run(&self, control: &Control) -> Result<Batch> {
        let space = BoardSpace::new(&self.plan)?;
        let required = RequiredWords::new(&self.plan, &space)?;
        let word_constraints = WordConstraints::new(&self.plan, &space, &required, control)?;
        self.check_options(&space)?;
        if let Some(reason) = self.why_impossible(&space, &required) {
            return Err(Error::impossible(reason));
        }
        let long_words = LongWords::new(self, &space, &required)?;
        let mut batch = Batch::new(space);
        let measurer = Measurer::new(self, &batch)?;
        let has_cheap_boards = measurer
            .of_words_to_find()
            .is_some_and(|evaluator| step_width::are_boards_cheap(&batch.space, evaluator));
        let search = LocalSearch {
            options: self,
            space: &batch.space,
            required,
            word_constraints,
            measurer,
            has_cheap_boards,
            misses: MissCounts::default(),
            control,
        };
        control.begin(self.count as u64);
        let boards = match long_words {
            Some(long_words) => long_words.find_boards(&search)?,
            None => self.find_distinct_boards(&search)?,
        };
        if boards.len() < self.count {
            batch.hardest = Some(search.misses.hardest());
        }
        batch.boards = boards;
        Ok(batch)
    }

    /// As many boards as were asked for, or fewer if the search is stopped.
    fn find_distinct_boards(&self, search: &LocalSearch) -> Result<Vec<Vec<SymbolId>>> {
        let symmetries = Symmetries::of_shape(search.space);
        let mut seen = FxHashSet::default();
        let mut boards = Vec::new();
        let mut next_stream = 0;
        let mut is_stopped = false;
        while boards.len() < self.count && !is_stopped {
            let wanted = (self.count - boards.len()).min(BOARDS_PER_ROUND) as u64;
            let outcomes = parallel::map(next_stream..next_stream + wanted, |number| {
                search.find_board(&mut stream(self.seed, number))
            });
            next_stream += wanted;
            for outcome in outcomes {
                match outcome {
                    Ok(board) => {
                        let is_new = seen.insert(symmetries.canonical(&board));
                        search.misses.record_one(Constraint::Distinct, !is_new);
                        if is_new {
                            search.control.advance(1);
                            boards.push(board);
                        }
                    }
                    Err(error) if error.kind() == ErrorKind::Stopped => is_stopped = true,
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(boards)
    }

    /// Refuses too many boards, and an empty range.
    fn check_options(&self, space: &BoardSpace) -> Result<()> {
        if self.count.saturating_mul(space.cell_count()) > limits::CELLS {
            refuse!("{} boards are past the limit of 100 million cells in all", self.count);
        }
        for range in [&self.words, &self.score, &self.longest] {
            if range.is_empty() {
                refuse!(
                    "the range {}..{} is empty; write the least first",
                    range.start(),
                    range.end()
                );
            }
        }
        Ok(())
    }

    /// The reason why no search could succeed, if there is a plain one.
    fn why_impossible(&self, space: &BoardSpace, required: &RequiredWords) -> Option<String> {
        let solver = &space.solver;
        let words_to_find = solver.dictionary.ids().filter(|&id| solver.is_common(id));
        let fewest = (*self.words.start()).max(u64::from(self.all_tiles_used));
        let available = words_to_find.take(fewest.try_into().unwrap_or(usize::MAX)).count();
        if (available as u64) < fewest {
            return Some(format!(
                "the list has only {}",
                plural(available, solver.noun_for_word_to_find())
            ));
        }
        if *self.score.start() > 0 && space.multipliers.is_empty() {
            let points_in_list: u64 = solver.dictionary.ids().map(|id| solver.points(id)).sum();
            if *self.score.start() > points_in_list {
                return Some(format!("all the words of the list score only {points_in_list}"));
            }
        }
        let required_points: u64 = required.ids().map(|id| solver.points(id)).sum();
        let required_to_find = required.ids().filter(|&id| solver.is_common(id)).count() as u64;
        if *self.words.end() < required_to_find || *self.score.end() < required_points {
            return Some("the required words alone are past the top of the range".into());
        }
        if self.all_tiles_used && *self.words.end() == 0 {
            return Some("a board with no words uses no tiles".into());
        }
        let drawable = space.symbols.iter().filter(|symbol| symbol.weight > 0).count() as u64;
        if drawable.saturating_pow(space.free_cells.len() as u32) < self.count as u64 {
            return Some(format!("there are not {} different boards", self.count));
        }
        None
    }
}

/// The same numbers, as a range that includes both its ends.
fn inclusive(range: impl RangeBounds<u64>) -> RangeInclusive<u64> {
    let least = match range.start_bound() {
        Bound::Included(&start) => Some(start),
        Bound::Excluded(&start) => start.checked_add(1),
        Bound::Unbounded => Some(0),
    };
    let most = match range.end_bound() {
        Bound::Included(&end) => Some(end),
        Bound::Excluded(&end) => end.checked_sub(1),
        Bound::Unbounded => Some(u64::MAX),
    };
    match least.zip(most) {
        Some((least, most)) => least..=most,
        // A range such as `..0` is empty, and so is this one.
        None => RangeInclusive::new(1, 0),
    }
}
