//! A file, or standard input.

use std::fmt;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Common;
use crate::failure::{Failure, Result};
use crate::output;

pub struct Source(Option<PathBuf>);

impl Source {
    /// No path, or `-`, is standard input.
    pub fn new(path: Option<&Path>) -> Self {
        path.into_iter().for_each(output::protect);
        Self(path.filter(|&path| path != "-").map(Into::into))
    }

    pub fn open(&self) -> Result<Box<dyn Read>> {
        static STDIN_TAKEN: AtomicBool = AtomicBool::new(false);
        let Some(path) = &self.0 else {
            if STDIN_TAKEN.swap(true, Relaxed) {
                return Err(Failure::input("only one input can come from standard input"));
            }
            if io::stdin().is_terminal() {
                output::note("reading standard input; end it with Ctrl-D, or see --help");
            }
            return Ok(Box::new(io::stdin().lock()));
        };
        Ok(Box::new(std::fs::File::open(path).map_err(|error| self.blame(error.into()))?))
    }

    /// What `parse` makes of the whole text. An error names the source.
    pub fn parse<T>(
        &self,
        common: &Common,
        parse: impl FnOnce(String) -> tilewise::Result<T>,
    ) -> Result<T> {
        let text = match &self.0 {
            Some(path) => common.encoding().load(path),
            None => common.encoding().read(self.open()?),
        };
        text.and_then(parse).map_err(|error| self.blame(error))
    }

    pub fn blame(&self, error: tilewise::Error) -> Failure {
        error.in_file(self).into()
    }

    pub fn note(&self, notes: &[String]) {
        notes.iter().for_each(|note| output::note(format!("{self}: {note}")));
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.as_deref().unwrap_or(Path::new("standard input")).display().fmt(f)
    }
}
