//! Shares a search's runs among the threads, so that their number and timing change nothing.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Optimizer;
use super::tempering::TemperingRun;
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
        // Good boards lean on the common letters even more than words do.
        space.set_draw_weights(|weight| weight * weight.isqrt());
        // A template with no free cell is the only board, so one run is enough.
        let last_run = if space.free_cells.is_empty() { 0 } else { options.runs - 1 };
        Ok(Self {
            options,
            required,
            word_constraints,
            evaluator: Evaluator::new(&space.solver, &space)?,
            symmetries: Symmetries::of_score(&space),
            space,
            control,
            last_run: AtomicU64::new(last_run),
            best_reported: Mutex::new(None),
            on_best,
        })
    }

    /// Does runs on all threads until the search ends, and returns their best boards.
    pub fn do_runs(&self) -> Result<TopBoards> {
        self.control.begin(0);
        let next_run = AtomicU64::new(0);
        let results = Mutex::new(RunResults::new(self.options.top));
        // A thread ends at its first error. A run past the last one fails as stopped.
        let errors = parallel::map(0..parallel::threads(), |_| {
            loop {
                let number = next_run.fetch_add(1, Relaxed);
                let mut run = TemperingRun::new(self, number);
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

/// Joins the runs' boards in order of number, whichever order the runs end in.
///
/// Every run that starts is added, even one that is stopped, so in the end none is left waiting.
struct RunResults {
    /// The best boards of all the runs before `next_to_join`.
    joined: TopBoards,
    next_to_join: u64,
    /// By number, the runs that ended before an earlier one did.
    waiting: BTreeMap<u64, TopBoards>,
}

impl RunResults {
    fn new(capacity: usize) -> Self {
        Self { joined: TopBoards::new(capacity), next_to_join: 0, waiting: BTreeMap::new() }
    }

    fn add(&mut self, number: u64, found: TopBoards, optimization: &Optimization) {
        self.waiting.insert(number, found);
        while let Some(found) = self.waiting.remove(&self.next_to_join) {
            if optimization.run_counts(self.next_to_join) {
                self.joined.insert_all(found);
            }
            self.next_to_join += 1;
        }
    }
}
