//! Searches one board in scalar code, with many entries of the frontier in each iteration.

use std::mem::MaybeUninit;

use bytemuck::Zeroable;

use super::cell_masks::{CellMask, LetterCells};
use crate::simd::prefetch;
use crate::words::many_boards::kernel::Shape;
use crate::words::many_boards::kernel::distinct_words::MAX_HITS;
use crate::words::many_boards::kernel::trie::{
    LetterId, NodePayload, PackedNode, PackedTrie, Slot,
};

/// The most entries that take a step in one iteration. Each adds at most one entry and one hit.
const ENTRIES_PER_ITERATION: usize = 256;
/// The nodes are loaded this many at a time.
const LOADS_PER_BRANCH: usize = 8;

/// The search gives up on a board that passes any of these limits.
const ENTRY_LIMIT: usize = 1 << 14;
const HIT_LIMIT: usize = 1 << 17;
const STEP_LIMIT: usize = 1 << 21;

/// The limits are checked before each iteration, so the buffers have room for one more.
const STACK_LEN: usize = ENTRY_LIMIT + ENTRIES_PER_ITERATION;
pub(super) const HIT_BUFFER_LEN: usize = HIT_LIMIT + ENTRIES_PER_ITERATION;
const _: () = assert!(HIT_BUFFER_LEN <= MAX_HITS);

/// A path that can go on.
#[derive(Clone, Copy)]
struct FrontierEntry<M> {
    /// The cells that it has yet to step to.
    untried: M,
    /// The cells that it has not used.
    free: M,
    node: NodePayload,
}

/// A path that has stepped to a cell, and waits for its new node to be loaded.
#[derive(Clone, Copy, Zeroable)]
struct PendingStep<M> {
    free_neighbours: M,
    free: M,
    slot: Slot,
}

/// What a step to one cell needs to know of it.
#[derive(Clone, Copy)]
struct CellInfo<M> {
    neighbours: M,
    /// Every cell but this one, or every cell if a path may reuse them.
    stays_free: M,
    letter: LetterId,
}

/// Searches boards of one shape for the words of one trie.
pub(super) struct ScalarSearch<'a, M, const TABLES: usize, const TABLE_LEN: usize> {
    /// The cells, once for each set of directions that a path may keep to.
    cells_by_directions: Vec<[CellInfo<M>; Shape::MAX_CELLS]>,
    frontier: ScalarFrontier<'a, M, TABLES, TABLE_LEN>,
}

impl<'a, M: CellMask, const TABLES: usize, const TABLE_LEN: usize>
    ScalarSearch<'a, M, TABLES, TABLE_LEN>
{
    /// `hits` has [`HIT_BUFFER_LEN`] items.
    #[inline(always)]
    pub fn new(trie: &'a PackedTrie, shape: &Shape, hits: &'a mut [NodePayload]) -> Self {
        let mut cells_by_directions = Vec::new();
        for neighbours in shape.neighbours.iter() {
            cells_by_directions.push(std::array::from_fn(|cell| CellInfo {
                neighbours: M::from_bits(neighbours[cell]),
                stays_free: M::from_bits(!(u64::from(!shape.reuse) << cell)),
                letter: LetterId::HOLE,
            }));
        }
        let frontier = ScalarFrontier {
            nodes: trie.nodes(),
            letter_cells: LetterCells::new(),
            stack: Box::new_uninit_slice(STACK_LEN),
            pending: [PendingStep::zeroed(); ENTRIES_PER_ITERATION],
            children: [PackedNode::zeroed(); ENTRIES_PER_ITERATION],
            hits,
        };
        Self { cells_by_directions, frontier }
    }

    /// For each path of `board` that spells a word, the payload of that word's node in the trie.
    /// It is `None` if the board passes a limit.
    #[inline(always)]
    pub fn find_hits(&mut self, board: &[u8]) -> Option<&[NodePayload]> {
        self.frontier.letter_cells.set_board(board);
        let mut hit_count = 0;
        for cells in &mut self.cells_by_directions {
            for (cell, &letter) in cells.iter_mut().zip(board) {
                cell.letter = LetterId::from_byte(letter);
            }
            hit_count = self.frontier.search(cells, board.len(), hit_count)?;
        }
        Some(&self.frontier.hits[..hit_count])
    }
}

