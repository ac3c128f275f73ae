//! The lower part of branch and bound, on the tree of one list of terms.
//!
//! Fixing a tier frees the children under its lane, which then await their own columns. The bounds
//! of the nodes that await a column are *added*, lane by lane. See "Adding" in `docs/proof-method.md`.

use std::ops::Range;

use super::board_class::MAX_PROOF_CELLS;
use super::branch::{Branch, TopTier};
use super::class_search::ClassSearcher;
use super::tiers::{EARNED_COLUMN, LANES_PER_COLUMN, MAX_COLUMNS, Tier};
use super::tree::{ChoiceNodeId, ChoiceTree, LaneBounds, ParentEdge, TotalledTerms};
use crate::Result;
use crate::grid::members;

/// The work of fixing a tier apart from its nodes, in the pacer's steps.
const STEPS_PER_TIER: usize = 16;

/// Some lanes of a column, a bit for each.
type LaneBits = u64;

#[derive(PartialEq, Eq)]
pub(super) enum AddingOutcome {
    Done,
    /// The tree grew too large, so some branches are not searched.
    GivenUp,
}

/// One thread's memory for the search by adding.
#[derive(Debug, Default)]
pub(super) struct AddingScratch {
    tree: ChoiceTree,
    /// For each open column, the nodes that await its symbol.
    awaiting: [Vec<ChoiceNodeId>; MAX_COLUMNS],
    /// One for each depth of the search.
    expansions: Vec<Expansion>,
}

/// What fixing one column leads to, for all its lanes at once.
#[derive(Debug)]
struct Expansion {
    /// By lane and then by lower column, the added bounds of the nodes that would await that column.
    added: [LaneBounds; ParentEdge::COUNT],
    /// Starts with the freed nodes, of all lanes, that may have children of their own.
    freed: Vec<(ChoiceNodeId, ParentEdge)>,
    /// The number of entries of `freed` that are in use.
    freed_count: usize,
    /// By lane, the bound of the whole branch.
    bounds: LaneBounds,
}

impl Default for Expansion {
    fn default() -> Self {
        Self { added: [[0; _]; _], freed: Vec::new(), freed_count: 0, bounds: [0; _] }
    }
}

impl Expansion {
    /// The added bounds of the branch of `lane`, for the columns below `tier`.
    #[inline(always)]
    fn added_of(&mut self, lane: usize, tier: &Tier) -> &mut [LaneBounds] {
        &mut self.added[ParentEdge::new(lane, 0).index()..][..tier.columns.start]
    }
}

pub(super) struct AddingSearch<'a, 'b> {
    searcher: &'a ClassSearcher,
    branch: &'a mut Branch<'b>,
    list: TotalledTerms<'a>,
    tree: &'a mut ChoiceTree,
    awaiting: &'a mut [Vec<ChoiceNodeId>; MAX_COLUMNS],
}

impl AddingSearch<'_, '_> {
    /// Searches the branches of some `lanes` of the top tier of `list`.
    pub fn run(
        searcher: &ClassSearcher,
        branch: &mut Branch,
        list: TotalledTerms,
        top: &TopTier,
        lanes: Range<usize>,
        scratch: &mut AddingScratch,
    ) -> Result<AddingOutcome> {
        let AddingScratch { tree, awaiting, expansions } = scratch;
        expansions.resize_with(MAX_PROOF_CELLS, Expansion::default);
        let tiers = branch.tiers;
        let mut search = AddingSearch { searcher, branch, list, tree, awaiting };
        let added = searcher.kernel.run_scalar(
            #[inline(always)]
            || search.plant_roots(top, &lanes),
        );
        let bound = bound_of(&added, &tiers[..=top.number]);
        search.search(top.number, lanes, bound, &added, expansions)?;
        Ok(if search.has_given_up() { AddingOutcome::GivenUp } else { AddingOutcome::Done })
    }

    fn has_given_up(&self) -> bool {
        self.tree.node_count() > self.searcher.max_tree_nodes
    }

    /// Starts a new tree, with a root for each column at which some term starts. Returns their
    /// bounds, by column.
    #[inline(always)]
    fn plant_roots(&mut self, top: &TopTier, lanes: &Range<usize>) -> [LaneBounds; MAX_COLUMNS] {
        let tiers = self.branch.tiers;
        let tier = &tiers[top.number];
        self.tree.clear();
        self.awaiting.iter_mut().for_each(Vec::clear);
        let mut added = [LaneBounds::default(); MAX_COLUMNS];
        for (column, first_lane) in tier.columns.clone().zip([0, LANES_PER_COLUMN]) {
            let in_column = |lane: usize| lane.clamp(first_lane, first_lane + LANES_PER_COLUMN);
            let lanes = in_column(lanes.start)..in_column(lanes.end);
            for lane in lanes.clone() {
                added[column][lane - first_lane] = top.bounds[lane];
            }
            let edge = ParentEdge::new(0, column);
            self.awaiting[column].push(self.tree.push(added[column], edge, top.places(lanes)));
        }
        // The other roots are the children of lane 0, which has the terms that avoid the tier. A node
        // is made for that lane only to find them.
        let edge = ParentEdge::new(0, tier.columns.start);
        let avoiding = self.tree.push(LaneBounds::default(), edge, top.places(0..1));
        let (roots, first) = self.tree.children(avoiding, tier, tiers, self.list);
        for (id, root) in (first.0..).map(ChoiceNodeId).zip(roots) {
            added[root.edge.column()] = root.bounds;
            self.awaiting[root.edge.column()].push(id);
        }
        added
    }

