//! A grid, with a path or a number on each tile.

use std::fmt::{Display, Write};

use unicode_width::UnicodeWidthStr;

use super::{ACCENT, document, escaped};
use crate::error::refuse;
use crate::{Cell, Geometry, Grid, Moves, Result, limits};

/// From the middle of one tile to the middle of the next.
const PITCH: usize = 64;
const MARGIN: usize = 12;

/// A drawing of a grid. See the [module](super) for an example.
#[derive(Debug, Clone)]
pub struct Picture<'a> {
    grid: &'a Grid,
    hex: bool,
    path: Vec<Cell>,
    counts: Vec<String>,
}

impl<'a> Picture<'a> {
    /// The bare tiles.
    pub fn new(grid: &'a Grid) -> Self {
        Self { grid, hex: false, path: Vec::new(), counts: Vec::new() }
    }

    /// Shifts every other row if the moves are hexagonal.
    #[must_use]
    pub fn geometry(mut self, geometry: Geometry) -> Self {
        self.hex = geometry.moves == Moves::Hex;
        self
    }

    /// Draws a line through these cells, and numbers them.
    #[must_use]
    pub fn path(mut self, cells: &[Cell]) -> Self {
        self.path = cells.to_vec();
        self
    }

    /// Writes a whole number on each tile, row by row, and shades the tile by it.
    #[must_use]
    pub fn counts(mut self, counts: &[impl Display]) -> Self {
        self.counts = counts.iter().map(ToString::to_string).collect();
        self
    }

    /// The drawing, of a grid of at most a million cells.
    pub fn to_svg(&self) -> Result<String> {
        let (width, height) = self.extent();
        Ok(document(width, height, &format!("A {} grid", self.grid.size), &self.body()?))
    }

    pub(super) fn extent(&self) -> (usize, usize) {
        let (size, shift) = (self.grid.size, usize::from(self.hex) * PITCH / 2);
        (size.columns() * PITCH + shift + 2 * MARGIN, size.rows() * PITCH + 2 * MARGIN)
    }

    fn middle(&self, cell: Cell) -> (usize, usize) {
        let shift = if self.hex { cell.row % 2 * PITCH / 2 } else { 0 };
        (MARGIN + PITCH / 2 + cell.column * PITCH + shift, MARGIN + PITCH / 2 + cell.row * PITCH)
    }

    pub(super) fn body(&self) -> Result<String> {
        let size = self.grid.size;
        if size.cells() > limits::PICTURE_CELLS {
            refuse!("a picture is limited to a million cells, and this grid is {size}");
        }
        if let Some(cell) = self.path.iter().find(|&&cell| self.grid.tile(cell).is_none()) {
            refuse!("the path passes {cell}, where the grid has no tile");
        }
        if !self.counts.is_empty() && self.counts.len() != size.cells() {
            refuse!("there are {} counts for {} cells", self.counts.len(), size.cells());
        }
        let mut svg = String::new();
        self.draw(&mut svg).expect("a string takes any text");
        Ok(svg)
    }

    fn draw(&self, svg: &mut String) -> std::fmt::Result {
        let shades = shades(&self.counts);
        let tiles = || {
            self.grid
                .cells()
                .enumerate()
                .filter_map(|(at, cell)| Some((at, cell, self.grid.tile(cell)?)))
        };
        for (at, cell, _) in tiles() {
            let shade = shades.get(at).copied().unwrap_or(if self.path.contains(&cell) {
                0.3
            } else {
                0.0
            });
            let [green, blue] = [105.0, 195.0].map(|fall| (255.0 - fall * shade) as u8);
            let ((x, y), corner) = (self.middle(cell), if self.hex { 24 } else { 9 });
            writeln!(
                svg,
                r##"<rect x="{}" y="{}" width="58" height="58" rx="{corner}" fill="#ff{green:02x}{blue:02x}" stroke="#b9b4a8"/>"##,
                x - 29,
                y - 29
            )?;
        }
        for &[from, to] in self.path.array_windows() {
            let ((x1, y1), (x2, y2)) = (self.middle(from), self.middle(to));
            let wraps = from.row.abs_diff(to.row) + from.column.abs_diff(to.column) > 3;
            let dashes = if wraps { r#" stroke-dasharray="1 12""# } else { "" };
            writeln!(
                svg,
                r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="{ACCENT}" stroke-opacity="0.35" stroke-width="8" stroke-linecap="round"{dashes}/>"#
            )?;
        }
        let mut write = |(x, y): (usize, usize), size: usize, style: &str, text: &str| {
            let size = size.min(84 / text.width().max(1)).max(4);
            writeln!(
                svg,
                r#"<text x="{x}" y="{y}" font-size="{size}"{style}>{}</text>"#,
                escaped(text)
            )
        };
        for (at, cell, tile) in tiles() {
            let (x, y) = self.middle(cell);
            write(
                (x, y + if shades.is_empty() { 10 } else { 4 }),
                28,
                r#" font-weight="600""#,
                tile.text,
            )?;
            if let Some(multiplier) = tile.multiplier {
                write((x + 16, y - 17), 10, "", &multiplier.to_string())?;
            }
            if let Some(count) = self.counts.get(at) {
                write((x, y + 22), 13, "", &shortened(count))?;
            }
            if let Some(step) = self.path.iter().position(|&visited| visited == cell) {
                write(
                    (x - 18, y - 15),
                    12,
                    &format!(r#" fill="{ACCENT}" font-weight="700""#),
                    &(step + 1).to_string(),
                )?;
            }
        }
        Ok(())
    }
}

/// A number of many digits, in scientific notation.
fn shortened(digits: &str) -> String {
    match digits.as_bytes() {
        [a, b, rest @ ..] if rest.len() > 6 => {
            format!("{}.{}e{}", char::from(*a), char::from(*b), rest.len() + 1)
        }
        _ => digits.into(),
    }
}

/// For whole numbers of any size, how dark a heat map draws each: from 0 for none to 1 for the most.
///
/// ```
/// assert_eq!(tilewise::render::shades(&[0, 40]), [0.0, 1.0]);
/// ```
pub fn shades(counts: &[impl Display]) -> Vec<f64> {
    let logarithm = |count: String| {
        let lead = count.get(..15).unwrap_or(&count);
        lead.parse().map_or(f64::NEG_INFINITY, f64::log10) + (count.len() - lead.len()) as f64
    };
    let logarithms: Vec<f64> = counts.iter().map(ToString::to_string).map(logarithm).collect();
    let most = logarithms.iter().copied().fold(0.0, f64::max);
    let shade =
        |log: f64| if log.is_finite() { 1.0 - 0.9 * (1.0 - 10f64.powf(log - most)) } else { 0.0 };
    logarithms.into_iter().map(shade).collect()
}
