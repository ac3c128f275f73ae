//! A board's tags at one byte for each cell, from which three reads make a king's neighbourhood.
//!
//! A table of neighbourhoods takes eight times the room. On a large board, reads that are scattered
//! over that table miss the cache, and these mostly do not.
//!
//! ```text
//! row above   a b c
//! own row     d . e      the neighbourhood is a b c d e f g h
//! row below   f g h
//! ```
//!
//! Each row is followed by a zero, and a margin of zeros lies before and after the board, so that a
//! cell on an edge is read like any other. A cell's *place* is its number if those ends of rows count.

use super::LetterGrid;
use crate::grid::{CellId, Step};
use crate::simd::HugePageBuffer;
use crate::{Moves, Wrap};

/// A read of a row takes four bytes, where three are wanted.
const READ_BYTES: usize = size_of::<u32>();

#[derive(Debug)]
pub(super) struct TagRows {
    /// At a cell's place lies the tag of its neighbour above and to the left.
    bytes: HugePageBuffer<u8>,
    columns: u32,
    /// What a step in each direction adds to a place.
    offsets: [i32; 8],
}

impl TagRows {
    /// The rows of `board`, if its steps are a king's, it does not wrap, and its tags are distinct.
    pub fn new(board: &LetterGrid) -> Option<Self> {
        let geometry = board.adjacency.geometry;
        if !matches!(geometry.moves, Moves::King | Moves::Line) || geometry.wrap != Wrap::None {
            return None;
        }
        let tags = board.id_bytes()?;
        let columns = board.adjacency.size.columns();
        let stride = columns + 1;
        let mut bytes =
            HugePageBuffer::new((board.adjacency.size.rows() + 2) * stride + READ_BYTES);
        for (padded, row) in bytes[stride + 1..].chunks_mut(stride).zip(tags.chunks(columns)) {
            padded[..columns].copy_from_slice(row);
        }
        let down = stride as i32;
        let offsets = [-down - 1, -down, -down + 1, -1, 1, down - 1, down, down + 1];
        Some(Self { bytes, columns: columns as u32, offsets })
    }

    /// Every place is below this.
    pub fn places(&self) -> usize {
        self.bytes.len()
    }

    #[inline]
    pub fn place_of(&self, cell: CellId) -> CellId {
        let row = cell.index() as u32 / self.columns;
        CellId::new(cell.index() + row as usize)
    }

    #[inline]
    pub fn cell_at(&self, place: CellId) -> CellId {
        let row = place.index() as u32 / (self.columns + 1);
        CellId::new(place.index() - row as usize)
    }

    /// A function that gives the place that a step from one of `places` leads to.
    #[inline(always)]
    pub fn targets(&self, places: &[CellId]) -> impl Fn(Step) -> CellId {
        let offsets = self.offsets;
        move |step| {
            let origin = places[step.origin()].index() as u32;
            CellId::new(origin.wrapping_add_signed(offsets[step.direction()]) as usize)
        }
    }

    /// A function that gives the neighbourhood of a place.
    #[inline(always)]
    pub fn reader(&self) -> impl Fn(CellId) -> u64 {
        let bytes: &[u8] = &self.bytes;
        // With 32 bits the compiler sees that no sum overflows, and checks the bounds only once.
        let stride = self.columns + 1;
        move |place| {
            let own = stride as usize;
            let below = 2 * own;
            let around = &bytes[place.index()..place.index() + below + READ_BYTES];
            let read = |start: usize| {
                let row = &around[start..start + READ_BYTES];
                u32::from_le_bytes([row[0], row[1], row[2], row[3]])
            };
            let before = read(0) & 0xFF_FFFF | u32::from(around[own]) << 24;
            let after = u32::from(around[own + 2]) | read(below) << 8;
            (u64::from(before) | u64::from(after) << 32).to_le()
        }
    }
}
