//! Looks for cliffs: seeded inputs of many kinds, each timed beside the plain method.
//!
//! A case is known by its name, such as `score-7`, from which a second copy of this program makes
//! its files or gives its answer.

mod patterns;
mod word_cases;

use std::process::Command;

use self::patterns::PATTERNS;
use self::word_cases::WordCase;
use crate::checks::json;
use crate::measure::measure;
use crate::{plain, subtasks};

pub const NAME: &str = "sweep";
const ROUNDS: usize = 2;
const WORD_CASES: usize = 40;

/// Times every case, and prints the worst of each subcommand.
pub fn run() {
    for (subcommand, cases) in
        [("score", WORD_CASES), ("count", PATTERNS.len()), ("swap", PATTERNS.len())]
    {
        let mut ratios: Vec<f64> = (0..cases).map(|number| time_case(subcommand, number)).collect();
        ratios.sort_by(f64::total_cmp);
        let worst = ratios[0];
        let median = ratios[cases / 2];
        println!(
            "{NAME}-{subcommand}: {cases} cases, the worst {worst:.1}x, the median {median:.1}x"
        );
    }
}

/// How many times as fast as the plain method Tilewise is. It panics if their answers differ.
fn time_case(subcommand: &str, number: usize) -> f64 {
    let name = format!("{subcommand}-{number}");
    subtasks::run(["make-sweep-input", &name]);
    let (arguments, description) = match subcommand {
        "score" => {
            let case = WordCase::new(number);
            (case.arguments(), case.to_string())
        }
        "count" => ("count --wrap grid --queries strings".into(), PATTERNS[number].name.into()),
        _ => ("swap --json grid".into(), PATTERNS[number].name.into()),
    };
    let mut seconds = f64::INFINITY;
    let mut plain_seconds = f64::INFINITY;
    for _ in 0..ROUNDS {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilewise"));
        let mut run = measure(command.args(arguments.split(' ')).arg("--threads=1"));
        let plain = subtasks::run(["sweep-plain-method", &name]);
        if subcommand == "swap" {
            run.output = json(&run.output)["length"].to_string();
        }
        assert_eq!(run.output, plain.output, "{name}: the plain method disagrees");
        seconds = seconds.min(run.cpu_seconds);
        plain_seconds = plain_seconds.min(plain.cpu_seconds);
    }
    let ratio = plain_seconds / seconds;
    println!("{NAME}-{name:9} {:7.1} ms {ratio:5.1}x  {description}", seconds * 1e3);
    ratio
}

/// Writes the files of the case with this name.
pub fn make_input(name: &str) {
    match parse(name) {
        ("score", number) => WordCase::new(number).write_files(),
        ("count", number) => PATTERNS[number].write_count_files(),
        (_, number) => PATTERNS[number].write_swap_file(),
    }
}

/// The plain method's output for the case with this name, whose files have been written.
pub fn plain_answer(name: &str) -> String {
    let read = |file| std::fs::read_to_string(file).unwrap();
    match parse(name) {
        ("score", number) => WordCase::new(number).plain_answer(&read("list"), &read("boards")),
        ("count", _) => plain::answer("count", &[read("grid"), read("strings")]),
        _ => plain::answer("swap", &[read("grid")]),
    }
}

fn parse(name: &str) -> (&str, usize) {
    let (subcommand, number) = name.split_once('-').unwrap();
    (subcommand, number.parse().unwrap())
}
