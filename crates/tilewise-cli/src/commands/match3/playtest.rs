//! `tilewise match3 playtest`.

use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;

use tilewise::match3::{Bot, Report};
use tilewise::{Error, Result};
use tilewise_requests::{
    self as requests, Context, Named, PlaytestAnswer, Source, choices, defaults,
};

use crate::options::one_of;
use crate::output::{MARKED, Out, plural};
use crate::save::save;
use crate::status::Status;

/// The rows of the chart on either side of the level's own move limit.
const CHART_ROWS: u32 = 6;
/// The characters in the bar of a win rate of 100%.
const FULL_BAR: f64 = 40.0;

/// Let a bot play a level many times, and report how hard it is
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewise match3 playtest pond --games 10000 --target-win-rate 0.6
  tilewise match3 playtest level.toml --bot search --seed 7 --svg chart.svg --save 12=game.json")]
pub struct Playtest {
    #[arg(help = format!("A level file, - for standard input, or an example: {}", one_of(&choices::all().level)))]
    level: PathBuf,
    /// How many games to play
    #[arg(long, default_value_t = defaults::GAMES, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    #[arg(long, default_value_t, help = format!("Who plays: {}", one_of(&choices::all().bot)))]
    bot: Bot,
    /// Name the move limit that gives this win rate, from 0 to 1
    #[arg(long, value_name = "RATE")]
    target_win_rate: Option<f64>,
    /// Draw the win rate for each move limit to a file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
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
        if let Some((game, _)) = self.save.iter().find(|(game, _)| *game >= self.games) {
            let last = self.games - 1;
            return Err(Error::input(format!("--save: there is no game {game}, only 0 to {last}")));
        }
        // A file of the user's own goes before an example of the same name.
        let level = if self.level.is_file() {
            Named::Source(Source::File { file: self.level })
        } else {
            Named::Name(self.level)
        };
        let request = requests::Playtest {
            level: Some(level),
            games: self.games,
            first_game: 0,
            bot: self.bot,
            target_win_rate: self.target_win_rate,
        };
        let answer = request.run(context)?;
        if out.wants_json {
            out.json(&answer.report)?;
        } else {
            print(&answer, self.bot, self.target_win_rate, out)?;
        }
        if let Some(file) = &self.svg {
            save(file, &answer.svg())?;
        }
        for (game, file) in &self.save {
            save(file, &answer.replay(*game)?.to_json())?;
        }
        let is_complete = answer.report.results.complete;
        let misses_target = answer.report.target_moves == Some(None);
        Ok(if is_complete && misses_target { Status::No } else { Status::of(is_complete) })
    }
}

fn print(answer: &PlaytestAnswer, bot: Bot, target: Option<f64>, out: &mut Out) -> Result<()> {
    let level = &answer.level;
    let report = &answer.report.results;
    let title = out.bold(&answer.title);
    let limit = plural(level.moves(), "move");
    writeln!(out, "{title}: {}, {} colours, {limit}", level.size(), level.colors())?;

    let label = if report.complete { "" } else { "Partial result: " };
    let wins = plural(report.wins, "win");
    let games = plural(report.games, "game");
    writeln!(out, "{label}{wins} in {games} by the {bot} bot\n")?;

    let win_rate = out.bold(format!("Win rate {}", percent(report.win_rate)));
    let [low, high] = report.interval.map(percent);
    writeln!(out, "{win_rate} (95% interval {low} to {high})")?;
    if let Some(target) = target {
        let needed = match answer.report.target_moves.flatten() {
            Some(moves) => plural(moves, "move"),
            None => format!("over {} moves", longest_game(report)),
        };
        writeln!(out, "A win rate of {} needs {}", percent(target), out.bold(needed))?;
    }
    print_details(report, out)?;
    print_chart(report, out)
}

/// Games go on past the level's move limit, to this many moves.
fn longest_game(report: &Report) -> u32 {
    report.wins_by_limit.len() as u32
}

fn print_details(report: &Report, out: &mut Out) -> Result<()> {
    match report.best_5_percent_moves {
        Some(moves) => writeln!(out, "The best 5% of games needed {}", plural(moves, "move"))?,
        None => writeln!(out, "Under 5% of games met the goals in {} moves", longest_game(report))?,
    }
    writeln!(out, "Shuffles: {:.3} a game", report.shuffles as f64 / report.games as f64)?;
    if let Some(win) = report.quickest_win {
        writeln!(out, "Quickest win: game {}, in {}", win.game, plural(win.moves, "move"))?;
    }
    if let Some(loss) = report.nearest_loss {
        let progress = percent(loss.progress);
        writeln!(out, "Nearest loss: game {}, at {progress} of the goals", loss.game)?;
        let near = share_of_losses(report, 9..10);
        let middling = share_of_losses(report, 5..9);
        let far = share_of_losses(report, 0..5);
        writeln!(out, "Losses: {near} met 90% of the goals, {middling} met half, {far} met less")?;
    }
    Ok(())
}

/// The share of the lost games that had met so many `tenths` of their goals.
fn share_of_losses(report: &Report, tenths: Range<usize>) -> String {
    let losses: u64 = report.losses_by_progress[tenths].iter().sum();
    percent(losses as f64 / (report.games - report.wins) as f64)
}

/// Draws the win rate for evenly spaced move limits, the level's own among them.
fn print_chart(report: &Report, out: &mut Out) -> Result<()> {
    writeln!(out, "\n{}", out.bold("Limit  Win rate"))?;
    let step = report.move_limit.div_ceil(CHART_ROWS);
    for (limit, &wins) in (1u32..).zip(&report.wins_by_limit) {
        let is_on_step = limit.abs_diff(report.move_limit).is_multiple_of(step);
        if !is_on_step && limit != longest_game(report) {
            continue;
        }
        let win_rate = wins as f64 / report.games as f64;
        let bar = "█".repeat((win_rate * FULL_BAR).round() as usize);
        let line = format!("{limit:5}  {:>6} {bar}", percent(win_rate));
        if limit == report.move_limit {
            writeln!(out, "{} ← this level", out.paint(MARKED, &line))?;
        } else {
            writeln!(out, "{}", line.trim_end())?;
        }
    }
    Ok(())
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
