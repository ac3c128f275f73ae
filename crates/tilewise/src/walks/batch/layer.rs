//! The numbers of walks that spell one prefix, by the cell on which they end.

use std::sync::OnceLock;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::lanes::{self, Lane, with_lane};
use crate::grid::CellId;
use crate::letters::Neighbourhoods;
use crate::simd::Kernel;

/// A grid has under 2²⁸ cells, so counts of up to this many bits can all be summed in a `u64`.
const SUMMABLE_BITS: u32 = u64::BITS - 28;

pub(super) enum Layer {
    Sparse(SparseLayer),
    Dense(DenseLayer),
}

/// A list of the cells on which walks end, for when they are few.
pub(super) struct SparseLayer {
    pub cells: Vec<CellId>,
    pub counts: Vec<u128>,
    /// The neighbourhoods of `cells`, gathered once for all the letters that follow.
    pub neighbourhoods: OnceLock<Neighbourhoods>,
}

/// An array with a lane for every cell.
pub(super) struct DenseLayer {
    /// The lanes, in units that are aligned for the widest.
    pub memory: Vec<u128>,
    pub lane_bytes: usize,
    pub cells: usize,
    /// No count has more bits than this.
    pub bits: u32,
}

impl Layer {
    /// No count has more bits than this.
    pub fn bits(&self) -> u32 {
        match self {
            Self::Sparse(sparse) => sparse.bits(),
            Self::Dense(dense) => dense.bits,
        }
    }

    /// The sum of the counts.
    pub fn total(&self, kernel: Kernel) -> BigUint {
        match self {
            Self::Sparse(sparse) => wide_sum(sparse.counts.iter().copied()),
            Self::Dense(dense) => with_lane!(dense.lane_bytes, L => {
                kernel.run(#[inline(always)] || dense.total::<L>())
            }),
        }
    }

    /// The ways to pair a walk of this layer with one of `other` that ends on the same cell.
    /// The result must fit.
    pub fn dot_product(&self, other: &Self, kernel: Kernel) -> u128 {
        match (self, other) {
            (Self::Dense(a), Self::Dense(b)) => {
                let bits = a.bits + b.bits;
                with_lane!(a.lane_bytes, A => with_lane!(b.lane_bytes, B => {
                    kernel.run(#[inline(always)] || {
                        lanes::dot_product::<A, B>(a.lanes(), b.lanes(), bits)
                    })
                }))
            }
            (Self::Dense(dense), Self::Sparse(sparse))
            | (Self::Sparse(sparse), Self::Dense(dense)) => {
                sparse.iter().map(|(cell, count)| count * dense.count(cell)).sum()
            }
            (Self::Sparse(a), Self::Sparse(b)) => {
                let by_cell: FxHashMap<CellId, u128> = a.iter().collect();
                b.iter().filter_map(|(cell, count)| Some(by_cell.get(&cell)? * count)).sum()
            }
        }
    }

    /// Replaces each count by its remainder. A dense layer must have lanes of 8 or 16 bytes.
    pub fn reduce(&mut self, modulus: u64) {
        let wide_modulus = u128::from(modulus);
        match self {
            Self::Sparse(sparse) => sparse.counts.iter_mut().for_each(|n| *n %= wide_modulus),
            Self::Dense(dense) => {
                dense.bits = bit_length(wide_modulus);
                match dense.lane_bytes {
                    8 => dense.lanes_mut::<u64>().iter_mut().for_each(|n| *n %= modulus),
                    _ => dense.lanes_mut::<u128>().iter_mut().for_each(|n| *n %= wide_modulus),
                }
            }
        }
    }
}

impl SparseLayer {
    pub fn new(cells: Vec<CellId>, counts: Vec<u128>) -> Self {
        Self { cells, counts, neighbourhoods: OnceLock::new() }
    }

    pub fn iter(&self) -> impl Iterator<Item = (CellId, u128)> {
        self.cells.iter().copied().zip(self.counts.iter().copied())
    }

    /// The bits of the greatest count.
    pub fn bits(&self) -> u32 {
        bit_length(self.counts.iter().fold(0, |all, count| all | count))
    }
}

impl DenseLayer {
    /// `L` must have `lane_bytes` bytes.
    pub fn lanes<L: Lane>(&self) -> &[L] {
        &bytemuck::cast_slice(&self.memory)[..self.cells]
    }

    pub fn lanes_mut<L: Lane>(&mut self) -> &mut [L] {
        &mut bytemuck::cast_slice_mut(&mut self.memory)[..self.cells]
    }

    pub fn count(&self, cell: CellId) -> u128 {
        with_lane!(self.lane_bytes, L => Into::<u128>::into(self.lanes::<L>()[cell.index()]))
    }

    /// Sets every lane from `sparse`, whose counts must fit.
    pub fn fill_from(&mut self, sparse: &SparseLayer) {
        self.bits = sparse.bits();
        with_lane!(self.lane_bytes, L => {
            let lanes = self.lanes_mut::<L>();
            lanes.fill(0);
            for (cell, count) in sparse.iter() {
                lanes[cell.index()] = L::truncated(count);
            }
        });
    }

    pub fn to_sparse(&self) -> SparseLayer {
        let all = CellId::all(self.cells).map(|cell| (cell, self.count(cell)));
        let (cells, counts) = all.filter(|&(_, count)| count > 0).unzip();
        SparseLayer::new(cells, counts)
    }

    #[inline(always)]
    fn total<L: Lane>(&self) -> BigUint {
        let counts = self.lanes::<L>().iter().map(|&count| -> u128 { count.into() });
        if self.bits <= SUMMABLE_BITS {
            counts.map(|count| count as u64).sum::<u64>().into()
        } else {
            wide_sum(counts)
        }
    }
}

/// The bytes of the narrowest lane that holds this many bits.
pub(super) fn lane_bytes_for(bits: u32) -> usize {
    bits.div_ceil(8).next_power_of_two() as usize
}

pub(super) fn bit_length(count: u128) -> u32 {
    u128::BITS - count.leading_zeros()
}

/// A sum that may pass 128 bits. The high and low halves are summed apart, so neither overflows.
fn wide_sum(counts: impl Iterator<Item = u128>) -> BigUint {
    let mut high = 0u128;
    let mut low = 0u128;
    for count in counts {
        high += count >> 64;
        low += u128::from(count as u64);
    }
    (BigUint::from(high) << 64) + low
}
