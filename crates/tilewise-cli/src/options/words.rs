//! The word list and the rules.

use std::path::{Path, PathBuf};

use clap::Args;
use tilewise::words::{Dictionary, Rules, Solver};
use tilewise::{Folding, Geometry};

use super::{Common, Source};
use crate::failure::{Failure, Result};

#[derive(Args)]
#[command(next_help_heading = "Language")]
pub struct FoldingOptions {
    /// Follow a language's casing and alphabet, such as tr or es
    #[arg(long, value_name = "TAG")]
    lang: Option<String>,
    /// Drop accents, except those that make a letter of the language's own
    #[arg(long)]
    ignore_accents: bool,
}

impl FoldingOptions {
    pub fn get(&self) -> Result<Folding> {
        let folding = Folding::new().ignore_accents(self.ignore_accents);
        Ok(self.lang.as_deref().into_iter().try_fold(folding, Folding::lang)?)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Words and rules")]
pub struct WordOptions {
    /// The word list: a word a line, a table's first column, or a JSON array [default: English]
    #[arg(long, value_name = "FILE", conflicts_with = "word")]
    dict: Option<PathBuf>,
    /// Look only for this word; may be repeated
    #[arg(long)]
    pub word: Vec<String>,
    /// Leave out the words of this list; may be repeated
    #[arg(long, value_name = "FILE")]
    block: Vec<PathBuf>,
    /// Leave out English slurs and rude words, as a ready list has them
    #[arg(long)]
    block_offensive: bool,
    /// boggle, big-boggle, super-big-boggle, word-hunt, ruzzle, plain, or a TOML file
    #[arg(long, default_value = "boggle")]
    rules: PathBuf,
    /// The fewest letters in a word, whatever the rules say
    #[arg(long, value_name = "N")]
    min_length: Option<usize>,
    /// Let a word return to a cell
    #[arg(long)]
    reuse: bool,
    #[command(flatten)]
    folding: FoldingOptions,
}

impl WordOptions {
    pub fn solver(&self, geometry: Geometry, common: &Common) -> Result<Solver> {
        self.solver_without(&self.blocked(common)?, geometry, common)
    }

    pub fn solver_without(
        &self,
        blocked: &[Dictionary],
        geometry: Geometry,
        common: &Common,
    ) -> Result<Solver> {
        let (rules, folding) = (self.rules(common)?, self.folding.get()?);
        let dictionary = match &self.dict {
            Some(path) => read_list(path, common)?,
            None if self.word.is_empty() => Dictionary::english(),
            None => Dictionary::from_words(&self.word).map_err(|error| error.in_file("--word"))?,
        };
        let dictionary =
            blocked.iter().fold(dictionary.folding(folding)?, |all, list| all.without(list));
        Ok(Solver::new(dictionary, rules).geometry(geometry))
    }

    pub fn names_a_list(&self) -> bool {
        self.dict.is_some() || !self.word.is_empty()
    }

    pub fn blocked(&self, common: &Common) -> Result<Vec<Dictionary>> {
        let ready = self.block_offensive.then(Dictionary::offensive_english);
        self.block.iter().map(|path| read_list(path, common)).chain(ready.map(Ok)).collect()
    }

    fn rules(&self, common: &Common) -> Result<Rules> {
        let rules = match Rules::preset(&self.rules.to_string_lossy()) {
            Ok(rules) => rules,
            Err(unknown) if !self.rules.exists() && self.rules.extension().is_none() => {
                return Err(Failure::input(format!("{unknown}, or give a TOML file")));
            }
            Err(_) => Source::new(Some(&self.rules)).parse(common, |text| Rules::parse(&text))?,
        };
        let rules = self.min_length.into_iter().fold(rules, Rules::min_length);
        Ok(if self.reuse { rules.reuse(true) } else { rules })
    }
}

fn read_list(path: &Path, common: &Common) -> Result<Dictionary> {
    let source = Source::new(Some(path));
    source.parse(common, Dictionary::parse).inspect(|list| source.note(list.notes()))
}
