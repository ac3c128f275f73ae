//! Every job of docs/performance.md that needs no peer, with its answer checked.
//!
//! Whole processes take turns, and the least CPU time of each counts. `cargo bench -- score` runs
//! only the jobs whose names hold that word. The long ones run only when they are named in full,
//! and `cargo bench -- sweep` runs the [sweep] alone.

mod checks;
mod inputs;
mod jobs;
mod measure;
mod plain;
mod subtasks;
mod sweep;
mod timing;

use std::path::Path;

use crate::jobs::{JOBS, Job};

fn main() {
    let mut arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, subtask @ ..] = &arguments[..]
        && flag == subtasks::FLAG
    {
        return subtasks::serve(subtask);
    }
    // `cargo test --all-targets` runs this program too, but without the flag.
    if arguments.iter().any(|argument| argument == "--bench") {
        arguments.retain(|argument| argument != "--bench");
        run_jobs(&arguments);
    }
}

fn run_jobs(filters: &[String]) {
    let word_list = if inputs::uses_enable2k() { "ENABLE2K" } else { "the built-in one" };
    println!("The word list is {word_list}.");

    let first_folder = std::env::current_dir().unwrap();
    let work_folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&work_folder).unwrap();
    for job in JOBS.iter().filter(|job| is_selected(job, filters)) {
        assert!(!job.is_long() || inputs::uses_enable2k(), "{} needs TILEWISE_DATA", job.name);
        for file in job.input_files().filter(|file| !Path::new(file).exists()) {
            subtasks::make_input(file);
        }
        timing::time(job);
    }
    if filters.is_empty() || filters.iter().any(|filter| filter == sweep::NAME) {
        sweep::run();
    }
    // Windows cannot remove a folder that a process is in.
    std::env::set_current_dir(first_folder).unwrap();
}

fn is_selected(job: &Job, filters: &[String]) -> bool {
    if job.is_long() {
        filters.iter().any(|filter| filter == job.name)
    } else {
        filters.is_empty() || filters.iter().any(|filter| job.name.contains(filter))
    }
}
