//! The number by which the engines know a cell.

/// A cell's place in reading order: `row * columns + column`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub(crate) struct CellId(u32);

impl CellId {
    /// The cell at `index`, which fits because a grid has at most 100 million cells.
    #[inline(always)]
    pub const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    /// The cells of a grid that has `count` of them, in reading order.
    #[inline]
    pub fn all(count: usize) -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..count as u32).map(Self)
    }

    /// The cell's place in a list that has an item for each cell.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The cell that is `offset` places on in reading order.
    #[inline(always)]
    pub(super) fn plus(self, offset: i32) -> Self {
        Self(self.0.wrapping_add_signed(offset))
    }
}
