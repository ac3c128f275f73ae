use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;
use tilewise::render::{Picture, printable};
use tilewise::words::{Order, Solution, Word};
use tilewise::{Cell, ErrorKind, Grid, GridReader};

use crate::board::{self, Drawing};
use crate::failure::{Result, Status};
use crate::options::{Common, GeometryOptions, GridOptions, WordOptions};
use crate::output::{self, BOLD, Out, plural};
use crate::progress;

/// The most unused tiles that are named.
const UNUSED_NAMED: usize = 12;
/// On a grid of more cells, the library tells the uses of one path a word, and not of all paths.
const EXACT_USES: usize = 400;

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
    /// The order of the words: length, points or alpha
    #[arg(long, default_value = "length", value_name = "ORDER")]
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
    source: GridOptions,
    #[command(flatten)]
    words: WordOptions,
    #[command(flatten)]
    geometry: GeometryOptions,
}

#[derive(Serialize)]
struct Report<'a> {
    score: u64,
    count: usize,
    longest: Option<&'a str>,
    complete: bool,
    words: Vec<Word<'a>>,
    /// The word of `--show`.
    #[serde(skip_serializing_if = "Option::is_none")]
    shown: Option<Option<Word<'a>>>,
    /// The words of `--word` that were not found.
    #[serde(skip_serializing_if = "Option::is_none")]
    absent: Option<Vec<&'a str>>,
}

impl Solve {
    pub fn run(self, common: &Common, out: &mut Out) -> Result<Status> {
        let grid = self.source.read(self.grid.as_deref(), GridReader::new(), common)?;
        let solver = self.words.solver(self.geometry.get(), common)?;
        let mut tiles = grid.cells().filter_map(|cell| grid.tile(cell));
        let as_text = !self.summary && !common.json;
        if as_text && board::fits(&grid) && tiles.any(|t| solver.rules().spelling(t) != t.text()) {
            output::note("under these rules a lone Q reads as Qu; write [q] for a bare Q");
        }
        let control = common.control(Some(60));
        let solution = progress::watch(&control, "words", || solver.solve(&grid, &control))?;
        let shown = self.show.as_ref().and_then(|word| solution.word(word));
        let is_missing = self.show.is_some() && shown.is_none();

        let wants_uses = self.show.is_none()
            && (self.svg.is_some() || as_text && grid.size().cells() <= EXACT_USES);
        let uses = match (wants_uses && solution.is_complete())
            .then(|| solver.tile_uses(&grid, &solution, &control))
        {
            Some(Err(error)) if error.kind() == ErrorKind::Stopped && self.svg.is_none() => None,
            uses => uses.transpose()?,
        };
        if let Some(file) = self.svg.as_ref().filter(|_| !is_missing) {
            let picture = Picture::new(&grid).geometry(self.geometry.get());
            let picture = picture.path(&shown.map(Word::path).unwrap_or_default());
            output::save(file, &picture.counts(uses.as_deref().unwrap_or_default()).to_svg()?)?;
        }
        if self.summary {
            let longest = printable(solution.longest().map_or("-", Word::text));
            let label = if solution.is_complete() { "" } else { " (partial)" };
            writeln!(out, "{} {longest} {}{label}", solution.score(), solution.count())?;
        } else if common.json {
            out.json(&self.report(&solution, shown))?;
        } else {
            self.print(&grid, &self.report(&solution, shown), uses.as_deref(), out)?;
        }
        if let Some(word) = self.show.as_ref().filter(|_| is_missing && solution.is_complete()) {
            output::error(format!(
                "\"{word}\" is not among the words that these rules allow on this board"
            ));
            return Ok(Status::No);
        }
        Ok(Status::of(solution.is_complete()))
    }

