//! Keeps room in 64-bit lanes for one more step, by carrying or by reducing.
//!
//! Reducing never turns a count into 0, since a heat map must still see that walks reach its cell.

use super::BITS_PER_STEP;
use super::counts::{Counts, LIMB_BITS};
use super::lane::bit_length;
use crate::simd::Kernel;

/// Counts modulo a number below this are kept in one lane. Past it, they would fill the lane again
/// at each step, and so they get two.
const SMALL_MODULUS: u64 = 1 << 56;
const LIMB_MASK: u64 = (1 << LIMB_BITS) - 1;

/// Rewrites `counts`, if it must, so that the sum of a cell's neighbours overflows no lane.
pub(super) fn make_room(counts: &mut Counts, modulus: Option<u64>, kernel: Kernel) {
    if counts.bits + BITS_PER_STEP <= u64::BITS {
        return;
    }
    if let Some(modulus) = modulus
        && modulus < SMALL_MODULUS
    {
        counts.bits = kernel.run(
            #[inline(always)]
            || reduce_roughly(counts.lanes_mut(), modulus),
        );
        return;
    }
    let limbs = counts.format.limbs;
    let mut top_limbs = counts.lanes::<u64>().iter().skip(limbs - 1).step_by(limbs);
    if top_limbs.any(|&limb| limb > LIMB_MASK) {
        match modulus {
            Some(modulus) if limbs == 2 => reduce_two_limbs(counts.lanes_mut(), modulus),
            _ => counts.add_limb(),
        }
    }
    kernel.run(
        #[inline(always)]
        || carry(counts.lanes_mut()),
    );
    counts.bits = LIMB_BITS + 1;
}

/// Moves the spare bits of each limb into the next. No top limb has any, so this can ignore where
/// numbers end.
#[inline(always)]
fn carry(limbs: &mut [u64]) {
    let mut previous = 0;
    for limb in limbs {
        let own = *limb;
        *limb = (own & LIMB_MASK) + (previous >> LIMB_BITS);
        previous = own;
    }
}

/// Subtracts a multiple of `modulus` that leaves less than `modulus` + 2³⁴, and returns the bits of
/// the greatest result. This is Barrett's reduction, which vectors can do: it needs no division.
#[inline(always)]
fn reduce_roughly(counts: &mut [u64], modulus: u64) -> u32 {
    let shift = modulus.ilog2();
    // The reciprocal errs low, so that the multiple is always less than the count.
    let reciprocal = (((1u128 << (32 + shift)) - 1) / u128::from(modulus)) as u32;
    let mut set_bits = 0;
    for count in counts {
        let quotient = ((*count >> 32) * u64::from(reciprocal)) >> shift;
        *count -= quotient * modulus;
        set_bits |= *count;
    }
    bit_length(set_bits)
}

fn reduce_two_limbs(limbs: &mut [u64], modulus: u64) {
    for [low, high] in limbs.as_chunks_mut().0 {
        let count = (u128::from(*high) << LIMB_BITS) + u128::from(*low);
        if count > 0 {
            let reduced = ((count - 1) % u128::from(modulus)) as u64 + 1;
            *low = reduced & LIMB_MASK;
            *high = reduced >> LIMB_BITS;
        }
    }
}
