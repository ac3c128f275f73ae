//! Splits rows into tiles, in whichever form they were written.

use serde_json::value::RawValue;
use unicode_normalization::{UnicodeNormalization, is_nfc};
use unicode_segmentation::UnicodeSegmentation;

use super::fields::{DELIMITERS, commonest_delimiter, fields, is_space, trim};
use super::json::each_item;
use super::{all_bytes, plural, quote};
use crate::error::refuse;
use crate::grid::{Codes, HOLE, TileSet};
use crate::{Error, Grid, Multiplier, Result, Size, Tile, limits};

/// The text of one row, and the line that it is on.
#[derive(Debug, Clone, Copy)]
pub(super) struct Row<'a> {
    pub line: usize,
    pub text: &'a str,
}

impl Row<'_> {
    /// Whether it is blank, and not a spreadsheet's row of empty fields.
    pub fn is_gap(&self) -> bool {
        self.is_empty() && !self.text.contains('\t')
    }

    pub fn is_empty(&self) -> bool {
        trim(self.text).is_empty()
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Forms {
    pub size: Option<Size>,
    pub symbols: bool,
}

/// The tiles read so far.
#[derive(Default)]
struct Table {
    symbols: bool,
    codes: Codes,
    tiles: TileSet,
    rows: usize,
    columns: usize,
}

impl Table {
    fn push(&mut self, tile: Option<Tile>) -> Result<()> {
        limits::check_cells(self.codes.len() + 1)?;
        let code = match tile {
            None => HOLE,
            Some(tile) if tile.text.len() > limits::WORD_LETTERS * limits::LETTER_BYTES => {
                refuse!("{} is past the limit of 100,000 bytes on a tile", quote(tile.text))
            }
            Some(tile) if tile.text.is_ascii() || is_nfc(tile.text) => self.tiles.code(tile),
            Some(tile) => {
                self.tiles.code(Tile { text: &tile.text.nfc().collect::<String>(), ..tile })
            }
        };
        self.codes.push(code);
        Ok(())
    }

    fn split_multiplier<'a>(&self, text: &'a str) -> (&'a str, Option<Multiplier>) {
        let split = text.len().checked_sub(3).and_then(|at| text.split_at_checked(at));
        match split.and_then(|(tile, label)| Some((tile, Multiplier::parse(label)?))) {
            Some((tile, multiplier)) if !self.symbols && !tile.is_empty() => {
                (tile, Some(multiplier))
            }
            _ => (text, None),
        }
    }

    /// Adds one tile that stands apart from its neighbours.
    fn push_tile(&mut self, text: &str) -> Result<()> {
        if matches!(text.as_bytes(), [byte] if byte.is_ascii_alphanumeric()) {
            return self.push(Some(Tile::new(text)));
        }
        let (text, outer) = self.split_multiplier(text);
        let tile = match text.strip_prefix('[').and_then(|text| text.strip_suffix(']')) {
            None if matches!(text, "" | "." | "#") => return self.push(None),
            None => Tile { multiplier: outer, ..Tile::new(text) },
            Some("") => refuse!("\"[]\" holds no letter; write a hole as \".\""),
            Some(inside) => {
                let (text, inner) = self.split_multiplier(inside);
                Tile { multiplier: outer.or(inner), ..Tile::bracketed(text) }
            }
        };
        if !self.symbols && tile.text.len() > 1 && tile.text.contains(':') {
            refuse!("{} has an unknown multiplier; write :DL, :TL, :DW or :TW", quote(text));
        }
        self.push(Some(tile))
    }

    /// Adds tiles that are written with nothing between them.
    fn push_run(&mut self, mut run: &str, join_qu: bool) -> Result<()> {
        if let Codes::Narrow(codes) = &mut self.codes
            && all_bytes(run.as_bytes(), |byte| byte.is_ascii_alphanumeric())
            && !(join_qu && run.contains(['q', 'Q']))
        {
            // Each of these tiles is its own code.
            limits::check_cells(codes.len() + run.len())?;
            codes.extend_from_slice(run.as_bytes());
            return Ok(());
        }
        while let [first, rest @ ..] = run.as_bytes() {
            let mut length = match (first, rest) {
                (b'[', _) => match run.find(']') {
                    Some(close) => close + 1,
                    None => refuse!("a \"[\" is never closed"),
                },
                (b']', _) => refuse!("a \"]\" closes no \"[\""),
                (b':', _) if !self.symbols => refuse!("a multiplier is :DL, :TL, :DW or :TW"),
                (b'q' | b'Q', [b'u' | b'U', ..]) if join_qu => 1 + first_grapheme(&run[1..]),
                _ => first_grapheme(run),
            };
            if !self.symbols && run.get(length..length + 3).and_then(Multiplier::parse).is_some() {
                length += 3;
            }
            let tile;
            (tile, run) = run.split_at(length);
            if !tile.starts_with(is_space) {
                self.push_tile(tile)?;
            }
        }
        Ok(())
    }

    /// Adds a row that was given as one string: a run, or tiles split by spaces.
    fn push_row_string(&mut self, text: &str, join_qu: bool) -> Result<()> {
        let text = trim(text);
        if text.contains(is_space) {
            words(text).try_for_each(|word| self.push_tile(word))
        } else {
            self.push_run(text, join_qu)
        }
    }

    /// Adds a tile that was given as one string, unless the `/` form could not hold it.
    fn push_tile_string(&mut self, text: &str) -> Result<()> {
        if text.contains('\0') {
            refuse!("{} holds a NUL", quote(text));
        }
        self.push_tile(trim(text))?;
        let Some(tile) = self.tiles.get(self.codes.get(self.codes.len() - 1)) else {
            return Ok(());
        };
        if tile.text.contains(is_space) {
            refuse!("{} has a space in it, so it is not one tile", quote(tile.text));
        }
        // The tile prints between brackets. A `]` would close them, and `["` would open JSON.
        let starts_like_json = tile.text.starts_with(['"', '[']) || tile.text.starts_with("{\"");
        if tile.text.contains(']') || starts_like_json {
            refuse!("{} has a stray bracket or quote, so it is not a tile", quote(tile.text));
        }
        Ok(())
    }

    /// Adds the row that `push` fills, which must be as long as the rows before it.
    fn push_row(&mut self, line: usize, push: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let locate = |error: Error| if line > 0 { error.at_line(line) } else { error };
        let before = self.codes.len();
        push(self).map_err(locate)?;
        let length = self.codes.len() - before;
        self.rows += 1;
        if self.rows == 1 {
            self.columns = length;
        } else if length != self.columns {
            let hint = if self.rows == 2 { " (if row 1 is a title, remove it)" } else { "" };
            return Err(locate(Error::input(format!(
                "row {} has {}, but row 1 has {}{hint}; rows must be equal, with \".\" for a hole \
                 and [th] for several letters on a tile",
                self.rows,
                plural(length, "tile"),
                self.columns
            ))));
        }
        Ok(())
    }

    fn into_grid(self) -> Result<Grid> {
        if self.codes.len() == 0 {
            refuse!("the grid is empty");
        }
        Ok(Grid::new(Size::new(self.rows, self.columns)?, self.codes, self.tiles))
    }
}

