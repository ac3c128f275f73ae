//! Work that this program does in a second copy of itself.
//!
//! The plain methods are timed as whole processes, as the command is. The other subtasks need much
//! memory, which would count in the peak of every later child if this process had used it.

use std::process::Command;

use crate::jobs::{JOBS, Job};
use crate::measure::{Measurement, measure};
use crate::plain::{self, WordSearch};
use crate::{checks, inputs, sweep};

/// The first argument of the second copy.
pub const FLAG: &str = "--subtask";
const ANSWER_FILE: &str = "answer";

pub fn make_input(file: &str) {
    run(["make-input", file]);
}

pub fn run_plain_method(job: &Job) -> Measurement {
    run(["plain-method", job.name])
}

/// How many nodes of the trie the plain method visits on a `score` job.
pub fn count_trie_steps(job: &Job) -> u64 {
    run(["count-trie-steps", job.name]).output.parse().unwrap()
}

/// Panics unless the answer is what [`checks::check_answer`] expects.
pub fn check_answer(job: &Job, answer: &Measurement) {
    std::fs::copy(&answer.output_file, ANSWER_FILE).unwrap();
    run(["check-answer", job.name]);
}

/// Runs a subtask that [`serve`] knows, on the job, case or file of the name after it.
pub fn run(subtask: [&str; 2]) -> Measurement {
    measure(Command::new(std::env::current_exe().unwrap()).arg(FLAG).args(subtask))
}

/// Does the subtask that the arguments after [`FLAG`] name.
pub fn serve(arguments: &[String]) {
    let [subtask, name] = arguments else { panic!("{arguments:?} is no subtask") };
    match subtask.as_str() {
        "make-input" => return std::fs::write(name, inputs::make(name)).unwrap(),
        "make-sweep-input" => return sweep::make_input(name),
        "sweep-plain-method" => return print!("{}", sweep::plain_answer(name)),
        _ => {}
    }
    let job = JOBS.iter().find(|job| job.name == name).unwrap();
    let read = |file| std::fs::read_to_string(file).unwrap();
    let files: Vec<String> = job.input_files().map(read).collect();
    match (subtask.as_str(), &files[..]) {
        ("plain-method", _) => print!("{}", plain::answer(job.subcommand(), &files)),
        ("check-answer", [input]) => checks::check_answer(job, input, &read(ANSWER_FILE)),
        ("count-trie-steps", [word_list, boards]) => {
            let mut search = WordSearch::boggle(word_list);
            for board in boards.lines() {
                search.words(board);
            }
            print!("{}", search.steps());
        }
        _ => panic!("{arguments:?} is no subtask"),
    }
}
