//! Requests, from the dicts that `_options.py` makes of a call's keywords.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use pythonize::{depythonize, pythonize};
use serde::de::DeserializeOwned;
use tilewise_requests::{Count, Generate, Optimize, Playtest, Prove, Solve, WordList, WordOptions};

use crate::errors::{ArgumentError, Exception, Result};
use crate::words::Dictionary;

/// The request that `options` describe. An error names the option at fault.
pub fn parse<T: DeserializeOwned>(options: &Bound<PyDict>) -> Result<T> {
    let error = match depythonize(options) {
        Ok(request) => return Ok(request),
        Err(error) => error,
    };
    // Serde does not name a key of a flattened struct. Every key is optional, so try each alone.
    for (key, value) in options {
        let alone = PyDict::new(options.py());
        alone.set_item(&key, &value)?;
        let Err(error) = depythonize::<T>(&alone) else { continue };
        let cause = format!("{key}: {error}");
        // A name that the engine does not know is of the right type, so it is no `TypeError`.
        if value.is_instance_of::<PyString>() && choices(options.py())?.contains(&key)? {
            return Err(Exception::input(cause));
        }
        return Err(ArgumentError::new_err(cause).into());
    }
    Err(error.into())
}

/// The same for a request that has word options, which `word_options` finds in it.
///
/// `dictionary`, `common` and `block` are `Dictionary` objects, whose words are shared and not copied.
pub fn parse_with_words<T: DeserializeOwned>(
    options: &Bound<PyDict>,
    word_options: impl FnOnce(&mut T) -> &mut WordOptions,
) -> Result<T> {
    let options = options.copy()?;
    let dictionary = pop_word_list(&options, "dictionary")?;
    let common = pop_word_list(&options, "common")?;
    let block = pop_word_list(&options, "block")?;
    let mut request = parse(&options)?;
    let word_options = word_options(&mut request);
    word_options.dictionary = dictionary;
    word_options.common = common;
    word_options.block.extend(block);
    Ok(request)
}

fn pop_word_list(options: &Bound<PyDict>, key: &str) -> PyResult<Option<WordList>> {
    let Some(value) = options.get_item(key)? else { return Ok(None) };
    options.del_item(key)?;
    Ok(Some(WordList::Loaded(value.cast::<Dictionary>()?.get().0.clone())))
}

/// For each job, its options with their defaults.
#[pyfunction]
pub fn defaults(py: Python) -> PyResult<Bound<PyDict>> {
    let jobs = PyDict::new(py);
    jobs.set_item("solve", pythonize(py, &Solve::default())?)?;
    jobs.set_item("count", pythonize(py, &Count::default())?)?;
    jobs.set_item("generate", pythonize(py, &Generate::default())?)?;
    jobs.set_item("optimize", pythonize(py, &Optimize::default())?)?;
    jobs.set_item("prove", pythonize(py, &Prove::default())?)?;
    jobs.set_item("playtest", pythonize(py, &Playtest::default())?)?;
    Ok(jobs)
}

/// For each option that takes a name, the names that the engine knows.
#[pyfunction]
pub fn choices(py: Python) -> Result<Bound<PyAny>> {
    Ok(pythonize(py, tilewise_requests::choices::all())?)
}
