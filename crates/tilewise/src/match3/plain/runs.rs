//! Runs, and the swaps that are legal.

use super::{CellSet, PlainBoard};
use crate::match3::square::NO_COLOR;

/// Three or more tiles of one colour, side by side. Locked tiles count.
pub(super) struct Run {
    pub is_across: bool,
    pub cells: CellSet,
}

impl PlainBoard<'_> {
    pub(super) fn runs(&self) -> Vec<Run> {
        let cells = self.squares.len();
        let width = self.spec.size.columns();
        let rows = (0..cells).step_by(width).map(|first| (true, (first..first + width).step_by(1)));
        let columns = (0..width).map(|first| (false, (first..cells).step_by(width)));
        let mut runs = Vec::new();
        for (is_across, line) in rows.chain(columns) {
            let line: Vec<usize> = line.collect();
            for alike in line.chunk_by(|&cell, &next| self.at(cell).color == self.at(next).color) {
                if alike.len() >= 3 && self.at(alike[0]).color != NO_COLOR {
                    runs.push(Run { is_across, cells: alike.iter().copied().collect() });
                }
            }
        }
        runs
    }
}

/// A game takes its legal swaps from the planes, so only the tests ask here.
#[cfg(test)]
impl PlainBoard<'_> {
    pub fn has_run(&self) -> bool {
        !self.runs().is_empty()
    }

    /// The legal swaps across, and then those down.
    pub fn legal_swaps(&mut self) -> Vec<[usize; 2]> {
        let cells = self.squares.len();
        let width = self.spec.size.columns();
        let across = (0..cells).filter(|cell| (cell + 1) % width != 0).map(|cell| [cell, cell + 1]);
        let down = (width..cells).map(|cell| [cell - width, cell]);
        across.chain(down).filter(|&swap| self.is_legal(swap)).collect()
    }

    fn is_legal(&mut self, swap: [usize; 2]) -> bool {
        let squares = swap.map(|cell| self.at(cell));
        if !squares.iter().all(|square| square.can_move()) {
            return false;
        }
        self.exchange(swap);
        let makes_run = self.has_run();
        self.exchange(swap);
        let has_color_bomb =
            squares.iter().any(|square| square.special == Some(crate::match3::Special::ColorBomb));
        makes_run
            || squares.iter().all(|square| square.special.is_some())
            || (has_color_bomb && squares.iter().all(|square| square.has_tile()))
    }
}
