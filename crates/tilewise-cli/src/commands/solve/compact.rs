//! The view for a timed game: the best-scoring words with their paths, on one screen.

use std::cmp::Reverse;
use std::io::Write;

use terminal_size::{Height, Width, terminal_size_of};
use tilewise::render::printable;
use tilewise::words::{Order, Word};
use tilewise::wordsearch::Direction;
use tilewise::{Cell, Geometry, Result};
use tilewise_requests::SolveAnswer;
use unicode_width::UnicodeWidthStr;

use crate::cell_names::cell_name;
use crate::drawing::Drawing;
use crate::output::{DIM, Out, joined, plural};

/// The screen that is assumed where the output is no terminal.
const STANDARD_SCREEN: (Width, Height) = (Width(80), Height(24));
/// The names of the columns, a gap, the totals and the shell's next prompt.
const OTHER_LINES: usize = 4;
/// The board is left out if it would leave fewer lines than this for words.
const FEWEST_WORD_LINES: usize = 8;
const COLUMN_GAP: usize = 3;

/// One word, in the three fields that line up down a column.
struct Entry {
    points: String,
    word: String,
    path: String,
}

/// Some entries one below another, with the width of each field.
struct Column<'a> {
    entries: &'a [Entry],
    points_width: usize,
    word_width: usize,
    path_width: usize,
}

impl<'a> Column<'a> {
    fn new(entries: &'a [Entry]) -> Self {
        let widest = |field: fn(&Entry) -> &str| {
            entries.iter().map(|entry| field(entry).width()).max().unwrap_or(0)
        };
        Self {
            entries,
            points_width: widest(|entry| &entry.points),
            word_width: widest(|entry| &entry.word),
            path_width: widest(|entry| &entry.path),
        }
    }

    fn width(&self) -> usize {
        self.points_width + 1 + self.word_width + 1 + self.path_width
    }

    /// One line of it, with the gap before the next column.
    fn line(&self, row: usize, out: &Out) -> Option<String> {
        let Entry { points, word, path } = self.entries.get(row)?;
        let points = out.paint(DIM, &format!("{points:>0$}", self.points_width));
        let after_word = " ".repeat(self.word_width - word.width());
        let after_path = " ".repeat(self.path_width - path.width() + COLUMN_GAP);
        Some(format!("{points} {}{after_word} {path}{after_path}", out.bold(word)))
    }
}

/// With `top`, it lists just that many words, whether or not they fill the screen.
pub fn print(answer: &SolveAnswer, top: Option<usize>, out: &mut Out) -> Result<()> {
    let (Width(width), Height(height)) =
        terminal_size_of(std::io::stdout()).unwrap_or(STANDARD_SCREEN);
    let width = usize::from(width);
    let mut lines = usize::from(height).saturating_sub(OTHER_LINES).max(1);
    let board_rows = answer.grid.size().rows();
    if crate::drawing::fits(&answer.grid) && board_rows + FEWEST_WORD_LINES <= lines {
        let drawing = Drawing::new(&answer.grid, answer.geometry(), &[]).q_is_qu(answer.q_is_qu());
        drawing.with_cell_names().plain(out)?;
        writeln!(out)?;
        lines -= board_rows;
    }

    let mut words = answer.solution.words(Order::Length);
    words.sort_by_key(|word| Reverse((word.is_common(), word.points())));
    words.truncate(top.unwrap_or(lines * width));
    let entries: Vec<Entry> = words.iter().map(|&word| entry_of(word, answer.geometry())).collect();
    let mut columns = columns_that_fit(&entries, lines, width);
    while top.is_some() && count_entries(&columns) < entries.len() {
        lines += lines.div_ceil(8);
        columns = columns_that_fit(&entries, lines, width);
    }
    for row in 0..lines.min(entries.len()) {
        let line: String = columns.iter().filter_map(|column| column.line(row, out)).collect();
        writeln!(out, "{}", line.trim_end())?;
    }
    let label = if answer.solution.is_complete() { "" } else { " found in time" };
    let all = plural(answer.solution.count(), "word");
    Ok(writeln!(out, "The best {} of {all}{label}", count_entries(&columns))?)
}

/// The first entries in columns of so many `lines`. There is one column even if it is too wide.
fn columns_that_fit(entries: &[Entry], lines: usize, screen_width: usize) -> Vec<Column<'_>> {
    let mut columns = Vec::new();
    let mut used_width = 0;
    for column in entries.chunks(lines).map(Column::new) {
        if used_width > 0 && used_width + column.width() > screen_width {
            break;
        }
        used_width += column.width() + COLUMN_GAP;
        columns.push(column);
    }
    columns
}

fn count_entries(columns: &[Column]) -> usize {
    columns.iter().map(|column| column.entries.len()).sum()
}

fn entry_of(word: Word, geometry: Geometry) -> Entry {
    let path = short_path(&word.path(), geometry);
    Entry { points: word.points().to_string(), word: printable(word.text()).into(), path }
}

/// The first cell and an arrow for each step or, where arrows would mislead, every cell.
fn short_path(path: &[Cell], geometry: Geometry) -> String {
    let arrow = |&[from, to]: &[Cell; 2]| Direction::between(from, to).map(Direction::arrow);
    match path.array_windows().map(arrow).collect::<Option<String>>() {
        Some(arrows) if !geometry.moves().shifts_odd_rows() => {
            format!("{} {arrows}", cell_name(path[0]))
        }
        _ => joined(path.iter().copied().map(cell_name), " "),
    }
}
