//! Predicts the time of a whole proof from a sample of its tasks.

use std::sync::Mutex;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Prover;
use super::board_class::BoardClass;
use super::class_search::ClassPlan;
use super::cost_model::CostModel;
use super::threads::run_on_all_threads;
use crate::error::refuse;
use crate::random::{Random, stream};
use crate::{Control, Error, Result};

/// A variance needs two tasks.
const MIN_SAMPLE: usize = 2;
/// The standard errors on each side of a 95% confidence interval.
const Z_95: f64 = 1.96;

/// How long a whole proof would take, as predicted from a random sample of its tasks.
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
    /// A 95% interval for it. A small sample, or one that was stopped, tends to err low.
    pub interval: [f64; 2],
}

impl Estimate {
    /// Each of `guesses` is one task's time, over the chance that a draw had of being that task.
    fn from_guesses(guesses: &[f64], tasks: u64, complete: bool) -> Self {
        let count = guesses.len() as f64;
        let cpu_seconds = guesses.iter().sum::<f64>() / count;
        let squared_deviations: f64 =
            guesses.iter().map(|guess| (guess - cpu_seconds).powi(2)).sum();
        let variance = squared_deviations / (count - 1.0).max(1.0);
        let is_exact = guesses.len() as u64 == tasks;
        let margin = if is_exact { 0.0 } else { Z_95 * (variance / count).sqrt() };
        let interval = [(cpu_seconds - margin).max(0.0), cpu_seconds + margin];
        Self { complete, tasks, sampled: guesses.len() as u64, cpu_seconds, interval }
    }
}

/// A task to time.
pub(super) struct Draw {
    pub class: BoardClass,
    /// The chance that a draw is this task.
    pub chance: f64,
}

impl Prover {
    /// Times up to `sample` random tasks, and predicts the time of them all. It draws the tasks that
    /// look costly more often, and times only one piece of a large task.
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
        if sample < MIN_SAMPLE as u64 {
            refuse!("an estimate needs a sample of at least {MIN_SAMPLE} tasks");
        }
        let tasks = self.tasks.classes.len();
        let draws = self.draw_tasks(sample, &mut stream(seed, 0));
        let guesses = Mutex::new(vec![None; draws.len()]);
        run_on_all_threads(draws.len(), control, |place, control| {
            let Draw { class, chance } = &draws[place];
            let seconds = if sample >= tasks {
                self.time_whole(class, control)?
            } else {
                self.time_by_one_piece(*class, &mut stream(seed, 1 + place as u64), control)?
            };
            guesses.lock().expect("no task panics")[place] = Some(seconds / chance);
            Ok(())
        })?;
        // Tasks that overtook a stopped one are likely to be short, so they are left out.
        let guesses = guesses.into_inner().expect("no task panics");
        let guesses: Vec<f64> = guesses.into_iter().map_while(|guess| guess).collect();
        if guesses.len() < draws.len().min(MIN_SAMPLE) {
            return Err(Error::stopped());
        }
        Ok(Estimate::from_guesses(&guesses, tasks, guesses.len() == draws.len()))
    }

    /// The sample, in random order. If it can hold every task, it has each once.
    pub(super) fn draw_tasks(&self, sample: u64, random: &mut Random) -> Vec<Draw> {
        let classes = self.tasks.classes.iter();
        let tasks = self.tasks.classes.len();
        let mut draws: Vec<Draw> = if sample >= tasks {
            classes.map(|class| Draw { class, chance: 1.0 / tasks as f64 }).collect()
        } else {
            let mut model = CostModel::new(&self.searcher.space, &self.symbol_counts);
            draw_by_cost(classes.map(|class| (model.cost(&class), class)).collect(), sample, random)
        };
        draws.shuffle(random);
        draws
    }

    fn time_whole(&self, class: &BoardClass, control: &Control) -> Result<f64> {
        let start = thread_seconds();
        self.boards_in(class, control)?;
        Ok(thread_seconds() - start)
    }

    /// Predicts a task's time as Knuth estimates a search tree: wherever the class is split, it
    /// follows one half at random, and counts that half twice.
    fn time_by_one_piece(
        &self,
        class: BoardClass,
        random: &mut Random,
        control: &Control,
    ) -> Result<f64> {
        control.check()?;
        let start = thread_seconds();
        match self.searcher.plan(&class) {
            ClassPlan::Split(halves) => {
                let planning = thread_seconds() - start;
                let half = halves[random.random_range(0..2)];
                Ok(planning + 2.0 * self.time_by_one_piece(half, random, control)?)
            }
            ClassPlan::Search(tiers) => {
                self.boards_found_by(
                    |scratch, on_survivor| {
                        self.searcher.search_piece(&class, &tiers, scratch, control, on_survivor)
                    },
                    control,
                )?;
                Ok(thread_seconds() - start)
            }
        }
    }
}

/// Lines the tasks up by predicted cost, cuts the line into `sample` stretches of equal cost, and
/// draws one task from each. So cheap and costly tasks both get their fair share of the draws.
fn draw_by_cost(mut tasks: Vec<(f64, BoardClass)>, sample: u64, random: &mut Random) -> Vec<Draw> {
    tasks.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut total = 0.0;
    let mut costs_so_far = Vec::new();
    for (cost, _) in &tasks {
        total += cost;
        costs_so_far.push(total);
    }
    let draw = |stretch: u64| {
        let point = total * (stretch as f64 + random.random::<f64>()) / sample as f64;
        let place = costs_so_far.partition_point(|&cost| cost < point);
        let (cost, class) = tasks[place.min(tasks.len() - 1)];
        Draw { class, chance: cost / total }
    };
    (0..sample).map(draw).collect()
}

/// This thread's CPU time, so that a busy machine does not inflate an estimate.
#[cfg(target_os = "linux")]
fn thread_seconds() -> f64 {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}

/// The time on the clock, which stands in for this thread's CPU time.
#[cfg(not(target_os = "linux"))]
fn thread_seconds() -> f64 {
    static START: std::sync::OnceLock<web_time::Instant> = std::sync::OnceLock::new();
    START.get_or_init(web_time::Instant::now).elapsed().as_secs_f64()
}
