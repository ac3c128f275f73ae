//! The one error type.

use std::{fmt, io};

use crate::printable::printable;

/// The result of anything in Tilewise that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The example value of an option that is only on or off.
pub const SWITCH_ON: &str = "true";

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

/// One thing that the user can do about an [`Error`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Remedy {
    action: &'static str,
    /// The name of an option, and a value to try.
    option: Option<(&'static str, String)>,
}

impl Remedy {
    /// What to do, such as "name its encoding".
    pub fn action(&self) -> &str {
        self.action
    }

    /// The option that does it, if one does, with a value to try: `("encoding", "windows-1252")`.
    pub fn option(&self) -> Option<(&str, &str)> {
        self.option.as_ref().map(|(name, example)| (*name, example.as_str()))
    }
}

/// A failure: its cause, its remedies and, where they are known, the file and the line.
///
/// ```
/// let error = "abcde".parse::<tilewise::Grid>().unwrap_err();
/// assert_eq!(error.remedies()[1].option(), Some(("size", "1x5")));
/// let message = error.worded(|option, example| Some(format!("--{option} {example}")));
/// assert!(message.ends_with("give the rows and columns, as in --size 1x5"));
/// ```
// The details are boxed so that a `Result` stays small in the engines' inner loops.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    io_kind: Option<io::ErrorKind>,
    file: Option<String>,
    line: Option<usize>,
    cause: String,
    remedies: Vec<Remedy>,
}

impl Error {
    fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        Self(Box::new(Details {
            kind,
            io_kind: None,
            file: None,
            line: None,
            cause: cause.to_string(),
            remedies: Vec::new(),
        }))
    }

    /// An error of kind [`ErrorKind::Input`], for a program that checks input of its own.
    pub fn input(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Input, cause)
    }

    /// An error of kind [`ErrorKind::Impossible`].
    pub(crate) fn impossible(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Impossible, cause)
    }

    /// An error of kind [`ErrorKind::Impossible`], for which a block list's `word` is to blame.
    pub(crate) fn blocked(cause: impl fmt::Display, word: &str) -> Self {
        Self::impossible(cause).or_set("take it off the block lists", "allow", word)
    }

    /// An error of kind [`ErrorKind::Stopped`].
    pub(crate) fn stopped() -> Self {
        Self::stopped_because("stopped early, before there was a result")
    }

    /// The same, where there is more to say of how far the work came.
    pub(crate) fn stopped_because(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Stopped, cause)
    }

    /// Adds a remedy that needs no option.
    pub(crate) fn or_try(mut self, action: &'static str) -> Self {
        self.0.remedies.push(Remedy { action, option: None });
        self
    }

    /// Adds a remedy that sets an option. No cause names an option itself, because each front end
    /// spells its options in its own way, and may lack some.
    pub(crate) fn or_set(
        mut self,
        action: &'static str,
        option: &'static str,
        example: impl fmt::Display,
    ) -> Self {
        self.0.remedies.push(Remedy { action, option: Some((option, example.to_string())) });
        self
    }

    /// Names the faulty line, counted from 1.
    #[must_use]
    pub fn at_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Names the file that the faulty text came from, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, name: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| name.to_string());
        self
    }

    /// What kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// For an error of kind [`ErrorKind::Io`], what the operating system reported.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.0.io_kind
    }

    /// The faulty line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// What the user can do about it. Any one of these is enough.
    pub fn remedies(&self) -> &[Remedy] {
        &self.0.remedies
    }

    /// The message, with the remedies in a program's own terms.
    ///
    /// `spell` takes an option and a value, and returns how the program's user sets it. If it
    /// returns `None`, the program has no such option, and that remedy is left out.
    pub fn worded(&self, spell: impl Fn(&str, &str) -> Option<String>) -> String {
        self.message(|remedy| match remedy.option() {
            Some((option, example)) => {
                Some(format!("{}, as in {}", remedy.action, spell(option, example)?))
            }
            None => Some(remedy.action.into()),
        })
    }

    /// The whole message, with each remedy as `describe` words it, or left out if that is `None`.
    fn message(&self, describe: impl Fn(&Remedy) -> Option<String>) -> String {
        let mut message = String::new();
        if let Some(file) = &self.0.file {
            message += &format!("{file}: ");
        }
        if let Some(line) = self.0.line {
            message += &format!("line {line}: ");
        }
        message += &self.0.cause;
        let remedies: Vec<String> = self.0.remedies.iter().filter_map(describe).collect();
        if !remedies.is_empty() {
            message += &format!("; {}", remedies.join(", or "));
        }
        printable(&message).into_owned()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(|remedy| match remedy.option() {
            Some((_, example)) if example != SWITCH_ON => {
                Some(format!("{}, such as {example}", remedy.action))
            }
            _ => Some(remedy.action.into()),
        }))
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(failure: io::Error) -> Self {
        // An error with a message of its own keeps it.
        let is_missing_file =
            failure.kind() == io::ErrorKind::NotFound && failure.get_ref().is_none();
        let cause = if is_missing_file { "no such file".into() } else { failure.to_string() };
        let mut error = Self::new(ErrorKind::Io, cause);
        error.0.io_kind = Some(failure.kind());
        error
    }
}

/// Returns from the calling function with an input error, whose cause is worded as by `format!`.
macro_rules! refuse {
    ($($cause:tt)+) => {
        return Err($crate::Error::input(format!($($cause)+)))
    };
}
pub(crate) use refuse;
