//! Which words count, and what they score.

use serde::{Deserialize, Serialize};
use tilewise::Result;
use tilewise::reading::ListOptions;
use tilewise::words::{Dictionary, Rules, Solver};

use super::{GeometryOptions, LanguageOptions, ListRole, Named, WordList, built_in};
use crate::{Context, defaults};

/// The options of every job that finds words.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct WordOptions {
    /// The words to look for. The default is the built-in English list.
    pub dictionary: Option<WordList>,
    /// The column of that list which holds the words: its heading, its number from 1, or `all`.
    pub column: Option<String>,
    /// Leave out the entries of that list which have a capital, such as names and abbreviations.
    pub skip_capitalized: bool,
    /// The words to find. The rest of the list are bonus words.
    pub common: Option<WordList>,
    /// Words to leave out.
    pub block: Vec<WordList>,
    /// Leave out English slurs and rude words, by a built-in list.
    pub block_offensive: bool,
    /// Words to take off the block lists.
    pub allow: Vec<String>,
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
            column: None,
            skip_capitalized: false,
            common: None,
            block: Vec::new(),
            allow: Vec::new(),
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
        let dictionary = match &self.dictionary {
            Some(list) => self.load(list, ListRole::Dictionary, context)?,
            None => built_in::english()?.folding(self.language.folding()?)?,
        };
        let mut solver = Solver::new(dictionary, rules).geometry(self.geometry.geometry());
        for blocked in block_lists {
            solver = solver.block(blocked);
        }
        if let Some(list) = &self.common {
            solver = solver.common(&self.load(list, ListRole::Secondary, context)?);
            if let Some(note) = solver.note_on_unlisted_common_words() {
                context.note(&note);
            }
        }
        // Whoever sets the fewest letters knows that shorter words are hidden.
        if self.dictionary.is_some()
            && self.min_length.is_none()
            && let Some(note) = solver.note_on_short_words()
        {
            context.note(&note);
        }
        Ok(solver)
    }

    /// Reads a list under these options, and passes on the reader's notes.
    pub fn load(&self, list: &WordList, role: ListRole, context: &Context) -> Result<Dictionary> {
        let mut options =
            ListOptions { folding: self.language.folding()?, ..ListOptions::default() };
        options.allows_one_line = role != ListRole::Dictionary;
        options.expects_phrases = role == ListRole::WordBank;
        if role != ListRole::Secondary {
            options.column = self.column.as_deref().map(str::parse).transpose()?;
            options.skip_capitalized = self.skip_capitalized;
        }
        list.load(options, role, context)
    }

    /// The lists of words to leave out, less the words that are allowed.
    pub(crate) fn block_lists(&self, context: &Context) -> Result<Vec<Dictionary>> {
        // A longer list would change the boards that a seed has always given without common words.
        let offensive = match self.common {
            Some(_) => built_in::offensive_english_extended,
            None => built_in::offensive_english,
        };
        self.block_lists_with(offensive, context)
    }

    /// The same, where `offensive` gives the built-in list to block.
    pub(crate) fn block_lists_with(
        &self,
        offensive: fn() -> Result<Dictionary>,
        context: &Context,
    ) -> Result<Vec<Dictionary>> {
        let mut lists = Vec::new();
        for list in &self.block {
            lists.push(self.load(list, ListRole::Secondary, context)?);
        }
        if self.block_offensive {
            lists.push(offensive()?.folding(self.language.folding()?)?);
        }
        if !self.allow.is_empty() {
            let allowed = Dictionary::from_words(&self.allow)?;
            lists = lists.iter().map(|list| list.without(&allowed)).collect();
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
