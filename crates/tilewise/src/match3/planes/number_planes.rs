//! A small number on each cell: its colour, or its layers of blocker, jelly or lock.

use super::bit_plane::BitPlane;

pub(super) const NUMBER_BITS: usize = 4;

/// A number below 16 on each cell, as a plane for each of its bits, the lowest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct NumberPlanes<const N: usize> {
    pub planes: [BitPlane<N>; NUMBER_BITS],
}

impl<const N: usize> NumberPlanes<N> {
    pub const ZERO: Self = Self { planes: [BitPlane::EMPTY; NUMBER_BITS] };

    #[inline(always)]
    pub fn get(&self, cell: usize) -> u8 {
        (0..NUMBER_BITS).map(|bit| u8::from(self.planes[bit].contains(cell)) << bit).sum()
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, number: u8) {
        for bit in 0..NUMBER_BITS {
            self.planes[bit].set(cell, (number >> bit) & 1 == 1);
        }
    }

    /// The cells whose number is not 0.
    #[inline(always)]
    pub fn nonzero(&self) -> BitPlane<N> {
        self.planes[0] | self.planes[1] | self.planes[2] | self.planes[3]
    }

    /// The cells that hold `number`, which must not be 0.
    #[inline(always)]
    pub fn equal_to(&self, number: u8) -> BitPlane<N> {
        let agrees = |bit: usize| {
            if (number >> bit) & 1 == 1 { self.planes[bit] } else { !self.planes[bit] }
        };
        agrees(0) & agrees(1) & agrees(2) & agrees(3)
    }

    /// The cells whose number differs from the one that `shift` moves onto them.
    #[inline(always)]
    pub fn differing_from(&self, shift: impl Fn(BitPlane<N>) -> BitPlane<N>) -> BitPlane<N> {
        let differs = |bit: usize| self.planes[bit] ^ shift(self.planes[bit]);
        differs(0) | differs(1) | differs(2) | differs(3)
    }

    /// The sum of the numbers on these cells.
    #[inline(always)]
    pub fn total_on(&self, cells: BitPlane<N>) -> u32 {
        (0..NUMBER_BITS).map(|bit| (self.planes[bit] & cells).count() << bit).sum()
    }

    /// Sets the number to 0 on every cell but these.
    #[inline(always)]
    pub fn retain(&mut self, cells: BitPlane<N>) {
        for plane in &mut self.planes {
            *plane &= cells;
        }
    }

    /// Subtracts 1 on each of `cells` whose number is not 0, and returns how many those are.
    #[inline(always)]
    pub fn decrement(&mut self, cells: BitPlane<N>) -> u32 {
        let decremented = cells & self.nonzero();
        // This is long subtraction on all cells at once: a bit that turns from 0 to 1 borrows.
        let mut borrow = decremented;
        for plane in &mut self.planes {
            *plane ^= borrow;
            borrow &= *plane;
        }
        decremented.count()
    }
}
