//! Word lists, as people save them.

use super::fields::{commonest_delimiter, fields, is_number, is_rule, is_space, trim};
use super::json::{array_in, each_item};
use super::{all_bytes, lines, plural, quote};
use crate::error::refuse;
use crate::{Error, Result, limits};

/// Many words in one string, each followed by a line feed.
#[derive(Debug, Clone)]
pub(crate) struct WordList {
    text: String,
    starts: Vec<u32>,
}

impl Default for WordList {
    fn default() -> Self {
        Self::with_capacity(0, 0)
    }
}

impl WordList {
    pub fn with_capacity(words: usize, bytes: usize) -> Self {
        let mut starts = Vec::with_capacity(words + 1);
        starts.push(0);
        Self { text: String::with_capacity(bytes), starts }
    }

    /// Takes over `text` if it is nothing but ASCII words, one a line, within the limits.
    pub fn plain(mut text: String) -> Result<Self, String> {
        if !all_bytes(text.as_bytes(), |byte| byte.is_ascii_alphabetic() | (byte == b'\n')) {
            return Err(text);
        }
        text.truncate(text.trim_end().len());
        text.push('\n');
        let mut starts = Vec::with_capacity(text.len() / 8);
        starts.push(0);
        let ends = memchr::memchr_iter(b'\n', text.as_bytes()).take(limits::WORDS + 1);
        starts.extend(ends.map(|end| end as u32 + 1));
        let fits =
            |pair: &[u32]| (2..=limits::WORD_LETTERS as u32 + 1).contains(&(pair[1] - pair[0]));
        if starts.len() > limits::WORDS + 1 || !starts.windows(2).all(fits) {
            return Err(text);
        }
        Ok(Self { text, starts })
    }

    /// The list in lower case, unless it is so already.
    pub fn ascii_lowercase(&self) -> Option<Self> {
        (!all_bytes(self.text.as_bytes(), |byte| !byte.is_ascii_uppercase()))
            .then(|| Self { text: self.text.to_ascii_lowercase(), starts: self.starts.clone() })
    }

