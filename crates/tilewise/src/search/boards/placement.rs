//! Places words on the template at random, by backtracking. Words share tiles where they cross.
//!
//! A bad early choice can hold a backtracking search for very long. So each attempt has a budget of
//! steps, and when that is spent the search restarts with twice as many.

use rand::seq::SliceRandom;

use super::{BoardSpace, SymbolId};
use crate::control::Pacer;
use crate::grid::{CellId, Directions};
use crate::random::Random;
use crate::{Control, Result};

/// The budget of the first attempt. A step is one tile put down.
const FIRST_STEP_BUDGET: u64 = 256;

/// A word to place: for each position in it, the symbols that spell its letters from there.
pub(super) type SymbolsAt = Vec<Vec<SymbolId>>;

/// How long to look for a way to place words.
#[derive(Clone, Copy)]
pub(super) enum PlacementLimit {
    /// For some thousands of steps.
    Brief,
    /// Until there is sure to be none.
    Unlimited,
}

impl PlacementLimit {
    fn attempts(self) -> u32 {
        match self {
            Self::Brief => 4,
            // The last attempt's budget is more than can ever be spent, and still fits a `u64`.
            Self::Unlimited => 48,
        }
    }
}

/// The template with `words` on it, or `None` if no way to place them was found.
pub(super) fn place_words(
    words: &[&SymbolsAt],
    space: &BoardSpace,
    limit: PlacementLimit,
    random: &mut Random,
    control: &Control,
) -> Result<Option<Vec<SymbolId>>> {
    let mut board = space.template.clone();
    for restarts in 0..limit.attempts() {
        let mut attempt = PlacementAttempt {
            space,
            board: &mut board,
            random,
            pacer: Pacer::new(control),
            steps_left: FIRST_STEP_BUDGET << restarts,
            prefers_filled_cells: restarts > 0,
        };
        if attempt.place_all(words)? {
            return Ok(Some(board));
        }
        let tried_every_way = attempt.steps_left > 0;
        if tried_every_way {
            break;
        }
    }
    Ok(None)
}

/// One backtracking search, with its budget.
struct PlacementAttempt<'a> {
    space: &'a BoardSpace,
    board: &'a mut [SymbolId],
    random: &'a mut Random,
    pacer: Pacer<'a>,
    steps_left: u64,
    /// Words that did not fit at the first attempt crowd the board, and have to share tiles.
    prefers_filled_cells: bool,
}

impl PlacementAttempt<'_> {
    /// Returns whether it placed all the words. If not, the board is as it was.
    fn place_all(&mut self, words: &[&SymbolsAt]) -> Result<bool> {
        if words.is_empty() {
            return Ok(true);
        }
        let mut direction_sets = self.space.adjacency.direction_sets().to_vec();
        direction_sets.shuffle(self.random);
        for directions in direction_sets {
            if self.place_rest(words, 0, &mut Vec::new(), directions)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// As [`place_all`](Self::place_all), where the first word lies on `path` up to `position`.
    fn place_rest(
        &mut self,
        words: &[&SymbolsAt],
        position: usize,
        path: &mut Vec<CellId>,
        directions: Directions,
    ) -> Result<bool> {
        let Some(symbols) = words[0].get(position) else {
            return self.place_all(&words[1..]);
        };
        for cell in self.next_cells(path, directions)? {
            for &symbol in symbols {
                if self.steps_left == 0 || !self.can_show(cell, symbol) {
                    continue;
                }
                self.steps_left -= 1;
                let previous = std::mem::replace(&mut self.board[cell.index()], symbol);
                path.push(cell);
                let next_position = position + self.space.symbols[symbol].letters.len();
                if self.space.fits_dice(self.board)
                    && self.place_rest(words, next_position, path, directions)?
                {
                    return Ok(true);
                }
                path.pop();
                self.board[cell.index()] = previous;
            }
        }
        Ok(false)
    }

    /// The cells that may follow `path`, in the order in which to try them.
    fn next_cells(&mut self, path: &[CellId], directions: Directions) -> Result<Vec<CellId>> {
        let mut cells: Vec<CellId> = match path.last() {
            Some(&last) => self.space.adjacency.neighbours(last, directions).collect(),
            None => self.space.cells().collect(),
        };
        self.pacer.spend(cells.len())?;
        if !self.space.solver.rules.reuse {
            cells.retain(|cell| !path.contains(cell));
        }
        cells.shuffle(self.random);
        if self.prefers_filled_cells {
            cells.sort_by_key(|cell| self.board[cell.index()] == SymbolId::UNFILLED);
        }
        Ok(cells)
    }

    /// Whether `cell` shows `symbol` already, or may be filled with it.
    fn can_show(&self, cell: CellId, symbol: SymbolId) -> bool {
        let shown = self.board[cell.index()];
        shown == symbol || shown == SymbolId::UNFILLED && self.space.symbols[symbol].weight > 0
    }
}
