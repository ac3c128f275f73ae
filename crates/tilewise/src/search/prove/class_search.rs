//! Searches one board class: splits it until the pieces fit the memory, and then lists the terms of
//! each piece and runs branch and bound on them.

use super::adding::AddingScratch;
use super::board_class::{BoardClass, MAX_PROOF_CELLS, SymbolSet};
use super::branch::{Branch, OnSurvivor};
use super::merging::MergingSearch;
use super::path_groups::PathGroupFinder;
use super::running_totals::RunningTotals;
use super::scaled_points::{MAX_SCALED_TARGET, ScaledPoints};
use super::symbol_trie::SymbolTrie;
use super::term_listing::{TermCounts, count_terms, list_terms};
use super::term_sort::sort_terms;
use super::terms::Term;
use super::tiers::{Tiers, digit_bits};
use crate::control::Pacer;
use crate::grid::CellId;
use crate::search::boards::{BoardSpace, SymbolId, Symmetries};
use crate::simd::Kernel;
use crate::{Control, Result};

/// A class with more terms is split. They take 320 MB, and their merged lists about twice that.
const MAX_TERMS: u64 = 20 << 20;
/// A tree is given up when it has more nodes, which take 576 MB.
const MAX_TREE_NODES: usize = 12 << 20;

/// A merge pays only where the bound is far above the target, so that much work lies below.
const fn merge_threshold(target: u64) -> u64 {
    target * 11 / 4
}

// A tree must never be made from running totals that were cut off.
const _: () = assert!(merge_threshold(MAX_SCALED_TARGET) < i16::MAX as u64);

/// One thread's memory, which it keeps from one class to the next.
#[derive(Debug, Default)]
pub(super) struct ClassScratch {
    terms: Vec<Term>,
    /// For each depth of the search, the merged terms of its branch.
    merged: [Vec<Term>; MAX_PROOF_CELLS],
    totals: Vec<u16>,
    adding: AddingScratch,
}

/// What to do with a class.
pub(super) enum ClassPlan {
    Search(Box<Tiers>),
    Split(Box<[BoardClass; 2]>),
}

/// Rules out the boards that cannot reach the threshold.
#[derive(Debug)]
pub(super) struct ClassSearcher {
    pub space: BoardSpace,
    pub symmetries: Symmetries,
    pub finder: PathGroupFinder,
    pub points: ScaledPoints,
    /// Terms are merged while their bound is above this. It is below `i16::MAX`, at which
    /// running totals are cut off.
    pub merge_above: u16,
    pub max_terms: u64,
    pub max_tree_nodes: usize,
    pub kernel: Kernel,
}

impl ClassSearcher {
    pub fn new(space: BoardSpace, at_least: u64) -> Result<Self> {
        let finder = PathGroupFinder::new(SymbolTrie::new(&space), &space.adjacency);
        let points = ScaledPoints::new(&space.solver.rules, at_least);
        let merge_above = merge_threshold(points.target.into()) as u16;
        Ok(Self {
            symmetries: Symmetries::of_score(&space),
            space,
            finder,
            points,
            merge_above,
            max_terms: MAX_TERMS,
            max_tree_nodes: MAX_TREE_NODES,
            kernel: Kernel::chosen()?,
        })
    }

    /// Gives `on_survivor` each board of `class` that the bound cannot rule out, or an image of it.
    pub fn search(
        &self,
        class: &BoardClass,
        scratch: &mut ClassScratch,
        control: &Control,
        on_survivor: &mut OnSurvivor,
    ) -> Result<()> {
        control.check()?;
        match self.plan(class) {
            ClassPlan::Search(tiers) => {
                self.search_piece(class, &tiers, scratch, control, on_survivor)
            }
            ClassPlan::Split(halves) => {
                halves.iter().try_for_each(|half| self.search(half, scratch, control, on_survivor))
            }
        }
    }

    /// A class is split if its terms are too many, or their keys too long.
    pub fn plan(&self, class: &BoardClass) -> ClassPlan {
        let counts = self.kernel.run_scalar(
            #[inline(always)]
            || count_terms(&self.finder, class),
        );
        match Tiers::new(&self.space, class, &counts.uses) {
            Some(mut tiers) if counts.total <= self.max_terms || tiers.is_empty() => {
                tiers.skip_mirror_images(class, &self.symmetries);
                ClassPlan::Search(Box::new(tiers))
            }
            _ => ClassPlan::Split(Box::new(self.split(class, &counts))),
        }
    }

    /// Cuts a class in two at the cell that most terms need, so that few terms are in both halves.
    /// One half has the rarer symbols there and one the commoner, with about the same weight in all.
    fn split(&self, class: &BoardClass, counts: &TermCounts) -> [BoardClass; 2] {
        // Where only the keys are at fault, cutting one of the longest digits shortens them soonest.
        let has_room = counts.total <= self.max_terms;
        let length = |cell: CellId| if has_room { digit_bits(class[cell].len()) } else { 0 };
        let cell = class.open_cells().max_by_key(|&cell| (length(cell), counts.uses[cell.index()]));
        let cell = cell.expect("a class of one board is not split");
        let weight = |&symbol: &SymbolId| self.space.symbols[symbol].weight;
        let mut by_weight: Vec<SymbolId> = class[cell].iter().collect();
        by_weight.sort_by_key(weight);
        let total: u64 = by_weight.iter().map(weight).sum();
        let imbalance =
            |&cut: &usize| total.abs_diff(2 * by_weight[..cut].iter().map(weight).sum::<u64>());
        let cut = (1..by_weight.len()).min_by_key(imbalance).expect("the cell has several symbols");
        [&by_weight[..cut], &by_weight[cut..]].map(|kept| {
            let mut half = *class;
            half[cell] = SymbolSet::from_iter(kept.iter().copied());
            half
        })
    }

    /// As [`search`](Self::search), for a class that its plan does not split.
    pub fn search_piece(
        &self,
        class: &BoardClass,
        tiers: &Tiers,
        scratch: &mut ClassScratch,
        control: &Control,
        on_survivor: &mut OnSurvivor,
    ) -> Result<()> {
        let mut branch = Branch::new(tiers, class.first_board(), Pacer::new(control), on_survivor);
        if tiers.is_empty() {
            return branch.survive();
        }
        let ClassScratch { terms, merged, totals, adding } = scratch;
        self.sorted_terms(class, tiers, terms, &mut merged[0]);
        let running_totals = RunningTotals::new(tiers);
        let mut search = MergingSearch { searcher: self, branch, running_totals, totals, adding };
        search.search(terms, tiers.len() - 1, merged)
    }

    /// Fills `terms` with those of `class`. `spare` is written over.
    pub fn sorted_terms(
        &self,
        class: &BoardClass,
        tiers: &Tiers,
        terms: &mut Vec<Term>,
        spare: &mut Vec<Term>,
    ) {
        self.kernel.run_scalar(
            #[inline(always)]
            || list_terms(&self.finder, class, tiers, &self.points, terms),
        );
        if spare.len() < terms.len() {
            spare.resize(terms.len(), Term::default());
        }
        sort_terms(terms, spare, tiers.key_bits());
    }
}
