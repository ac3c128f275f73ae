//! The rules of a level, stated cell by cell. This engine is slow, and reports each [`Event`].
//!
//! [`planes`](super::planes) is its fast form, which reports nothing. Given the same chance, the two
//! give the same board, and `tests/games.rs` holds them to that. To change a rule, change it here first.

mod clear;
mod gravity;
mod runs;
mod specials;

use std::collections::BTreeSet;

use self::specials::Blast;
use super::chance::Chance;
use super::goal::{Counts, GoalKind};
use super::level::LevelSpec;
use super::{Event, MAX_WAVES, Square};
use crate::Cell;

/// Cells by their index in reading order.
type CellSet = BTreeSet<usize>;

/// A board, what has been counted on it, and what has happened to it.
pub(super) struct PlainBoard<'a> {
    spec: &'a LevelSpec,
    /// In reading order; `None` is a hole.
    pub squares: Vec<Option<Square>>,
    pub counts: Counts,
    pub events: Vec<Event>,
}

impl<'a> PlainBoard<'a> {
    pub fn new(spec: &'a LevelSpec, squares: Vec<Option<Square>>, counts: Counts) -> Self {
        Self { spec, squares, counts, events: Vec::new() }
    }

    /// Plays a legal swap and its whole cascade. Returns the number of waves, or `None` if the tiles
    /// do not come to rest.
    pub fn play(&mut self, swap: [usize; 2], chance: &mut dyn Chance) -> Option<u32> {
        self.exchange(swap);
        self.events.push(Event::Swap { cells: swap.map(|cell| self.cell(cell)) });
        self.cascade(Some(swap), chance)
    }

    /// Clears wave after wave, from a board on which `swap`, if any, has just been made.
    pub fn cascade(&mut self, swap: Option<[usize; 2]>, chance: &mut dyn Chance) -> Option<u32> {
        let spreaders_before = self.cells_where(|square| square.spreader);
        let mut blast = swap.map(|swap| self.combine_specials(swap)).unwrap_or_default();
        let mut swapped = swap.as_slice().as_flattened();
        for wave_number in 1..=MAX_WAVES {
            let runs = self.runs();
            let leaving = self.ingredients_at_feet();
            if runs.is_empty() && blast.cells.is_empty() && leaving.is_empty() {
                if self.cells_where(|square| square.spreader) == spreaders_before {
                    self.spread(chance);
                }
                self.count_spreaders();
                return Some(wave_number - 1);
            }
            self.clear(runs, blast, swapped, wave_number);
            self.remove_ingredients(&leaving);
            self.settle(chance);
            // The swap bears on the first wave only.
            blast = Blast::default();
            swapped = &[];
        }
        None
    }

    fn ingredients_at_feet(&self) -> Vec<usize> {
        self.spec.routes.feet.iter().copied().filter(|&cell| self.at(cell).ingredient).collect()
    }

    fn remove_ingredients(&mut self, cells: &[usize]) {
        for &cell in cells {
            self.take_piece(cell);
            self.counts.add(GoalKind::Ingredients, 1);
            self.events.push(Event::IngredientLeft { cell: self.cell(cell) });
        }
    }

    /// Grows a spreader over one of the unlocked tiles that are beside one.
    fn spread(&mut self, chance: &mut dyn Chance) {
        let mut choices = self.cells_where(|square| square.has_tile() && square.lock == 0);
        choices.retain(|&cell| self.spec.beside(cell).any(|other| self.at(other).spreader));
        if choices.is_empty() {
            return;
        }
        let cell = chance.cell(&choices);
        self.take_piece(cell);
        self.at_mut(cell).spreader = true;
        self.events.push(Event::Spread { cell: self.cell(cell) });
    }

    fn count_spreaders(&mut self) {
        let on_board = self.cells_where(|square| square.spreader).len() as u64;
        self.counts.set(GoalKind::Spreaders, self.spec.first_spreaders.saturating_sub(on_board));
    }

    /// What is on a cell. A hole has nothing.
    fn at(&self, cell: usize) -> Square {
        self.squares[cell].unwrap_or_default()
    }

    fn at_mut(&mut self, cell: usize) -> &mut Square {
        self.squares[cell].as_mut().expect("nothing happens on a hole")
    }

    fn cell(&self, index: usize) -> Cell {
        self.spec.size.cell(index)
    }

    fn cell_list<'b>(&self, indexes: impl IntoIterator<Item = &'b usize>) -> Vec<Cell> {
        indexes.into_iter().map(|&index| self.cell(index)).collect()
    }

    /// The cells, other than holes, that pass `test`.
    fn cells_where(&self, test: impl Fn(Square) -> bool) -> Vec<usize> {
        (0..self.squares.len()).filter(|&cell| self.squares[cell].is_some_and(&test)).collect()
    }

    /// Lifts the tile or the ingredient off a cell.
    fn take_piece(&mut self, cell: usize) -> Square {
        let piece = self.at(cell).piece();
        self.put_piece(cell, Square::default());
        piece
    }

    fn put_piece(&mut self, cell: usize, piece: Square) {
        *self.at_mut(cell) = self.at(cell).with_piece(piece);
    }

    fn exchange(&mut self, [first, second]: [usize; 2]) {
        let first_piece = self.take_piece(first);
        let second_piece = self.take_piece(second);
        self.put_piece(first, second_piece);
        self.put_piece(second, first_piece);
    }
}
