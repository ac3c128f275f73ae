//! Learns from the first lines of a table how its rows are split into fields, and splits them.

use std::borrow::Cow;

use super::{SAMPLE_LINES, is_ignored};
use crate::Error;
use crate::text::fields::{
    DELIMITERS, commonest_delimiter, fields, is_number, record_length, unquoted,
};
use crate::text::notes::{Place, Tally};
use crate::text::scan::{after_line_end, is_space, lines, split_at_spaces, trim};

/// The most columns that are read: all that a spreadsheet has.
const MOST_COLUMNS: usize = 1 << 14;

/// What may stand between a word and its definition.
const DEFINITION_SEPARATORS: [&str; 5] = [": ", " - ", " – ", " — ", " = "];

/// How a row is split into fields.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Split {
    /// At a delimiter, under CSV's quoting. A list of one word a line is such a table too.
    Delimiter(char),
    /// At every space.
    Spaces,
    /// Into the numbers that begin it, and the rest: `2501 cat`.
    AfterNumbers,
    /// Into a word and its definition: `CAT a small pet`.
    AfterWord,
}

impl Split {
    /// `has_column` says that the user has named a column, so the text must have several.
    /// With `has_phrases`, a space alone parts no two fields, nor does `, ` that few lines have.
    pub fn find(text: &str, has_column: bool, has_phrases: bool) -> Self {
        let rows = lines(text).map(|(_, line)| line).filter(|line| !is_ignored(line));
        let sample: Vec<&str> = rows.take(SAMPLE_LINES).map(trim).collect();
        let count = |test: &dyn Fn(&str) -> bool| sample.iter().filter(|line| test(line)).count();
        let is_most = |lines: usize| 2 * lines > sample.len();

        if is_most(count(&|line| line.contains('\t'))) {
            return Self::Delimiter('\t');
        }
        let is_ranked = is_most(count(&starts_with_number_and_word));
        let has_separator =
            |line: &str| DEFINITION_SEPARATORS.iter().any(|mark| line.contains(mark));
        let is_defined = is_most(count(&|line| {
            split_off_definition(line).is_some() && (!has_phrases || has_separator(line))
        }));
        let with_delimiters = count(&|line| line.contains(DELIMITERS));
        let is_spaced =
            is_most(count(&|line| line.contains(is_space))) && !is_most(with_delimiters);
        let has_commas_in_phrases = !is_most(with_delimiters)
            && count(&|line| line.replace(", ", " ").contains(DELIMITERS)) == 0;
        if has_column && !has_phrases && (is_ranked || (is_spaced && !is_defined)) {
            Self::Spaces
        } else if is_ranked {
            Self::AfterNumbers
        } else if is_defined {
            Self::AfterWord
        } else if has_phrases && !has_column && has_commas_in_phrases {
            // No phrase has a tab, so `Washington, D.C.` stays whole.
            Self::Delimiter('\t')
        } else {
            // Later delimiters do not count, because a definition may hold any number of commas.
            let starts = sample.iter().copied().map(through_first_delimiter);
            Self::Delimiter(commonest_delimiter(starts).unwrap_or(','))
        }
    }
}

/// Whether a line is as `2501 cat` or `1. cat`, and not as `1, cat`.
fn starts_with_number_and_word(line: &str) -> bool {
    line.split_once(is_space).is_some_and(|(first, rest)| {
        is_rank(first) && !trim(rest).starts_with(DELIMITERS) && rest.contains(char::is_alphabetic)
    })
}

/// Whether `text` numbers a line, or is the bullet of a list.
fn is_rank(text: &str) -> bool {
    if matches!(text, "-" | "*" | "•") {
        return true;
    }
    is_number(text.trim_end_matches([')', ':'])) && !text.ends_with(DELIMITERS)
}

/// The word and the definition of `cat - a pet`, `ice cream: a dessert` or `CAT a pet`.
fn split_off_definition(line: &str) -> Option<(&str, &str)> {
    let (first, rest) = line.split_once(is_space)?;
    let is_in_capitals = first.contains(char::is_uppercase) && !first.contains(char::is_lowercase);
    let at_separators =
        DEFINITION_SEPARATORS.iter().filter_map(|separator| line.split_once(separator));
    let (word, definition) = match at_separators.min_by_key(|(word, _)| word.len()) {
        // In `CAT a pet: small`, the colon is part of the definition.
        Some((word, definition)) if !is_in_capitals || !word.contains(char::is_lowercase) => {
            (word, definition)
        }
        _ if is_in_capitals && rest.contains(char::is_lowercase) => (first, rest),
        _ => return None,
    };
    let is_one_field = !word.contains(DELIMITERS)
        && !word.starts_with('"')
        && !trim(definition).starts_with(DELIMITERS);
    is_one_field.then(|| (trim(word), trim(definition)))
}

