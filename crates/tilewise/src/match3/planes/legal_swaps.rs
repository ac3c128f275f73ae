//! Finds all the legal swaps of a board at once, without making any.

use super::bit_plane::{BitPlane, LIMB_BITS};
use super::masks::ShapeMasks;
use super::{BitBoard, SwapCells};
use crate::match3::Special;

/// The legal swaps of a board, each marked on the first of its two cells.
#[derive(Debug, Clone, Copy)]
pub(in crate::match3) struct LegalSwaps<const N: usize> {
    /// The cells that may be swapped with the cell to their right.
    across: BitPlane<N>,
    /// The cells that may be swapped with the cell below.
    down: BitPlane<N>,
    width: usize,
}

impl<const N: usize> LegalSwaps<N> {
    /// The legal swaps of a board that has no run.
    #[inline(always)]
    pub(super) fn of(board: &BitBoard<N>, masks: &ShapeMasks<N>) -> Self {
        let arrivals = MatchingArrivals::of(board, masks);
        let tiles = board.unlocked_tiles();
        let pieces = tiles | board.ingredients;
        let specials = board.all_specials();
        let color_bombs = board.special(Special::ColorBomb);
        // `forwards` marks a swap's second cell, and `backwards` its first.
        let legal = |stride, forwards: BitPlane<N>, backwards: BitPlane<N>| {
            let makes_run = forwards.ahead(stride) | backwards;
            let two_specials = specials & specials.ahead(stride);
            let has_color_bomb = color_bombs | color_bombs.ahead(stride);
            let two_tiles = tiles & tiles.ahead(stride);
            (makes_run & pieces & pieces.ahead(stride))
                | ((two_specials | has_color_bomb) & two_tiles)
        };
        Self {
            across: legal(1, arrivals.from_west, arrivals.from_east) & masks.has_right,
            down: legal(masks.width, arrivals.from_north, arrivals.from_south),
            width: masks.width,
        }
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        (self.across | self.down).any()
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.across.count() + self.down.count()
    }

    /// The swaps across, and then those down. `for_each` runs this faster than `for` does.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = SwapCells> + use<N> {
        let width = self.width;
        let across = self.across.cells().map(|cell| [cell, cell + 1]);
        let down = self.down.cells().map(move |cell| [cell, cell + width]);
        across.chain(down)
    }

    /// The swap that `iter().nth(rank)` gives, for a rank below the count.
    #[inline(always)]
    pub fn nth(&self, mut rank: u32) -> SwapCells {
        // The rank is random, so a branch on it would be mispredicted. The loop therefore visits
        // every limb, and selects values in place of leaving early.
        let mut chosen_limb = 0;
        let mut limb_start = 0;
        let mut chosen_stride = 0;
        for (plane, stride) in [(&self.across, 1), (&self.down, self.width)] {
            for (index, &limb) in plane.limbs.iter().enumerate() {
                let count = limb.count_ones();
                let is_searching = chosen_limb == 0;
                let is_here = is_searching & (rank < count);
                chosen_limb = if is_here { limb } else { chosen_limb };
                limb_start = if is_here { LIMB_BITS * index } else { limb_start };
                chosen_stride = if is_here { stride } else { chosen_stride };
                rank -= if is_searching & !is_here { count } else { 0 };
            }
        }
        // Each turn drops the lowest bit.
        for _ in 0..rank {
            chosen_limb &= chosen_limb - 1;
        }
        let cell = limb_start + chosen_limb.trailing_zeros() as usize;
        [cell, cell + chosen_stride]
    }

    /// Whether swapping two cells of the board is legal, in either order.
    pub fn contains(&self, [one, other]: SwapCells) -> bool {
        let first = one.min(other);
        let stride = one.abs_diff(other);
        (stride == 1 && self.across.contains(first))
            || (stride == self.width && self.down.contains(first))
    }
}

/// The cells on which a neighbour's tile would complete a run, by the side that it comes from.
struct MatchingArrivals<const N: usize> {
    from_west: BitPlane<N>,
    from_east: BitPlane<N>,
    from_north: BitPlane<N>,
    from_south: BitPlane<N>,
}

impl<const N: usize> MatchingArrivals<N> {
    /// Only eight tiles around a cell decide this. They are named by the compass:
    ///
    /// ```text
    ///        nn
    ///        n
    /// ww  w  ·  e  ee
    ///        s
    ///        ss
    /// ```
    ///
    /// The plane `n_w` has the cells whose `n` and `w` are of one colour. The tile `w` completes a
    /// run if it is like `e` and `ee`, like `n` and `nn`, like `n` and `s`, or like `s` and `ss`.
    #[inline(always)]
    fn of(board: &BitBoard<N>, masks: &ShapeMasks<N>) -> Self {
        let width = masks.width;
        let like_right = board.like_ahead(1) & masks.has_right;
        let like_below = board.like_ahead(width);
        let like_below_right = board.like_ahead(width + 1) & masks.has_right;
        let like_below_left = board.like_ahead(width - 1) & masks.has_left;
        let like_two_right = board.like_ahead(2) & masks.has_two_right;
        // Two rows can be 64 cells, which is too far for one shift.
        let unlike_two_below = board.colors.differing_from(|plane| plane.ahead(width).ahead(width));
        let like_two_below = board.colors.nonzero() & !unlike_two_below;

        let n_w = like_below_left.behind(width);
        let n_e = like_below_right.behind(width);
        let s_w = like_below_right.behind(1);
        let s_e = like_below_left.ahead(1);
        let w_e = like_two_right.behind(1);
        let n_s = like_two_below.behind(width);
        let n_nn = like_below.behind(width).behind(width);
        let s_ss = like_below.ahead(width);
        let w_ww = like_right.behind(2);
        let e_ee = like_right.ahead(1);
        Self {
            from_west: (w_e & e_ee) | (n_w & (n_nn | s_w)) | (s_w & s_ss),
            from_east: (w_e & w_ww) | (n_e & (n_nn | s_e)) | (s_e & s_ss),
            from_north: (n_s & s_ss) | (n_w & (w_ww | n_e)) | (n_e & e_ee),
            from_south: (n_s & n_nn) | (s_w & (w_ww | s_e)) | (s_e & e_ee),
        }
    }
}
