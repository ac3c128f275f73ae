//! The solver's options, and the steps by which it finds the words of one grid.

use std::sync::Arc;

use super::candidates;
use super::multipliers::Multipliers;
use super::search::Search;
use crate::error::refuse;
use crate::letters::LetterGrid;
use crate::simd::Kernel;
use crate::words::common_words::CommonWords;
use crate::words::scoring::Scoring;
use crate::words::solution::FoundWords;
use crate::words::{Dictionary, Rules, Solution, WordId};
use crate::{Control, ErrorKind, Geometry, Grid, Moves, Result, Tile, parallel};

/// Finds the words on a grid. See the [module](crate::words) for an example.
#[derive(Debug, Clone)]
pub struct Solver {
    pub(crate) dictionary: Dictionary,
    pub(crate) rules: Rules,
    /// What the rules said of a lone Q, before the geometry had its say.
    given_q_is_qu: bool,
    pub(crate) geometry: Geometry,
    pub(in crate::words) scoring: Scoring,
    pub(in crate::words) kernel: Result<Kernel>,
    /// Without them, every word is common.
    pub(in crate::words) common: Option<CommonWords>,
    /// The letters of the blocked words, in order, so that a puzzle can say why one is refused.
    pub(in crate::words) blocked: Arc<Vec<String>>,
}

impl Solver {
    /// A solver with king's moves and no wrapping.
    pub fn new(dictionary: Dictionary, rules: Rules) -> Self {
        let scoring = Scoring::new(&rules, dictionary.alphabet());
        let given_q_is_qu = rules.q_is_qu;
        Self {
            dictionary,
            rules,
            given_q_is_qu,
            geometry: Geometry::default(),
            scoring,
            kernel: Kernel::chosen(),
            common: None,
            blocked: Arc::default(),
        }
    }

    /// Which cells are neighbours. Under [`Moves::Line`] a Q is only Q, as in any word search.
    #[must_use]
    pub fn geometry(mut self, geometry: Geometry) -> Self {
        self.geometry = geometry;
        self.rules.q_is_qu = self.given_q_is_qu && geometry.moves() != Moves::Line;
        self
    }

    /// Leaves these words out of the list. A [`Puzzle`](crate::words::Puzzle) refuses them as blocked.
    #[must_use]
    pub fn block(mut self, words: &Dictionary) -> Self {
        self.dictionary = self.dictionary.without(words);
        let blocked = Arc::make_mut(&mut self.blocked);
        blocked.extend(words.entries().map(|word| self.dictionary.alphabet().letter_string(word)));
        blocked.sort_unstable();
        self
    }

    /// The rules that it plays by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// A solver that allows the same paths, to which each of these words is worth 1, however short.
    pub(crate) fn for_words<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let words = Dictionary::from_words(words)?.folding(self.dictionary.alphabet().folding)?;
        let mut rules = Rules::preset("plain")?.reuse(self.rules.reuse);
        rules.q_is_qu = self.rules.q_is_qu;
        Ok(Self { kernel: self.kernel.clone(), ..Self::new(words, rules).geometry(self.geometry) })
    }

    /// As [`for_words`](Self::for_words), but only a word of over `letters` letters scores.
    pub(crate) fn counting_longer_words<'a>(
        &self,
        words: impl IntoIterator<Item = &'a str>,
        letters: usize,
    ) -> Result<Self> {
        let mut solver = self.for_words(words)?;
        solver.rules.score_only_words_over(letters);
        solver.scoring = Scoring::new(&solver.rules, solver.dictionary.alphabet());
        Ok(solver)
    }

    /// The points of a word on a path with no multiplier.
    #[inline]
    pub(crate) fn points(&self, id: WordId) -> u64 {
        self.scoring.word_points(self.dictionary.letters(id), self.dictionary.length(id))
    }

    /// Every word on `grid`.
    ///
    /// Tracing a word without reuse is NP-hard, so give `control` a time limit for grids from
    /// strangers. If it stops the search, the solution holds the words found so far.
    pub fn solve(&self, grid: &Grid, control: &Control) -> Result<Solution> {
        let board = self.letter_grid(grid)?;
        let search = Search::new(self, &board, control)?;
        let multipliers = Multipliers::new(grid, &board);
        let groups = candidates::by_first_letter(self, &board);
        control.begin(groups.iter().map(|ids| ids.len() as u64).sum());
        let results = parallel::map(groups, |ids| {
            let group_size = ids.len();
            let mut found = FoundWords::default();
            let searched = search.find_words(ids, search.best_mode(), &mut found);
            // The words of a stopped search need the points of their multipliers too.
            let improved = match &multipliers {
                Some(multipliers) => search.improve(multipliers, &mut found),
                None => Ok(()),
            };
            control.advance(group_size as u64);
            (found, searched.and(improved))
        });

        let mut parts = Vec::with_capacity(results.len());
        let mut complete = true;
        for (found, outcome) in results {
            match outcome {
                Ok(()) => {}
                Err(error) if error.kind() == ErrorKind::Stopped => complete = false,
                Err(error) => return Err(error),
            }
            parts.push(found);
        }
        Solution::new(self, grid.size, parts, complete)
    }

    /// The folded letters that `tile` spells.
    pub(crate) fn letters_of(&self, tile: Tile) -> Vec<char> {
        self.dictionary.alphabet().letters(self.rules.spelling(tile))
    }

    /// `grid` as the engines search it. It is an error if the rules cannot score it.
    pub(crate) fn letter_grid(&self, grid: &Grid) -> Result<LetterGrid> {
        if grid.tiles.has_multipliers() && !self.rules.values_letters() {
            refuse!("the grid has multipliers, but these rules give letters no value; try ruzzle");
        }
        LetterGrid::new(grid, self.geometry, |tile| self.letters_of(tile))
    }

    #[inline]
    pub(in crate::words) fn has_allowed_length(&self, id: WordId) -> bool {
        self.rules.allows_length(self.dictionary.length(id))
    }

    /// The entries that the rules count as words, in the list's order.
    pub(crate) fn playable(&self) -> Vec<WordId> {
        let mut ids = Vec::with_capacity(self.dictionary.ids().len());
        ids.extend(self.dictionary.ids().filter(|&id| self.has_allowed_length(id)));
        ids
    }
}
