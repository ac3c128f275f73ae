//! `tilewise match3 playtest`.

mod campaign;
mod one_level;
mod table;

use std::path::PathBuf;

use tilewise::match3::Level;
use tilewise::{Error, Result};
use tilewise_requests::{self as requests, Context, defaults};

use super::level_flags::{PlayerFlags, level_named};
use crate::output::{self, Out, joined};
use crate::save::save;
use crate::status::Status;

/// Let a bot play levels many times, and report how hard they are
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewise match3 playtest pond --games 10000 --target-win-rate 0.6
  tilewise match3 playtest level.toml --bot search --seed 7 --svg chart.svg --save 12=game.json
  tilewise match3 playtest levels/ --calibrate levels/05.toml=0.62 --csv table.csv --svg curve.svg")]
pub struct Playtest {
    #[arg(required = true, value_name = "LEVEL", help = format!(
        "Level files, folders of them, - for standard input, or examples: {}; and \"{}\" for {}",
        joined(Level::examples(), ", "), campaign::NAME, joined(Level::campaign(), ", ")))]
    levels: Vec<PathBuf>,
    /// How many games of each to play
    #[arg(long, default_value_t = defaults::GAMES, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    #[command(flatten)]
    player: PlayerFlags,
    /// A move limit in place of each level's own
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    moves: Option<u32>,
    /// Name the move limit that gives this win rate, from 0 to 1
    #[arg(long, value_name = "RATE")]
    target_win_rate: Option<f64>,
    /// Suggest scores for stars, even if the level has none yet
    #[arg(long)]
    stars: bool,
    /// Draw one level's win rates and leftovers, or the difficulty curve of several, to a file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Write a row for each level to a file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Record the game of this number, counted from 0; may be repeated
    #[arg(long, value_name = "GAME=FILE", value_parser = parse_game_and_file)]
    save: Vec<(u64, PathBuf)>,
}

fn parse_game_and_file(text: &str) -> Result<(u64, PathBuf), &'static str> {
    if let Some((game, file)) = text.split_once('=')
        && let Ok(game) = game.parse()
        && !file.is_empty()
    {
        return Ok((game, file.into()));
    }
    Err("expected a game's number and a file, such as 12=game.json")
}

impl Playtest {
    pub fn run(self, context: &Context, out: &mut Out) -> Result<Status> {
        let levels = campaign::expanded(&self.levels)?;
        let is_campaign = levels.len() > 1 || levels != self.levels;
        if is_campaign && !self.save.is_empty() {
            return Err(Error::input("--save records games of one level; name just that one"));
        }
        if let Some((game, _)) = self.save.iter().find(|(game, _)| *game >= self.games) {
            let last = self.games - 1;
            return Err(Error::input(format!("--save: there is no game {game}, only 0 to {last}")));
        }
        let has_several_jobs = is_campaign || self.player.needs_calibration();
        let context = &if has_several_jobs { context.for_several_jobs() } else { context.clone() };
        let mut request = requests::Playtest {
            moves: self.moves,
            target_win_rate: self.target_win_rate,
            ..self.player.request(self.games, context)?
        };
        request.check()?;
        if is_campaign {
            if self.stars {
                output::note("for several levels, the suggested stars are in --csv and --json");
            }
            return campaign::run(
                levels,
                &request,
                self.svg.as_deref(),
                self.csv.as_deref(),
                context,
                out,
            );
        }

        request.level = Some(level_named(levels[0].clone()));
        let answer = request.run(context)?;
        if out.wants_json {
            out.json(&answer.report)?;
        } else {
            one_level::print(&answer, self.target_win_rate, self.stars, out)?;
        }
        if let Some(file) = &self.svg {
            save(file, &answer.svg())?;
        }
        for (game, file) in &self.save {
            save(file, &answer.replay(*game)?.to_json())?;
        }
        let status = status_of([&answer.report]);
        if let Some(file) = &self.csv {
            let row =
                table::Row { level: levels[0].display().to_string(), outcome: Ok(answer.report) };
            save(file, &table::csv(&[row], self.target_win_rate)?)?;
        }
        Ok(status)
    }
}

fn status_of<'a>(
    reports: impl IntoIterator<Item = &'a requests::PlaytestReport> + Clone,
) -> Status {
    let is_complete = reports.clone().into_iter().all(|report| report.results.complete);
    let misses_target = reports.into_iter().any(|report| report.target_moves == Some(None));
    if is_complete && misses_target { Status::No } else { Status::of(is_complete) }
}
