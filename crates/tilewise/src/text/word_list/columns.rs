//! Learns from the first lines of a table how it is split, and where its header and its words are.

use std::borrow::Cow;

use super::NumberedLine;
use crate::text::fields::{commonest_delimiter, fields, is_number, unquoted};
use crate::text::scan::{is_space, trim};
use crate::{Error, Result};

/// What a column of words is commonly headed, in lower case.
const WORD_HEADINGS: &[&str] = &[
    "word",
    "words",
    "term",
    "lemma",
    "token",
    "entry",
    "spelling",
    "wort",
    "mot",
    "palabra",
    "kelime",
    "слово",
    "단어",
];

/// The most columns that are read: all that a spreadsheet has.
const MOST_COLUMNS: usize = 1 << 14;
/// A header is looked for in this many rows, since a title may stand above it.
const HEADER_SEARCH_ROWS: usize = 5;

/// Where the words are in a table.
pub(super) struct Columns {
    pub delimiter: char,
    /// The first column that is not empty, counted from 0.
    pub word_column: usize,
    /// The line of the header, if there is one. Whatever is above it is a title.
    pub header_line: Option<usize>,
}

impl Columns {
    pub fn find(sample: &[NumberedLine]) -> Result<Self> {
        let delimiter = find_delimiter(sample);
        let mut records: Vec<Record> =
            sample.iter().map(|&line| Record::split(line, delimiter)).collect();
        records.retain(|record| record.filled_fields() > 0);
        let word_column = records.iter().filter_map(Record::first_filled_column).min().unwrap_or(0);
        let header = find_header(&records, word_column);
        let body = match header {
            Some(header) => &records[header + 1..],
            None => &records[..],
        };
        check_words_come_first(body, word_column)?;
        if let [only] = &records[..] {
            check_not_all_words(only)?;
        }
        Ok(Self { delimiter, word_column, header_line: header.map(|index| records[index].line) })
    }
}

/// A row of the table, split into fields.
struct Record<'a> {
    line: usize,
    fields: Vec<Cow<'a, str>>,
}

impl<'a> Record<'a> {
    /// Splits a line as far as it is well formed. A fault is reported later, if it hides the word.
    fn split((line, text): NumberedLine<'a>, delimiter: char) -> Self {
        let well_formed = fields(text, delimiter).take(MOST_COLUMNS).map_while(Result::ok);
        Self { line, fields: well_formed.map(|field| field.text).collect() }
    }

    fn filled_fields(&self) -> usize {
        self.fields.iter().filter(|field| !field.is_empty()).count()
    }

    fn first_filled_column(&self) -> Option<usize> {
        self.fields.iter().position(|field| !field.is_empty())
    }

    fn has_number_in(&self, column: usize) -> bool {
        self.fields.get(column).is_some_and(|field| is_number(field))
    }
}

/// The delimiter that most often follows the word. Later ones do not count, because a definition
/// may hold any number of commas.
fn find_delimiter(sample: &[NumberedLine]) -> char {
    let lines = || sample.iter().map(|&(_, line)| line);
    let lines_with_tabs = lines().filter(|line| trim(line).contains('\t')).count();
    if 2 * lines_with_tabs > sample.len() {
        return '\t';
    }
    commonest_delimiter(lines().map(through_first_delimiter)).unwrap_or(',')
}

/// The start of `line`, up to and with its first comma, semicolon or bar.
fn through_first_delimiter(line: &str) -> &str {
    match unquoted(line).find(|(_, c)| matches!(c, ',' | ';' | '|')) {
        Some((offset, _)) => &line[..=offset],
        None => line,
    }
}

/// The index of the header. It is the first record with several fields, if that names the column of
/// words or puts a name above a column of numbers.
fn find_header(records: &[Record], word_column: usize) -> Option<usize> {
    let index =
        records.iter().take(HEADER_SEARCH_ROWS).position(|record| record.filled_fields() > 1)?;
    let headings = &records[index].fields;
    let body = &records[index + 1..];
    if body.is_empty() {
        return None;
    }
    let names_the_words = WORD_HEADINGS.contains(&headings[word_column].to_lowercase().as_str())
        && !headings.iter().any(|heading| is_number(heading));
    let names_numbers = headings.iter().enumerate().any(|(column, heading)| {
        let is_name = !heading.is_empty() && !is_number(heading);
        is_name && body.iter().all(|record| record.has_number_in(column))
    });
    (names_the_words || names_numbers).then_some(index)
}

/// Refuses a ranked list, such as `1,cat`, whose ranks would be taken for its words.
fn check_words_come_first(body: &[Record], word_column: usize) -> Result<()> {
    if let Some(first) = body.first()
        && first.filled_fields() > 1
        && first.fields.iter().any(|field| field.contains(char::is_alphabetic))
        && body.iter().all(|record| record.has_number_in(word_column))
    {
        let cause = "the first column holds numbers; the words must be in the first column";
        return Err(Error::input(cause).at_line(first.line));
    }
    Ok(())
}

/// Refuses a list on one line, such as `cat,dog,cow`, of which only the first word would be read.
fn check_not_all_words(only: &Record) -> Result<()> {
    let is_word = |field: &str| !is_number(field) && !field.contains(is_space);
    if only.filled_fields() > 1 && only.fields.iter().all(|field| is_word(field)) {
        let cause = "the words are all on one line; put each on a line of its own";
        return Err(Error::input(cause).at_line(only.line));
    }
    Ok(())
}
