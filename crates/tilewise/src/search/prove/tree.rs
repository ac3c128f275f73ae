//! The terms of a class as a tree of choices, which bounds its boards' scores.
//!
//! A node stands for some terms whose next slot is the same. For each letter of that slot it has a
//! bound: the points of the terms that end there, plus the best of each child under that letter.

use super::lexicon::{LETTERS, SLOTS, Term};
use crate::grid::members;

/// Lane 0 is for no letter.
pub(super) const LANES: usize = LETTERS + 1;
/// No tree is built with more nodes, and no merge starts with more. A merge at most doubles them.
pub(super) const NODES: usize = 20 << 20;

pub(super) type Bounds = [u16; LANES];

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Node {
    pub bounds: Bounds,
    pub children: Children,
    /// The greatest of `bounds`.
    pub best: u16,
}

/// A node's place under its parent, and where its own children are. Those are sorted by tag.
#[derive(Debug, Clone, Copy, Default)]
#[repr(C, packed(2))]
pub(super) struct Children {
    pub first: u32,
    pub count: u8,
    /// 16 times the parent's lane, plus this node's slot.
    pub tag: u8,
}

impl Children {
    #[inline(always)]
    pub fn lane(self) -> usize {
        usize::from(self.tag >> 4)
    }

    #[inline(always)]
    pub fn slot(self) -> usize {
        usize::from(self.tag & 15)
    }
}

#[derive(Debug, Default)]
pub(super) struct Tree {
    pub nodes: Vec<Node>,
    /// Siblings that wait for the last of them, to be stored side by side.
    waiting: Vec<Node>,
}

#[inline(always)]
pub(super) fn sum(a: &Bounds, b: &Bounds) -> Bounds {
    std::array::from_fn(|lane| a[lane] + b[lane])
}

#[inline(always)]
pub(super) fn best(bounds: &Bounds) -> u16 {
    bounds.iter().fold(0, |best, &bound| best.max(bound))
}

impl Tree {
    /// Builds the tree of sorted terms, and returns its roots: at most one for each slot. If their
    /// bound fits 16 bits, so does every sum that is made later, as merging only lowers it.
    pub fn build(&mut self, terms: &[Term], worth: &Worth) -> Option<Vec<Node>> {
        self.nodes.clear();
        self.waiting.clear();
        let mut builder = Builder { tree: self, terms, worth };
        builder.branch(0, Term::MAX, 0, 0)?;
        Some(self.waiting.split_off(0))
    }

    #[inline(always)]
    fn store(&mut self, start: usize, tag: u8) -> Children {
        let (first, count) = (self.nodes.len() as u32, (self.waiting.len() - start) as u8);
        self.nodes.extend(self.waiting.drain(start..));
        Children { first, count, tag }
    }

    #[inline(always)]
    pub fn children(&self, of: Children) -> &[Node] {
        &self.nodes[of.first as usize..][..of.count.into()]
    }

    /// One node for the terms of two in the same slot. Its bounds are lower than their sum wherever
    /// they favoured different letters further down.
    pub fn merge(&mut self, a: &Node, b: &Node) -> Node {
        let mut bounds = sum(&a.bounds, &b.bounds);
        let children = if a.children.count == 0 || b.children.count == 0 {
            Children {
                tag: a.children.tag,
                ..if a.children.count == 0 { b.children } else { a.children }
            }
        } else {
            let span = |node: &Node| {
                node.children.first as usize
                    ..node.children.first as usize + usize::from(node.children.count)
            };
            let (mut left, mut right, start) = (span(a), span(b), self.waiting.len());
            while !left.is_empty() && !right.is_empty() {
                let (x, y) = (&self.nodes[left.start], &self.nodes[right.start]);
                let order = x.children.tag.cmp(&y.children.tag);
                let mut node = *if order.is_le() { x } else { y };
                if order.is_eq() {
                    let (x, y) = (*x, *y);
                    node = self.merge(&x, &y);
                    bounds[node.children.lane()] -= x.best + y.best - node.best;
                }
                self.waiting.push(node);
                left.start += usize::from(order.is_le());
                right.start += usize::from(order.is_ge());
            }
            self.waiting.extend_from_slice(&self.nodes[if left.is_empty() { right } else { left }]);
            self.store(start, a.children.tag)
        };
        Node { best: best(&bounds), bounds, children }
    }
}

