//! What chance decides in a move: the colour of each new tile, and a cell out of several.

use rand::{Rng, RngExt};

use super::square::MAX_COLORS;

/// A game draws several numbers a move, so it has a cheaper generator than the one that seeds it.
pub(super) type GameRng = rand::rngs::Xoshiro256PlusPlus;

/// A game's generator, or a replay's record of what that gave.
pub(super) trait Chance {
    /// The colour of the next new tile.
    fn color(&mut self) -> u8;

    /// Where an ingredient enters or a spreader grows. `cells` are in reading order, and not empty.
    fn cell(&mut self, cells: &[usize]) -> usize;
}

pub(super) struct RandomChance<'a> {
    pub colors: &'a ColorSampler,
    pub rng: &'a mut GameRng,
}

impl Chance for RandomChance<'_> {
    fn color(&mut self) -> u8 {
        self.colors.sample(self.rng)
    }

    fn cell(&mut self, cells: &[usize]) -> usize {
        cells[random_rank(cells.len() as u32, self.rng)]
    }
}

/// One of so many choices. Both engines draw through this, so that they draw alike.
#[inline(always)]
pub(super) fn random_rank(choices: u32, rng: &mut GameRng) -> usize {
    rng.random_range(0..choices) as usize
}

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
