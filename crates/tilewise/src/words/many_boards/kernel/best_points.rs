//! Scores a board with multipliers, on which each word scores the points of its best path.

use std::ops::ControlFlow;

use wide::u32x4;

use super::trie::{LetterId, NodePayload, PackedTrie};
use super::{KernelBoard, LetterValues, Totals, with_room};

/// A path with more word multipliers of one kind is left to the solver. The product of these and
/// a `u32` fits in a `u64`.
const MAX_WORD_MULTIPLIERS: u32 = 12;
const POWERS_OF_THREE: [u32; MAX_WORD_MULTIPLIERS as usize + 1] = {
    let mut powers = [1; _];
    let mut exponent = 1;
    while exponent < powers.len() {
        powers[exponent] = 3 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

/// The bits of each field of a [packed](MultipliedScore::pack) score: the two sums, and the two
/// counts.
const SUM_BITS: u32 = 12;
const COUNT_BITS: u32 = 4;

/// What some tiles add to a word's points. A path's is the sum of its tiles', field by field.
/// [`LetterValues`] are small enough that the sums fit.
#[derive(Debug, Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
pub(super) struct MultipliedScore {
    /// The sum of the letters' values.
    plain: u32,
    /// That sum, with each tile's value times its letter factor.
    boosted: u32,
    /// The tiles that double the word, and those that triple it.
    doubles: u32,
    triples: u32,
}

impl MultipliedScore {
    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        bytemuck::cast(bytemuck::cast::<_, u32x4>(self) + bytemuck::cast::<_, u32x4>(other))
    }

    /// The score of a blank that is read as a letter of this value.
    #[inline(always)]
    pub fn with_value(self, value: u32) -> Self {
        Self { plain: value, boosted: value * self.boosted, ..self }
    }

    /// Writes each of `scores` as one `u32`, unless the sum of them all would overflow a field.
    #[inline]
    pub fn pack(scores: &[Self], packed: &mut [u32]) -> Option<()> {
        let total = |field: fn(&Self) -> u32| {
            scores.iter().map(|score| u64::from(field(score))).sum::<u64>()
        };
        let most_of_a_kind = total(|score| score.doubles).max(total(|score| score.triples));
        if total(|score| score.boosted) >= 1 << SUM_BITS || most_of_a_kind >= 1 << COUNT_BITS {
            return None;
        }
        for (packed, score) in packed.iter_mut().zip(scores) {
            let counts = score.triples << COUNT_BITS | score.doubles;
            *packed = (counts << SUM_BITS | score.boosted) << SUM_BITS | score.plain;
        }
        Some(())
    }

    /// The score that is a sum of [packed](Self::pack) ones.
    #[inline(always)]
    pub fn unpacked(sum: u32) -> Self {
        let field = |first_bit: u32, bits: u32| sum >> first_bit & ((1 << bits) - 1);
        Self {
            plain: field(0, SUM_BITS),
            boosted: field(SUM_BITS, SUM_BITS),
            doubles: field(2 * SUM_BITS, COUNT_BITS),
            triples: field(2 * SUM_BITS + COUNT_BITS, COUNT_BITS),
        }
    }

    /// The points of a word that has `plain_points` without multipliers, if they are few enough.
    #[inline(always)]
    fn points(self, plain_points: u32) -> Option<u64> {
        let tripling = *POWERS_OF_THREE.get(self.triples as usize)?;
        let factor = (self.doubles <= MAX_WORD_MULTIPLIERS).then(|| tripling << self.doubles)?;
        let for_length = plain_points - self.plain;
        Some(u64::from(for_length) + u64::from(self.boosted) * u64::from(factor))
    }
}

/// Writes the score of each tile of `board`. A blank's is for a letter whose value is 1.
#[inline]
pub(super) fn tile_scores(
    board: &KernelBoard,
    values: &LetterValues,
    scores: &mut [MultipliedScore],
) {
    let worth = |value| MultipliedScore { plain: value, boosted: value, doubles: 0, triples: 0 };
    for (score, &id) in scores.iter_mut().zip(&board.letters) {
        *score = worth(if id == LetterId::BLANK { 1 } else { values.of_tile(id) });
    }
    for tile in &board.long_tiles {
        scores[tile.cell] = worth(tile.value);
    }
    for &(cell, multiplier) in &board.multipliers {
        let (letter_factor, word_factor) = multiplier.factors();
        let score = &mut scores[cell];
        // This is cut short only for a tile that is longer than any word.
        score.boosted = score.plain.saturating_mul(letter_factor as u32);
        score.doubles = u32::from(word_factor == 2);
        score.triples = u32::from(word_factor == 3);
    }
}

#[derive(Debug, Default)]
pub(super) struct BestPointsMemory {
    /// For each base, one more than the best points of its word, or 0 if the word has not been
    /// found. All are 0 between boards.
    by_base: Vec<u32>,
    /// The bases of the words that have been found, and then room for more.
    found: Vec<u32>,
}

pub(super) struct BestPoints<'a> {
    trie: &'a PackedTrie,
    memory: &'a mut BestPointsMemory,
    word_count: usize,
}

impl<'a> BestPoints<'a> {
    pub fn new(trie: &'a PackedTrie, memory: &'a mut BestPointsMemory) -> Self {
        if memory.by_base.is_empty() {
            memory.by_base = vec![0; trie.slots()];
        }
        Self { trie, memory, word_count: 0 }
    }

    /// The totals of the words that were found. It leaves the memory ready for another board.
    pub fn take_totals(self) -> Totals {
        let by_base = &mut self.memory.by_base[..];
        let mut score = 0;
        for &base in &self.memory.found[..self.word_count] {
            score += u64::from(std::mem::take(&mut by_base[base as usize]) - 1);
        }
        Totals { score, words: self.word_count as u64 }
    }

    /// Takes some hits, each with its path's score. It gives up on one whose points do not fit in a `u32`.
    #[inline(always)]
    pub fn add(
        &mut self,
        hits: impl ExactSizeIterator<Item = (NodePayload, MultipliedScore)>,
    ) -> ControlFlow<()> {
        let trie = self.trie;
        let by_base = &mut self.memory.by_base[..];
        let mut word_count = self.word_count;
        let found = with_room(&mut self.memory.found, word_count + hits.len());
        let mut outcome = ControlFlow::Continue(());
        for (word, score) in hits {
            let points = score.points(trie.points(word));
            let Some(stored) = points.and_then(|points| u32::try_from(points + 1).ok()) else {
                outcome = ControlFlow::Break(());
                break;
            };
            let base = trie.array().base(word).index();
            let before = by_base[base];
            by_base[base] = before.max(stored);
            found[word_count] = base as u32;
            word_count += usize::from(before == 0);
        }
        self.word_count = word_count;
        outcome
    }
}