/// How to tell a term's points.
pub(super) struct Worth<'a> {
    /// By the number of letters.
    pub points: &'a [u16; 2 * SLOTS + 1],
    /// By slot and lane, the number of letters on the tile.
    pub letters: [[u8; LANES]; SLOTS],
}

struct Builder<'a> {
    tree: &'a mut Tree,
    /// Those that are not in the tree yet.
    terms: &'a [Term],
    worth: &'a Worth<'a>,
}

impl Builder<'_> {
    /// Takes the terms that are `prefix`, which has so many `letters`, but for the bits of `rest`.
    /// Leaves a node waiting for each slot that they go on to, and returns their bound.
    fn branch(&mut self, prefix: Term, rest: Term, lane: u8, letters: u8) -> Option<u16> {
        let mut bound = 0u16;
        while let Some(own) =
            self.terms.first().map(|term| term ^ prefix).filter(|&own| own <= rest)
        {
            let points = if own == 0 {
                self.terms = &self.terms[1..];
                self.worth.points[usize::from(letters)]
            } else {
                self.choice(prefix, own.ilog2() / 4, lane, letters)?
            };
            bound = bound.checked_add(points)?;
        }
        (self.tree.nodes.len() <= NODES).then_some(bound)
    }

    #[inline(always)]
    fn choice(&mut self, prefix: Term, slot: u32, parent_lane: u8, letters: u8) -> Option<u16> {
        let (shift, start, tag) =
            (4 * slot, self.tree.waiting.len(), parent_lane << 4 | slot as u8);
        let lane_of =
            |term: &Term| Some((term ^ prefix) >> shift).filter(|&lane| lane < LANES as Term);
        if self.terms.get(1).and_then(lane_of).is_none() {
            return Some(self.chain(prefix, parent_lane, letters));
        }
        let (mut bounds, mut best) = ([0; LANES], 0);
        while let Some(lane) = self.terms.first().and_then(lane_of) {
            let letters = letters + self.worth.letters[slot as usize][lane as usize];
            let bound =
                self.branch(prefix | lane << shift, (1 << shift) - 1, lane as u8, letters)?;
            (bounds[lane as usize], best) = (bound, bound.max(best));
        }
        let children = self.tree.store(start, tag);
        self.tree.waiting.push(Node { bounds, children, best });
        Some(best)
    }

    /// The same for a term that is alone, as most are by their last slots.
    #[inline(always)]
    fn chain(&mut self, prefix: Term, parent_lane: u8, mut letters: u8) -> u16 {
        let own = self.terms[0] ^ prefix;
        self.terms = &self.terms[1..];
        let lane = |slot: usize| (own >> (4 * slot)) as usize % LANES;
        let taken = (own | own >> 1 | own >> 2 | own >> 3) & 0x1111_1111_1111_1111;
        members(taken).for_each(|bit| letters += self.worth.letters[bit / 4][lane(bit / 4)]);
        let (best, mut count, mut rest) = (self.worth.points[usize::from(letters)], 0, taken);
        loop {
            let slot = rest.trailing_zeros() as usize / 4;
            rest &= rest - 1;
            let bounds = ONLY[lane(slot)].map(|mask| mask & best);
            let first = self.tree.nodes.len() as u32 - u32::from(count);
            if rest == 0 {
                let children = Children { first, count, tag: parent_lane << 4 | slot as u8 };
                self.tree.waiting.push(Node { bounds, children, best });
                return best;
            }
            let tag = (lane(rest.trailing_zeros() as usize / 4) << 4 | slot) as u8;
            self.tree.nodes.push(Node { bounds, children: Children { first, count, tag }, best });
            count = 1;
        }
    }
}

/// For each lane, a mask of that lane alone.
const ONLY: [Bounds; LANES] = {
    let (mut masks, mut lane) = ([[0; LANES]; LANES], 0);
    while lane < LANES {
        masks[lane][lane] = u16::MAX;
        lane += 1;
    }
    masks
};
