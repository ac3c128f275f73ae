//! Checks that an input keeps exactly to the layout and the bounds of its statement.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::case::{Case, Rows};
use super::{BOGGLE_SIDE, BOGGLE_WORD_LETTERS, Problem, boggle};
use crate::text::{lines, plural, quote};
use crate::{Error, Result};

pub(super) const UPPER_CASE: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub(super) const LOWER_CASE: &[u8] = b"abcdefghijklmnopqrstuvwxyz";
pub(super) const CANDIES: &[u8] = b"CPZY";

pub(super) const BOGGLE_WORDS: RangeInclusive<usize> = 2..=299_999;
pub(super) const BOGGLE_BOARDS: RangeInclusive<usize> = 2..=29;
pub(super) const WALKS_SIDE: RangeInclusive<usize> = 3..=10;
pub(super) const WALKS_QUERIES: RangeInclusive<usize> = 1..=1000;
pub(super) const WALKS_QUERY_LETTERS: RangeInclusive<usize> = 1..=5;
pub(super) const CANDY_SIDE: RangeInclusive<usize> = 3..=50;

/// Boggle's words and Candy's rows start on this line, after the line that counts them.
const FIRST_ITEM_LINE: usize = 2;

/// The case that a legal input holds, and notes on what is legal but odd.
pub(super) fn read(problem: Problem, text: &str) -> Result<(Case, Vec<String>)> {
    let case = match problem {
        Problem::Boggle => read_boggle(text)?,
        Problem::Walks => read_walks(text)?,
        Problem::Candy => read_candy(text)?,
    };
    let mut notes = Vec::new();
    if problem == Problem::Boggle
        && let Some(index) = first_repeat(&case.strings)
    {
        let line = FIRST_ITEM_LINE + index;
        notes.push(format!(
            "line {line} repeats a word; the statement allows that, and it counts once"
        ));
    }
    if text.contains('\r') {
        notes.push("lines end in CR or CRLF; a judge's end in LF".into());
    }
    Ok((case, notes))
}

fn first_repeat(words: &Rows) -> Option<usize> {
    let mut seen = FxHashSet::default();
    words.iter().position(|word| !seen.insert(word))
}

fn read_boggle(text: &str) -> Result<Case> {
    let mut input = StrictReader::new(lines(text));
    let [word_count] = input.numbers([("w", BOGGLE_WORDS)])?;
    let words = input.rows(word_count, "word", 1..=BOGGLE_WORD_LETTERS, UPPER_CASE)?;
    input.blank_line()?;
    let [board_count] = input.numbers([("b", BOGGLE_BOARDS)])?;
    let mut boards = Vec::new();
    let mut first_lines = Vec::new();
    for board in 0..board_count {
        if board > 0 {
            input.blank_line()?;
        }
        first_lines.push(input.line_number + 1);
        boards.push(input.grid(BOGGLE_SIDE, BOGGLE_SIDE, UPPER_CASE)?);
    }
    input.end()?;
    if let Some(board) = boggle::board_answers(text)?.iter().position(|answer| answer.count == 0) {
        let cause = format!("board {} holds no word, and every board must", board + 1);
        return Err(Error::impossible(cause).at_line(first_lines[board]));
    }
    Ok(Case { problem: Problem::Boggle, strings: words, grids: boards })
}

fn read_walks(text: &str) -> Result<Case> {
    let mut input = StrictReader::new(lines(text));
    let [rows, columns, query_count] =
        input.numbers([("N", WALKS_SIDE), ("M", WALKS_SIDE), ("K", WALKS_QUERIES)])?;
    let grid = input.grid(rows, columns, LOWER_CASE)?;
    let queries = input.rows(query_count, "string", WALKS_QUERY_LETTERS, LOWER_CASE)?;
    input.end()?;
    Ok(Case { problem: Problem::Walks, strings: queries, grids: vec![grid] })
}

fn read_candy(text: &str) -> Result<Case> {
    let mut input = StrictReader::new(lines(text));
    let [side] = input.numbers([("N", CANDY_SIDE)])?;
    let grid = input.grid(side, side, CANDIES)?;
    if is_one_color(&grid) {
        return Err(Error::impossible("no two adjacent candies differ").at_line(FIRST_ITEM_LINE));
    }
    input.end()?;
    Ok(Case { problem: Problem::Candy, strings: Rows::new(), grids: vec![grid] })
}

