//! `tilewise solve`.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use tilewise::render::printable;
use tilewise::words::{Order, Solution, Solver, Word};
use tilewise::{ErrorKind, Grid, Result};
use tilewise_requests::{self as requests, Context, SolveAnswer, SolveReport, choices};

use crate::drawing::{self, Drawing};
use crate::options::{GeometryFlags, GridFlags, WordFlags, one_of};
use crate::output::{self, Out, joined, plural};
use crate::save::save;
use crate::status::Status;

/// The most unused tiles that are named.
const NAMED_UNUSED_TILES: usize = 12;

/// Find every word on a grid
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewise solve perslatgsineters
  tilewise solve pers/latg/sine/ters --show plastering
  tilewise solve board.csv --dict words.txt --rules word-hunt --sort points --top 20")]
pub struct Solve {
    /// A file, the grid itself, or - [default: standard input]
    grid: Option<OsString>,
    /// Print only the line SCORE LONGEST COUNT
    #[arg(long, conflicts_with_all = ["json", "show"])]
    summary: bool,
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
            word_options: self.words.options(self.geometry.options()),
            sort: self.sort,
            top: self.top,
            show: self.show.clone(),
        };
        let answer = request.run(context)?;
        let is_complete = answer.solution.is_complete();
        let lacks_shown_word = self.show.is_some() && answer.shown().is_none();

        let prints_text = !self.summary && !out.wants_json;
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
        } else {
            print(&answer, self.sort, &tile_uses, out)?;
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

fn print(answer: &SolveAnswer, sort: Order, tile_uses: &[usize], out: &mut Out) -> Result<()> {
    let report = answer.report();
    print_board(answer, out)?;
    if report.shown.is_none() {
        print_words(&report, sort, out)?;
    }
    if let Some(absent) = &report.absent
        && !absent.is_empty()
    {
        let label = if report.complete { "Absent" } else { "Not found in time" };
        writeln!(out, "{label}: {}", printable(&absent.join(", ")))?;
    }
    if report.count > 0 && tile_uses.len() <= Solver::EXACT_USES {
        print_unused_tiles(&answer.grid, tile_uses, out)?;
    }
    let label = if report.complete { "" } else { "Partial result: " };
    let words = plural(report.count, "word");
    let points = plural(report.score, "point");
    write!(out, "{}", out.bold(format!("{label}{words}, {points}")))?;
    if let Some(longest) = report.longest {
        write!(out, "; the longest is {}", printable(longest))?;
    }
    Ok(writeln!(out)?)
}

/// Draws the board, with the path of the shown word if there is one.
fn print_board(answer: &SolveAnswer, out: &mut Out) -> Result<()> {
    let fits = drawing::fits(&answer.grid);
    if fits && let Some(note) = answer.spelling_note() {
        output::note(note);
    }
    out.board_heading(&answer.grid)?;
    if let Some(word) = answer.shown() {
        let path = word.path();
        Drawing::new(&answer.grid, answer.geometry(), &path).path(out, &path)?;
        let points = plural(word.points(), "point");
        writeln!(out, "\n{}, {points}: {}\n", out.bold(word.text()), joined(path, " "))?;
    } else if fits {
        Drawing::new(&answer.grid, answer.geometry(), &[]).plain(out)?;
        writeln!(out)?;
    }
    Ok(())
}

/// Lists the words in groups that tie in the order.
fn print_words(report: &SolveReport, sort: Order, out: &mut Out) -> Result<()> {
    let tie = |a: &Word, b: &Word| match sort {
        Order::Length => a.length() == b.length(),
        Order::Points => a.points() == b.points(),
        _ => true,
    };
    for group in report.words.chunk_by(tie) {
        print_group(group, sort, out)?;
    }
    let unlisted = report.count - report.words.len();
    if unlisted > 0 {
        writeln!(out, "… and {}\n", plural(unlisted, "more word"))?;
    }
    Ok(())
}

/// Points stand in the heading if they are all the same, and otherwise beside each word.
fn print_group(group: &[Word], sort: Order, out: &mut Out) -> Result<()> {
    let first = group[0];
    let mut heading = plural(group.len(), "word");
    if sort == Order::Length {
        heading += &format!(" of {}", plural(first.length(), "letter"));
    }
    write!(out, "{}", out.bold(heading))?;
    let items: Vec<String> = if group.iter().all(|word| word.points() == first.points()) {
        let each = if group.len() > 1 { " each" } else { "" };
        write!(out, ", {}{each}", plural(first.points(), "point"))?;
        group.iter().map(|word| word.text().into()).collect()
    } else {
        group.iter().map(|word| format!("{} {}", word.text(), word.points())).collect()
    };
    writeln!(out)?;
    out.columns(&items)?;
    Ok(writeln!(out)?)
}

fn print_unused_tiles(grid: &Grid, tile_uses: &[usize], out: &mut Out) -> Result<()> {
    let mut names = Vec::new();
    for (cell, &uses) in grid.cells().zip(tile_uses) {
        if let Some(tile) = grid.tile(cell)
            && uses == 0
        {
            names.push(format!("{} {cell}", tile.text()));
        }
    }
    if names.len() > NAMED_UNUSED_TILES {
        let unnamed = names.split_off(NAMED_UNUSED_TILES);
        names.push(format!("and {} more", unnamed.len()));
    }
    if !names.is_empty() {
        writeln!(out, "No word uses: {}", printable(&names.join(", ")))?;
    }
    Ok(())
}
