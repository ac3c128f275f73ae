//! The words found on a grid.

use std::cmp::{Ordering, Reverse};

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::common_words::CommonWords;
use super::scoring::points_overflow;
use super::{Dictionary, Solver, WordId};
use crate::grid::CellId;
use crate::names::parse_by_name;
use crate::{Cell, Result, Size};

/// Words with their paths, as an engine collects them.
#[derive(Debug, Clone, Default)]
pub(super) struct FoundWords {
    pub words: Vec<FoundWord>,
    /// The paths of all the words, end to end.
    cells: Vec<CellId>,
}

#[derive(Debug, Clone)]
pub(super) struct FoundWord {
    pub id: WordId,
    pub points: u64,
    /// Where its path is in [`FoundWords::cells`].
    path: std::ops::Range<usize>,
}

impl FoundWords {
    pub fn push(&mut self, id: WordId, points: u64, path: impl IntoIterator<Item = CellId>) {
        let start = self.cells.len();
        self.cells.extend(path);
        self.words.push(FoundWord { id, points, path: start..self.cells.len() });
    }

    /// Adds a word whose path is given from its last cell to its first.
    pub fn push_reversed(&mut self, id: WordId, points: u64, path: impl Iterator<Item = CellId>) {
        let start = self.cells.len();
        self.push(id, points, path);
        self.cells[start..].reverse();
    }

    pub fn path(&self, word: &FoundWord) -> &[CellId] {
        &self.cells[word.path.clone()]
    }
}

/// An order for a list of words. Ties go by the code points of the folded words.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Order {
    /// Longest first.
    #[default]
    Length,
    /// Most points first.
    Points,
    /// By code points alone.
    Alpha,
}

parse_by_name!(Order, "order");

/// The distinct words of a grid, each with a path.
///
/// It serializes as `{"score", "count", "longest", "complete", "words"}`.
#[derive(Debug, Clone)]
pub struct Solution {
    pub(super) dictionary: Dictionary,
    pub(super) size: Size,
    common: Option<CommonWords>,
    q_is_qu: bool,
    /// The words as each task found them, which saves copying them into one list.
    parts: Vec<FoundWords>,
    score: u64,
    complete: bool,
}

impl Solution {
    pub(super) fn new(
        solver: &Solver,
        size: Size,
        parts: Vec<FoundWords>,
        complete: bool,
    ) -> Result<Self> {
        let mut score = 0u64;
        for word in parts.iter().flat_map(|part| &part.words) {
            score = score.checked_add(word.points).ok_or_else(points_overflow)?;
        }
        Ok(Self {
            dictionary: solver.dictionary.clone(),
            size,
            common: solver.common.clone(),
            q_is_qu: solver.rules.q_is_qu,
            parts,
            score,
            complete,
        })
    }

    /// The points of all the words.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// The number of words.
    pub fn count(&self) -> usize {
        self.parts.iter().map(|part| part.words.len()).sum()
    }

    /// Whether the search ran to its end. If it was stopped, there may be more words.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// Whether its solver has a list of [common](Solver::common) words.
    #[doc(hidden)]
    pub fn has_common_list(&self) -> bool {
        self.common.is_some()
    }

    /// Whether its solver reads a lone Q as Qu.
    #[doc(hidden)]
    pub fn q_is_qu(&self) -> bool {
        self.q_is_qu
    }

    /// The first word in [`Order::Length`].
    pub fn longest(&self) -> Option<Word<'_>> {
        let with_lengths = self.unsorted().map(|word| (word.length(), word));
        let longest = with_lengths.min_by(|&(a_length, a), &(b_length, b)| {
            b_length.cmp(&a_length).then_with(|| a.cmp_letters(b))
        });
        longest.map(|(_, word)| word)
    }

    /// All the words.
    pub fn words(&self, order: Order) -> Vec<Word<'_>> {
        let mut words: Vec<_> = self.unsorted().collect();
        words.sort_by(|a, b| a.cmp_letters(*b));
        // These sorts are stable, so ties keep the order of their letters.
        match order {
            Order::Length => words.sort_by_cached_key(|word| Reverse(word.length())),
            Order::Points => words.sort_by_key(|word| Reverse(word.points())),
            Order::Alpha => {}
        }
        words
    }

    /// The word that folds as `text` does, if it was found.
    pub fn word(&self, text: &str) -> Option<Word<'_>> {
        let letters = self.dictionary.alphabet().letter_string(text.trim());
        self.unsorted().find(|word| word.letters() == letters)
    }

    /// All the words, in the order in which they were found.
    pub(crate) fn unsorted(&self) -> impl Iterator<Item = Word<'_>> {
        self.parts.iter().flat_map(move |part| {
            part.words.iter().map(move |found| Word {
                solution: self,
                found,
                cells: part.path(found),
            })
        })
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Solution", 5)?;
        fields.serialize_field("score", &self.score)?;
        fields.serialize_field("count", &self.count())?;
        fields.serialize_field("longest", &self.longest().map(Word::text))?;
        fields.serialize_field("complete", &self.complete)?;
        fields.serialize_field("words", &self.words(Order::Length))?;
        fields.end()
    }
}

/// One word of a [`Solution`]. It serializes as `{"word", "points", "path"}`, with `"common"` if
/// the solver has a list of common words.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    solution: &'a Solution,
    found: &'a FoundWord,
    pub(crate) cells: &'a [CellId],
}

impl<'a> Word<'a> {
    /// The word as the list first spells it.
    pub fn text(self) -> &'a str {
        self.solution.dictionary.entry(self.found.id)
    }

    /// The number of its folded letters, however many tiles spell them.
    pub fn length(self) -> usize {
        self.letters().chars().count()
    }

    /// What it scores.
    pub fn points(self) -> u64 {
        self.found.points
    }

    /// Whether it is a word to find, and no bonus word. See [`Solver::common`].
    pub fn is_common(self) -> bool {
        self.solution.common.as_ref().is_none_or(|common| common.has(self.letters()))
    }

    /// Cells that spell it: the best ones, where paths differ in points.
    pub fn path(self) -> Vec<Cell> {
        self.cells.iter().map(|&cell| self.solution.size.cell(cell.index())).collect()
    }

    pub(super) fn id(self) -> WordId {
        self.found.id
    }

    /// The word as it folds, with one `char` for each letter.
    pub(crate) fn letters(self) -> &'a str {
        self.solution.dictionary.letters(self.found.id)
    }

    /// The order of the folded words, by code points.
    fn cmp_letters(self, other: Self) -> Ordering {
        self.solution.dictionary.alphabet().compare(self.letters(), other.letters())
    }
}

impl std::fmt::Debug for Word<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Word").field(&self.text()).field(&self.points()).field(&self.path()).finish()
    }
}

impl Serialize for Word<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let has_common_list = self.solution.has_common_list();
        let mut fields = serializer.serialize_struct("Word", 3 + usize::from(has_common_list))?;
        fields.serialize_field("word", self.text())?;
        fields.serialize_field("points", &self.points())?;
        fields.serialize_field("path", &self.path())?;
        if has_common_list {
            fields.serialize_field("common", &self.is_common())?;
        }
        fields.end()
    }
}
