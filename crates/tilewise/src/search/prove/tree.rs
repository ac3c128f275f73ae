//! The sum/choice tree of a sorted list of terms. A node's children are made when they are first
//! needed, which for most nodes is never.
//!
//! See "The tree" and "Adding" in `docs/proof-method.md`.

use std::ops::Range;

use super::terms::Term;
use super::tiers::{EARNED_COLUMN, LANES_PER_COLUMN, MAX_COLUMNS, Tier, Tiers};

/// A bound for each lane of one column, in scaled points. It is the size of a 256-bit vector.
pub(super) type LaneBounds = [u16; LANES_PER_COLUMN];

/// The [`ChoiceNode::child_count`] of a node whose children are not made yet.
const NOT_GROWN: u16 = u16::MAX;

/// In a large node, this many terms in a row mostly belong to one lane of one child.
const TERMS_PER_BLOCK: usize = 16;

/// A sorted list of terms, with the running total of each.
#[derive(Clone, Copy)]
pub(super) struct TotalledTerms<'a> {
    pub terms: &'a [Term],
    pub totals: &'a [u16],
}

/// A node's place in a [`ChoiceTree`].
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct ChoiceNodeId(pub u32);

/// The choice of a lane in one column, for some terms that all need that column next.
#[derive(Debug, Clone, Copy)]
pub(super) struct ChoiceNode {
    /// For each lane, the most that these terms can score if the tier shows that symbol.
    pub bounds: LaneBounds,
    pub edge: ParentEdge,
    child_count: u16,
    /// The children lie side by side from here, in order of their edges.
    first_child: ChoiceNodeId,
}

impl ChoiceNode {
    #[inline(always)]
    pub fn may_have_children(&self) -> bool {
        self.child_count > 0
    }
}

/// The lane of the parent's column under which a node hangs, and the node's own column.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct ParentEdge(u16);

impl ParentEdge {
    pub const COUNT: usize = LANES_PER_COLUMN * MAX_COLUMNS;

    #[inline(always)]
    pub fn new(parent_lane: usize, column: usize) -> Self {
        Self((parent_lane % LANES_PER_COLUMN * MAX_COLUMNS + column) as u16)
    }

    /// Its place in a table by lane and then by column. The `%` only removes a bounds check.
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    #[inline(always)]
    pub fn parent_lane(self) -> usize {
        self.index() / MAX_COLUMNS
    }

    #[inline(always)]
    pub fn column(self) -> usize {
        self.index() % MAX_COLUMNS
    }
}

#[derive(Debug)]
pub(super) struct ChoiceTree {
    nodes: Vec<ChoiceNode>,
    /// For each node, the places of its terms in the list.
    term_places: Vec<Range<u32>>,
    /// For each child that is being made, the greatest running total in each lane. Otherwise zeros.
    greatest_totals: Box<[LaneBounds; ParentEdge::COUNT]>,
    /// For each child that is being made, the place after its last term.
    ends: Box<[u32; ParentEdge::COUNT]>,
}

impl Default for ChoiceTree {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            term_places: Vec::new(),
            greatest_totals: Box::new([LaneBounds::default(); ParentEdge::COUNT]),
            ends: Box::new([0; ParentEdge::COUNT]),
        }
    }
}

impl ChoiceTree {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.term_places.clear();
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Adds a node for the terms at `places` in the list.
    #[inline(always)]
    pub fn push(
        &mut self,
        bounds: LaneBounds,
        edge: ParentEdge,
        places: Range<usize>,
    ) -> ChoiceNodeId {
        let child_count = if edge.column() == EARNED_COLUMN { 0 } else { NOT_GROWN };
        let id = ChoiceNodeId(self.nodes.len() as u32);
        self.nodes.push(ChoiceNode { bounds, edge, child_count, first_child: id });
        self.term_places.push(places.start as u32..places.end as u32);
        id
    }

    /// The children of `parent`, which is a node of `tier`, and the id of the first.
    #[inline(always)]
    pub fn children(
        &mut self,
        parent: ChoiceNodeId,
        tier: &Tier,
        tiers: &Tiers,
        list: TotalledTerms,
    ) -> (&[ChoiceNode], ChoiceNodeId) {
        let parent = parent.0 as usize;
        if self.nodes[parent].child_count == NOT_GROWN {
            let first_child = self.nodes.len();
            let Range { start, end } = self.term_places[parent];
            self.push_children(start as usize..end as usize, tier, tiers, list);
            self.nodes[parent].first_child = ChoiceNodeId(first_child as u32);
            self.nodes[parent].child_count = (self.nodes.len() - first_child) as u16;
        }
        let ChoiceNode { first_child, child_count, .. } = self.nodes[parent];
        (&self.nodes[first_child.0 as usize..][..child_count.into()], first_child)
    }

    /// Makes the children of a node of `tier`, whose terms are at `places`.
    #[inline(always)]
    fn push_children(
        &mut self,
        places: Range<usize>,
        tier: &Tier,
        tiers: &Tiers,
        list: TotalledTerms,
    ) {
        let lower_mask = tier.lower_mask();
        let digit_mask = tier.digit_mask();
        let shift = tier.bits.start;
        // The child that a term belongs to and its lane there, as one number. It rises with the key.
        let slot_of = |term: &Term| {
            let lower_digits = term.key & lower_mask;
            let next = tiers.leading_digit(lower_digits);
            let parent_lane = ((term.key & digit_mask) >> shift) as usize;
            let lane = (lower_digits >> next.shift) as usize % LANES_PER_COLUMN;
            ParentEdge::new(parent_lane, next.column.into()).index() * LANES_PER_COLUMN + lane
        };

        let terms = &list.terms[places.clone()];
        let totals = &list.totals[places.clone()];
        // The slot is in the higher bits, so each new slot starts a new maximum, without a branch.
        let mut slot_and_greatest = 0;
        let mut end = 0;
        let greatest_totals = self.greatest_totals.as_flattened_mut();
        let mut record = |slot: usize, total: u16, term_count: u32| {
            slot_and_greatest = (slot << u16::BITS | usize::from(total)).max(slot_and_greatest);
            greatest_totals[slot] = slot_and_greatest as u16;
            end += term_count;
            self.ends[slot / LANES_PER_COLUMN] = end;
        };
        let (term_blocks, last_terms) = terms.as_chunks::<TERMS_PER_BLOCK>();
        let (total_blocks, last_totals) = totals.as_chunks::<TERMS_PER_BLOCK>();
        for (terms, totals) in term_blocks.iter().zip(total_blocks) {
            let slot = slot_of(&terms[0]);
            if slot == slot_of(&terms[TERMS_PER_BLOCK - 1]) {
                record(slot, totals.iter().fold(0, |a, &b| a.max(b)), TERMS_PER_BLOCK as u32);
                continue;
            }
            for (term, &total) in terms.iter().zip(totals) {
                record(slot_of(term), total, 1);
            }
        }
        for (term, &total) in last_terms.iter().zip(last_totals) {
            record(slot_of(term), total, 1);
        }

        let mut start = 0;
        while let Some(first) = terms.get(start) {
            let edge = ParentEdge((slot_of(first) / LANES_PER_COLUMN) as u16);
            let end = self.ends[edge.index()] as usize;
            // All the running totals of a node count on from that before its first term.
            let base = totals[start] - first.points();
            let mut bounds = std::mem::take(&mut self.greatest_totals[edge.index()]);
            for bound in &mut bounds {
                *bound = bound.saturating_sub(base);
            }
            self.push(bounds, edge, places.start + start..places.start + end);
            start = end;
        }
    }
}