/// Whether all candies are alike, so that there is no legal swap.
pub(super) fn is_one_color(grid: &Rows) -> bool {
    grid.iter().flatten().all(|&candy| candy == grid[0][0])
}

/// Reads an input line by line, and allows no stray space or blank line.
struct StrictReader<I> {
    lines: I,
    /// The number of the line that was read last.
    line_number: usize,
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> StrictReader<I> {
    fn new(lines: I) -> Self {
        Self { lines, line_number: 0 }
    }

    /// The error for a constraint that the last line breaks.
    fn violation(&self, cause: impl std::fmt::Display) -> Error {
        Error::impossible(cause).at_line(self.line_number)
    }

    /// Reads a line, which should hold what `wanted` describes.
    fn next_line(&mut self, wanted: &str) -> Result<&'a str> {
        self.line_number += 1;
        match self.lines.next() {
            Some((_, line)) if line.trim() == line => Ok(line),
            Some(_) => Err(self.violation("the line begins or ends with a space")),
            None => Err(self.violation(format!("the input ends where {wanted} should be"))),
        }
    }

    fn blank_line(&mut self) -> Result<()> {
        match self.next_line("a blank line")? {
            "" => Ok(()),
            line => Err(self.violation(format!("expected a blank line, found {}", quote(line)))),
        }
    }

    fn end(&mut self) -> Result<()> {
        self.line_number += 1;
        match self.lines.next() {
            Some(_) => Err(self.violation("the input should have ended before this line")),
            None => Ok(()),
        }
    }

    /// Reads a line of numbers. Each has a name in the statement, and a range.
    fn numbers<const N: usize>(
        &mut self,
        bounds: [(&str, RangeInclusive<usize>); N],
    ) -> Result<[usize; N]> {
        let names = bounds.each_ref().map(|(name, _)| *name);
        let wanted = format!("\"{}\"", names.join(" "));
        let line = self.next_line(&wanted)?;
        if line.split(' ').count() != N || !line.split(' ').all(is_plain_number) {
            return Err(self.violation(format!("expected {wanted}, found {}", quote(line))));
        }
        let mut numbers = [0; N];
        for (index, digits) in line.split(' ').enumerate() {
            let (name, range) = &bounds[index];
            numbers[index] = digits.parse().unwrap_or(usize::MAX);
            if !range.contains(&numbers[index]) {
                let allowed = format!("from {} to {}", range.start(), range.end());
                let cause = format!("{name} is {}, but must be {allowed}", quote(digits));
                return Err(self.violation(cause));
            }
        }
        Ok(numbers)
    }

    fn grid(&mut self, rows: usize, columns: usize, letters: &[u8]) -> Result<Rows> {
        self.rows(rows, "row", columns..=columns, letters)
    }

    /// Reads `count` lines of `letters`. An error calls such a line a `noun`.
    fn rows(
        &mut self,
        count: usize,
        noun: &str,
        lengths: RangeInclusive<usize>,
        letters: &[u8],
    ) -> Result<Rows> {
        let wanted = format!("a {noun}");
        let mut rows = Rows::new();
        for number in 1..=count {
            let line = self.next_line(&wanted)?;
            if line.is_empty() {
                let cause = format!("expected {noun} {number} of {count}, found a blank line");
                return Err(self.violation(cause));
            }
            if !line.bytes().all(|byte| letters.contains(&byte)) {
                let cause =
                    format!("the {noun} {} may hold only {}", quote(line), in_words(letters));
                return Err(self.violation(cause));
            }
            if !lengths.contains(&line.len()) {
                let bound = if lengths.start() == lengths.end() { "exactly" } else { "at most" };
                let found = plural(line.len(), "letter");
                let cause =
                    format!("the {noun} has {found}, but must have {bound} {}", lengths.end());
                return Err(self.violation(cause));
            }
            rows.push(line.into());
        }
        Ok(rows)
    }
}

/// Whether `text` is a number with no sign and no leading zero.
fn is_plain_number(text: &str) -> bool {
    let is_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_digits && (text == "0" || !text.starts_with('0'))
}

/// One of the three sets of letters, as a message names it.
fn in_words(letters: &[u8]) -> &'static str {
    match letters {
        CANDIES => "C, P, Z and Y",
        LOWER_CASE => "a to z",
        _ => "A to Z",
    }
}
