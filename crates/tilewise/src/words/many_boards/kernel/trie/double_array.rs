//! The trie's nodes, in one array: a child's slot is its parent's base plus its letter id.
//!
//! docs/kernel.md draws the bits of a node.

use bytemuck::{Pod, Zeroable};

use super::LetterId;
use crate::simd::{HugePageBuffer, Lanes};

/// Where the slots of a node's children start. No two words have the same base, so a base also
/// identifies a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Base(pub(super) u32);

impl Base {
    /// A node has 31 bits for its base and its points together.
    pub const LIMIT: usize = 1 << 31;
    /// With bases below this, a node has room for its points.
    pub const LIMIT_WITH_POINTS: usize = 1 << NodePayload::POINTS_SHIFT;
    /// The slots before the root's children stay empty, for paths that spell nothing to step to.
    pub const ROOT: Self = Self(LetterId::COUNT as u32);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The slot of the child for `letter`. If there is no such child, it may hold any node.
    #[inline(always)]
    pub fn slot(self, letter: LetterId) -> usize {
        self.index() + letter.index()
    }
}

/// A node: a letter mask of its children in the low half, and its [`NodePayload`] in the high half.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct PackedNode(pub u64);

impl PackedNode {
    /// A node with no children, which is no word. Its base is 0.
    pub const EMPTY: Self = Self(0);

    #[inline(always)]
    pub fn new(letter_mask: u32, payload: NodePayload) -> Self {
        Self(u64::from(letter_mask) | u64::from(payload.0) << 32)
    }

    #[inline(always)]
    pub fn letter_mask(self) -> u32 {
        self.0 as u32
    }

    /// The letter mask and the payload, each by a load of its own. A vector is then filled with the
    /// mask straight from memory.
    #[inline(always)]
    pub fn halves(&self) -> (u32, NodePayload) {
        let halves: &[u32; 2] = bytemuck::cast_ref(self);
        let low = usize::from(cfg!(target_endian = "big"));
        (halves[low], NodePayload(halves[1 - low]))
    }

    #[inline(always)]
    pub fn payload(self) -> NodePayload {
        NodePayload((self.0 >> 32) as u32)
    }
}

/// The high half of a node. From the lowest bit, it holds the node's base, its points if there is
/// room, and whether it is a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct NodePayload(pub u32);

impl NodePayload {
    const POINTS_SHIFT: u32 = 23;
    const IS_WORD: u32 = 1 << 31;
    pub const MAX_POINT_UNITS: u32 = u8::MAX as u32;
    pub const ROOT: Self = Self::with_base(Base::ROOT.0);

    #[inline(always)]
    pub(super) fn new(base: Base, point_units: u32, is_word: bool) -> Self {
        Self(base.0 | point_units << Self::POINTS_SHIFT | (u32::from(is_word) * Self::IS_WORD))
    }

    /// The payload of a node that is no word.
    pub const fn with_base(base: u32) -> Self {
        Self(base)
    }

    #[inline(always)]
    pub fn is_word(self) -> bool {
        self.0 & Self::IS_WORD != 0
    }

    /// The word's points, in a trie whose points are [in its nodes](super::PointStorage::InNodes).
    #[inline(always)]
    pub fn point_units(self) -> u32 {
        self.0 >> Self::POINTS_SHIFT & Self::MAX_POINT_UNITS
    }

    /// The [`point_units`](Self::point_units) of the payload in each lane.
    #[inline(always)]
    pub fn point_units_of_each<L: Lanes>(lanes: L, payloads: L::Vector) -> L::Vector {
        let shifted = lanes.shift_right(payloads, Self::POINTS_SHIFT);
        lanes.and(shifted, lanes.splat(Self::MAX_POINT_UNITS))
    }

    /// 1 in each lane whose payload is a word's, and 0 in the others.
    #[inline(always)]
    pub fn is_word_of_each<L: Lanes>(lanes: L, payloads: L::Vector) -> L::Vector {
        lanes.shift_right(payloads, Self::IS_WORD.ilog2())
    }
}

/// The nodes of a trie, by slot, checked so that a search can read them without bounds checks.
///
/// Take 0, [`Base::ROOT`] or the base of any node here, and add any [`LetterId`]: the sum is a slot
/// of the array. The slots that follow base 0 are all empty.
#[derive(Debug)]
pub(crate) struct DoubleArray {
    nodes: HugePageBuffer<PackedNode>,
    /// The bits of a payload that hold its base.
    base_mask: u32,
    /// The root has no slot.
    root: PackedNode,
}

impl DoubleArray {
    /// Bases take the bits below `base_limit`, which is one of the limits of [`Base`].
    ///
    /// It panics unless `nodes` have the properties that this type promises.
    pub(super) fn new(
        nodes: HugePageBuffer<PackedNode>,
        base_limit: usize,
        first_letters: u32,
    ) -> Self {
        let base_mask = (base_limit - 1) as u32;
        let mut greatest_base = Base::ROOT.0;
        for node in nodes.iter() {
            greatest_base = greatest_base.max(node.payload().0 & base_mask);
        }
        let needed = greatest_base as usize + LetterId::COUNT;
        assert!(nodes.len() >= needed, "the double array is too short for its bases");
        assert!(nodes[..LetterId::COUNT].iter().all(|node| node.0 == 0), "base 0 has a child");
        Self { nodes, base_mask, root: PackedNode::new(first_letters, NodePayload::ROOT) }
    }

    #[inline(always)]
    pub fn nodes(&self) -> &[PackedNode] {
        &self.nodes
    }

    pub fn root(&self) -> PackedNode {
        self.root
    }

    #[inline(always)]
    pub fn base_mask(&self) -> u32 {
        self.base_mask
    }

    #[inline(always)]
    pub fn base(&self, payload: NodePayload) -> Base {
        Base(payload.0 & self.base_mask)
    }

    /// The child of `node` for `letter`. If there is no such child, it may be any node.
    #[inline(always)]
    pub fn child(&self, node: PackedNode, letter: LetterId) -> PackedNode {
        self.nodes[self.base(node.payload()).slot(letter)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An array of `len` slots, in which the root's first child has the base 100.
    fn array_of(len: usize) -> DoubleArray {
        let mut nodes = HugePageBuffer::new(len);
        nodes[Base::ROOT.index()] = PackedNode::new(0, NodePayload::with_base(100));
        DoubleArray::new(nodes, Base::LIMIT, 1)
    }

    #[test]
    fn an_array_may_end_at_the_last_slot_of_its_greatest_base() {
        assert_eq!(array_of(164).nodes().len(), Base(100).slot(LetterId::HOLE) + 1);
    }

    #[test]
    #[should_panic(expected = "too short")]
    fn an_array_that_lacks_a_slot_is_refused() {
        array_of(163);
    }
}
