//! `tilewise contest stress`.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use tilewise::Result;
use tilewise::contest::{self, Counterexample};
use tilewise::render::printable;
use tilewise_requests::{Context, Source};

use super::GeneratedInput;
use crate::options::parse_seconds;
use crate::output::{self, Out, plural};
use crate::program::Program;
use crate::status::Status;

/// The most lines that are shown of an output, or of a large input.
const SHOWN_LINES: usize = 40;
/// The most bytes that are shown of a line.
const SHOWN_LINE_BYTES: usize = 300;
/// An input of up to this many bytes is shown whole.
const SMALL_INPUT_BYTES: usize = 10_000;

#[derive(clap::Args)]
pub struct Stress {
    #[command(flatten)]
    inputs: GeneratedInput,
    /// How many inputs to try
    #[arg(long, default_value_t = 1000, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: u64,
    /// The time that your program has for each
    #[arg(long, default_value = "2", value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Duration,
    /// Start from this input of your own
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Your program and its arguments
    #[arg(last = true, required = true, value_name = "CMD")]
    command: Vec<OsString>,
}

impl Stress {
    pub fn run(self, context: &Context, out: &mut Out) -> Result<Status> {
        let GeneratedInput { problem, size } = self.inputs;
        let mut stress = contest::Stress::new(problem).scale(size).cases(self.cases);
        if let Some(file) = self.input {
            stress = Source::File { file }.parse(context, |text| stress.input(&text))?;
        }
        let stress = stress.seed(context.pick_seed());
        let control = context.start_clock(None);
        let program = Program { command: &self.command, timeout: self.timeout, control: &control };
        let run_all = || stress.run(|input| Ok(program.run(input)?), &control);
        let report = context.watch(&control, "cases", run_all)?;

        match &report.counterexample {
            _ if out.wants_json => out.json(&report)?,
            Some(counterexample) => print(report.cases, counterexample, out)?,
            None => writeln!(out, "No counterexample in {}.", plural(report.cases, "case"))?,
        }
        Ok(if report.counterexample.is_some() { Status::No } else { Status::of(report.complete) })
    }
}

fn print(case: u64, found: &Counterexample, out: &mut Out) -> Result<()> {
    let is_small = found.input.len() <= SMALL_INPUT_BYTES;
    writeln!(out, "{}", out.bold(format!("Case {case}: {}", found.verdict)))?;
    print_section("Input", &found.input, if is_small { usize::MAX } else { SHOWN_LINES }, out)?;
    print_section("Expected", &found.expected, SHOWN_LINES, out)?;
    print_section("Your program printed", &found.actual, SHOWN_LINES, out)?;
    print_section("Why", &found.explanation, usize::MAX, out)?;
    if !is_small {
        output::note("the input stayed large; --json prints it for a script to save");
    }
    Ok(())
}

fn print_section(heading: &str, text: &str, most_lines: usize, out: &mut Out) -> Result<()> {
    writeln!(out, "\n{}", out.bold(format!("{heading}:")))?;
    for line in text.lines().take(most_lines) {
        writeln!(out, "{}", printable(&line[..line.floor_char_boundary(SHOWN_LINE_BYTES)]))?;
    }
    let lines = text.lines().count();
    if lines == 0 {
        writeln!(out, "(nothing)")?;
    } else if lines > most_lines {
        writeln!(out, "… and {}", plural(lines - most_lines, "more line"))?;
    }
    Ok(())
}
