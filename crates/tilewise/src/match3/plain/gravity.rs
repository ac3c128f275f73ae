//! The rest of a wave: pieces fall, new ones enter, and some may slide.

use super::PlainBoard;
use crate::match3::chance::Chance;
use crate::match3::goal::GoalKind;
use crate::match3::level::Gravity;
use crate::match3::{Event, Square};

/// Some cells of one column, from the top down, within which pieces fall freely.
struct Shaft {
    cells: Vec<usize>,
    /// Whether something above it keeps new tiles out.
    is_covered: bool,
}

impl PlainBoard<'_> {
    pub(super) fn settle(&mut self, chance: &mut dyn Chance) {
        let shafts = self.shafts();
        loop {
            self.fall(&shafts);
            self.refill(&shafts, chance);
            if self.spec.gravity != Gravity::Slide || !self.slide() {
                return;
            }
        }
    }

    /// Holes never part a column. What is fixed does, unless tiles fall through it.
    fn shafts(&self) -> Vec<Shaft> {
        let width = self.spec.size.columns();
        let mut shafts = Vec::new();
        for column in 0..width {
            let mut shaft = Shaft { cells: Vec::new(), is_covered: false };
            for cell in (column..self.squares.len()).step_by(width) {
                match self.squares[cell] {
                    Some(square) if !square.is_fixed() => shaft.cells.push(cell),
                    Some(_) if self.spec.gravity != Gravity::Through => {
                        let below = Shaft { cells: Vec::new(), is_covered: true };
                        shafts.push(std::mem::replace(&mut shaft, below));
                    }
                    _ => {}
                }
            }
            shafts.push(shaft);
        }
        shafts
    }

    /// In each shaft, the pieces come to lie on the lowest cells.
    fn fall(&mut self, shafts: &[Shaft]) {
        let mut moves = Vec::new();
        for shaft in shafts {
            let lowest_first = shaft.cells.iter().rev().copied();
            let pieces = lowest_first.clone().filter(|&cell| self.at(cell).can_move());
            moves.extend(pieces.zip(lowest_first).filter(|(from, to)| from != to));
        }
        self.move_pieces(&moves);
    }

    /// Fills the empty cells of each shaft that is open to the top.
    fn refill(&mut self, shafts: &[Shaft], chance: &mut dyn Chance) {
        let mut empty_cells = Vec::new();
        let mut entrances = Vec::new();
        for shaft in shafts.iter().filter(|shaft| !shaft.is_covered) {
            let mut empty =
                shaft.cells.iter().copied().filter(|&cell| self.at(cell).is_empty()).peekable();
            entrances.extend(empty.peek().copied().filter(|&top| self.spec.routes.leads_out(top)));
            empty_cells.extend(empty);
        }
        if empty_cells.is_empty() {
            return;
        }
        empty_cells.sort_unstable();
        entrances.sort_unstable();

        let on_board = self.cells_where(|square| square.ingredient).len() as u64;
        let is_due = self.spec.is_ingredient_due(on_board, self.counts.get(GoalKind::Ingredients));
        let ingredient_cell = (is_due && !entrances.is_empty()).then(|| chance.cell(&entrances));
        let mut tiles = Vec::new();
        for &cell in &empty_cells {
            let tile = match ingredient_cell == Some(cell) {
                true => Square { ingredient: true, ..Square::default() },
                false => Square { color: chance.color(), ..Square::default() },
            };
            self.put_piece(cell, tile);
            tiles.push(tile);
        }
        self.events.push(Event::Refill { cells: self.cell_list(&empty_cells), tiles });
    }

    /// After a fall and a refill, nothing can reach an empty cell from above. So each takes the piece
    /// above it to the left or, failing that, to the right. Returns whether any did.
    fn slide(&mut self) -> bool {
        let mut moves: Vec<(usize, usize)> = Vec::new();
        for across in [-1, 1] {
            for target in self.cells_where(Square::is_empty) {
                let Some(source) = self.spec.step(target, -1, across) else { continue };
                let is_spoken_for = moves.iter().any(|&(from, to)| from == source || to == target);
                if self.at(source).can_move() && !is_spoken_for {
                    moves.push((source, target));
                }
            }
        }
        self.move_pieces(&moves);
        !moves.is_empty()
    }

    /// Moves pieces all at once, each from the first cell of a pair to the second.
    fn move_pieces(&mut self, moves: &[(usize, usize)]) {
        if moves.is_empty() {
            return;
        }
        let pieces: Vec<Square> = moves.iter().map(|&(from, _)| self.take_piece(from)).collect();
        for (&(_, to), piece) in moves.iter().zip(pieces) {
            self.put_piece(to, piece);
        }
        let moves = moves.iter().map(|&(from, to)| [self.cell(from), self.cell(to)]).collect();
        self.events.push(Event::Fall { moves });
    }
}