fn first_grapheme(text: &str) -> usize {
    match text.as_bytes() {
        [..0x80] | [..0x80, ..0x80, ..] => 1,
        _ => text.graphemes(true).next().map_or(0, str::len),
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_space).filter(|word| !word.is_empty())
}

impl Forms {
    fn table(self) -> Table {
        Table { symbols: self.symbols, ..Table::default() }
    }

    /// Tries `read` with every letter a tile and, if that makes no grid, with `qu` as one tile.
    fn with_or_without_qu(self, read: impl Fn(bool) -> Result<Grid>) -> Result<Grid> {
        read(false)
            .or_else(|error| if self.symbols { Err(error) } else { read(true).or(Err(error)) })
    }

    pub fn rows(self, rows: &[Row]) -> Result<Grid> {
        let (rows, may_cut) = match rows {
            [_, end] if end.is_empty() => (&rows[..1], false),
            _ => (rows, rows.len() == 1),
        };
        let texts = || rows.iter().map(|row| row.text);
        let indent = |text: &str| text.bytes().take_while(|&byte| byte == b'\t').count();
        let uneven_tabs = texts().any(|text| indent(text) != indent(rows[0].text))
            && texts().all(|text| text.contains('\t'));
        let delimiter = commonest_delimiter(texts())
            .or(uneven_tabs.then_some('\t'))
            .or(texts().all(|text| trim(text).starts_with('"')).then_some(','));
        if let Some(delimiter) = delimiter {
            self.delimited(rows, delimiter, may_cut)
        } else if may_cut {
            self.single_line(rows[0].line, words(rows[0].text))
        } else {
            self.undelimited(rows)
        }
    }

