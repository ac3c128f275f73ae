//! Every board that reaches a score, by branch and bound over classes of boards.
//!
//! The method follows Dan Vanderkam's "A Computational Proof of the Highest-Scoring Boggle Board".

mod bound;
mod claim;
mod classes;
#[cfg(feature = "files")]
mod journal;
mod lexicon;
mod proof;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::BTreeMap;
use std::sync::Mutex;

use rand::seq::SliceRandom;

use self::bound::{Bounder, Scratch};
pub use self::claim::Claim;
use self::claim::Header;
use self::classes::Classes;
use self::lexicon::Lexicon;
pub use self::proof::{Finding, Proof, Shard};
use super::Ranked;
use super::judge::Judge;
use super::space::{FaceId, Space};
use super::symmetry::Symmetries;
use crate::error::refuse;
use crate::parallel::{self, Pool};
use crate::random::stream;
use crate::simd::Kernel;
use crate::{Control, Error, ErrorKind, Result};

/// The most boards in an answer.
const BOARDS: usize = 1_000_000;
/// Points are scaled down until the target is at most this, so that bounds fit 16 bits.
const SCALED_TARGET: u64 = 5000;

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
    header: Header,
    space: Space,
    symmetries: Symmetries,
    classes: Classes,
    bounder: Bounder,
    judge: Judge,
    scratch: Pool<Scratch>,
}

/// How long a whole proof would take, judged from a random sample of its tasks.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// Whether the whole sample was run.
    pub complete: bool,
    /// The tasks of the proof.
    pub tasks: u64,
    /// The tasks that were timed.
    pub sampled: u64,
    /// The time of all the tasks, on one core.
    pub cpu_seconds: f64,
    /// A 95% interval for it. A few tasks take far longer than most, so small samples tend to err low.
    pub interval: [f64; 2],
}

impl Prover {
    /// A prover for the boards of `claim` that score `at_least` this much.
    pub fn new(claim: &Claim, at_least: u64) -> Result<Self> {
        let space = claim.space()?;
        let (lexicon, symmetries) = (Lexicon::new(&space), Symmetries::of_links(&space.adjacency));
        let classes = Classes::new(&space, &lexicon, &symmetries);
        let header = Header::new(&space, at_least, classes.len());
        // Rounding each word up keeps the bound sound, and no word needs to count for over the target.
        let gcd = header.points.iter().copied().fold(0, num_integer::gcd);
        let unit =
            gcd.max(1).saturating_mul(at_least.div_ceil(gcd.max(1)).div_ceil(SCALED_TARGET).max(1));
        let (target, cells) = (at_least.div_ceil(unit) as u16, space.size().cells());
        let bounder = Bounder {
            lexicon,
            cells,
            points: std::array::from_fn(|n| {
                header.points[n].div_ceil(unit).min(target.into()) as u16
            }),
            target,
            // Below 4×4, too little work lies under a choice to repay a merge.
            merge_above: if cells > 12 { target * 5 / 2 } else { u16::MAX },
            most_terms: 10 << 20,
            kernel: Kernel::chosen()?,
        };
        let (judge, scratch) = (Judge::new(&space.solver, &space)?, Pool::default());
        Ok(Self { header, space, symmetries, classes, bounder, judge, scratch })
    }

