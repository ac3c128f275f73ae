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
    pub(super) storage: Storage,
    kernel: Kernel,
    /// Past 255 spellings, several share a tag, and each match must be checked.
    tags_are_distinct: bool,
}

#[derive(Debug)]
pub(super) enum Storage {
    Table(Table),
    Rows(TagRows),
}

/// A neighbourhood for each cell.
#[derive(Debug)]
pub(super) struct Table(HugePageBuffer<Neighbourhood>);

impl Table {
    /// A function that gives a cell's neighbourhood.
    #[inline(always)]
    pub fn reader(&self) -> impl Fn(CellId) -> u64 {
        let all: &[Neighbourhood] = &self.0;
        move |cell| u64::from_ne_bytes(all[cell.index()])
    }
}

/// The neighbourhoods of a list of cells, end to end, padded with zeros to whole vectors.
#[derive(Debug, Default)]
pub(crate) struct Neighbourhoods {
    /// The blocks in use, and then spare ones.
    blocks: Vec<Block>,
    used_blocks: usize,
}

impl Neighbourhoods {
    /// Room to write `count` neighbourhoods, after which [`set_len`](Self::set_len) must be called.
    #[inline(always)]
    pub(super) fn room_for(&mut self, count: usize) -> &mut [u64] {
        // The padding is a whole block long, so that writing it needs no loop.
        let blocks = count / NEIGHBOURHOODS_PER_BLOCK + 2;
        if self.blocks.len() < blocks {
            self.blocks.resize(blocks, Block::default());
        }
        &mut self.blocks.as_flattened_mut()[..count]
    }

    /// Ends the list after `count` neighbourhoods.
    #[inline(always)]
    pub(super) fn set_len(&mut self, count: usize) {
        self.blocks.as_flattened_mut()[count..count + NEIGHBOURHOODS_PER_BLOCK].fill(0);
        self.used_blocks = count.div_ceil(NEIGHBOURHOODS_PER_BLOCK);
    }

    /// False only if no neighbour has the spelling `id`.
    ///
    /// Most lists are short and most searches of them fail, which this finds out at less cost.
    #[inline]
    pub fn may_hold(&self, id: SpellingId) -> bool {
        if self.used_blocks != 1 {
            return true;
        }
        let [a, b, c, d]: [u8x16; 4] = bytemuck::cast(self.blocks[0]);
        let tag = u8x16::splat(tag(id));
        (a.simd_eq(tag) | b.simd_eq(tag) | c.simd_eq(tag) | d.simd_eq(tag)).to_bitmask() != 0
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

    #[inline(always)]
    pub(super) fn apply(self, neighbourhood: u64) -> u64 {
        neighbourhood & self.0
    }
}

/// The steps that searches have found.
#[derive(Debug, Default)]
pub(crate) struct Steps(BytePositions);

impl Steps {
    pub fn clear(&mut self) {
        self.0.clear();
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
        let storage = Storage::Table(Table(neighbourhoods));
        Self { storage, kernel, tags_are_distinct: board.spellings().len() <= 256 }
    }

    /// An index that takes less room on a large board.
    ///
    /// It numbers the cells in its own way, so its other methods take each cell's
    /// [place](Self::place_of). In an index from [`new`](Self::new), a cell is its own place.
    pub fn for_scattered_reads(board: &LetterGrid, kernel: Kernel) -> Self {
        if board.len() > MOST_CACHED_CELLS
            && let Some(rows) = TagRows::new(board)
        {
            return Self { storage: Storage::Rows(rows), kernel, tags_are_distinct: true };
        }
        Self::new(board, kernel)
    }

    /// Every place is below this.
    #[inline]
    pub fn places(&self) -> usize {
        match &self.storage {
            Storage::Table(table) => table.0.len(),
            Storage::Rows(rows) => rows.places(),
        }
    }

    #[inline]
    pub fn place_of(&self, cell: CellId) -> CellId {
        match &self.storage {
            Storage::Table(_) => cell,
            Storage::Rows(rows) => rows.place_of(cell),
        }
    }

    #[inline]
    pub fn cell_at(&self, place: CellId) -> CellId {
        match &self.storage {
            Storage::Table(_) => place,
            Storage::Rows(rows) => rows.cell_at(place),
        }
    }

    /// Replaces `out` by the neighbourhoods of `cells`, each with only the directions of its mask.
    #[inline]
    pub fn gather(
        &self,
        cells: &[CellId],
        masks: impl Iterator<Item = DirectionMask>,
        out: &mut Neighbourhoods,
    ) {
        let slots = out.room_for(cells.len()).iter_mut().zip(cells).zip(masks);
        match &self.storage {
            Storage::Table(table) => {
                let read = table.reader();
                slots.for_each(|((slot, &cell), mask)| *slot = mask.apply(read(cell)));
            }
            Storage::Rows(rows) => {
                let read = rows.reader();
                slots.for_each(|((slot, &cell), mask)| *slot = mask.apply(read(cell)));
            }
        }
        out.set_len(cells.len());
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
        steps.0.find(self.kernel, &gathered.blocks[..gathered.used_blocks], tag(wanted));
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
