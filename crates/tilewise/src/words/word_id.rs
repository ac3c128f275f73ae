//! The number by which the engines know a word.

/// The place of an entry in a [`Dictionary`](super::Dictionary).
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub(crate) struct WordId(pub(super) u32);
