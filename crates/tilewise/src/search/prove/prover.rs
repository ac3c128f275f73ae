//! Does a proof's tasks: searches each one's class, and scores the boards that survive.

use std::collections::BTreeMap;
use std::sync::{Mutex, OnceLock};

use rand::seq::SliceRandom;

use super::board_class::BoardClass;
use super::branch::OnSurvivor;
use super::buckets::buckets_by_cell;
use super::class_list::ClassList;
use super::class_search::{ClassScratch, ClassSearcher};
use super::header::{ProofHeader, StateFormat};
use super::proof::{OLD_FORMAT_TASK, check_answer_size};
use super::symbol_counts::SymbolCounts;
use super::threads::run_on_all_threads;
use super::{Claim, Finding, Proof};
use crate::error::refuse;
use crate::parallel::Pool;
use crate::random::stream;
use crate::search::Ranked;
use crate::search::boards::{Evaluator, SymbolId};
use crate::words::Totals;
use crate::{Control, Result};

/// Survivors are scored together once they have this many cells, since the kernel is faster so.
const SURVIVOR_BATCH_CELLS: usize = 1 << 14;

/// Does the tasks of a proof: a fixed list, in which each is independent of the others.
///
/// ```
/// use tilewise::search::{Claim, Proof, Prover, Shard};
/// use tilewise::words::{Dictionary, Rules, Solver};
///
/// let solver = Solver::new(Dictionary::from_words(["ate", "eat", "teas"])?, Rules::default());
/// let prover = Prover::new(&Claim::new(solver, "2x2".parse()?), 3)?;
/// let mut proof = Proof::new(&prover, Shard::WHOLE);
/// prover.run(&mut proof, &tilewise::Control::new())?;
/// assert!(proof.is_complete() && proof.boards().len() == 3);
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Debug)]
pub struct Prover {
    /// The tasks of a proof that is begun now.
    pub(super) tasks: TaskList,
    /// The older tasks, which are listed only if saved state needs them.
    tasks_of_format_1: OnceLock<TaskList>,
    pub(super) searcher: ClassSearcher,
    pub(super) symbol_counts: SymbolCounts,
    evaluator: Evaluator,
    scratch: Pool<ClassScratch>,
}

/// The tasks of a proof, in one format of saved state.
#[derive(Debug)]
pub(super) struct TaskList {
    pub header: ProofHeader,
    pub classes: ClassList,
}

impl TaskList {
    fn new(
        format: StateFormat,
        searcher: &ClassSearcher,
        counts: &SymbolCounts,
        at_least: u64,
    ) -> Self {
        let ClassSearcher { space, symmetries, .. } = searcher;
        let classes = ClassList::new(buckets_by_cell(space, counts, format), symmetries);
        Self { header: ProofHeader::new(format, space, at_least, classes.len()), classes }
    }
}

impl Prover {
    /// A prover for the boards of `claim` that score `at_least` this much.
    pub fn new(claim: &Claim, at_least: u64) -> Result<Self> {
        let searcher = ClassSearcher::new(claim.space()?, at_least)?;
        let space = &searcher.space;
        let symbol_counts = SymbolCounts::new(&space.symbols, &searcher.finder.trie);
        let format = StateFormat::of_new_proof(space.size());
        Ok(Self {
            tasks: TaskList::new(format, &searcher, &symbol_counts, at_least),
            tasks_of_format_1: OnceLock::new(),
            evaluator: Evaluator::new(&space.solver, space)?,
            searcher,
            symbol_counts,
            scratch: Pool::default(),
        })
    }

    /// The tasks for state of this format.
    pub(super) fn tasks_of(&self, format: StateFormat) -> &TaskList {
        let ProofHeader { format: newest, at_least, .. } = self.tasks.header;
        if format == StateFormat::One && newest != format {
            let list = || TaskList::new(format, &self.searcher, &self.symbol_counts, at_least);
            return self.tasks_of_format_1.get_or_init(list);
        }
        &self.tasks
    }

    /// Refuses state that was made for another proof.
    pub(super) fn check_saved(&self, saved: &ProofHeader) -> Result<()> {
        self.tasks_of(saved.format).header.check_saved(saved)
    }

