//! Moves each word to its best path, on a board whose multipliers make paths differ in points.
//!
//! A second trie search, of just the words that were found, scores every path of each. A word whose
//! paths are too many for that is left to backtracking, which stops when it meets a bound.
//!
//! A word keeps its first path unless another scores more. Of several that tie, it takes the first
//! that [`Backtracker::each_path_through`] comes to when it starts from the multipliers.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};

use super::Solver;
use super::backtracking::{Anchor, Backtracker};
use super::multipliers::Multipliers;
use super::search::Search;
use super::step_bound::StepBound;
use super::trie_search::Hit;
use crate::grid::CellId;
use crate::letters::LetterGrid;
use crate::words::WordId;
use crate::words::scoring::points_overflow;
use crate::words::solution::FoundWords;
use crate::{Control, Grid, Result};

/// Backtracking seldom meets its bound, and then takes every path more slowly than a trie search
/// does. So a search for best paths takes this many times the usual paths before it gives a word up.
const PATIENCE: usize = 8;

impl Solver {
    /// Gives each word of `found` its best path, and that path's points.
    /// If `control` stops the search, each word still has the points of the path that it has.
    pub(in crate::words) fn improve_paths(
        &self,
        grid: &Grid,
        board: &LetterGrid,
        found: &mut FoundWords,
        control: &Control,
    ) -> Result<()> {
        match Multipliers::new(grid, board) {
            Some(multipliers) => Search::new(self, board, control)?.improve(&multipliers, found),
            None => Ok(()),
        }
    }
}

impl Search<'_> {
    /// As [`Solver::improve_paths`].
    pub fn improve(&self, multipliers: &Multipliers, found: &mut FoundWords) -> Result<()> {
        let mut first_paths = std::mem::take(found);
        first_paths.words.sort_by_key(|word| self.solver.dictionary.letters(word.id));
        let mut outcome = Ok(());
        for words in first_paths.words.chunks(Self::MOST_TRIE_WORDS) {
            let mut best = BestPaths::new(self, multipliers);
            for word in words {
                best.add(word.id, first_paths.path(word))?;
            }
            outcome = outcome.and_then(|()| best.improve());
            for word in &best.words {
                found.push(word.id, word.points, best.cells[word.path.clone()].iter().copied());
            }
        }
        outcome
    }
}

/// The best path so far of each of some words.
struct BestPaths<'a> {
    search: &'a Search<'a>,
    multipliers: &'a Multipliers<'a>,
    /// In the order of their letters.
    words: Vec<BestPath>,
    /// Room for the paths, with a place for each letter of each word.
    cells: Vec<CellId>,
    /// The value of each letter of each word, in the same places.
    values: Vec<u64>,
}

#[derive(Clone)]
struct BestPath {
    id: WordId,
    /// The places of the word's letters in [`BestPaths::values`].
    letters: Range<usize>,
    /// The places of its path in [`BestPaths::cells`].
    path: Range<usize>,
    points: u64,
    standing: Standing,
}

impl BestPath {
    /// Writes a new path, which is given from its last cell, into the word's places in `cells`.
    fn move_to(&mut self, reversed: impl Iterator<Item = CellId>, cells: &mut [CellId]) {
        self.path.end = self.path.start;
        for cell in reversed {
            cells[self.path.end] = cell;
            self.path.end += 1;
        }
        cells[self.path.clone()].reverse();
    }
}

/// How a word's best path so far compares with the others that have been scored.
#[derive(Clone, Copy)]
enum Standing {
    /// It is the word's first path, and no other scores more.
    First,
    /// No path with as many points has an anchor that is tried as early.
    Sole(Anchor),
    /// Another path has the same points and the same first anchor.
    Tied(Anchor),
    /// The trie search could not score all the word's paths.
    Unknown,
}

impl<'a> BestPaths<'a> {
    fn new(search: &'a Search<'a>, multipliers: &'a Multipliers<'a>) -> Self {
        Self { search, multipliers, words: Vec::new(), cells: Vec::new(), values: Vec::new() }
    }

    /// Adds a word with its first path.
    fn add(&mut self, id: WordId, path: &[CellId]) -> Result<()> {
        let Solver { dictionary, scoring, .. } = self.search.solver;
        let start = self.values.len();
        let letters = dictionary.letters(id).chars();
        self.values.extend(letters.map(|letter| scoring.value([letter].into_iter())));
        self.cells.extend(path);
        self.cells.resize(self.values.len(), CellId::default());

        let reversed = path.iter().rev().copied();
        let points = self.multipliers.points(scoring, &self.values[start..], reversed);
        self.words.push(BestPath {
            id,
            letters: start..self.values.len(),
            path: start..start + path.len(),
            points: points.ok_or_else(points_overflow)?,
            standing: Standing::First,
        });
        Ok(())
    }

