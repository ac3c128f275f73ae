//! Branch and bound on a class's tree: fix the highest open tier, bound the rest, and drop the
//! branches that fall short of the target.
//!
//! Fixing a tier frees the children under its lane, which join the other nodes of their own tiers.
//! Near the top of the search they are *merged* with those, which tightens the bound for all the
//! work below. Further down, their bounds are only *added*, which is much cheaper. See "Branch and
//! bound" in `docs/proof-method.md`.

use super::board_class::MAX_PROOF_CELLS;
use super::class_search::{ClassScratch, ClassSearcher};
use super::terms::{LANES, TIERS, TierCell};
use super::tree::{
    ChoiceNode, ChoiceTree, LaneBounds, MAX_TREE_NODES, NodeLinks, add_bounds, best_bound,
};
use crate::control::Pacer;
use crate::grid::members;
use crate::search::boards::SymbolId;
use crate::{Control, Result};

/// More than the children of any one node.
const ROOM_FOR_CHILDREN: usize = 256;
/// The work of fixing a tier apart from its nodes, in the pacer's steps.
const STEPS_PER_TIER: usize = 16;

/// Takes each board that the bound cannot rule out.
pub(super) type OnSurvivor<'a> = dyn FnMut(&[SymbolId]) -> Result<()> + 'a;

/// Some lanes of a tier, a bit for each.
type LaneBits = u64;

/// The memory of the search by adding.
#[derive(Debug, Default)]
pub(super) struct BranchingStacks {
    /// For each open tier, the nodes that await its symbol. Only their children matter here, since
    /// their own bounds are in the tier's total.
    awaiting: [Vec<NodeLinks>; TIERS],
    /// One for each depth of the search.
    expansions: Vec<TierExpansion>,
}

/// What fixing one tier leads to, for all its lanes at once.
#[derive(Debug, Clone, Default)]
struct TierExpansion {
    /// By lane and then by lower tier, the total bounds of the nodes that would await that tier.
    totals: [[LaneBounds; TIERS]; LANES],
    /// Starts with the freed nodes, of all lanes, that have children of their own.
    freed: Vec<NodeLinks>,
}

/// The outlook of each branch of a [`TierExpansion`].
struct BranchBounds {
    /// By lane, the points of the terms that end at this tier.
    gained: LaneBounds,
    /// By lane, the bound of the whole branch. It is worked out only for the lanes that are asked for.
    bounds: LaneBounds,
    /// The number of entries of [`TierExpansion::freed`] that are in use.
    freed_count: usize,
}

/// The search of one tree. In its methods, `earned` is the points of the terms that the fixed tiers
/// have completed, and the tier to fix is the last of those that are passed in.
pub(super) struct BranchAndBound<'a> {
    searcher: &'a ClassSearcher,
    tiers: &'a [TierCell],
    tree: &'a mut ChoiceTree,
    awaiting: &'a mut [Vec<NodeLinks>; TIERS],
    pacer: Pacer<'a>,
    /// The symbols of the fixed cells.
    board: [SymbolId; MAX_PROOF_CELLS],
    on_survivor: &'a mut OnSurvivor<'a>,
}

