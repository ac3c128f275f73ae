//! One board's frontier on vectors, and the three phases of an iteration: step, fetch and push.
//!
//! The `unsafe` methods here rely on two things, which docs/kernel.md explains:
//!
//! - Once a search has *started* a frontier, and while no other search touches it, the nodes of its
//!   entries and hits are from that search's trie.
//! - A frontier is *within its limits* if it has at most [`ENTRY_LIMIT`] entries and [`HIT_LIMIT`]
//!   hits. Its arrays then have room for all that an iteration writes.

use std::hint::assert_unchecked;

use crate::simd::{BitShuffle, Lanes, MAX_LANES, NO_SOURCE, prefetch};
use crate::words::many_boards::kernel::distinct_words::{MAX_HITS, WordCounter};
use crate::words::many_boards::kernel::trie::{LetterId, NodePayload, PackedNode, PackedTrie};
use crate::words::many_boards::kernel::{Shape, Totals};

/// The search gives up on a board that passes any of these limits. With a natural word list, a
/// board needs under 100 entries.
const ENTRY_LIMIT: usize = 288;
const HIT_LIMIT: usize = 1 << 15;
const ITERATION_LIMIT: u64 = 1 << 17;

/// A vector of padding lies under the entries, and one more can be written above them.
const STACK_LEN: usize = ENTRY_LIMIT + 2 * MAX_LANES;
/// The last iteration can add a vector of hits, and counting pads them with another. The odd 40
/// keeps the frontiers from falling on the same sets of the cache.
const HIT_BUFFER_LEN: usize = HIT_LIMIT + 2 * MAX_LANES + 40;
const _: () = assert!(HIT_BUFFER_LEN <= MAX_HITS);

/// A cell mask must fit in a lane.
const LANE_BITS: usize = u32::BITS as usize;
/// Where two cell masks share a lane, each has this many bits.
const HALF_BITS: u32 = u32::BITS / 2;
const HIGH_HALF: u32 = u32::MAX << HALF_BITS;
const LETTER_BITS: u32 = LetterId::COUNT.ilog2();
const LETTER_MASK: u32 = LetterId::COUNT as u32 - 1;
// A board's letter ids serve as the sources of a shuffle, in which a hole must match no letter.
const _: () = assert!(LetterId::HOLE.byte() == NO_SOURCE);

/// The state of the search of one board.
#[derive(Debug, Clone, Copy, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct VectorFrontier {
    /// Turns a letter mask into the mask of the cells that hold those letters.
    letter_cells: BitShuffle,
    /// Each cell's letter id and, if they fit above it, its neighbours.
    cell_info: [u32; LANE_BITS],

    // The paths that have stepped and wait for their new nodes, a lane for each.
    pending_slots: [u32; MAX_LANES],
    staged_children: [u64; MAX_LANES],
    pending_neighbours: [u32; MAX_LANES],
    pending_free: [u32; MAX_LANES],

    // The stack of entries, with an array for each field. It starts after a vector of padding.
    payloads: [u32; STACK_LEN],
    untried: [u32; STACK_LEN],
    free: [u32; STACK_LEN],
    len: usize,

    /// The board's index in the job. If that is past the last board, the frontier is idle.
    pub board: usize,
    /// If this were next to `len`, the compiler would pair the two in a vector, which is slower.
    hit_count: usize,
    pub iterations: u64,
    hits: [u32; HIT_BUFFER_LEN],
}

impl VectorFrontier {
    /// Whether it has no entries left, or has passed a limit.
    #[inline(always)]
    pub fn has_ended(&self) -> bool {
        let is_empty_or_full = self.len.wrapping_sub(1) >= ENTRY_LIMIT;
        is_empty_or_full || self.hit_count > HIT_LIMIT || self.iterations > ITERATION_LIMIT
    }

    /// The payload and the lane of untried cells of each entry, from the bottom of the stack.
    #[cfg(test)]
    pub fn entries<L: Lanes>(&self) -> Vec<(NodePayload, u32)> {
        let entry = |index: usize| (NodePayload(self.payloads[index]), self.untried[index]);
        (L::LANES..L::LANES + self.len).map(entry).collect()
    }

    #[cfg(test)]
    pub fn hits(&self) -> &[NodePayload] {
        bytemuck::cast_slice(&self.hits[..self.hit_count])
    }
}

