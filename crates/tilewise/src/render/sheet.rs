//! Puzzles to print, each with its answer key.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::{INK, Picture, document, escaped};
use crate::Result;
use crate::text::plural;
use crate::words::{Order, Solution};

/// The width of an A4 page, in pixels, and the room that is left around its content.
const WIDTH: usize = 794;
const MARGIN: usize = 48;
const LINE: usize = 17;
/// About the width of a letter in the key.
const LETTER: usize = 7;

/// The puzzles one below another as SVG, each with its words under a line to fold along.
///
/// ```
/// use tilewise::render::{Picture, puzzle_sheet};
/// use tilewise::words::{Dictionary, Rules, Solver};
///
/// let (grid, solver) = ("ca/ts".parse()?, Solver::new(Dictionary::english(), Rules::default()));
/// let solution = solver.solve(&grid, &tilewise::Control::new())?;
/// assert!(puzzle_sheet([(Picture::new(&grid), &solution)])?.contains(">cats<"));
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn puzzle_sheet<'a>(
    puzzles: impl IntoIterator<Item = (Picture<'a>, &'a Solution)>,
) -> Result<String> {
    let (mut svg, mut y) = (String::new(), 0);
    for (number, (picture, solution)) in (1..).zip(puzzles) {
        let body = picture.body()?;
        draw(&mut svg, &mut y, number, (&body, picture.extent()), solution)
            .expect("a string takes any text");
    }
    Ok(document(WIDTH, y + MARGIN, "Word puzzles", &svg))
}

fn draw(
    svg: &mut String,
    y: &mut usize,
    number: usize,
    (board, (width, height)): (&str, (usize, usize)),
    solution: &Solution,
) -> std::fmt::Result {
    let (middle, room) = (WIDTH / 2, WIDTH - 2 * MARGIN);
    *y += MARGIN + 20;
    writeln!(
        svg,
        r#"<text x="{middle}" y="{y}" font-size="26" font-weight="600">Puzzle {number}</text>"#
    )?;
    *y += 28;
    let totals = format!(
        "{}, worth {}",
        plural(solution.count(), "word"),
        plural(solution.score() as usize, "point")
    );
    writeln!(svg, r#"<text x="{middle}" y="{y}" font-size="16">Find {totals}</text>"#)?;
    let scale = (room as f64 / width as f64).min(1.5);
    let left = middle as f64 - scale * width as f64 / 2.0;
    writeln!(
        svg,
        "<g transform=\"translate({left:.1} {}) scale({scale:.4})\">\n{board}</g>",
        *y + 12
    )?;
    *y += (scale * height as f64) as usize + 40;
    writeln!(svg, r#"<path d="M0 {y}H{WIDTH}" stroke="{INK}" stroke-dasharray="6 6"/>"#)?;
    *y += 28;
    writeln!(svg, r#"<text x="{middle}" y="{y}" font-size="15" font-weight="600">Answers</text>"#)?;
    svg.push_str("<g font-size=\"12\" text-anchor=\"start\">\n");
    for group in solution.words(Order::Length).chunk_by(|a, b| a.length() == b.length()) {
        *y += LINE + 6;
        let heading = plural(group[0].length(), "letter");
        writeln!(svg, r#"<text x="{MARGIN}" y="{y}" font-weight="600">{heading}</text>"#)?;
        let pitch = LETTER * (group.iter().map(|word| word.text().width()).max().unwrap_or(0) + 3);
        for line in group.chunks((room / pitch).max(1)) {
            *y += LINE;
            for (x, word) in (MARGIN..).step_by(pitch).zip(line) {
                writeln!(svg, r#"<text x="{x}" y="{y}">{}</text>"#, escaped(word.text()))?;
            }
        }
    }
    svg.write_str("</g>\n")
}
