//! A word list in a request, and how it is read.

use serde::{Deserialize, Serialize};
use tilewise::reading::{Affixes, ListOptions};
use tilewise::words::Dictionary;
use tilewise::{Encoding, Result};

use super::{Source, blame};
use crate::Context;

/// A word list.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum WordList {
    /// The words themselves.
    Words(Vec<String>),
    /// A file, or its text.
    Source(Source),
    /// A list that the front end has read, and keeps from one request to the next. Its notes were
    /// given when it was read.
    #[serde(skip)]
    Loaded(Dictionary),
}

/// What a word list is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ListRole {
    /// The words to look for.
    Dictionary,
    /// The words to hide in a word search.
    WordBank,
    /// A block list, or the common words. Of the options, only folding applies to such a list.
    Secondary,
}

impl WordList {
    /// Reads the list, and passes on the reader's notes.
    pub(crate) fn load(
        &self,
        options: ListOptions,
        role: ListRole,
        context: &Context,
    ) -> Result<Dictionary> {
        let mut prefix = String::new();
        let has_capital = |entry: &str| entry.contains(char::is_uppercase);
        let dictionary = match self {
            Self::Words(words) => Dictionary::from_words_with(words, &options)?,
            Self::Source(source) => {
                prefix = source.prefix_of_notes(context);
                read(source, options, context)?
            }
            Self::Loaded(list) if options.skip_capitalized && list.entries().any(has_capital) => {
                Dictionary::from_words_with(list.entries(), &options)?
            }
            Self::Loaded(list) => return list.folding(options.folding),
        };
        let applies = |option: &str| role != ListRole::Secondary || option == "fold";
        let spell = |option: &str, value: &str| {
            context.host.spell_option(option, value).filter(|_| applies(option))
        };
        for note in dictionary.notes_with_remedies() {
            context.host.note(format!("{prefix}{}", note.worded(spell)));
        }
        Ok(dictionary)
    }
}

fn read(source: &Source, mut options: ListOptions, context: &Context) -> Result<Dictionary> {
    options.affixes = affixes_of(source)?;
    let mut context = context.clone();
    // An encoding that the user names wins, since the dictionary may have been converted alone.
    if let Some(affixes) = &options.affixes
        && context.encoding == Encoding::default()
    {
        context.encoding =
            affixes.encoding().map_err(|error| blame(error, source.name(&context)))?;
        if ![Encoding::default(), "utf-8".parse()?].contains(&context.encoding) {
            let mut note = source.prefix_of_notes(&context)
                + "read in the legacy encoding that its affix file names";
            if let Some(option) = context.host.spell_option("encoding", "utf-8") {
                note += &format!("; if it has been converted, say so, as in {option}");
            }
            context.host.note(note);
        }
    }
    source.clone().parse(&context, |text| Dictionary::parse_with(text, &options))
}

/// The affix file beside a Hunspell dictionary. The page has no folder to find one in.
fn affixes_of(source: &Source) -> Result<Option<Affixes>> {
    match source {
        #[cfg(feature = "native")]
        Source::File { file } => Affixes::beside(file),
        _ => Ok(None),
    }
}