    fn undelimited(self, rows: &[Row]) -> Result<Grid> {
        if !rows.iter().any(|row| trim(row.text).contains(is_space)) {
            let runs = || rows.iter().map(|row| (row.line, row.text));
            return self.with_or_without_qu(|join_qu| self.runs(runs(), join_qu));
        }
        let mut table = self.table();
        for row in rows {
            table
                .push_row(row.line, |table| words(row.text).try_for_each(|w| table.push_tile(w)))?;
        }
        table.into_grid()
    }

    fn runs(
        self,
        rows: impl Iterator<Item = (usize, impl AsRef<str>)>,
        join_qu: bool,
    ) -> Result<Grid> {
        let mut table = self.table();
        for (line, text) in rows {
            table.push_row(line, |table| table.push_run(trim(text.as_ref()), join_qu))?;
        }
        table.into_grid()
    }

    /// Reads a line with no row breaks: one run, groups that are rows, or separate tiles.
    fn single_line(
        self,
        line: usize,
        parts: impl Iterator<Item: AsRef<str>> + Clone,
    ) -> Result<Grid> {
        let runs = |join_qu| self.runs(parts.clone().map(|text| (line, text)), join_qu);
        let fits = |grid: Grid| self.cut_into_rows(grid).map_err(|error| error.at_line(line));
        if parts.clone().nth(1).is_none() {
            return self.with_or_without_qu(|join_qu| fits(runs(join_qu)?));
        }
        let all = |test: fn(&str) -> bool| parts.clone().all(|part| test(part.as_ref()));
        if all(|part| part.chars().count() >= 3 && !part.bytes().any(|byte| byte.is_ascii_digit()))
            && self.size.is_none_or(|size| size.cells() != parts.clone().count())
        {
            match self.with_or_without_qu(runs) {
                Ok(grid) if grid.size.columns() >= 3 => return Ok(grid),
                // Names of colours are tiles. Long groups of letters are rows, one with a slip.
                Err(error) if !self.symbols && all(|part| !part.contains(':')) => {
                    return Err(error);
                }
                _ => {}
            }
        }
        let mut table = self.table();
        table
            .push_row(line, |table| parts.clone().try_for_each(|p| table.push_tile(p.as_ref())))?;
        fits(table.into_grid()?)
    }

    fn cut_into_rows(self, mut grid: Grid) -> Result<Grid> {
        let (count, side) = (grid.size.cells(), grid.size.cells().isqrt());
        grid.size = match self.size {
            Some(size) if size.cells() == count => size,
            Some(size) => refuse!(
                "there are {}, but the size {size} needs {}",
                plural(count, "tile"),
                size.cells()
            ),
            None if side * side == count => Size::new(side, side)?,
            None => {
                return Err(Error::input(format!("{count} tiles on one line make no square"))
                    .or_try("split the rows with \"/\"")
                    .or_set("give the rows and columns", "size", format!("1x{count}")));
            }
        };
        Ok(grid)
    }

    fn delimited(self, rows: &[Row], delimiter: char, may_cut: bool) -> Result<Grid> {
        // The box around the fields that hold something.
        let (mut top, mut bottom, mut left, mut right) = (usize::MAX, 0, usize::MAX, 0);
        for (index, row) in rows.iter().enumerate() {
            for (column, field) in fields(row.text, delimiter).enumerate() {
                let field = field.map_err(|error| error.at_line(row.line))?;
                if !field.quoted && field.text.contains(DELIMITERS) && !field.text.contains('[') {
                    let cause = format!("{} mixes separators; use one kind", quote(&field.text));
                    return Err(Error::input(cause).at_line(row.line));
                }
                if !field.text.is_empty() {
                    (top, bottom) = (top.min(index), index + 1);
                    (left, right) = (left.min(column), right.max(column + 1));
                }
            }
        }
        if bottom == 0 {
            refuse!("the grid is empty");
        }
        let rows = &rows[top..bottom];
        limits::check_cells(rows.len().saturating_mul(right - left))?;
        let texts = |text| {
            fields(text, delimiter).take(right).skip(left).filter_map(|f| Some(f.ok()?.text))
        };
        if may_cut {
            return self.single_line(rows[0].line, texts(rows[0].text));
        }
        if right - left == 1 && !self.symbols {
            // A whole row in each cell of one column.
            let cells: Vec<_> = rows.iter().map(|row| texts(row.text).next()).collect();
            let inner = rows.iter().zip(&cells).map(|(row, cell)| Row {
                line: row.line,
                text: cell.as_deref().filter(|text| !text.is_empty()).unwrap_or("."),
            });
            return self.undelimited(&inner.collect::<Vec<_>>());
        }
        let mut table = self.table();
        for row in rows {
            table.push_row(row.line, |table| {
                texts(row.text).try_for_each(|text| {
                    if !self.symbols && text.contains(is_space) {
                        refuse!("{} has a space in it, so it is not one tile", quote(&text));
                    }
                    table.push_tile(&text)
                })
            })?;
        }
        let grid = table.into_grid()?;
        if !self.symbols && has_numbered_header(&grid) {
            let cause =
                "the first row numbers the columns; save the grid without a header or index";
            return Err(Error::input(cause).at_line(rows[0].line));
        }
        Ok(grid)
    }