    #[inline]
    pub fn push(&mut self, word: &str) {
        self.text.push_str(word);
        self.text.push('\n');
        self.starts.push(self.text.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn get(&self, id: u32) -> &str {
        &self.text[self.starts[id as usize] as usize..self.starts[id as usize + 1] as usize - 1]
    }

    /// These words, each with its line feed.
    pub fn span(&self, ids: std::ops::Range<u32>) -> &str {
        &self.text[self.starts[ids.start as usize] as usize..self.starts[ids.end as usize] as usize]
    }
}

/// What a table's first column is commonly headed.
const HEADINGS: &[&str] = &[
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

/// Calls `found` with each entry of a list: one a line, the first column of a table, or a JSON
/// array. Returns notes on what was passed over.
pub(crate) fn entries(
    text: &str,
    mut found: impl FnMut(&str) -> Result<()>,
) -> Result<Vec<String>> {
    let text = text.trim_start_matches('\u{FEFF}');
    let is_aside = |line: &str| {
        line.is_empty() || ["#", "//", "sep="].iter().any(|start| line.starts_with(start))
    };
    let is_row = |line: &str| !is_aside(trim(line)) && !is_rule(line);
    let rows = lines(text).filter(|(_, line)| is_row(line));
    if let Some(json) = array_in(text, |line| !line.is_empty() && !is_row(line)) {
        return each_item(&json, |word: String| found(trim(&word))).map(|()| Vec::new());
    }
    if rows.clone().next().is_some_and(|(_, line)| trim(line).starts_with('{')) {
        refuse!("this is a JSON object; a word list in JSON is an array of strings");
    }
    let sample: Vec<_> = rows.clone().take(100).collect();
    let table = Columns::find(&sample)?;
    let (mut notes, mut words, mut phrases, mut first_phrase) = (Vec::new(), 0, 0, None);
    // Hunspell starts with the number of entries, and puts a word's affixes after a slash.
    let is_hunspell = sample.first().is_some_and(|(_, line)| is_number(trim(line)))
        && sample.iter().any(|(_, line)| line.contains('/'));
    if is_hunspell {
        notes.push("this is a Hunspell file, so it gives stems only; unmunch expands one".into());
    }
    for (number, line) in rows.skip(is_hunspell.into()) {
        let line = line.split_once('/').filter(|_| is_hunspell).map_or(line, |(stem, _)| stem);
        if table.heading.is_some_and(|heading| number <= heading) {
            notes.push(format!("line {number} was taken for a heading: {}", quote(trim(line))));
            continue;
        }
        let mut take = |entry: &str| {
            limits::check_words(phrases)?;
            let entry = without_frequency(entry);
            if entry.contains(is_space) {
                phrases += 1;
                first_phrase.get_or_insert(number);
            } else if !entry.is_empty() {
                words += 1;
                found(entry)?;
            }
            Ok(())
        };
        match fields(line, table.delimiter).nth(table.word) {
            Some(field) => field.and_then(|field| take(&field.text)),
            None => Ok(()),
        }
        .map_err(|error| error.at_line(number))?;
    }
    if let Some(first) = first_phrase {
        if phrases > words {
            let cause = "most lines hold several words; put one word on a line, or use a comma or a \
                         tab before the rest";
            return Err(Error::input(cause).at_line(first));
        }
        let count = plural(phrases, "line");
        notes.push(format!("left out {count} with a space inside, the first being line {first}"));
    }
    Ok(notes)
}

/// `cat 1204` is the word `cat`.
fn without_frequency(entry: &str) -> &str {
    match entry.split_once(is_space) {
        Some((word, rest)) if is_number(trim(rest)) => word,
        _ => entry,
    }
}

/// The most columns that are looked at: all that a spreadsheet has.
const COLUMNS: usize = 1 << 14;

/// Where the words are in a table. A plain list is a table of one column.
struct Columns {
    delimiter: char,
    word: usize,
    /// The line of the header. Whatever is above it is a title.
    heading: Option<usize>,
}

impl Columns {
    fn find(sample: &[(usize, &str)]) -> Result<Self> {
        let lines = || sample.iter().map(|&(_, line)| line);
        // A definition after a tab may hold any number of commas.
        let tabbed = lines().filter(|line| trim(line).contains('\t')).count() * 2 > sample.len();
        let heads = lines().map(|line| {
            let first = super::fields::unquoted(line).find(|(_, c)| ",;|".contains(*c));
            first.map_or(line, |(at, _)| &line[..=at])
        });
        let delimiter = if tabbed { '\t' } else { commonest_delimiter(heads).unwrap_or(',') };
        let split = |line| {
            fields(line, delimiter).take(COLUMNS).flatten().map(|field| field.text).collect()
        };
        let mut rows: Vec<(usize, Vec<_>)> =
            sample.iter().map(|&(n, line)| (n, split(line))).collect();
        rows.retain(|(_, row)| row.iter().any(|field| !field.is_empty()));
        let filled = |row: &[std::borrow::Cow<str>]| {
            row.iter().filter(|field| !str::is_empty(field)).count()
        };
        let word = rows.iter().filter_map(|(_, row)| row.iter().position(|f| !f.is_empty())).min();
        let word = word.unwrap_or(0);

        let top = rows.iter().take(5).position(|(_, row)| filled(row) > 1);
        let heading = top.filter(|&top| {
            let (head, body) = (&rows[top].1, &rows[top + 1..]);
            let numeric = |column: usize| {
                body.iter().all(|(_, row)| row.get(column).is_some_and(|field| is_number(field)))
            };
            let heads_numbers = |column: usize| {
                !head[column].is_empty() && !is_number(&head[column]) && numeric(column)
            };
            let named = HEADINGS.contains(&head[word].to_lowercase().as_str())
                && !head.iter().any(|field| is_number(field));
            !body.is_empty() && (named || (0..head.len()).any(heads_numbers))
        });
        let body = &rows[heading.map_or(0, |top| top + 1)..];
        if let Some((line, first)) = body.first().filter(|(_, row)| filled(row) > 1) {
            let is_word = |field: &str| !is_number(field) && !field.contains(is_space);
            let ranked = body.iter().all(|(_, row)| row.get(word).is_some_and(|f| is_number(f)));
            if ranked && first.iter().any(|field| field.contains(char::is_alphabetic)) {
                let cause = "the first column holds numbers; the words must be in the first column";
                return Err(Error::input(cause).at_line(*line));
            }
            if rows.len() == 1 && first.iter().all(|field| is_word(field)) {
                let cause = "the words are all on one line; put each on a line of its own";
                return Err(Error::input(cause).at_line(*line));
            }
        }
        Ok(Self { delimiter, word, heading: heading.map(|top| rows[top].0) })
    }
}
