//! Shares a search's runs among the threads, so that their number and timing change nothing.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Optimizer;
use super::evolution::EvolutionRun;
use super::predictor::Features;
use super::top_boards::{ScoredBoard, TopBoards};
use crate::search::Ranked;
use crate::search::boards::{BoardSpace, Evaluator, RequiredWords, Symmetries, WordConstraints};
use crate::{Control, ErrorKind, Result, parallel};

/// A search in progress: what all its runs share.
pub(super) struct Optimization<'a> {
    pub options: &'a Optimizer,
    pub space: BoardSpace,
    pub required: RequiredWords,
    pub word_constraints: WordConstraints,
    pub evaluator: Evaluator,
    pub symmetries: Symmetries,
    pub features: Features,
    pub control: &'a Control,
    /// The last run whose boards count. It falls to the first run that reaches the target.
    last_run: AtomicU64,
    /// The highest value that `on_best` has been told of.
    best_reported: Mutex<Option<u64>>,
    on_best: &'a (dyn Fn(&Ranked) + Sync),
}

impl<'a> Optimization<'a> {
    pub fn new(
        options: &'a Optimizer,
        on_best: &'a (dyn Fn(&Ranked) + Sync),
        control: &'a Control,
    ) -> Result<Self> {
        let mut space = BoardSpace::new(&options.plan)?;
        let required = RequiredWords::new(&options.plan, &space)?;
        let word_constraints = WordConstraints::new(&options.plan, &space, &required, control)?;
        // The predictor makes a hopeless change cheap, so rare letters can be tried more often than
        // words have them. This is the power 3/4.
        space.set_draw_weights(|weight| (weight * weight.isqrt()).isqrt());
        // A template with no free cell is the only board, so one run is enough.
        let last_run = if space.free_cells.is_empty() { 0 } else { options.runs - 1 };
        Ok(Self {
            options,
            required,
            word_constraints,
            evaluator: Evaluator::new(&space.solver, &space)?,
            symmetries: Symmetries::of_score(&space),
            features: Features::new(&space),
            space,
            control,
            last_run: AtomicU64::new(last_run),
            best_reported: Mutex::new(None),
            on_best,
        })
    }

    /// Does runs on all threads until the search ends, and returns what they found.
    pub fn do_runs(&self) -> Result<JoinedRuns> {
        self.control.begin(0);
        let next_run = AtomicU64::new(0);
        let results = Mutex::new(RunResults::new(self.options.top));
        // A thread ends at its first error. A run past the last one fails as stopped.
        let errors = parallel::map(0..parallel::threads(), |_| {
            loop {
                let number = next_run.fetch_add(1, Relaxed);
                let mut run = EvolutionRun::new(self, number);
                let outcome = run.search();
                let found = run.into_boards();
                results.lock().expect("no run panics").add(number, found, self);
                if let Err(error) = outcome {
                    return error;
                }
            }
        });
        if let Some(error) = errors.into_iter().find(|error| error.kind() != ErrorKind::Stopped) {
            return Err(error);
        }
        Ok(results.into_inner().expect("no run panics").joined)
    }

    /// Whether the boards of this run belong in the result.
    pub fn run_counts(&self, number: u64) -> bool {
        number <= self.last_run.load(Relaxed)
    }

    /// Ends the search at this run, unless an earlier one has ended it.
    pub fn end_at_run(&self, number: u64) {
        self.last_run.fetch_min(number, Relaxed);
    }

    /// Tells `on_best` of a board, if it is better than any that a run has reported.
    pub fn report(&self, value: u64, scored: &ScoredBoard) {
        if let Ok(mut best) = self.best_reported.lock()
            && best.is_none_or(|best| value > best)
        {
            *best = Some(value);
            (self.on_best)(&scored.ranked(&self.space));
        }
    }
}

/// What some runs have found between them.
pub(super) struct JoinedRuns {
    pub boards: TopBoards,
    /// The runs that have a board.
    pub runs: u64,
    /// Those whose best board has the highest value.
    pub runs_at_best: u64,
}

impl JoinedRuns {
    fn add(&mut self, found: TopBoards) {
        if found.best_value().is_none() {
            return;
        }
        self.runs += 1;
        match found.best_value().cmp(&self.boards.best_value()) {
            Ordering::Greater => self.runs_at_best = 1,
            Ordering::Equal => self.runs_at_best += 1,
            Ordering::Less => {}
        }
        self.boards.insert_all(found);
    }
}

/// Joins the runs' boards in order of number, whichever order the runs end in.
///
/// Every run that starts is added, even one that is stopped, so in the end none is left waiting.
struct RunResults {
    /// All the runs before `next_to_join`.
    joined: JoinedRuns,
    next_to_join: u64,
    /// By number, the runs that ended before an earlier one did.
    waiting: BTreeMap<u64, TopBoards>,
}

impl RunResults {
    fn new(capacity: usize) -> Self {
        let joined = JoinedRuns { boards: TopBoards::new(capacity), runs: 0, runs_at_best: 0 };
        Self { joined, next_to_join: 0, waiting: BTreeMap::new() }
    }

    fn add(&mut self, number: u64, found: TopBoards, optimization: &Optimization) {
        self.waiting.insert(number, found);
        while let Some(found) = self.waiting.remove(&self.next_to_join) {
            if optimization.run_counts(self.next_to_join) {
                self.joined.add(found);
            }
            self.next_to_join += 1;
        }
    }
}
