//! Holds an input to the letter of the statement.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::case::{Case, Rows};
use super::{Problem, answer};
use crate::text::{lines, plural, quote};
use crate::{Error, Result};

pub(super) const CAPITALS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub(super) const SMALL: &[u8] = b"abcdefghijklmnopqrstuvwxyz";
pub(super) const CANDIES: &[u8] = b"CPZY";

/// The case that a legal input holds, and notes on it.
pub(super) fn read(problem: Problem, text: &str) -> Result<(Case, Vec<String>)> {
    let mut input = Strict { lines: lines(text), line: 0 };
    let (mut strings, mut grids, mut notes) = (Vec::new(), Vec::new(), Vec::new());
    let mut first_lines = Vec::new();
    match problem {
        Problem::Boggle => {
            let [words] = input.numbers([("w", 2..=299_999)])?;
            strings = input.rows(words, "word", 1..=8, CAPITALS)?;
            input.blank()?;
            let [boards] = input.numbers([("b", 2..=29)])?;
            for board in 0..boards {
                if board > 0 {
                    input.blank()?;
                }
                first_lines.push(input.line + 1);
                grids.push(input.rows(4, "row", 4..=4, CAPITALS)?);
            }
            let mut seen = FxHashSet::default();
            if let Some(at) = strings.iter().position(|word| !seen.insert(word)) {
                notes.push(format!(
                    "line {} repeats a word; the statement allows that, and it counts once",
                    at + 2
                ));
            }
        }
        Problem::Walks => {
            let [rows, columns, queries] =
                input.numbers([("N", 3..=10), ("M", 3..=10), ("K", 1..=1000)])?;
            grids.push(input.rows(rows, "row", columns..=columns, SMALL)?);
            strings = input.rows(queries, "string", 1..=5, SMALL)?;
        }
        Problem::Candy => {
            let [side] = input.numbers([("N", 3..=50)])?;
            grids.push(input.rows(side, "row", side..=side, CANDIES)?);
            if grids[0].iter().flatten().all(|&candy| candy == grids[0][0][0]) {
                return Err(Error::impossible("no two adjacent candies differ").at_line(2));
            }
        }
    }
    if let Some((line, _)) = input.lines.next() {
        return Err(Error::impossible("the input should have ended before this line").at_line(line));
    }
    if problem == Problem::Boggle
        && let Some(board) = answer::verdicts(text)?.iter().position(|verdict| verdict.count == 0)
    {
        let cause = format!("board {} holds no word, and every board must", board + 1);
        return Err(Error::impossible(cause).at_line(first_lines[board]));
    }
    if text.contains('\r') {
        notes.push("lines end in CR or CRLF; a judge's end in LF".into());
    }
    Ok((Case { problem, strings, grids }, notes))
}

struct Strict<I> {
    lines: I,
    line: usize,
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> Strict<I> {
    fn broken<T>(&self, cause: String) -> Result<T> {
        Err(Error::impossible(cause).at_line(self.line))
    }

    fn next(&mut self, wanted: &str) -> Result<&'a str> {
        self.line += 1;
        match self.lines.next() {
            Some((_, line)) if line.trim() == line => Ok(line),
            Some(_) => self.broken("the line begins or ends with a space".into()),
            None => self.broken(format!("the input ends where {wanted} should be")),
        }
    }

    fn blank(&mut self) -> Result<()> {
        match self.next("a blank line")? {
            "" => Ok(()),
            line => self.broken(format!("expected a blank line, found {}", quote(line))),
        }
    }

    fn numbers<const N: usize>(
        &mut self,
        bounds: [(&str, RangeInclusive<usize>); N],
    ) -> Result<[usize; N]> {
        let wanted = format!("\"{}\"", bounds.clone().map(|(name, _)| name).join(" "));
        let line = self.next(&wanted)?;
        let is_number = |field: &str| {
            !field.is_empty()
                && field.bytes().all(|b| b.is_ascii_digit())
                && (field == "0" || !field.starts_with('0'))
        };
        if line.split(' ').count() != N || !line.split(' ').all(is_number) {
            return self.broken(format!("expected {wanted}, found {}", quote(line)));
        }
        let mut numbers = [0; N];
        for ((field, (name, range)), number) in line.split(' ').zip(bounds).zip(&mut numbers) {
            *number = field.parse().unwrap_or(usize::MAX);
            if !range.contains(number) {
                let (least, most) = range.into_inner();
                return self.broken(format!(
                    "{name} is {}, but must be from {least} to {most}",
                    quote(field)
                ));
            }
        }
        Ok(numbers)
    }

    fn rows(
        &mut self,
        count: usize,
        noun: &str,
        lengths: RangeInclusive<usize>,
        letters: &[u8],
    ) -> Result<Rows> {
        let wanted = format!("a {noun}");
        let row = |done| {
            let line = self.next(&wanted)?;
            if line.is_empty() {
                return self.broken(format!(
                    "expected {noun} {} of {count}, found a blank line",
                    done + 1
                ));
            }
            if !line.bytes().all(|byte| letters.contains(&byte)) {
                let allowed = match letters {
                    CANDIES => "C, P, Z and Y",
                    SMALL => "a to z",
                    _ => "A to Z",
                };
                return self.broken(format!("the {noun} {} may hold only {allowed}", quote(line)));
            }
            if !lengths.contains(&line.len()) {
                let bound = if lengths.start() == lengths.end() { "exactly" } else { "at most" };
                let found = plural(line.len(), "letter");
                return self.broken(format!(
                    "the {noun} has {found}, but must have {bound} {}",
                    lengths.end()
                ));
            }
            Ok(line.into())
        };
        (0..count).map(row).collect()
    }
}
