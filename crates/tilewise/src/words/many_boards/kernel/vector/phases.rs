//! The three phases of an iteration: step, fetch and push.
//!
//! The `unsafe` methods here rely on two things, which docs/kernel.md explains:
//!
//! - Once a search has *started* a frontier, and while no other search touches it, the nodes of its
//!   entries and hits are from that search's trie.
//! - A frontier is *within its limits* if it has at most [`ENTRY_LIMIT`] entries and [`HIT_LIMIT`]
//!   hits. Its arrays then have room for all that an iteration writes.

use std::hint::assert_unchecked;

use super::frontier::{
    BANKS, ENTRY_LIMIT, HALF_BITS, HIT_LIMIT, LETTER_BITS, VectorFrontier, VectorSearch,
};
use super::{LANE_BITS, MAX_CELLS};
use crate::simd::{Lanes, prefetch};
use crate::words::many_boards::kernel::trie::LetterId;

const LETTER_MASK: u32 = LetterId::COUNT as u32 - 1;

/// A cell mask in each lane, with a vector for each bank.
type CellMasks<L> = [<L as Lanes>::Vector; BANKS];

/// The nodes that a frontier's paths have stepped to, and the cells that each can go on to.
#[derive(Clone, Copy)]
pub(super) struct FetchedChildren<L: Lanes> {
    payloads: L::Vector,
    untried: CellMasks<L>,
    /// The letters that a blank can then be read as.
    letters: L::Vector,
}

impl<L: Lanes> FetchedChildren<L> {
    #[inline(always)]
    pub fn none(lanes: L) -> Self {
        Self { payloads: lanes.splat(0), untried: [lanes.splat(0); BANKS], letters: lanes.splat(0) }
    }
}