/// The paths in progress on one board.
struct ScalarFrontier<'a, M, const TABLES: usize, const TABLE_LEN: usize> {
    /// The nodes of a [`PackedTrie`].
    nodes: &'a [PackedNode],
    letter_cells: LetterCells<M, TABLES, TABLE_LEN>,
    /// It is too long to clear for each call. An entry's node is the root or one of `nodes`.
    stack: Box<[MaybeUninit<FrontierEntry<M>>]>,
    /// Every slot here, even a stale one, is 0 or the base of an entry's node plus a letter id.
    pending: [PendingStep<M>; ENTRIES_PER_ITERATION],
    /// The node in the slot of each pending step.
    children: [PackedNode; ENTRIES_PER_ITERATION],
    hits: &'a mut [NodePayload],
}

impl<M: CellMask, const TABLES: usize, const TABLE_LEN: usize>
    ScalarFrontier<'_, M, TABLES, TABLE_LEN>
{
    /// Follows the paths from each of the first `cell_count` cells, and puts their hits after the
    /// first `hit_count`. Returns the new number of hits, unless the board passes a limit.
    ///
    /// An entry or a hit is always written, and is kept by adding 0 or 1 to a length, because a
    /// branch on the board's letters would often be mispredicted.
    #[inline(always)]
    fn search(
        &mut self,
        cells: &[CellInfo<M>; Shape::MAX_CELLS],
        cell_count: usize,
        mut hit_count: usize,
    ) -> Option<usize> {
        let stack = &mut self.stack[..STACK_LEN];
        let hits = &mut self.hits[..HIT_BUFFER_LEN];
        for (cell, entry) in stack[..cell_count].iter_mut().enumerate() {
            let untried = M::from_bits(1 << cell);
            entry.write(FrontierEntry { untried, free: M::from_bits(!0), node: NodePayload::ROOT });
        }
        let mut len = cell_count;
        let mut steps = 0;
        while len > 0 {
            let popped = len.min(ENTRIES_PER_ITERATION);
            steps += popped;
            if len > ENTRY_LIMIT || hit_count > HIT_LIMIT || steps > STEP_LIMIT {
                return None;
            }
            len -= popped;

            // Step: each popped entry takes its lowest untried cell, and stays if it has more.
            for (index, pending) in (len..).zip(&mut self.pending[..popped]) {
                // SAFETY: `index` is less than the length that the stack had before the pop. That
                // was at most `ENTRY_LIMIT`, and every entry below it has been written.
                let entry = unsafe { stack.get_unchecked(index).assume_init() };
                let untried: u64 = entry.untried.into();
                // The extra bit shows the compiler that the index is in bounds.
                let cell = &cells[(untried | 1 << 63).trailing_zeros() as usize];
                let free = entry.free & cell.stays_free;
                let slot = entry.node.base().slot(cell.letter);
                prefetch(self.nodes, slot.index());
                *pending = PendingStep { free_neighbours: cell.neighbours & free, free, slot };

                let rest = untried & untried.wrapping_sub(1);
                // SAFETY: `len` grows by at most 1 for each entry read, so it is at most `index`,
                // which is less than `ENTRY_LIMIT`.
                let kept = unsafe { stack.get_unchecked_mut(len) };
                kept.write(FrontierEntry { untried: M::from_bits(rest), ..entry });
                len += usize::from(rest != 0);
            }

            // Fetch: in a loop of their own, many more of these loads are under way at once. They
            // are volatile so that the compiler does not turn them into a gather, which is slower.
            let pending = &self.pending[..popped.next_multiple_of(LOADS_PER_BRANCH)];
            let pending = pending.as_chunks::<LOADS_PER_BRANCH>().0;
            let children = self.children.as_chunks_mut::<LOADS_PER_BRANCH>().0;
            for (pending, children) in pending.iter().zip(children) {
                // SAFETY: the slot is 0, or is a `LetterId` plus the base of the root or of one of
                // `nodes`. `DoubleArray::new` checked that every such slot is in bounds.
                *children = pending.each_ref().map(|step| unsafe {
                    self.nodes.as_ptr().add(step.slot.index()).read_volatile()
                });
            }

            // Push: a child becomes an entry if it can go on, and a hit if it is a word.
            for (step, &child) in self.pending[..popped].iter().zip(&self.children) {
                let untried = step.free_neighbours & self.letter_cells.of_children(child);
                let node = child.payload();
                // SAFETY: when this iteration began, `len` and `hit_count` were within their
                // limits. Each has since gained less than `ENTRIES_PER_ITERATION`, and each buffer
                // is longer than its limit by that much.
                unsafe {
                    let entry = FrontierEntry { untried, free: step.free, node };
                    stack.get_unchecked_mut(len).write(entry);
                    *hits.get_unchecked_mut(hit_count) = node;
                }
                len += usize::from(untried != M::EMPTY);
                hit_count += usize::from(child.is_word());
            }
        }
        Some(hit_count)
    }
}
