//! Rules applied to one word list's alphabet.

use rustc_hash::FxHashMap;

use super::Rules;
use crate::grid::CellId;
use crate::letters::LetterGrid;
use crate::text::Alphabet;
use crate::{Error, Grid, Result, limits};

#[derive(Debug, Clone)]
pub(super) struct Scoring {
    by_length: Vec<u64>,
    values: FxHashMap<char, u64>,
    other_letters: u64,
}

impl Scoring {
    pub fn new(rules: &Rules, alphabet: &Alphabet) -> Self {
        let value = |(letter, &value): (&String, &u32)| {
            Some((*alphabet.letters(letter).first()?, value.into()))
        };
        // Where accents are ignored, the bare letter's value holds for its accented forms too.
        let mut letters: Vec<_> = rules.letters.iter().collect();
        let strict = alphabet.folding.ignore_accents(false);
        letters.sort_by_key(|(letter, _)| strict.fold(letter) == alphabet.folding.fold(letter));
        Self {
            by_length: (0..=limits::WORD_LETTERS).map(|n| rules.points_for_length(n)).collect(),
            values: letters.into_iter().filter_map(value).collect(),
            other_letters: rules.other_letters.into(),
        }
    }

    fn value(&self, letters: impl Iterator<Item = char>) -> u64 {
        letters.map(|letter| self.values.get(&letter).unwrap_or(&self.other_letters)).sum()
    }

    /// The points of a word on a path with no multiplier.
    #[inline]
    pub fn word(&self, letters: &str, length: usize) -> u64 {
        let value = if self.values.is_empty() { 0 } else { self.value(letters.chars()) };
        self.by_length[length] + value
    }

    /// The points of a word on this path.
    pub fn path(
        &self,
        mut letters: &[char],
        path: impl Iterator<Item = CellId>,
        grid: &Grid,
        board: &LetterGrid,
    ) -> Result<u64> {
        let (bonus, mut sum, mut product) = (self.by_length[letters.len()], 0, Some(1u64));
        for cell in path {
            let multiplier = grid.tile_at(cell.index()).and_then(|tile| tile.multiplier);
            let (for_tile, for_word) = multiplier.map_or((1, 1), |m| m.factors());
            let spelled;
            (spelled, letters) = letters.split_at(board.spelling(cell).len());
            sum += for_tile * self.value(spelled.iter().copied());
            product = product.and_then(|product| product.checked_mul(for_word));
        }
        product
            .and_then(|product| product.checked_mul(sum)?.checked_add(bonus))
            .ok_or_else(too_many)
    }

    /// No path of the word scores more than this, given the cells that have multipliers.
    pub fn ceiling(
        &self,
        letters: &[char],
        special: &[CellId],
        reuse: bool,
        grid: &Grid,
        board: &LetterGrid,
    ) -> u64 {
        let (mut gains, mut factors) = (Vec::new(), Vec::new());
        for &cell in special {
            let Some(multiplier) = grid.tile_at(cell.index()).and_then(|t| t.multiplier) else {
                continue;
            };
            let face = board.spelling(cell);
            let places = (0..letters.len()).filter(|&at| face.begins(&letters[at..]));
            let values = places.map(|at| self.value(letters[at..][..face.len()].iter().copied()));
            let (for_tile, for_word) = multiplier.factors();
            let (visits, value) = values.fold((0, 0), |(n, most), value| (n + 1, value.max(most)));
            let visits = if reuse { visits } else { visits.min(1) };
            gains.extend(std::iter::repeat_n((for_tile - 1) * value, visits));
            factors.extend(std::iter::repeat_n(for_word, visits));
        }
        let greatest = |mut all: Vec<u64>| {
            all.sort_unstable();
            all.into_iter().rev().take(letters.len())
        };
        let sum = self.value(letters.iter().copied()) + greatest(gains).sum::<u64>();
        greatest(factors)
            .fold(sum, u64::saturating_mul)
            .saturating_add(self.by_length[letters.len()])
    }
}

pub(super) fn too_many() -> Error {
    Error::input("the points are past the limit of 64 bits")
}
