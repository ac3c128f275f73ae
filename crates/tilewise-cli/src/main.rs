//! The `tilewise` command. It turns its arguments into a request, runs that, and prints the answer.

mod cell_names;
mod commands;
mod drawing;
mod input;
mod interrupt;
mod options;
mod output;
mod program;
mod progress;
mod save;
mod signals;
mod status;
mod terminal;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use clap::error::{ContextKind, ContextValue};
use tilewise::{ErrorKind, Result};

use crate::commands::Command;
use crate::options::GeneralFlags;
use crate::output::Out;
use crate::program::supervisor;
use crate::status::Status;
use crate::terminal::Terminal;

/// Puzzles on a grid of tiles: word grids, walks and match-3, solved fast.
#[derive(Parser)]
#[command(
    name = "tilewise",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  tilewise solve perslatgsineters
  tilewise count --wrap aaa/aba/aaa aa
  tilewise swap CCP/CCP/PPC

Exit status: 0 done, 1 the answer is no, 2 bad usage or input, 3 stopped at the time limit.
Environment: NO_COLOR turns colour off, and TILEWISE_KERNEL forces a kernel."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    general: GeneralFlags,
}

fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    if arguments.get(1).is_some_and(|argument| argument == supervisor::ARGUMENT) {
        return supervisor::main();
    }
    let mut out = Out::new();
    let outcome = run(arguments, &mut out);
    let flushed = out.finish();
    let status = match (outcome, flushed) {
        (Ok(status), Ok(())) => status,
        // A "no" stands, even if its reasons could not be printed.
        (Ok(Status::No), Err(error)) => {
            status::report(&error);
            Status::No
        }
        (Err(error), _) | (_, Err(error)) => status::report(&error),
    };
    ExitCode::from(status as u8)
}

fn run(arguments: Vec<OsString>, out: &mut Out) -> Result<Status> {
    options::refuse_spaced_wrap(&arguments)?;
    let Cli { command, general } = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(usage) => return explain(&usage, out),
    };
    // A bad TILEWISE_KERNEL is refused even by the commands that use no kernel.
    tilewise::kernel()?;
    general.start_threads()?;
    out.wants_json = general.json;
    out.purpose = command.purpose_of_output();

    let terminal = Terminal { interrupt_stops_work: command.has_partial_result() };
    let prints_one_value = general.json && !command.prints_a_batch();
    let outcome = command.run(&general.context(&terminal), out);
    let was_stopped = outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Stopped);
    if prints_one_value && was_stopped {
        out.json(&serde_json::json!({ "complete": false }))?;
    }
    outcome
}

/// Prints the help or the version that was asked for, or else what is wrong with the arguments.
fn explain(usage: &clap::Error, out: &mut Out) -> Result<Status> {
    if !usage.use_stderr() {
        out.checked(usage.print())?;
        return Ok(Status::Done);
    }
    // The message may quote an argument, which must not steer the terminal.
    let text = usage.render().to_string();
    let safe_lines: Vec<_> = text.lines().map(tilewise::render::printable).collect();
    // If standard error is closed, there is nobody left to tell.
    let _ = if safe_lines.iter().eq(text.lines()) {
        usage.print()
    } else {
        writeln!(std::io::stderr(), "{}", safe_lines.join("\n"))
    };
    if let Some(ContextValue::String(extra)) = usage.get(ContextKind::InvalidArg)
        && usage.kind() == clap::error::ErrorKind::UnknownArgument
        && !extra.starts_with('-')
    {
        output::note("a grid with spaces needs quotes, and a program to test goes after --");
    }
    Ok(Status::BadInput)
}
