//! Reads a judge's input, passing over spaces and blank lines.

use crate::grid::{Codes, TileSet};
use crate::text::{line_at, plural, quote};
use crate::words::ShortWord;
use crate::{Error, Grid, Result, Size};

pub(super) struct Input<'a> {
    text: &'a str,
    /// Where the line that was read last begins, and where the next may.
    last: usize,
    next: usize,
}

/// How many things the input says will follow.
#[derive(Clone, Copy)]
pub(super) struct Promise {
    pub count: usize,
    noun: &'static str,
    at: usize,
}

impl<'a> Input<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text: text.trim_start_matches('\u{FEFF}'), last: 0, next: 0 }
    }

    /// A reader that starts at the last number in the input.
    pub fn at_last_number(&self) -> Option<Self> {
        let end = self.text.bytes().rposition(|byte| byte.is_ascii_digit())?;
        let next = self.text[..end].trim_end_matches(|c: char| c.is_ascii_digit()).len();
        Some(Self { text: self.text, last: next, next })
    }

    fn line_number(&self, at: usize) -> usize {
        line_at(self.text.as_bytes(), at)
    }

    pub fn fault(&self, cause: impl std::fmt::Display) -> Error {
        Error::input(cause).at_line(self.line_number(self.last))
    }

    fn line(&mut self) -> Option<&'a str> {
        let rest = self.text[self.next..].trim_start();
        let line = &rest[..memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len())];
        (!line.is_empty()).then(|| {
            self.last = self.text.len() - rest.len();
            self.next = self.last + line.len();
            line.trim_end()
        })
    }

    /// Reads a line with a count for each of `nouns`. `before` is the list that should have ended.
    pub fn counts<const N: usize>(
        &mut self,
        nouns: [&'static str; N],
        before: Option<Promise>,
    ) -> Result<[Promise; N]> {
        let wanted = format!("the number of {}s", nouns.join("s, "));
        let Some(line) = self.line() else {
            return Err(match before {
                Some(_) => self.fault(format!("the input ends before {wanted}")),
                None => Error::input("the input is empty"),
            });
        };
        if let Some(promise) = before.filter(|_| line.starts_with(char::is_alphabetic)) {
            return Err(self.broken(promise, "more follow"));
        }
        let count = |field: &str| match field.bytes().all(|byte| byte.is_ascii_digit()) {
            true => Some(field.parse().unwrap_or(usize::MAX)),
            false => None,
        };
        match line.split_whitespace().take(N + 1).map(count).collect::<Option<Vec<_>>>() {
            Some(counts) if counts.iter().any(|&count| count > self.text.len()) => {
                Err(self.fault(format!(
                    "the count in {} is more than this input of {} could hold",
                    quote(line),
                    plural(self.text.len(), "byte")
                )))
            }
            Some(counts) if counts.len() == N => Ok(std::array::from_fn(|at| Promise {
                count: counts[at],
                noun: nouns[at],
                at: self.last,
            })),
            _ => Err(self.fault(format!("expected {wanted}, found {}", quote(line)))),
        }
    }

    /// Places the refusal of a count on its line.
    pub fn check<T>(&self, limit: Result<T>) -> Result<T> {
        limit.map_err(|error| error.at_line(self.line_number(self.last)))
    }

    fn broken(&self, Promise { count, noun, at }: Promise, how: &str) -> Error {
        self.fault(format!(
            "line {} promises {}, but {how}",
            self.line_number(at),
            plural(count, noun)
        ))
    }

    /// Reads a line of letters, after `done` of the things promised.
    pub fn letters(&mut self, promise: Promise, done: usize) -> Result<&'a str> {
        match self.line().filter(|line| !line.bytes().all(|byte| byte.is_ascii_digit())) {
            None => Err(self.broken(promise, &format!("the list ends after {done}"))),
            Some(line) if line.bytes().all(|byte| byte.is_ascii_alphabetic()) => Ok(line),
            Some(line) => {
                Err(self.fault(format!("{} is not just letters from A to Z", quote(line))))
            }
        }
    }

    /// Reads a word of up to 8 letters, if one stands alone on the very next line.
    #[inline]
    pub fn short_word(&mut self) -> Option<ShortWord> {
        let bytes: &[u8; 11] = self.text.as_bytes().get(self.next..)?.first_chunk()?;
        let (start, letters) = match bytes {
            [b'\n', letters @ .., _, _] => (1, letters),
            [b'\r', b'\n', letters @ .., _] => (2, letters),
            _ => return None,
        };
        // Words of full length are the most common, and need not be measured.
        if let (Some(word), b'\n' | b'\r') = (ShortWord::full(*letters), bytes[start + 8]) {
            (self.last, self.next) = (self.next + start, self.next + start + 8);
            return Some(word);
        }
        let word = ShortWord::leading(*letters)?;
        matches!(bytes[start + word.len()], b'\n' | b'\r').then(|| {
            self.last = self.next + start;
            self.next = self.last + word.len();
            word
        })
    }

    /// Reads a grid. `done` gives, for each row, how many of the things promised come before it.
    pub fn grid(
        &mut self,
        rows: usize,
        columns: usize,
        promise: Promise,
        done: impl Fn(usize) -> usize,
    ) -> Result<Grid> {
        let size = self.check(Size::new(rows, columns))?;
        let mut letters = Vec::with_capacity(size.cells().min(self.text.len()));
        for row in 0..rows {
            let line = self.letters(promise, done(row))?;
            if line.len() != columns {
                let found = plural(line.len(), "letter");
                return Err(
                    self.fault(format!("the row {} has {found}, not {columns}", quote(line)))
                );
            }
            letters.extend_from_slice(line.as_bytes());
        }
        Ok(Grid::new(size, Codes::Narrow(letters), TileSet::default()))
    }

    /// Checks that nothing follows the last things promised.
    pub fn end(&mut self, promise: Promise) -> Result<()> {
        self.line().map_or(Ok(()), |_| Err(self.broken(promise, "more follow")))
    }
}
