//! The sizes past which input is refused.

pub(crate) const CELLS: usize = 100_000_000;
pub(crate) const WORDS: usize = 10_000_000;
pub(crate) const WORD_LETTERS: usize = 1_000;
pub(crate) const QUERY_LETTERS: usize = 100_000;
pub(crate) const FILE_BYTES: usize = 1 << 30;
pub(crate) const PICTURE_CELLS: usize = 1_000_000;
