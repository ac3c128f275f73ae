use std::io::Write;
use std::path::PathBuf;

use tilewise::match3::{self, Bot, Level, Report};
use tilewise::render::win_rate_chart;

use crate::failure::{Failure, Result, Status};
use crate::options::{Common, Source};
use crate::output::{self, BOLD, MARKED, Out, plural};
use crate::{interrupt, progress};

/// The rows of the chart on either side of the level's own limit, and the width of a full bar.
const CHART_ROWS: u32 = 6;
const BAR: f64 = 40.0;

/// Let a bot play a level many times, and report how hard it is
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewise match3 playtest pond --games 10000 --target-win-rate 0.6
  tilewise match3 playtest level.toml --bot search --seed 7 --svg chart.svg --save 12=game.json")]
pub struct Playtest {
    /// A level file, - for standard input, or an example: meadow, orchard, pond, quarry or fortress
    level: PathBuf,
    /// How many games to play
    #[arg(long, default_value_t = 1000, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Who plays: random, greedy or search
    #[arg(long, default_value = "greedy")]
    bot: Bot,
    /// Name the move limit that gives this win rate, from 0 to 1
    #[arg(long, value_name = "RATE", value_parser = rate)]
    target_win_rate: Option<f64>,
    /// Draw the win rate for each move limit to a file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Record the game of this number, counted from 0; may be repeated
    #[arg(long, value_name = "GAME=FILE", value_parser = game_and_file)]
    save: Vec<(u64, PathBuf)>,
}

fn rate(text: &str) -> std::result::Result<f64, &'static str> {
    let rate = text.parse().ok().filter(|&rate| rate > 0.0 && rate <= 1.0);
    rate.ok_or("expected a share above 0 and up to 1, such as 0.6")
}

fn game_and_file(text: &str) -> std::result::Result<(u64, PathBuf), &'static str> {
    let parts = text.split_once('=').filter(|(_, file)| !file.is_empty());
    let parsed = parts.and_then(|(game, file)| Some((game.parse().ok()?, file.into())));
    parsed.ok_or("expected a game's number and a file, such as 12=game.json")
}

#[derive(serde::Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    report: &'a Report,
    /// Null where no limit up to twice the level's own gives the target.
    #[serde(skip_serializing_if = "Option::is_none")]
    target_moves: Option<Option<u32>>,
}

impl Playtest {
    pub fn run(self, common: &Common, out: &mut Out) -> Result<Status> {
        let level = self.level(common)?;
        if let Some((game, _)) = self.save.iter().find(|(game, _)| *game >= self.games) {
            let last = self.games - 1;
            return Err(Failure::input(format!(
                "--save: there is no game {game}, only 0 to {last}"
            )));
        }
        let title = level.name().map_or(self.level.display().to_string(), Into::into);
        let playtest = match3::Playtest::new(level.clone()).bot(self.bot).games(self.games);
        let (playtest, control) = (playtest.seed(common.seed()), common.control(None));
        interrupt::stops(&control);
        let report = progress::watch(&control, "games", || playtest.run(&control))
            .map_err(|error| Source::new(Some(&self.level)).blame(error))?;
        let target_moves = self.target_win_rate.map(|rate| report.limit_for(rate));
        if common.json {
            out.json(&Answer { report: &report, target_moves })?;
        } else {
            let (size, limit) = (level.size(), plural(level.moves(), "move"));
            writeln!(
                out,
                "{}: {size}, {} colours, {limit}",
                out.paint(BOLD, &title),
                level.colors()
            )?;
            self.print(&report, out)?;
        }
        if let Some(file) = &self.svg {
            output::save(file, &win_rate_chart(&report, &title))?;
        }
        for (game, file) in &self.save {
            output::save(file, &playtest.replay(*game)?.to_json())?;
        }
        let missed = report.complete && target_moves == Some(None);
        Ok(if missed { Status::No } else { Status::of(report.complete) })
    }

    fn level(&self, common: &Common) -> Result<Level> {
        match Level::example(&self.level.to_string_lossy()) {
            Ok(example) if !self.level.is_file() => Ok(example),
            _ => Source::new(Some(&self.level)).parse(common, |text| Level::parse(&text)),
        }
    }

    fn print(&self, report: &Report, out: &mut Out) -> Result<()> {
        let (games, limit) = (report.games as f64, report.move_limit);
        let partial = if report.complete { "" } else { "Partial result: " };
        let bot = format!("{:?}", self.bot).to_lowercase();
        let (wins, of) = (plural(report.wins, "win"), plural(report.games, "game"));
        writeln!(out, "{partial}{wins} in {of} by the {bot} bot\n")?;
        let ([low, high], rate) = (report.interval.map(percent), percent(report.win_rate));
        writeln!(
            out,
            "{} (95% interval {low} to {high})",
            out.paint(BOLD, &format!("Win rate {rate}"))
        )?;
        if let Some(rate) = self.target_win_rate {
            let needs = report
                .limit_for(rate)
                .map_or(format!("over {} moves", 2 * limit), |n| plural(n, "move"));
            writeln!(out, "A win rate of {} needs {}", percent(rate), out.paint(BOLD, &needs))?;
        }
        match report.best_5_percent_moves {
            Some(moves) => writeln!(out, "The best 5% of games needed {}", plural(moves, "move"))?,
            None => writeln!(out, "Under 5% of games met the goals in {} moves", 2 * limit)?,
        }
        writeln!(out, "Shuffles: {:.3} a game", report.shuffles as f64 / games)?;
        if let Some(win) = report.quickest_win {
            writeln!(out, "Quickest win: game {}, in {}", win.game, plural(win.moves, "move"))?;
        }
        if let Some(loss) = report.nearest_loss {
            writeln!(
                out,
                "Nearest loss: game {}, at {} of the goals",
                loss.game,
                percent(loss.progress)
            )?;
            let share = |tenths: std::ops::Range<usize>| {
                let losses: u64 = report.losses_by_progress[tenths].iter().sum();
                percent(losses as f64 / (report.games - report.wins) as f64)
            };
            let [near, middling, far] = [9..10, 5..9, 0..5].map(share);
            writeln!(
                out,
                "Losses: {near} met 90% of the goals, {middling} met half, {far} met less"
            )?;
        }
        writeln!(out, "\n{}", out.paint(BOLD, "Limit  Win rate"))?;
        let step = limit.div_ceil(CHART_ROWS);
        for moves in (1..=2 * limit).filter(|&n| n.abs_diff(limit) % step == 0 || n == 2 * limit) {
            let rate = report.wins_by_limit[moves as usize - 1] as f64 / games;
            let bar = "█".repeat((rate * BAR).round() as usize);
            let line = format!("{moves:5}  {:>6} {bar}", percent(rate));
            match moves == limit {
                true => writeln!(out, "{} ← this level", out.paint(MARKED, &line))?,
                false => writeln!(out, "{}", line.trim_end())?,
            }
        }
        Ok(())
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
