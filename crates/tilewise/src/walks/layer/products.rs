//! Joins the walks of two layers that end on the same cell, by multiplying their counts.

use num_bigint::BigUint;

use super::counts::{Counts, LIMB_BITS};
use super::lane::{Lane, bit_length, with_lane};
use super::{Form, Layer, Tally};
use crate::grid::CellId;
use crate::simd::Kernel;

/// The products of this many cells are summed together, while their counts are in the cache.
const CHUNK_CELLS: usize = 1024;

impl Layer {
    /// The ways to pair a walk of this layer with one of `other` that ends on the same cell.
    pub fn dot_product(&self, other: &Self, kernel: Kernel) -> BigUint {
        match (&self.form, &other.form) {
            (Form::Dense { .. }, Form::Dense { .. }) => {
                dot_product(&self.counts, &other.counts, kernel)
            }
            (Form::Dense { .. }, Form::Sparse(_)) => other.dot_product(self, kernel),
            (Form::Sparse(_), _) => {
                let mut total = Tally::new(1);
                for (cell, place) in self.ends() {
                    self.add_pairs_on(cell, place, other, &mut total, 0);
                }
                total.into_sums().sum()
            }
        }
    }

    /// Adds the pairs of walks that end on `cell`, which has `place` here, to one sum of `tally`.
    #[inline]
    pub fn add_pairs_on(
        &self,
        cell: CellId,
        place: usize,
        other: &Self,
        tally: &mut Tally,
        index: usize,
    ) {
        let Some(other_place) = other.place_of(cell) else { return };
        if self.counts.format.limbs == 1 && other.counts.format.limbs == 1 {
            tally.add_product(index, self.counts.lane(place), other.counts.lane(other_place));
        } else {
            tally.add_large(index, &(self.counts.get(place) * other.counts.get(other_place)));
        }
    }

    /// Whether the layer is a plain array, with one lane for each cell.
    pub fn is_plain(&self) -> bool {
        self.listed_cells().is_none() && self.counts.format.limbs == 1
    }

    /// Adds the pairs of walks that end on each of `cells` to its sum. Both layers must be plain.
    pub fn add_plain_pairs(&self, other: &Self, cells: &[CellId], tally: &mut Tally) {
        with_lane!(self.counts.format.lane_bytes, A => {
            with_lane!(other.counts.format.lane_bytes, B => {
                add_products::<A, B>(self.counts.lanes(), other.counts.lanes(), cells, tally);
            })
        });
    }

    /// Adds 1, up to 255, for each cell on which both layers have walks. Both must be plain.
    pub fn count_plain_meetings(&self, other: &Self, meetings: &mut [u8]) {
        with_lane!(self.counts.format.lane_bytes, A => {
            with_lane!(other.counts.format.lane_bytes, B => {
                count_meetings::<A, B>(self.counts.lanes(), other.counts.lanes(), meetings);
            })
        });
    }
}

fn add_products<A: Lane, B: Lane>(a: &[A], b: &[B], cells: &[CellId], tally: &mut Tally) {
    for (index, cell) in cells.iter().enumerate() {
        tally.add_product(index, a[cell.index()].into(), b[cell.index()].into());
    }
}

fn count_meetings<A: Lane, B: Lane>(a: &[A], b: &[B], meetings: &mut [u8]) {
    for ((count, &a), &b) in meetings.iter_mut().zip(a).zip(b) {
        *count = count.saturating_add(u8::from((a != A::ZERO) & (b != B::ZERO)));
    }
}

/// The sum of the products of two arrays of one length.
fn dot_product(a: &Counts, b: &Counts, kernel: Kernel) -> BigUint {
    let product_bits = a.bits + b.bits;
    let fits_u128 = a.format.limbs == 1
        && b.format.limbs == 1
        && product_bits + bit_length(a.len as u64) <= u128::BITS;
    with_lane!(a.format.lane_bytes, A => with_lane!(b.format.lane_bytes, B => if fits_u128 {
        kernel.run(
            #[inline(always)]
            || short_dot_product::<A, B>(a.lanes(), b.lanes(), product_bits),
        ).into()
    } else {
        long_dot_product::<A, B>(a, b)
    }))
}

/// No product has more than `product_bits`, and their sum fits.
#[inline(always)]
fn short_dot_product<A: Lane, B: Lane>(a: &[A], b: &[B], product_bits: u32) -> u128 {
    // Small products are summed in `u64`, which has vector instructions.
    let chunk_fits_u64 = product_bits + CHUNK_CELLS.ilog2() <= u64::BITS;
    let mut total = 0;
    for (a, b) in a.chunks(CHUNK_CELLS).zip(b.chunks(CHUNK_CELLS)) {
        let pairs = a.iter().zip(b).map(|(&a, &b)| -> (u64, u64) { (a.into(), b.into()) });
        total += if chunk_fits_u64 {
            pairs.map(|(a, b)| a * b).sum::<u64>().into()
        } else {
            pairs.map(|(a, b)| u128::from(a) * u128::from(b)).sum::<u128>()
        };
    }
    total
}

/// Long multiplication: limbs `i` and `j` of two numbers add to digit `i + j` of the result.
fn long_dot_product<A: Lane, B: Lane>(a: &Counts, b: &Counts) -> BigUint {
    let a_limbs = a.format.limbs;
    let b_limbs = b.format.limbs;
    let mut digits = vec![WideSum::default(); a_limbs + b_limbs - 1];
    let a_chunks = a.lanes::<A>().chunks(CHUNK_CELLS * a_limbs);
    let b_chunks = b.lanes::<B>().chunks(CHUNK_CELLS * b_limbs);
    for (a, b) in a_chunks.zip(b_chunks) {
        for i in 0..a_limbs {
            for j in 0..b_limbs {
                let mut digit = digits[i + j];
                for (a, b) in a.chunks_exact(a_limbs).zip(b.chunks_exact(b_limbs)) {
                    digit.add_product(a[i].into(), b[j].into());
                }
                digits[i + j] = digit;
            }
        }
    }
    let mut total = BigUint::ZERO;
    for digit in digits.into_iter().rev() {
        total = (total << LIMB_BITS) + (BigUint::from(digit.high) << u128::BITS) + digit.low;
    }
    total
}

/// A sum of 192 bits.
#[derive(Clone, Copy, Default)]
struct WideSum {
    low: u128,
    high: u64,
}

impl WideSum {
    #[inline(always)]
    fn add_product(&mut self, one: u64, other: u64) {
        let (low, carry) = self.low.overflowing_add(u128::from(one) * u128::from(other));
        self.low = low;
        self.high += u64::from(carry);
    }
}