impl<L: Lanes, const CELL_BOUND: usize, const LETTER_BOUND: usize, const KIND: u8>
    VectorSearch<'_, L, CELL_BOUND, LETTER_BOUND, KIND>
{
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
        let mut untried = [lanes.splat(0); BANKS];
        for (untried, bank) in untried.iter_mut().zip(&frontier.banks[..Self::BANK_COUNT]) {
            *untried = lanes.load(&bank.untried[top..]);
        }
        let cell_bit = self.lowest_cell(untried);
        let cell_info = self.look_up_cell(&frontier.cell_info, cell_bit);
        let mut letters = lanes.and(cell_info, lanes.splat(LETTER_MASK));
        let mut done_cell = cell_bit;
        let mut blank_step = None;
        if Self::HAS_BLANKS {
            let on_blank = self.among(cell_bit, frontier.blanks);
            let step = blank_step.insert(frontier.blank_letters.step(lanes, top, on_blank));
            letters = step.letters(lanes, letters);
            done_cell = [
                lanes.and(cell_bit[0], step.is_cell_done),
                lanes.and(cell_bit[1], step.is_cell_done),
            ];
        }
        if !Self::IS_PLAIN {
            let inside_tile = self.among(cell_bit, frontier.inside_tiles);
            lanes.store(&mut frontier.pending_inside_tile, inside_tile);
        }
        let bases = lanes.and(payloads, lanes.splat(self.base_mask));
        lanes.store(&mut frontier.pending_slots, lanes.add(bases, letters));

        // The entries that stay go where the vector was, but never over the padding.
        let destination = top.max(L::LANES);
        let rest =
            [lanes.and_not(untried[0], done_cell[0]), lanes.and_not(untried[1], done_cell[1])];
        let (staying, staying_count) = self.select_with_cells(rest);
        let neighbour_masks = if Self::IS_PLAIN { &self.neighbours } else { &frontier.neighbours };
        for (index, bank) in frontier.banks[..Self::BANK_COUNT].iter_mut().enumerate() {
            let neighbours = if Self::NEIGHBOURS_FIT_CELL_INFO {
                lanes.shift_right(cell_info, LETTER_BITS)
            } else {
                self.look_up_cell(&neighbour_masks[index], cell_bit)
            };
            if Self::MASKS_SHARE_A_LANE {
                let free = lanes.and_not(lanes.shift_right(untried[0], HALF_BITS), cell_bit[0]);
                let both = lanes.or(lanes.shift_left(free, HALF_BITS), lanes.and(free, neighbours));
                lanes.store(&mut bank.pending_neighbours, both);
            } else {
                let free = lanes.load(&bank.free[top..]);
                lanes.store(&mut bank.pending_free, lanes.and_not(free, cell_bit[index]));
                lanes.store(&mut bank.pending_neighbours, lanes.and(free, neighbours));
                lanes.store(&mut bank.free[destination..], lanes.compress(free, staying));
            }
            lanes.store(&mut bank.untried[destination..], lanes.compress(rest[index], staying));
        }
        if let Some(step) = &blank_step {
            frontier.blank_letters.keep(lanes, destination, step, staying);
        }
        lanes.store(&mut frontier.payloads[destination..], lanes.compress(payloads, staying));
        frontier.len = destination - L::LANES + staying_count;
    }

    /// The mask of each lane's lowest cell.
    #[inline(always)]
    fn lowest_cell(&self, [first, second]: CellMasks<L>) -> CellMasks<L> {
        let lanes = self.lanes;
        let second = lanes.where_zero(first, second);
        // `x & !(x - 1)` is the lowest set bit.
        let minus_one = lanes.splat(u32::MAX);
        [
            lanes.and_not(first, lanes.add(first, minus_one)),
            lanes.and_not(second, lanes.add(second, minus_one)),
        ]
    }

    /// The item of `table` for each lane's only cell. A lane with no cell gets any item.
    #[inline(always)]
    fn look_up_cell(&self, table: &[u32; MAX_CELLS], [first, second]: CellMasks<L>) -> L::Vector {
        let lanes = self.lanes;
        let position = lanes.bit_position(lanes.or(first, second));
        let in_first = lanes.lookup(&table[..Self::cells_in_bank(0).next_power_of_two()], position);
        if Self::BANK_COUNT == 1 {
            return in_first;
        }
        let in_second = lanes.lookup(&table[LANE_BITS..][..Self::cells_in_bank(1)], position);
        lanes.or(lanes.where_zero(second, in_first), lanes.where_zero(first, in_second))
    }

    /// Not 0 in the lanes whose only cell is one of `cells`.
    #[inline(always)]
    fn among(&self, [first, second]: CellMasks<L>, cells: [u32; BANKS]) -> L::Vector {
        let lanes = self.lanes;
        lanes.or(lanes.and(first, lanes.splat(cells[0])), lanes.and(second, lanes.splat(cells[1])))
    }

    /// The lanes that have an untried cell, and how many they are.
    #[inline(always)]
    fn select_with_cells(&self, [first, second]: CellMasks<L>) -> (L::Selection, usize) {
        if Self::MASKS_SHARE_A_LANE {
            self.lanes.select_nonzero(self.lanes.shift_left(first, HALF_BITS))
        } else {
            self.lanes.select_nonzero(self.lanes.or(first, second))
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
        let letters = lanes.and(letter_masks, lanes.splat(self.blank_mask));
        let mut untried = [lanes.splat(0); BANKS];
        for (index, bank) in frontier.banks[..Self::BANK_COUNT].iter().enumerate() {
            let cell_count = Self::cells_in_bank(index);
            let mut cells =
                lanes.shuffle_bits(letter_masks, &bank.letter_cells, cell_count, LETTER_BOUND);
            if Self::HAS_BLANKS {
                let blanks = lanes.splat(frontier.blanks[index]);
                cells = lanes.or(cells, lanes.and_not(blanks, lanes.where_zero(letters, blanks)));
            }
            let kept_bits = lanes.or(cells, lanes.splat(Self::FREE_BITS));
            untried[index] = lanes.and(lanes.load(&bank.pending_neighbours), kept_bits);
        }
        FetchedChildren { payloads, untried, letters }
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
        let FetchedChildren { payloads, untried, letters } = children;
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
        for (bank, untried) in frontier.banks[..Self::BANK_COUNT].iter_mut().zip(untried) {
            lanes.store(&mut bank.untried[end..], lanes.compress(untried, going_on));
            if !Self::MASKS_SHARE_A_LANE {
                let free = lanes.load(&bank.pending_free);
                lanes.store(&mut bank.free[end..], lanes.compress(free, going_on));
            }
        }
        if Self::HAS_BLANKS {
            frontier.blank_letters.push(lanes, end, lanes.compress(letters, going_on));
        }
        frontier.len += going_on_count;

        let mut at_tile_ends = payloads;
        if !Self::IS_PLAIN {
            at_tile_ends = lanes.where_zero(lanes.load(&frontier.pending_inside_tile), payloads);
        }
        let (words, word_count) = lanes.select_top_bit(at_tile_ends);
        if Self::KEEPS_HIT_CELLS {
            for (bank, hit_free) in
                frontier.banks[..Self::BANK_COUNT].iter().zip(&mut frontier.hit_free)
            {
                let free = if Self::MASKS_SHARE_A_LANE {
                    untried[0]
                } else {
                    lanes.load(&bank.pending_free)
                };
                lanes.store(&mut hit_free[hit_count..], lanes.compress(free, words));
            }
        }
        lanes.store(&mut frontier.hits[hit_count..], lanes.compress(payloads, words));
        frontier.hit_count += word_count;
    }
}
