//! Bounds a sorted list of terms in one pass, as its tree would, without making the tree.
//!
//! A term's *running total* is its points, plus the bounds of all that the tree adds to it from
//! earlier in the list. See "Running totals" in `docs/proof-method.md`.

use std::array::from_fn;

use bytemuck::cast;
use wide::{i16x8, u8x16, u64x2};

use super::terms::Term;
use super::tiers::{Key, Tiers};
use crate::simd::{EightLanes, NO_BYTE};

/// A *level* is where a term's key first differs from the one before: 0 for an equal key, and
/// otherwise one more than the tier. Two vectors of eight hold a number for each level. The
/// seventeenth level needs none, since totals start from 0 in the highest tier.
const LEVELS: usize = 16;

type ByLevel<Vector> = [Vector; 2];

/// How a term that differs at one level reads and changes the bases.
#[derive(Debug, Clone, Copy)]
struct LevelMasks {
    /// The shuffle that puts this level's base in every lane.
    spread: ByLevel<u8x16>,
    /// All ones for this level and those below.
    restarted: ByLevel<i16x8>,
}

/// The tables for one class's tiers.
#[derive(Debug)]
pub(super) struct RunningTotals {
    /// By the number of leading zeros in the difference of two keys.
    masks: [LevelMasks; Key::BITS as usize + 1],
    /// The shuffle that gives each level the two bytes of a key that hold its digit.
    digit_bytes: ByLevel<u8x16>,
    /// The bits of those bytes that are the digit.
    digit_bits: ByLevel<i16x8>,
}

impl RunningTotals {
    pub fn new(tiers: &Tiers) -> Self {
        let mut digit_bytes = [[NO_BYTE; 2]; LEVELS];
        let mut digit_bits = [0u16; LEVELS];
        for (level, tier) in (1..LEVELS).zip(tiers.iter()) {
            let first_byte = tier.bits.start / 8;
            digit_bytes[level] = [first_byte as u8, first_byte as u8 + 1];
            digit_bits[level] = ((tier.digit_mask() >> (8 * first_byte)) as u16).to_le();
        }
        let masks = from_fn(|zeros| {
            let difference = Key::MAX.unbounded_shr(zeros as u32);
            LevelMasks::new(tiers.leading_digit(difference).level.into())
        });
        Self { masks, digit_bytes: cast(digit_bytes), digit_bits: cast(digit_bits) }
    }

    /// Writes the running total of each term. They start from 0 in each lane of the highest tier,
    /// lane 0 too, and are cut off at `i16::MAX`. `top_digit` is a key with only a digit in that tier.
    #[inline(always)]
    pub fn write(&self, vectors: EightLanes, terms: &[Term], top_digit: Key, totals: &mut [u16]) {
        // For each level, the total that the next term adds its points to, if it differs there.
        let mut bases = [i16x8::ZERO; 2];
        let mut previous_key = 0;
        for (term, output) in terms.iter().zip(totals) {
            let masks = &self.masks[(term.key ^ previous_key).leading_zeros() as usize];
            previous_key = term.key;
            let base: i16x8 = cast(
                vectors.shuffle_bytes(cast(bases[0]), masks.spread[0])
                    | vectors.shuffle_bytes(cast(bases[1]), masks.spread[1]),
            );
            let total = base.saturating_add(i16x8::splat(term.points() as i16));
            *output = total.to_array()[0] as u16;

            // A later term that needs a tier which this one avoids is added to it. One that needs
            // another lane of a tier is only compared with it.
            let key = cast(u64x2::splat((term.key | top_digit).to_le()));
            for (half, bases) in bases.iter_mut().enumerate() {
                let digits: i16x8 = cast(vectors.shuffle_bytes(key, self.digit_bytes[half]));
                let is_avoided = (digits & self.digit_bits[half]).simd_eq(i16x8::ZERO);
                let restarted = masks.restarted[half];
                let before_term = (base & restarted) | (*bases & !restarted);
                *bases = before_term.max(total & is_avoided);
            }
        }
    }
}

impl LevelMasks {
    fn new(level: usize) -> Self {
        let mut spread = [[[NO_BYTE; 2]; 8]; 2];
        if let Some(half) = spread.get_mut(level / 8) {
            let first_byte = 2 * (level % 8) as u8;
            half.fill([first_byte, first_byte + 1]);
        }
        let restarted: [i16; LEVELS] = from_fn(|other| if other <= level { -1 } else { 0 });
        Self { spread: cast(spread), restarted: cast(restarted) }
    }
}
