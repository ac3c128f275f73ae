//! A set of cells, in reading order.

use std::array::from_fn;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use crate::grid::members;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Plane<const N: usize>(pub [u64; N]);

macro_rules! operators {
    ($($trait:ident $method:ident $assign:ident $assign_method:ident),*) => {$(
        impl<const N: usize> $trait for Plane<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                self.$assign_method(other);
                self
            }
        }

        impl<const N: usize> $assign for Plane<N> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                for word in 0..N {
                    self.0[word].$assign_method(other.0[word]);
                }
            }
        }
    )*};
}
operators!(
    BitAnd bitand BitAndAssign bitand_assign,
    BitOr bitor BitOrAssign bitor_assign,
    BitXor bitxor BitXorAssign bitxor_assign
);

impl<const N: usize> Not for Plane<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([u64::MAX; N])
    }
}

impl<const N: usize> FromIterator<usize> for Plane<N> {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, |all, cell| all | Self::of(cell))
    }
}

impl<const N: usize> Plane<N> {
    pub const NONE: Self = Self([0; N]);

    #[inline(always)]
    pub fn of(cell: usize) -> Self {
        Self(from_fn(|word| u64::from(cell / 64 == word) << (cell % 64)))
    }

    #[inline(always)]
    pub fn has(&self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, member: bool) {
        let word = &mut self.0[cell / 64];
        *word = *word & !(1 << (cell % 64)) | u64::from(member) << (cell % 64);
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn cells(self) -> impl Iterator<Item = usize> {
        (0..N).flat_map(move |word| members(self.0[word]).map(move |bit| word * 64 + bit))
    }

    /// Each cell takes the bit of the cell `by` further on. `by` is less than 64.
    #[inline(always)]
    pub fn ahead(self, by: usize) -> Self {
        let next = |word: usize| u128::from(if word + 1 < N { self.0[word + 1] } else { 0 });
        Self(from_fn(|word| ((next(word) << 64 | u128::from(self.0[word])) >> (by % 64)) as u64))
    }

    /// Each cell takes the bit of the cell `by` further back. `by` is less than 64.
    #[inline(always)]
    pub fn behind(self, by: usize) -> Self {
        let last = |word: usize| u128::from(if word > 0 { self.0[word - 1] } else { 0 });
        Self(from_fn(|word| {
            ((u128::from(self.0[word]) << 64 | last(word)) << (by % 64) >> 64) as u64
        }))
    }
}

/// A number below 16 on each cell, a plane for each of its bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Numbers<const N: usize>(pub [Plane<N>; 4]);

impl<const N: usize> Numbers<N> {
    pub const NONE: Self = Self([Plane::NONE; 4]);

    #[inline(always)]
    pub fn get(&self, cell: usize) -> u8 {
        (0..4).map(|bit| u8::from(self.0[bit].has(cell)) << bit).sum()
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, number: u8) {
        (0..4).for_each(|bit| self.0[bit].set(cell, number >> bit & 1 == 1));
    }

    #[inline(always)]
    pub fn nonzero(&self) -> Plane<N> {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }

    /// The cells that hold `number`, which is not 0.
    #[inline(always)]
    pub fn holding(&self, number: u8) -> Plane<N> {
        let agrees = |bit: usize| if number >> bit & 1 == 1 { self.0[bit] } else { !self.0[bit] };
        agrees(0) & agrees(1) & agrees(2) & agrees(3)
    }

    /// The cells whose number is not the one that `other` moves onto them.
    #[inline(always)]
    pub fn differing(&self, other: impl Fn(Plane<N>) -> Plane<N>) -> Plane<N> {
        let differs = |bit: usize| self.0[bit] ^ other(self.0[bit]);
        differs(0) | differs(1) | differs(2) | differs(3)
    }

    #[inline(always)]
    pub fn keep(&mut self, cells: Plane<N>) {
        self.0.iter_mut().for_each(|plane| *plane &= cells);
    }

    /// Takes 1 from those of `cells` that are not 0, and returns how many they are.
    #[inline(always)]
    pub fn peel(&mut self, cells: Plane<N>) -> u32 {
        let peeled = cells & self.nonzero();
        self.0.iter_mut().fold(peeled, |borrow, plane| {
            *plane ^= borrow;
            borrow & *plane
        });
        peeled.count()
    }
}