impl BranchAndBound<'_> {
    /// Searches the tree in `scratch`, which has a root for each of `tiers`.
    pub fn run(
        searcher: &ClassSearcher,
        tiers: &[TierCell],
        roots: &[ChoiceNode],
        scratch: &mut ClassScratch,
        control: &Control,
        on_survivor: &mut OnSurvivor,
    ) -> Result<()> {
        let BranchingStacks { awaiting, expansions } = &mut scratch.stacks;
        expansions.resize_with(TIERS, TierExpansion::default);
        let mut search = BranchAndBound {
            searcher,
            tiers,
            tree: &mut scratch.tree,
            awaiting,
            pacer: Pacer::new(control),
            board: [SymbolId::EMPTY; MAX_PROOF_CELLS],
            on_survivor,
        };
        search.branch_by_merging(0, roots, expansions)
    }

    fn fix(&mut self, tier: usize, lane: usize) {
        let TierCell { cell, symbols } = &self.tiers[tier];
        self.board[cell.index()] = symbols[lane];
    }

    /// Searches on from a state in which each open tier has one root.
    fn branch_by_merging(
        &mut self,
        earned: u16,
        roots: &[ChoiceNode],
        expansions: &mut [TierExpansion],
    ) -> Result<()> {
        let target = self.searcher.points.target;
        let bound = earned + roots.iter().map(|root| root.best).sum::<u16>();
        if bound < target {
            return Ok(());
        }
        let tier = roots.len() - 1;
        let node_count = self.tree.nodes.len();
        if bound <= self.searcher.merge_above || tier == 0 || node_count > MAX_TREE_NODES {
            return self.start_adding(earned, bound, roots, expansions);
        }
        let top = &roots[tier];
        let mut merged = [ChoiceNode::default(); TIERS];
        for lane in 1..self.tiers[tier].symbols.len() {
            if bound - top.best + top.bounds[lane] < target {
                continue;
            }
            self.fix(tier, lane);
            merged[..tier].copy_from_slice(&roots[..tier]);
            let gained = merge_lane_into_roots(self.tree, top, lane, &mut merged);
            self.pacer.spend(1 + self.tree.nodes.len() - node_count)?;
            self.branch_by_merging(earned + gained, &merged[..tier], expansions)?;
            // The nodes that the merges made belong to this branch alone.
            self.tree.nodes.truncate(node_count);
        }
        Ok(())
    }

    /// Passes from merging to adding, for the rest of this branch.
    fn start_adding(
        &mut self,
        earned: u16,
        bound: u16,
        roots: &[ChoiceNode],
        expansions: &mut [TierExpansion],
    ) -> Result<()> {
        let mut totals = [[0; LANES]; TIERS];
        for (tier, root) in roots.iter().enumerate() {
            totals[tier] = root.bounds;
            self.awaiting[tier].clear();
            self.awaiting[tier].push(root.links);
        }
        self.branch_by_adding(earned, bound, &totals[..roots.len()], expansions)
    }

    /// Searches on from a state in which `totals` has, for each open tier, the added bounds of the
    /// nodes that await it. `bound` is `earned` plus the best of each total.
    fn branch_by_adding(
        &mut self,
        earned: u16,
        bound: u16,
        totals: &[LaneBounds],
        expansions: &mut [TierExpansion],
    ) -> Result<()> {
        let target = self.searcher.points.target;
        let tier = totals.len() - 1;
        let lane_count = self.tiers[tier].symbols.len();
        let bound_of_other_tiers = bound - best_bound(&totals[tier]);
        let needed = target.saturating_sub(bound_of_other_tiers);
        let viable = lanes_reaching(needed, &totals[tier], lane_count);
        if tier == 0 {
            for lane in members(viable) {
                self.fix(tier, lane);
                (self.on_survivor)(&self.board[..self.tiers.len()])?;
            }
            return Ok(());
        }
        let (expansion, deeper) = expansions.split_first_mut().expect("there is one for each tier");
        let branches = self.searcher.kernel.run_scalar(
            #[inline(always)]
            || self.expand(earned, totals, viable, expansion),
        );
        self.pacer.spend(STEPS_PER_TIER + branches.freed_count)?;
        for lane in members(viable) {
            let bound = branches.bounds[lane];
            if bound < target {
                continue;
            }
            self.fix(tier, lane);
            let old_lengths: [usize; TIERS] = std::array::from_fn(|at| self.awaiting[at].len());
            for &node in &expansion.freed[..branches.freed_count] {
                if node.edge.parent_lane() == lane {
                    self.awaiting[node.edge.tier()].push(node);
                }
            }
            let earned = earned + branches.gained[lane];
            self.branch_by_adding(earned, bound, &expansion.totals[lane][..tier], deeper)?;
            for (awaiting, &length) in self.awaiting[..tier].iter_mut().zip(&old_lengths) {
                awaiting.truncate(length);
            }
        }
        Ok(())
    }

    /// Fills in `expansion` for the last tier of `totals`, and bounds its `viable` lanes. One pass
    /// over the children of the awaiting nodes serves every lane. Most of a proof's time is spent here.
    #[inline(always)]
    fn expand(
        &self,
        earned: u16,
        totals: &[LaneBounds],
        viable: LaneBits,
        expansion: &mut TierExpansion,
    ) -> BranchBounds {
        let tier = totals.len() - 1;
        let lane_count = self.tiers[tier].symbols.len();
        for totals_of_lane in &mut expansion.totals[1..lane_count] {
            totals_of_lane[..tier].copy_from_slice(&totals[..tier]);
        }
        // A lane's bound, less the bounds of its children, is the points of the terms that end in it.
        let mut gained = totals[tier];
        let mut freed_count = 0;
        for &parent in &self.awaiting[tier] {
            if expansion.freed.len() < freed_count + ROOM_FOR_CHILDREN {
                expansion.freed.resize(2 * freed_count + ROOM_FOR_CHILDREN, NodeLinks::default());
            }
            for child in self.tree.children(parent) {
                let edge = child.links.edge;
                let total = &mut expansion.totals[edge.parent_lane()][edge.tier()];
                *total = add_bounds(total, &child.bounds);
                gained[edge.parent_lane()] -= child.best;
                // A leaf is written too, and then overwritten, since that branch is hard to predict.
                expansion.freed[freed_count] = child.links;
                freed_count += usize::from(child.links.has_children());
            }
        }
        let mut bounds = [0; LANES];
        for lane in members(viable) {
            let of_open_tiers: u16 = expansion.totals[lane][..tier].iter().map(best_bound).sum();
            bounds[lane] = earned + gained[lane] + of_open_tiers;
        }
        BranchBounds { gained, bounds, freed_count }
    }
}

/// Merges each child under one lane of `top` into the root of its own tier. Returns the points of
/// the terms that end in that lane.
pub(super) fn merge_lane_into_roots(
    tree: &mut ChoiceTree,
    top: &ChoiceNode,
    lane: usize,
    roots: &mut [ChoiceNode],
) -> u16 {
    let mut gained = top.bounds[lane];
    for place in top.links.child_places() {
        let child = tree.nodes[place];
        if child.links.edge.parent_lane() == lane {
            gained -= child.best;
            let root = &mut roots[child.links.edge.tier()];
            *root = tree.merge(&child, root);
        }
    }
    gained
}

/// The lanes from 1 to below `lane_count` whose bound is at least `needed`.
#[inline(always)]
fn lanes_reaching(needed: u16, bounds: &LaneBounds, lane_count: usize) -> LaneBits {
    let reaching: LaneBits =
        (0..LANES).map(|lane| LaneBits::from(bounds[lane] >= needed) << lane).sum();
    let with_a_symbol = (1 << lane_count) - 2;
    reaching & with_a_symbol
}
