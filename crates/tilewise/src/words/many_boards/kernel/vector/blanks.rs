//! How an entry steps to a blank: once for each letter that can follow its prefix.
//!
//! The blank stays among the entry's untried cells until it has been read as each of those letters.

use super::STACK_LEN;
use crate::simd::Lanes;

/// Two more fields of the entries on a frontier's stack, for a board with blanks.
#[derive(Debug, Clone, Copy, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct BlankLetters {
    /// The letter mask of the letters that can follow the entry's prefix.
    all: [u32; STACK_LEN],
    /// Those that its next blank has yet to be read as.
    untried: [u32; STACK_LEN],
}

/// What a step does in each lane.
pub(super) struct BlankStep<L: Lanes> {
    /// All ones where the step is to a tile, and 0 where it is to a blank.
    is_tile: L::Vector,
    /// The id that a blank is read as, in the low five bits.
    blank_id: L::Vector,
    /// All ones, but 0 where the blank has more letters to be read as.
    pub is_cell_done: L::Vector,
    all: L::Vector,
    untried: L::Vector,
}

impl<L: Lanes> BlankStep<L> {
    /// The id that each lane reads, given those of the cells.
    #[inline(always)]
    pub fn letters(&self, lanes: L, cell_letters: L::Vector) -> L::Vector {
        let blank_letters = lanes.and(self.blank_id, lanes.splat(u32::BITS - 1));
        lanes.or(lanes.and(cell_letters, self.is_tile), lanes.and_not(blank_letters, self.is_tile))
    }
}

impl BlankLetters {
    /// Gives the `letters` of the first entries, and of the padding under them.
    #[inline(always)]
    pub fn start(&mut self, len: usize, letters: u32) {
        self.all[..len].fill(letters);
        self.untried[..len].fill(letters);
    }

    /// The step of the vector of entries at `top`. `on_blank` is not 0 where it is to a blank.
    #[inline(always)]
    pub fn step<L: Lanes>(&self, lanes: L, top: usize, on_blank: L::Vector) -> BlankStep<L> {
        let ones = lanes.splat(u32::MAX);
        let all = lanes.load(&self.all[top..]);
        let untried = lanes.load(&self.untried[top..]);
        let is_tile = lanes.where_zero(on_blank, ones);
        let later = lanes.and(untried, lanes.add(untried, ones));
        let blank_id = lanes.bit_position(lanes.and_not(untried, later));
        let later = lanes.and_not(later, is_tile);
        let is_cell_done = lanes.where_zero(later, ones);
        // When a cell is done, the next blank starts again with all the letters.
        let untried = lanes.or(later, lanes.and(all, is_cell_done));
        BlankStep { is_tile, blank_id, is_cell_done, all, untried }
    }

    /// Puts the entries that are `staying` after `step` back on the stack, at `destination`.
    #[inline(always)]
    pub fn keep<L: Lanes>(
        &mut self,
        lanes: L,
        destination: usize,
        step: &BlankStep<L>,
        staying: L::Selection,
    ) {
        lanes.store(&mut self.all[destination..], lanes.compress(step.all, staying));
        lanes.store(&mut self.untried[destination..], lanes.compress(step.untried, staying));
    }

    /// Adds new entries at `end`, whose prefixes these `letters` can follow.
    #[inline(always)]
    pub fn push<L: Lanes>(&mut self, lanes: L, end: usize, letters: L::Vector) {
        lanes.store(&mut self.all[end..], letters);
        lanes.store(&mut self.untried[end..], letters);
    }
}
