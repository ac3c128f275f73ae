//! Branch and bound on a class's terms: fix the highest open tier, bound the rest, and drop the
//! branches that fall short of the target.
//!
//! Near the top of the search, each branch *merges* its terms into a list of its own, which tightens
//! the bound for all the work below. Further down, `adding` takes over, which is much cheaper. See
//! "Branch and bound" in `docs/proof-method.md`.

use std::ops::Range;

use super::adding::{AddingScratch, AddingSearch};
use super::board_class::{MAX_PROOF_CELLS, MAX_SYMBOLS_PER_CELL};
use super::class_search::ClassSearcher;
use super::running_totals::RunningTotals;
use super::terms::{Term, merge_terms};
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

/// The search near its top, where each branch has a list of terms.
pub(super) struct MergingSearch<'a, 'b> {
    pub searcher: &'a ClassSearcher,
    pub branch: Branch<'b>,
    pub running_totals: RunningTotals,
    /// The running totals of the latest list.
    pub totals: &'a mut Vec<u16>,
    pub adding: &'a mut AddingScratch,
}

impl MergingSearch<'_, '_> {
    /// Searches the sorted `terms`, whose highest open tier is `number`. `buffers` are for the lists
    /// of the branches below, one for each depth.
    pub fn search(
        &mut self,
        terms: &[Term],
        number: usize,
        buffers: &mut [Vec<Term>],
    ) -> Result<()> {
        let ClassSearcher { kernel, points, merge_above, .. } = self.searcher;
        let tier = &self.branch.tiers[number];
        self.branch.pacer.spend(1 + terms.len())?;
        if self.totals.len() < terms.len() {
            self.totals.resize(terms.len(), 0);
        }
        let totals = &mut self.totals[..terms.len()];
        let top = kernel.run_with_eight_lanes(
            #[inline(always)]
            |lanes| {
                self.running_totals.write(lanes, terms, tier.key_of(1), totals);
                TopTier::new(number, tier, TotalledTerms { terms, totals })
            },
        );
        let mut lanes = self.branch.lanes_to_try(number);
        while !lanes.is_empty() && top.bound_with(lanes.end - 1) < points.target {
            lanes.end -= 1;
        }

        // The later lanes have the rarer symbols, and so the lower bounds.
        let last_to_merge = lanes.clone().rfind(|&lane| top.bound_with(lane) > *merge_above);
        let to_add = last_to_merge.map_or(lanes.start, |lane| lane + 1)..lanes.end;
        if !to_add.is_empty() {
            let list = TotalledTerms { terms, totals };
            let first_to_add = to_add.start;
            // If the tree outgrows its memory, its lanes are merged too. A board may survive twice.
            if AddingSearch::run(self.searcher, &mut self.branch, list, &top, to_add, self.adding)?
            {
                lanes.end = first_to_add;
            }
        }

        let (buffer, deeper) = buffers.split_first_mut().expect("there is one for each tier");
        for lane in lanes {
            if top.bound_with(lane) < points.target {
                continue;
            }
            self.branch.fix(number, lane);
            if number == 0 {
                self.branch.survive()?;
                continue;
            }
            let avoiding = &terms[top.places(0..1)];
            let needing = &terms[top.places(lane..lane + 1)];
            let merged = merge_terms(avoiding, needing, tier, lane, buffer);
            self.search(merged, number - 1, deeper)?;
        }
        Ok(())
    }
}
