//! Draws puzzles to print, each with its answer key.

use std::fmt::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::Picture;
use super::svg::{INK, document, escaped};
use crate::Result;
use crate::text::plural;
use crate::words::{Order, Solution};

/// The width of an A4 page, in pixels.
const PAGE_WIDTH: usize = 794;
const MARGIN: usize = 48;
const MIDDLE: usize = PAGE_WIDTH / 2;
const CONTENT_WIDTH: usize = PAGE_WIDTH - 2 * MARGIN;
/// The most that a small grid is enlarged.
const LARGEST_SCALE: f64 = 1.5;

const KEY_LINE_HEIGHT: usize = 17;
/// About the width of a letter in the answer key.
const KEY_LETTER_WIDTH: usize = 7;
/// The space between the columns of the answer key, in letters.
const KEY_COLUMN_GAP: usize = 3;

/// The puzzles one below another as SVG, each with its words under a line to fold along.
///
/// ```
/// use tilewise::render::{Picture, puzzle_sheet};
/// use tilewise::words::{Dictionary, Rules, Solver};
///
/// let grid = "ca/ts".parse()?;
/// let solver = Solver::new(Dictionary::english(), Rules::default());
/// let solution = solver.solve(&grid, &tilewise::Control::new())?;
/// assert!(puzzle_sheet([(Picture::new(&grid), &solution)])?.contains(">cats<"));
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn puzzle_sheet<'a>(
    puzzles: impl IntoIterator<Item = (Picture<'a>, &'a Solution)>,
) -> Result<String> {
    let mut sheet = Sheet::default();
    for (number, (picture, solution)) in (1..).zip(puzzles) {
        let elements = picture.elements()?;
        sheet
            .draw_puzzle(number, &picture, &elements, solution)
            .expect("writing to a string cannot fail");
    }
    Ok(document(PAGE_WIDTH, sheet.y + MARGIN, "Word puzzles", &sheet.svg))
}

/// A page that is filled from the top down.
#[derive(Default)]
struct Sheet {
    svg: String,
    /// How far down the last thing was drawn.
    y: usize,
}

impl Sheet {
    /// Moves down by `pixels`, and returns the new y.
    fn advance(&mut self, pixels: usize) -> usize {
        self.y += pixels;
        self.y
    }

    /// `elements` are those of `picture`.
    fn draw_puzzle(
        &mut self,
        number: usize,
        picture: &Picture,
        elements: &str,
        solution: &Solution,
    ) -> fmt::Result {
        let words = plural(solution.count(), "word");
        let points = plural(solution.score() as usize, "point");
        let title_style = r#"font-size="26" font-weight="600""#;
        self.write_centered(MARGIN + 20, title_style, &format!("Puzzle {number}"))?;
        self.write_centered(28, r#"font-size="16""#, &format!("Find {words}, worth {points}"))?;
        self.draw_picture(picture, elements)?;
        self.draw_fold_line()?;
        self.write_centered(28, r#"font-size="15" font-weight="600""#, "Answers")?;
        self.draw_answer_key(solution)
    }

    fn write_centered(&mut self, space_above: usize, style: &str, text: &str) -> fmt::Result {
        let y = self.advance(space_above);
        writeln!(self.svg, r#"<text x="{MIDDLE}" y="{y}" {style}>{}</text>"#, escaped(text))
    }

    fn draw_picture(&mut self, picture: &Picture, elements: &str) -> fmt::Result {
        let width = picture.width() as f64;
        let scale = (CONTENT_WIDTH as f64 / width).min(LARGEST_SCALE);
        let left = MIDDLE as f64 - scale * width / 2.0;
        let top = self.advance(12);
        self.advance((scale * picture.height() as f64) as usize);
        let transform = format!("translate({left:.1} {top}) scale({scale:.4})");
        writeln!(self.svg, "<g transform=\"{transform}\">\n{elements}</g>")
    }

    fn draw_fold_line(&mut self) -> fmt::Result {
        let y = self.advance(28);
        writeln!(
            self.svg,
            r#"<path d="M0 {y}H{PAGE_WIDTH}" stroke="{INK}" stroke-dasharray="6 6"/>"#
        )
    }

    /// Writes the words in columns, with a heading for each length.
    fn draw_answer_key(&mut self, solution: &Solution) -> fmt::Result {
        writeln!(self.svg, r#"<g font-size="12" text-anchor="start">"#)?;
        let words = solution.words(Order::Length);
        for group in words.chunk_by(|word, next| word.length() == next.length()) {
            let y = self.advance(KEY_LINE_HEIGHT + 6);
            let heading = plural(group[0].length(), "letter");
            writeln!(self.svg, r#"<text x="{MARGIN}" y="{y}" font-weight="600">{heading}</text>"#)?;

            let widest = group.iter().map(|word| word.text().width()).max().unwrap_or(0);
            let column_width = KEY_LETTER_WIDTH * (widest + KEY_COLUMN_GAP);
            let columns = (CONTENT_WIDTH / column_width).max(1);
            for line in group.chunks(columns) {
                let y = self.advance(KEY_LINE_HEIGHT);
                for (x, word) in (MARGIN..).step_by(column_width).zip(line) {
                    writeln!(self.svg, r#"<text x="{x}" y="{y}">{}</text>"#, escaped(word.text()))?;
                }
            }
        }
        writeln!(self.svg, "</g>")
    }
}
