//! A count for every cell, in lanes as narrow as the counts allow.
//!
//! The loops are plain, and are compiled to vectors once for each kernel.

use std::ops::{Add, BitOr};

use crate::grid::{Adjacency, Directions};

pub(super) trait Lane:
    bytemuck::Pod + Eq + Add<Output = Self> + BitOr<Output = Self> + Into<u128>
{
    /// The lane that has room for the sum of eight of these.
    type Wider: Lane + From<Self>;

    fn of(count: u128) -> Self;
}

macro_rules! lanes {
    ($($lane:ty => $wider:ty),*) => {$(
        impl Lane for $lane {
            type Wider = $wider;

            #[inline(always)]
            fn of(count: u128) -> Self {
                count as Self
            }
        }
    )*};
}
lanes!(u8 => u16, u16 => u32, u32 => u64, u64 => u128, u128 => u128);

/// Evaluates `$body` with `$lane` as the type of a lane of `$bytes`.
macro_rules! with_lane {
    ($bytes:expr, $lane:ident => $body:expr) => {
        match $bytes {
            1 => {
                type $lane = u8;
                $body
            }
            2 => {
                type $lane = u16;
                $body
            }
            4 => {
                type $lane = u32;
                $body
            }
            8 => {
                type $lane = u64;
                $body
            }
            _ => {
                type $lane = u128;
                $body
            }
        }
    };
}
pub(super) use with_lane;

/// The most cells in one pass of the inner loop.
const SPAN: usize = 2048;
const BLOCK: usize = 64;

/// Gives each cell of a `wanted` kind the sum of its neighbours under `directions`, and the others 0.
/// Returns the bits that are set in any sum.
#[inline(always)]
pub(super) fn step<In: Lane, Out: Lane + From<In>>(
    adjacency: &Adjacency,
    directions: Directions,
    kinds: &[u8],
    wanted: [u8; 2],
    from: &[In],
    to: &mut [Out],
) -> u128 {
    static NOTHING: [u128; SPAN] = [0; SPAN];
    let (nothing, zero): (&[In], _) = (bytemuck::cast_slice(&NOTHING), Out::of(0));
    let mut bits = zero;
    for row in 0..adjacency.size.rows() {
        for (cells, steps) in adjacency.stretches(row) {
            if cells.len() == 1 {
                let (cell, mut sum) = (cells.start, zero);
                for (direction, &step) in steps.iter().enumerate() {
                    if step != 0 && directions.contains(direction) {
                        sum = sum + Out::from(from[cell.wrapping_add_signed(step as isize)]);
                    }
                }
                to[cell] = if wanted.contains(&kinds[cell]) { sum } else { zero };
                bits = bits | to[cell];
                continue;
            }
            for start in cells.clone().step_by(SPAN) {
                let length = SPAN.min(cells.end - start);
                let mut sides = [nothing; 8];
                for (direction, &step) in steps.iter().enumerate() {
                    if step != 0 && directions.contains(direction) {
                        sides[direction] = &from[start.wrapping_add_signed(step as isize)..];
                    }
                }
                bits =
                    bits | sum_sides(&sides, &kinds[start..], wanted, &mut to[start..][..length]);
            }
        }
    }
    bits.into()
}

#[inline(always)]
fn sum_sides<In: Lane, Out: Lane + From<In>>(
    sides: &[&[In]; 8],
    kinds: &[u8],
    wanted: [u8; 2],
    to: &mut [Out],
) -> Out {
    let mut bits = [Out::of(0); BLOCK];
    match to.len().checked_sub(BLOCK) {
        // The last block overlaps the one before it, so that there is no slow tail.
        Some(last) => {
            for at in (0..to.len()).step_by(BLOCK).map(|at| at.min(last)) {
                sum_block(sides, kinds, wanted, at, &mut to[at..at + BLOCK], &mut bits);
            }
        }
        None => sum_block(sides, kinds, wanted, 0, to, &mut bits),
    }
    bits.into_iter().fold(Out::of(0), BitOr::bitor)
}

#[inline(always)]
fn sum_block<In: Lane, Out: Lane + From<In>>(
    sides: &[&[In]; 8],
    kinds: &[u8],
    wanted: [u8; 2],
    at: usize,
    to: &mut [Out],
    bits: &mut [Out; BLOCK],
) {
    let mut sums = [Out::of(0); BLOCK];
    for side in sides {
        for (sum, &count) in sums.iter_mut().zip(&side[at..at + to.len()]) {
            *sum = *sum + Out::from(count);
        }
    }
    for (lane, &kind) in kinds[at..at + to.len()].iter().enumerate() {
        sums[lane] =
            if (kind == wanted[0]) | (kind == wanted[1]) { sums[lane] } else { Out::of(0) };
        bits[lane] = bits[lane] | sums[lane];
    }
    to.copy_from_slice(&sums[..to.len()]);
}

/// The sum of the products, which must fit. `bits` bounds the size of one product.
#[inline(always)]
pub(super) fn dot<A: Lane, B: Lane>(a: &[A], b: &[B], bits: u32) -> u128 {
    let mut total = 0;
    for (a, b) in a.chunks(1 << 10).zip(b.chunks(1 << 10)) {
        let pairs = a.iter().zip(b).map(|(&a, &b)| (a.into(), b.into()));
        total += match bits {
            ..=54 => pairs.map(|(a, b)| a as u64 * b as u64).sum::<u64>().into(),
            _ => pairs.map(|(a, b)| a * b).sum::<u128>(),
        };
    }
    total
}
