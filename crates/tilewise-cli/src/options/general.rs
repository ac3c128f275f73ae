//! The flags of every command.

use std::time::Duration;

use clap::Args;
use tilewise::{Encoding, Error, Result};
use tilewise_requests::{Context, Host, thread_count, time_limit};

#[derive(Args)]
#[command(next_help_heading = "General")]
pub struct GeneralFlags {
    /// Print JSON: one value, or one a line for a batch
    #[arg(long, global = true)]
    pub json: bool,
    /// Threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,
    /// Fix every random choice [default: a new seed, named on standard error]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this long, with exit status 3
    #[arg(long, global = true, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// The encoding of every file that has no byte-order mark, such as windows-1252 or euc-kr
    #[arg(long, global = true, value_name = "NAME")]
    encoding: Option<Encoding>,
}

impl GeneralFlags {
    /// Sets up the threads that the library shares its work among.
    pub fn start_threads(&self) -> Result<()> {
        let pool = match self.threads {
            None => return Ok(()),
            Some(1) => rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread(),
            Some(threads) => rayon::ThreadPoolBuilder::new().num_threads(threads),
        };
        pool.build_global()
            .map_err(|error| Error::input(format!("cannot start the threads: {error}")))
    }

    pub fn context<'a>(&self, host: &'a dyn Host) -> Context<'a> {
        Context {
            time_limit: self.time_limit,
            seed: self.seed,
            encoding: self.encoding.unwrap_or_default(),
            ..Context::new(host)
        }
    }
}

/// A text that is no number gets the same message as a number out of range.
fn parse_threads(text: &str) -> Result<usize> {
    thread_count(text.parse().unwrap_or(0))
}

pub fn parse_seconds(text: &str) -> Result<Duration> {
    time_limit(text.parse().unwrap_or(f64::NAN))
}