    pub fn tiles(self, size: Size, tiles: impl IntoIterator<Item: AsRef<str>>) -> Result<Grid> {
        let place = |index: usize| {
            let cell = size.cell(index);
            format!("row {}, column {}", cell.row + 1, cell.column + 1)
        };
        limits::check_memory(size.cells())?;
        let mut table = self.table();
        table.codes = Codes::Narrow(Vec::with_capacity(size.cells()));
        let mut tiles = tiles.into_iter();
        for index in 0..size.cells() {
            let Some(tile) = tiles.next() else {
                refuse!("{} has no tile; a {size} grid needs {}", place(index), size.cells());
            };
            match *tile.as_ref().as_bytes() {
                [byte] if byte.is_ascii_alphanumeric() || byte == b'?' => {
                    table.codes.push(byte.into());
                }
                [] | [b'.' | b'#'] => table.codes.push(HOLE),
                _ => {
                    if let Err(error) = table.push_tile_string(tile.as_ref()) {
                        refuse!("{}: {error}", place(index));
                    }
                }
            }
        }
        if tiles.next().is_some() {
            refuse!("there is a tile after {}, where a {size} grid ends", place(size.cells() - 1));
        }
        Ok(Grid::new(size, table.codes, table.tiles))
    }

    pub fn row_strings(self, rows: &[impl AsRef<str>]) -> Result<Grid> {
        if let Some(index) = rows.iter().position(|row| row.as_ref().contains('\0')) {
            refuse!("row {} holds a NUL", index + 1);
        }
        self.with_or_without_qu(|join_qu| {
            let mut table = self.table();
            for row in rows {
                table.push_row(0, |table| table.push_row_string(row.as_ref(), join_qu))?;
            }
            table.into_grid()
        })
    }

    pub fn json(self, text: &str) -> Result<Grid> {
        let string = |json: &str| match serde_json::from_str::<String>(json) {
            Ok(text) if !text.contains('\0') => Ok(text),
            _ => refuse!("{} holds a NUL or half a character", quote(json)),
        };
        let push_tile = |table: &mut Table, json: &str| match json.as_bytes()[0] {
            b'n' => table.push(None),
            b'"' => table.push_tile(trim(&string(json)?)),
            b'-' | b'0'..=b'9' => table.push_tile(json),
            _ => refuse!("a tile is a string, a number or null, not {}", quote(json)),
        };
        let push_row = |table: &mut Table, json: &str, join_qu| match json.as_bytes()[0] {
            b'[' => each_item(json, |tile: &RawValue| push_tile(table, tile.get())),
            b'"' => table.push_row_string(&string(json)?, join_qu),
            _ => refuse!("a row is a string or an array, not {}", quote(json)),
        };
        self.with_or_without_qu(|join_qu| {
            let mut table = self.table();
            each_item(text, |row: &RawValue| {
                table.push_row(0, |table| push_row(table, row.get(), join_qu))
            })?;
            table.into_grid()
        })
    }
}

/// Whether the top row counts 0, 1, 2… or 1, 2, 3… above letters, as a data frame's export does.
fn has_numbered_header(grid: &Grid) -> bool {
    let number = |index| grid.tile_at(index).and_then(|tile| tile.text.parse::<usize>().ok());
    let columns = grid.size.columns();
    let first = usize::from(grid.tile_at(0).is_none());
    columns > first + 1
        && grid.size.rows() > 1
        && (0..2).any(|from| (first..columns).all(|at| number(at) == Some(from + at - first)))
        && (first..columns).all(|column| number(columns + column).is_none())
}
