//! Sets of cells as bits, and the tables that turn a node's letter mask into such a set.

use std::ops::{BitAnd, BitOr};

use crate::words::many_boards::kernel::trie::{LetterId, MAX_LETTERS, PackedNode};

/// An unsigned integer with a bit for each cell of the board.
pub(super) trait CellMask:
    bytemuck::Pod + Eq + BitAnd<Output = Self> + BitOr<Output = Self> + Into<u64>
{
    const EMPTY: Self;

    /// Keeps as many of the low bits as fit.
    fn from_bits(bits: u64) -> Self;
}

macro_rules! impl_cell_mask {
    ($($type:ty),*) => {$(
        impl CellMask for $type {
            const EMPTY: Self = 0;

            #[inline(always)]
            fn from_bits(bits: u64) -> Self {
                bits as Self
            }
        }
    )*};
}
impl_cell_mask!(u16, u32, u64);

/// A table is filled a row at a time. The items of a row differ only in this many letters.
const ROW_LETTERS: usize = 4;
const ROW_LEN: usize = 1 << ROW_LETTERS;
const MAX_ROWS: usize = 32;

/// For one board, the cells that hold any letter of a letter mask.
///
/// The mask is cut into parts. Each part has a table, with an item for each subset of its letters.
pub(super) struct LetterCells<M, const TABLES: usize, const TABLE_LEN: usize> {
    tables: [[M; TABLE_LEN]; TABLES],
}

impl<M: CellMask, const TABLES: usize, const TABLE_LEN: usize> LetterCells<M, TABLES, TABLE_LEN> {
    const LETTERS_PER_TABLE: usize = TABLE_LEN.ilog2() as usize;

    pub fn new() -> Self {
        const { assert!(TABLES * Self::LETTERS_PER_TABLE <= MAX_LETTERS) };
        const { assert!(TABLE_LEN <= MAX_ROWS * ROW_LEN) };
        Self { tables: [[M::EMPTY; TABLE_LEN]; TABLES] }
    }

    #[inline(always)]
    pub fn set_board(&mut self, board: &[u8]) {
        let mut cells_by_letter = [0u64; LetterId::COUNT];
        for (cell, &letter) in board.iter().enumerate() {
            cells_by_letter[LetterId::from_byte(letter).index()] |= 1 << cell;
        }
        let parts = cells_by_letter.chunks(Self::LETTERS_PER_TABLE);
        for (table, part) in self.tables.iter_mut().zip(parts) {
            let (low_letters, high_letters) = part.split_at(ROW_LETTERS);
            let low_unions = unions_of_subsets::<M, ROW_LEN>(low_letters);
            let high_unions = unions_of_subsets::<M, MAX_ROWS>(high_letters);
            for (row, high) in table.as_chunks_mut::<ROW_LEN>().0.iter_mut().zip(high_unions) {
                *row = low_unions.map(|low| low | high);
            }
        }
    }

    /// The cells that hold the letter of any child of `node`.
    #[inline(always)]
    pub fn of_children(&self, node: PackedNode) -> M {
        let mut cells = M::EMPTY;
        for (part, table) in self.tables.iter().enumerate() {
            let letters = node.0 >> (part * Self::LETTERS_PER_TABLE);
            cells = cells | table[letters as usize % TABLE_LEN];
        }
        cells
    }
}

/// Item `i` is the union of those `masks` whose positions are the set bits of `i`.
#[inline(always)]
fn unions_of_subsets<M: CellMask, const LEN: usize>(masks: &[u64]) -> [M; LEN] {
    let mut unions = [M::EMPTY; LEN];
    for (position, &mask) in masks.iter().enumerate() {
        let bit = 1 << position;
        for subset in 0..bit {
            unions[subset + bit] = unions[subset] | M::from_bits(mask);
        }
    }
    unions
}
