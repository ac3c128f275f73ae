//! The report on one level, as text.

use std::io::Write;
use std::ops::Range;

use tilewise::Result;
use tilewise::match3::Report;
use tilewise_requests::PlaytestAnswer;

use crate::commands::match3::level_flags::player_name;
use crate::drawing::draw_whole;
use crate::output::{DIM, MARKED, Out, heat_style, joined, percent, plural};

/// The rows of the chart on either side of the level's own move limit.
const CHART_ROWS: u32 = 6;
/// The characters in the bar of a win rate of 100%.
const FULL_BAR: f64 = 40.0;

pub fn print(
    answer: &PlaytestAnswer,
    target: Option<f64>,
    wants_stars: bool,
    out: &mut Out,
) -> Result<()> {
    let level = &answer.level;
    let report = &answer.report.results;
    let title = out.bold(&answer.title);
    let limit = plural(level.moves(), "move");
    writeln!(out, "{title}: {}, {} colours, {limit}", level.size(), level.colors())?;

    let label = if report.complete { "" } else { "Partial result: " };
    let wins = plural(report.wins, "win");
    let games = plural(report.games, "game");
    writeln!(out, "{label}{wins} in {games} by {}\n", player_name(&answer.report))?;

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
    if wants_stars || level.stars().is_some() {
        print_stars(answer, out)?;
    }
    print_chart(report, out)?;
    print_leftovers(answer, out)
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
    if report.stuck > 0 {
        writeln!(out, "Stuck with no legal move: {}", plural(report.stuck, "game"))?;
    }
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

fn print_stars(answer: &PlaytestAnswer, out: &mut Out) -> Result<()> {
    let report = &answer.report;
    if let Some(spare) = report.moves_to_spare {
        writeln!(out, "Moves to spare: {spare:.1} a win")?;
    }
    if let Some(wins) = report.results.wins_by_stars.filter(|_| report.results.wins > 0) {
        let [none, one, two, three] =
            wins.map(|wins| percent(wins as f64 / report.results.wins as f64));
        writeln!(out, "Stars: of the wins, {three} had three, {two} two, {one} one, {none} none")?;
    }
    match report.suggested_stars {
        Some(scores) => writeln!(out, "Suggested: stars = [{}]", joined(scores, ", "))?,
        None => writeln!(out, "With no win, there are no scores to suggest stars from")?,
    }
    Ok(())
}

/// Draws where lost games left something, if any did.
fn print_leftovers(answer: &PlaytestAnswer, out: &mut Out) -> Result<()> {
    let rows = &answer.report.results.leftovers;
    let greatest = rows.iter().flatten().flatten().copied().fold(0.0, f64::max);
    if greatest == 0.0 {
        return Ok(());
    }
    writeln!(
        out,
        "\n{}",
        out.bold("Leftovers: the percentage of lost games that left something on each cell")
    )?;
    Ok(draw_whole(out, answer.level.size(), |cell| match rows[cell.row][cell.column] {
        None => (String::new(), DIM),
        Some(0.0) => ("  ·".into(), DIM),
        Some(share) => (format!("{:3.0}", 100.0 * share), heat_style(share / greatest)),
    })?)
}
