use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use tilewise::Control;
use tilewise::render::{Picture, printable, puzzle_sheet};
use tilewise::search::{Batch, Generator};
use tilewise::words::{Order, Word};

use crate::failure::{Failure, Result, Status};
use crate::options::{Common, PlanOptions};
use crate::output::{self, Out, plural};
use crate::{interrupt, progress};

/// The most puzzles on a sheet.
const PRINTED: u64 = 1000;

/// Make boards to order, one a line
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewise generate --dice modern --count 5
  tilewise generate --words 90..110 --require garden --all-tiles-used --block-offensive --json
  tilewise generate --template '.???./?????/??e??/?????/.???.' --score 500.. --svg puzzle.svg")]
pub struct Generate {
    /// How many boards to make
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The number of words on each; either end may be left out
    #[arg(long, value_name = "MIN..MAX", value_parser = range, default_value = "..", hide_default_value = true)]
    words: RangeInclusive<u64>,
    /// The score of each
    #[arg(long, value_name = "MIN..MAX", value_parser = range, default_value = "..", hide_default_value = true)]
    score: RangeInclusive<u64>,
    /// Some word passes through every tile
    #[arg(long)]
    all_tiles_used: bool,
    /// Draw the puzzles, with their answers, to a file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    plan: PlanOptions,
}

fn range(text: &str) -> std::result::Result<RangeInclusive<u64>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str, open| if text.is_empty() { Ok(open) } else { text.parse() };
    match (end(least, 0), end(most, u64::MAX)) {
        (Ok(least), Ok(most)) if !text.is_empty() => Ok(least..=most),
        _ => Err("expected a number or a range, such as 90..110, 90.. or ..110"),
    }
}

#[derive(serde::Serialize)]
struct Line<'a> {
    board: String,
    score: u64,
    count: usize,
    longest: Option<&'a str>,
    /// Whether all the boards that were asked for were made.
    complete: bool,
    words: Vec<Word<'a>>,
}

impl Generate {
    pub fn run(self, common: &Common, out: &mut Out) -> Result<Status> {
        if self.svg.is_some() && self.count > PRINTED {
            return Err(Failure::input("--svg is limited to 1,000 puzzles"));
        }
        if let Some(range) = self.plan.words.word.iter().find(|word| word.contains("..")) {
            let cause = format!("\"{range}\" is no word; for a range, write --words");
            return Err(Failure::input(cause));
        }
        let generator = Generator::new(self.plan.get(common)?)
            .count(self.count.try_into().unwrap_or(usize::MAX))
            .words(self.words.clone())
            .score(self.score.clone())
            .all_tiles_used(self.all_tiles_used)
            .seed(common.seed());
        let control = common.control(Some(60));
        interrupt::stops(&control);
        let batch = progress::watch(&control, "boards", || generator.run(&control))?;
        // A closed pipe must not cost the sheet, nor a full disk the boards.
        let drawn = self.draw(&batch);
        print(&batch, common, out).and(drawn)?;
        if let Some(wish) = batch.hardest() {
            let made = plural(batch.boards().len(), "board");
            output::note(format!("made {made} of {}; the hardest to meet was {wish}", self.count));
        }
        Ok(Status::of(batch.is_complete()))
    }

    fn draw(&self, batch: &Batch) -> Result<()> {
        let Some(file) = self.svg.as_ref().filter(|_| batch.boards().len() > 0) else {
            return Ok(());
        };
        let (boards, control): (Vec<_>, _) = (batch.boards().collect(), Control::new());
        let solutions = batch.solutions(&control).collect::<tilewise::Result<Vec<_>>>()?;
        let pictures =
            boards.iter().map(|board| Picture::new(board).geometry(self.plan.geometry()));
        output::save(file, &puzzle_sheet(pictures.zip(&solutions))?)
    }
}

fn print(batch: &Batch, common: &Common, out: &mut Out) -> Result<()> {
    // The time limit was for the search; the boards that it found are still owed their words.
    let control = Control::new();
    if common.json {
        for (board, solution) in batch.boards().zip(batch.solutions(&control)) {
            let solution = solution?;
            out.json(&Line {
                board: board.to_string(),
                score: solution.score(),
                count: solution.count(),
                longest: solution.longest().map(Word::text),
                complete: batch.is_complete(),
                words: solution.words(Order::Length),
            })?;
        }
    } else {
        batch.boards().try_for_each(|board| writeln!(out, "{}", printable(&board.to_string())))?;
    }
    Ok(())
}
