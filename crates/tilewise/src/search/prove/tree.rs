//! The sum/choice tree, which bounds the scores of a class's boards: its nodes, and how two merge.
//!
//! Only choice nodes are stored. The sum under one lane of a node is the points of the terms that
//! end there, plus the best bound of each child in that lane. See "The tree", "The tree in memory"
//! and "Merging" in `docs/proof-method.md`.

use std::ops::Range;

use super::terms::{BITS_PER_TIER, LANES, TIERS};

/// No tree is built with more nodes, and no merge starts with more. A merge at most doubles them.
pub(super) const MAX_TREE_NODES: usize = 20 << 20;

/// A bound for each lane of one tier, in scaled points. It is the size of a 256-bit vector.
pub(super) type LaneBounds = [u16; LANES];

#[inline(always)]
pub(super) fn add_bounds(a: &LaneBounds, b: &LaneBounds) -> LaneBounds {
    std::array::from_fn(|lane| a[lane] + b[lane])
}

#[inline(always)]
pub(super) fn best_bound(bounds: &LaneBounds) -> u16 {
    bounds.iter().fold(0, |best, &bound| best.max(bound))
}

/// The choice of a symbol for one tier, for some terms that all need that tier next.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct ChoiceNode {
    /// For each lane, the most that these terms can score if the tier shows that symbol.
    pub bounds: LaneBounds,
    pub links: NodeLinks,
    /// The greatest of `bounds`.
    pub best: u16,
}

// Nodes are most of a proof's memory.
const _: () = assert!(size_of::<ChoiceNode>() == 40);

/// A node's place in a [`ChoiceTree`].
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct ChoiceNodeId(pub u32);

/// Where a node hangs under its parent, and where its own children are.
#[derive(Debug, Clone, Copy, Default)]
#[repr(C, packed(2))]
pub(super) struct NodeLinks {
    /// The children lie side by side from here, in order of their edges.
    pub first_child: ChoiceNodeId,
    /// A node has at most one child for each of 15 lanes and 15 lower tiers.
    pub child_count: u8,
    pub edge: ParentEdge,
}

impl NodeLinks {
    #[inline(always)]
    pub fn has_children(self) -> bool {
        self.child_count > 0
    }

    /// The places of the children in the tree.
    #[inline(always)]
    pub fn child_places(self) -> Range<usize> {
        let first = self.first_child.0 as usize;
        first..first + usize::from(self.child_count)
    }
}

/// The lane of the parent under which a node hangs, and the node's own tier. It sorts by both.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ParentEdge(u8);

impl ParentEdge {
    #[inline(always)]
    pub fn new(parent_lane: usize, tier: usize) -> Self {
        Self((parent_lane << BITS_PER_TIER | tier) as u8)
    }

    #[inline(always)]
    pub fn parent_lane(self) -> usize {
        usize::from(self.0 >> BITS_PER_TIER)
    }

    #[inline(always)]
    pub fn tier(self) -> usize {
        usize::from(self.0) % TIERS
    }
}

/// The nodes below the roots. A stored node never changes, so merged trees can share subtrees.
#[derive(Debug, Default)]
pub(super) struct ChoiceTree {
    pub nodes: Vec<ChoiceNode>,
    /// A stack of finished nodes whose later siblings are still being made. Siblings move to `nodes`
    /// together, so that they lie side by side.
    pub unstored: Vec<ChoiceNode>,
}

impl ChoiceTree {
    #[inline(always)]
    pub fn children(&self, parent: NodeLinks) -> &[ChoiceNode] {
        &self.nodes[parent.first_child.0 as usize..][..parent.child_count.into()]
    }

    /// Stores the unstored nodes from `start` on, and returns the links of their parent.
    #[inline(always)]
    pub fn store_children(&mut self, start: usize, edge: ParentEdge) -> NodeLinks {
        let first_child = ChoiceNodeId(self.nodes.len() as u32);
        let child_count = (self.unstored.len() - start) as u8;
        self.nodes.extend(self.unstored.drain(start..));
        NodeLinks { first_child, child_count, edge }
    }

    /// One node for the terms of two that have the same tier. It has the edge of `a`.
    ///
    /// Its bounds are below the sum of theirs wherever they favoured different symbols further down.
    pub fn merge(&mut self, a: &ChoiceNode, b: &ChoiceNode) -> ChoiceNode {
        let mut bounds = add_bounds(&a.bounds, &b.bounds);
        let links = if a.links.has_children() && b.links.has_children() {
            self.merge_children(a.links, b.links, &mut bounds)
        } else {
            let with_children = if a.links.has_children() { a.links } else { b.links };
            NodeLinks { edge: a.links.edge, ..with_children }
        };
        ChoiceNode { best: best_bound(&bounds), bounds, links }
    }

    /// Joins two sorted lists of children as in a merge sort. Two children with the same edge become
    /// one, and what that saves is taken off their parent's `bounds`.
    #[inline(always)]
    fn merge_children(&mut self, a: NodeLinks, b: NodeLinks, bounds: &mut LaneBounds) -> NodeLinks {
        let start = self.unstored.len();
        let mut rest_of_a = a.child_places();
        let mut rest_of_b = b.child_places();
        while !rest_of_a.is_empty() && !rest_of_b.is_empty() {
            let child_of_a = &self.nodes[rest_of_a.start];
            let child_of_b = &self.nodes[rest_of_b.start];
            let order = child_of_a.links.edge.cmp(&child_of_b.links.edge);
            let mut child = *if order.is_le() { child_of_a } else { child_of_b };
            if order.is_eq() {
                // The merge may move `nodes`, so it is given copies.
                let child_of_a = *child_of_a;
                let child_of_b = *child_of_b;
                child = self.merge(&child_of_a, &child_of_b);
                let saved = child_of_a.best + child_of_b.best - child.best;
                bounds[child.links.edge.parent_lane()] -= saved;
            }
            self.unstored.push(child);
            rest_of_a.start += usize::from(order.is_le());
            rest_of_b.start += usize::from(order.is_ge());
        }
        let rest = if rest_of_a.is_empty() { rest_of_b } else { rest_of_a };
        self.unstored.extend_from_slice(&self.nodes[rest]);
        self.store_children(start, a.edge)
    }
}
