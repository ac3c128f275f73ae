//! Finds the grid in a text: past a title, a size line and blank lines.

use std::borrow::Cow;
use std::str::FromStr;

use super::fields::{DELIMITERS, is_rule, is_space, trim, unquoted};
use super::grid_forms::{Forms, Row};
use super::json::array_in;
use super::{all_bytes, lines, quote};
use crate::error::refuse;
use crate::grid::{Codes, HOLE, TileSet};
use crate::{Error, Grid, Result, Size, limits};

/// The most lines that are passed over as a title.
const TITLE_LINES: usize = 4;

/// Reads a [`Grid`] from any of the forms in which people type or save one.
///
/// | Form | Example |
/// |---|---|
/// | Rows on lines, or split by `/` | `pers/latg/sine/ters` |
/// | One run of n² tiles, or any run with a [size](Self::size) | `perslatgsineters` |
/// | Equal groups of three or more letters | `pers latg sine ters` |
/// | Tiles split by spaces, tabs, commas, semicolons or bars | `Qu I T/A B C` |
/// | JSON | `[["o","a"],["e",null]]` |
/// | Several letters on a tile, a hole, a blank | `[th]e/.?` |
///
/// ```
/// let grid = tilewise::GridReader::new().size("2x3".parse()?).read("abcdef")?;
/// assert_eq!(grid.to_string(), "abc/def");
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default)]
pub struct GridReader {
    pub(crate) size: Option<Size>,
    symbols: bool,
}

impl GridReader {
    /// A reader for grids of letters.
    pub fn new() -> Self {
        Self::default()
    }

    /// The size that the grid must have. A single run of tiles is cut into rows to fit it.
    #[must_use]
    pub fn size(mut self, size: Size) -> Self {
        self.size = Some(size);
        self
    }

    /// Reads tiles as symbols, for match-3: nothing reads as `Qu` or as a multiplier.
    #[must_use]
    pub fn symbols(mut self, symbols: bool) -> Self {
        self.symbols = symbols;
        self
    }

    /// Reads the grid. Given a `String`, a large grid takes over its memory.
    pub fn read<'a>(self, text: impl Into<Cow<'a, str>>) -> Result<Grid> {
        let text = text.into();
        let grid = match plain_rectangle(text.as_bytes()) {
            Some(layout) => layout.into_grid(text.into_owned().into_bytes())?,
            None => self.read_any(&text)?,
        };
        self.check_size(grid.size)?;
        Ok(grid)
    }

    /// Builds a grid from its tiles, row by row, as [`Grid::from_tiles`] does.
    ///
    /// If the reader has a [size](Self::size), `size` must equal it. If it reads
    /// [symbols](Self::symbols), a colon is part of its tile.
    ///
    /// ```
    /// let reader = tilewise::GridReader::new().symbols(true);
    /// let grid = reader.read_tiles("1x2".parse()?, ["red", "red:TW"])?;
    /// assert_eq!(grid.tile((0, 1).into()).unwrap().text(), "red:TW");
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn read_tiles(
        self,
        size: Size,
        tiles: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Grid> {
        self.check_size(size)?;
        Forms { size: self.size, symbols: self.symbols }.tiles(size, tiles)
    }

    /// Reads a grid from its rows. Each is a run of tiles, or tiles split by spaces.
    #[doc(hidden)]
    pub fn read_rows(self, rows: &[impl AsRef<str>]) -> Result<Grid> {
        let grid = Forms { size: self.size, symbols: self.symbols }.row_strings(rows)?;
        self.check_size(grid.size)?;
        Ok(grid)
    }

    fn check_size(self, found: Size) -> Result<()> {
        if let Some(given) = self.size
            && given != found
        {
            refuse!("the grid is {found}, but the size given is {given}");
        }
        Ok(())
    }

    /// Reads the grid in a file.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("board.csv");
    /// std::fs::write(&path, "a,b\nc,d")?;
    /// assert_eq!(tilewise::GridReader::new().load(&path)?.to_string(), "ab/cd");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "files")]
    pub fn load(self, path: impl AsRef<std::path::Path>) -> Result<Grid> {
        super::load(path, |text| self.read(text))
    }

    fn read_any(self, text: &str) -> Result<Grid> {
        if text.contains('\0') {
            refuse!("this is not text: it holds a NUL byte");
        }
        let text = text.trim_start_matches('\u{FEFF}');
        if text.len() > limits::CELLS {
            limits::check_cells(fewest_cells(text))?;
        }
        let forms = Forms { size: self.size, symbols: self.symbols };
        if let Some(json) = array_in(text, |line| line.starts_with("//") || is_rule(line)) {
            return forms.json(&json);
        }
        let mut after_gap = false;
        let lines: Vec<Row> = lines(text)
            .filter(|(_, text)| !is_rule(text))
            .map(|(line, text)| Row { line, text })
            .skip_while(Row::is_empty)
            .filter(|row| !(std::mem::replace(&mut after_gap, row.is_gap()) && after_gap))
            .collect();
        let whole = read_lines(forms, &lines);
        if whole.as_ref().is_ok_and(|grid| !has_title_cell(grid)) {
            return whole;
        }
        let filled = (0..lines.len()).filter(|&at| !lines[at].is_empty()).take(TITLE_LINES + 1);
        for start in filled.skip(1) {
            let (above, below) = lines.split_at(start);
            if let Ok(mut grid) = read_lines(forms, below)
                && !has_title_cell(&grid)
                && is_title(above, &grid)
            {
                let titles = above.iter().filter(|row| !row.is_empty());
                grid.notes.extend(titles.map(|Row { line, text }| {
                    format!("line {line} was taken for a title: {}", quote(bare(text)))
                }));
                return Ok(grid);
            }
        }
        whole
    }
}

