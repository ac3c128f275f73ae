//! Draws a grid, with a path or a number on each tile.

use std::fmt::{self, Display, Write};

use unicode_width::UnicodeWidthStr;

use super::shades;
use super::svg::{ACCENT, Drawing, document, drawn, escaped};
use crate::error::refuse;
use crate::{Cell, Folding, Geometry, Grid, Result, Tile, Wrap, limits};

/// The pixels from the middle of one tile to the middle of the next.
const PITCH: usize = 64;
const TILE_SIDE: usize = 58;
const MARGIN: usize = 12;

const SQUARE_CORNER_RADIUS: usize = 9;
const HEX_CORNER_RADIUS: usize = 24;
const TILE_BORDER: &str = "#b9b4a8";
/// How dark the tiles of a path are, where 1 is the darkest tile of a heat map.
const PATH_SHADE: f64 = 0.3;

/// A picture that was given no geometry takes a step over more rows and columns than this, which is
/// a knight's move, to have crossed an edge.
const LONGEST_STEP: usize = 3;

const TILE_FONT_SIZE: usize = 28;
const CAPITAL_FONT_SIZE: usize = 36;
const COUNT_FONT_SIZE: usize = 13;
const STEP_FONT_SIZE: usize = 12;
const MULTIPLIER_FONT_SIZE: usize = 10;
const SMALLEST_FONT_SIZE: usize = 4;
/// Text fits on a tile while its font size times its width in letters is at most this.
const TEXT_ROOM: usize = 84;

/// A drawing of a grid. See the [module](super) for an example.
#[derive(Debug, Clone)]
pub struct Picture<'a> {
    grid: &'a Grid,
    pub(super) geometry: Geometry,
    path: Vec<Cell>,
    /// A number for each cell, or none at all.
    counts: Vec<String>,
    q_is_qu: bool,
    /// If tiles are drawn in capitals, the folding whose language says what those are.
    capitals: Option<Folding>,
}

impl<'a> Picture<'a> {
    /// The bare tiles.
    pub fn new(grid: &'a Grid) -> Self {
        Self {
            grid,
            geometry: Geometry::default(),
            path: Vec::new(),
            counts: Vec::new(),
            q_is_qu: false,
            capitals: None,
        }
    }

    /// Shifts every other row if the moves are hexagonal, and dots the steps that cross an edge.
    #[must_use]
    pub fn geometry(mut self, geometry: Geometry) -> Self {
        self.geometry = geometry;
        self
    }

    /// Whether a lone Q is drawn as `Qu`, as some [rules](crate::words::Rules::q_is_qu) read it.
    #[must_use]
    pub fn q_is_qu(mut self, q_is_qu: bool) -> Self {
        self.q_is_qu = q_is_qu;
        self
    }

    /// Draws the tiles in large capitals.
    pub(super) fn capitals(mut self, folding: Folding) -> Self {
        self.capitals = Some(folding);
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
        let title = format!("A {} grid", self.grid.size);
        let Drawing { width, height, elements } = self.drawing()?;
        Ok(document(width, height, &title, &elements))
    }

    pub(super) fn drawing(&self) -> Result<Drawing> {
        self.check()?;
        let elements = drawn(|svg| {
            self.draw_tiles(svg)?;
            self.draw_path(svg)?;
            self.draw_texts(svg)
        });
        Ok(Drawing {
            width: self.grid.size.columns() * PITCH + self.odd_row_shift() + 2 * MARGIN,
            height: self.grid.size.rows() * PITCH + 2 * MARGIN,
            elements,
        })
    }

    fn check(&self) -> Result<()> {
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
        Ok(())
    }

    fn odd_row_shift(&self) -> usize {
        if self.geometry.moves.shifts_odd_rows() { PITCH / 2 } else { 0 }
    }

    /// The x and y of the middle of `cell`.
    fn middle(&self, cell: Cell) -> (usize, usize) {
        let shift = cell.row % 2 * self.odd_row_shift();
        let x = MARGIN + PITCH / 2 + cell.column * PITCH + shift;
        let y = MARGIN + PITCH / 2 + cell.row * PITCH;
        (x, y)
    }

    /// Each tile, with its cell and that cell's index.
    fn tiles(&self) -> impl Iterator<Item = (usize, Cell, Tile<'a>)> {
        let cells = self.grid.cells().enumerate();
        cells.filter_map(|(index, cell)| Some((index, cell, self.grid.tile(cell)?)))
    }

