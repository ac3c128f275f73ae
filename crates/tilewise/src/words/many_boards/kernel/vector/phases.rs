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
    ENTRY_LIMIT, HALF_BITS, HIT_LIMIT, LETTER_BITS, VectorFrontier, VectorSearch,
};
use crate::simd::{Lanes, prefetch};
use crate::words::many_boards::kernel::trie::LetterId;

const LETTER_MASK: u32 = LetterId::COUNT as u32 - 1;

/// The nodes that a frontier's paths have stepped to, and the cells that each can go on to.
#[derive(Clone, Copy)]
pub(super) struct FetchedChildren<L: Lanes> {
    payloads: L::Vector,
    untried: L::Vector,
    /// The letters that a blank can then be read as.
    letters: L::Vector,
}

impl<L: Lanes> FetchedChildren<L> {
    #[inline(always)]
    pub fn none(lanes: L) -> Self {
        Self { payloads: lanes.splat(0), untried: lanes.splat(0), letters: lanes.splat(0) }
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
        let untried = lanes.load(&frontier.untried[top..]);
        // `x & (x - 1)` clears the lowest set bit.
        let mut rest = lanes.and(untried, lanes.add(untried, lanes.splat(u32::MAX)));
        let cell_bit = lanes.and_not(untried, rest);
        let cell = lanes.bit_position(cell_bit);
        let cell_info = lanes.lookup(&frontier.cell_info[..CELL_BOUND.next_power_of_two()], cell);
        let bases = lanes.and(payloads, lanes.splat(self.base_mask));
        let mut letters = lanes.and(cell_info, lanes.splat(LETTER_MASK));
        let mut blank_step = None;
        if Self::HAS_BLANKS {
            let on_blank = lanes.and(cell_bit, lanes.splat(frontier.blanks));
            let step = blank_step.insert(frontier.blank_letters.step(lanes, top, on_blank));
            letters = step.letters(lanes, letters);
            rest = lanes.and_not(untried, lanes.and(cell_bit, step.is_cell_done));
        }
        if !Self::IS_PLAIN {
            let inside_tile = lanes.and(cell_bit, lanes.splat(frontier.inside_tiles));
            lanes.store(&mut frontier.pending_inside_tile, inside_tile);
        }
        lanes.store(&mut frontier.pending_slots, lanes.add(bases, letters));
        let neighbours = if Self::NEIGHBOURS_FIT_CELL_INFO {
            lanes.shift_right(cell_info, LETTER_BITS)
        } else if Self::IS_PLAIN {
            lanes.lookup(&self.neighbours, cell)
        } else {
            lanes.lookup(&frontier.neighbours, cell)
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
        if let Some(step) = &blank_step {
            frontier.blank_letters.keep(lanes, destination, step, staying);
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
        let mut cells =
            lanes.shuffle_bits::<CELL_BOUND, LETTER_BOUND>(letter_masks, &frontier.letter_cells);
        let letters = lanes.and(letter_masks, lanes.splat(self.blank_mask));
        if Self::HAS_BLANKS {
            let blanks = lanes.splat(frontier.blanks);
            cells = lanes.or(cells, lanes.and_not(blanks, lanes.where_zero(letters, blanks)));
        }
        let kept_bits = lanes.or(cells, lanes.splat(Self::FREE_BITS));
        let untried = lanes.and(lanes.load(&frontier.pending_neighbours), kept_bits);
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
        lanes.store(&mut frontier.untried[end..], lanes.compress(untried, going_on));
        if !Self::MASKS_SHARE_A_LANE {
            let free = lanes.load(&frontier.pending_free);
            lanes.store(&mut frontier.free[end..], lanes.compress(free, going_on));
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
            let free =
                if Self::MASKS_SHARE_A_LANE { untried } else { lanes.load(&frontier.pending_free) };
            lanes.store(&mut frontier.hit_free[hit_count..], lanes.compress(free, words));
        }
        lanes.store(&mut frontier.hits[hit_count..], lanes.compress(payloads, words));
        frontier.hit_count += word_count;
    }
}
