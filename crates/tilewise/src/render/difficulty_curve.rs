//! Draws the win rates of a campaign's levels.

use std::fmt::{self, Write};

use super::chart::{
    HEIGHT, PLOT_BOTTOM, PLOT_LEFT, PLOT_RIGHT, WIDTH, draw_rate_axis, draw_titles, write_label,
    y_of_rate,
};
use super::svg::{ACCENT, INK, document, drawn, escaped};
use crate::match3::Report;

/// The most levels that are numbered along the axis.
const MOST_LABELS: usize = 20;

/// The win rate of each level in turn, with its interval, as SVG. Each has its name, and its report
/// unless it could not be played.
///
/// ```
/// use tilewise::match3::{Level, Playtest};
///
/// let report = Playtest::new(Level::example("pond")?).games(20).run(&tilewise::Control::new())?;
/// assert!(tilewise::render::difficulty_curve(&[("Pond", Some(&report)), ("Broken", None)]).contains("Pond"));
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn difficulty_curve(levels: &[(&str, Option<&Report>)]) -> String {
    let body = drawn(|svg| {
        draw_titles(svg, "Difficulty curve", "Win rate by level, with its 95% interval")?;
        draw_rate_axis(svg)?;
        draw_levels(svg, levels)
    });
    document(WIDTH as usize, HEIGHT as usize, "Win rate by level", &body)
}

fn draw_levels(svg: &mut String, levels: &[(&str, Option<&Report>)]) -> fmt::Result {
    let pitch = (PLOT_RIGHT - PLOT_LEFT) / levels.len() as f64;
    let radius = (pitch / 3.0).clamp(1.5, 4.0);
    let mut points = String::new();
    for (index, &(name, report)) in levels.iter().enumerate() {
        let x = PLOT_LEFT + pitch * (index as f64 + 0.5);
        if (index + 1) % levels.len().div_ceil(MOST_LABELS) == 0 {
            write_label(
                svg,
                (x, PLOT_BOTTOM + 18.0),
                r#"font-size="13""#,
                &(index + 1).to_string(),
            )?;
        }
        let name = escaped(name);
        let Some(report) = report else {
            writeln!(
                svg,
                r#"<text x="{x:.1}" y="{}">×<title>{name}: not played</title></text>"#,
                PLOT_BOTTOM - 4.0
            )?;
            continue;
        };
        let y = y_of_rate(report.win_rate);
        let [low, high] = report.interval.map(y_of_rate);
        let percent = 100.0 * report.win_rate;
        writeln!(svg, r#"<path d="M{x:.1} {low:.1}V{high:.1}" stroke="{INK}"/>"#)?;
        writeln!(
            svg,
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{ACCENT}"><title>{name}: {percent:.1}%</title></circle>"#
        )?;
        write!(points, "{x:.1},{y:.1} ")?;
    }
    writeln!(
        svg,
        r#"<polyline points="{points}" fill="none" stroke="{ACCENT}" stroke-width="2" pointer-events="none"/>"#
    )
}