/// The start of `line`, up to and with its first comma, semicolon or bar.
fn through_first_delimiter(line: &str) -> &str {
    match unquoted(line).find(|(_, c)| matches!(c, ',' | ';' | '|')) {
        Some((offset, _)) => &line[..=offset],
        None => line,
    }
}

/// Whether a field between tabs is one quote, as in a list of a text's tokens. It opens nothing.
fn has_lone_quote(line: &str) -> bool {
    line.contains('\t') && line.split('\t').any(|field| field == "\"")
}

/// A row of a table.
#[derive(Clone, Default)]
pub(super) struct Record<'a> {
    /// The line that it starts on.
    pub line: usize,
    pub text: &'a str,
    /// Its fields, as far as they are well formed.
    pub fields: Vec<Cow<'a, str>>,
    /// The fault that ended them. It matters only if it hides a word.
    pub fault: Option<Error>,
}

impl Record<'_> {
    pub fn field(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", |field| field)
    }

    pub fn filled_fields(&self) -> usize {
        self.fields.iter().filter(|field| !field.is_empty()).count()
    }
}

/// Reads the records of a text in turn, each into the same buffer.
pub(super) struct Records<'a> {
    rest: &'a str,
    next_line: usize,
    /// The bytes that were left where the last search for a record's end failed. The lines before
    /// there are not searched again, which would take quadratic time.
    rest_after_stray_quote: usize,
    split: Split,
    record: Record<'a>,
    /// The comments that look like rows, such as a spreadsheet's `#N/A,cat`.
    pub doubtful_comments: Tally,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, split: Split) -> Self {
        Self {
            rest: text,
            next_line: 1,
            rest_after_stray_quote: text.len(),
            split,
            record: Record::default(),
            doubtful_comments: Tally::default(),
        }
    }

    /// The next record that is no comment and no blank line.
    pub fn next_record(&mut self) -> Option<&Record<'a>> {
        loop {
            let (_, line) = lines(self.rest).next()?;
            let is_ignored = is_ignored(line);
            let text = if is_ignored { line } else { self.whole_record(line) };
            self.record.line = self.next_line;
            self.next_line += if text.len() == line.len() { 1 } else { lines(text).count() };
            self.rest = after_line_end(&self.rest[text.len()..]);
            if !is_ignored {
                self.split_into_fields(text);
                return Some(&self.record);
            }
            let is_doubtful = |rest: &str| !rest.starts_with(is_space) && rest.contains(DELIMITERS);
            if line.strip_prefix('#').is_some_and(is_doubtful) {
                self.doubtful_comments.add(line, Place::Line(self.record.line));
            }
        }
    }

    /// The record that begins with `line`. A stray quote never swallows the lines below it.
    fn whole_record(&mut self, line: &'a str) -> &'a str {
        let Split::Delimiter(delimiter) = self.split else { return line };
        if !line.contains('"')
            || has_lone_quote(line)
            || self.rest.len() > self.rest_after_stray_quote
        {
            return line;
        }
        match record_length(self.rest, delimiter) {
            Ok(length) => &self.rest[..length],
            Err(bytes_read) => {
                // The search may have stopped at the next record's quote, so that line is tried anew.
                let last_line =
                    self.rest[..bytes_read].rfind(['\n', '\r']).map_or(0, |end| end + 1);
                self.rest_after_stray_quote = self.rest.len() - last_line;
                line
            }
        }
    }

    fn split_into_fields(&mut self, text: &'a str) {
        let record = &mut self.record;
        record.text = trim(text);
        record.fields.clear();
        record.fault = None;
        match self.split {
            Split::Delimiter('\t') if has_lone_quote(text) => {
                record
                    .fields
                    .extend(text.split('\t').take(MOST_COLUMNS).map(|field| trim(field).into()));
            }
            Split::Delimiter(delimiter) => {
                for field in fields(text, delimiter).take(MOST_COLUMNS) {
                    match field {
                        Ok(field) => record.fields.push(field.text),
                        Err(fault) => record.fault = Some(fault.at_line(record.line)),
                    }
                }
            }
            Split::Spaces => {
                let parts = split_at_spaces(text).take(MOST_COLUMNS);
                record.fields.extend(parts.map(|part| part.trim_end_matches(':').into()));
            }
            Split::AfterNumbers => {
                let mut rest = record.text;
                while let Some((first, after)) = rest.split_once(is_space)
                    && is_rank(first)
                {
                    rest = trim(after);
                }
                // However many numbers there are, they are one field, so the words line up.
                let numbers = trim(&record.text[..record.text.len() - rest.len()]);
                record.fields.extend([numbers.trim_end_matches([')', ':']).into(), rest.into()]);
            }
            Split::AfterWord => {
                let (word, definition) =
                    split_off_definition(record.text).unwrap_or((record.text, ""));
                record.fields.extend([word.into(), definition.into()]);
            }
        }
    }
}