impl Grid {
    /// Builds a grid from its tiles, row by row, without making or parsing the text of a grid.
    ///
    /// Each string is one tile. It is trimmed and put in NFC.
    ///
    /// | String | Tile |
    /// |---|---|
    /// | `"a"`, `"th"`, `"12"` | That text |
    /// | `""`, `"."`, `"#"` | None: the cell is a hole |
    /// | `"?"` | A blank |
    /// | `"[q]"`, `"[?]"`, `"[.]"` | That character, without its special meaning |
    /// | `"e:TW"` | A tile with a [multiplier](crate::Multiplier) |
    ///
    /// A tile is refused if the grid could not be printed and read back: one that holds a space, a
    /// NUL or a `]`, or that starts like JSON. An error names the row and column, counted from 1.
    ///
    /// ```
    /// let grid = tilewise::Grid::from_tiles("2x2".parse()?, ["th", "e:TW", "", "?"])?;
    /// assert_eq!(grid.to_string(), "[th]e:TW/.?");
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn from_tiles(size: Size, tiles: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        GridReader::new().read_tiles(size, tiles)
    }
}

impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        GridReader::new().read(text)
    }
}

/// A low estimate of the cells in `text`, from its separators. It is quick, and takes no memory.
fn fewest_cells(text: &str) -> usize {
    const TITLE_PARTS: usize = 1000;
    let (bytes, has_fields) = (text.as_bytes(), DELIMITERS.iter().any(|&c| text.contains(c)));
    let ends_line = |byte: u8| (byte == b'\n') | (byte == b'\r');
    let splits = |byte: u8| {
        let is_delimiter = DELIMITERS.iter().fold(false, |any, &c| any | (byte == c as u8));
        ends_line(byte) | is_delimiter | (byte == b'/') | (byte == b' ') & !has_fields
    };
    // A table's rule is no tile.
    let starts_tile = |byte: u8| !splits(byte) & !matches!(byte, b' ' | b'-' | b'=' | b':');
    let (mut tiles, mut rows) = (0, 0);
    for (&before, &byte) in bytes.iter().zip(&bytes[1..]) {
        tiles += u32::from(splits(before) & starts_tile(byte));
        rows += u32::from(ends_line(before) & !ends_line(byte) | (byte == b'/'));
    }
    // JSON may have several lines for a row.
    let rows = if text.trim_start().starts_with('[') { 0 } else { rows };
    (tiles.max(rows) as usize).saturating_sub(TITLE_PARTS)
}