    fn draw_tiles(&self, svg: &mut String) -> fmt::Result {
        let shades = shades(&self.counts);
        let radius = if self.geometry.moves.shifts_odd_rows() {
            HEX_CORNER_RADIUS
        } else {
            SQUARE_CORNER_RADIUS
        };
        for (index, cell, _) in self.tiles() {
            let fill = fill_color(match shades.get(index) {
                Some(&shade) => shade,
                None if self.path.contains(&cell) => PATH_SHADE,
                None => 0.0,
            });
            let (x, y) = self.middle(cell);
            let left = x - TILE_SIDE / 2;
            let top = y - TILE_SIDE / 2;
            writeln!(
                svg,
                "<rect x=\"{left}\" y=\"{top}\" width=\"{TILE_SIDE}\" height=\"{TILE_SIDE}\" \
                 rx=\"{radius}\" fill=\"{fill}\" stroke=\"{TILE_BORDER}\"/>"
            )?;
        }
        Ok(())
    }

    fn crosses_an_edge(&self, from: Cell, to: Cell) -> bool {
        let distance = from.row.abs_diff(to.row) + from.column.abs_diff(to.column);
        let may_wrap = self.geometry.wrap != Wrap::None || distance > LONGEST_STEP;
        may_wrap && !self.geometry.moves.joins(from, to)
    }

    fn draw_path(&self, svg: &mut String) -> fmt::Result {
        for &[from, to] in self.path.array_windows() {
            let (x1, y1) = self.middle(from);
            let (x2, y2) = self.middle(to);
            let dashes =
                if self.crosses_an_edge(from, to) { r#" stroke-dasharray="1 12""# } else { "" };
            writeln!(
                svg,
                "<line x1=\"{x1}\" y1=\"{y1}\" x2=\"{x2}\" y2=\"{y2}\" stroke=\"{ACCENT}\" \
                 stroke-opacity=\"0.35\" stroke-width=\"8\" stroke-linecap=\"round\"{dashes}/>"
            )?;
        }
        Ok(())
    }

    /// Writes each tile's letters in its middle, its multiplier at the top right, its count below,
    /// and its step of the path at the top left.
    fn draw_texts(&self, svg: &mut String) -> fmt::Result {
        let font_size = if self.capitals.is_some() { CAPITAL_FONT_SIZE } else { TILE_FONT_SIZE };
        let baseline = if self.counts.is_empty() { font_size * 3 / 8 } else { 4 };
        let step_style = format!(r#" fill="{ACCENT}" font-weight="700""#);
        for (index, cell, tile) in self.tiles() {
            let (x, y) = self.middle(cell);
            let label = tile.label(self.q_is_qu);
            let label = self.capitals.map_or(label.into(), |folding| folding.capitalized(label));
            write_text(svg, (x, y + baseline), font_size, r#" font-weight="600""#, &label)?;
            if let Some(multiplier) = tile.multiplier {
                let label = multiplier.to_string();
                // A hex tile's round corner would cut through it.
                let across = if self.geometry.moves.shifts_odd_rows() { 8 } else { 16 };
                write_text(svg, (x + across, y - 17), MULTIPLIER_FONT_SIZE, "", &label)?;
            }
            if let Some(count) = self.counts.get(index) {
                write_text(svg, (x, y + 22), COUNT_FONT_SIZE, "", &shortened(count))?;
            }
            if let Some(step) = self.path.iter().position(|&visited| visited == cell) {
                let label = (step + 1).to_string();
                write_text(svg, (x - 18, y - 15), STEP_FONT_SIZE, &step_style, &label)?;
            }
        }
        Ok(())
    }
}

/// The colour of a tile, from white at shade 0 to orange at shade 1.
pub(super) fn fill_color(shade: f64) -> String {
    let channel = |darkest: f64| (255.0 - (255.0 - darkest) * shade) as u8;
    let green = channel(150.0);
    let blue = channel(60.0);
    format!("#ff{green:02x}{blue:02x}")
}

/// Writes `text` in `font_size`, or as much smaller as it must be to fit on a tile.
fn write_text(
    svg: &mut String,
    (x, y): (usize, usize),
    font_size: usize,
    style: &str,
    text: &str,
) -> fmt::Result {
    let largest_that_fits = TEXT_ROOM / text.width().max(1);
    let font_size = font_size.min(largest_that_fits).max(SMALLEST_FONT_SIZE);
    let text = escaped(text);
    writeln!(svg, r#"<text x="{x}" y="{y}" font-size="{font_size}"{style}>{text}</text>"#)
}

/// A number as it fits on a tile: in full up to eight digits, and then as `1.2e8`.
fn shortened(digits: &str) -> String {
    const MOST_DIGITS: usize = 8;
    match *digits.as_bytes() {
        [first, second, ..] if digits.len() > MOST_DIGITS => {
            format!("{}.{}e{}", char::from(first), char::from(second), digits.len() - 1)
        }
        _ => digits.into(),
    }
}
