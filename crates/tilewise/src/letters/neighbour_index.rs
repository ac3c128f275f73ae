//! Finds, for many cells at once, their neighbours that have one spelling.
//!
//! A cell's *neighbourhood* is 8 bytes: for each direction, a tag for the spelling that lies there,
//! or 0. The neighbourhoods of a list of cells, laid end to end, are one byte string. A vector
//! search of it for a tag finds all the wanted neighbours, and each match is a [`Step`]:
//!
//! ```text
//! cells[0]          cells[1]
//! . . . . a . t s | . . . c t t s .      "t" is at 6, 12 and 13: from cells[0] in direction 6,
//! 0 1 2 3 4 5 6 7   8 9 …                and from cells[1] in directions 4 and 5.
//! ```

use std::cell::RefCell;

use wide::u8x16;

use super::tag_rows::TagRows;
use super::{LetterGrid, SpellingId};
use crate::grid::{CellId, Codes, Directions, Step};
use crate::parallel;
use crate::simd::{Block, BytePositions, HugePageBuffer, Kernel};

/// About how many cells a thread indexes at a time.
const CELLS_PER_TASK: usize = 1 << 16;
/// Up to this many cells, a table of neighbourhoods fits in the second-level cache.
const MOST_CACHED_CELLS: usize = if cfg!(test) { 100 } else { 1 << 16 };
const NEIGHBOURHOODS_PER_BLOCK: usize = size_of::<Block>() / size_of::<Neighbourhood>();

type Neighbourhood = [u8; Directions::MOST];

/// The neighbourhood of every cell of a board.
#[derive(Debug)]
pub(crate) struct NeighbourIndex {
    storage: Storage,
    kernel: Kernel,
    /// Past 255 spellings, several share a tag, and each match must be checked.
    tags_are_distinct: bool,
}

#[derive(Debug)]
enum Storage {
    Table(HugePageBuffer<Neighbourhood>),
    Rows(Box<TagRows>),
}

/// The neighbourhoods of a list of cells, end to end, padded with zeros to whole vectors.
#[derive(Debug, Default)]
pub(crate) struct Neighbourhoods(Vec<Block>);

impl Neighbourhoods {
    /// False only if no neighbour has the spelling `id`.
    ///
    /// Most lists are short and most searches of them fail, which this finds out at less cost.
    #[inline]
    pub fn may_hold(&self, id: SpellingId) -> bool {
        let [block] = self.0[..] else { return true };
        let quarters: [u8x16; 4] = bytemuck::cast(block);
        let [a, b, c, d] = quarters.map(|quarter| quarter.simd_eq(u8x16::splat(tag(id))));
        (a | b | c | d).to_bitmask() != 0
    }
}

/// A set of directions, as the bytes of a neighbourhood to keep.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct DirectionMask(u64);

impl DirectionMask {
    pub fn new(directions: Directions) -> Self {
        let byte = |direction| if directions.contains(direction) { u8::MAX } else { 0 };
        Self(u64::from_ne_bytes(std::array::from_fn(byte)))
    }
}

/// The steps that searches have found.
#[derive(Debug, Default)]
pub(crate) struct Steps(BytePositions);

impl Steps {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Keeps the steps that pass, and returns how many did. `passes` is given a step's index, the
    /// step, and the index that it will have if it passes.
    #[inline]
    pub fn keep(&mut self, mut passes: impl FnMut(usize, Step, usize) -> bool) -> usize {
        let mut index = 0;
        let mut kept = 0;
        let test = RefCell::new(|step: u32| {
            let is_kept = passes(index, step.into(), kept);
            index += 1;
            kept += usize::from(is_kept);
            is_kept
        });
        self.0.retain(0, |step| test.borrow_mut()(step));
        kept
    }
}

impl std::ops::Deref for Steps {
    type Target = [Step];

    #[inline(always)]
    fn deref(&self) -> &[Step] {
        bytemuck::cast_slice(&self.0)
    }
}

