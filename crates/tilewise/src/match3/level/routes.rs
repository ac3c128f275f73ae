//! Where pieces could ever go on a level, once all that can be removed is gone.

use std::collections::VecDeque;

use super::{Gravity, LevelSpec};
use crate::match3::Square;

/// The ways out for ingredients.
#[derive(Debug, Clone, Default)]
pub(in crate::match3) struct Routes {
    /// The lowest cell of each column that is no hole. An ingredient leaves there.
    pub feet: Vec<usize>,
    /// For each cell, the least effort that takes an ingredient from it to a foot, if any does.
    pub effort_to_leave: Vec<Option<u32>>,
}

/// A swap takes a move and a run in just the right place, where one run can give several falls.
const FALL_EFFORT: u32 = 1;
const SWAP_EFFORT: u32 = 4;

impl Routes {
    pub(super) fn new(spec: &LevelSpec) -> Self {
        let cells = spec.layout.len();
        let width = spec.size.columns();
        let foot_of =
            |column| (column..cells).step_by(width).rfind(|&cell| spec.layout[cell].is_some());
        let feet: Vec<usize> = (0..width).filter_map(foot_of).collect();

        let mut ways_in: Vec<Vec<(usize, u32)>> = vec![Vec::new(); cells];
        for from in (0..cells).filter(|&cell| spec.is_ever_open(cell)) {
            for to in spec.falls_from(from) {
                ways_in[to].push((from, FALL_EFFORT));
            }
            // The tile that takes an ingredient's cell must make a run there.
            if spec.can_be_in_run(from) {
                for to in spec.beside(from).filter(|&to| spec.is_ever_open(to)) {
                    ways_in[to].push((from, SWAP_EFFORT));
                }
            }
        }
        let mut effort_to_leave = vec![None; cells];
        let open_feet = feet.iter().filter(|&&foot| spec.is_ever_open(foot));
        let mut waiting: VecDeque<(usize, u32)> = open_feet.map(|&foot| (foot, 0)).collect();
        while let Some((cell, effort)) = waiting.pop_front() {
            if effort_to_leave[cell].is_none_or(|known| effort < known) {
                effort_to_leave[cell] = Some(effort);
                waiting.extend(ways_in[cell].iter().map(|&(from, step)| (from, effort + step)));
            }
        }
        Self { feet, effort_to_leave }
    }

    /// Whether an ingredient on `cell` could ever leave.
    pub fn leads_out(&self, cell: usize) -> bool {
        self.effort_to_leave[cell].is_some()
    }
}

impl LevelSpec {
    /// Whether `cell` is neither a hole nor a wall.
    pub(super) fn is_ever_open(&self, cell: usize) -> bool {
        self.layout[cell].is_some_and(|square| !square.wall)
    }

    /// Whether `cell` is one of three such cells side by side.
    pub(super) fn can_be_in_run(&self, cell: usize) -> bool {
        let mut triples =
            [(0, 1), (1, 0)].into_iter().flat_map(|axis| [-2, -1, 0].map(|first| (axis, first)));
        triples.any(|((down, across), first)| {
            let mut cells =
                (first..first + 3).map(|steps| self.step(cell, steps * down, steps * across));
            cells.all(|cell| cell.is_some_and(|cell| self.is_ever_open(cell)))
        })
    }

    /// The first cell at or below `cell` that a falling piece would come to.
    pub(super) fn landing_at_or_below(&self, cell: usize) -> Option<usize> {
        let mut column = (cell..self.layout.len()).step_by(self.size.columns());
        let stops_pieces = |&cell: &usize| match self.gravity {
            Gravity::Through => self.is_ever_open(cell),
            Gravity::Stop | Gravity::Slide => self.layout[cell].is_some(),
        };
        column.find(stops_pieces).filter(|&cell| self.is_ever_open(cell))
    }

    /// The cells to which a piece on `cell` might next fall or slide.
    pub(super) fn falls_from(&self, cell: usize) -> Vec<usize> {
        let mut targets = Vec::from_iter(self.landing_at_or_below(cell + self.size.columns()));
        if self.gravity == Gravity::Slide {
            let diagonals = [-1, 1].into_iter().filter_map(|across| self.step(cell, 1, across));
            let takes_slides =
                |&target: &usize| self.is_ever_open(target) && self.can_be_covered(target);
            targets.extend(diagonals.filter(takes_slides));
        }
        targets
    }

    /// Whether anything fixed could be above `cell`. If not, refills fill it before a piece can slide in.
    fn can_be_covered(&self, cell: usize) -> bool {
        let above = (cell % self.size.columns()..cell).step_by(self.size.columns());
        above.filter_map(|cell| self.layout[cell]).any(Square::is_fixed)
            || self.layout.iter().flatten().any(|square| square.spreader)
    }
}
