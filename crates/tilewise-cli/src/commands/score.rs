use std::io::IsTerminal;
use std::path::PathBuf;

use tilewise::words::Scorer;
use tilewise::{GridReader, Size};

use crate::failure::{Failure, Result, Status};
use crate::options::{Common, GeometryOptions, Source, WordOptions};
use crate::output::Out;
use crate::progress;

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
    words: WordOptions,
    #[command(flatten)]
    geometry: GeometryOptions,
}

impl Score {
    pub fn run(self, common: &Common, out: &mut Out) -> Result<Status> {
        let source = Source::new(self.file.as_deref());
        let input = source.open()?;
        let scorer = Scorer::new(&self.words.solver(self.geometry.get(), common)?)?;
        let reader = self.size.into_iter().fold(GridReader::new(), GridReader::size);
        let control = common.control(None);
        let score = || scorer.score_lines(input, common.encoding(), reader, &mut *out, &control);
        // A bar would get in the way of scores or typing on the same screen.
        let scored = match self.file.is_none() || std::io::stdout().is_terminal() {
            true => score(),
            false => progress::watch(&control, "boards", score),
        };
        scored.map_err(|error| {
            if out.has_failed() { Failure::from(error) } else { source.blame(error) }
        })?;
        Ok(Status::Done)
    }
}
