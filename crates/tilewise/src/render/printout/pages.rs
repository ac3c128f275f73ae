//! Lays a printout out as HTML: a page for each puzzle, and then the keys.
//!
//! Lengths are in millimetres. A grid takes the height that its title and clues leave, so those are
//! measured here, on the generous side. Clues too many for any page run on to the next.

use std::fmt::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::content::Content;
use super::{Paper, Printout};
use crate::render::svg::{Drawing, drawn, escaped};

const STYLE: &str = include_str!("pages.css");
const MARGIN: f64 = 15.0;
const MILLIMETRES_PER_POINT: f64 = 25.4 / 72.0;
/// The width of a letter as a share of its font size. It is ample for capitals.
const LETTER_WIDTH: f64 = 0.68;

// These repeat the measures in the style sheet.
const TITLE_POINTS: f64 = 24.0;
const TITLE_LINE_HEIGHT: f64 = 12.0;
/// Two lines for the task, the gaps above and below the grid, and a little to spare.
const FIXED_HEIGHT: f64 = 26.0;
const CLUE_LINE_SPACING: f64 = 1.6;
const CLUE_COLUMN_GAP: f64 = 6.0;

/// The font sizes for clues. The first is taken under which they leave the grid its full size.
const CLUE_POINTS: [f64; 4] = [14.0, 12.0, 10.5, 9.0];
const MOST_CLUE_COLUMNS: usize = 7;
/// The least share of a page's height that is left for a grid.
const LEAST_GRID_SHARE: f64 = 0.55;
/// A key's grid is drawn at this many millimetres to a pixel, and so about 5 mm to a cell.
const KEY_SCALE: f64 = 0.13;
/// The key of a lone puzzle has a page to itself.
const LONE_KEY_SCALE: f64 = 0.25;

/// The part of a page that is inside its margins.
#[derive(Clone, Copy)]
struct Area {
    width: f64,
    height: f64,
}

/// How a puzzle's clues are set.
struct ClueLayout {
    points: f64,
    columns: usize,
    height: f64,
}

impl ClueLayout {
    fn new(clues: &[String], points: f64, page_width: f64) -> Self {
        let font_size = points * MILLIMETRES_PER_POINT;
        let widest = clues.iter().map(|clue| clue.width()).max().unwrap_or(0);
        let column_width = widest as f64 * LETTER_WIDTH * font_size + CLUE_COLUMN_GAP;
        let most_columns =
            (((page_width + CLUE_COLUMN_GAP) / column_width) as usize).clamp(1, MOST_CLUE_COLUMNS);
        let rows = clues.len().div_ceil(most_columns).max(1);
        let lines_per_row = (column_width / (page_width + CLUE_COLUMN_GAP)).ceil();
        let height = rows as f64 * lines_per_row * CLUE_LINE_SPACING * font_size;
        Self { points, columns: clues.len().div_ceil(rows).max(1), height }
    }
}

pub(super) fn html(printout: &Printout, paper: Paper) -> String {
    let (width, height) = match paper {
        Paper::A4 => (210.0, 297.0),
        Paper::Letter => (215.9, 279.4),
    };
    let area = Area { width: width - 2.0 * MARGIN, height: height - 2.0 * MARGIN };
    let paper_name = if paper == Paper::A4 { "A4" } else { "letter" };
    drawn(|html| {
        writeln!(
            html,
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width\">\n\
             <meta name=\"tilewise-format\" content=\"1\">\n<title>{}</title>\n<style>\n\
             @page {{ size: {paper_name}; margin: {MARGIN}mm; }}\n\
             :root {{ --paper-width: {width}mm; --paper-height: {height}mm; --margin: {MARGIN}mm; }}\n\
             {STYLE}</style>\n</head>\n<body>",
            escaped(printout.name())
        )?;
        for (heading, content) in printout.headed() {
            write_puzzle(html, &heading, content, area)?;
        }
        writeln!(html, "<section class=\"keys\">\n<h1>Answers</h1>")?;
        let key_scale = if printout.puzzles.len() == 1 { LONE_KEY_SCALE } else { KEY_SCALE };
        for (heading, content) in printout.headed() {
            write_key(html, &heading, content, key_scale, area)?;
        }
        writeln!(html, "</section>\n</body>\n</html>")
    })
}

