//! Scoring many boards, which come as strings or as an array of tiles.

use numpy::{Element, PyArray1, PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyDict;
use rayon::prelude::*;
use tilewise::{Control, Grid, GridReader, Size};
use tilewise_requests::{WordIndex, WordOptions, grid_reader};

use crate::context::Context;
use crate::errors::{Exception, Result};
use crate::request;
use crate::tile_codes::TileCodes;

/// Up to this many boards are scored on the calling thread, since starting threads takes longer.
const FEW_BOARDS: usize = 64;
/// A thread makes this many grids of an array at a time, which bounds their memory.
const BOARDS_AT_A_TIME: usize = 1024;

type Scores<'py> = Bound<'py, PyArray1<i64>>;

#[pyclass(frozen, module = "tilewise._core")]
pub struct Scorer(WordIndex);

/// An array of the shape (boards, rows, columns). NumPy converts any other type to one of these.
#[derive(FromPyObject)]
pub enum CodeArray<'py> {
    Narrow(PyReadonlyArray3<'py, u8>),
    Wide(PyReadonlyArray3<'py, u32>),
    Signed(PyReadonlyArray3<'py, i64>),
}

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

    /// Scores an array of numbers: code points, or 0 to 25 for a to z.
    fn of_numbers<'py>(
        &self,
        py: Python<'py>,
        numbers: CodeArray<'py>,
        context: &Context,
    ) -> Result<Scores<'py>> {
        let tiles = match &numbers {
            CodeArray::Narrow(array) => TileCodes::of_numbers(widened(items(array)?)),
            CodeArray::Wide(array) => TileCodes::of_numbers(widened(items(array)?)),
            CodeArray::Signed(array) => TileCodes::of_numbers(widened(items(array)?)),
        };
        self.score_array(py, numbers, &tiles?, context)
    }

    /// Scores an array of indexes into `texts`, or of characters if there are no `texts`.
    fn of_tiles<'py>(
        &self,
        py: Python<'py>,
        codes: CodeArray<'py>,
        texts: Option<Vec<String>>,
        context: &Context,
    ) -> Result<Scores<'py>> {
        let tiles = texts.map_or(TileCodes::Characters, TileCodes::Listed);
        self.score_array(py, codes, &tiles, context)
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

    fn score_array<'py>(
        &self,
        py: Python<'py>,
        codes: CodeArray<'py>,
        tiles: &TileCodes,
        context: &Context,
    ) -> Result<Scores<'py>> {
        match codes {
            CodeArray::Narrow(array) => self.score_codes(py, &array, tiles, context),
            CodeArray::Wide(array) => self.score_codes(py, &array, tiles, context),
            CodeArray::Signed(array) => self.score_codes(py, &array, tiles, context),
        }
    }

    fn score_codes<'py, T: Element + Copy + Into<i64>>(
        &self,
        py: Python<'py>,
        array: &PyReadonlyArray3<T>,
        tiles: &TileCodes,
        context: &Context,
    ) -> Result<Scores<'py>> {
        let &[boards, rows, columns] = array.shape() else { unreachable!("it has three axes") };
        let codes = items(array)?;
        let size = Size::new(rows, columns)?;
        let grid = |index: usize| {
            let board = &codes[index * size.cells()..][..size.cells()];
            Grid::from_tiles(size, widened(board).map(|code| tiles.text(code)))
        };
        self.score(py, boards, grid, |control| self.score_grids(boards, grid, control), context)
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

    /// Makes and scores `count` grids on all threads. An error names its board as a line.
    fn score_grids(
        &self,
        count: usize,
        grid: impl Fn(usize) -> tilewise::Result<Grid> + Sync,
        control: &Control,
    ) -> tilewise::Result<Vec<u64>> {
        let score_part = |first: usize| {
            let mut grids = Vec::with_capacity(BOARDS_AT_A_TIME);
            for index in first..count.min(first + BOARDS_AT_A_TIME) {
                grids.push(grid(index).map_err(|error| error.at_line(index + 1))?);
            }
            self.0.scorer.score_grids(&grids, control).map_err(|error| match error.line() {
                Some(line) => error.at_line(first + line),
                None => error,
            })
        };
        let firsts = (0..count).into_par_iter().step_by(BOARDS_AT_A_TIME);
        // All the parts are gathered before any error, so that it is always the first that is told.
        let parts: Vec<_> = firsts.map(score_part).collect();
        let parts: Vec<Vec<u64>> = parts.into_iter().collect::<tilewise::Result<_>>()?;
        Ok(parts.concat())
    }
}

/// Whether some code is ASCII punctuation that is no tile, such as the `/` between rows.
#[pyfunction]
pub fn has_punctuation(codes: CodeArray) -> Result<bool> {
    fn is_in(codes: impl Iterator<Item = i64>) -> bool {
        let is_punctuation = |code: i64| {
            matches!(u8::try_from(code), Ok(b' ' | b',' | b'/' | b':' | b';' | b'[' | b']' | b'|'))
        };
        // With no early exit, the compiler can vectorise the loop.
        codes.fold(false, |found, code| found | is_punctuation(code))
    }
    Ok(match &codes {
        CodeArray::Narrow(array) => is_in(widened(items(array)?)),
        CodeArray::Wide(array) => is_in(widened(items(array)?)),
        CodeArray::Signed(array) => is_in(widened(items(array)?)),
    })
}

/// An array's items in order. `_batches.py` copies any array that is not one aligned block.
fn items<'a, T: Element>(array: &'a PyReadonlyArray3<T>) -> Result<&'a [T]> {
    match array.as_slice() {
        Ok(items) if array.is_c_contiguous() => Ok(items),
        _ => Err(Exception::input("the array is not one aligned block")),
    }
}

fn widened<T: Copy + Into<i64>>(codes: &[T]) -> impl Iterator<Item = i64> {
    codes.iter().map(|&code| code.into())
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
