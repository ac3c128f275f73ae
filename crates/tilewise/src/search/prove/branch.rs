//! What the two parts of branch and bound, `merging` and `adding`, both know of a branch.

use std::ops::Range;

use super::board_class::{MAX_PROOF_CELLS, MAX_SYMBOLS_PER_CELL};
use super::tiers::{Tier, Tiers};
use super::tree::TotalledTerms;
use crate::Result;
use crate::control::Pacer;
use crate::search::boards::SymbolId;

/// Takes each board that the bound cannot rule out.
pub(super) type OnSurvivor<'a> = dyn FnMut(&[SymbolId]) -> Result<()> + 'a;

/// The lanes that the search has fixed so far, and where the boards that it completes go.
pub(super) struct Branch<'a> {
    pub tiers: &'a Tiers,
    pub pacer: Pacer<'a>,
    /// By tier.
    lanes: [usize; MAX_PROOF_CELLS],
    board: Vec<SymbolId>,
    on_survivor: &'a mut OnSurvivor<'a>,
}

impl<'a> Branch<'a> {
    /// `board` has the symbols of the cells that have no tier.
    pub fn new(
        tiers: &'a Tiers,
        board: Vec<SymbolId>,
        pacer: Pacer<'a>,
        on_survivor: &'a mut OnSurvivor<'a>,
    ) -> Self {
        Self { tiers, pacer, lanes: [0; MAX_PROOF_CELLS], board, on_survivor }
    }

    /// The lanes to try in `tier`, once those above it are fixed.
    #[inline(always)]
    pub fn lanes_to_try(&self, tier: usize) -> Range<usize> {
        let Tier { mirrors, symbols, .. } = &self.tiers[tier];
        mirrors.iter().map(|&mirror| self.lanes[mirror]).max().unwrap_or(1)..symbols.len()
    }

    #[inline(always)]
    pub fn fix(&mut self, tier: usize, lane: usize) {
        self.lanes[tier] = lane;
    }

    /// Hands on the board, once every tier is fixed.
    pub fn survive(&mut self) -> Result<()> {
        for (tier, &lane) in self.tiers.iter().zip(&self.lanes) {
            self.board[tier.cell.index()] = tier.symbols[lane];
        }
        (self.on_survivor)(&self.board)
    }
}

/// How a sorted list divides among the lanes of its highest tier. Lane 0 has the terms that avoid it.
pub(super) struct TopTier {
    pub number: usize,
    /// By lane, the place of its first term, and after those the end of the list.
    starts: [usize; MAX_SYMBOLS_PER_CELL + 2],
    /// By lane, the bound of its terms.
    pub bounds: [u16; MAX_SYMBOLS_PER_CELL + 1],
}

impl TopTier {
    #[inline(always)]
    pub fn new(number: usize, tier: &Tier, list: TotalledTerms) -> Self {
        let start_of = |lane| list.terms.partition_point(|term| tier.lane_of(term.key) < lane);
        let mut top = Self { number, starts: std::array::from_fn(start_of), bounds: [0; _] };
        for lane in 0..tier.symbols.len() {
            for &total in &list.totals[top.places(lane..lane + 1)] {
                top.bounds[lane] = top.bounds[lane].max(total);
            }
        }
        top
    }

    /// The places in the list of the terms of some lanes.
    #[inline(always)]
    pub fn places(&self, lanes: Range<usize>) -> Range<usize> {
        self.starts[lanes.start]..self.starts[lanes.end]
    }

    /// The bound of the branch that fixes `lane`.
    pub fn bound_with(&self, lane: usize) -> u16 {
        self.bounds[0] + self.bounds[lane]
    }
}
