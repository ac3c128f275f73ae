//! The rules of a level, played on bit planes. [`plain`](super::plain) states them cell by cell.
//!
//! A *bit plane* has one bit for each cell, in reading order, so it is a set of cells. A small
//! number on each cell, such as a colour (`a` is 1, `b` is 2, `c` is 3), takes a plane for each of
//! its bits:
//!
//! ```text
//!  board       cell       colour, bit 0    colour, bit 1
//! a a a b    0 1 2 3         1 1 1 0          0 0 0 1
//! c b c b    4 5 6 7         1 0 1 0          1 1 1 1
//! ```
//!
//! A shift lets every cell look at a neighbour at once. In `plane.ahead(1)` each cell has the bit
//! of the cell to its right, and in `plane.ahead(width)` that of the cell below. `behind` looks
//! left and up. A shift by 1 runs over the end of a row, so a mask removes the cells at the edge.
//!
//! Two cells have the same colour if they agree on every colour plane. That finds all the runs
//! across in a few instructions, whatever the number of colours:
//!
//! ```text
//! like the cell     and that cell is too:     spread over
//! to its right      a triple starts here      three cells
//!   1 1 0 0               1 0 0 0               1 1 1 0
//!   0 0 0 0               0 0 0 0               0 0 0 0
//! ```
//!
//! Legal swaps, blasts and gravity are shifts and masks too, and a move allocates nothing.
//!
//! A plane is stored in `N` *limbs* of 64 bits. `N` is fixed at compile time, so that the loops
//! over limbs unroll: 1 up to 8×8, then 2, 3 and 16. Much here is `#[inline(always)]`, because
//! only inlined code is compiled with the bit instructions that a playtest finds at run time.
//! Whether the loops become vector code turns on small things, such as `for_each` in place of
//! `for`, so compare a playtest's instruction counts after a change to one.
//!
//! To follow a move, start at [`PlaneEngine::play`] in `engine.rs`.

mod appraisal;
mod bit_board;
mod bit_plane;
mod clear;
mod deal;
mod engine;
mod gravity;
mod legal_swaps;
mod masks;
mod number_planes;
mod obstacles;
mod refill;
mod runs;
mod specials;

pub(super) use bit_board::BitBoard;
pub(super) use bit_plane::LIMB_BITS;
pub(super) use engine::PlaneEngine;
pub(super) use legal_swaps::LegalSwaps;

/// The two cells of a swap, as indexes in reading order.
pub(super) type SwapCells = [usize; 2];
