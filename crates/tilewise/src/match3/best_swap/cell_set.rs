//! Sets of cells, 64 at a time.
//!
//! A *block* is 64 cells that follow each other in reading order, and is named by its first cell,
//! its `start`. It may span several rows, and may hang off either end of the grid. A *strip*
//! is 64 blocks that follow each other.

use wide::u8x16;

use crate::grid::members;

pub(super) const BLOCK_CELLS: usize = 64;
pub(super) const STRIP_BLOCKS: usize = 64;
pub(super) const STRIP_CELLS: usize = STRIP_BLOCKS * BLOCK_CELLS;

/// Some of the blocks of a strip. Bit `i` stands for the block at `start + i * BLOCK_CELLS`.
pub(super) type BlockSet = u64;

/// The starts of those of `blocks`, in the strip at `start`, that begin on a grid of `cells`.
#[inline(always)]
pub(super) fn block_starts(
    blocks: BlockSet,
    start: usize,
    cells: usize,
) -> impl Iterator<Item = usize> {
    let starts = members(blocks).map(move |block| start + block * BLOCK_CELLS);
    starts.take_while(move |&start| start < cells)
}

/// Some of the cells of a block. Bit `i` stands for the cell `start + i`.
pub(super) type CellSet = u64;

/// The cells at which `test` holds for the items of two blocks.
#[inline(always)]
pub(super) fn cells_where<C: Copy>(
    a: &[C; BLOCK_CELLS],
    b: &[C; BLOCK_CELLS],
    test: impl Fn(C, C) -> bool,
) -> CellSet {
    // The compiler turns a loop that makes a byte for each cell into vector code.
    let mut bytes = [0; BLOCK_CELLS];
    (0..BLOCK_CELLS).for_each(|i| bytes[i] = if test(a[i], b[i]) { u8::MAX } else { 0 });
    let vectors: [u8x16; 4] = bytemuck::cast(bytes);
    vectors.iter().rev().fold(0, |set, vector| set << 16 | u64::from(vector.to_bitmask()))
}

/// Picks out the cells of one row or one column.
#[derive(Clone, Copy)]
pub(super) struct LinePattern {
    stride: usize,
    /// Every `stride`th cell of a block, from its first.
    cells: CellSet,
}

impl LinePattern {
    pub fn new(stride: usize) -> Self {
        Self { stride, cells: (0..BLOCK_CELLS).step_by(stride).map(|bit| 1 << bit).sum() }
    }

    /// The cells of the block at `start` that are on the line from `first` onwards.
    #[inline(always)]
    pub fn onwards_from(self, first: usize, start: usize) -> CellSet {
        let cells_to_line = match start.checked_sub(first + 1) {
            // A grid's cells fit in 32 bits, in which division is faster.
            Some(past) => self.stride - 1 - (past as u32 % self.stride as u32) as usize,
            None => first - start,
        };
        self.cells.unbounded_shl(cells_to_line as u32)
    }

    /// The cells of the block at `start` that are on the line from `first` to `last`.
    #[inline(always)]
    pub fn between(self, first: usize, last: usize, start: usize) -> CellSet {
        let past_last = CellSet::MAX.unbounded_shl((last + 1).saturating_sub(start) as u32);
        self.onwards_from(first, start) & !past_last
    }
}
