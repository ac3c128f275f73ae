//! A table with all that a step needs to know of each cell, in one cache line.

use crate::grid::Directions;
use crate::words::many_boards::kernel::shape::CellLinks;
use crate::words::many_boards::kernel::trie::{LetterId, PackedTrie};
use crate::words::many_boards::kernel::{KernelBoard, Shape, with_room};

/// The place of a cell in reading order, or that of one of the [starts](Shape::links) after them.
pub(super) type CellIndex = u16;

/// One cell of a board, or one of its starts.
#[derive(Debug, Clone, Copy, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct CellRecord {
    /// For each direction, the letter mask of the ids that the neighbour's tile can start with.
    pub neighbour_letters: [u32; Directions::MOST],
    pub links: CellLinks,
    /// The tile's first id.
    pub letter: LetterId,
    /// The directions of the neighbours that are blanks or long tiles, if the board has any.
    pub special_directions: u8,
    /// The place of a long tile in [`KernelBoard::long_tiles`].
    pub long_tile: u16,
}

/// The memory of [`BoardCells`].
#[derive(Debug, Default)]
pub(super) struct CellTable {
    records: Vec<CellRecord>,
    /// For each cell, the letter mask of the ids that its tile can start with. An empty mask
    /// follows, for the neighbours that do not exist.
    first_letters: Vec<u32>,
    /// Likewise, 1 for a blank or a long tile, and 0 for any other.
    is_special: Vec<u8>,
}

/// The records of a board's cells, and then those of its starts.
#[derive(Clone, Copy)]
pub(super) struct BoardCells<'a>(&'a [CellRecord]);

impl<'a> BoardCells<'a> {
    pub fn checked_record(self, cell: CellIndex) -> &'a CellRecord {
        &self.0[usize::from(cell)]
    }

    /// # Safety
    ///
    /// `cell` is a cell or a start of this board, as every neighbour in these records is.
    #[inline(always)]
    pub unsafe fn record(self, cell: CellIndex) -> &'a CellRecord {
        // SAFETY: there is a record for each cell and each start, and the caller promises one.
        unsafe { self.0.get_unchecked(usize::from(cell)) }
    }
}

impl CellTable {
    #[cfg(test)]
    pub fn has_been_loaded(&self) -> bool {
        !self.records.is_empty()
    }

    #[inline(always)]
    pub fn load(
        &mut self,
        trie: &PackedTrie,
        shape: &Shape,
        board: &KernelBoard,
    ) -> BoardCells<'_> {
        assert_eq!(board.cell_count(), shape.size.cells());
        let any_letter = trie.any_letter();
        let first_letters_of =
            |&letter: &LetterId| if letter == LetterId::BLANK { any_letter } else { letter.mask() };
        self.first_letters.clear();
        self.first_letters.extend(board.letters.iter().map(first_letters_of));
        self.first_letters.push(0);

        let first_letters = &self.first_letters[..];
        let len = shape.links.len();
        assert!(len >= first_letters.len());
        let records = &mut with_room(&mut self.records, len)[..len];
        for (record, links) in records.iter_mut().zip(&shape.links) {
            record.links = *links;
            // With the assertion above, this indexing checks that every neighbour has a record.
            for (letters, &neighbour) in record.neighbour_letters.iter_mut().zip(&links.neighbours)
            {
                *letters = first_letters[usize::from(neighbour)];
            }
        }
        for (record, &letter) in records.iter_mut().zip(&board.letters) {
            record.letter = letter;
        }
        if board.has_special_tiles() {
            mark_special_tiles(records, &mut self.is_special, board);
        }
        BoardCells(records)
    }
}

#[inline(always)]
fn mark_special_tiles(records: &mut [CellRecord], is_special: &mut Vec<u8>, board: &KernelBoard) {
    is_special.clear();
    is_special.extend(board.letters.iter().map(|&letter| u8::from(letter == LetterId::BLANK)));
    is_special.push(0);
    for (index, tile) in board.long_tiles.iter().enumerate() {
        is_special[tile.cell] = 1;
        records[tile.cell].long_tile = index as u16;
    }
    for record in records {
        let mut directions = 0;
        for &neighbour in record.links.neighbours.iter().rev() {
            directions = 2 * directions + is_special[usize::from(neighbour)];
        }
        record.special_directions = directions;
    }
}
