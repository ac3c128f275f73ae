//! `tilewise solve`.

mod compact;
mod listing;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use tilewise::render::printable;
use tilewise::words::{Order, Solution, Solver, Word};
use tilewise::{ErrorKind, Result};
use tilewise_requests::{self as requests, Context, SolveAnswer, choices};

use crate::options::{CommonFlag, GeometryFlags, GridFlags, WordFlags, one_of};
use crate::output::{self, Out};
use crate::save::save;
use crate::status::Status;

/// Find every word on a grid
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewise solve perslatgsineters
  tilewise solve pers/latg/sine/ters --show plastering
  tilewise solve perslatgsineters --rules word-hunt --compact
  tilewise solve board.csv --dict words.txt --rules word-hunt --sort points --top 20")]
pub struct Solve {
    /// A file, the grid itself, or - [default: standard input]
    grid: Option<OsString>,
    /// Print only the line SCORE LONGEST COUNT
    #[arg(long, conflicts_with_all = ["json", "show"])]
    summary: bool,
    /// Print one screen for a timed game: the best-scoring words, each with its path
    #[arg(long, conflicts_with_all = ["json", "show", "summary", "sort"])]
    compact: bool,
    #[arg(long, default_value_t, value_name = "ORDER", help = format!("The order of the words: {}", one_of(&choices::all().sort)))]
    sort: Order,
    /// List only the first N words
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Draw this word's path on the board
    #[arg(long, value_name = "WORD")]
    show: Option<String>,
    /// Draw the board to a file: with the path of --show, or else with the words that use each tile
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    common: CommonFlag,
    #[command(flatten)]
    grid_flags: GridFlags,
    #[command(flatten)]
    words: WordFlags,
    #[command(flatten)]
    geometry: GeometryFlags,
}

impl Solve {
    pub fn run(self, context: &Context, out: &mut Out) -> Result<Status> {
        let request = requests::Solve {
            grid: self.grid_flags.options(self.grid)?,
            word_options: self.common.added_to(self.words.options(self.geometry.options())),
            sort: self.sort,
            top: self.top,
            show: self.show.clone(),
        };
        let answer = request.run(context)?;
        let is_complete = answer.solution.is_complete();
        let lacks_shown_word = self.show.is_some() && answer.shown().is_none();

        let prints_text = !self.summary && !self.compact && !out.wants_json;
        let tile_uses = match &self.svg {
            _ if self.show.is_some() || !is_complete => Vec::new(),
            Some(_) => answer.tile_uses()?,
            None if prints_text => tile_uses_if_quick(&answer)?,
            None => Vec::new(),
        };
        if let Some(file) = &self.svg
            && !lacks_shown_word
        {
            save(file, &answer.svg(&tile_uses)?)?;
        }
        if self.summary {
            print_summary(&answer.solution, out)?;
        } else if out.wants_json {
            out.json(&answer.report())?;
        } else if self.compact {
            compact::print(&answer, self.top, out)?;
        } else {
            listing::print(&answer, self.sort, &tile_uses, out)?;
        }
        if let Some(word) = self.show
            && lacks_shown_word
            && is_complete
        {
            output::error(format!(
                "\"{word}\" is not among the words that these rules allow on this board"
            ));
            return Ok(Status::No);
        }
        Ok(Status::of(is_complete))
    }
}

/// The uses of each tile, or none at all if they would be inexact or the time runs out.
fn tile_uses_if_quick(answer: &SolveAnswer) -> Result<Vec<usize>> {
    if answer.grid.size().cells() > Solver::EXACT_USES {
        return Ok(Vec::new());
    }
    match answer.tile_uses() {
        Err(error) if error.kind() == ErrorKind::Stopped => Ok(Vec::new()),
        uses => uses,
    }
}

fn print_summary(solution: &Solution, out: &mut Out) -> Result<()> {
    let longest = printable(solution.longest().map_or("-", Word::text));
    let label = if solution.is_complete() { "" } else { " (partial)" };
    Ok(writeln!(out, "{} {longest} {}{label}", solution.score(), solution.count())?)
}
