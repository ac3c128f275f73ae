//! What a tile spells, once its text is folded.

/// The letters that a path gains on a cell.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Spelling {
    /// No path may enter the cell.
    Hole,
    /// Any one letter.
    Blank,
    /// One or more letters.
    Letters(Vec<char>),
}

impl Spelling {
    /// The number of letters.
    pub fn len(&self) -> usize {
        match self {
            Self::Hole => 0,
            Self::Blank => 1,
            Self::Letters(letters) => letters.len(),
        }
    }

    /// Whether the tile can spell the first letters of `text`.
    #[inline]
    pub fn begins(&self, text: &[char]) -> bool {
        match self {
            Self::Hole => false,
            Self::Blank => !text.is_empty(),
            Self::Letters(letters) => {
                letters.len() <= text.len() && letters.iter().eq(&text[..letters.len()])
            }
        }
    }

    /// Whether the tile can spell the last letters of `text`.
    #[inline]
    pub fn ends(&self, text: &[char]) -> bool {
        text.len().checked_sub(self.len()).is_some_and(|start| self.begins(&text[start..]))
    }
}

/// The number of one of a board's distinct spellings. The tiles `A` and `a:DW` share one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct SpellingId(pub(super) u32);

impl SpellingId {
    /// The id of a hole on every board. It also stands for a letter that the board lacks.
    pub const HOLE: Self = Self(0);

    /// The spelling's place in a list that has an item for each one.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
