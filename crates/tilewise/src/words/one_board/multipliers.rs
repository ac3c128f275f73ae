//! A board's multipliers, in a form that scores a path quickly.

use super::backtracking::Anchor;
use crate::grid::CellId;
use crate::letters::LetterGrid;
use crate::words::scoring::{Scoring, multiplier_at};
use crate::{Grid, Multiplier};

pub(super) struct Multipliers<'a> {
    pub grid: &'a Grid,
    /// The cells that have a multiplier, in reading order.
    pub cells: Vec<CellId>,
    /// The same cells, by the id of their spelling.
    pub cells_by_spelling: Vec<Vec<CellId>>,
    by_cell: Vec<Factors>,
}

/// What a cell does to the points of a path.
#[derive(Clone, Copy)]
struct Factors {
    /// The number of letters on the tile. A tile that has too many for this is on no word's path.
    letters: u16,
    letter_factor: u8,
    word_factor: u8,
}

impl<'a> Multipliers<'a> {
    /// The multipliers of `grid`, if it has any.
    pub fn new(grid: &'a Grid, board: &LetterGrid) -> Option<Self> {
        if !grid.tiles.has_multipliers() {
            return None;
        }
        let mut cells = Vec::new();
        let mut cells_by_spelling = vec![Vec::new(); board.spellings().len()];
        let mut by_cell = Vec::with_capacity(board.len());
        for cell in CellId::all(board.len()) {
            let multiplier = multiplier_at(grid, cell);
            if multiplier.is_some() {
                cells.push(cell);
                cells_by_spelling[board.id_at(cell).index()].push(cell);
            }
            let (letter_factor, word_factor) = multiplier.map_or((1, 1), Multiplier::factors);
            by_cell.push(Factors {
                letters: board.spelling(cell).len() as u16,
                letter_factor: letter_factor as u8,
                word_factor: word_factor as u8,
            });
        }
        Some(Self { grid, cells, cells_by_spelling, by_cell })
    }

    /// The points of a word whose letters have these `values`, on a path that is given from its
    /// last cell. `None` if they overflow.
    #[inline]
    pub fn points(
        &self,
        scoring: &Scoring,
        values: &[u64],
        reversed: impl Iterator<Item = CellId>,
    ) -> Option<u64> {
        let mut end = values.len();
        let mut sum = 0;
        let mut product = 1u64;
        for cell in reversed {
            let Factors { letters, letter_factor, word_factor } = self.by_cell[cell.index()];
            let start = end - usize::from(letters);
            let value = if letters == 1 { values[start] } else { values[start..end].iter().sum() };
            sum += u64::from(letter_factor) * value;
            product = product.checked_mul(word_factor.into())?;
            end = start;
        }
        product.checked_mul(sum)?.checked_add(scoring.length_points(values.len()))
    }

    /// The least anchor on a multiplier, for a word of `length` letters on a path that is given
    /// from its last cell.
    #[inline]
    pub fn first_anchor(
        &self,
        length: usize,
        reversed: impl Iterator<Item = CellId>,
    ) -> Option<Anchor> {
        let mut position = length;
        let anchors = reversed.filter_map(|cell| {
            let Factors { letters, letter_factor, word_factor } = self.by_cell[cell.index()];
            position -= usize::from(letters);
            (letter_factor > 1 || word_factor > 1).then_some(Anchor { cell, position })
        });
        anchors.min()
    }
}
