//! The directions in which a path may step.

/// A set of directions. A direction is the index of a move in its geometry's list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Directions(u8);

impl Directions {
    /// The most directions that a geometry may have.
    pub const MOST: usize = 8;
    pub const ALL: Self = Self(u8::MAX);
    pub const NONE: Self = Self(0);

    /// The set that holds just `direction`.
    pub const fn only(direction: usize) -> Self {
        Self(1 << direction)
    }

    #[inline(always)]
    pub fn contains(self, direction: usize) -> bool {
        self.0 >> direction & 1 == 1
    }

    /// A bit for each direction.
    #[inline(always)]
    pub fn bits(self) -> u8 {
        self.0
    }

    /// These directions, less those of `other`.
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The lowest direction of a set that is not empty.
    pub(super) fn first(self) -> usize {
        self.0.trailing_zeros() as usize
    }
}

/// A step from one of a list of cells, stored as `8 * index in the list + direction`.
#[derive(Debug, Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Step(u32);

impl Step {
    /// The index, in the list, of the cell that the step leaves.
    #[inline(always)]
    pub fn origin(self) -> usize {
        self.0 as usize / Directions::MOST
    }

    #[inline(always)]
    pub fn direction(self) -> usize {
        self.0 as usize % Directions::MOST
    }
}

impl From<u32> for Step {
    #[inline(always)]
    fn from(stored: u32) -> Self {
        Self(stored)
    }
}
