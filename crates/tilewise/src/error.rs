//! The one error type.

use std::fmt;

use crate::printable::printable;

/// The result of anything in Tilewise that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of failure an [`Error`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input or an option is malformed, or past a limit.
    Input,
    /// The input is well formed and the answer is "no".
    Impossible,
    /// The [`Control`](crate::Control) stopped work that has no partial result.
    Stopped,
    /// A file could not be read or written.
    Io,
}

/// A failure, with its cause and, where they are known, the file and the line.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    file: Option<Box<str>>,
    line: Option<usize>,
    cause: Box<str>,
}

impl Error {
    fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        Self { kind, file: None, line: None, cause: cause.to_string().into() }
    }

    pub(crate) fn input(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Input, cause)
    }

    pub(crate) fn impossible(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Impossible, cause)
    }

    pub(crate) fn stopped() -> Self {
        Self::new(ErrorKind::Stopped, "stopped early, before there was a result")
    }

    /// Names the faulty line, counted from 1.
    #[must_use]
    pub fn at_line(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }

    /// Names the file that the faulty text came from, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, name: impl fmt::Display) -> Self {
        self.file.get_or_insert_with(|| name.to_string().into());
        self
    }

    /// What kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The faulty line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", printable(file))?;
        }
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&printable(&self.cause))
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::NotFound if error.get_ref().is_none() => {
                Self::new(ErrorKind::Io, "no such file")
            }
            _ => Self::new(ErrorKind::Io, error),
        }
    }
}

/// Returns an input error, worded as `format!` would.
macro_rules! refuse {
    ($($cause:tt)+) => {
        return Err($crate::Error::input(format!($($cause)+)))
    };
}
pub(crate) use refuse;

/// The value that `name` picks from `choices`, or an error that lists them.
pub(crate) fn choose<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> Result<T> {
    match choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
        Some(&(_, value)) => Ok(value),
        None => {
            let known: Vec<_> = choices.iter().map(|(known, _)| *known).collect();
            refuse!("unknown {what} \"{name}\"; choose from {}", known.join(", "))
        }
    }
}
