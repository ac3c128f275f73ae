//! A row for each level, for the terminal and as CSV.

use std::io::Write;

use tilewise::render::printable;
use tilewise::{Error, ErrorKind, Result};
use tilewise_requests::PlaytestReport;
use unicode_width::UnicodeWidthStr;

use crate::commands::match3::level_flags::player_name;
use crate::output::{Out, percent, plural};

/// The win rate whose move limit the table gives, where the user has named none.
const DEFAULT_TARGET: f64 = 0.5;
/// The characters in the bar of a win rate of 100%.
const FULL_BAR: f64 = 16.0;

const CSV_HEADINGS: [&str; 21] = [
    "level",
    "name",
    "bot",
    "skill",
    "seed",
    "games",
    "complete",
    "move_limit",
    "wins",
    "win_rate",
    "interval_low",
    "interval_high",
    "moves_to_spare",
    "mean_stars",
    "target_win_rate",
    "target_moves",
    "stuck",
    "suggested_1_star",
    "suggested_2_stars",
    "suggested_3_stars",
    "error",
];

pub struct Row {
    /// The level's file, or the example's name.
    pub level: String,
    pub outcome: Result<PlaytestReport>,
}

impl Row {
    pub fn report(&self) -> Option<&PlaytestReport> {
        self.outcome.as_ref().ok()
    }

    /// The level's own name, or else its file's.
    pub fn title(&self) -> &str {
        self.report().and_then(|report| report.name.as_deref()).unwrap_or(&self.level)
    }
}

pub fn print(rows: &[Row], target: Option<f64>, out: &mut Out) -> Result<()> {
    let target = target.unwrap_or(DEFAULT_TARGET);
    if let Some(report) = rows.iter().find_map(Row::report) {
        let games = plural(report.results.games, "game");
        writeln!(
            out,
            "{}, {games} each by {}\n",
            plural(rows.len(), "level"),
            player_name(report)
        )?;
    }
    let width =
        rows.iter().map(|row| printable(row.title()).width()).fold("Level".len(), usize::max);
    let limit_heading = format!("For {:.0}%", 100.0 * target);
    let headings = format!(
        "  # {:width$} Moves    Wins  95% interval  Spare  Stars {limit_heading:>8}",
        "Level"
    );
    writeln!(out, "{}", out.bold(headings))?;
    for (number, row) in (1..).zip(rows) {
        let title = printable(row.title());
        let padding = " ".repeat(width - title.width());
        let figures = match &row.outcome {
            Ok(report) => figures(report, target),
            Err(error) if error.kind() == ErrorKind::Stopped => "not played in time".into(),
            Err(_) => "broken".into(),
        };
        writeln!(out, "{number:3} {title}{padding} {}", figures.trim_end())?;
    }
    Ok(())
}

fn figures(report: &PlaytestReport, target: f64) -> String {
    let results = &report.results;
    let one_decimal =
        |number: Option<f64>| number.map_or("-".into(), |number| format!("{number:.1}"));
    let [low, high] = results.interval.map(|end| 100.0 * end);
    let limit = results
        .limit_for(target)
        .map_or(format!(">{}", results.wins_by_limit.len()), |limit| limit.to_string());
    let bar = "█".repeat((results.win_rate * FULL_BAR).round() as usize);
    let label = if results.complete { "" } else { " (partial)" };
    format!(
        "{:5} {:>7} {:>13} {:>6} {:>6} {limit:>8}  {bar}{label}",
        results.move_limit,
        percent(results.win_rate),
        format!("{low:.1}-{high:.1}"),
        one_decimal(report.moves_to_spare),
        one_decimal(report.mean_stars),
    )
}

pub fn csv(rows: &[Row], target: Option<f64>) -> Result<String> {
    // Without a byte-order mark, Excel takes UTF-8 for a legacy encoding.
    let mut writer = csv::Writer::from_writer(Vec::from("\u{FEFF}"));
    writer.write_record(CSV_HEADINGS).map_err(Error::input)?;
    for row in rows {
        let mut fields = vec![as_text(&row.level)];
        if let Some(report) = row.report() {
            fields.extend(csv_figures(report, target.unwrap_or(DEFAULT_TARGET)));
        }
        fields.resize(CSV_HEADINGS.len() - 1, String::new());
        fields.push(
            row.outcome.as_ref().err().map(|error| as_text(&error.to_string())).unwrap_or_default(),
        );
        writer.write_record(fields).map_err(Error::input)?;
    }
    String::from_utf8(writer.into_inner().map_err(Error::input)?).map_err(Error::input)
}

fn csv_figures(report: &PlaytestReport, target: f64) -> Vec<String> {
    let results = &report.results;
    let decimal = |number: f64| format!("{number:.4}");
    let mut fields = vec![
        as_text(report.name.as_deref().unwrap_or_default()),
        report.bot.clone(),
        report.skill.to_string(),
        report.seed.to_string(),
        results.games.to_string(),
        results.complete.to_string(),
        results.move_limit.to_string(),
        results.wins.to_string(),
        results.win_rate.to_string(),
        decimal(results.interval[0]),
        decimal(results.interval[1]),
        report.moves_to_spare.map(decimal).unwrap_or_default(),
        report.mean_stars.map(decimal).unwrap_or_default(),
        target.to_string(),
        results.limit_for(target).map(|limit| limit.to_string()).unwrap_or_default(),
        results.stuck.to_string(),
    ];
    fields.extend(report.suggested_stars.iter().flatten().map(u64::to_string));
    fields
}

/// `text`, with an apostrophe before it if a spreadsheet would take it for a formula.
fn as_text(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text.into()
    }
}
