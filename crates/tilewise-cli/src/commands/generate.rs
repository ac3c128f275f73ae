//! `tilewise generate`.

use std::io::Write;

use clap::builder::RangedU64ValueParser;
use tilewise::render::printable;
use tilewise::{Error, Result};
use tilewise_requests::{self as requests, Bounds, Context, GenerateAnswer, defaults};

use crate::options::{CommonFlag, PlanFlags, PrintFlags};
use crate::output::{self, Out, plural};
use crate::status::Status;

/// Make boards to order, one a line
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewise generate --dice modern --count 5
  tilewise generate --words 90..110 --require garden --all-tiles-used --block-offensive --json
  tilewise generate --common english --min-length 4 --words 40..60 --longest 9.. --html daily.html
  tilewise generate --template '.???./?????/??e??/?????/.???.' --score 500.. --svg puzzle.svg")]
pub struct Generate {
    /// How many boards to make
    #[arg(long, default_value_t = defaults::GENERATED_BOARDS, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    count: usize,
    /// The number of words on each; either end may be left out
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_bounds)]
    words: Option<Bounds>,
    /// The score of each
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_bounds)]
    score: Option<Bounds>,
    /// The letters in the longest word of each; boards then differ in that word
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_bounds)]
    longest: Option<Bounds>,
    /// Some word passes through every tile
    #[arg(long)]
    all_tiles_used: bool,
    #[command(flatten)]
    common: CommonFlag,
    #[command(flatten)]
    print: PrintFlags,
    #[command(flatten)]
    plan: PlanFlags,
}

fn parse_bounds(text: &str) -> Result<Bounds, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let parse_end = |end: &str| if end.is_empty() { Ok(None) } else { end.parse().map(Some) };
    match (parse_end(least), parse_end(most)) {
        (Ok(least), Ok(most)) if !text.is_empty() => Ok(Bounds(least, most)),
        _ => Err("expected a number or a range, such as 90..110, 90.. or ..110"),
    }
}

impl Generate {
    pub fn run(self, context: &Context, out: &mut Out) -> Result<Status> {
        self.print.check(self.count)?;
        if let Some(range) = self.plan.words.word.iter().find(|word| word.contains("..")) {
            return Err(Error::input(format!(
                "\"{range}\" is no word; for a range, write --words"
            )));
        }
        let mut plan = self.plan.options();
        plan.word_options = self.common.added_to(plan.word_options);
        let request = requests::Generate {
            plan,
            longest: self.longest.unwrap_or_default(),
            count: self.count,
            words: self.words.unwrap_or_default(),
            score: self.score.unwrap_or_default(),
            all_tiles_used: self.all_tiles_used,
        };
        let answer = request.run(context)?;
        let made = answer.batch.boards().len();

        // The files are saved even if printing fails, and the boards are printed even if saving does.
        let saved = if made > 0 { self.print.save(|| answer.printout()) } else { Ok(()) };
        print(&answer, out)?;
        saved?;
        if let Some(wish) = answer.batch.hardest() {
            let made = plural(made, "board");
            output::note(format!("made {made} of {}; the hardest to meet was {wish}", self.count));
        }
        Ok(Status::of(answer.batch.is_complete()))
    }
}

fn print(answer: &GenerateAnswer, out: &mut Out) -> Result<()> {
    if out.wants_json {
        return answer.each_report(|report| {
            if report.tile_hints.is_none() {
                output::note(
                    "a board has no starts and uses, since its paths are too many to count",
                );
            }
            out.json(&report)?;
            // Each report takes a search for words, which is wasted once the pipe is closed.
            Ok(!out.has_failed())
        });
    }
    for board in answer.batch.boards() {
        writeln!(out, "{}", printable(&board.to_string()))?;
    }
    Ok(())
}