impl NeighbourIndex {
    pub fn new(board: &LetterGrid, kernel: Kernel) -> Self {
        let shortened: Vec<u8>;
        let tags = match &board.ids {
            Codes::Narrow(ids) => ids,
            Codes::Wide(ids) => {
                shortened = ids.iter().map(|&id| tag(SpellingId(id))).collect();
                &shortened
            }
        };
        let columns = board.adjacency.size.columns();
        let rows_per_task = CELLS_PER_TASK.div_ceil(columns);
        let mut neighbourhoods = HugePageBuffer::<Neighbourhood>::new(tags.len());
        let tasks = neighbourhoods.chunks_mut(rows_per_task * columns).enumerate();
        parallel::map(tasks, |(task, rows)| {
            for (row, out) in (task * rows_per_task..).zip(rows.chunks_mut(columns)) {
                index_row(board, tags, row, out);
            }
        });
        let storage = Storage::Table(neighbourhoods);
        Self { storage, kernel, tags_are_distinct: board.spellings().len() <= 256 }
    }

    /// An index that takes less room on a large board, and more work to read.
    pub fn for_scattered_reads(board: &LetterGrid, kernel: Kernel) -> Self {
        if board.len() > MOST_CACHED_CELLS
            && let Some(rows) = TagRows::new(board)
        {
            return Self {
                storage: Storage::Rows(Box::new(rows)),
                kernel,
                tags_are_distinct: true,
            };
        }
        Self::new(board, kernel)
    }

    /// Replaces `out` by the neighbourhoods of `cells`, each with only the directions of its mask.
    #[inline]
    pub fn gather(
        &self,
        cells: &[CellId],
        masks: impl Iterator<Item = DirectionMask>,
        out: &mut Neighbourhoods,
    ) {
        self.gather_counted(cells.len(), cells.iter().copied().zip(masks), out);
    }

    /// As [`gather`](Self::gather), for cells that come with their masks.
    #[inline(always)]
    pub fn gather_each(
        &self,
        cells: impl ExactSizeIterator<Item = (CellId, DirectionMask)>,
        out: &mut Neighbourhoods,
    ) {
        self.gather_counted(cells.len(), cells, out);
    }

    #[inline(always)]
    fn gather_counted(
        &self,
        count: usize,
        cells: impl Iterator<Item = (CellId, DirectionMask)>,
        out: &mut Neighbourhoods,
    ) {
        let blocks = &mut out.0;
        blocks.resize(count.div_ceil(NEIGHBOURHOODS_PER_BLOCK), Block::default());
        if let Some(last) = blocks.last_mut() {
            *last = Block::default();
        }
        let places = blocks.as_flattened_mut().iter_mut().zip(cells);
        match &self.storage {
            Storage::Table(table) => {
                let table: &[Neighbourhood] = table;
                for (gathered, (cell, mask)) in places {
                    *gathered = u64::from_ne_bytes(table[cell.index()]) & mask.0;
                }
            }
            Storage::Rows(rows) => {
                let read = rows.reader();
                for (gathered, (cell, mask)) in places {
                    *gathered = read(cell).to_le() & mask.0;
                }
            }
        }
    }

    /// Adds to `steps` each step from one of `cells` to a neighbour that has the `wanted` spelling.
    /// `gathered` holds the neighbourhoods of those cells.
    #[inline]
    pub fn search(
        &self,
        board: &LetterGrid,
        cells: &[CellId],
        gathered: &Neighbourhoods,
        wanted: SpellingId,
        steps: &mut Steps,
    ) {
        let first_new = steps.0.len();
        steps.0.find(self.kernel, &gathered.0, tag(wanted));
        if !self.tags_are_distinct {
            steps.0.retain(first_new, |step| {
                board.id_at(board.adjacency.target(cells, Step::from(step))) == wanted
            });
        }
    }
}

/// The byte that stands for a spelling. Only a hole's is 0.
#[inline]
fn tag(SpellingId(id): SpellingId) -> u8 {
    if id < 256 { id as u8 } else { (id % 255 + 1) as u8 }
}

/// Fills `out` with the neighbourhoods of one row, given the tag of every cell of the board.
fn index_row(board: &LetterGrid, tags: &[u8], row: usize, out: &mut [Neighbourhood]) {
    let row_start = row * out.len();
    for (cells, offsets) in board.adjacency.spans(row) {
        let span = &mut out[cells.start - row_start..cells.end - row_start];
        for (direction, &offset) in offsets.iter().enumerate() {
            if offset != 0 {
                let neighbours = &tags[cells.start.wrapping_add_signed(offset as isize)..];
                for (neighbourhood, &tag) in span.iter_mut().zip(neighbours) {
                    neighbourhood[direction] = tag;
                }
            }
        }
    }
}
