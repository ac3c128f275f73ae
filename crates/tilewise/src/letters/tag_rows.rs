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

use super::LetterGrid;
use crate::Moves;
use crate::grid::{Adjacency, CellId, Directions};
use crate::simd::HugePageBuffer;

/// Is set in the byte of a cell on an edge, whose neighbours are missing or lie across the board.
const EDGE: u8 = 0x80;
const TAG_BITS: u64 = u64::from_ne_bytes([!EDGE; 8]);

#[derive(Debug)]
pub(super) struct TagRows {
    /// A margin, a byte for each cell, and a margin, so that every cell has rows to read.
    bytes: HugePageBuffer<u8>,
    adjacency: Adjacency,
}

impl TagRows {
    /// The rows of `board`, if its moves are a king's and its tags leave a bit free.
    pub fn new(board: &LetterGrid) -> Option<Self> {
        let adjacency = board.adjacency.clone();
        let has_king_steps = matches!(adjacency.geometry.moves, Moves::King | Moves::Line);
        if !has_king_steps || board.spellings().len() > usize::from(EDGE) {
            return None;
        }
        let tags = board.id_bytes()?;
        let columns = adjacency.size.columns();
        let margin = margin(columns);
        // A read takes four bytes, where three are wanted.
        let mut bytes = HugePageBuffer::new(tags.len() + 2 * margin + 1);
        let cells = &mut bytes[margin..margin + tags.len()];
        cells.copy_from_slice(tags);
        for (number, row) in cells.chunks_mut(columns).enumerate() {
            if number == 0 || number == adjacency.size.rows() - 1 {
                row.iter_mut().for_each(|byte| *byte |= EDGE);
            }
            row[0] |= EDGE;
            row[columns - 1] |= EDGE;
        }
        Some(Self { bytes, adjacency })
    }

    /// A function that gives a cell's neighbourhood, with the first direction in the lowest byte.
    #[inline(always)]
    pub fn reader(&self) -> impl Fn(CellId) -> u64 {
        let columns = self.adjacency.size.columns();
        let starts = self.adjacency.size.cells();
        // Windows of one length need one check of bounds between them.
        let row = |offset: usize| &self.bytes[offset..offset + starts + 3];
        let rows = [row(0), row(columns), row(2 * columns)];
        move |cell| {
            let [above, own, below] = rows.map(|row| {
                let bytes = &row[cell.index()..cell.index() + 4];
                u64::from(u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]))
            });
            if own & u64::from(EDGE) << 8 != 0 {
                return self.on_edge(cell);
            }
            let beside = own & 0xFF | own >> 8 & 0xFF00;
            (above & 0xFF_FFFF | beside << 24 | below << 40) & TAG_BITS
        }
    }

    #[cold]
    fn on_edge(&self, cell: CellId) -> u64 {
        let tags = &self.bytes[margin(self.adjacency.size.columns())..];
        let neighbourhood = std::array::from_fn(|direction| {
            let neighbour = self.adjacency.neighbours(cell, Directions::only(direction)).next();
            neighbour.map_or(0, |neighbour| tags[neighbour.index()])
        });
        u64::from_le_bytes(neighbourhood) & TAG_BITS
    }
}

/// How far the first neighbour of a cell lies before it.
fn margin(columns: usize) -> usize {
    columns + 1
}
