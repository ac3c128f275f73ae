//! The vector loops over dense layers.
//!
//! A *lane* is the unsigned integer that holds one cell's count. It is as narrow as the counts
//! allow, since a vector then holds more of them. The loops are plain Rust. They are inlined into
//! `Kernel::run`, where the compiler vectorises them once for each instruction set.

use std::ops::{Add, BitOr};

use crate::grid::{Adjacency, Directions};

/// The cells that are summed together, in a few vector registers.
const BLOCK_CELLS: usize = 64;
/// A longer span of cells is cut into pieces, since `ZEROS` must be as long as a piece.
const PIECE_CELLS: usize = 2048;
/// The counts in a direction that has no neighbours.
static ZEROS: [u128; PIECE_CELLS] = [0; PIECE_CELLS];

pub(super) trait Lane:
    bytemuck::Pod + Eq + Add<Output = Self> + BitOr<Output = Self> + Into<u128>
{
    /// The lane of twice the width, if there is one.
    type Wider: Lane + From<Self>;
    const ZERO: Self;

    fn truncated(count: u128) -> Self;
}

macro_rules! impl_lane {
    ($($lane:ty => $wider:ty),*) => {$(
        impl Lane for $lane {
            type Wider = $wider;
            const ZERO: Self = 0;

            #[inline(always)]
            fn truncated(count: u128) -> Self {
                count as Self
            }
        }
    )*};
}
impl_lane!(u8 => u16, u16 => u32, u32 => u64, u64 => u128, u128 => u128);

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

/// Which cells get a sum, and which of their neighbours are in it.
#[derive(Clone, Copy)]
pub(super) struct Stencil<'a> {
    pub adjacency: &'a Adjacency,
    pub directions: Directions,
    /// The id of each cell's spelling.
    pub ids: &'a [u8],
    /// The ids of the cells that get a sum.
    pub wanted: [u8; 2],
}

/// Gives each wanted cell the sum of its neighbours' counts, and the other cells 0.
/// Returns the bits that are set in any sum.
#[inline(always)]
pub(super) fn sum_neighbours<In: Lane, Out: Lane + From<In>>(
    stencil: Stencil,
    from: &[In],
    to: &mut [Out],
) -> u128 {
    let Stencil { adjacency, directions, ids, wanted } = stencil;
    let zeros: &[In] = bytemuck::cast_slice(&ZEROS);
    let mut set_bits = Out::ZERO;
    for row in 0..adjacency.size.rows() {
        for (cells, offsets) in adjacency.spans(row) {
            // A cell near an edge is a span by itself, too short for vectors.
            if cells.len() == 1 {
                let cell = cells.start;
                let mut sum = Out::ZERO;
                for (direction, &offset) in offsets.iter().enumerate() {
                    if offset != 0 && directions.contains(direction) {
                        sum = sum + Out::from(from[cell.wrapping_add_signed(offset as isize)]);
                    }
                }
                to[cell] = if wanted.contains(&ids[cell]) { sum } else { Out::ZERO };
                set_bits = set_bits | to[cell];
                continue;
            }
            for start in cells.clone().step_by(PIECE_CELLS) {
                let length = PIECE_CELLS.min(cells.end - start);
                let mut shifted = [zeros; Directions::MOST];
                for (direction, &offset) in offsets.iter().enumerate() {
                    if offset != 0 && directions.contains(direction) {
                        shifted[direction] = &from[start.wrapping_add_signed(offset as isize)..];
                    }
                }
                let piece = &mut to[start..][..length];
                set_bits = set_bits | sum_piece(&shifted, &ids[start..], wanted, piece);
            }
        }
    }
    set_bits.into()
}

/// Fills `to` for a piece of a span. `shifted[direction][i]` is the count of the neighbour in that
/// direction of the piece's cell `i`. Returns the bits that are set in any sum.
#[inline(always)]
fn sum_piece<In: Lane, Out: Lane + From<In>>(
    shifted: &[&[In]; Directions::MOST],
    ids: &[u8],
    wanted: [u8; 2],
    to: &mut [Out],
) -> Out {
    let mut set_bits = [Out::ZERO; BLOCK_CELLS];
    match to.len().checked_sub(BLOCK_CELLS) {
        // The last block overlaps the one before it, so that no cells are left for a scalar loop.
        Some(last_start) => {
            for start in (0..to.len()).step_by(BLOCK_CELLS).map(|start| start.min(last_start)) {
                let block = &mut to[start..start + BLOCK_CELLS];
                sum_block(shifted, ids, wanted, start, block, &mut set_bits);
            }
        }
        None => sum_block(shifted, ids, wanted, 0, to, &mut set_bits),
    }
    set_bits.into_iter().fold(Out::ZERO, BitOr::bitor)
}

/// Fills `to` for the block that begins at `start` in a piece, and adds to `set_bits`.
#[inline(always)]
fn sum_block<In: Lane, Out: Lane + From<In>>(
    shifted: &[&[In]; Directions::MOST],
    ids: &[u8],
    wanted: [u8; 2],
    start: usize,
    to: &mut [Out],
    set_bits: &mut [Out; BLOCK_CELLS],
) {
    let mut sums = [Out::ZERO; BLOCK_CELLS];
    for counts in shifted {
        for (sum, &count) in sums.iter_mut().zip(&counts[start..start + to.len()]) {
            *sum = *sum + Out::from(count);
        }
    }
    for (lane, &id) in ids[start..start + to.len()].iter().enumerate() {
        // `|` and not `||`, so that the loop has no branch.
        let is_wanted = (id == wanted[0]) | (id == wanted[1]);
        sums[lane] = if is_wanted { sums[lane] } else { Out::ZERO };
        set_bits[lane] = set_bits[lane] | sums[lane];
    }
    to.copy_from_slice(&sums[..to.len()]);
}

/// The sum of the products, which must fit. No product has more than `product_bits`.
#[inline(always)]
pub(super) fn dot_product<A: Lane, B: Lane>(a: &[A], b: &[B], product_bits: u32) -> u128 {
    // Small products are summed a chunk at a time in `u64`, which has vector instructions.
    const CHUNK: usize = 1024;
    let chunk_fits_u64 = product_bits + CHUNK.ilog2() <= u64::BITS;
    let mut total = 0;
    for (a, b) in a.chunks(CHUNK).zip(b.chunks(CHUNK)) {
        let pairs = a.iter().zip(b).map(|(&a, &b)| (a.into(), b.into()));
        total += if chunk_fits_u64 {
            pairs.map(|(a, b)| a as u64 * b as u64).sum::<u64>().into()
        } else {
            pairs.map(|(a, b)| a * b).sum::<u128>()
        };
    }
    total
}
