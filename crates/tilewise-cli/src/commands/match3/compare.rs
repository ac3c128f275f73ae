//! `tilewise match3 compare`.

use std::io::Write;
use std::path::PathBuf;

use tilewise::Result;
use tilewise_requests::{Comparison, Context, PlaytestReport, defaults};

use super::level_flags::{PlayerFlags, level_named, player_name};
use crate::output::{Out, percent, plural};
use crate::status::Status;

/// Say whether an edit made a level easier or harder
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewise match3 compare before.toml after.toml
  tilewise match3 compare pond quarry --skill 0.7 --games 50000 --json")]
pub struct Compare {
    /// A level file or an example
    a: PathBuf,
    /// Another
    b: PathBuf,
    /// How many games of each to play
    #[arg(long, default_value_t = defaults::COMPARED_GAMES, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    #[command(flatten)]
    player: PlayerFlags,
}

impl Compare {
    pub fn run(self, context: &Context, out: &mut Out) -> Result<Status> {
        let context = &context.for_several_jobs();
        let mut request = self.player.request(self.games, context)?;
        request.level = Some(level_named(self.a));
        let comparison = request.compare_with(level_named(self.b), context)?;
        if out.wants_json {
            out.json(&comparison)?;
        } else {
            print(&comparison, out)?;
        }
        Ok(Status::of(comparison.complete))
    }
}

fn print(Comparison { difference, a, b, .. }: &Comparison, out: &mut Out) -> Result<()> {
    for (letter, PlaytestReport { level, results, .. }) in [("A", a), ("B", b)] {
        let level = out.bold(level.as_deref().unwrap_or_default());
        let games = plural(results.games, "game");
        writeln!(
            out,
            "{letter}: {level} was won in {} of {games} by {}",
            percent(results.win_rate),
            player_name(a)
        )?;
    }
    let verdict = match difference.significant {
        true if difference.difference > 0.0 => "B is easier",
        true => "B is harder",
        false => "No clear difference",
    };
    let points = 100.0 * difference.difference;
    let [low, high] = difference.interval.map(|end| 100.0 * end);
    Ok(writeln!(
        out,
        "{}: {points:+.1} percentage points (95% interval {low:+.1} to {high:+.1})",
        out.bold(verdict)
    )?)
}
