//! The flags for the word list, the rules and the language.

use std::path::PathBuf;

use clap::Args;
use tilewise::words::Dictionary;
use tilewise_requests::{
    GeometryOptions, LanguageOptions, Named, Source, WordList, WordOptions, choices, defaults,
};

#[derive(Args)]
#[command(next_help_heading = "Language")]
pub struct LanguageFlags {
    /// Follow a language's casing and alphabet, such as tr or es
    #[arg(long, value_name = "TAG")]
    lang: Option<String>,
    /// Drop accents, except those that make a letter of the language's own
    #[arg(long)]
    ignore_accents: bool,
    #[arg(long, value_name = "LIST", help = format!("Match more spellings; any of {}", choices::all().fold.join(", ")))]
    fold: Vec<String>,
}

impl LanguageFlags {
    pub fn options(self) -> LanguageOptions {
        LanguageOptions { lang: self.lang, ignore_accents: self.ignore_accents, fold: self.fold }
    }
}

/// The word list in a file.
pub fn list_in(file: PathBuf) -> WordList {
    WordList::Source(Source::File { file })
}

#[derive(Args)]
pub struct BlockFlags {
    /// Leave out the words of this list; may be repeated
    #[arg(long, value_name = "FILE")]
    block: Vec<PathBuf>,
    /// Leave out English slurs and rude words, by a built-in list
    #[arg(long)]
    block_offensive: bool,
    /// Take this word off the block lists; may be repeated
    #[arg(long, value_name = "WORD")]
    allow: Vec<String>,
}

impl BlockFlags {
    /// The default options, with these block lists.
    pub fn options(self) -> WordOptions {
        WordOptions {
            allow: self.allow,
            block: self.block.into_iter().map(list_in).collect(),
            block_offensive: self.block_offensive,
            ..WordOptions::default()
        }
    }
}

#[derive(Args)]
pub struct CommonFlag {
    /// The words to find; the rest of the word list is bonus. "english" is a list of everyday words
    #[arg(long, value_name = "FILE|english")]
    common: Option<PathBuf>,
}

impl CommonFlag {
    /// `options`, with this list of common words.
    pub fn added_to(self, options: WordOptions) -> WordOptions {
        let common =
            self.common.map(|name| match name.as_os_str().eq_ignore_ascii_case("english") {
                true => WordList::Loaded(Dictionary::common_english()),
                false => list_in(name),
            });
        WordOptions { common, ..options }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Words and rules")]
pub struct WordFlags {
    /// The word list: a word a line, a table, a JSON array or a Hunspell .dic [default: English]
    #[arg(long, value_name = "FILE", conflicts_with = "word")]
    dict: Option<PathBuf>,
    /// The column that holds the words: its heading, its number from 1, or all
    #[arg(long, value_name = "NAME|N|all", requires = "dict")]
    column: Option<String>,
    /// Leave out entries that have a capital, such as names and abbreviations
    #[arg(long)]
    skip_capitalized: bool,
    /// Look only for this word; may be repeated
    #[arg(long)]
    pub word: Vec<String>,
    #[command(flatten)]
    block: BlockFlags,
    #[arg(long, default_value = defaults::RULES, help = format!("{}, or a TOML file", choices::all().rules.join(", ")))]
    rules: PathBuf,
    /// The fewest letters in a word, whatever the rules say
    #[arg(long, value_name = "N")]
    min_length: Option<usize>,
    /// Let a word return to a cell
    #[arg(long)]
    reuse: bool,
    #[command(flatten)]
    language: LanguageFlags,
}

impl WordFlags {
    /// The geometry is a parameter because `prove` has these flags, and none for geometry.
    pub fn options(self, geometry: GeometryOptions) -> WordOptions {
        let dictionary = match self.dict {
            Some(file) => Some(list_in(file)),
            None if self.word.is_empty() => None,
            None => Some(WordList::Words(self.word)),
        };
        WordOptions {
            dictionary,
            column: self.column,
            skip_capitalized: self.skip_capitalized,
            rules: Named::Name(self.rules),
            min_length: self.min_length,
            reuse: self.reuse,
            language: self.language.options(),
            geometry,
            ..self.block.options()
        }
    }
}