    /// Fixes tier `number` to each of `lanes` in turn. `added` has, for each open column, the added
    /// bounds of the nodes that await it, and `bound` is the bound that those give.
    fn search(
        &mut self,
        number: usize,
        lanes: Range<usize>,
        bound: u16,
        added: &[LaneBounds],
        expansions: &mut [Expansion],
    ) -> Result<()> {
        let target = self.searcher.points.target;
        let tier = &self.branch.tiers[number];
        let needed = target.saturating_sub(bound - best_bound(added, tier));
        let lanes_to_try: LaneBits = (1 << lanes.end) - (1 << lanes.start);
        let (expansion, deeper) = expansions.split_first_mut().expect("there is one for each tier");
        for (column, first_lane) in tier.columns.clone().zip([0, LANES_PER_COLUMN]) {
            let viable = lanes_reaching(needed, &added[column]) & (lanes_to_try >> first_lane);
            if viable == 0 || self.has_given_up() {
                continue;
            }
            if number == 0 {
                for lane in members(viable) {
                    self.branch.fix(number, first_lane + lane);
                    self.branch.survive()?;
                }
                continue;
            }
            self.searcher.kernel.run_scalar(
                #[inline(always)]
                || self.expand(number, column, viable, added, expansion),
            );
            self.branch.pacer.spend(STEPS_PER_TIER + expansion.freed_count)?;
            for lane in members(viable) {
                let bound = expansion.bounds[lane];
                if bound < target {
                    continue;
                }
                self.branch.fix(number, first_lane + lane);
                let old_lengths = self.awaiting.each_ref().map(Vec::len);
                for &(id, edge) in &expansion.freed[..expansion.freed_count] {
                    if edge.parent_lane() == lane {
                        self.awaiting[edge.column()].push(id);
                    }
                }
                let next_lanes = self.branch.lanes_to_try(number - 1);
                self.search(number - 1, next_lanes, bound, expansion.added_of(lane, tier), deeper)?;
                for (awaiting, length) in
                    self.awaiting[..tier.columns.start].iter_mut().zip(old_lengths)
                {
                    awaiting.truncate(length);
                }
            }
        }
        Ok(())
    }

    /// Fills in `expansion` for the `viable` lanes of a column of tier `number`. One pass over the
    /// children of the awaiting nodes serves them all.
    #[inline(always)]
    fn expand(
        &mut self,
        number: usize,
        column: usize,
        viable: LaneBits,
        added: &[LaneBounds],
        expansion: &mut Expansion,
    ) {
        let tiers = self.branch.tiers;
        let tier = &tiers[number];
        for lane in members(viable) {
            expansion.added_of(lane, tier).copy_from_slice(&added[..tier.columns.start]);
        }
        // The commonest symbols come first, and the rest are seldom viable.
        let last_viable = viable.ilog2() as usize;
        let mut freed_count = 0;
        for &parent in &self.awaiting[column] {
            let (children, first) = self.tree.children(parent, tier, tiers, self.list);
            if expansion.freed.len() < freed_count + children.len() {
                expansion.freed.resize(freed_count + children.len(), Default::default());
            }
            for (id, child) in (first.0..).map(ChoiceNodeId).zip(children) {
                if child.edge.parent_lane() > last_viable {
                    break;
                }
                // The added bounds of a lane that is not viable are never read, and may overflow.
                let mut sum = expansion.added[child.edge.index()];
                for (sum, &bound) in sum.iter_mut().zip(&child.bounds) {
                    *sum = sum.wrapping_add(bound);
                }
                expansion.added[child.edge.index()] = sum;
                // A leaf is written too, and then written over, since that branch is hard to predict.
                expansion.freed[freed_count] = (id, child.edge);
                freed_count += usize::from(child.may_have_children());
            }
        }
        expansion.freed_count = freed_count;
        for lane in members(viable) {
            expansion.bounds[lane] = bound_of(expansion.added_of(lane, tier), &tiers[..number]);
        }
    }
}

/// The points that are earned, plus the best lane of each open tier.
#[inline(always)]
fn bound_of(added: &[LaneBounds], open_tiers: &[Tier]) -> u16 {
    let mut bound = added[EARNED_COLUMN][0];
    for tier in open_tiers {
        bound += best_bound(added, tier);
    }
    bound
}

#[inline(always)]
fn best_bound(added: &[LaneBounds], tier: &Tier) -> u16 {
    let first_column = &added[tier.columns.start];
    let last_column = &added[tier.columns.end - 1];
    let mut best = 0;
    for (&first, &last) in first_column.iter().zip(last_column) {
        best = best.max(first.max(last));
    }
    best
}

#[inline(always)]
fn lanes_reaching(needed: u16, bounds: &LaneBounds) -> LaneBits {
    (0..LANES_PER_COLUMN).map(|lane| LaneBits::from(bounds[lane] >= needed) << lane).sum()
}
