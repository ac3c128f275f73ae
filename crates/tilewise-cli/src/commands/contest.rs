use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;
use tilewise::ErrorKind;
use tilewise::contest::{Counterexample, Problem, Scale, Stress};
use tilewise::render::printable;

use crate::failure::{Result, Status};
use crate::options::{Common, Source, seconds};
use crate::output::{self, BOLD, Out, plural};
use crate::program::Program;
use crate::{interrupt, progress};

/// The most lines of an output that are shown.
const SHOWN_LINES: usize = 40;

/// Answer, check and stress-test the three contest problems
#[derive(clap::Subcommand)]
pub enum Contest {
    /// Print the judge's exact output
    #[command(after_help = "Example:\n  tilewise contest solve boggle input.txt")]
    Solve(Input),
    /// Check an input against the statement's layout and bounds
    #[command(after_help = "Example:\n  tilewise contest validate 3085 input.txt")]
    Validate(Input),
    /// Print a legal input
    #[command(after_help = "Example:\n  tilewise contest generate walks --size max --seed 7")]
    Generate(Family),
    /// Run your program on legal inputs until it fails, and shrink that input
    #[command(after_help = "\
Examples:
  tilewise contest stress candy -- python3 solution.py
  tilewise contest stress boggle --size max --timeout 10 --cases 5 -- ./solution")]
    Stress(StressOptions),
}

#[derive(clap::Args)]
pub struct Input {
    /// boggle, walks or candy; or 9202, 20166 or 3085
    problem: Problem,
    /// The input [default: standard input]
    file: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Family {
    /// boggle, walks or candy; or 9202, 20166 or 3085
    problem: Problem,
    /// small, or max for the largest that the statement allows
    #[arg(long, default_value = "small")]
    size: Scale,
}

#[derive(clap::Args)]
pub struct StressOptions {
    #[command(flatten)]
    family: Family,
    /// How many inputs to try
    #[arg(long, default_value_t = 1000, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: u64,
    /// The time that your program has for each
    #[arg(long, default_value = "2", value_name = "SECONDS", value_parser = seconds)]
    timeout: Duration,
    /// Start from this input of your own
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Your program and its arguments
    #[arg(last = true, required = true, value_name = "CMD")]
    command: Vec<OsString>,
}

impl Contest {
    pub fn run(self, common: &Common, out: &mut Out) -> Result<Status> {
        let (key, text) = match self {
            Self::Stress(options) => return options.run(common, out),
            Self::Validate(input) => return input.validate(common, out),
            Self::Generate(Family { problem, size }) => {
                ("input", problem.generate(size, common.seed()))
            }
            Self::Solve(Input { problem, file }) => {
                ("output", Source::new(file.as_deref()).parse(common, |text| problem.solve(&text))?)
            }
        };
        if common.json {
            out.json(&json!({ key: text }))?
        } else {
            out.write_all(text.as_bytes())?
        }
        Ok(Status::Done)
    }
}

impl Input {
    fn validate(self, common: &Common, out: &mut Out) -> Result<Status> {
        let source = Source::new(self.file.as_deref());
        let verdict = source.parse(common, |text| match self.problem.validate(&text) {
            Err(error) if error.kind() != ErrorKind::Impossible => Err(error),
            verdict => Ok(verdict),
        })?;
        if common.json {
            let fault = verdict.as_ref().err();
            let (line, cause) =
                (fault.and_then(|fault| fault.line()), fault.map(ToString::to_string));
            out.json(&json!({ "legal": verdict.is_ok(), "line": line, "cause": cause }))?;
        }
        source.note(&verdict.map_err(|error| source.blame(error))?);
        Ok(Status::Done)
    }
}

impl StressOptions {
    fn run(self, common: &Common, out: &mut Out) -> Result<Status> {
        let mut stress = Stress::new(self.family.problem).scale(self.family.size).cases(self.cases);
        if let Some(path) = &self.input {
            stress = Source::new(Some(path)).parse(common, |text| stress.input(&text))?;
        }
        let (stress, control) = (stress.seed(common.seed()), common.control(None));
        interrupt::stops(&control);
        let program = Program { command: &self.command, timeout: self.timeout, control: &control };
        let report = progress::watch(&control, "cases", || {
            stress.run(|input| Ok(program.run(input)?), &control)
        })?;
        match &report.counterexample {
            _ if common.json => out.json(&report)?,
            Some(counterexample) => print(report.cases, counterexample, out)?,
            None => writeln!(out, "No counterexample in {}.", plural(report.cases, "case"))?,
        }
        if report.counterexample.as_ref().is_some_and(|found| found.input.len() > 10_000)
            && !common.json
        {
            output::note("the input stayed large; --json prints it for a script to save");
        }
        Ok(if report.counterexample.is_some() { Status::No } else { Status::of(report.complete) })
    }
}

fn print(case: u64, found: &Counterexample, out: &mut Out) -> Result<()> {
    writeln!(out, "{}", out.paint(BOLD, &format!("Case {case}: {}", found.verdict)))?;
    let parts = [
        ("Input", &found.input, if found.input.len() > 10_000 { SHOWN_LINES } else { usize::MAX }),
        ("Expected", &found.expected, SHOWN_LINES),
        ("Your program printed", &found.actual, SHOWN_LINES),
        ("Why", &found.explanation, usize::MAX),
    ];
    for (heading, text, most) in parts {
        writeln!(out, "\n{}", out.paint(BOLD, &format!("{heading}:")))?;
        for line in text.lines().take(most) {
            writeln!(out, "{}", printable(&line[..line.floor_char_boundary(300)]))?;
        }
        match text.lines().count() {
            0 => writeln!(out, "(nothing)")?,
            lines if lines > most => writeln!(out, "… and {}", plural(lines - most, "more line"))?,
            _ => {}
        }
    }
    Ok(())
}