fn write_puzzle(html: &mut String, heading: &str, content: &Content, area: Area) -> fmt::Result {
    let title_width = heading.width() as f64 * LETTER_WIDTH * TITLE_POINTS * MILLIMETRES_PER_POINT;
    let title_height = (title_width / area.width).ceil().max(1.0) * TITLE_LINE_HEIGHT;
    let room = area.height - title_height - FIXED_HEIGHT;
    let grid = content.page_grid.as_ref().unwrap_or(&content.grid);
    let full_scale = content.largest_scale.min(area.width / grid.width as f64);
    let full_height = full_scale * grid.height as f64;
    let [larger @ .., smallest] =
        CLUE_POINTS.map(|points| ClueLayout::new(content.clues(), points, area.width));
    let clues =
        larger.into_iter().find(|clues| full_height + clues.height <= room).unwrap_or(smallest);
    let grid_height = (room - clues.height).max(LEAST_GRID_SHARE * area.height);

    writeln!(html, "<section class=\"puzzle\">\n<h1 dir=\"auto\">{}</h1>", escaped(heading))?;
    writeln!(html, "<p class=\"task\">{}</p>", escaped(&content.task))?;
    write_drawing(html, grid, content.largest_scale, Area { height: grid_height, ..area })?;
    let ClueLayout { points, columns, .. } = clues;
    let direction = text_direction(content);
    writeln!(
        html,
        "<ul class=\"clues\" dir=\"{direction}\" style=\"columns: {columns}; font-size: {points}pt\">"
    )?;
    for clue in content.clues() {
        writeln!(html, "<li><bdi>{}</bdi></li>", escaped(clue))?;
    }
    writeln!(html, "</ul>\n</section>")
}

fn write_key(
    html: &mut String,
    heading: &str,
    content: &Content,
    scale: f64,
    area: Area,
) -> fmt::Result {
    let is_narrow =
        |grid: &Drawing| scale == KEY_SCALE && grid.width as f64 * scale < area.width / 2.0;
    let class = if content.key_grid.as_ref().is_some_and(is_narrow) { "key half" } else { "key" };
    writeln!(html, "<div class=\"{class}\">\n<h2 dir=\"auto\">{}</h2>", escaped(heading))?;
    if let Some(grid) = &content.key_grid {
        write_drawing(html, grid, scale, Area { height: LEAST_GRID_SHARE * area.height, ..area })?;
    }
    writeln!(html, "<dl class=\"answers\">")?;
    for group in &content.answers {
        let class = if group.is_minor { " class=\"minor\"" } else { "" };
        write!(
            html,
            "<dt>{}</dt><dd{class} dir=\"{}\">",
            escaped(&group.heading),
            text_direction(content)
        )?;
        for item in &group.items {
            write!(html, "<bdi>{}</bdi> ", escaped(item))?;
        }
        writeln!(html, "</dd>")?;
    }
    writeln!(html, "</dl>\n</div>")
}

fn text_direction(content: &Content) -> &'static str {
    if content.is_right_to_left { "rtl" } else { "ltr" }
}

/// Writes a drawing at `largest_scale` millimetres to a pixel, or as much less as fits `area`.
fn write_drawing(
    html: &mut String,
    drawing: &Drawing,
    largest_scale: f64,
    area: Area,
) -> fmt::Result {
    let Drawing { width, height, elements } = drawing;
    let scale = largest_scale.min(area.width / *width as f64).min(area.height / *height as f64);
    writeln!(
        html,
        "<svg viewBox=\"0 0 {width} {height}\" style=\"width: {:.1}mm\" text-anchor=\"middle\" \
         role=\"img\" aria-label=\"The grid\">\n{elements}</svg>",
        scale * *width as f64
    )
}
