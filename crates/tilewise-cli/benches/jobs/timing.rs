//! Times a job, has its answers checked, and prints its line of figures.

use std::process::Command;

use crate::checks::{self, json};
use crate::jobs::{Expected, Job};
use crate::measure::{Measurement, measure};
use crate::subtasks;

const ROUNDS: usize = 5;
/// The one job that runs on every kernel. The others run on the fastest.
const KERNELS_JOB: &str = "score-dice-4";

pub fn time(job: &Job) {
    match job.expected {
        Expected::Optimum { seeds, .. } => time_search(job, seeds),
        Expected::Proof { .. } => time_search(job, 1),
        Expected::Estimate { .. } => {
            let estimate = run_tilewise(job, tilewise::kernel().unwrap(), 1, 1);
            subtasks::check_answer(job, &estimate);
            println!("{:20} {}", job.name, estimate.output.trim_end());
        }
        _ => time_in_rounds(job),
    }
}

fn run_tilewise(job: &Job, kernel: &str, threads: usize, seed: usize) -> Measurement {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilewise"));
    command.args(job.arguments()).env("TILEWISE_KERNEL", kernel);
    measure(command.args([format!("--threads={threads}"), format!("--seed={seed}")]))
}

/// A search's time varies with its seed, so the mean counts.
fn time_search(job: &Job, seeds: usize) {
    let mut runs = Vec::new();
    for seed in 1..=seeds {
        let run = run_tilewise(job, tilewise::kernel().unwrap(), 1, seed);
        subtasks::check_answer(job, &run);
        runs.push(run);
    }
    let seconds = runs.iter().map(|run| run.cpu_seconds).sum::<f64>() / seeds as f64;
    let megabytes = runs[0].peak_megabytes;
    let answer = json(&runs[0].output);
    let boards = answer["boards"].as_array().unwrap();
    println!(
        "{:29} {seconds:8.1} s  {megabytes:4} MB, mean of {seeds}; {} boards, the best {}",
        job.name,
        boards.len(),
        boards[0]["score"]
    );
}

/// One turn of each program that is compared.
struct Round {
    /// On one thread, the fastest kernel first.
    by_kernel: Vec<Measurement>,
    on_two_threads: Measurement,
    plain: Option<Measurement>,
}

impl Round {
    /// Panics unless every run gives the expected answer.
    fn run(job: &Job, kernels: &[&str]) -> Self {
        let by_kernel: Vec<_> =
            kernels.iter().map(|kernel| run_tilewise(job, kernel, 1, 1)).collect();
        let on_two_threads = run_tilewise(job, kernels[0], 2, 1);
        let plain = job.has_plain_method().then(|| subtasks::run_plain_method(job));

        let answer = &on_two_threads.output;
        for (kernel, run) in kernels.iter().zip(&by_kernel) {
            assert!(run.output == *answer, "{}: {kernel} differs from two threads", job.name);
        }
        match &plain {
            Some(plain) => checks::check_against_plain(job, answer, &plain.output),
            None => subtasks::check_answer(job, &on_two_threads),
        }
        Self { by_kernel, on_two_threads, plain }
    }
}

fn time_in_rounds(job: &Job) {
    let mut kernels = tilewise::kernels();
    kernels.reverse();
    if job.name != KERNELS_JOB {
        kernels.truncate(1);
    }
    let rounds: Vec<Round> = (0..ROUNDS).map(|_| Round::run(job, &kernels)).collect();
    let plain_seconds = least(rounds.iter().flat_map(|round| &round.plain), |run| run.cpu_seconds);
    let work = units_of_work(job);

    for (index, kernel) in kernels.iter().enumerate() {
        let runs = rounds.iter().map(|round| &round.by_kernel[index]);
        let seconds = least(runs.clone(), |run| run.cpu_seconds);
        let megabytes = rounds[0].by_kernel[index].peak_megabytes;
        print!("{:20} {kernel:8} {:8.1} ms {megabytes:4} MB", job.name, seconds * 1e3);
        if index == 0 {
            let paired_runs = rounds.iter().map(|round| &round.on_two_threads);
            let one_thread = least(runs, |run| run.wall_seconds);
            let two_threads = least(paired_runs, |run| run.wall_seconds);
            print!(", {:.1}x on two threads", one_thread / two_threads);
        }
        if job.has_plain_method() {
            let speedup = plain_seconds / seconds;
            print!(", {speedup:.1}x the plain method's {:.1} ms", plain_seconds * 1e3);
        }
        if let Some((count, unit)) = work {
            print!(", {:.1} ns a {unit}", seconds * 1e9 / count as f64);
        }
        println!();
    }
}

fn least<'a>(runs: impl Iterator<Item = &'a Measurement>, seconds: fn(&Measurement) -> f64) -> f64 {
    runs.map(seconds).fold(f64::INFINITY, f64::min)
}

/// How many steps or moves a job is made of, and their name.
fn units_of_work(job: &Job) -> Option<(u64, &'static str)> {
    match &job.expected {
        Expected::Playtest(figures) => Some((figures.moves_played, "move")),
        _ if job.subcommand() == "score" => Some((subtasks::count_trie_steps(job), "trie step")),
        _ => None,
    }
}
