//! Reads a problem's input in order to answer it, passing over spaces and blank lines.

use std::fmt::Display;

use super::BOGGLE_WORD_LETTERS;
use super::boggle::ShortWord;
use crate::grid::{Codes, TileSet};
use crate::text::{line_at, plural, quote, without_bom};
use crate::{Error, Grid, Result, Size};

/// Reads any well-formed input, whether or not it keeps to the statement's layout and bounds.
///
/// It keeps offsets and not line numbers, which are worked out only for an error.
pub(super) struct LenientReader<'a> {
    text: &'a str,
    /// The offset of the line that was read last.
    line_start: usize,
    /// The offset of the end of that line, where reading goes on.
    position: usize,
}

/// A number in the input that says how many things will follow.
#[derive(Clone, Copy)]
pub(super) struct DeclaredCount {
    pub value: usize,
    /// What is counted, such as "word".
    noun: &'static str,
    /// The offset of the line that declares it.
    line_start: usize,
}

impl<'a> LenientReader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text: without_bom(text), line_start: 0, position: 0 }
    }

    /// A second reader, which starts at the last number in the input.
    pub fn at_last_number(&self) -> Option<Self> {
        let last_digit = self.text.bytes().rposition(|byte| byte.is_ascii_digit())?;
        let start = self.text[..last_digit].trim_end_matches(|c: char| c.is_ascii_digit()).len();
        Some(Self { text: self.text, line_start: start, position: start })
    }

    /// An error on the line that was read last.
    pub fn error(&self, cause: impl Display) -> Error {
        Error::input(cause).at_line(self.line_number(self.line_start))
    }

    /// Names the line that was read last in the error of `result`, if it is one.
    pub fn at_this_line<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.at_line(self.line_number(self.line_start)))
    }

    /// The error for a list that is not as long as was declared. `mismatch` says how it differs.
    fn wrong_count(&self, declared: DeclaredCount, mismatch: &str) -> Error {
        let line = self.line_number(declared.line_start);
        let things = plural(declared.value, declared.noun);
        self.error(format!("line {line} promises {things}, but {mismatch}"))
    }

    fn line_number(&self, offset: usize) -> usize {
        line_at(self.text.as_bytes(), offset)
    }

    /// Reads the next line that is not blank, and trims it.
    fn next_line(&mut self) -> Option<&'a str> {
        let rest = self.text[self.position..].trim_start();
        if rest.is_empty() {
            return None;
        }
        let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        self.line_start = self.text.len() - rest.len();
        self.position = self.line_start + length;
        Some(rest[..length].trim_end())
    }

    /// Reads a line with a count for each of `nouns`. `previous` is the count of the list that
    /// should just have ended, if there is one.
    pub fn counts<const N: usize>(
        &mut self,
        nouns: [&'static str; N],
        previous: Option<DeclaredCount>,
    ) -> Result<[DeclaredCount; N]> {
        let wanted = format!("the number of {}s", nouns.join("s, "));
        let Some(line) = self.next_line() else {
            return Err(match previous {
                Some(_) => self.error(format!("the input ends before {wanted}")),
                None => Error::input("the input is empty"),
            });
        };
        if let Some(previous) = previous
            && line.starts_with(char::is_alphabetic)
        {
            return Err(self.wrong_count(previous, "more follow"));
        }
        let unexpected = || self.error(format!("expected {wanted}, found {}", quote(line)));
        // One part more than is wanted shows that there are too many.
        let parts = line.split_whitespace().take(N + 1);
        let values: Vec<usize> =
            parts.map(parse_count).collect::<Option<_>>().ok_or_else(unexpected)?;
        if values.iter().any(|&value| value > self.text.len()) {
            let bytes = plural(self.text.len(), "byte");
            let line = quote(line);
            let cause =
                format!("the count in {line} is more than this input of {bytes} could hold");
            return Err(self.error(cause));
        }
        if values.len() != N {
            return Err(unexpected());
        }
        Ok(std::array::from_fn(|index| DeclaredCount {
            value: values[index],
            noun: nouns[index],
            line_start: self.line_start,
        }))
    }

    /// Reads a line of letters, when `done` of the `declared` things have been read.
    pub fn letters(&mut self, declared: DeclaredCount, done: usize) -> Result<&'a str> {
        match self.next_line() {
            Some(line) if line.bytes().all(|byte| byte.is_ascii_alphabetic()) => Ok(line),
            Some(line) if !is_digits(line) => {
                Err(self.error(format!("{} is not just letters from A to Z", quote(line))))
            }
            // The input has ended, or the count of the next list has come.
            _ => Err(self.wrong_count(declared, &format!("the list ends after {done}"))),
        }
    }

    /// Reads up to `most` words, for as long as each has up to 8 letters and is alone on the very
    /// next line. Adds those that are `wanted` to `out`, and returns how many it read.
    ///
    /// This is the fast form of [`letters`](Self::letters), for Boggle's 300,000 words.
    #[inline(never)]
    pub fn short_words(
        &mut self,
        most: usize,
        out: &mut Vec<ShortWord>,
        wanted: impl Fn(ShortWord) -> bool,
    ) -> usize {
        let mut rest = &self.text.as_bytes()[self.position..];
        let mut left = most;
        while left > 0
            && let Some((word, after)) = split_short_word(rest)
        {
            if wanted(word) {
                out.push(word);
            }
            rest = after;
            left -= 1;
        }
        if left < most {
            self.position = self.text.len() - rest.len();
            let line = &self.text[..self.position];
            self.line_start = line.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
        }
        most - left
    }

    /// Reads a grid. `done_before` gives, for each row, how many of the `declared` things come
    /// before it, which are rows or whole boards.
    pub fn grid(
        &mut self,
        rows: usize,
        columns: usize,
        declared: DeclaredCount,
        done_before: impl Fn(usize) -> usize,
    ) -> Result<Grid> {
        let size = self.at_this_line(Size::new(rows, columns))?;
        let mut letters = Vec::with_capacity(size.cells().min(self.text.len()));
        for row in 0..rows {
            let line = self.letters(declared, done_before(row))?;
            if line.len() != columns {
                let found = plural(line.len(), "letter");
                let cause = format!("the row {} has {found}, not {columns}", quote(line));
                return Err(self.error(cause));
            }
            letters.extend_from_slice(line.as_bytes());
        }
        Ok(Grid::new(size, Codes::Narrow(letters), TileSet::default()))
    }

    /// Checks that nothing follows the last list, whose count was `declared`.
    pub fn end(&mut self, declared: DeclaredCount) -> Result<()> {
        match self.next_line() {
            Some(_) => Err(self.wrong_count(declared, "more follow")),
            None => Ok(()),
        }
    }
}

