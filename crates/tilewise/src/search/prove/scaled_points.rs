//! Scales a proof's points down, so that bounds fit 16 bits.
//!
//! See "Why the bound is sound" in `docs/proof-method.md`.

use super::board_class::MAX_PROOF_CELLS;
use crate::words::Rules;

/// The most letters in a word of a proof: a Qu on every cell.
const MAX_WORD_LETTERS: usize = 2 * MAX_PROOF_CELLS;
/// A tree is made only for a bound of a few times the target, so its sums fit 15 bits.
pub(super) const MAX_SCALED_TARGET: u64 = 5000;

/// What a word scores, by its number of letters from 0.
pub(super) fn points_by_length(rules: &Rules) -> Vec<u64> {
    let points =
        |length| if rules.allows_length(length) { rules.points_for_length(length) } else { 0 };
    (0..=MAX_WORD_LETTERS).map(points).collect()
}

/// The points of words and the threshold, in a common unit. Any board that reaches the threshold
/// in points reaches `target` in units.
#[derive(Debug)]
pub(super) struct ScaledPoints {
    by_length: [u16; MAX_WORD_LETTERS + 1],
    pub target: u16,
}

impl ScaledPoints {
    pub fn new(rules: &Rules, at_least: u64) -> Self {
        let points = points_by_length(rules);
        // Dividing by the common divisor loses nothing, so the unit is a multiple of it.
        let divisor = points.iter().copied().fold(0, num_integer::gcd).max(1);
        let multiple = at_least.div_ceil(divisor).div_ceil(MAX_SCALED_TARGET).max(1);
        let unit = divisor.saturating_mul(multiple);
        let target = at_least.div_ceil(unit);
        // Rounding up can only raise a bound, and no word needs to count for more than the target.
        let scaled = |length: usize| points[length].div_ceil(unit).min(target) as u16;
        Self { by_length: std::array::from_fn(scaled), target: target as u16 }
    }

    #[inline(always)]
    pub fn for_length(&self, letters: u8) -> u16 {
        self.by_length[usize::from(letters)]
    }
}