/// `text` without the empty fields around it.
fn bare(text: &str) -> &str {
    text.trim_matches(|c| is_space(c) || DELIMITERS.contains(&c) || c == '"')
}

fn read_lines(mut forms: Forms, mut lines: &[Row]) -> Result<Grid> {
    while let [rest @ .., last] = lines
        && last.is_empty()
    {
        lines = rest;
    }
    let Some((first, rest)) = lines.split_first() else { refuse!("the grid is empty") };
    let has_digit = |row: &Row| row.text.bytes().any(|byte| byte.is_ascii_digit());
    let Some(size) =
        size_line(first.text).filter(|_| !rest.is_empty() && !rest.iter().any(has_digit))
    else {
        return forms.rows(&split_rows(lines)?);
    };
    let size = size.map_err(|error| error.at_line(first.line))?;
    forms.size = Some(size);
    let grid =
        forms.rows(&split_rows(&rest[rest.iter().take_while(|row| row.is_empty()).count()..])?)?;
    if grid.size != size {
        let cause = format!("the size is given as {size}, but the grid is {}", grid.size);
        return Err(Error::input(cause).at_line(first.line));
    }
    Ok(grid)
}

/// The size that a line of the form `ROWS COLS` or `N` gives.
fn size_line(text: &str) -> Option<Result<Size>> {
    let between = |c| is_space(c) || DELIMITERS.contains(&c) || matches!(c, 'x' | '×' | '"');
    let text = Some(bare(text)).filter(|text| !text.starts_with('x') && !text.ends_with('x'))?;
    let numbers: Vec<_> = text.split(between).filter(|part| !part.is_empty()).take(3).collect();
    if !numbers.iter().all(|number| number.bytes().all(|byte| byte.is_ascii_digit())) {
        return None;
    }
    let ([rows @ columns] | [rows, columns]) = numbers[..] else { return None };
    Some(match [rows, columns].map(|number| number.parse().unwrap_or(usize::MAX)) {
        [0, _] | [_, 0] => {
            Err(Error::input("a size cannot hold 0; if this is a header, remove it"))
        }
        [rows, columns] => Size::new(rows, columns),
    })
}

/// Drops the gaps of double-spaced text and splits lines at `/`. A lone row that ended in a slash is
/// followed by an empty row, which says that it is not a run to be cut up.
fn split_rows<'a, 'r>(lines: &'r [Row<'a>]) -> Result<Cow<'r, [Row<'a>]>> {
    if !lines.iter().any(|row| row.is_gap() || row.text.contains('/')) {
        return Ok(lines.into());
    }
    let double_spaced = lines.windows(2).all(|pair| pair[0].is_gap() || pair[1].is_gap());
    if let Some(gap) = lines.iter().find(|row| row.is_gap()).filter(|_| !double_spaced) {
        let cause = "a blank line splits the grid; give one grid, and write a hole as \".\"";
        return Err(Error::input(cause).at_line(gap.line));
    }
    let mut rows = Vec::with_capacity(lines.len());
    for &Row { line, text } in lines.iter().filter(|row| !row.is_gap()) {
        let mut start = 0;
        if text.contains('/') {
            for (slash, _) in unquoted(text).filter(|&(_, c)| c == '/') {
                rows.push(Row { line, text: &text[start..slash] });
                start = slash + 1;
            }
        }
        let last = Row { line, text: &text[start..] };
        if start == 0 || !last.is_empty() || lines.len() == 1 && rows.len() == 1 {
            rows.push(last);
        }
    }
    Ok(rows.into())
}

