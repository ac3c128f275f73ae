//! Grids drawn in the terminal.

use std::io::{self, Write};
use std::ops::Range;

use anstyle::Style;
use tilewise::render::printable;
use tilewise::search::Ranked;
use tilewise::{Cell, Geometry, Grid, Result, Size};
use unicode_width::UnicodeWidthStr;

use crate::cell_names::column_name;
use crate::output::{DIM, MARKED, Out, joined};

/// A grid with a longer side than this is drawn only in part.
const LONGEST_SIDE: usize = 26;
/// The rows or columns that such a part has on either side of the cells in focus.
const MARGIN: usize = 3;
/// A tile that a path visits more often than this shows only its first visit.
const LISTED_VISITS: usize = 3;

/// How one tile stands out. The text around it carries the meaning where there is no colour.
#[derive(Default)]
pub struct Mark {
    pub before: &'static str,
    pub after: String,
    pub style: Style,
}

impl Mark {
    /// A mark with text after the tile only.
    pub fn after(text: impl Into<String>, style: Style) -> Self {
        Self { before: "", after: text.into(), style }
    }
}

/// Whether the whole of `grid` is small enough to draw.
pub fn fits(grid: &Grid) -> bool {
    grid.size().rows().max(grid.size().columns()) <= LONGEST_SIDE
}

/// Lists boards with their totals, one a line.
pub fn list_boards(boards: &[Ranked], out: &mut Out) -> io::Result<()> {
    writeln!(out, "{}", out.bold("  Score  Words  Board"))?;
    for Ranked { board, score, count, .. } in boards {
        writeln!(out, "{score:7}{count:7}  {}", printable(&board.to_string()))?;
    }
    Ok(())
}

