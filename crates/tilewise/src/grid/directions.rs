//! Sets of the directions in which a path may step.

/// A set of directions. A direction is the place of a step in its geometry's list, from 0 to 7.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Directions(u8);

impl Directions {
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

    /// These directions, less those of `other`.
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The lowest direction of a set that is not empty.
    pub(super) fn first(self) -> usize {
        self.0.trailing_zeros() as usize
    }
}
