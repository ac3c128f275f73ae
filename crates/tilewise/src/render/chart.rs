//! A playtest's win rate for each move limit.

use std::fmt::Write;

use super::{ACCENT, INK, document, escaped};
use crate::match3::Report;

const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 360.0;
/// The edges of the plot.
const LEFT: f64 = 56.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 52.0;
const BOTTOM: f64 = HEIGHT - 52.0;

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
    let mut svg = String::new();
    draw(report, title, &mut svg).expect("a string takes any text");
    document(WIDTH as usize, HEIGHT as usize, &format!("{title}: win rate by move limit"), &svg)
}

fn draw(report: &Report, title: &str, svg: &mut String) -> std::fmt::Result {
    let limits = report.wins_by_limit.len();
    let x = |limit: usize| LEFT + (RIGHT - LEFT) * limit as f64 / limits as f64;
    let y = |rate: f64| BOTTOM - (BOTTOM - TOP) * rate;
    let label = |svg: &mut String, (x, y): (f64, f64), style: &str, text: &str| {
        writeln!(svg, r#"<text x="{x:.1}" y="{y:.1}" {style}>{}</text>"#, escaped(text))
    };
    let small = r#"font-size="13""#;
    label(svg, (WIDTH / 2.0, 28.0), r#"font-size="17" font-weight="600""#, title)?;
    label(svg, (WIDTH / 2.0, HEIGHT - 12.0), small, "Win rate by move limit")?;
    for quarter in 0..=4 {
        let y = y(f64::from(quarter) / 4.0);
        writeln!(svg, r#"<path d="M{LEFT} {y}H{RIGHT}" stroke="{INK}" stroke-opacity="0.15"/>"#)?;
        let style = r#"font-size="13" text-anchor="end""#;
        label(svg, (LEFT - 8.0, y + 4.0), style, &format!("{}%", quarter * 25))?;
    }
    let round_steps = (0..6).flat_map(|power| [1, 2, 5].map(|step| step * 10usize.pow(power)));
    let step = round_steps.into_iter().find(|step| limits / step <= 12).unwrap_or(limits);
    for limit in (0..=limits).step_by(step) {
        label(svg, (x(limit), BOTTOM + 18.0), small, &limit.to_string())?;
    }
    let rates = report.wins_by_limit.iter().map(|&wins| wins as f64 / report.games as f64);
    let points = (0..).zip([0.0].into_iter().chain(rates));
    let points: String = points.map(|(at, rate)| format!("{:.1},{:.1} ", x(at), y(rate))).collect();
    writeln!(
        svg,
        r#"<polyline points="{points}" fill="none" stroke="{ACCENT}" stroke-width="3"/>"#
    )?;
    let (x, mark) = (x(report.move_limit as usize), y(report.win_rate));
    writeln!(svg, r#"<path d="M{x} {TOP}V{BOTTOM}" stroke="{INK}" stroke-dasharray="4 4"/>"#)?;
    writeln!(svg, r#"<circle cx="{x}" cy="{mark:.1}" r="5" fill="{ACCENT}"/>"#)?;
    // The curve never falls, so the space to the lower right and the upper left of it is free.
    let (at, anchor) = match report.win_rate > 0.5 {
        true => ((x + 10.0, mark + 22.0), "start"),
        false => ((x - 10.0, mark - 12.0), "end"),
    };
    let text = format!("{:.1}% at {} moves", 100.0 * report.win_rate, report.move_limit);
    label(svg, at, &format!(r#"{small} font-weight="600" text-anchor="{anchor}""#), &text)
}
