//! Options that several commands share.

mod grid;
mod plan;
mod source;
mod words;

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use clap::Args;
pub use grid::{GeometryOptions, GridOptions};
pub use plan::PlanOptions;
pub use source::Source;
use tilewise::{Control, Encoding, Wrap};
pub use words::{FoldingOptions, WordOptions};

use crate::failure::{Failure, Result};
use crate::output;

#[derive(Args)]
#[command(next_help_heading = "General")]
pub struct Common {
    /// Print JSON: one value, or one a line for a batch
    #[arg(long, global = true)]
    pub json: bool,
    /// Threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Fix every random choice [default: a new seed, named on standard error]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this long, with exit status 3
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The encoding of files that are not UTF-8 or UTF-16, such as windows-1252 or euc-kr
    #[arg(long, global = true, value_name = "NAME")]
    encoding: Option<Encoding>,
}

impl Common {
    pub fn start_threads(&self) -> Result<()> {
        let pool = match self.threads {
            None => return Ok(()),
            Some(1) => rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread(),
            Some(threads) => rayon::ThreadPoolBuilder::new().num_threads(threads.into()),
        };
        pool.build_global()
            .map_err(|error| Failure::input(format!("cannot start the threads: {error}")))
    }

    /// A control whose time starts now: the user's limit, or else the command's own, in seconds.
    pub fn control(&self, default: Option<u64>) -> Control {
        let limit = self.time_limit.or(default.map(Duration::from_secs));
        limit.into_iter().fold(Control::new(), Control::time_limit)
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(0) % 1_000_000_000;
            output::note(format!("using --seed {seed}"));
            seed
        })
    }

    pub fn encoding(&self) -> Encoding {
        self.encoding.unwrap_or_default()
    }
}

pub fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a number of seconds, such as 10 or 0.5"),
    }
}

/// In `--wrap rows`, the word would be taken for the board RO/WS.
pub fn refuse_spaced_wrap(arguments: &[OsString]) -> Result<()> {
    let own = arguments.split(|argument| argument == "--").next().unwrap_or_default();
    for [flag, next] in own.array_windows() {
        if let Some(value) =
            next.to_str().filter(|next| flag == "--wrap" && next.parse::<Wrap>().is_ok())
        {
            return Err(Failure::input(format!(
                "write --wrap={value}, with an equals sign and no space"
            )));
        }
    }
    Ok(())
}
