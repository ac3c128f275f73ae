//! The `tilewise` command. It reads options, calls the library, and prints.

mod board;
mod commands;
mod failure;
mod interrupt;
mod options;
mod output;
mod program;
mod progress;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use clap::error::{ContextKind, ContextValue, ErrorKind};

use crate::commands::Command;
use crate::failure::{Failure, Result, Status};
use crate::options::Common;
use crate::output::Out;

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
    common: Common,
}

fn main() -> ExitCode {
    let mut out = Out::new();
    let outcome = run(std::env::args_os().collect(), &mut out);
    let flushed = out.finish();
    let status = outcome.and_then(|status| flushed.map(|()| status));
    ExitCode::from(status.unwrap_or_else(Failure::report) as u8)
}

fn run(arguments: Vec<OsString>, out: &mut Out) -> Result<Status> {
    options::refuse_spaced_wrap(&arguments)?;
    let Cli { command, common } = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(usage) => return explain(&usage, out),
    };
    tilewise::kernel()?;
    common.start_threads()?;
    let is_one_value = common.json && !command.prints_a_batch();
    let outcome = command.run(&common, out);
    if is_one_value && outcome.as_ref().is_err_and(Failure::is_stop) {
        out.json(&serde_json::json!({ "complete": false }))?;
    }
    outcome
}

/// Prints the help or the version that was asked for, or else what is wrong with the arguments.
fn explain(usage: &clap::Error, out: &mut Out) -> Result<Status> {
    if !usage.use_stderr() {
        return Ok(out.checked(usage.print()).map(|()| Status::Done)?);
    }
    // The message may quote an argument, which must not steer the terminal.
    let text = usage.render().to_string();
    let lines: Vec<_> = text.lines().map(tilewise::render::printable).collect();
    // If standard error is closed, there is nobody left to tell.
    let _ = match lines.iter().eq(text.lines()) {
        true => usage.print(),
        false => writeln!(std::io::stderr(), "{}", lines.join("\n")),
    };
    if let Some(ContextValue::String(extra)) = usage.get(ContextKind::InvalidArg)
        && usage.kind() == ErrorKind::UnknownArgument
        && !extra.starts_with('-')
    {
        output::note("a grid with spaces needs quotes, and a program to test goes after --");
    }
    Ok(Status::BadInput)
}
