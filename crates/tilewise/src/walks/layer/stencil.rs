//! One step on a dense layer: each wanted cell gets the sum of its neighbours' counts.
//!
//! Away from the edges, every cell finds its neighbours at the same offsets in the array. So a
//! *band* of rows is summed as one span, with vectors, right across the ends of its rows. That gets
//! the columns at the edges wrong, and they are then done again, one cell at a time.
//!
//! The vector loops are plain Rust. They are inlined into `Kernel::run`, where the compiler
//! vectorises them once for each instruction set.

use std::ops::{BitOr, Range};

use super::lane::Lane;
use crate::grid::{Adjacency, CellId, Directions};
use crate::simd::Kernel;

/// The lanes that are summed together, in a few vector registers.
const BLOCK_LANES: usize = 64;
/// A longer span is cut into pieces, since `ZEROS` must be as long as a piece.
const PIECE_LANES: usize = 2048;
/// The counts in a direction that has no neighbours.
static ZEROS: [u64; PIECE_LANES] = [0; PIECE_LANES];
/// A band of about this many lanes is still in the cache when its edges are done.
const BAND_LANES: usize = 2 * PIECE_LANES;
/// A count of this many limbs is worth summing with vectors by itself.
const LONG_COUNT_LIMBS: usize = 16;

/// Which cells get a sum, and which of their neighbours are in it.
#[derive(Clone, Copy)]
pub(super) struct Stencil<'a> {
    pub adjacency: &'a Adjacency,
    pub directions: Directions,
    /// The lanes of each cell.
    pub limbs: usize,
    /// For each lane, the id of its cell's spelling.
    pub ids: &'a [u8],
    /// The ids of the cells that get a sum.
    pub wanted: [u8; 2],
    pub kernel: Kernel,
}

/// How many lanes away each neighbour of a cell is.
struct Offsets {
    lanes: [isize; Directions::MOST],
    len: usize,
}

impl Offsets {
    fn as_slice(&self) -> &[isize] {
        &self.lanes[..self.len]
    }
}

