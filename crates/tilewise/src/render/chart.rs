//! Draws a playtest's win rate for each move limit.

use std::fmt::{self, Write};

use super::svg::{ACCENT, INK, document, drawn, escaped};
use crate::match3::Report;

const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 360.0;

const PLOT_LEFT: f64 = 56.0;
const PLOT_RIGHT: f64 = WIDTH - 24.0;
const PLOT_TOP: f64 = 52.0;
const PLOT_BOTTOM: f64 = HEIGHT - 52.0;

/// The most steps between the labels of the axis of move limits.
const MOST_AXIS_STEPS: usize = 12;
const SMALL_FONT: &str = r#"font-size="13""#;

/// The win rate for each move limit, with the level's own marked, as SVG.
///
/// ```
/// use tilewise::match3::{Level, Playtest};
///
/// let report = Playtest::new(Level::example("pond")?).games(20).run(&tilewise::Control::new())?;
/// assert!(tilewise::render::win_rate_chart(&report, "Pond").contains("<polyline"));
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn win_rate_chart(report: &Report, title: &str) -> String {
    let body = drawn(|svg| {
        draw_titles(svg, title)?;
        draw_rate_axis(svg)?;
        draw_limit_axis(svg, report)?;
        draw_curve(svg, report)?;
        draw_own_limit(svg, report)
    });
    document(WIDTH as usize, HEIGHT as usize, &format!("{title}: win rate by move limit"), &body)
}

fn x_of_limit(report: &Report, limit: usize) -> f64 {
    PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * limit as f64 / report.wins_by_limit.len() as f64
}

fn y_of_rate(rate: f64) -> f64 {
    PLOT_BOTTOM - (PLOT_BOTTOM - PLOT_TOP) * rate
}

fn write_label(svg: &mut String, (x, y): (f64, f64), style: &str, text: &str) -> fmt::Result {
    writeln!(svg, r#"<text x="{x:.1}" y="{y:.1}" {style}>{}</text>"#, escaped(text))
}

fn draw_titles(svg: &mut String, title: &str) -> fmt::Result {
    write_label(svg, (WIDTH / 2.0, 28.0), r#"font-size="17" font-weight="600""#, title)?;
    write_label(svg, (WIDTH / 2.0, HEIGHT - 12.0), SMALL_FONT, "Win rate by move limit")
}

fn draw_rate_axis(svg: &mut String) -> fmt::Result {
    let style = format!(r#"{SMALL_FONT} text-anchor="end""#);
    for percent in [0, 25, 50, 75, 100] {
        let y = y_of_rate(f64::from(percent) / 100.0);
        let line = format!("M{PLOT_LEFT} {y}H{PLOT_RIGHT}");
        writeln!(svg, r#"<path d="{line}" stroke="{INK}" stroke-opacity="0.15"/>"#)?;
        write_label(svg, (PLOT_LEFT - 8.0, y + 4.0), &style, &format!("{percent}%"))?;
    }
    Ok(())
}

fn draw_limit_axis(svg: &mut String, report: &Report) -> fmt::Result {
    let greatest_limit = report.wins_by_limit.len();
    let mut round_steps = (0..6).flat_map(|power| [1, 2, 5].map(|step| step * 10usize.pow(power)));
    let step = round_steps.find(|step| greatest_limit / step <= MOST_AXIS_STEPS);
    for limit in (0..=greatest_limit).step_by(step.unwrap_or(greatest_limit)) {
        let place = (x_of_limit(report, limit), PLOT_BOTTOM + 18.0);
        write_label(svg, place, SMALL_FONT, &limit.to_string())?;
    }
    Ok(())
}

fn draw_curve(svg: &mut String, report: &Report) -> fmt::Result {
    let rates = report.wins_by_limit.iter().map(|&wins| wins as f64 / report.games as f64);
    let mut points = String::new();
    // The report starts at a limit of one move. No game is won in none.
    for (limit, rate) in std::iter::once(0.0).chain(rates).enumerate() {
        write!(points, "{:.1},{:.1} ", x_of_limit(report, limit), y_of_rate(rate))?;
    }
    writeln!(svg, r#"<polyline points="{points}" fill="none" stroke="{ACCENT}" stroke-width="3"/>"#)
}

/// Marks the level's own move limit, and writes its win rate beside the curve.
fn draw_own_limit(svg: &mut String, report: &Report) -> fmt::Result {
    let x = x_of_limit(report, report.move_limit as usize);
    let y = y_of_rate(report.win_rate);
    let line = format!("M{x} {PLOT_TOP}V{PLOT_BOTTOM}");
    writeln!(svg, r#"<path d="{line}" stroke="{INK}" stroke-dasharray="4 4"/>"#)?;
    writeln!(svg, r#"<circle cx="{x}" cy="{y:.1}" r="5" fill="{ACCENT}"/>"#)?;

    // The curve never falls, so the space to the lower right and the upper left of it is free.
    let goes_below = report.win_rate > 0.5;
    let place = if goes_below { (x + 10.0, y + 22.0) } else { (x - 10.0, y - 12.0) };
    let anchor = if goes_below { "start" } else { "end" };
    let style = format!(r#"{SMALL_FONT} font-weight="600" text-anchor="{anchor}""#);
    let text = format!("{:.1}% at {} moves", 100.0 * report.win_rate, report.move_limit);
    write_label(svg, place, &style, &text)
}
