//! The search for the best boards: its options and its result.
//!
//! A search is a numbered series of independent runs. `runs` shares them among the threads, and
//! `top_boards` keeps the best that they find. `evolution` is one run: read it first. It breeds a
//! `population` of some `breadth` by `crossover`, and improves each board by `annealing`, which
//! tries one `change` at a time. The `predictor` says which changes are worth `scoring`.

mod annealing;
mod breadth;
mod change;
mod crossover;
mod evolution;
mod population;
mod predictor;
mod runs;
mod scoring;
mod top_boards;

use self::runs::{JoinedRuns, Optimization};
use self::top_boards::TopBoards;
use super::boards::{BoardSpace, Symmetries};
use super::{Plan, Ranked};
use crate::error::refuse;
use crate::names::parse_by_name;
use crate::words::Totals;
use crate::{Control, Error, Result};

/// The most boards that a search keeps.
const MAX_TOP_BOARDS: usize = 10_000;
/// The target of a search that has none.
const NO_TARGET: u64 = u64::MAX;
/// The number of runs of a search that goes on until it is stopped.
const ENDLESS_RUNS: u64 = u64::MAX;

/// What makes a board good.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Objective {
    /// Its score.
    #[default]
    Score,
    /// Its number of words.
    Words,
}

impl Objective {
    /// The number that the search maximises.
    fn value(self, totals: Totals) -> u64 {
        match self {
            Self::Score => totals.score,
            Self::Words => totals.words,
        }
    }
}

parse_by_name!(Objective, "objective");

/// Looks for the best boards of a plan. It knows no board beforehand.
///
/// ```
/// use tilewise::search::{Optimizer, Plan};
/// use tilewise::words::{Dictionary, Rules, Solver};
///
/// let plan = Plan::new(Solver::new(Dictionary::english(), Rules::default())).size("3x3".parse()?);
/// let best = Optimizer::new(plan).target(400).run(&tilewise::Control::new())?;
/// assert!(best.complete && best.boards[0].score >= 400);
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Optimizer {
    plan: Plan,
    objective: Objective,
    target: u64,
    first_run: u64,
    runs: u64,
    top: usize,
    seed: u64,
}

/// What an [`Optimizer`] found.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Ranking {
    /// False if a target was missed or, with no target, if a set number of runs was cut short.
    pub complete: bool,
    /// At least one board: the best first, and one for each set of mirror images and rotations.
    pub boards: Vec<Ranked>,
    /// The independent runs that were made, with those that were cut short.
    pub runs: u64,
    /// How many of them did as well as the first board. While that is 1, a longer search may well
    /// find a better one.
    pub runs_at_best: u64,
}

impl Optimizer {
    /// A search for the 10 boards of highest score, from seed 0, that goes on until it is stopped.
    pub fn new(plan: Plan) -> Self {
        Self {
            plan,
            objective: Objective::default(),
            target: NO_TARGET,
            first_run: 0,
            runs: ENDLESS_RUNS,
            top: 10,
            seed: 0,
        }
    }

    /// What makes a board good.
    #[must_use]
    pub fn maximize(mut self, objective: Objective) -> Self {
        self.objective = objective;
        self
    }

    /// Ends the search when a board's objective reaches this.
    #[must_use]
    pub fn target(mut self, target: u64) -> Self {
        self.target = target;
        self
    }

    /// Ends the search after this many runs. Unlike a time limit, that gives the same boards anywhere.
    #[must_use]
    pub fn runs(mut self, runs: u64) -> Self {
        self.runs = runs;
        self
    }

    /// The number of the first run, for sharing out a search; see [`merge`](Self::merge).
    #[must_use]
    pub fn first_run(mut self, number: u64) -> Self {
        self.first_run = number;
        self
    }

    /// How many boards to keep, up to 10,000.
    #[must_use]
    pub fn top(mut self, top: usize) -> Self {
        self.top = top;
        self
    }

    /// The rules that it plays by.
    #[doc(hidden)]
    pub fn rules(&self) -> &crate::words::Rules {
        self.plan.solver.rules()
    }

    /// Fixes every random choice.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The best boards that it finds before the target, the last run or `control` ends the search.
    pub fn run(&self, control: &Control) -> Result<Ranking> {
        self.run_with(|_| {}, control)
    }

    /// As [`run`](Self::run), and tells `on_best` each board that is the best so far.
    pub fn run_with(&self, on_best: impl Fn(&Ranked) + Sync, control: &Control) -> Result<Ranking> {
        if !(1..=MAX_TOP_BOARDS).contains(&self.top) || self.runs == 0 {
            refuse!("a search needs at least one run, and keeps 1 to 10,000 boards");
        }
        let optimization = Optimization::new(self, &on_best, control)?;
        let JoinedRuns { boards: found, runs, runs_at_best } = optimization.do_runs()?;
        let Some(best_value) = found.best_value() else {
            control.check()?;
            return Err(Error::impossible("every board that turned up has a blocked word"));
        };
        let complete = if self.target == NO_TARGET {
            self.runs == ENDLESS_RUNS || !control.is_stopped()
        } else {
            best_value >= self.target
        };
        let boards = found.into_boards().map(|scored| scored.ranked(&optimization.space)).collect();
        Ok(Ranking { complete, boards, runs, runs_at_best })
    }

    /// The best among the boards of several searches. Given them in the order of their runs, it is
    /// what one search over all those runs finds.
    ///
    /// ```
    /// # use tilewise::search::{Optimizer, Plan};
    /// # use tilewise::words::{Dictionary, Rules, Solver};
    /// # let solver = Solver::new(Dictionary::from_words(["ate", "teas"])?, Rules::default());
    /// # let control = tilewise::Control::new();
    /// let one = Optimizer::new(Plan::new(solver).size("2x2".parse()?)).runs(1);
    /// let parts = [one.run(&control)?.boards, one.clone().first_run(1).run(&control)?.boards];
    /// assert_eq!(one.merge(parts.concat())?, one.runs(2).run(&control)?.boards);
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn merge(&self, boards: impl IntoIterator<Item = Ranked>) -> Result<Vec<Ranked>> {
        let space = BoardSpace::new(&self.plan)?;
        let symmetries = Symmetries::of_score(&space);
        let mut best = TopBoards::new(self.top);
        for ranked in boards {
            let Some(board) = space.board_of(&ranked.board) else {
                refuse!("{} is not a board of this search", ranked.board);
            };
            let value = self.objective.value(ranked.totals());
            best.insert(value, symmetries.canonical(&board), ranked);
        }
        Ok(best.into_boards().collect())
    }
}
