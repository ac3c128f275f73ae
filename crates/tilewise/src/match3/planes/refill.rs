//! Refill: random tiles come onto the empty cells.

use rand::Rng;

use super::bit_plane::BitPlane;
use super::number_planes::NUMBER_BITS;
use super::{BitBoard, GameRng};
use crate::match3::square::MAX_COLORS;

/// A colour is drawn with this many random bits, which leaves a `u32` one bit for a sign.
const RANDOM_BITS: u32 = 31;

/// Draws colours by their weights.
#[derive(Debug)]
pub(super) struct ColorSampler {
    /// Where each colour's share of the random numbers starts. For a colour that the level does not
    /// have, that is after the last number.
    starts: [u32; MAX_COLORS],
}

impl ColorSampler {
    pub fn new(weights: &[f64]) -> Self {
        let weight_of_first = |colors: usize| weights.iter().take(colors).sum::<f64>();
        let total = weight_of_first(MAX_COLORS);
        let numbers = f64::from(1u32 << RANDOM_BITS);
        let starts = std::array::from_fn(|index| (weight_of_first(index) / total * numbers) as u32);
        Self { starts }
    }

    #[inline(always)]
    pub fn sample(&self, rng: &mut GameRng) -> u8 {
        let number = rng.next_u32() >> (u32::BITS - RANDOM_BITS);
        // The sign of each difference says if that colour starts later. Summing needs no branch.
        let starts_later = |&start: &u32| number.wrapping_sub(start) >> RANDOM_BITS;
        let later_colors: u32 = self.starts.iter().map(starts_later).sum();
        MAX_COLORS as u8 - later_colors as u8
    }
}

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