/// Draws every cell, however many there are, as `label` gives its text and style.
pub fn draw_whole(
    out: &mut Out,
    size: Size,
    label: impl Fn(Cell) -> (String, Style),
) -> io::Result<()> {
    let cells_of = |row| (0..size.columns()).map(move |column| Cell { row, column });
    let widths = (0..size.rows()).flat_map(cells_of).map(|cell| printable(&label(cell).0).width());
    let pitch = widths.max().unwrap_or(0) + 1;
    for row in 0..size.rows() {
        let mut line = String::from("  ");
        for (text, style) in cells_of(row).map(&label) {
            line += &out.paint(style, &text);
            line += &" ".repeat(pitch - printable(&text).width());
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// As [`draw_whole`], with letters above the columns and numbers beside the rows.
pub fn draw_with_cell_names(
    out: &mut Out,
    size: Size,
    label: impl Fn(Cell) -> (String, Style),
) -> Result<()> {
    let framed = Size::new(size.rows() + 1, size.columns() + 1)?;
    Ok(draw_whole(out, framed, |cell| match (cell.row, cell.column) {
        (0, 0) => (String::new(), DIM),
        (0, column) => (column_name(column - 1), DIM),
        (row, 0) => (row.to_string(), DIM),
        (row, column) => label(Cell { row: row - 1, column: column - 1 }),
    })?)
}

/// All of a small grid, or a part of a large one.
pub struct Drawing<'a> {
    grid: &'a Grid,
    shifts_odd_rows: bool,
    q_is_qu: bool,
    names_cells: bool,
    rows: Range<usize>,
    columns: Range<usize>,
}

/// A tile as it is drawn. `before` is apart from the rest, so that the tiles themselves line up.
struct Label {
    before: &'static str,
    text: String,
    style: Style,
}

impl<'a> Drawing<'a> {
    /// A drawing that shows the first cell of `focus`, and as many of the others as are near it.
    pub fn new(grid: &'a Grid, geometry: Geometry, focus: &[Cell]) -> Self {
        Self {
            grid,
            shifts_odd_rows: geometry.moves().shifts_odd_rows(),
            q_is_qu: false,
            names_cells: false,
            rows: window(grid.size().rows(), focus.iter().map(|cell| cell.row)),
            columns: window(grid.size().columns(), focus.iter().map(|cell| cell.column)),
        }
    }

    /// Whether a lone Q is drawn as `Qu`.
    pub fn q_is_qu(self, q_is_qu: bool) -> Self {
        Self { q_is_qu, ..self }
    }

    /// Puts letters above the columns and numbers beside the rows, as in the name `b3`.
    pub fn with_cell_names(self) -> Self {
        Self { names_cells: true, ..self }
    }

    /// Draws the bare tiles.
    pub fn plain(&self, out: &mut Out) -> io::Result<()> {
        self.marked(out, |_| Mark::default())
    }

    /// Draws the tiles, and numbers those of `path`.
    pub fn path(&self, out: &mut Out, path: &[Cell]) -> io::Result<()> {
        self.marked(out, |cell| {
            let visits: Vec<usize> =
                (1..=path.len()).filter(|step| path[step - 1] == cell).collect();
            match visits.len() {
                0 => Mark::after("", DIM),
                1..=LISTED_VISITS => Mark::after(format!("·{}", joined(visits, ",")), MARKED),
                _ => Mark::after(format!("·{}…", visits[0]), MARKED),
            }
        })
    }

    /// Draws the tiles, each with its `mark`.
    pub fn marked(&self, out: &mut Out, mark: impl Fn(Cell) -> Mark) -> io::Result<()> {
        let mut labels = Vec::new();
        for row in self.rows.clone() {
            for column in self.columns.clone() {
                let cell = Cell { row, column };
                labels.push(self.label(cell, mark(cell)));
            }
        }
        let lead = labels.iter().map(|label| label.before.len()).max().unwrap_or(0);
        let mut width = labels.iter().map(|label| label.text.width()).max().unwrap_or(0) + 1;
        if self.shifts_odd_rows {
            // The shift is half a tile, so a tile takes an even number of characters.
            width += (lead + width) % 2;
        }
        if !fits(self.grid) {
            let ends = |span: &Range<usize>| format!("{} to {}", span.start, span.end - 1);
            writeln!(out, "Rows {}, columns {}:", ends(&self.rows), ends(&self.columns))?;
        }
        if self.names_cells {
            let name_of = |column| format!("{:lead$}{:width$}", "", column_name(column));
            let names: String = self.columns.clone().map(name_of).collect();
            writeln!(out, "    {}", out.paint(DIM, names.trim_end()))?;
        }
        for (row, labels) in self.rows.clone().zip(labels.chunks(self.columns.len())) {
            let shift = if self.shifts_odd_rows && row % 2 == 1 { (lead + width) / 2 } else { 0 };
            let number = self.names_cells.then(|| out.paint(DIM, &format!("{:2}", row + 1)));
            let mut line = number.unwrap_or_default() + &" ".repeat(2 + shift);
            for Label { before, text, style } in labels {
                line += &out.paint(*style, &format!("{before:>lead$}{text}"));
                line += &" ".repeat(width - text.width());
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }

    fn label(&self, cell: Cell, mark: Mark) -> Label {
        let tile = match self.grid.tile(cell) {
            None => ".".into(),
            Some(tile) => match tile.multiplier() {
                Some(multiplier) => format!("{}:{multiplier}", tile.label(self.q_is_qu)),
                None => tile.label(self.q_is_qu).into(),
            },
        };
        let text = format!("{}{}", printable(&tile), mark.after);
        Label { before: mark.before, text, style: mark.style }
    }
}

/// The rows or the columns to draw, of `length` in all, given those of the cells in `focus`.
fn window(length: usize, mut focus: impl Iterator<Item = usize>) -> Range<usize> {
    if length <= LONGEST_SIDE {
        return 0..length;
    }
    let Some(first) = focus.next() else { return 0..LONGEST_SIDE };
    let mut lowest = first;
    let mut highest = first;
    for position in focus.filter(|position| position.abs_diff(first) <= LONGEST_SIDE - 2 * MARGIN) {
        lowest = lowest.min(position);
        highest = highest.max(position);
    }
    lowest.saturating_sub(MARGIN)..length.min(highest + 1 + MARGIN)
}
