//! Finding the neighbours of many cells by a vector search.

use wide::u8x16;

use super::Board;
use crate::grid::{Codes, Heading};
use crate::parallel;

/// For each cell, a byte for the kind in each of its 8 directions.
///
/// The hoods of many cells, laid end to end, are one byte string. Finding all their neighbours of
/// one kind is then a vector search for a byte.
#[derive(Debug)]
pub(crate) struct Hoods {
    hoods: Vec<[u8; 8]>,
    /// Past 255 kinds, several share a byte.
    exact: bool,
}

impl Hoods {
    /// How many hoods are searched at once.
    pub const BLOCK: usize = 8;

    #[inline]
    fn tag(kind: u32) -> u8 {
        if kind < 256 { kind as u8 } else { (kind % 255 + 1) as u8 }
    }

    pub fn new(board: &Board) -> Self {
        let shortened: Vec<u8>;
        let tags = match &board.kinds {
            Codes::Narrow(kinds) => kinds,
            Codes::Wide(kinds) => {
                shortened = kinds.iter().map(|&kind| Self::tag(kind)).collect();
                &shortened
            }
        };
        let columns = board.links.size.columns();
        let band = (1usize << 16).div_ceil(columns);
        let mut hoods = vec![[0; 8]; tags.len()];
        parallel::map(hoods.chunks_mut(band * columns).enumerate(), |(index, hoods)| {
            let first = index * band * columns;
            for row in index * band..index * band + hoods.len() / columns {
                for (cells, steps) in board.links.stretches(row) {
                    let hoods = &mut hoods[cells.start - first..cells.end - first];
                    for (direction, &step) in steps.iter().enumerate().filter(|(_, s)| **s != 0) {
                        let from = &tags[cells.start.wrapping_add_signed(step as isize)..];
                        hoods.iter_mut().zip(from).for_each(|(hood, &tag)| hood[direction] = tag);
                    }
                }
            }
        });
        Self { hoods, exact: board.faces.len() <= 256 }
    }

    /// Lays out the hoods of `cells`, with only the directions of `heading`, in whole blocks.
    #[inline]
    pub fn gather(&self, cells: &[u32], heading: Heading, out: &mut Vec<u64>) {
        let allowed = match heading {
            Heading::MAX => u64::MAX,
            _ => {
                u64::from_ne_bytes(std::array::from_fn(|way| 0u8.wrapping_sub(heading >> way & 1)))
            }
        };
        out.clear();
        out.extend(
            cells.iter().map(|&cell| u64::from_ne_bytes(self.hoods[cell as usize]) & allowed),
        );
        out.extend([0; Self::BLOCK]);
        out.truncate(cells.len().next_multiple_of(Self::BLOCK));
    }

    /// Calls `found(index, neighbour)` for each neighbour of `kind` of the cells in one block.
    #[inline(always)]
    pub fn search(
        &self,
        board: &Board,
        block: &[u64; Self::BLOCK],
        cells: &[u32],
        kind: u32,
        mut found: impl FnMut(usize, u32),
    ) {
        let tag = u8x16::splat(Self::tag(kind));
        let quarters: [u8x16; 4] = bytemuck::cast(*block);
        let matches = |quarter: usize| u64::from(quarters[quarter].simd_eq(tag).to_bitmask());
        let mut bits = matches(0) | matches(1) << 16 | matches(2) << 32 | matches(3) << 48;
        while bits != 0 {
            let (index, direction) =
                (bits.trailing_zeros() as usize / 8, bits.trailing_zeros() % 8);
            bits &= bits - 1;
            let cell = cells[index];
            let next = cell.wrapping_add_signed(board.links.steps(cell)[direction as usize]);
            if self.exact || board.kinds.get(next as usize) == kind {
                found(index, next);
            }
        }
    }
}