    fn report<'a>(&'a self, solution: &'a Solution, shown: Option<Word<'a>>) -> Report<'a> {
        let mut words = solution.words(self.sort);
        words.truncate(self.top.unwrap_or(usize::MAX));
        let asked = self.words.word.iter().map(String::as_str);
        Report {
            score: solution.score(),
            count: solution.count(),
            longest: solution.longest().map(Word::text),
            complete: solution.is_complete(),
            words,
            shown: self.show.is_some().then_some(shown),
            absent: (asked.len() > 0)
                .then(|| asked.filter(|word| solution.word(word).is_none()).collect()),
        }
    }

    fn print(
        &self,
        grid: &Grid,
        report: &Report,
        uses: Option<&[usize]>,
        out: &mut Out,
    ) -> Result<()> {
        writeln!(out, "{}\n", out.paint(BOLD, &format!("{} board", grid.size())))?;
        let shown = report.shown.flatten();
        let path = shown.map(Word::path).unwrap_or_default();
        let drawing = Drawing::new(grid, self.geometry.get(), &path);
        if let Some(word) = shown {
            drawing.path(out, &path)?;
            let cells: Vec<_> = path.iter().map(Cell::to_string).collect();
            let (text, points) = (out.paint(BOLD, word.text()), plural(word.points(), "point"));
            writeln!(out, "\n{text}, {points}: {}\n", cells.join(" "))?;
        } else if board::fits(grid) {
            drawing.plain(out)?;
            writeln!(out)?;
        }
        if self.show.is_none() {
            self.print_words(&report.words, out)?;
            if report.words.len() < report.count {
                writeln!(
                    out,
                    "… and {}\n",
                    plural(report.count - report.words.len(), "more word")
                )?;
            }
        }
        if let Some(absent) = report.absent.as_ref().filter(|absent| !absent.is_empty()) {
            let label = if report.complete { "Absent" } else { "Not found in time" };
            writeln!(out, "{label}: {}", printable(&absent.join(", ")))?;
        }
        if let Some(uses) = uses.filter(|uses| report.count > 0 && uses.len() <= EXACT_USES) {
            let unused = grid.cells().zip(uses).filter(|(_, uses)| **uses == 0);
            let name = |(cell, _)| Some(format!("{} {cell}", grid.tile(cell)?.text()));
            let mut names: Vec<String> = unused.filter_map(name).collect();
            if names.len() > UNUSED_NAMED {
                let more = names.drain(UNUSED_NAMED..).len();
                names.push(format!("and {more} more"));
            }
            if !names.is_empty() {
                writeln!(out, "No word uses: {}", printable(&names.join(", ")))?;
            }
        }
        let label = if report.complete { "" } else { "Partial result: " };
        let totals =
            format!("{label}{}, {}", plural(report.count, "word"), plural(report.score, "point"));
        let longest = report.longest.map(|word| format!("; the longest is {}", printable(word)));
        Ok(writeln!(out, "{}{}", out.paint(BOLD, &totals), longest.unwrap_or_default())?)
    }

    fn print_words(&self, words: &[Word], out: &mut Out) -> Result<()> {
        let together = |a: &Word, b: &Word| match self.sort {
            Order::Length => a.length() == b.length(),
            Order::Points => a.points() == b.points(),
            _ => true,
        };
        for group in words.chunk_by(together) {
            let (first, count) = (group[0], plural(group.len(), "word"));
            let same_points = group.iter().all(|word| word.points() == first.points());
            let each = if group.len() > 1 { " each" } else { "" };
            let points =
                same_points.then(|| format!(", {}{each}", plural(first.points(), "point")));
            let heading = match self.sort {
                Order::Length => format!("{count} of {}", plural(first.length(), "letter")),
                _ => count,
            };
            writeln!(out, "{}{}", out.paint(BOLD, &heading), points.unwrap_or_default())?;
            let item = |word: &Word| match same_points {
                true => word.text().into(),
                false => format!("{} {}", word.text(), word.points()),
            };
            out.columns(&group.iter().map(item).collect::<Vec<_>>())?;
            writeln!(out)?;
        }
        Ok(())
    }
}
