//! Word lists, and the words on one grid.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyDict, PyIterator, PyList, PyString};
use pythonize::pythonize;
use tilewise::words;
use tilewise_requests::{LanguageOptions, ListRole, Solve, Source, WordList, WordOptions};

use crate::context::Context;
use crate::errors::{Exception, Result, as_keyword};
use crate::request;

/// A word list. Make one from words, or `load` one from a file.
#[pyclass(frozen, module = "tilewise")]
pub struct Dictionary(pub words::Dictionary);

#[pymethods]
impl Dictionary {
    #[new]
    fn new(words: &Bound<PyAny>) -> Result<Self> {
        if words.is_instance_of::<PyString>() {
            return Err(Exception::input("give a list of words; Dictionary.load reads a file"));
        }
        // A data frame would iterate over its column names.
        if words.getattr_opt("ndim")?.is_some_and(|axes| axes.gt(1).unwrap_or(false)) {
            return Err(Exception::input("give one column of words, not a whole table"));
        }
        let mut entries: Vec<PyBackedStr> = Vec::new();
        for word in words.try_iter()? {
            entries.push(word?.extract()?);
        }
        Ok(Self(words::Dictionary::from_words(entries)?))
    }

    /// Reads one word a line, a table, a JSON array, or a Hunspell dictionary.
    #[staticmethod]
    #[pyo3(signature = (path, *, encoding = None, column = None, fold = None, skip_capitalized = false))]
    fn load(
        py: Python,
        path: PathBuf,
        encoding: Option<&str>,
        column: Option<&Bound<PyAny>>,
        fold: Option<String>,
        skip_capitalized: bool,
    ) -> Result<Self> {
        let context = Context::new(None, None, None, encoding, None)?;
        let column = column.map(ToString::to_string);
        let language = LanguageOptions { fold: Vec::from_iter(fold), ..LanguageOptions::default() };
        let options = WordOptions { column, skip_capitalized, language, ..WordOptions::default() };
        Self::from_file(py, path, &options, ListRole::Dictionary, &context)
    }

    /// The built-in English list.
    #[staticmethod]
    fn english() -> Self {
        Self(words::Dictionary::english())
    }

    /// About 37,000 everyday words of that list.
    #[staticmethod]
    fn common_english() -> Self {
        Self(words::Dictionary::common_english())
    }

    /// What the reader passed over, such as a heading.
    #[getter]
    fn notes(&self) -> Vec<String> {
        let notes = self.0.notes_with_remedies().iter();
        notes.map(|note| note.worded(|option, value| Some(as_keyword(option, value)))).collect()
    }

    /// As `load`, for a file that a job names: the `options` and the notes are the job's.
    #[staticmethod]
    #[pyo3(name = "_read")]
    fn read(
        file: PathBuf,
        options: &Bound<PyDict>,
        role: &Bound<PyAny>,
        context: &Context,
    ) -> Result<Self> {
        let role = pythonize::depythonize(role)?;
        Self::from_file(options.py(), file, &request::parse(options)?, role, context)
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

impl Dictionary {
    fn from_file(
        py: Python,
        file: PathBuf,
        options: &WordOptions,
        role: ListRole,
        context: &Context,
    ) -> Result<Self> {
        let list = WordList::Source(Source::File { file });
        Ok(Self(context.run_here(py, |context| options.load(&list, role, context))?))
    }
}

/// The grid in the `/` form, whether a lone Q on it is Qu, and the report of its words.
#[pyfunction]
pub fn solve<'py>(
    options: &Bound<'py, PyDict>,
    context: &Context,
) -> Result<(String, bool, Bound<'py, PyAny>)> {
    let request = request::parse_with_words(options, |solve: &mut Solve| &mut solve.word_options)?;
    let answer = context.run(options.py(), |context| request.run(context))?;
    Ok((answer.grid.to_string(), answer.q_is_qu(), pythonize(options.py(), &answer.report())?))
}
