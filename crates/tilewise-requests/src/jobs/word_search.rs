//! Word searches.

use serde::{Deserialize, Serialize};
use tilewise::wordsearch::{DirectionSet, HiddenWord, Made, Maker, Shape, WordSearch};
use tilewise::{Cell, Fold, Result, Size};

use crate::options::{AsOptionalText, AsText, built_in};
use crate::{
    Context, GridInput, LanguageOptions, ListRole, WordOptions, defaults, grid_reader, refuse,
};

/// The lengths of the everyday words that are picked from, where no words are given.
const PICKED_LENGTHS: std::ops::RangeInclusive<usize> = 4..=9;

/// Hide words in grids of letters.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct MakeWordSearches {
    /// Words or phrases to hide, before those of any `dictionary`.
    pub hidden: Vec<String>,
    /// More to hide, which the word bank does not show.
    pub secret: Vec<String>,
    /// Each puzzle takes only so many of the words. With none given, they are everyday English.
    pub pick: Option<usize>,
    /// The default is the template's size, or a square that holds the words easily.
    #[serde(with = "AsOptionalText")]
    pub size: Option<Size>,
    /// The outline of the grid.
    #[serde(with = "AsText")]
    pub shape: Shape,
    /// Holes and fixed letters, with `?` for each cell to fill.
    pub template: Option<GridInput>,
    /// The directions in which words may run.
    #[serde(with = "AsText")]
    pub directions: DirectionSet,
    /// The cells that no word uses begin with these letters.
    pub message: Option<String>,
    /// How many puzzles to make.
    pub count: usize,
    /// The word list, the block lists and the language. Rules and geometry do not apply.
    #[serde(flatten)]
    pub word_options: WordOptions,
}

impl Default for MakeWordSearches {
    fn default() -> Self {
        Self {
            hidden: Vec::new(),
            secret: Vec::new(),
            pick: None,
            size: None,
            shape: Shape::default(),
            template: None,
            directions: DirectionSet::default(),
            message: None,
            count: defaults::GENERATED_BOARDS,
            word_options: WordOptions::default(),
        }
    }
}

impl MakeWordSearches {
    /// Makes the puzzles. At the time limit, the answer holds those made so far.
    pub fn run(mut self, context: &Context) -> Result<Made> {
        // A list keeps its phrases only where marks and spaces are passed over, as they are here.
        self.word_options.language.fold.push(Fold::Punctuation.to_string());
        let mut maker = Maker::new(self.words(context)?)
            .secret(&self.secret)
            .shape(self.shape)
            .directions(self.directions)
            .folding(self.word_options.language.folding()?)
            .count(self.count);
        let offensive = built_in::offensive_english_extended;
        for list in self.word_options.block_lists_with(offensive, context)? {
            maker = maker.block(list.entries());
        }
        if let Some(words) = self.pick {
            maker = maker.pick(words);
        }
        if let Some(size) = self.size {
            maker = maker.size(size);
        }
        if let Some(template) = self.template {
            maker = maker.template(template.read(grid_reader(self.size), context)?);
        }
        if let Some(message) = self.message {
            maker = maker.message(message);
        }
        let maker = maker.seed(context.pick_seed());
        let control = context.start_clock(Some(defaults::TIME_LIMIT));
        let made = context.watch(&control, "puzzles", || maker.run(&control))?;
        for note in &made.notes {
            context.host.note(note.clone());
        }
        Ok(made)
    }

    fn words(&self, context: &Context) -> Result<Vec<String>> {
        let mut words = self.hidden.clone();
        if let Some(list) = &self.word_options.dictionary {
            let list = self.word_options.load(list, ListRole::WordBank, context)?;
            words.extend(list.entries().map(String::from));
        }
        let may_be_list = |word: &&String| {
            word.contains(',') || (words.len() == 1 && word.split_whitespace().count() > 2)
        };
        if let Some(phrase) = words.iter().find(may_be_list) {
            let advice = "if it is a list, give each word apart";
            context.host.note(format!("\"{phrase}\" is hidden as one phrase; {advice}"));
        }
        if words.is_empty() && self.pick.is_some() {
            let everyday =
                built_in::common_english()?.without(&built_in::offensive_english_extended()?);
            let fitting = everyday.entries().filter(|word| PICKED_LENGTHS.contains(&word.len()));
            words.extend(fitting.map(String::from));
        }
        if words.is_empty() && self.secret.is_empty() {
            refuse!("give the words to hide, or a list of them");
        }
        Ok(words)
    }
}

/// A word search that was made earlier: its JSON, and the options that printing it needs.
#[derive(Debug, Clone, Deserialize)]
pub struct KeptWordSearch {
    board: String,
    words: Vec<HiddenWord>,
    message: Option<String>,
    message_path: Vec<Cell>,
    #[serde(with = "AsText")]
    directions: DirectionSet,
    lang: Option<String>,
}

impl KeptWordSearch {
    /// The library's form of it.
    pub fn restore(self) -> Result<WordSearch> {
        let folding =
            LanguageOptions { lang: self.lang, ..LanguageOptions::default() }.folding()?;
        WordSearch::from_parts(
            self.board.parse()?,
            self.words,
            self.message,
            self.message_path,
            self.directions,
            folding,
        )
    }
}
