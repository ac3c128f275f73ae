//! Draws a playtest's win rate for each move limit, and where its games were lost.

use std::fmt::{self, Write};

use super::picture::fill_color;
use super::svg::{ACCENT, INK, document, drawn, escaped};
use crate::match3::Report;

pub(super) const WIDTH: f64 = 640.0;
pub(super) const HEIGHT: f64 = 360.0;

pub(super) const PLOT_LEFT: f64 = 56.0;
pub(super) const PLOT_RIGHT: f64 = WIDTH - 24.0;
const PLOT_TOP: f64 = 52.0;
pub(super) const PLOT_BOTTOM: f64 = HEIGHT - 52.0;

const HEAT_MAP_TOP: f64 = HEIGHT + 40.0;
const LARGEST_HEAT_MAP_PITCH: f64 = 40.0;

/// The most steps between the labels of the axis of move limits.
const MOST_AXIS_STEPS: usize = 12;
const SMALL_FONT: &str = r#"font-size="13""#;

/// The win rate for each move limit, with the level's own marked, as SVG. If lost games left anything
/// on the board, a heat map of that is below it.
///
/// ```
/// use tilewise::match3::{Level, Playtest};
///
/// let report = Playtest::new(Level::example("pond")?).games(20).run(&tilewise::Control::new())?;
/// assert!(tilewise::render::win_rate_chart(&report, "Pond").contains("<polyline"));
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn win_rate_chart(report: &Report, title: &str) -> String {
    let has_leftovers = report.leftovers.iter().flatten().flatten().any(|&share| share > 0.0);
    let body = drawn(|svg| {
        draw_titles(svg, title, "Win rate by move limit")?;
        draw_rate_axis(svg)?;
        draw_limit_axis(svg, report)?;
        draw_curve(svg, report)?;
        draw_own_limit(svg, report)?;
        if has_leftovers { draw_leftovers(svg, &report.leftovers) } else { Ok(()) }
    });
    let height = if has_leftovers {
        HEAT_MAP_TOP + heat_map_pitch(&report.leftovers) * report.leftovers.len() as f64 + 16.0
    } else {
        HEIGHT
    };
    document(WIDTH as usize, height as usize, &format!("{title}: win rate by move limit"), &body)
}

fn x_of_limit(report: &Report, limit: usize) -> f64 {
    PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * limit as f64 / report.wins_by_limit.len() as f64
}

pub(super) fn y_of_rate(rate: f64) -> f64 {
    PLOT_BOTTOM - (PLOT_BOTTOM - PLOT_TOP) * rate
}

pub(super) fn write_label(
    svg: &mut String,
    (x, y): (f64, f64),
    style: &str,
    text: &str,
) -> fmt::Result {
    writeln!(svg, r#"<text x="{x:.1}" y="{y:.1}" {style}>{}</text>"#, escaped(text))
}

pub(super) fn draw_titles(svg: &mut String, title: &str, caption: &str) -> fmt::Result {
    write_label(svg, (WIDTH / 2.0, 28.0), r#"font-size="17" font-weight="600""#, title)?;
    write_label(svg, (WIDTH / 2.0, HEIGHT - 12.0), SMALL_FONT, caption)
}

pub(super) fn draw_rate_axis(svg: &mut String) -> fmt::Result {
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

/// The pixels from one cell of the heat map to the next.
fn heat_map_pitch(rows: &[Vec<Option<f64>>]) -> f64 {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(1);
    LARGEST_HEAT_MAP_PITCH.min((PLOT_RIGHT - PLOT_LEFT) / columns as f64)
}

fn draw_leftovers(svg: &mut String, rows: &[Vec<Option<f64>>]) -> fmt::Result {
    let caption = "The percentage of lost games that left something on each cell";
    write_label(svg, (WIDTH / 2.0, HEAT_MAP_TOP - 12.0), SMALL_FONT, caption)?;
    let pitch = heat_map_pitch(rows);
    let greatest = rows.iter().flatten().flatten().copied().fold(0.0, f64::max);
    let font = format!(r#"font-size="{:.0}""#, 0.4 * pitch);
    for (row, shares) in rows.iter().enumerate() {
        let top = HEAT_MAP_TOP + pitch * row as f64;
        for (column, share) in shares.iter().enumerate() {
            let Some(share) = share else { continue };
            let left = (WIDTH - pitch * shares.len() as f64) / 2.0 + pitch * column as f64;
            let fill = fill_color(share / greatest);
            writeln!(
                svg,
                r#"<rect x="{left:.1}" y="{top:.1}" width="{pitch:.1}" height="{pitch:.1}" fill="{fill}" stroke="{INK}" stroke-opacity="0.25"/>"#
            )?;
            if *share > 0.0 {
                write_label(
                    svg,
                    (left + pitch / 2.0, top + 0.64 * pitch),
                    &font,
                    &format!("{:.0}", 100.0 * share),
                )?;
            }
        }
    }
    Ok(())
}
