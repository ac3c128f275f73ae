//! `tilewise hint`.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use tilewise::render::printable;
use tilewise::words::{Puzzle, TileHints};
use tilewise::{Geometry, Result};
use tilewise_requests::{
    Context, ListRole, ProgressReport, Source, WordList, WordOptions, defaults,
};

use crate::cell_names::cell_name;
use crate::drawing::{self, Drawing, Mark};
use crate::options::PuzzleFlags;
use crate::output::{self, BOLD, DIM, Out, joined, plural};
use crate::status::Status;

/// Say what is left to find on a board, and hint at one word
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewise hint ca/ts cat cats
  tilewise hint board.txt --common english --min-length 4 --found found.txt --reveal 2 --json")]
pub struct Hint {
    /// A file, the grid itself, or - [default: standard input]
    grid: Option<OsString>,
    /// The words that have been found
    #[arg(value_name = "WORD")]
    found_words: Vec<String>,
    /// A list of more that have been found
    #[arg(long, value_name = "FILE")]
    found: Option<PathBuf>,
    /// How many tiles of the next word to show
    #[arg(long, default_value_t = defaults::REVEALED_TILES, value_name = "N")]
    reveal: usize,
    #[command(flatten)]
    puzzle: PuzzleFlags,
}

impl Hint {
    pub fn run(self, context: &Context, out: &mut Out) -> Result<Status> {
        let (request, mut found) = self.puzzle.request(self.grid, self.found_words)?;
        if let Some(file) = self.found {
            let source = Source::File { file }.inlined(context)?;
            // At the start of a game the file is empty, which no other word list may be.
            if !matches!(&source, Source::Text { text, .. } if text.trim().is_empty()) {
                let list = WordList::Source(source);
                let any_column = WordOptions {
                    column: Some("all".into()),
                    skip_capitalized: false,
                    ..request.word_options.clone()
                };
                let list = any_column.load(&list, ListRole::Dictionary, context)?;
                found.extend(list.entries().map(String::from));
            }
        }
        let geometry = request.word_options.geometry.geometry();
        let puzzle = request.run(context)?;
        let report = ProgressReport::new(&puzzle, &found, self.reveal, context)?;
        if let [first, ..] = &report.progress.unknown[..] {
            let words = plural(report.progress.unknown.len(), "word");
            output::note(format!(
                "passed over {words} that this puzzle lacks, such as \"{first}\""
            ));
        }
        if out.wants_json {
            out.json(&report)?;
        } else {
            draw_tile_hints(&puzzle, geometry, &report.progress.tile_hints, out)?;
            print_what_is_left(&report, out)?;
        }
        Ok(Status::Done)
    }
}

fn draw_tile_hints(
    puzzle: &Puzzle,
    geometry: Geometry,
    hints: &TileHints,
    out: &mut Out,
) -> Result<()> {
    if !drawing::fits(puzzle.grid()) {
        return Ok(());
    }
    writeln!(out, "The words left that start on each tile / that use it:\n")?;
    let drawing = Drawing::new(puzzle.grid(), geometry, &[]).q_is_qu(puzzle.solution().q_is_qu());
    drawing.with_cell_names().marked(out, |cell| {
        match hints.starts[cell.row][cell.column].zip(hints.uses[cell.row][cell.column]) {
            Some((starts, uses)) if uses > 0 => Mark::after(format!(" {starts}/{uses} "), BOLD),
            _ => Mark::after("", DIM),
        }
    })?;
    Ok(writeln!(out)?)
}

fn print_what_is_left(
    ProgressReport { progress, hint }: &ProgressReport,
    out: &mut Out,
) -> Result<()> {
    let mut totals =
        format!("Found {} of {}", progress.found, plural(progress.found + progress.left, "word"));
    if progress.bonus_found > 0 {
        totals += &format!(", and {}", plural(progress.bonus_found, "bonus word"));
    }
    writeln!(out, "{}", out.bold(totals))?;
    for same in &progress.left_by_length {
        writeln!(out, "  {} of {} left", same.count, plural(same.length, "letter"))?;
    }
    if let Some(hint) = hint {
        write!(out, "Look for a word of {}", plural(hint.length, "letter"))?;
        if !hint.path.is_empty() {
            let cells = joined(hint.path.iter().copied().map(cell_name), " ");
            write!(out, " that begins \"{}\", at {cells}", printable(&hint.letters))?;
        }
        writeln!(out)?;
    }
    Ok(())
}
