//! Word lists, and solving and scoring with them.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyByteArray, PyIterator, PyList, PyString};
use tilewise::Encoding;
use tilewise::words::{self, Rules};

use crate::grids::{GeometryNames, GridText, Language, folding_of, geometry_of, read, reader};
use crate::work::{Failure, Limits, Result, to_json};

/// A word list. Make one from words, or `load` one from a file.
#[pyclass(frozen, module = "tilewise")]
pub struct Dictionary(pub words::Dictionary);

#[pymethods]
impl Dictionary {
    #[new]
    fn new(words: &Bound<PyAny>) -> Result<Self> {
        if words.is_instance_of::<PyString>() {
            return Err(Failure::input("give a list of words; Dictionary.load reads a file"));
        }
        let words = words.try_iter()?.map(|word| word?.extract::<PyBackedStr>());
        Ok(Self(words::Dictionary::from_words(words.collect::<PyResult<Vec<_>>>()?)?))
    }

    /// Reads one word a line, the first column of a CSV or TSV table, or a JSON array.
    #[staticmethod]
    #[pyo3(signature = (path, *, encoding = None))]
    fn load(py: Python, path: PathBuf, encoding: Option<&str>) -> Result<Self> {
        py.detach(|| {
            let list = words::Dictionary::parse(load(&path, encoding)?);
            Ok(Self(list.map_err(|error| error.in_file(path.display()))?))
        })
    }

    /// The built-in English list.
    #[staticmethod]
    fn english() -> Self {
        Self(words::Dictionary::english())
    }

    /// What the reader passed over, such as a heading.
    #[getter]
    fn notes(&self) -> Vec<String> {
        self.0.notes().to_vec()
    }

    fn __len__(&self) -> usize {
        self.0.entries().len()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.0.entries())?.try_iter()
    }

    fn __repr__(&self) -> String {
        format!("<Dictionary of {} words>", self.__len__())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyAny>, (Vec<&str>,)) {
        (py.get_type::<Self>().into_any(), (self.0.entries().collect(),))
    }
}

pub fn load(path: &std::path::Path, encoding: Option<&str>) -> Result<String> {
    Ok(encoding.map_or(Ok(Encoding::default()), str::parse)?.load(path)?)
}

/// A preset's name or else a file's text, the least length, and whether cells may be reused.
type RuleParts = (Option<String>, String, Option<usize>, bool);

#[pyclass(frozen, module = "tilewise._core")]
pub struct Solver {
    pub solver: words::Solver,
    pub blocked: Vec<words::Dictionary>,
}

#[pymethods]
impl Solver {
    #[new]
    fn new(
        py: Python,
        dictionary: &Dictionary,
        block: Option<&Dictionary>,
        block_offensive: bool,
        rules: RuleParts,
        geometry: GeometryNames,
        language: Language,
    ) -> Result<Self> {
        let (preset, text, min_length, reuse) = rules;
        let rules = preset.map_or_else(|| Rules::parse(&text), |name| Rules::preset(&name))?;
        let rules = min_length.into_iter().fold(rules, Rules::min_length);
        let rules = if reuse { rules.reuse(true) } else { rules };
        // The ready list is made on the pool at hand, which must not outlive the call.
        let ready = || Limits::NONE.run(py, |_| Ok(words::Dictionary::offensive_english()));
        let ready = block_offensive.then(ready).transpose()?;
        let blocked: Vec<_> = block.map(|list| list.0.clone()).into_iter().chain(ready).collect();
        let list = dictionary.0.folding(folding_of(&language)?)?;
        let list = blocked.iter().fold(list, |all, blocked| all.without(blocked));
        Ok(Self {
            solver: words::Solver::new(list, rules).geometry(geometry_of(&geometry)?),
            blocked,
        })
    }

    /// The grid in the `/` form, and its solution.
    fn solve(&self, py: Python, grid: GridText, limits: &Limits) -> Result<(String, String)> {
        limits.run(py, |control| {
            let grid = read(grid)?;
            Ok((grid.to_string(), to_json(&self.solver.solve(&grid, control)?)?))
        })
    }
}

#[pyclass(frozen, module = "tilewise._core")]
pub struct Scorer(words::Scorer);

#[pymethods]
impl Scorer {
    #[new]
    fn new(py: Python, solver: &Solver) -> Result<Self> {
        Limits::NONE.run(py, |_| Ok(Self(words::Scorer::new(&solver.solver)?)))
    }

    /// The scores, as native 64-bit numbers.
    fn of_strings<'py>(
        &self,
        py: Python<'py>,
        boards: Vec<PyBackedStr>,
        size: Option<&str>,
        limits: &Limits,
    ) -> Result<Bound<'py, PyByteArray>> {
        let scores =
            limits.run(py, |control| Ok(self.0.score_all(&boards, reader(size)?, control)?))?;
        Ok(as_bytes(py, &scores))
    }

    /// The same for boards of `width` characters each, which are padded with NUL.
    fn of_block<'py>(
        &self,
        py: Python<'py>,
        mut block: &str,
        width: usize,
        size: Option<&str>,
        limits: &Limits,
    ) -> Result<Bound<'py, PyByteArray>> {
        let scores = limits.run(py, |control| {
            let (mut boards, ascii) = (Vec::new(), block.is_ascii());
            while !block.is_empty() && width > 0 {
                let end =
                    if ascii { Some(width) } else { block.char_indices().nth(width).map(|c| c.0) };
                let board;
                (board, block) =
                    end.and_then(|end| block.split_at_checked(end)).unwrap_or((block, ""));
                boards.push(board.trim_end_matches('\0'));
            }
            Ok(self.0.score_all(&boards, reader(size)?, control)?)
        })?;
        Ok(as_bytes(py, &scores))
    }
}

fn as_bytes<'py>(py: Python<'py>, scores: &[u64]) -> Bound<'py, PyByteArray> {
    PyByteArray::new(
        py,
        scores.iter().map(|score| score.to_ne_bytes()).collect::<Vec<_>>().as_flattened(),
    )
}

/// The text of a file, decoded as the command decodes it.
#[pyfunction]
pub fn read_text(path: PathBuf) -> Result<String> {
    load(&path, None)
}
