//! Builds the sum/choice tree in one pass over a class's sorted terms.
//!
//! The terms below any node agree on all the higher tiers, so they are adjacent in the list. Those
//! shared digits are the node's *prefix*. See "The tree" in `docs/proof-method.md`.

use super::scaled_points::ScaledPoints;
use super::terms::{BITS_PER_TIER, LANES, TIERS, Term, TierCell};
use super::tree::{
    ChoiceNode, ChoiceNodeId, ChoiceTree, LaneBounds, MAX_TREE_NODES, NodeLinks, ParentEdge,
};
use crate::grid::members;
use crate::search::boards::Symbols;

/// The lowest bit of each tier of a term.
const LOWEST_BIT_OF_EACH_TIER: Term = 0x1111_1111_1111_1111;

/// For each lane, a mask of that lane alone.
const LANE_MASKS: [LaneBounds; LANES] = {
    let mut masks = [[0; LANES]; LANES];
    let mut lane = 0;
    while lane < LANES {
        masks[lane][lane] = u16::MAX;
        lane += 1;
    }
    masks
};

/// Replaces `tree` with that of `terms`, and returns a root for each tier. A tier at which no term
/// starts has a root of bound 0.
///
/// `None` if there are too many nodes, or if the bound does not fit 16 bits. If it fits, so does
/// every sum that the search makes later, since fixing a cell and merging only lower it.
pub(super) fn build_tree(
    tree: &mut ChoiceTree,
    terms: &[Term],
    tiers: &[TierCell],
    symbols: &Symbols,
    points: &ScaledPoints,
) -> Option<Vec<ChoiceNode>> {
    let mut tile_lengths = [[0; LANES]; TIERS];
    for (lengths, tier) in tile_lengths.iter_mut().zip(tiers) {
        for (length, &symbol) in lengths.iter_mut().zip(&tier.symbols) {
            *length = symbols[symbol].letters.len() as u8;
        }
    }
    tree.nodes.clear();
    tree.unstored.clear();
    ChoiceTreeBuilder { tree, terms, points, tile_lengths }.build_sum(0, Term::MAX, 0, 0)?;
    let mut roots = vec![ChoiceNode::default(); tiers.len()];
    for root in tree.unstored.drain(..) {
        roots[root.links.edge.tier()] = root;
    }
    Some(roots)
}

/// Each method takes its terms off the front of the list, and leaves its top nodes unstored. Its
/// `letters` are the number that the prefix spells, since a term's points depend on its length.
struct ChoiceTreeBuilder<'a> {
    tree: &'a mut ChoiceTree,
    /// Those that are not in the tree yet.
    terms: &'a [Term],
    points: &'a ScaledPoints,
    /// By tier and lane, the number of letters on the tile: 2 for Qu.
    tile_lengths: [[u8; LANES]; TIERS],
}

impl ChoiceTreeBuilder<'_> {
    /// Builds the sum under `lane` of a parent, from the terms that differ from `prefix` only within
    /// the mask `lower_tiers`. Makes a choice for each tier that they need next. Returns the bound.
    fn build_sum(&mut self, prefix: Term, lower_tiers: Term, lane: u8, letters: u8) -> Option<u16> {
        let mut bound = 0u16;
        while let Some(term) = self.terms.first() {
            let remainder = term ^ prefix;
            if remainder > lower_tiers {
                break;
            }
            let points = if remainder == 0 {
                self.terms = &self.terms[1..];
                self.points.for_length(letters)
            } else {
                let next_tier = remainder.ilog2() as usize / BITS_PER_TIER;
                self.build_choice(prefix, next_tier, lane, letters)?
            };
            bound = bound.checked_add(points)?;
        }
        (self.tree.nodes.len() <= MAX_TREE_NODES).then_some(bound)
    }

    /// Builds the choice for the terms that need `tier` next after `prefix`. Returns its best bound.
    #[inline(always)]
    fn build_choice(
        &mut self,
        prefix: Term,
        tier: usize,
        parent_lane: u8,
        letters: u8,
    ) -> Option<u16> {
        let shift = BITS_PER_TIER * tier;
        // A term that belongs to a later node differs from the prefix in a higher tier.
        let lane_in_this_node = |term: &Term| {
            let lane = (term ^ prefix) >> shift;
            (lane < LANES as Term).then_some(lane)
        };
        let has_one_term = self.terms.get(1).and_then(lane_in_this_node).is_none();
        if has_one_term {
            return Some(self.build_chain(prefix, parent_lane, letters));
        }
        let start = self.tree.unstored.len();
        let lower_tiers = (1 << shift) - 1;
        let mut bounds = [0; LANES];
        let mut best = 0;
        while let Some(lane) = self.terms.first().and_then(lane_in_this_node) {
            let letters = letters + self.tile_lengths[tier][lane as usize];
            let bound = self.build_sum(prefix | lane << shift, lower_tiers, lane as u8, letters)?;
            bounds[lane as usize] = bound;
            best = best.max(bound);
        }
        let links = self.tree.store_children(start, ParentEdge::new(parent_lane.into(), tier));
        self.tree.unstored.push(ChoiceNode { bounds, links, best });
        Some(best)
    }

    /// A faster [`build_choice`](Self::build_choice) for a term that is alone, as most are by their
    /// last tiers. It makes a chain with a node for each tier that is left, from the bottom up.
    #[inline(always)]
    fn build_chain(&mut self, prefix: Term, parent_lane: u8, mut letters: u8) -> u16 {
        let remainder = self.terms[0] ^ prefix;
        self.terms = &self.terms[1..];
        let lane_of = |tier: usize| (remainder >> (BITS_PER_TIER * tier)) as usize % LANES;
        let lowest_tier = |tier_bits: Term| tier_bits.trailing_zeros() as usize / BITS_PER_TIER;
        // One bit for each tier whose digit is not 0.
        let mut tiers_left = (remainder | remainder >> 1 | remainder >> 2 | remainder >> 3)
            & LOWEST_BIT_OF_EACH_TIER;
        for bit in members(tiers_left) {
            let tier = bit / BITS_PER_TIER;
            letters += self.tile_lengths[tier][lane_of(tier)];
        }
        let points = self.points.for_length(letters);
        let mut child_count = 0;
        loop {
            let tier = lowest_tier(tiers_left);
            tiers_left &= tiers_left - 1;
            let bounds = LANE_MASKS[lane_of(tier)].map(|mask| mask & points);
            // The only child, if there is one, is the node that was stored last.
            let first_child = ChoiceNodeId(self.tree.nodes.len() as u32 - u32::from(child_count));
            let node_under = |parent_lane: usize| {
                let edge = ParentEdge::new(parent_lane, tier);
                let links = NodeLinks { first_child, child_count, edge };
                ChoiceNode { bounds, links, best: points }
            };
            if tiers_left == 0 {
                self.tree.unstored.push(node_under(parent_lane.into()));
                return points;
            }
            self.tree.nodes.push(node_under(lane_of(lowest_tier(tiers_left))));
            child_count = 1;
        }
    }
}
