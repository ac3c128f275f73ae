//! Scoring many boards, which come as strings or as an array of tiles.

use std::ops::Range;

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyDict;
use rayon::prelude::*;
use tilewise::{Control, Grid, GridReader, Size};
use tilewise_requests::{WordIndex, WordOptions, grid_reader};

use crate::code_array::{CodeArray, Codes};
use crate::context::Context;
use crate::errors::Result;
use crate::request;
use crate::tile_codes::TileCodes;

/// Up to this many boards are scored on the calling thread, since starting threads takes longer.
const FEW_BOARDS: usize = 64;
/// A thread makes this many grids of an array at a time, which bounds their memory.
const BOARDS_AT_A_TIME: usize = 2048;

type Scores<'py> = Bound<'py, PyArray1<i64>>;

#[pyclass(frozen, module = "tilewise._core")]
pub struct Scorer(WordIndex);

#[pymethods]
impl Scorer {
    #[new]
    fn new(options: &Bound<PyDict>, context: &Context) -> Result<Self> {
        let words = request::parse_with_words(options, |words: &mut WordOptions| words)?;
        context.run(options.py(), |context| WordIndex::new(&words, context)).map(Self)
    }

    /// Scores boards that are a string each.
    fn of_strings<'py>(
        &self,
        py: Python<'py>,
        boards: Vec<PyBackedStr>,
        size: Option<&str>,
        context: &Context,
    ) -> Result<Scores<'py>> {
        self.score_texts(py, &boards, reader(size)?, context)
    }

    /// Scores an array of strings as NumPy stores it: `width` characters each, padded with NUL.
    fn of_padded_strings<'py>(
        &self,
        py: Python<'py>,
        text: &str,
        width: usize,
        size: Option<&str>,
        context: &Context,
    ) -> Result<Scores<'py>> {
        self.score_texts(py, &split_padded(text, width), reader(size)?, context)
    }

    /// Scores an array of code points, or of 0 to 25 for a to z. It is `None` if they are not tiles,
    /// but the characters of boards' text.
    fn of_numbers<'py>(
        &self,
        numbers: &Bound<'py, PyAny>,
        context: &Context,
    ) -> Result<Option<Scores<'py>>> {
        let array = CodeArray::new(numbers)?;
        let (size, codes) = array.read()?;
        let tiles = TileCodes::of_numbers(codes)?;
        if matches!(tiles, TileCodes::Characters) && codes.has_punctuation() {
            return Ok(None);
        }
        self.score_codes(numbers.py(), size, codes, &tiles, context).map(Some)
    }

    /// The same for an array of characters. If they `may_be_padded`, an empty one at the end of a
    /// board is no hole, but shows that they are text.
    fn of_characters<'py>(
        &self,
        characters: &Bound<'py, PyAny>,
        may_be_padded: bool,
        context: &Context,
    ) -> Result<Option<Scores<'py>>> {
        let array = CodeArray::new(characters)?;
        let (size, codes) = array.read()?;
        let mut last_tiles = (size.cells() - 1..codes.len()).step_by(size.cells());
        let is_padded = may_be_padded && last_tiles.any(|index| codes.get(index) == 0);
        if is_padded || codes.has_punctuation() {
            return Ok(None);
        }
        self.score_codes(characters.py(), size, codes, &TileCodes::Characters, context).map(Some)
    }

    /// Scores an array of indexes into `texts`.
    fn of_listed_tiles<'py>(
        &self,
        indexes: &Bound<'py, PyAny>,
        texts: Vec<String>,
        context: &Context,
    ) -> Result<Scores<'py>> {
        let array = CodeArray::new(indexes)?;
        let (size, codes) = array.read()?;
        self.score_codes(indexes.py(), size, codes, &TileCodes::Listed(texts), context)
    }
}

