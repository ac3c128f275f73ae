//! Which words count, and what they score.

use serde::{Deserialize, Serialize};
use tilewise::Result;
use tilewise::words::{Dictionary, Rules, Solver};

use super::{GeometryOptions, LanguageOptions, Named, Source};
use crate::{Context, defaults};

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

impl WordList {
    /// Reads the list, and passes on the reader's notes.
    pub fn load(&self, context: &Context) -> Result<Dictionary> {
        match self {
            Self::Words(words) => Dictionary::from_words(words),
            Self::Source(source) => {
                source.clone().parse_with_notes(context, Dictionary::parse, Dictionary::notes)
            }
            Self::Loaded(dictionary) => Ok(dictionary.clone()),
        }
    }
}

/// The options of every job that finds words.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct WordOptions {
    /// The words to look for. The default is the built-in English list.
    pub dictionary: Option<WordList>,
    /// Words to leave out.
    pub block: Vec<WordList>,
    /// Leave out English slurs and rude words, by a built-in list.
    pub block_offensive: bool,
    /// What counts as a word, and what it scores.
    pub rules: Named,
    /// The fewest letters in a word, whatever the rules say.
    pub min_length: Option<usize>,
    /// Let a word return to a cell, whatever the rules say.
    pub reuse: bool,
    /// How words are compared with tiles.
    #[serde(flatten)]
    pub language: LanguageOptions,
    /// Which cells are neighbours.
    #[serde(flatten)]
    pub geometry: GeometryOptions,
}

impl Default for WordOptions {
    fn default() -> Self {
        Self {
            dictionary: None,
            block: Vec::new(),
            block_offensive: false,
            rules: Named::Name(defaults::RULES.into()),
            min_length: None,
            reuse: false,
            language: LanguageOptions::default(),
            geometry: GeometryOptions::default(),
        }
    }
}

impl WordOptions {
    /// The solver that these options describe.
    pub fn solver(&self, context: &Context) -> Result<Solver> {
        self.solver_without(&self.block_lists(context)?, context)
    }

    /// The same, for a caller that has read the [block lists](Self::block_lists) already.
    pub(crate) fn solver_without(
        &self,
        block_lists: &[Dictionary],
        context: &Context,
    ) -> Result<Solver> {
        let rules = self.rules(context)?;
        let folding = self.language.folding()?;
        let mut dictionary = match &self.dictionary {
            Some(list) => list.load(context)?,
            None => built_in::english()?,
        };
        dictionary = dictionary.folding(folding)?;
        for blocked in block_lists {
            dictionary = dictionary.without(blocked);
        }
        Ok(Solver::new(dictionary, rules).geometry(self.geometry.geometry()))
    }

    /// The lists of words to leave out.
    pub(crate) fn block_lists(&self, context: &Context) -> Result<Vec<Dictionary>> {
        let mut lists = Vec::new();
        for list in &self.block {
            lists.push(list.load(context)?);
        }
        if self.block_offensive {
            lists.push(built_in::offensive_english()?);
        }
        Ok(lists)
    }

    fn rules(&self, context: &Context) -> Result<Rules> {
        let mut rules = self.rules.rules(context)?;
        if let Some(letters) = self.min_length {
            rules = rules.min_length(letters);
        }
        if self.reuse {
            rules = rules.reuse(true);
        }
        Ok(rules)
    }
}

#[cfg(feature = "native")]
mod built_in {
    use super::{Dictionary, Result};

    pub fn english() -> Result<Dictionary> {
        Ok(Dictionary::english())
    }

    pub fn offensive_english() -> Result<Dictionary> {
        Ok(Dictionary::offensive_english())
    }
}

/// The page fetches its word list apart from the engine, and puts it in each request.
#[cfg(not(feature = "native"))]
mod built_in {
    use super::{Dictionary, Result};
    use crate::refuse;

    pub fn english() -> Result<Dictionary> {
        refuse!("this build has no word list of its own")
    }

    pub fn offensive_english() -> Result<Dictionary> {
        refuse!("this build has no list of offensive words")
    }
}
