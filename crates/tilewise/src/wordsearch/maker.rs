//! The options of a word search, and the loop that makes the puzzles.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::seq::index;

use super::bank::Bank;
use super::filler::Filler;
use super::material::{Entry, Material};
use super::outline::Outline;
use super::search::Search;
use super::{DirectionSet, Shape, WordSearch};
use crate::error::refuse;
use crate::random::{Random, stream};
use crate::text::plural;
use crate::{Control, Error, Folding, Grid, Result, Size, parallel};

/// The most puzzles in one run, which are all held in memory.
const MOST_PUZZLES: usize = 100_000;
/// The most words that are picked so that none lies inside another, which compares every pair.
const MOST_PICKED_APART: usize = 200;
/// The most notes on words that lie inside others.
const MOST_NESTING_NOTES: usize = 10;

/// Makes word searches. See the [module](super) for an example.
#[derive(Debug, Clone)]
pub struct Maker {
    pub(super) words: Vec<String>,
    pub(super) secret_words: Vec<String>,
    pub(super) blocked_words: Vec<String>,
    pub(super) pick: Option<usize>,
    size: Option<Size>,
    shape: Shape,
    pub(super) template: Option<Grid>,
    pub(super) directions: DirectionSet,
    pub(super) message: Option<String>,
    pub(super) folding: Folding,
    count: usize,
    seed: u64,
}

/// What a [`Maker`] made.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Made {
    /// The puzzles. There is at least one, unless none was asked for.
    pub puzzles: Vec<WordSearch>,
    /// Remarks on the words, such as one that lies inside another, for showing to the user.
    pub notes: Vec<String>,
    /// If there are fewer puzzles than were asked for, why the next was not made.
    pub shortfall: Option<Error>,
}

fn owned(texts: impl IntoIterator<Item: AsRef<str>>) -> impl Iterator<Item = String> {
    texts.into_iter().map(|text| text.as_ref().to_owned())
}

impl Maker {
    /// One puzzle of these words or phrases, from seed 0. The grid leaves out their spaces and marks.
    pub fn new(words: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self {
            words: owned(words).collect(),
            secret_words: Vec::new(),
            blocked_words: Vec::new(),
            pick: None,
            size: None,
            shape: Shape::default(),
            template: None,
            directions: DirectionSet::default(),
            message: None,
            folding: Folding::default(),
            count: 1,
            seed: 0,
        }
    }

    /// More words to hide, which the word bank does not show.
    #[must_use]
    pub fn secret(mut self, words: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.secret_words.extend(owned(words));
        self
    }

    /// More words that the grid must not spell, except inside one of its own words.
    #[must_use]
    pub fn block(mut self, words: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.blocked_words.extend(owned(words));
        self
    }

    /// Each puzzle takes only so many of the words, at random. It takes none that is blocked, or that
    /// is longer than the grid.
    #[must_use]
    pub fn pick(mut self, words: usize) -> Self {
        self.pick = Some(words);
        self
    }

    /// The rows and columns. The default is the template's, or a square that holds the words easily.
    #[must_use]
    pub fn size(mut self, size: Size) -> Self {
        self.size = Some(size);
        self
    }

    /// Leaves out the cells around this shape. It excludes a template.
    #[must_use]
    pub fn shape(mut self, shape: Shape) -> Self {
        self.shape = shape;
        self
    }

    /// Holes and letters that every puzzle has. A `?` is a cell to fill.
    #[must_use]
    pub fn template(mut self, template: Grid) -> Self {
        self.template = Some(template);
        self
    }

    /// The directions in which words may run.
    #[must_use]
    pub fn directions(mut self, directions: DirectionSet) -> Self {
        self.directions = directions;
        self
    }

    /// The cells that neither a word nor the template fills begin with these letters, in reading order.
    #[must_use]
    pub fn message(mut self, text: impl Into<String>) -> Self {
        self.message = Some(text.into());
        self
    }

    /// When two spellings are the same letters.
    #[must_use]
    pub fn folding(mut self, folding: Folding) -> Self {
        self.folding = folding;
        self
    }

    /// How many puzzles to make.
    #[must_use]
    pub fn count(mut self, count: usize) -> Self {
        self.count = count;
        self
    }

