//! Reads word lists, as people save them.
//!
//! [`WordList::plain`] takes the usual file, of ASCII words one a line, without copying it.
//! [`read_entries`] reads every other form:
//!
//! | File | Job |
//! |---|---|
//! | `hunspell`, `affixes`, `null_affix` | A Hunspell dictionary, and the affix file beside it |
//! | `table`, `records`, `columns` | Any other text: its words, its rows of fields, and which field is the word |
//! | `entries` | What every form shares: which entries are kept, and the notes on the others |

mod affixes;
mod columns;
mod entries;
mod hunspell;
mod null_affix;
mod packed;
mod records;
mod table;

pub use affixes::Affixes;
pub use columns::Column;
pub(crate) use entries::Entries;
pub(crate) use packed::WordList;

use super::fields::{DELIMITERS, is_decoration};
use super::json::{find_array, for_each_item};
use super::notes::Place;
use super::scan::{trim, without_bom};
use crate::error::refuse;
use crate::{Folding, Result};

/// How many lines are read to learn the form of a list.
const SAMPLE_LINES: usize = 100;

/// How a word list is read. It is no part of the promised API.
#[derive(Debug, Clone, Default)]
pub struct ListOptions {
    /// Where a table has its words. Without it, the reader looks for them.
    pub column: Option<Column>,
    /// Leave out the entries that have a capital.
    pub skip_capitalized: bool,
    /// How entries are compared. Phrases are kept only if it passes over punctuation.
    pub folding: Folding,
    /// A list that is one line, such as `cat, dog`, is read and not refused.
    pub allows_one_line: bool,
    /// In a short list, `Apollo 11` and `TV show` are phrases, and no word with a count or a definition.
    pub expects_phrases: bool,
    /// The affix file of a Hunspell dictionary.
    pub affixes: Option<Affixes>,
}

/// Adds each entry of a list to `entries`.
pub(crate) fn read_entries(text: &str, entries: &mut Entries) -> Result<()> {
    let text = without_bom(text);
    if let Some(array) = find_array(text, is_comment_or_decoration) {
        if !matches!(entries.options.column, None | Some(Column::At(0) | Column::All)) {
            refuse!("this is a JSON array, which has no columns");
        }
        let mut number = 0;
        return for_each_item(&array, |word: String| {
            number += 1;
            entries.add(trim(&word), Place::Item(number))
        });
    }
    if entries.options.column.is_none() && hunspell::is_dictionary(text, entries.options) {
        return hunspell::read(text, entries);
    }
    table::read(text, entries)
}

/// Whether a trimmed line is a comment, Excel's `sep=;`, a border or a code fence.
fn is_comment_or_decoration(line: &str) -> bool {
    // A lone `#` in the first field heads a column of ranks.
    let is_comment = line.strip_prefix('#').is_some_and(|rest| !rest.starts_with(DELIMITERS));
    is_comment || line.starts_with("//") || line.starts_with("sep=") || is_decoration(line)
}

/// Whether a line holds nothing of a list.
fn is_ignored(line: &str) -> bool {
    let line = trim(line);
    line.is_empty() || is_comment_or_decoration(line)
}