    fn improve(&mut self) -> Result<()> {
        let search = self.search;
        let first_paths = self.cells.clone();
        let first_words = self.words.clone();
        self.score_all_paths()?;

        let mut backtracker =
            Backtracker::new(search.board, search.solver.rules.reuse, search.control);
        let mut step_bound = StepBound::new(search, self.multipliers);
        for (number, first) in first_words.into_iter().enumerate() {
            match self.words[number].standing {
                Standing::First | Standing::Sole(_) => {}
                Standing::Tied(anchor) => {
                    self.break_tie(number, anchor, &mut backtracker, &mut step_bound)?
                }
                Standing::Unknown => {
                    // Backtracking breaks ties in its own order, so it starts from the first path.
                    self.cells[first.path.clone()]
                        .copy_from_slice(&first_paths[first.path.clone()]);
                    self.words[number] = first;
                    self.backtrack(number, &mut backtracker)?;
                }
            }
        }
        Ok(())
    }

    fn score_all_paths(&mut self) -> Result<()> {
        let search = self.search;
        let ids: Vec<WordId> = self.words.iter().map(|word| word.id).collect();
        let mut trie_search = search.trie_search(&ids, search.best_mode());
        trie_search.patience = PATIENCE;
        let deferred = trie_search.run(&mut |hit| {
            let number = hit.word;
            self.score_paths(hit);
            matches!(self.words[number].standing, Standing::Unknown)
        })?;
        for number in deferred {
            self.words[number].standing = Standing::Unknown;
        }
        Ok(())
    }

    /// Compares each path of `hit` with the best so far of its word.
    fn score_paths(&mut self, Hit { word: number, depth, frontiers, .. }: Hit) {
        let Self { search, multipliers, .. } = *self;
        let word = &mut self.words[number];
        let values = &self.values[word.letters.clone()];
        for path in 0..frontiers.count(depth) {
            let reversed = frontiers.cells_reversed(depth, path);
            let Some(points) = multipliers.points(&search.solver.scoring, values, reversed) else {
                // Backtracking reports the overflow, if a legal path has it.
                word.standing = Standing::Unknown;
                return;
            };
            let rival = match word.standing {
                _ if points < word.points => continue,
                _ if points > word.points => None,
                Standing::Sole(anchor) | Standing::Tied(anchor) => Some(anchor),
                Standing::First | Standing::Unknown => continue,
            };
            let reversed = frontiers.cells_reversed(depth, path);
            let Some(anchor) = multipliers.first_anchor(values.len(), reversed) else { continue };
            let order = rival.map_or(Ordering::Less, |rival| anchor.cmp(&rival));
            if order == Ordering::Greater || !frontiers.is_legal(depth, path) {
                continue;
            }
            if order == Ordering::Equal {
                word.standing = Standing::Tied(anchor);
            } else {
                word.standing = Standing::Sole(anchor);
                word.points = points;
                word.move_to(frontiers.cells_reversed(depth, path), &mut self.cells);
            }
        }
    }

    /// Chooses among the best paths of a word that share their first anchor.
    fn break_tie(
        &mut self,
        number: usize,
        anchor: Anchor,
        backtracker: &mut Backtracker,
        step_bound: &mut StepBound,
    ) -> Result<()> {
        let Self { search, multipliers, .. } = *self;
        let Solver { dictionary, scoring, .. } = search.solver;
        let word = &mut self.words[number];
        let values = &self.values[word.letters.clone()];
        let letters: Vec<char> = dictionary.letters(word.id).chars().collect();
        let is_best = |path: &VecDeque<CellId>| {
            multipliers.points(scoring, values, path.iter().rev().copied()) == Some(word.points)
        };
        let cells = &multipliers.cells;
        let is_within = |budget| step_bound.is_below(budget, &letters, anchor.cell);
        if let Some(path) =
            backtracker.first_wanted_through(&letters, cells, anchor, &is_best, is_within)?
        {
            word.move_to(path.into_iter().rev(), &mut self.cells);
        }
        Ok(())
    }

    /// Tries each path of a word that has a multiplier, until one meets the word's upper bound.
    fn backtrack(&mut self, number: usize, backtracker: &mut Backtracker) -> Result<()> {
        let Self { search, multipliers, .. } = *self;
        let Solver { dictionary, scoring, rules, .. } = search.solver;
        let Multipliers { grid, cells, .. } = multipliers;
        let word = &mut self.words[number];
        let values = &self.values[word.letters.clone()];
        let letters: Vec<char> = dictionary.letters(word.id).chars().collect();
        let bound = scoring.upper_bound(&letters, cells, rules.reuse, grid, search.board);
        if word.points >= bound {
            return Ok(());
        }
        backtracker.each_path_through(&letters, cells, &mut |path| {
            let reversed = path.iter().rev().copied();
            let points = multipliers.points(scoring, values, reversed.clone());
            let points = points.ok_or_else(points_overflow)?;
            if points > word.points {
                word.points = points;
                word.move_to(reversed, &mut self.cells);
            }
            let may_improve = word.points < bound;
            Ok(if may_improve { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        })
    }
}
