//! Finding the neighbours of many cells by a vector search.

use super::LetterGrid;
use crate::grid::{CellId, Codes, Directions};
use crate::parallel;
use crate::simd::{Block, Kernel, Pages, Places};

/// For each cell, a byte for the kind in each of its 8 directions.
///
/// The hoods of many cells, laid end to end, are one byte string. Finding all their neighbours of
/// one kind is then a vector search for a byte.
#[derive(Debug)]
pub(crate) struct NeighbourIndex {
    hoods: Pages<[u8; 8]>,
    kernel: Kernel,
    /// Past 255 kinds, several share a byte.
    exact: bool,
}

impl NeighbourIndex {
    #[inline]
    fn tag(kind: u32) -> u8 {
        if kind < 256 { kind as u8 } else { (kind % 255 + 1) as u8 }
    }

    pub fn new(board: &LetterGrid, kernel: Kernel) -> Self {
        let shortened: Vec<u8>;
        let tags = match &board.kinds {
            Codes::Narrow(kinds) => kinds,
            Codes::Wide(kinds) => {
                shortened = kinds.iter().map(|&kind| Self::tag(kind)).collect();
                &shortened
            }
        };
        let columns = board.adjacency.size.columns();
        let band = (1usize << 16).div_ceil(columns);
        let mut hoods = Pages::<[u8; 8]>::new(tags.len());
        parallel::map(hoods.chunks_mut(band * columns).enumerate(), |(index, hoods)| {
            let first = index * band * columns;
            for row in index * band..index * band + hoods.len() / columns {
                for (cells, steps) in board.adjacency.stretches(row) {
                    let hoods = &mut hoods[cells.start - first..cells.end - first];
                    for (direction, &step) in steps.iter().enumerate().filter(|(_, s)| **s != 0) {
                        let from = &tags[cells.start.wrapping_add_signed(step as isize)..];
                        hoods.iter_mut().zip(from).for_each(|(hood, &tag)| hood[direction] = tag);
                    }
                }
            }
        });
        Self { hoods, kernel, exact: board.faces.len() <= 256 }
    }

    /// Lays out the hoods of `cells` in whole blocks, each with only the directions of its mask.
    #[inline]
    pub fn gather(&self, cells: &[CellId], masks: impl Iterator<Item = u64>, out: &mut Vec<Block>) {
        let hoods: &[[u8; 8]] = &self.hoods;
        out.resize(cells.len().div_ceil(8), [0; 8]);
        if let Some(last) = out.last_mut() {
            *last = [0; 8];
        }
        for ((hood, &cell), mask) in out.as_flattened_mut().iter_mut().zip(cells).zip(masks) {
            *hood = u64::from_ne_bytes(hoods[cell.index()]) & mask;
        }
    }

    /// The mask that leaves a hood the directions of `directions`.
    pub fn mask(directions: Directions) -> u64 {
        u64::from_ne_bytes(std::array::from_fn(|way| {
            0u8.wrapping_sub(directions.contains(way).into())
        }))
    }

    /// Adds each step to a neighbour of `kind` from the `cells` whose hoods were `gathered`.
    /// A step is 8 times the index of its cell, plus its direction.
    #[inline]
    pub fn search(
        &self,
        board: &LetterGrid,
        cells: &[CellId],
        gathered: &[Block],
        kind: u32,
        steps: &mut Places,
    ) {
        let start = steps.len();
        steps.find(self.kernel, gathered, Self::tag(kind));
        if !self.exact {
            steps.retain(start, |step| {
                board.kinds.get(board.adjacency.target(cells, step).index()) == kind
            });
        }
    }
}
