//! Reads the words of a table. A list of one word a line is a table of one column.

use super::columns::Layout;
use super::records::{Record, Records, Split};
use super::{Column, Entries, SAMPLE_LINES, is_ignored};
use crate::error::refuse;
use crate::text::fields::is_number;
use crate::text::notes::{Place, Tally};
use crate::text::quote;
use crate::text::scan::{is_space, lines, trim};
use crate::{Error, Result};

pub(super) fn read(text: &str, entries: &mut Entries) -> Result<()> {
    let options = entries.options;
    let mut wanted = options.column.as_ref();
    let mut rows = lines(text).filter(|(_, line)| !is_ignored(line));
    let has_phrases = options.expects_phrases && rows.nth(SAMPLE_LINES).is_none();
    let split = Split::find(text, wanted.is_some(), has_phrases);
    let sample = sample(text, split);
    if sample.first().is_some_and(|record| record.text.starts_with('{')) {
        refuse!("this is a JSON object; a word list in JSON is an array of strings");
    }
    if let (None, [only]) = (wanted, &sample[..]) {
        if options.allows_one_line && matches!(split, Split::Delimiter(_)) {
            wanted = Some(&Column::All);
        } else {
            check_not_all_words(only, split)?;
        }
    }
    let mut layout = Layout::find(&sample, wanted)?;
    if split == Split::AfterNumbers {
        // The first column has the numbers, and is empty on a line that has none.
        layout.word_column = Some(1);
    }

    // Only in a frequency list is `catch 22` a word and its count.
    let word_fields = sample.iter().map(|record| record.field(layout.word_column.unwrap_or(0)));
    let with_numbers = word_fields.filter(|field| without_frequency(field) != *field).count();
    let has_counts = !has_phrases && 2 * with_numbers >= sample.len();
    let as_entry = if has_counts { without_frequency } else { trim };

    let mut passed_over = PassedOver::default();
    let mut records = Records::new(text, split);
    while let Some(record) = records.next_record() {
        if layout.header_line.is_some_and(|header_line| record.line <= header_line) {
            let heading =
                format!("line {} was taken for a heading: {}", record.line, quote(record.text));
            entries.notes.extend((record.filled_fields() > 0).then(|| Error::input(heading)));
            continue;
        }
        let is_word_hidden = layout.word_column.is_none_or(|column| column >= record.fields.len());
        if let Some(fault) = record.fault.clone().filter(|_| is_word_hidden) {
            return Err(fault);
        }
        let place = Place::Line(record.line);
        let Some(column) = layout.word_column else {
            for field in record.fields.iter().filter(|field| !is_number(field)) {
                entries.add(as_entry(field), place)?;
            }
            continue;
        };
        entries.add(as_entry(record.field(column)), place)?;
        passed_over.add(record, column);
    }
    entries.refuse_mostly_phrases()?;
    let describe = |many| format!("passed over {many} with a # in front");
    entries.notes.extend(records.doubtful_comments.note(["row", "rows"], describe));
    if let Some(column) = layout.word_column {
        passed_over.note(column, entries);
    }
    Ok(())
}

/// The first records that are not empty.
fn sample(text: &str, split: Split) -> Vec<Record<'_>> {
    let mut records = Records::new(text, split);
    let mut sample = Vec::new();
    while sample.len() < SAMPLE_LINES
        && let Some(record) = records.next_record()
    {
        if record.filled_fields() > 0 {
            sample.push(record.clone());
        }
    }
    sample
}

/// Refuses a list on one line, such as `cat,dog,cow`, of which only the first word would be read.
fn check_not_all_words(only: &Record, split: Split) -> Result<()> {
    let is_word = |field: &str| !is_number(field) && !field.contains(is_space);
    if matches!(split, Split::Delimiter(_))
        && only.filled_fields() > 1
        && only.fields.iter().all(|field| is_word(field))
    {
        return Err(Error::input("the words are all on one line")
            .or_try("put each on a line of its own")
            .or_set("take every field", "column", "all")
            .at_line(only.line));
    }
    Ok(())
}

/// The word of an entry in a frequency list: `cat` for `cat 1204`.
fn without_frequency(mut entry: &str) -> &str {
    while let Some((rest, last)) = entry.rsplit_once(is_space)
        && is_number(last)
    {
        entry = trim(rest);
    }
    entry
}

/// The text of a table that is outside its column of words. Numbers are never words, so they go
/// unremarked.
#[derive(Default)]
struct PassedOver {
    fields: Tally,
    rows_without_a_word: Tally,
}

impl PassedOver {
    fn add(&mut self, record: &Record, word_column: usize) {
        let place = Place::Line(record.line);
        for (column, field) in record.fields.iter().enumerate() {
            if column != word_column && !field.is_empty() && !is_number(field) {
                if record.field(word_column).is_empty() {
                    return self.rows_without_a_word.add(record.text, place);
                }
                self.fields.add(field, place);
            }
        }
    }

    fn note(&self, word_column: usize, entries: &mut Entries) {
        let number = word_column + 1;
        let describe = |many| format!("left out {many} with nothing in column {number}");
        let mut notes = vec![self.rows_without_a_word.note(["row", "rows"], describe)];
        // A user who has named a column knows that there are others.
        if entries.options.column.is_none() {
            let describe =
                |many| format!("took the words from column {number}, and passed over {many}");
            notes.push(self.fields.note(["other field", "other fields"], describe));
        }
        for note in notes.into_iter().flatten() {
            entries.notes.push(note.or_set("choose a column, or all", "column", "all"));
        }
    }
}
