//! The values of a trie's letters, which matter only on a board with multipliers.

use super::trie::{LetterId, LetterNumbering, LetterRank};
use crate::limits;

/// With greater values, the tripled letters of a long word would not add up in a `u32`.
const MAX_VALUE: u64 = u32::MAX as u64 / (3 * limits::WORD_LETTERS as u64);

#[derive(Debug)]
pub(crate) struct LetterValues {
    by_rank: Vec<u32>,
    /// The value of each tile that is spelled by one id.
    by_id: [u32; LetterId::COUNT],
}

impl LetterValues {
    /// `value_of` gives the sum of some letters' values. It is `None` if a value is too great.
    pub fn new(letters: &LetterNumbering, value_of: impl Fn(&[char]) -> u64) -> Option<Self> {
        let mut by_rank = Vec::new();
        for &letter in letters.by_rank() {
            let value = value_of(&[letter]);
            by_rank.push((value <= MAX_VALUE).then_some(value as u32)?);
        }
        let by_id =
            std::array::from_fn(|id| value_of(letters.letters_of(LetterId::new(id))) as u32);
        Some(Self { by_rank, by_id })
    }

    #[inline(always)]
    pub(super) fn of_letter(&self, rank: LetterRank) -> u32 {
        self.by_rank[rank.0 as usize]
    }

    #[inline(always)]
    pub(super) fn of_tile(&self, id: LetterId) -> u32 {
        self.by_id[id.index()]
    }
}
