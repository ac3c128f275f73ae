//! `tilewise check`.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use tilewise::render::printable;
use tilewise::{Cell, Error, Result};
use tilewise_requests::{CheckReport, Context, Source};

use crate::cell_names::{cell_name, parse_path};
use crate::options::PuzzleFlags;
use crate::output::{Out, joined, plural};
use crate::status::Status;

/// Check a player's path: its word and points, or the reason why it has none
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewise check ca/ts 0,0 0,1 1,0
  tilewise check ca/ts a1 b1 a2 --common english --json
  tilewise check board.txt --paths paths.txt --rules ruzzle

The exit status is 1 if a path spells no word.")]
pub struct Check {
    /// A file, the grid itself, or -
    grid: Option<OsString>,
    /// The path's cells: ROW,COLUMN from 0, or names such as a1, where the letter is the column
    cells: Vec<String>,
    /// Check many paths, one a line
    #[arg(long, value_name = "FILE")]
    paths: Option<PathBuf>,
    #[command(flatten)]
    puzzle: PuzzleFlags,
}

impl Check {
    pub fn run(self, context: &Context, out: &mut Out) -> Result<Status> {
        let (request, cells) = self.puzzle.request(self.grid, self.cells)?;
        let paths = match self.paths {
            None if !cells.is_empty() => vec![parse_path(&cells.join(" "))?],
            Some(file) if cells.is_empty() => Source::File { file }.parse(context, parse_paths)?,
            _ => {
                return Err(Error::input(
                    "give one path after the grid, as in 0,0 0,1 1,0, or many with --paths",
                ));
            }
        };
        let puzzle = request.run(context)?;
        let mut status = Status::Done;
        for path in paths {
            let report = CheckReport::new(&puzzle, &path);
            if report.word.is_none() {
                status = Status::No;
            }
            if out.wants_json {
                out.json(&report)?;
            } else {
                writeln!(out, "{}", printable(&describe(&report)))?;
            }
        }
        Ok(status)
    }
}

fn parse_paths(text: String) -> Result<Vec<Vec<Cell>>> {
    let text = text.replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r']));
    let filled = lines.filter(|(_, line)| !line.trim().is_empty());
    filled.map(|(number, line)| parse_path(line).map_err(|error| error.at_line(number))).collect()
}

fn describe(report: &CheckReport) -> String {
    let Some(word) = report.word else {
        let reason = report.reason.as_deref().unwrap_or_default();
        return match report.cell {
            Some(cell) => format!("refused: {reason}, at {} {cell}", cell_name(cell)),
            None => format!("refused: {reason}"),
        };
    };
    let mut text = format!("{word}, {}", plural(report.points, "point"));
    if !report.common {
        text += ", a bonus word";
    }
    if !report.others.is_empty() {
        text += &format!("; also {}", joined(report.others.iter().map(|other| other.word), ", "));
    }
    text
}
