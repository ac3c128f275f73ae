//! Word puzzles to play and to print.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use pythonize::{depythonize, pythonize};
use tilewise::render::Printout;
use tilewise::{Cell, words};
use tilewise_requests::{
    CheckReport, GridOptions, KeptWordSearch, MakeWordSearches, OpenPuzzle, ProgressReport,
    WordIndex,
};

use crate::context::Context;
use crate::errors::{Result, as_keyword};
use crate::request::{parse, parse_with_words};

#[pyclass(frozen, module = "tilewise._core")]
pub struct Puzzle(words::Puzzle);

#[pymethods]
impl Puzzle {
    #[getter]
    fn board(&self) -> String {
        self.0.grid().to_string()
    }

    fn solution<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        Ok(pythonize(py, self.0.solution())?)
    }

    fn check<'py>(&self, py: Python<'py>, path: Vec<[usize; 2]>) -> Result<Bound<'py, PyAny>> {
        let path: Vec<Cell> = path.into_iter().map(|[row, column]| Cell { row, column }).collect();
        Ok(pythonize(py, &CheckReport::new(&self.0, &path))?)
    }

    fn progress<'py>(
        &self,
        py: Python<'py>,
        found: Vec<String>,
        reveal: usize,
    ) -> Result<Bound<'py, PyAny>> {
        let report = Context::default()
            .run_here(py, |context| ProgressReport::new(&self.0, &found, reveal, context))?;
        Ok(pythonize(py, &report)?)
    }
}

/// The puzzle of each grid. Several share one index of the word list.
#[pyfunction]
pub fn puzzles(
    options: &Bound<PyDict>,
    grids: Vec<Bound<PyDict>>,
    context: &Context,
) -> Result<Vec<Puzzle>> {
    let request = parse_with_words(options, |job: &mut OpenPuzzle| &mut job.word_options)?;
    let grids: Vec<GridOptions> = grids.iter().map(parse).collect::<Result<_>>()?;
    context.run(options.py(), |context| {
        if let [grid] = &grids[..] {
            return Ok(vec![Puzzle(OpenPuzzle { grid: grid.clone(), ..request }.run(context)?)]);
        }
        let index = WordIndex::new(&request.word_options, context)?;
        grids.into_iter().map(|grid| index.puzzle(grid, context).map(Puzzle)).collect()
    })
}

/// The puzzles and, if there are too few, the reason.
#[pyfunction]
pub fn word_searches<'py>(
    options: &Bound<'py, PyDict>,
    context: &Context,
) -> Result<(Bound<'py, PyAny>, Option<String>)> {
    let request = parse_with_words(options, |job: &mut MakeWordSearches| &mut job.word_options)?;
    let made = context.run(options.py(), |context| request.run(context))?;
    let shortfall =
        made.shortfall.map(|error| error.worded(|option, value| Some(as_keyword(option, value))));
    Ok((pythonize(options.py(), &made.puzzles)?, shortfall))
}

/// HTML for this `paper`, or SVG if there is none.
#[pyfunction]
pub fn print_boards(
    puzzles: Vec<PyRef<Puzzle>>,
    title: Option<String>,
    paper: Option<&str>,
) -> Result<String> {
    let puzzles: Vec<words::Puzzle> = puzzles.iter().map(|puzzle| puzzle.0.clone()).collect();
    print(Printout::of_boards(&puzzles)?, title, paper)
}

/// As `print_boards`.
#[pyfunction]
pub fn print_word_searches(
    puzzles: &Bound<PyAny>,
    lowercase: bool,
    title: Option<String>,
    paper: Option<&str>,
) -> Result<String> {
    let kept: Vec<KeptWordSearch> = depythonize(puzzles)?;
    let puzzles =
        kept.into_iter().map(KeptWordSearch::restore).collect::<tilewise::Result<Vec<_>>>()?;
    print(Printout::of_word_searches(&puzzles, lowercase), title, paper)
}

fn print(mut printout: Printout, title: Option<String>, paper: Option<&str>) -> Result<String> {
    if let Some(title) = title {
        printout = printout.title(title);
    }
    Ok(match paper {
        Some(paper) => printout.to_html(paper.parse()?),
        None => printout.to_svg(),
    })
}