/// The nodes that a frontier's paths have stepped to, and the cells that each can go on to.
#[derive(Clone, Copy)]
pub(super) struct FetchedChildren<L: Lanes> {
    payloads: L::Vector,
    untried: L::Vector,
}

impl<L: Lanes> FetchedChildren<L> {
    #[inline(always)]
    pub fn none(lanes: L) -> Self {
        Self { payloads: lanes.splat(0), untried: lanes.splat(0) }
    }
}

/// Searches boards of one shape for the words of one trie. The boards have at most `CELL_BOUND`
/// cells, and letter ids below `LETTER_BOUND`.
pub(super) struct VectorSearch<'a, L, const CELL_BOUND: usize, const LETTER_BOUND: usize> {
    pub lanes: L,
    /// The nodes of a [`PackedTrie`].
    nodes: &'a [PackedNode],
    neighbours: [u32; LANE_BITS],
    /// The untried cells of a board's first entries: one cell each.
    first_untried: [u32; LANE_BITS],
    cell_count: usize,
}

impl<'a, L: Lanes, const CELL_BOUND: usize, const LETTER_BOUND: usize>
    VectorSearch<'a, L, CELL_BOUND, LETTER_BOUND>
{
    /// Whether the free cells ride in the high halves of `untried` and `pending_neighbours`, which
    /// leaves `free` and `pending_free` unused.
    const MASKS_SHARE_A_LANE: bool = CELL_BOUND <= HALF_BITS as usize;
    const NEIGHBOURS_FIT_CELL_INFO: bool = CELL_BOUND <= LANE_BITS - LETTER_BITS as usize;
    /// Whether children are copied into the frontier before they are loaded as vectors. A narrow
    /// vector is quicker to fill directly.
    const STAGES_CHILDREN: bool = match L::LANES {
        MAX_LANES => true,
        8 => false,
        _ => panic!("the fetch phase is written for 8 or 16 lanes"),
    };
    /// The bits of a lane of `untried` that hold free cells.
    const FREE_BITS: u32 = if Self::MASKS_SHARE_A_LANE { HIGH_HALF } else { 0 };

    #[inline(always)]
    pub fn new(lanes: L, trie: &'a PackedTrie, shape: &Shape) -> Self {
        let cell_count = shape.size.cells();
        assert!(cell_count <= CELL_BOUND && CELL_BOUND <= LANE_BITS);
        Self {
            lanes,
            nodes: trie.nodes(),
            neighbours: std::array::from_fn(|cell| shape.neighbours[0][cell] as u32),
            first_untried: std::array::from_fn(|cell| 1 << cell | Self::FREE_BITS),
            cell_count,
        }
    }

    /// Sets the frontier to the start of the board with this index, or makes it idle if `boards`
    /// has no such board.
    #[inline(always)]
    pub fn start(&self, frontier: &mut VectorFrontier, boards: &[u8], board: usize) {
        let lanes = self.lanes;
        let rest = boards.get(board * self.cell_count..).unwrap_or_default();
        frontier.len = self.cell_count.min(rest.len());
        frontier.hit_count = 0;
        frontier.board = board;
        frontier.iterations = 0;

        // No step leads to a cell past the board's own, so those may hold the next board's letters.
        let mut padded = [0; CELL_BOUND];
        let letters = rest.first_chunk().unwrap_or_else(|| {
            padded[..rest.len()].copy_from_slice(rest);
            &padded
        });
        lanes.prepare_shuffle::<CELL_BOUND, LETTER_BOUND>(&mut frontier.letter_cells, letters);
        let cell_info: [u32; CELL_BOUND] = std::array::from_fn(|cell| {
            let neighbours = if Self::NEIGHBOURS_FIT_CELL_INFO { self.neighbours[cell] } else { 0 };
            neighbours << LETTER_BITS | u32::from(letters[cell])
        });
        frontier.cell_info[..CELL_BOUND].copy_from_slice(&cell_info);

        lanes.store(&mut frontier.payloads, lanes.splat(0));
        lanes.store(&mut frontier.untried, lanes.splat(0));
        frontier.payloads[L::LANES..][..LANE_BITS].fill(NodePayload::ROOT.0);
        frontier.untried[L::LANES..][..LANE_BITS].copy_from_slice(&self.first_untried);
        if !Self::MASKS_SHARE_A_LANE {
            frontier.free[L::LANES..][..LANE_BITS].fill(u32::MAX);
        }
    }

    /// The step phase: each of the top vector of entries takes its lowest untried cell, and stays
    /// on the stack if it has more.
    ///
    /// # Safety
    ///
    /// The frontier is within its limits.
    #[inline(always)]
    pub unsafe fn step(&self, frontier: &mut VectorFrontier) {
        let lanes = self.lanes;
        // The entries lie above a vector of padding, so the top vector starts at their number.
        let top = frontier.len;
        // SAFETY: the caller promises this limit. Knowing it, the compiler drops the bounds checks.
        unsafe { assert_unchecked(top <= ENTRY_LIMIT) };
        let payloads = lanes.load(&frontier.payloads[top..]);
        let untried = lanes.load(&frontier.untried[top..]);
        // `x & (x - 1)` clears the lowest set bit.
        let rest = lanes.and(untried, lanes.add(untried, lanes.splat(u32::MAX)));
        let cell_bit = lanes.and_not(untried, rest);
        let cell = lanes.bit_position(cell_bit);
        let cell_info = lanes.lookup(&frontier.cell_info[..CELL_BOUND.next_power_of_two()], cell);
        let bases = NodePayload::base_of_each(lanes, payloads);
        let letters = lanes.and(cell_info, lanes.splat(LETTER_MASK));
        lanes.store(&mut frontier.pending_slots, lanes.add(bases, letters));
        let neighbours = if Self::NEIGHBOURS_FIT_CELL_INFO {
            lanes.shift_right(cell_info, LETTER_BITS)
        } else {
            lanes.lookup(&self.neighbours, cell)
        };

        // The entries that stay go where the vector was, but never over the padding.
        let destination = top.max(L::LANES);
        let (staying, staying_count) = self.select_with_cells(rest);
        if Self::MASKS_SHARE_A_LANE {
            let free = lanes.and_not(lanes.shift_right(untried, HALF_BITS), cell_bit);
            let both = lanes.or(lanes.shift_left(free, HALF_BITS), lanes.and(free, neighbours));
            lanes.store(&mut frontier.pending_neighbours, both);
        } else {
            let free = lanes.load(&frontier.free[top..]);
            lanes.store(&mut frontier.pending_free, lanes.and_not(free, cell_bit));
            lanes.store(&mut frontier.pending_neighbours, lanes.and(free, neighbours));
            lanes.store(&mut frontier.free[destination..], lanes.compress(free, staying));
        }
        lanes.store(&mut frontier.payloads[destination..], lanes.compress(payloads, staying));
        lanes.store(&mut frontier.untried[destination..], lanes.compress(rest, staying));
        frontier.len = destination - L::LANES + staying_count;
    }

    /// The lanes that have an untried cell, and how many they are.
    #[inline(always)]
    fn select_with_cells(&self, untried: L::Vector) -> (L::Selection, usize) {
        if Self::MASKS_SHARE_A_LANE {
            self.lanes.select_nonzero(self.lanes.shift_left(untried, HALF_BITS))
        } else {
            self.lanes.select_nonzero(untried)
        }
    }

    /// Asks for the children of the upper lanes, which are the deepest and so the least often cached.
    #[inline(always)]
    pub fn prefetch_children(&self, frontier: &VectorFrontier) {
        for &slot in &frontier.pending_slots[L::LANES / 2..L::LANES] {
            prefetch(self.nodes, slot as usize);
        }
    }

    /// The start of the fetch phase. It does nothing unless this search stages its children.
    ///
    /// # Safety
    ///
    /// This search started the frontier, which has stepped since.
    #[inline(always)]
    pub unsafe fn stage_children(&self, frontier: &mut VectorFrontier) {
        if Self::STAGES_CHILDREN {
            for (child, &slot) in frontier.staged_children.iter_mut().zip(&frontier.pending_slots) {
                // SAFETY: the caller promises that a step of this search made the slot of each
                // lane, and a search that stages has a lane for each item.
                *child = unsafe { self.read_node(slot) };
            }
        }
    }

    /// The fetch phase: loads the nodes that the paths stepped to, and finds where each can go on.
    ///
    /// # Safety
    ///
    /// This search started the frontier, which has stepped since, and then staged its children.
    #[inline(always)]
    pub unsafe fn fetch_children(&self, frontier: &VectorFrontier) -> FetchedChildren<L> {
        let lanes = self.lanes;
        let (letter_masks, payloads) = if Self::STAGES_CHILDREN {
            lanes.split_halves(&frontier.staged_children)
        } else {
            // SAFETY: the caller promises that a step of this search made the slot of each lane,
            // and a search that does not stage has eight lanes.
            let child = |lane: usize| unsafe { self.read_node(frontier.pending_slots[lane]) };
            // With a loop, the compiler would pass the children through memory.
            #[rustfmt::skip]
            let children = [
                child(0), child(1), child(2), child(3), child(4), child(5), child(6), child(7),
                0, 0, 0, 0, 0, 0, 0, 0,
            ];
            lanes.split_halves(&children)
        };
        let cells =
            lanes.shuffle_bits::<CELL_BOUND, LETTER_BOUND>(letter_masks, &frontier.letter_cells);
        let kept_bits = lanes.or(cells, lanes.splat(Self::FREE_BITS));
        let untried = lanes.and(lanes.load(&frontier.pending_neighbours), kept_bits);
        FetchedChildren { payloads, untried }
    }

    /// The bits of the node in `slot`.
    ///
    /// # Safety
    ///
    /// [`step`](Self::step) made `slot`, in a frontier that this search started.
    #[inline(always)]
    unsafe fn read_node(&self, slot: u32) -> u64 {
        // SAFETY: a step makes a slot from a letter id and a base, which is 0, the root's or that of
        // one of `self.nodes`. `DoubleArray::new` checked that every such slot is in bounds.
        unsafe {
            let address = self.nodes.as_ptr().add(slot as usize);
            // A volatile read keeps the compiler from using a gather, which is slower on many CPUs.
            if Self::STAGES_CHILDREN { address.read_volatile().0 } else { address.read().0 }
        }
    }

    /// The push phase: a child becomes an entry if it can go on, and a hit if it is a word.
    ///
    /// # Safety
    ///
    /// The frontier is within its limits, and this search fetched `children` for it.
    #[inline(always)]
    pub unsafe fn push_children(
        &self,
        frontier: &mut VectorFrontier,
        children: FetchedChildren<L>,
    ) {
        let lanes = self.lanes;
        let FetchedChildren { payloads, untried } = children;
        let len = frontier.len;
        let hit_count = frontier.hit_count;
        // SAFETY: the caller promises these limits. Knowing them, the compiler drops the bounds
        // checks.
        unsafe {
            assert_unchecked(len <= ENTRY_LIMIT);
            assert_unchecked(hit_count <= HIT_LIMIT);
        }
        let end = L::LANES + len;
        let (going_on, going_on_count) = self.select_with_cells(untried);
        lanes.store(&mut frontier.payloads[end..], lanes.compress(payloads, going_on));
        lanes.store(&mut frontier.untried[end..], lanes.compress(untried, going_on));
        if !Self::MASKS_SHARE_A_LANE {
            let free = lanes.load(&frontier.pending_free);
            lanes.store(&mut frontier.free[end..], lanes.compress(free, going_on));
        }
        frontier.len += going_on_count;

        let (words, word_count) = lanes.select_top_bit(payloads);
        lanes.store(&mut frontier.hits[hit_count..], lanes.compress(payloads, words));
        frontier.hit_count += word_count;
    }

    /// The totals of a frontier that has ended, or `None` if it passed a limit with entries left.
    ///
    /// # Safety
    ///
    /// This search started the frontier, and has the same trie as `counter`.
    #[inline(always)]
    pub unsafe fn finish(
        &self,
        frontier: &mut VectorFrontier,
        counter: &mut WordCounter,
    ) -> Option<Totals> {
        // SAFETY: each hit is the payload of a node that this search read, and the caller promises
        // that the counter has the same trie.
        let totals =
            unsafe { counter.count_on_vectors(self.lanes, &mut frontier.hits, frontier.hit_count) };
        (frontier.len == 0).then_some(totals)
    }
}
