//! Lays a printout out as one long SVG: each puzzle, a line to fold along, and its key.

use std::fmt::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::Printout;
use super::content::Content;
use crate::render::svg::{Drawing, INK, document, escaped};

/// The width of an A4 page, in pixels.
const PAGE_WIDTH: usize = 794;
const MARGIN: usize = 48;
const MIDDLE: usize = PAGE_WIDTH / 2;
const CONTENT_WIDTH: usize = PAGE_WIDTH - 2 * MARGIN;
/// The most that a small grid is enlarged.
const LARGEST_SCALE: f64 = 1.5;

const BOLD: &str = r#" font-weight="600""#;
const TITLE_FONT_SIZE: usize = 26;
const TASK_FONT_SIZE: usize = 16;
const BANK_FONT_SIZE: usize = 16;
const ANSWERS_FONT_SIZE: usize = 15;
const KEY_FONT_SIZE: usize = 12;
/// The space between columns of words, in letters.
const COLUMN_GAP: usize = 3;

/// About the pixels that so many `letters` take, capitals among them.
fn text_width(letters: usize, font_size: usize) -> usize {
    letters * (font_size * 5 / 8)
}

fn line_height(font_size: usize) -> usize {
    font_size * 3 / 2 - 1
}

pub(super) fn svg(printout: &Printout) -> String {
    let mut sheet = Sheet::default();
    for (heading, content) in printout.headed() {
        sheet.draw_puzzle(&heading, content).expect("writing to a string cannot fail");
    }
    document(PAGE_WIDTH, sheet.y + MARGIN, printout.name(), &sheet.svg)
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

    fn draw_puzzle(&mut self, heading: &str, content: &Content) -> fmt::Result {
        self.write_centered(MARGIN + 20, TITLE_FONT_SIZE, BOLD, heading)?;
        self.write_centered(28, TASK_FONT_SIZE, "", &content.task)?;
        self.draw_grid(&content.grid, LARGEST_SCALE)?;
        if !content.word_bank.is_empty() {
            writeln!(self.svg, r#"<g font-size="{BANK_FONT_SIZE}" text-anchor="start">"#)?;
            self.write_columns(&content.word_bank, BANK_FONT_SIZE)?;
            writeln!(self.svg, "</g>")?;
        }
        self.draw_fold_line()?;
        self.write_centered(28, ANSWERS_FONT_SIZE, BOLD, "Answers")?;
        if let Some(grid) = &content.key_grid {
            self.draw_grid(grid, LARGEST_SCALE / 2.0)?;
        }
        writeln!(self.svg, r#"<g font-size="{KEY_FONT_SIZE}" text-anchor="start">"#)?;
        for group in &content.answers {
            let y = self.advance(line_height(KEY_FONT_SIZE) + 6);
            writeln!(
                self.svg,
                r#"<text x="{MARGIN}" y="{y}"{BOLD}>{}</text>"#,
                escaped(&group.heading)
            )?;
            self.write_columns(&group.items, KEY_FONT_SIZE)?;
        }
        writeln!(self.svg, "</g>")
    }

    /// Writes one line in `font_size`, or as much smaller as it must be to fit.
    fn write_centered(
        &mut self,
        space_above: usize,
        font_size: usize,
        style: &str,
        text: &str,
    ) -> fmt::Result {
        let y = self.advance(space_above);
        let font_size =
            font_size.min(CONTENT_WIDTH * font_size / text_width(text.width(), font_size).max(1));
        writeln!(
            self.svg,
            r#"<text x="{MIDDLE}" y="{y}" font-size="{font_size}"{style}>{}</text>"#,
            escaped(text)
        )
    }

    fn draw_grid(&mut self, grid: &Drawing, largest_scale: f64) -> fmt::Result {
        let width = grid.width as f64;
        let scale = (CONTENT_WIDTH as f64 / width).min(largest_scale);
        let left = MIDDLE as f64 - scale * width / 2.0;
        let top = self.advance(12);
        self.advance((scale * grid.height as f64) as usize);
        let transform = format!("translate({left:.1} {top}) scale({scale:.4})");
        writeln!(self.svg, "<g transform=\"{transform}\">\n{}</g>", grid.elements)
    }

    fn draw_fold_line(&mut self) -> fmt::Result {
        let y = self.advance(28);
        writeln!(
            self.svg,
            r#"<path d="M0 {y}H{PAGE_WIDTH}" stroke="{INK}" stroke-dasharray="6 6"/>"#
        )
    }

    /// Writes `items` in columns, to be read across. The group that they are in sets their `font_size`.
    fn write_columns(&mut self, items: &[String], font_size: usize) -> fmt::Result {
        let widest = items.iter().map(|item| item.width()).max().unwrap_or(0);
        let column_width = text_width(widest + COLUMN_GAP, font_size);
        for line in items.chunks((CONTENT_WIDTH / column_width).max(1)) {
            let y = self.advance(line_height(font_size));
            for (x, item) in (MARGIN..).step_by(column_width).zip(line) {
                writeln!(self.svg, r#"<text x="{x}" y="{y}">{}</text>"#, escaped(item))?;
            }
        }
        Ok(())
    }
}
