//! `tilewise score`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use tilewise::{Result, Size};
use tilewise_requests::{Context, WordIndex, grid_reader};

use crate::input::{self, STANDARD_INPUT};
use crate::options::{GeometryFlags, WordFlags};
use crate::output::Out;
use crate::status::Status;

/// Score many boards, one a line, in order
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewise score boards.txt > scores.txt
  echo perslatgsineters | tilewise score --rules word-hunt")]
pub struct Score {
    /// The boards [default: standard input]
    file: Option<PathBuf>,
    /// The size of every board, which cuts a single run of tiles into rows
    #[arg(long, value_name = "ROWSxCOLS")]
    size: Option<Size>,
    #[command(flatten)]
    words: WordFlags,
    #[command(flatten)]
    geometry: GeometryFlags,
}

impl Score {
    pub fn run(self, context: &Context, out: &mut Out) -> Result<Status> {
        let path = self.file.as_deref().unwrap_or(Path::new(STANDARD_INPUT));
        let boards = input::open(path)?;
        let index = WordIndex::new(&self.words.options(self.geometry.options()), context)?;
        let reader = grid_reader(self.size);
        let control = context.start_clock(None);
        let score =
            || index.scorer.score_lines(boards, context.encoding, reader, &mut *out, &control);
        // A bar would get in the way of scores or typing on the same screen.
        let shows_bar = self.file.is_some() && !std::io::stdout().is_terminal();
        let outcome = if shows_bar { context.watch(&control, "boards", score) } else { score() };
        match outcome {
            Ok(()) => Ok(Status::Done),
            Err(error) if out.has_failed() => Err(error),
            Err(error) => Err(error.in_file(input::name(path))),
        }
    }
}