impl Scorer {
    fn score_texts<'py>(
        &self,
        py: Python<'py>,
        boards: &[impl AsRef<str> + Sync],
        reader: GridReader,
        context: &Context,
    ) -> Result<Scores<'py>> {
        let grid = |index: usize| reader.read(boards[index].as_ref());
        let score_all = |control: &Control| self.0.scorer.score_all(boards, reader, control);
        self.score(py, boards.len(), grid, score_all, context)
    }

    fn score_codes<'py>(
        &self,
        py: Python<'py>,
        size: Size,
        codes: Codes,
        tiles: &TileCodes,
        context: &Context,
    ) -> Result<Scores<'py>> {
        let boards = TileBoards { size, codes, tiles };
        let score_all = |control: &Control| self.score_in_parts(&boards, control);
        self.score(py, boards.count(), |index| boards.grid(index), score_all, context)
    }

    /// Scores `count` boards: one `grid` at a time if they are few and quick, or else by `score_all`.
    fn score<'py>(
        &self,
        py: Python<'py>,
        count: usize,
        grid: impl Fn(usize) -> tilewise::Result<Grid> + Sync,
        score_all: impl FnOnce(&Control) -> tilewise::Result<Vec<u64>> + Send,
        context: &Context,
    ) -> Result<Scores<'py>> {
        let mut scores = None;
        if count <= FEW_BOARDS && !context.has_time_limit() {
            let score_one = |index| self.0.scorer.score_on_kernel(&grid(index).ok()?);
            scores = py.detach(|| (0..count).map(score_one).collect());
        }
        let scores: Vec<u64> = match scores {
            Some(scores) => scores,
            None => context.run(py, |context| score_all(&context.start_clock(None)))?,
        };
        Ok(PyArray1::from_iter(py, scores.into_iter().map(u64::cast_signed)))
    }

    /// Scores the boards on all threads. An error names its board as a line.
    fn score_in_parts(&self, boards: &TileBoards, control: &Control) -> tilewise::Result<Vec<u64>> {
        let score_part = |first: usize| {
            let part = boards.part(first..boards.count().min(first + BOARDS_AT_A_TIME));
            self.score_part(&part, control).map_err(|error| match error.line() {
                Some(line) => error.at_line(first + line),
                None => error,
            })
        };
        let firsts = (0..boards.count()).into_par_iter().step_by(BOARDS_AT_A_TIME);
        // All the parts are gathered before any error, so that it is always the first that is told.
        let parts: Vec<_> = firsts.map(score_part).collect();
        let parts: Vec<Vec<u64>> = parts.into_iter().collect::<tilewise::Result<_>>()?;
        Ok(parts.concat())
    }

    fn score_part(&self, boards: &TileBoards, control: &Control) -> tilewise::Result<Vec<u64>> {
        let scorer = &self.0.scorer;
        // The kernel takes plain letters as they are, which spares a grid for each board.
        if let Some(letters) = boards.tiles.ascii_letters(boards.codes) {
            let boards_letters = split_padded(&letters, boards.size.cells());
            return scorer.score_all(&boards_letters, GridReader::new().size(boards.size), control);
        }
        let mut grids = Vec::with_capacity(boards.count());
        for index in 0..boards.count() {
            grids.push(boards.grid(index).map_err(|error| error.at_line(index + 1))?);
        }
        scorer.score_grids(&grids, control)
    }
}

/// Boards of one size, with a code for each tile.
struct TileBoards<'a> {
    size: Size,
    codes: Codes<'a>,
    tiles: &'a TileCodes,
}

impl TileBoards<'_> {
    fn count(&self) -> usize {
        self.codes.len() / self.size.cells()
    }

    fn part(&self, boards: Range<usize>) -> Self {
        let cells = self.size.cells();
        Self { codes: self.codes.slice(boards.start * cells..boards.end * cells), ..*self }
    }

    fn grid(&self, index: usize) -> tilewise::Result<Grid> {
        let codes = self.part(index..index + 1).codes;
        Grid::from_tiles(self.size, (0..codes.len()).map(|cell| self.tiles.text(codes.get(cell))))
    }
}

fn reader(size: Option<&str>) -> Result<GridReader> {
    Ok(grid_reader(size.map(str::parse).transpose()?))
}

/// Cuts `text` into strings of `width` characters, and drops their padding.
fn split_padded(mut text: &str, width: usize) -> Vec<&str> {
    let is_ascii = text.is_ascii();
    let mut strings = Vec::new();
    while !text.is_empty() && width > 0 {
        let bytes = if is_ascii {
            width.min(text.len())
        } else {
            text.chars().take(width).map(char::len_utf8).sum()
        };
        strings.push(text[..bytes].trim_end_matches('\0'));
        text = &text[bytes..];
    }
    strings
}