    /// Fixes every random choice.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Makes the puzzles. Words that do not fit are an error that gives the reason and a size that
    /// would do. Its kind is [`Impossible`](crate::ErrorKind::Impossible), also where a search of
    /// some seconds finds no way, unless `control` stops that first.
    pub fn run(&self, control: &Control) -> Result<Made> {
        if self.count > MOST_PUZZLES {
            refuse!("{} puzzles are past the limit of 100,000", self.count);
        }
        let mut material = Material::new(self)?;
        let outline = self.given_outline(&material)?;
        if let Some(outline) = &outline {
            self.keep_pickable_words(&mut material, outline.size)?;
        }

        control.begin(self.count as u64);
        let first_failure = AtomicU64::new(u64::MAX);
        let outcomes = parallel::map(0..self.count as u64, |number| {
            // No puzzle after a failure is kept, and each might take seconds to fail too.
            if number > first_failure.load(Relaxed) {
                return Err(Error::stopped());
            }
            let outcome =
                self.make(&material, outline.as_ref(), &mut stream(self.seed, number), control);
            if outcome.is_ok() {
                control.advance(1);
            } else {
                first_failure.fetch_min(number, Relaxed);
            }
            outcome
        });
        Made::of_outcomes(outcomes, &material.notes)
    }

    /// The outline of every puzzle, unless its size is left to the maker.
    fn given_outline(&self, material: &Material) -> Result<Option<Outline>> {
        match (&material.template, self.size) {
            (Some(_), _) if self.shape != Shape::default() => {
                refuse!("give a template or a shape, not both")
            }
            (Some(template), Some(size)) if size != template.size => {
                refuse!("the template is {}, but the size given is {size}", template.size)
            }
            (Some(template), _) => Ok(Some(template.clone())),
            (None, size) => size.map(|size| Outline::of_shape(self.shape, size)).transpose(),
        }
    }

    fn keep_pickable_words(&self, material: &mut Material, size: Size) -> Result<()> {
        let Some(wanted) = self.pick else { return Ok(()) };
        material.listed.retain(|entry| entry.letters.len() <= size.rows().max(size.columns()));
        if material.listed.len() < wanted {
            let words = plural(material.listed.len(), "word");
            return Err(Error::impossible(format!(
                "{wanted} cannot be picked: the list has {words} short enough for a {size} grid"
            )));
        }
        Ok(())
    }

    /// One puzzle, and the notes on its words.
    fn make(
        &self,
        material: &Material,
        outline: Option<&Outline>,
        random: &mut Random,
        control: &Control,
    ) -> Result<(WordSearch, Vec<String>)> {
        let mut entries = self.picked_words(material, random);
        entries.extend(&material.secret);
        let bank = Bank::new(entries, self.directions);
        let letters = bank.words_to_place().flatten().copied();
        let filler = Filler::new(letters, &material.scripts, &material.alphabet);
        let search =
            Search { material, bank: &bank, filler: &filler, directions: self.directions, control };
        let (size, filled) = match outline {
            Some(outline) => {
                let shape = material.template.is_none().then_some(self.shape);
                (outline.size, search.fit_into(outline, shape, random)?)
            }
            None => search.fit_easily(self.shape, random)?,
        };
        Ok((WordSearch::new(self, material, &bank, size, filled), bank.notes))
    }

    /// The words of one puzzle's bank, in the order of the list.
    fn picked_words<'a>(&self, material: &'a Material, random: &mut Random) -> Vec<&'a Entry> {
        let Some(wanted) = self.pick else { return material.listed.iter().collect() };
        let listed = &material.listed;
        // Spare words are drawn too, to stand in for any that lie inside others.
        let spares =
            if wanted <= MOST_PICKED_APART { wanted.min(listed.len() - wanted) } else { 0 };
        let mut picked: Vec<usize> = Vec::new();
        let mut nested = Vec::new();
        for index in index::sample(random, listed.len(), wanted + spares) {
            let is_nested = |&other: &usize| listed[index].nests_with(&listed[other]);
            if spares > 0 && picked.iter().any(is_nested) {
                nested.push(index);
            } else {
                picked.push(index);
            }
        }
        picked.extend(nested);
        picked.truncate(wanted);
        picked.sort_unstable();
        picked.into_iter().map(|index| &listed[index]).collect()
    }
}

impl Made {
    /// The puzzles up to the first that failed. If that is the very first, its error.
    fn of_outcomes(
        outcomes: Vec<Result<(WordSearch, Vec<String>)>>,
        notes: &[String],
    ) -> Result<Self> {
        let mut puzzles = Vec::new();
        let mut shortfall = None;
        let mut nesting_notes = Vec::new();
        for outcome in outcomes {
            match outcome {
                Ok((puzzle, notes)) => {
                    puzzles.push(puzzle);
                    for note in notes {
                        if nesting_notes.len() <= MOST_NESTING_NOTES
                            && !nesting_notes.contains(&note)
                        {
                            nesting_notes.push(note);
                        }
                    }
                }
                Err(error) if puzzles.is_empty() => return Err(error),
                Err(error) => {
                    shortfall = Some(error);
                    break;
                }
            }
        }
        if let Some(last) = nesting_notes.get_mut(MOST_NESTING_NOTES) {
            *last = "more words can be read inside others".into();
        }
        let notes = notes.iter().chain(&nesting_notes).cloned().collect();
        Ok(Self { puzzles, notes, shortfall })
    }
}
