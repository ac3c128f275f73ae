//! A set of cells, with a bit for each.

use std::array::from_fn;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use crate::grid::members;

pub(in crate::match3) const LIMB_BITS: usize = 64;

/// A set of cells in `N` limbs. Cell 0 is the lowest bit of the first limb.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct BitPlane<const N: usize> {
    pub limbs: [u64; N],
}

impl<const N: usize> BitPlane<N> {
    pub const EMPTY: Self = Self { limbs: [0; N] };

    /// The set of just this cell.
    #[inline(always)]
    pub fn single(cell: usize) -> Self {
        let limbs = from_fn(|limb| u64::from(cell / LIMB_BITS == limb) << (cell % LIMB_BITS));
        Self { limbs }
    }

    /// The set of just these two cells.
    #[inline(always)]
    pub fn pair([first, second]: [usize; 2]) -> Self {
        Self::single(first) | Self::single(second)
    }

    #[inline(always)]
    pub fn contains(&self, cell: usize) -> bool {
        (self.limbs[cell / LIMB_BITS] >> (cell % LIMB_BITS)) & 1 == 1
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, is_member: bool) {
        let limb = &mut self.limbs[cell / LIMB_BITS];
        let bit = cell % LIMB_BITS;
        *limb = (*limb & !(1 << bit)) | (u64::from(is_member) << bit);
    }

    /// Whether the set has a cell. Joining the limbs first takes one branch in place of `N`.
    #[inline(always)]
    pub fn any(self) -> bool {
        self.limbs.iter().fold(0, |union, limb| union | limb) != 0
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.limbs.iter().map(|limb| limb.count_ones()).sum()
    }

    /// The cells, in reading order. `for_each` and `fold` run this faster than `for` does.
    #[inline(always)]
    pub fn cells(self) -> impl Iterator<Item = usize> {
        (0..N)
            .flat_map(move |limb| members(self.limbs[limb]).map(move |bit| limb * LIMB_BITS + bit))
    }

    /// The set of just the cell that has this rank in reading order, from 0.
    #[inline(always)]
    pub fn nth(self, rank: usize) -> Self {
        self.cells().nth(rank).map_or(Self::EMPTY, Self::single)
    }

    /// The first cell in reading order.
    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        self.cells().next()
    }

    /// The plane in which each cell has the bit of the cell `distance` after it, for a distance
    /// below 64.
    #[inline(always)]
    pub fn ahead(self, distance: usize) -> Self {
        let limbs = from_fn(|limb| {
            let next = if limb + 1 < N { self.limbs[limb + 1] } else { 0 };
            let both = (u128::from(next) << LIMB_BITS) | u128::from(self.limbs[limb]);
            (both >> (distance % LIMB_BITS)) as u64
        });
        Self { limbs }
    }

    /// The plane in which each cell has the bit of the cell `distance` before it, for a distance
    /// below 64.
    #[inline(always)]
    pub fn behind(self, distance: usize) -> Self {
        let limbs = from_fn(|limb| {
            let previous = if limb > 0 { self.limbs[limb - 1] } else { 0 };
            let both = (u128::from(self.limbs[limb]) << LIMB_BITS) | u128::from(previous);
            ((both << (distance % LIMB_BITS)) >> LIMB_BITS) as u64
        });
        Self { limbs }
    }
}

/// Implements bitwise operators, and their assigning forms, limb by limb.
macro_rules! bitwise_operators {
    ($($trait:ident $method:ident $assign_trait:ident $assign_method:ident),*) => {$(
        impl<const N: usize> $trait for BitPlane<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                self.$assign_method(other);
                self
            }
        }

        impl<const N: usize> $assign_trait for BitPlane<N> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                for limb in 0..N {
                    self.limbs[limb].$assign_method(other.limbs[limb]);
                }
            }
        }
    )*};
}
bitwise_operators!(
    BitAnd bitand BitAndAssign bitand_assign,
    BitOr bitor BitOrAssign bitor_assign,
    BitXor bitxor BitXorAssign bitxor_assign
);

/// The complement also has the spare bits after the last cell.
impl<const N: usize> Not for BitPlane<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self { limbs: [u64::MAX; N] }
    }
}

impl<const N: usize> FromIterator<usize> for BitPlane<N> {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        let mut plane = Self::EMPTY;
        for cell in cells {
            plane.set(cell, true);
        }
        plane
    }
}
