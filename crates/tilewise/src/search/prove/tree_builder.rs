//! Builds the sum/choice tree in one pass over a class's sorted terms.
//!
//! The terms below any node agree on all the higher slots, so they are adjacent in the list. Those
//! shared digits are the node's *prefix*. See "The tree" in `docs/proof-method.md`.

use super::scaled_points::ScaledPoints;
use super::terms::{BITS_PER_SLOT, LANES, SLOTS, SlotCell, Term};
use super::tree::{
    ChoiceNode, ChoiceNodeId, ChoiceTree, LaneBounds, MAX_TREE_NODES, NodeLinks, ParentEdge,
};
use crate::grid::members;
use crate::search::boards::Symbols;

/// The lowest bit of each slot of a term.
const LOWEST_BIT_OF_EACH_SLOT: Term = 0x1111_1111_1111_1111;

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

/// Replaces `tree` with that of `terms`, and returns a root for each slot. A slot at which no term
/// starts has a root of bound 0.
///
/// `None` if there are too many nodes, or if the bound does not fit 16 bits. If it fits, so does
/// every sum that the search makes later, since fixing a cell and merging only lower it.
pub(super) fn build_tree(
    tree: &mut ChoiceTree,
    terms: &[Term],
    slots: &[SlotCell],
    symbols: &Symbols,
    points: &ScaledPoints,
) -> Option<Vec<ChoiceNode>> {
    let mut tile_lengths = [[0; LANES]; SLOTS];
    for (lengths, slot) in tile_lengths.iter_mut().zip(slots) {
        for (length, &symbol) in lengths.iter_mut().zip(&slot.symbols) {
            *length = symbols[symbol].letters.len() as u8;
        }
    }
    tree.nodes.clear();
    tree.unstored.clear();
    ChoiceTreeBuilder { tree, terms, points, tile_lengths }.build_sum(0, Term::MAX, 0, 0)?;
    let mut roots = vec![ChoiceNode::default(); slots.len()];
    for root in tree.unstored.drain(..) {
        roots[root.links.edge.slot()] = root;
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
    /// By slot and lane, the number of letters on the tile: 2 for Qu.
    tile_lengths: [[u8; LANES]; SLOTS],
}

impl ChoiceTreeBuilder<'_> {
    /// Builds the sum under `lane` of a parent, from the terms that differ from `prefix` only within
    /// the mask `lower_slots`. Makes a choice for each slot that they need next. Returns the bound.
    fn build_sum(&mut self, prefix: Term, lower_slots: Term, lane: u8, letters: u8) -> Option<u16> {
        let mut bound = 0u16;
        while let Some(term) = self.terms.first() {
            let remainder = term ^ prefix;
            if remainder > lower_slots {
                break;
            }
            let points = if remainder == 0 {
                self.terms = &self.terms[1..];
                self.points.for_length(letters)
            } else {
                let next_slot = remainder.ilog2() as usize / BITS_PER_SLOT;
                self.build_choice(prefix, next_slot, lane, letters)?
            };
            bound = bound.checked_add(points)?;
        }
        (self.tree.nodes.len() <= MAX_TREE_NODES).then_some(bound)
    }

    /// Builds the choice for the terms that need `slot` next after `prefix`. Returns its best bound.
    #[inline(always)]
    fn build_choice(
        &mut self,
        prefix: Term,
        slot: usize,
        parent_lane: u8,
        letters: u8,
    ) -> Option<u16> {
        let shift = BITS_PER_SLOT * slot;
        // A term that belongs to a later node differs from the prefix in a higher slot.
        let lane_in_this_node = |term: &Term| {
            let lane = (term ^ prefix) >> shift;
            (lane < LANES as Term).then_some(lane)
        };
        let has_one_term = self.terms.get(1).and_then(lane_in_this_node).is_none();
        if has_one_term {
            return Some(self.build_chain(prefix, parent_lane, letters));
        }
        let start = self.tree.unstored.len();
        let lower_slots = (1 << shift) - 1;
        let mut bounds = [0; LANES];
        let mut best = 0;
        while let Some(lane) = self.terms.first().and_then(lane_in_this_node) {
            let letters = letters + self.tile_lengths[slot][lane as usize];
            let bound = self.build_sum(prefix | lane << shift, lower_slots, lane as u8, letters)?;
            bounds[lane as usize] = bound;
            best = best.max(bound);
        }
        let links = self.tree.store_children(start, ParentEdge::new(parent_lane.into(), slot));
        self.tree.unstored.push(ChoiceNode { bounds, links, best });
        Some(best)
    }

    /// A faster [`build_choice`](Self::build_choice) for a term that is alone, as most are by their
    /// last slots. It makes a chain with a node for each slot that is left, from the bottom up.
    #[inline(always)]
    fn build_chain(&mut self, prefix: Term, parent_lane: u8, mut letters: u8) -> u16 {
        let remainder = self.terms[0] ^ prefix;
        self.terms = &self.terms[1..];
        let lane_of = |slot: usize| (remainder >> (BITS_PER_SLOT * slot)) as usize % LANES;
        let lowest_slot = |slot_bits: Term| slot_bits.trailing_zeros() as usize / BITS_PER_SLOT;
        // One bit for each slot whose digit is not 0.
        let mut slots_left = (remainder | remainder >> 1 | remainder >> 2 | remainder >> 3)
            & LOWEST_BIT_OF_EACH_SLOT;
        for bit in members(slots_left) {
            let slot = bit / BITS_PER_SLOT;
            letters += self.tile_lengths[slot][lane_of(slot)];
        }
        let points = self.points.for_length(letters);
        let mut child_count = 0;
        loop {
            let slot = lowest_slot(slots_left);
            slots_left &= slots_left - 1;
            let bounds = LANE_MASKS[lane_of(slot)].map(|mask| mask & points);
            // The only child, if there is one, is the node that was stored last.
            let first_child = ChoiceNodeId(self.tree.nodes.len() as u32 - u32::from(child_count));
            let node_under = |parent_lane: usize| {
                let edge = ParentEdge::new(parent_lane, slot);
                let links = NodeLinks { first_child, child_count, edge };
                ChoiceNode { bounds, links, best: points }
            };
            if slots_left == 0 {
                self.tree.unstored.push(node_under(parent_lane.into()));
                return points;
            }
            self.tree.nodes.push(node_under(lane_of(lowest_slot(slots_left))));
            child_count = 1;
        }
    }
}