impl Stencil<'_> {
    /// Gives each wanted cell the sum of its neighbours' counts, and the other cells 0.
    /// Returns at least the bits that are set in any sum.
    pub fn apply<In: Lane, Out: Lane + From<In>>(&self, from: &[In], to: &mut [Out]) -> u64 {
        let columns = self.adjacency.size.columns();
        let moves = self.adjacency.geometry.moves();
        let reach = moves.reach();
        let left_edge = reach.min(columns);
        let inner_columns = left_edge..columns.saturating_sub(reach).max(left_edge);
        // Rows that are this far apart have the same offsets.
        let period = if moves.shifts_odd_rows() { 2 } else { 1 };

        let mut set_bits = 0;
        for band in self.bands(reach) {
            let rows_per_span = if period == 1 { band.len() } else { 1 };
            for first_row in band.start..band.end.min(band.start + period) {
                let rows = (first_row..band.end).step_by(period);
                if !inner_columns.is_empty() {
                    let offsets = self.offsets(first_row * columns + inner_columns.start);
                    for row in rows.clone().step_by(rows_per_span) {
                        let start = row * columns + inner_columns.start;
                        let end = (row + rows_per_span - 1) * columns + inner_columns.end;
                        set_bits |= self.sum_span(start..end, &offsets, from, to);
                    }
                }
                for column in (0..inner_columns.start).chain(inner_columns.end..columns) {
                    let cells = first_row * columns + column..band.end * columns;
                    set_bits |= self.sum_column(cells, period * columns, from, to);
                }
            }
        }
        set_bits
    }

    /// Cuts the rows into bands. A row within `reach` of the top or the bottom is a band by itself.
    fn bands(&self, reach: usize) -> impl Iterator<Item = Range<usize>> {
        let size = self.adjacency.size;
        let rows_per_band = BAND_LANES.div_ceil(size.columns() * self.limbs);
        let inner_rows = reach..size.rows().saturating_sub(reach);
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = end;
            let is_inner = inner_rows.contains(&start);
            end = if is_inner { inner_rows.end.min(start + rows_per_band) } else { start + 1 };
            (start < size.rows()).then_some(start..end)
        })
    }

    fn offsets(&self, cell: usize) -> Offsets {
        let mut offsets = Offsets { lanes: [0; Directions::MOST], len: 0 };
        for neighbour in self.adjacency.neighbours(CellId::new(cell), self.directions) {
            let cells = neighbour.index() as isize - cell as isize;
            offsets.lanes[offsets.len] = cells * self.limbs as isize;
            offsets.len += 1;
        }
        offsets
    }

    /// Sums every `stride`th of `cells`, which have the same offsets.
    fn sum_column<In: Lane, Out: Lane + From<In>>(
        &self,
        cells: Range<usize>,
        stride: usize,
        from: &[In],
        to: &mut [Out],
    ) -> u64 {
        let offsets = self.offsets(cells.start);
        if self.limbs >= LONG_COUNT_LIMBS {
            let sum_cell = |cell| self.sum_span(cell..cell + 1, &offsets, from, to);
            return cells.step_by(stride).map(sum_cell).fold(0, BitOr::bitor);
        }
        let stride = stride * self.limbs;
        let end = cells.end * self.limbs;
        let mut set_bits = Out::ZERO;
        for first in cells.start * self.limbs..(cells.start + 1) * self.limbs {
            // The slices are of one length, so that the inner loop checks no bounds.
            let length = (end - first - 1) / stride * stride + 1;
            let ids = &self.ids[first..][..length];
            let to = &mut to[first..][..length];
            let shifted = offsets.lanes.map(|offset| first.wrapping_add_signed(offset));
            let shifted = shifted.map(|start| &from[start..][..length]);
            let mut lane = 0;
            while lane < length {
                let mut sum = Out::ZERO;
                if self.wanted.contains(&ids[lane]) {
                    for (neighbour, counts) in shifted.iter().enumerate() {
                        if neighbour == offsets.len {
                            break;
                        }
                        sum = sum + Out::from(counts[lane]);
                    }
                }
                to[lane] = sum;
                set_bits = set_bits | sum;
                lane += stride;
            }
        }
        set_bits.into()
    }

    /// Sums `cells`, as if they all had the same `offsets`.
    fn sum_span<In: Lane, Out: Lane + From<In>>(
        &self,
        cells: Range<usize>,
        offsets: &Offsets,
        from: &[In],
        to: &mut [Out],
    ) -> u64 {
        let lanes = cells.start * self.limbs..cells.end * self.limbs;
        let zeros: &[In] = bytemuck::cast_slice(&ZEROS);
        let mut set_bits = Out::ZERO;
        for start in lanes.clone().step_by(PIECE_LANES) {
            let mut shifted = [zeros; Directions::MOST];
            for (counts, &offset) in shifted.iter_mut().zip(offsets.as_slice()) {
                *counts = &from[start.wrapping_add_signed(offset)..];
            }
            let piece = &mut to[start..lanes.end.min(start + PIECE_LANES)];
            let piece_bits = self.kernel.run(
                #[inline(always)]
                || sum_piece(&shifted, &self.ids[start..], self.wanted, piece),
            );
            set_bits = set_bits | piece_bits;
        }
        set_bits.into()
    }
}

/// Fills `to` for a piece of a span. `shifted[direction][i]` is the count of the neighbour in that
/// direction of the piece's lane `i`. Returns the bits that are set in any sum.
#[inline(always)]
fn sum_piece<In: Lane, Out: Lane + From<In>>(
    shifted: &[&[In]; Directions::MOST],
    ids: &[u8],
    wanted: [u8; 2],
    to: &mut [Out],
) -> Out {
    let mut set_bits = [Out::ZERO; BLOCK_LANES];
    match to.len().checked_sub(BLOCK_LANES) {
        // The last block overlaps the one before it, so that no lanes are left for a scalar loop.
        Some(last_start) => {
            for start in (0..to.len()).step_by(BLOCK_LANES).map(|start| start.min(last_start)) {
                let block = &mut to[start..start + BLOCK_LANES];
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
    set_bits: &mut [Out; BLOCK_LANES],
) {
    let mut sums = [Out::ZERO; BLOCK_LANES];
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