/// Whether the first row is a spreadsheet's title: one long cell above a grid of short ones.
fn has_title_cell(grid: &Grid) -> bool {
    let length = |index| grid.tile_at(index).map(|tile| tile.text.chars().count());
    let columns = grid.size.columns();
    let mut top = (0..columns).filter_map(length);
    matches!((top.next(), top.next()), (Some(4..), None))
        && grid.size.rows() > 1
        && (columns..grid.size.cells()).filter_map(length).all(|length| length < 4)
}

/// Whether the lines above `grid` are plainly a title, and not rows with a slip in them.
fn is_title(above: &[Row], grid: &Grid) -> bool {
    let set_apart = above.last().is_some_and(|row| bare(row.text).is_empty());
    let columns = grid.size.columns();
    let reads_as_title = |row: &Row| {
        let text = bare(row.text);
        let words = text.split(is_space).filter(|word| !word.is_empty());
        let has_long_word = words.clone().any(|word| word.chars().count() >= 3);
        let letters = text.chars().filter(|&c| !is_space(c)).count();
        let lone_field = trim(row.text).ends_with(DELIMITERS) || row.text.ends_with('\t');
        let prose = words.count() > 1 && letters > columns + 1 && !text.contains(DELIMITERS);
        text.is_empty()
            || text.ends_with(':')
            || text.starts_with("sep=")
            || has_long_word && letters != columns && !text.contains('/') && (set_apart || prose)
            || has_long_word && lone_field && !text.contains(DELIMITERS)
    };
    let long_tiles = (0..columns).filter_map(|index| grid.tile_at(index)).any(|t| t.text.len() > 8);
    grid.size.rows() > 1 && !long_tiles && above.iter().all(reads_as_title)
}

/// Where the rows lie in a file that is nothing but equal lines of one-byte tiles.
struct Layout {
    rows: usize,
    columns: usize,
    stride: usize,
    holes: bool,
}

fn plain_rectangle(bytes: &[u8]) -> Option<Layout> {
    let bytes = bytes.trim_ascii_end();
    let columns = memchr::memchr2(b'\n', b'\r', bytes)?;
    let ending = &bytes[columns..][..1 + usize::from(bytes[columns..].starts_with(b"\r\n"))];
    let stride = columns + ending.len();
    let padded = bytes.len() + ending.len();
    // The first line could be a size.
    let could_be_size = size_line(str::from_utf8(&bytes[..columns.min(40)]).ok()?).is_some()
        && !bytes[columns..].iter().any(u8::is_ascii_digit);
    if columns == 0 || !padded.is_multiple_of(stride) || could_be_size {
        return None;
    }
    let mut holes = false;
    for line in bytes.chunks(stride) {
        let (tiles, end) = line.split_at(columns);
        if !end.is_empty() && end != ending {
            return None;
        }
        if !all_bytes(tiles, |byte| byte.is_ascii_alphabetic()) {
            holes = true;
            let is_tile =
                |b: u8| b.is_ascii_alphanumeric() | (b == b'.') | (b == b'#') | (b == b'?');
            all_bytes(tiles, is_tile).then_some(())?;
        }
    }
    Some(Layout { rows: padded / stride, columns, stride, holes })
}

impl Layout {
    fn into_grid(self, mut bytes: Vec<u8>) -> Result<Grid> {
        let size = Size::new(self.rows, self.columns)?;
        debug_assert!(size.cells() <= limits::CELLS);
        for row in 1..self.rows {
            bytes.copy_within(
                row * self.stride..row * self.stride + self.columns,
                row * self.columns,
            );
        }
        bytes.truncate(size.cells());
        if self.holes {
            for byte in &mut bytes {
                *byte = if matches!(*byte, b'.' | b'#') { HOLE as u8 } else { *byte };
            }
        }
        Ok(Grid::new(size, Codes::Narrow(bytes), TileSet::default()))
    }
}
