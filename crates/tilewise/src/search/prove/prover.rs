//! Does a proof's tasks: searches each one's class, and scores the boards that survive.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rand::seq::SliceRandom;

use super::class_list::ClassList;
use super::class_search::{ClassScratch, ClassSearcher};
use super::estimate::thread_seconds;
use super::header::ProofHeader;
use super::path_groups::PathGroupFinder;
use super::proof::check_answer_size;
use super::scaled_points::ScaledPoints;
use super::symbol_trie::SymbolTrie;
use super::{Claim, Estimate, Finding, Proof};
use crate::error::refuse;
use crate::parallel::{self, Pool};
use crate::random::stream;
use crate::search::Ranked;
use crate::search::boards::{BoardSpace, Evaluator, SymbolId, Symmetries};
use crate::words::Totals;
use crate::{Control, Error, ErrorKind, Result};

/// Survivors are scored together once they have this many cells, since the kernel is faster so.
const SURVIVOR_BATCH_CELLS: usize = 1 << 14;
/// A variance needs two tasks.
const MIN_SAMPLE: usize = 2;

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
    pub(super) header: ProofHeader,
    pub(super) space: BoardSpace,
    pub(super) symmetries: Symmetries,
    pub(super) classes: ClassList,
    pub(super) searcher: ClassSearcher,
    evaluator: Evaluator,
    scratch: Pool<ClassScratch>,
}

/// A task that is done.
struct FinishedTask {
    /// Its place in the list of tasks that was being run.
    place: usize,
    finding: Finding,
    cpu_seconds: f64,
}

impl Prover {
    /// A prover for the boards of `claim` that score `at_least` this much.
    pub fn new(claim: &Claim, at_least: u64) -> Result<Self> {
        let space = claim.space()?;
        let trie = SymbolTrie::new(&space);
        let symmetries = Symmetries::of_score(&space);
        let classes = ClassList::new(&space, &trie, &symmetries);
        let header = ProofHeader::new(&space, at_least, classes.len());
        let finder = PathGroupFinder::new(trie, &space.adjacency);
        let points = ScaledPoints::new(&header.points, at_least);
        let searcher = ClassSearcher::new(&space, finder, points)?;
        let evaluator = Evaluator::new(&space.solver, &space)?;
        let scratch = Pool::default();
        Ok(Self { header, space, symmetries, classes, searcher, evaluator, scratch })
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
        let Some(class) = self.classes.get(task) else {
            refuse!("there is no task {task}, only 0 to {}", self.classes.len() - 1);
        };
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
        self.scratch.with(ClassScratch::default, |scratch| {
            self.searcher.search(&self.space, &class, scratch, control, &mut on_survivor)
        })?;
        self.score_survivors(&survivors, &mut found, control)?;
        let mut boards = Vec::new();
        for (board, totals) in found {
            boards.push(Ranked::new(self.space.grid_without_multipliers(&board), totals));
        }
        Ok(Finding { proof: self.header.digest(), task, boards })
    }

    /// Scores boards exactly, and adds to `found` the least image of each that reaches the threshold.
    fn score_survivors(
        &self,
        boards: &[SymbolId],
        found: &mut BTreeMap<Vec<SymbolId>, Totals>,
        control: &Control,
    ) -> Result<()> {
        let all_totals = self.evaluator.totals(&self.space, boards, control)?;
        for (board, totals) in boards.chunks(self.space.cell_count()).zip(all_totals) {
            if totals.score >= self.header.at_least {
                found.insert(self.symmetries.canonical(board), totals);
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
        let outcome = self.run_tasks(&pending, control, |finished| {
            shared_proof.lock().expect("no task panics").add(finished.finding)
        });
        // The tasks that are done are saved even if another has failed.
        let flushed = proof.flush();
        outcome.and(flushed)
    }

    /// Times up to `sample` random tasks, and predicts the time of them all.
    ///
    /// ```
    /// # use tilewise::search::{Claim, Prover};
    /// # use tilewise::words::{Dictionary, Rules, Solver};
    /// # let solver = Solver::new(Dictionary::from_words(["ate", "teas"])?, Rules::default());
    /// # let control = tilewise::Control::new();
    /// let estimate = Prover::new(&Claim::new(solver, "2x3".parse()?), 2)?.estimate(5, 0, &control)?;
    /// assert!(estimate.sampled <= 5 && estimate.cpu_seconds <= estimate.interval[1]);
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn estimate(&self, sample: u64, seed: u64, control: &Control) -> Result<Estimate> {
        let sample = usize::try_from(sample).unwrap_or(usize::MAX);
        if sample < MIN_SAMPLE {
            refuse!("an estimate needs a sample of at least {MIN_SAMPLE} tasks");
        }
        let mut tasks: Vec<u64> = (0..self.classes.len()).collect();
        tasks.shuffle(&mut stream(seed, 0));
        tasks.truncate(sample);
        let times = Mutex::new(vec![None; tasks.len()]);
        self.run_tasks(&tasks, control, |finished| {
            times.lock().expect("no task panics")[finished.place] = Some(finished.cpu_seconds);
            Ok(())
        })?;
        // Tasks that overtook a stopped one are likely to be short, so they are left out.
        let times = times.into_inner().expect("no task panics");
        let times: Vec<f64> = times.into_iter().map_while(|time| time).collect();
        if times.len() < tasks.len().min(MIN_SAMPLE) {
            return Err(Error::stopped());
        }
        let complete = times.len() == tasks.len();
        Ok(Estimate::from_sample(&times, self.classes.len(), complete))
    }

    /// Does `tasks` on all threads, starting them in order. Being stopped is no error.
    fn run_tasks(
        &self,
        tasks: &[u64],
        control: &Control,
        on_finished: impl Fn(FinishedTask) -> Result<()> + Sync,
    ) -> Result<()> {
        control.begin(tasks.len() as u64);
        let next_place = AtomicUsize::new(0);
        let take_tasks = || -> Result<()> {
            loop {
                let place = next_place.fetch_add(1, Relaxed);
                let Some(&task) = tasks.get(place) else { return Ok(()) };
                let start = thread_seconds();
                let finding = self.task(task, &control.aside())?;
                control.advance(1);
                let cpu_seconds = thread_seconds() - start;
                on_finished(FinishedTask { place, finding, cpu_seconds })?;
            }
        };
        let outcomes = parallel::map(0..parallel::threads().min(tasks.len()), |_| {
            // After one thread fails, no thread starts another task.
            take_tasks().inspect_err(|_| next_place.store(tasks.len(), Relaxed))
        });
        let mut errors = outcomes.into_iter().filter_map(Result::err);
        match errors.find(|error| error.kind() != ErrorKind::Stopped) {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }
}