    fn tasks(&self) -> u64 {
        self.classes.len()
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
            refuse!("there is no task {task}, only 0 to {}", self.tasks() - 1);
        };
        let (mut waiting, mut found) = (Vec::new(), BTreeMap::new());
        let mut score = |waiting: &mut Vec<FaceId>| {
            let tallies = self.judge.tally(&self.space, waiting, control)?;
            let scored = waiting.chunks(self.bounder.cells).zip(tallies);
            let high = scored.filter(|(_, tally)| tally.score >= self.header.at_least);
            found.extend(high.map(|(board, tally)| (self.symmetries.least(board), tally)));
            waiting.clear();
            check_boards(found.len()).and(control.check())
        };
        self.scratch.with(Scratch::default, |scratch| {
            self.bounder.search(&class, &self.space.faces, scratch, control, &mut |board| {
                waiting.extend(board);
                if waiting.len() < 1 << 14 { Ok(()) } else { score(&mut waiting) }
            })
        })?;
        score(&mut waiting)?;
        let ranked =
            |(board, tally): (Vec<_>, _)| Ranked::new(self.space.grid(&board, false), tally);
        Ok(Finding {
            proof: self.header.digest(),
            task,
            boards: found.into_iter().map(ranked).collect(),
        })
    }

    /// Does the tasks that `proof` still lacks, on all threads, until they are done or `control`
    /// stops them.
    pub fn run(&self, proof: &mut Proof, control: &Control) -> Result<()> {
        proof.check(self)?;
        let mut pending = proof.pending();
        // In this order, the time so far predicts the time that is left.
        pending.shuffle(&mut stream(0, 0));
        let shared = Mutex::new(&mut *proof);
        let outcome = self.share_out(&pending, control, |_, finding, _| {
            shared.lock().expect("no task panics").add(finding)
        });
        outcome.and(proof.flush())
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
        if sample < 2 {
            refuse!("an estimate needs a sample of at least 2 tasks");
        }
        let mut tasks: Vec<u64> = (0..self.tasks()).collect();
        tasks.shuffle(&mut stream(seed, 0));
        tasks.truncate(sample.try_into().unwrap_or(usize::MAX));
        let times = Mutex::new(vec![None; tasks.len()]);
        self.share_out(&tasks, control, |place, _, seconds| {
            times.lock().expect("no task panics")[place] = Some(seconds);
            Ok(())
        })?;
        // Tasks that overtook a stopped one are likely to be short, so they are left out.
        let times: Vec<f64> =
            times.into_inner().expect("no task panics").into_iter().map_while(|t| t).collect();
        if times.len() < tasks.len().min(2) {
            return Err(Error::stopped());
        }
        let (all, timed, sum) =
            (self.tasks() as f64, times.len() as f64, times.iter().sum::<f64>());
        let variance = times.iter().map(|time| (time - sum / timed).powi(2)).sum::<f64>()
            / (timed - 1.0).max(1.0);
        let (cpu_seconds, reach) =
            (all * sum / timed, 1.96 * (all * (all - timed) * variance / timed).sqrt());
        Ok(Estimate {
            complete: times.len() == tasks.len(),
            tasks: self.tasks(),
            sampled: times.len() as u64,
            cpu_seconds,
            interval: [(cpu_seconds - reach).max(sum), cpu_seconds + reach],
        })
    }

    /// Tells `done` each task's place in `tasks`, its finding and its seconds. Being stopped is no error.
    fn share_out(
        &self,
        tasks: &[u64],
        control: &Control,
        done: impl Fn(usize, Finding, f64) -> Result<()> + Sync,
    ) -> Result<()> {
        control.begin(tasks.len() as u64);
        let queue = Mutex::new(tasks.iter().enumerate());
        let queue = || queue.lock().expect("no task panics");
        let next = || queue().next();
        let outcomes = parallel::map(0..parallel::threads().min(tasks.len()), |_| {
            let outcome = std::iter::from_fn(next).try_for_each(|(place, &task)| {
                let start = thread_seconds();
                let finding = self.task(task, &control.aside())?;
                control.advance(1);
                done(place, finding, thread_seconds() - start)
            });
            outcome.inspect_err(|_| *queue() = [].iter().enumerate())
        });
        outcomes
            .into_iter()
            .find(|o| o.as_ref().is_err_and(|e| e.kind() != ErrorKind::Stopped))
            .unwrap_or(Ok(()))
    }
}

fn check_boards(boards: usize) -> Result<()> {
    if boards > BOARDS {
        refuse!("the answer is past the limit of a million boards; ask for a higher score");
    }
    Ok(())
}

/// This thread's CPU time where the system tells it, so that a busy machine does not inflate it.
fn thread_seconds() -> f64 {
    #[cfg(target_os = "linux")]
    {
        let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
        time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
    }
    #[cfg(not(target_os = "linux"))]
    {
        static START: std::sync::OnceLock<web_time::Instant> = std::sync::OnceLock::new();
        START.get_or_init(web_time::Instant::now).elapsed().as_secs_f64()
    }
}
