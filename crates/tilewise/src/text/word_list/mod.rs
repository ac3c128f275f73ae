//! Reads word lists, as people save them.
//!
//! [`WordList::plain`] takes the usual file, of ASCII words one a line, without copying it.
//! [`entries`] reads every other form.

mod columns;
mod packed;

pub(crate) use packed::WordList;

use self::columns::Columns;
use super::fields::{fields, is_decoration, is_number};
use super::json::{find_array, for_each_item};
use super::scan::{is_space, lines, trim, without_bom};
use super::{plural, quote};
use crate::error::refuse;
use crate::{Error, Result, limits};

/// How many lines are read to learn the form of a list.
const SAMPLE_LINES: usize = 100;

/// A line, and its number counted from 1.
type NumberedLine<'a> = (usize, &'a str);

/// Calls `found` with each entry of a list: one a line, the first column of a table, or a JSON
/// array. Returns notes on what was passed over.
pub(crate) fn entries(
    text: &str,
    mut found: impl FnMut(&str) -> Result<()>,
) -> Result<Vec<String>> {
    let text = without_bom(text);
    if let Some(array) = find_array(text, is_comment_or_decoration) {
        for_each_item(&array, |word: String| found(trim(&word)))?;
        return Ok(Vec::new());
    }
    let rows = lines(text).filter(|(_, line)| {
        let line = trim(line);
        !line.is_empty() && !is_comment_or_decoration(line)
    });
    read_table(rows, found)
}

/// Whether a trimmed line is a comment, Excel's `sep=;`, a border or a code fence.
fn is_comment_or_decoration(line: &str) -> bool {
    ["#", "//", "sep="].iter().any(|start| line.starts_with(start)) || is_decoration(line)
}

/// Calls `found` with the word in each row. A list of one word a line is a table of one column.
fn read_table<'a>(
    rows: impl Iterator<Item = NumberedLine<'a>> + Clone,
    mut found: impl FnMut(&str) -> Result<()>,
) -> Result<Vec<String>> {
    let sample: Vec<NumberedLine> = rows.clone().take(SAMPLE_LINES).collect();
    if sample.first().is_some_and(|(_, line)| trim(line).starts_with('{')) {
        refuse!("this is a JSON object; a word list in JSON is an array of strings");
    }
    let columns = Columns::find(&sample)?;
    let is_hunspell = is_hunspell(&sample);
    let mut notes = Vec::new();
    if is_hunspell {
        notes.push("this is a Hunspell file, so it gives stems only; unmunch expands one".into());
    }

    let mut counts = EntryCounts::default();
    let count_lines = usize::from(is_hunspell);
    for (number, line) in rows.skip(count_lines) {
        let line = if is_hunspell { without_affixes(line) } else { line };
        if columns.header_line.is_some_and(|header_line| number <= header_line) {
            notes.push(format!("line {number} was taken for a heading: {}", quote(trim(line))));
            continue;
        }
        let Some(field) = fields(line, columns.delimiter).nth(columns.word_column) else {
            continue;
        };
        let at_this_line = |error: Error| error.at_line(number);
        let field = field.map_err(at_this_line)?;
        limits::check_words(counts.phrases).map_err(at_this_line)?;
        let entry = without_frequency(&field.text);
        if entry.contains(is_space) {
            counts.phrases += 1;
            counts.first_phrase_line.get_or_insert(number);
        } else if !entry.is_empty() {
            counts.words += 1;
            found(entry).map_err(at_this_line)?;
        }
    }
    notes.extend(counts.note_on_phrases()?);
    Ok(notes)
}

/// Whether the list is a Hunspell dictionary, which starts with the number of its entries and puts
/// each word's affixes after a slash.
fn is_hunspell(sample: &[NumberedLine]) -> bool {
    sample.first().is_some_and(|(_, line)| is_number(trim(line)))
        && sample.iter().any(|(_, line)| line.contains('/'))
}

/// The stem of a Hunspell entry: `cat` for `cat/SM`.
fn without_affixes(line: &str) -> &str {
    line.split_once('/').map_or(line, |(stem, _)| stem)
}

/// The word of an entry in a frequency list: `cat` for `cat 1204`.
fn without_frequency(entry: &str) -> &str {
    match entry.split_once(is_space) {
        Some((word, rest)) if is_number(trim(rest)) => word,
        _ => entry,
    }
}

/// How many entries were words, and how many were phrases, which have a space and are left out.
#[derive(Default)]
struct EntryCounts {
    words: usize,
    phrases: usize,
    first_phrase_line: Option<usize>,
}

impl EntryCounts {
    /// A note on the phrases, if there were any. If most entries were, the list is refused.
    fn note_on_phrases(&self) -> Result<Option<String>> {
        let Some(first) = self.first_phrase_line else { return Ok(None) };
        if self.phrases > self.words {
            let cause = "most lines hold several words; put one word on a line, or use a comma or a \
                         tab before the rest";
            return Err(Error::input(cause).at_line(first));
        }
        let count = plural(self.phrases, "line");
        Ok(Some(format!("left out {count} with a space inside, the first being line {first}")))
    }
}
