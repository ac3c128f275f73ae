//! Finds which words are on a board, and a path for each.
//!
//! A word's path is part of the output, so it must not depend on how the search is tuned. It is the
//! first legal path that a trie search in [`Mode::All`] comes to. If that search is overloaded
//! before it finds one, it is the first that backtracking comes to.
//!
//! A search in [`Mode::Legal`] comes to the same path first, but it counts fewer paths on the way.
//! So the words that it finds are searched for again in [`Mode::Merged`], which only counts.

use super::backtracking::Backtracker;
use super::frontiers::Mode;
use super::search::Search;
use super::trie_search::Batch;
use crate::Result;
use crate::grid::CellId;
use crate::words::WordId;
use crate::words::solution::{FoundWord, FoundWords};

/// A word that was found where paths were undercounted.
struct Undercounted<'a> {
    /// The word's place in a sorted list.
    rank: usize,
    batch: Batch,
    word: &'a FoundWord,
}

impl Search<'_> {
    /// Adds to `found` those of the words `ids` that are on the board.
    pub fn find_words(
        &self,
        mut ids: Vec<WordId>,
        mode: Mode,
        found: &mut FoundWords,
    ) -> Result<()> {
        self.solver.dictionary.sort_distinct(&mut ids);
        for ids in ids.chunks(Self::MOST_TRIE_WORDS) {
            self.control.check()?;
            let deferred = self.find_by_trie(ids, mode, found)?;
            if !deferred.is_empty() {
                self.find_by_backtracking(deferred, found)?;
            }
        }
        Ok(())
    }

    /// Returns the words that are left to backtracking.
    fn find_by_trie(
        &self,
        ids: &[WordId],
        mode: Mode,
        found: &mut FoundWords,
    ) -> Result<Vec<WordId>> {
        let mut set_aside = FoundWords::default();
        let mut places = Vec::new();
        let deferred = self.trie_search(ids, mode).run(&mut |hit| {
            let Some(path) = hit.frontiers.first_legal(hit.depth) else { return false };
            let mut list = &mut *found;
            if hit.is_undercounted {
                list = &mut set_aside;
                places.push((hit.word, hit.batch));
            }
            let id = ids[hit.word];
            let cells = hit.frontiers.cells_reversed(hit.depth, path);
            list.push_reversed(id, self.solver.points(id), cells);
            true
        });

        let mut undercounted = Vec::with_capacity(places.len());
        for ((rank, batch), word) in places.into_iter().zip(&set_aside.words) {
            undercounted.push(Undercounted { rank, batch, word });
        }
        undercounted.sort_by_key(|word| word.rank);
        let overloaded = self.recount(&undercounted, &set_aside);
        let mut left = Vec::new();
        for (number, Undercounted { word, .. }) in undercounted.iter().enumerate() {
            // If the search was stopped, each word keeps the path that it has.
            if overloaded.as_ref().is_ok_and(|numbers| numbers.binary_search(&number).is_ok()) {
                left.push(word.id);
            } else {
                found.push(word.id, word.points, set_aside.path(word).iter().copied());
            }
        }
        overloaded?;
        left.extend(deferred?.into_iter().map(|word| ids[word]));
        Ok(left)
    }

    /// The places in `words`, in order, of those that a search in [`Mode::All`] would not find before
    /// it was overloaded.
    fn recount(&self, words: &[Undercounted], paths: &FoundWords) -> Result<Vec<usize>> {
        if words.is_empty() {
            return Ok(Vec::new());
        }
        let ids: Vec<WordId> = words.iter().map(|undercounted| undercounted.word.id).collect();
        let tile_length = |cell: CellId| self.board.spelling(cell).len();
        let mut overloaded = self.trie_search(&ids, Mode::Merged).run(&mut |hit| {
            let Undercounted { batch, word, .. } = words[hit.word];
            // A batch comes to a node once for each way of cutting its prefix into tiles.
            let is_cut_alike = || {
                let path = paths.path(word);
                let here = hit.frontiers.cells_reversed(hit.depth, 0).map(tile_length);
                let is_all_letters = path.len() == self.solver.dictionary.length(word.id);
                path.len() == hit.depth + 1
                    && (is_all_letters || here.eq(path.iter().rev().copied().map(tile_length)))
            };
            hit.batch == batch && is_cut_alike()
        })?;
        overloaded.sort_unstable();
        Ok(overloaded)
    }

    fn find_by_backtracking(&self, mut ids: Vec<WordId>, found: &mut FoundWords) -> Result<()> {
        let dictionary = &self.solver.dictionary;
        // Short words are the least likely to be hard, so they are found before time can run out.
        ids.sort_by_cached_key(|&id| dictionary.letters(id).len());
        let mut backtracker = Backtracker::new(self.board, self.solver.rules.reuse, self.control);
        let mut letters = Vec::new();
        for id in ids {
            letters.clear();
            letters.extend(dictionary.letters(id).chars());
            if let Some(path) = backtracker.any_path(&letters)? {
                found.push(id, self.solver.points(id), path);
            }
        }
        Ok(())
    }
}