/// If `bytes` begin with a line end, a short word and another line end: the word, and what follows it.
#[inline(always)]
fn split_short_word(bytes: &[u8]) -> Option<(ShortWord, &[u8])> {
    // A CRLF, the letters, and the first byte of the next line end.
    const WINDOW_BYTES: usize = 2 + BOGGLE_WORD_LETTERS + 1;
    let window: &[u8; WINDOW_BYTES] = bytes.first_chunk()?;
    // Words of full length are the most common, and need not be measured.
    if let [b'\n', letters @ .., b'\n', _] = window
        && let Some(word) = ShortWord::full(*letters)
    {
        return Some((word, &bytes[1 + BOGGLE_WORD_LETTERS..]));
    }
    let (start, letters) = match window {
        [b'\n', letters @ .., _, _] => (1, letters),
        [b'\r', b'\n', letters @ .., _] => (2, letters),
        _ => return None,
    };
    let word = ShortWord::leading(*letters)?;
    let end = start + word.len();
    matches!(window[end], b'\n' | b'\r').then(|| (word, &bytes[end..]))
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The number that `text` spells in digits. One that overflows is read as the greatest.
fn parse_count(text: &str) -> Option<usize> {
    is_digits(text).then(|| text.parse().unwrap_or(usize::MAX))
}
