//! Searches one board class: builds its tree, or splits the class if that is too large, and then
//! runs branch and bound.

use super::board_class::{BoardClass, SymbolSet};
use super::branch_and_bound::{BranchAndBound, BranchingStacks, OnSurvivor};
use super::path_groups::PathGroupFinder;
use super::scaled_points::ScaledPoints;
use super::terms::{Term, TierCell, assign_tiers, list_terms};
use super::tree::{ChoiceNode, ChoiceTree};
use super::tree_builder::build_tree;
use crate::search::boards::{BoardSpace, SymbolId, Symbols};
use crate::simd::Kernel;
use crate::{Control, Result};

/// A class with more terms is split, which bounds the memory.
const MAX_TERMS: usize = 10 << 20;
/// On a board of up to this many cells, too little work lies under a choice to repay a merge.
const MAX_CELLS_WITHOUT_MERGING: usize = 12;

/// One thread's memory, which it keeps from one class to the next.
#[derive(Debug, Default)]
pub(super) struct ClassScratch {
    pub terms: Vec<Term>,
    pub tree: ChoiceTree,
    pub stacks: BranchingStacks,
}

/// The part of a class's tree that is not in the scratch. Both lists are by tier.
pub(super) struct ClassRoots {
    pub tiers: Vec<TierCell>,
    pub roots: Vec<ChoiceNode>,
}

/// Rules out the boards that cannot reach the threshold. Its methods must be given its own space.
#[derive(Debug)]
pub(super) struct ClassSearcher {
    finder: PathGroupFinder,
    pub points: ScaledPoints,
    /// Trees are merged while their bound is above this.
    pub merge_above: u16,
    pub max_terms: usize,
    pub kernel: Kernel,
}

impl ClassSearcher {
    pub fn new(space: &BoardSpace, finder: PathGroupFinder, points: ScaledPoints) -> Result<Self> {
        // A merge pays only where the bound is far above the target, so that much work lies below.
        let merge_above = if space.cell_count() > MAX_CELLS_WITHOUT_MERGING {
            points.target * 5 / 2
        } else {
            u16::MAX
        };
        Ok(Self { finder, points, merge_above, max_terms: MAX_TERMS, kernel: Kernel::chosen()? })
    }

    /// Gives `on_survivor` each board of `class` that the bound cannot rule out.
    pub fn search(
        &self,
        space: &BoardSpace,
        class: &BoardClass,
        scratch: &mut ClassScratch,
        control: &Control,
        on_survivor: &mut OnSurvivor,
    ) -> Result<()> {
        control.check()?;
        if let Some(board) = class.only_board() {
            return on_survivor(&board);
        }
        if let Some(ClassRoots { tiers, roots }) = self.build(space, class, scratch) {
            return BranchAndBound::run(self, &tiers, &roots, scratch, control, on_survivor);
        }
        for half in split(class, &space.symbols) {
            self.search(space, &half, scratch, control, on_survivor)?;
        }
        Ok(())
    }

    /// Builds the tree of a class in `scratch`, unless it is too large.
    pub fn build(
        &self,
        space: &BoardSpace,
        class: &BoardClass,
        scratch: &mut ClassScratch,
    ) -> Option<ClassRoots> {
        let ClassScratch { terms, tree, .. } = scratch;
        let tiers = self.kernel.run_scalar(
            #[inline(always)]
            || {
                let tiers = assign_tiers(&self.finder, class, space.cell_count(), self.max_terms)?;
                list_terms(&self.finder, class, &tiers, terms);
                Some(tiers)
            },
        )?;
        let roots = build_tree(tree, terms, &tiers, &space.symbols, &self.points)?;
        Some(ClassRoots { tiers, roots })
    }
}

/// Cuts a class in two at its widest cell: one half has the rarer symbols, and one the commoner.
fn split(class: &BoardClass, symbols: &Symbols) -> [BoardClass; 2] {
    let cell = class.widest_cell();
    let mut by_weight: Vec<SymbolId> = class[cell].iter().collect();
    by_weight.sort_by_key(|&symbol| symbols[symbol].weight);
    let (rarer, commoner) = by_weight.split_at(by_weight.len() / 2);
    [rarer, commoner].map(|kept| {
        let mut half = *class;
        half[cell] = SymbolSet::from_iter(kept.iter().copied());
        half
    })
}
