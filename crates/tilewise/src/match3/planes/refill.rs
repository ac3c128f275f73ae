//! Refill: random tiles come onto the empty cells.

use super::BitBoard;
use super::bit_plane::BitPlane;
use super::number_planes::NUMBER_BITS;

impl<const N: usize> BitBoard<N> {
    /// Gives each of the `empty` cells, in reading order, a tile of the next colour.
    #[inline(always)]
    pub(super) fn refill(&mut self, empty: BitPlane<N>, next_color: &mut impl FnMut() -> u8) {
        for limb in 0..N {
            let mut unfilled = empty.limbs[limb];
            let mut new_bits = [0; NUMBER_BITS];
            while unfilled != 0 {
                let lowest_cell = unfilled & unfilled.wrapping_neg();
                let color = u64::from(next_color());
                (0..NUMBER_BITS).for_each(|bit| {
                    let all_ones_if_set = ((color >> bit) & 1).wrapping_neg();
                    new_bits[bit] |= lowest_cell & all_ones_if_set;
                });
                unfilled ^= lowest_cell;
            }
            (0..NUMBER_BITS).for_each(|bit| self.colors.planes[bit].limbs[limb] |= new_bits[bit]);
        }
    }
}
