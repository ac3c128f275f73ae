//! Files to read. The path `-` is standard input.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tilewise::{Encoding, Error, Result};
use tilewise_requests::Source;

use crate::{output, save};

pub const STANDARD_INPUT: &str = "-";

/// The file of an optional argument, whose default is standard input.
pub fn source(path: Option<PathBuf>) -> Source {
    Source::File { file: path.unwrap_or(STANDARD_INPUT.into()) }
}

/// What messages call the file.
pub fn name(path: &Path) -> String {
    if path == STANDARD_INPUT { "standard input".into() } else { path.display().to_string() }
}

/// The whole text of a file.
pub fn read(path: &Path, encoding: Encoding) -> Result<String> {
    if path == STANDARD_INPUT {
        return encoding.read(open_standard_input()?);
    }
    save::protect(path);
    encoding.load(path)
}

/// A file to read as a stream.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == STANDARD_INPUT {
        return Ok(Box::new(open_standard_input()?));
    }
    save::protect(path);
    let file = std::fs::File::open(path).map_err(|error| Error::from(error).in_file(name(path)))?;
    Ok(Box::new(file))
}

fn open_standard_input() -> Result<impl Read> {
    static TAKEN: AtomicBool = AtomicBool::new(false);
    if TAKEN.swap(true, Relaxed) {
        return Err(Error::input("only one input can come from standard input"));
    }
    if io::stdin().is_terminal() {
        output::note("reading standard input; end it with Ctrl-D, or see --help");
    }
    Ok(io::stdin().lock())
}
