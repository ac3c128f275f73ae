//! Draws a word search, bare or with its words ringed.

use std::fmt::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::svg::{ACCENT, Drawing, INK, drawn, escaped};
use crate::Cell;
use crate::wordsearch::{Direction, WordSearch};

/// The pixels from the middle of one cell to the middle of the next.
const PITCH: usize = 40;
const MARGIN: usize = 10;
const FONT_SIZE: usize = 27;
/// For a letter as wide as it is high, such as a Hangul syllable, or one with marks beside it.
const WIDE_FONT_SIZE: usize = 23;
/// How far below the middle of its cell a letter stands.
const BASELINE: usize = 9;
const WORD_BAND_WIDTH: usize = 30;
const FILLER_COLOR: &str = "#8d949b";
const MESSAGE_COLOR: &str = "#1864ab";

/// A drawing of a word search. In a script that runs from right to left, so do the columns.
pub(super) struct WordSearchPicture<'a> {
    puzzle: &'a WordSearch,
    is_lowercase: bool,
    is_mirrored: bool,
}

impl<'a> WordSearchPicture<'a> {
    pub fn new(puzzle: &'a WordSearch, is_lowercase: bool) -> Self {
        Self { puzzle, is_lowercase, is_mirrored: puzzle.is_right_to_left() }
    }

    /// The letters alone.
    pub fn bare(&self) -> Drawing {
        self.drawing(|svg| self.draw_letters(svg, |_| INK))
    }

    /// The letters, with a band along each word and the filler in grey.
    pub fn key(&self) -> Drawing {
        let size = self.puzzle.grid().size;
        let mut colors = vec![FILLER_COLOR; size.cells()];
        let word_cells = self.puzzle.words().iter().flat_map(|word| &word.path);
        let message_cells = self.puzzle.message().map_or(&[][..], |(_, cells)| cells);
        let colored = word_cells
            .map(|cell| (cell, INK))
            .chain(message_cells.iter().map(|cell| (cell, MESSAGE_COLOR)));
        for (cell, color) in colored {
            colors[cell.row * size.columns() + cell.column] = color;
        }
        self.drawing(|svg| {
            self.draw_bands(svg)?;
            self.draw_letters(svg, |index| colors[index])
        })
    }

    /// The arrow for a direction, as it runs in the drawing.
    pub fn arrow(&self, direction: Direction) -> char {
        if self.is_mirrored { direction.mirrored() } else { direction }.arrow()
    }

    fn drawing(&self, draw: impl FnOnce(&mut String) -> fmt::Result) -> Drawing {
        let grid = self.puzzle.grid();
        let width = grid.size.columns() * PITCH + 2 * MARGIN;
        let height = grid.size.rows() * PITCH + 2 * MARGIN;
        let elements = drawn(|svg| {
            self.draw_border(svg)?;
            draw(svg)
        });
        Drawing { width, height, elements }
    }

    /// The x and y of the top left corner of `cell`.
    fn corner(&self, cell: Cell) -> (usize, usize) {
        let columns = self.puzzle.grid().size.columns();
        let column = if self.is_mirrored { columns - 1 - cell.column } else { cell.column };
        (MARGIN + column * PITCH, MARGIN + cell.row * PITCH)
    }

    fn middle(&self, cell: Cell) -> (usize, usize) {
        let (left, top) = self.corner(cell);
        (left + PITCH / 2, top + PITCH / 2)
    }

    /// Draws each side of a cell that has a hole or the edge beyond it.
    fn draw_border(&self, svg: &mut String) -> fmt::Result {
        let grid = self.puzzle.grid();
        let towards_right = if self.is_mirrored { -1 } else { 1 };
        write!(
            svg,
            r#"<path fill="none" stroke="{INK}" stroke-width="2" stroke-linecap="round" d=""#
        )?;
        for cell in grid.cells().filter(|&cell| grid.tile(cell).is_some()) {
            let (left, top) = self.corner(cell);
            let sides = [
                (-1, 0, (left, top), 'h'),
                (1, 0, (left, top + PITCH), 'h'),
                (0, -towards_right, (left, top), 'v'),
                (0, towards_right, (left + PITCH, top), 'v'),
            ];
            for (down, across, (x, y), stroke) in sides {
                let row = cell.row.wrapping_add_signed(down);
                let column = cell.column.wrapping_add_signed(across);
                if grid.tile(Cell { row, column }).is_none() {
                    write!(svg, "M{x} {y}{stroke}{PITCH}")?;
                }
            }
        }
        writeln!(svg, r#""/>"#)
    }

    fn draw_bands(&self, svg: &mut String) -> fmt::Result {
        for word in self.puzzle.words() {
            let (x1, y1) = self.middle(word.path[0]);
            let (x2, y2) = self.middle(word.path[word.path.len() - 1]);
            writeln!(
                svg,
                "<line x1=\"{x1}\" y1=\"{y1}\" x2=\"{x2}\" y2=\"{y2}\" stroke=\"{ACCENT}\" \
                 stroke-opacity=\"0.28\" stroke-width=\"{WORD_BAND_WIDTH}\" stroke-linecap=\"round\"/>"
            )?;
        }
        Ok(())
    }

    /// `color_of` takes a cell's place in reading order.
    fn draw_letters(
        &self,
        svg: &mut String,
        color_of: impl Fn(usize) -> &'static str,
    ) -> fmt::Result {
        let grid = self.puzzle.grid();
        writeln!(svg, r#"<g font-size="{FONT_SIZE}" font-weight="500">"#)?;
        for (index, cell) in grid.cells().enumerate() {
            let Some(letter) = self.puzzle.letter(cell, self.is_lowercase) else { continue };
            let (x, y) = self.middle(cell);
            write!(svg, r#"<text x="{x}" y="{}""#, y + BASELINE)?;
            if letter.width() > 1 {
                write!(svg, r#" font-size="{WIDE_FONT_SIZE}""#)?;
            }
            if color_of(index) != INK {
                write!(svg, r#" fill="{}""#, color_of(index))?;
            }
            writeln!(svg, ">{}</text>", escaped(&letter))?;
        }
        writeln!(svg, "</g>")
    }
}