    /// Does one of a proof's [pending](Proof::pending) tasks, on this thread.
    ///
    /// ```
    /// # use tilewise::search::{Claim, Proof, Prover, Shard};
    /// # use tilewise::words::{Dictionary, Rules, Solver};
    /// # let solver = Solver::new(Dictionary::from_words(["ate", "teas"])?, Rules::default());
    /// let prover = Prover::new(&Claim::new(solver, "2x2".parse()?), 2)?;
    /// let mut proof = Proof::new(&prover, Shard::WHOLE);
    /// for task in proof.pending() {
    ///     proof.add(prover.task(task, &tilewise::Control::new())?)?;
    /// }
    /// assert!(proof.is_complete());
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn task(&self, task: u64, control: &Control) -> Result<Finding> {
        let (tasks, task) = match task.checked_sub(OLD_FORMAT_TASK) {
            Some(task) => (self.tasks_of(StateFormat::One), task),
            None => (&self.tasks, task),
        };
        let Some(class) = tasks.classes.get(task) else {
            refuse!("there is no task {task}, only 0 to {}", tasks.classes.len() - 1);
        };
        let boards = self.boards_in(&class, control)?;
        Ok(Finding { proof: tasks.header.digest(), task, boards })
    }

    /// The boards of `class` that reach the threshold.
    pub(super) fn boards_in(&self, class: &BoardClass, control: &Control) -> Result<Vec<Ranked>> {
        self.boards_found_by(
            |scratch, on_survivor| self.searcher.search(class, scratch, control, on_survivor),
            control,
        )
    }

    /// Runs `search`, and returns those of its survivors that reach the threshold.
    pub(super) fn boards_found_by(
        &self,
        search: impl FnOnce(&mut ClassScratch, &mut OnSurvivor) -> Result<()>,
        control: &Control,
    ) -> Result<Vec<Ranked>> {
        let mut survivors = Vec::new();
        let mut found = BTreeMap::new();
        let mut on_survivor = |board: &[SymbolId]| {
            survivors.extend_from_slice(board);
            if survivors.len() >= SURVIVOR_BATCH_CELLS {
                self.score_survivors(&survivors, &mut found, control)?;
                survivors.clear();
            }
            Ok(())
        };
        self.scratch.with(ClassScratch::default, |scratch| search(scratch, &mut on_survivor))?;
        self.score_survivors(&survivors, &mut found, control)?;
        let mut boards = Vec::new();
        for (board, totals) in found {
            boards.push(Ranked::new(self.searcher.space.grid_without_multipliers(&board), totals));
        }
        Ok(boards)
    }

    /// Scores boards exactly, and adds to `found` the least image of each that reaches the threshold.
    fn score_survivors(
        &self,
        boards: &[SymbolId],
        found: &mut BTreeMap<Vec<SymbolId>, Totals>,
        control: &Control,
    ) -> Result<()> {
        let all_totals = self.evaluator.totals(&self.searcher.space, boards, control)?;
        for (board, totals) in boards.chunks(self.searcher.space.cell_count()).zip(all_totals) {
            if totals.score >= self.tasks.header.at_least {
                found.insert(self.searcher.symmetries.canonical(board), totals);
            }
        }
        check_answer_size(found.len())?;
        control.check()
    }

    /// Does the tasks that `proof` still lacks, on all threads, until they are done or `control`
    /// stops them.
    pub fn run(&self, proof: &mut Proof, control: &Control) -> Result<()> {
        proof.check(self)?;
        let mut pending = proof.pending();
        // In a random order, the time so far predicts the time that is left.
        pending.shuffle(&mut stream(0, 0));
        let shared_proof = Mutex::new(&mut *proof);
        let outcome = run_on_all_threads(pending.len(), control, |place, control| {
            let finding = self.task(pending[place], control)?;
            shared_proof.lock().expect("no task panics").add(finding)
        });
        // The tasks that are done are saved even if another has failed.
        let flushed = proof.flush();
        outcome.and(flushed)
    }
}
