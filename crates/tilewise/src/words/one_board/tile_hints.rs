//! Counts the words that can start on each tile, and those that can pass through it.
//!
//! A trie search of just those words visits every path of each. A word whose paths are too many for
//! that is left to backtracking, which looks for one path for each cell.

use rustc_hash::FxHashSet;

use super::Solver;
use super::backtracking::Backtracker;
use super::search::Search;
use super::trie_search::Hit;
use crate::grid::CellId;
use crate::letters::LetterGrid;
use crate::words::WordId;
use crate::{Control, Grid, Result};

/// A bound on the number of words that are searched for together, times the number of cells.
const MOST_WORD_CELLS: usize = 1 << 31;
const FEWEST_WORDS_AT_ONCE: usize = 256;

/// The numbers on a puzzle's tiles, as rows with `None` at a hole. Every path of a word is
/// considered, and the word counts once on a tile.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct TileHints {
    /// How many words have a path that starts on the tile.
    pub starts: Vec<Vec<Option<usize>>>,
    /// How many words have a path that uses the tile.
    pub uses: Vec<Vec<Option<usize>>>,
}

/// The same numbers for each cell, in reading order.
pub(in crate::words) struct CellCounts {
    pub starts: Vec<usize>,
    pub uses: Vec<usize>,
}

impl CellCounts {
    pub fn into_hints(self, grid: &Grid) -> TileHints {
        let rows_of = |counts: Vec<usize>| {
            let on_tile = |(index, count)| grid.tile_at(index).map(|_| count);
            let cells: Vec<_> = counts.into_iter().enumerate().map(on_tile).collect();
            cells.chunks(grid.size.columns()).map(<[_]>::to_vec).collect()
        };
        TileHints { starts: rows_of(self.starts), uses: rows_of(self.uses) }
    }
}

/// The cells of one word's paths, with repeats.
#[derive(Clone, Default)]
struct WordCells {
    starts: Vec<CellId>,
    uses: Vec<CellId>,
}

/// Counts the words on each cell, once for each word however often it comes there.
struct DistinctCounter {
    counts: Vec<usize>,
    last_word: Vec<Option<WordId>>,
}

impl DistinctCounter {
    fn new(cells: usize) -> Self {
        Self { counts: vec![0; cells], last_word: vec![None; cells] }
    }

    fn add(&mut self, word: WordId, cells: &[CellId]) {
        for cell in cells {
            let is_new = self.last_word[cell.index()].replace(word) != Some(word);
            self.counts[cell.index()] += usize::from(is_new);
        }
    }
}

impl Solver {
    /// How many of the distinct words `ids` can start on each cell, and use it.
    pub(in crate::words) fn count_words_on_cells(
        &self,
        board: &LetterGrid,
        mut ids: Vec<WordId>,
        control: &Control,
    ) -> Result<CellCounts> {
        self.dictionary.sort_distinct(&mut ids);
        let search = Search::new(self, board, control)?;
        let mut starts = DistinctCounter::new(board.len());
        let mut uses = DistinctCounter::new(board.len());
        // A large board gives each word many paths, so it takes fewer words at a time.
        let words_at_once = (MOST_WORD_CELLS / board.len()).min(Search::MOST_TRIE_WORDS);
        for ids in ids.chunks(words_at_once.max(FEWEST_WORDS_AT_ONCE)) {
            for (&id, cells) in ids.iter().zip(search.cells_of_words(ids)?) {
                starts.add(id, &cells.starts);
                uses.add(id, &cells.uses);
            }
        }
        Ok(CellCounts { starts: starts.counts, uses: uses.counts })
    }
}

impl Search<'_> {
    /// The cells of each of the words `ids`, which must be sorted by their letters.
    fn cells_of_words(&self, ids: &[WordId]) -> Result<Vec<WordCells>> {
        let mut words = vec![WordCells::default(); ids.len()];
        let mut add_paths = |Hit { word, depth, frontiers, .. }: Hit| {
            let WordCells { starts, uses } = &mut words[word];
            for path in 0..frontiers.count(depth) {
                if frontiers.is_legal(depth, path) {
                    uses.extend(frontiers.cells_reversed(depth, path));
                    starts.extend(uses.last());
                }
            }
            false
        };
        let deferred = self.trie_search(ids, self.best_mode()).run(&mut add_paths)?;
        if !deferred.is_empty() {
            let mut backtracker =
                Backtracker::new(self.board, self.solver.rules.reuse, self.control);
            for word in deferred {
                words[word] = self.cells_by_backtracking(ids[word], &mut backtracker)?;
            }
        }
        Ok(words)
    }

    fn cells_by_backtracking(
        &self,
        id: WordId,
        backtracker: &mut Backtracker,
    ) -> Result<WordCells> {
        let letters: Vec<char> = self.solver.dictionary.letters(id).chars().collect();
        let mut uses = FxHashSet::default();
        backtracker.add_cells_on_paths(&letters, &mut uses)?;
        let mut starts = Vec::new();
        for &cell in &uses {
            if backtracker.has_path_from(&letters, cell)? {
                starts.push(cell);
            }
        }
        Ok(WordCells { starts, uses: Vec::from_iter(uses) })
    }
}
