//! The trie's nodes, in one array: a child's slot is its parent's base plus its letter id.
//!
//! docs/kernel.md draws the bits of a node.

use bytemuck::{Pod, Zeroable};

use super::{LetterId, MAX_LETTERS};
use crate::simd::{HugePageBuffer, Lanes};

/// Where the slots of a node's children start. No two words have the same base, so a base also
/// identifies a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Base(pub(super) u32);

impl Base {
    /// A node has 23 bits for its base.
    pub const LIMIT: usize = 1 << 23;
    /// The slots before the root's children stay empty, for padding entries to step to.
    pub const ROOT: Self = Self(LetterId::COUNT as u32);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The slot of the child for `letter`. If there is no such child, it may hold any node.
    #[inline(always)]
    pub fn slot(self, letter: LetterId) -> Slot {
        Slot(self.0 + letter.index() as u32)
    }
}

/// An index into the array of nodes.
#[derive(Debug, Clone, Copy, Zeroable)]
pub(crate) struct Slot(u32);

impl Slot {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A node: a letter mask of its children in the low bits, and its [`NodePayload`] in the high half.
///
/// With more than 32 letters the mask runs on into the payload, in place of the points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct PackedNode(pub u64);

impl PackedNode {
    /// Set if a word ends at the node.
    pub const IS_WORD: u64 = 1 << 63;
    /// With at most this many letters, a node has room for its points.
    pub const MAX_LETTERS_WITH_POINTS: usize = 32;

    /// `children_and_flag` is a letter mask, with [`IS_WORD`](Self::IS_WORD) if a word ends here.
    #[inline(always)]
    pub(super) fn new(children_and_flag: u64, base: Base, point_units: u8) -> Self {
        let payload = base.0 << NodePayload::BASE_SHIFT | u32::from(point_units);
        Self(children_and_flag | u64::from(payload) << 32)
    }

    #[inline(always)]
    pub fn payload(self) -> NodePayload {
        NodePayload((self.0 >> 32) as u32)
    }

    #[inline(always)]
    pub fn is_word(self) -> bool {
        self.0 & Self::IS_WORD != 0
    }
}

/// The high half of a node, which is all that a search keeps of it: its points, its base, and in the
/// top bit whether it is a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct NodePayload(pub u32);

impl NodePayload {
    const BASE_SHIFT: u32 = MAX_LETTERS as u32 - 32;
    const BASE_MASK: u32 = Base::LIMIT as u32 - 1;
    pub const ROOT: Self = Self::with_base(Base::ROOT.0);

    /// The payload of a node that is no word.
    pub const fn with_base(base: u32) -> Self {
        Self(base << Self::BASE_SHIFT)
    }

    #[inline(always)]
    pub fn base(self) -> Base {
        Base(self.0 >> Self::BASE_SHIFT & Self::BASE_MASK)
    }

    /// The word's points, in a trie whose points are [in its nodes](super::PointStorage::InNodes).
    #[inline(always)]
    pub fn point_units(self) -> u8 {
        self.0 as u8
    }

    /// The [`base`](Self::base) of the payload in each lane.
    #[inline(always)]
    pub fn base_of_each<L: Lanes>(lanes: L, payloads: L::Vector) -> L::Vector {
        lanes.and(lanes.shift_right(payloads, Self::BASE_SHIFT), lanes.splat(Self::BASE_MASK))
    }

    /// The [`point_units`](Self::point_units) of the payload in each lane.
    #[inline(always)]
    pub fn point_units_of_each<L: Lanes>(lanes: L, payloads: L::Vector) -> L::Vector {
        lanes.and(payloads, lanes.splat(u8::MAX.into()))
    }

    /// 1 in each lane whose payload is a word's, and 0 in the others.
    #[inline(always)]
    pub fn is_word_of_each<L: Lanes>(lanes: L, payloads: L::Vector) -> L::Vector {
        lanes.shift_right(payloads, 31)
    }
}

/// The nodes of a trie, by slot, checked so that a search can read them without bounds checks.
///
/// Take 0, [`Base::ROOT`] or the base of any node here, and add any [`LetterId`]: the sum is a slot
/// of the array. The slots that follow base 0 are all empty.
#[derive(Debug)]
pub(super) struct DoubleArray {
    nodes: HugePageBuffer<PackedNode>,
}

impl DoubleArray {
    /// It panics unless `nodes` have the properties that this type promises.
    pub fn new(nodes: HugePageBuffer<PackedNode>) -> Self {
        let mut greatest_base = Base::ROOT.0;
        for node in nodes.iter() {
            greatest_base = greatest_base.max(node.payload().base().0);
        }
        let needed = greatest_base as usize + LetterId::COUNT;
        assert!(nodes.len() >= needed, "the double array is too short for its bases");
        assert!(nodes[..LetterId::COUNT].iter().all(|node| node.0 == 0), "base 0 has a child");
        Self { nodes }
    }

    pub fn nodes(&self) -> &[PackedNode] {
        &self.nodes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An array of `len` slots, in which the root's first child has the base 100.
    fn array_of(len: usize) -> DoubleArray {
        let mut nodes = HugePageBuffer::new(len);
        nodes[Base::ROOT.index()] = PackedNode::new(0, Base(100), 0);
        DoubleArray::new(nodes)
    }

    #[test]
    fn an_array_may_end_at_the_last_slot_of_its_greatest_base() {
        assert_eq!(array_of(164).nodes().len(), Base(100).slot(LetterId::HOLE).index() + 1);
    }

    #[test]
    #[should_panic(expected = "too short")]
    fn an_array_that_lacks_a_slot_is_refused() {
        array_of(163);
    }
}
