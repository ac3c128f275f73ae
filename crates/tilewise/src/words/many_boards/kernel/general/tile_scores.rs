//! What a path carries of the tiles that it crosses.

use bytemuck::Zeroable;

use crate::words::many_boards::kernel::LetterValues;
use crate::words::many_boards::kernel::best_points::MultipliedScore;
use crate::words::many_boards::kernel::trie::LetterRank;

/// What the tiles of a board add to a path that crosses them.
pub(super) trait TileScores: Copy {
    /// What a path carries. That of a path with no cells is all zeros.
    type Score: Copy + Zeroable;

    /// The score of a path that goes on to the tile in `cell`.
    fn after_tile(self, score: Self::Score, cell: usize) -> Self::Score;

    /// The score of a path that goes on to the blank in `cell`, and reads it as `letter`.
    fn after_blank(self, score: Self::Score, cell: usize, letter: LetterRank) -> Self::Score;
}

/// Without multipliers, every path of a word scores the same, so a path carries nothing.
impl TileScores for () {
    type Score = ();

    fn after_tile(self, (): (), _: usize) {}

    fn after_blank(self, (): (), _: usize, _: LetterRank) {}
}

/// The tiles of a board with multipliers.
#[derive(Clone, Copy)]
pub(super) struct MultipliedTiles<'a> {
    pub by_cell: &'a [MultipliedScore],
    pub values: &'a LetterValues,
}

impl TileScores for MultipliedTiles<'_> {
    type Score = MultipliedScore;

    #[inline(always)]
    fn after_tile(self, score: MultipliedScore, cell: usize) -> MultipliedScore {
        score.plus(self.by_cell[cell])
    }

    #[inline(always)]
    fn after_blank(
        self,
        score: MultipliedScore,
        cell: usize,
        letter: LetterRank,
    ) -> MultipliedScore {
        score.plus(self.by_cell[cell].with_value(self.values.of_letter(letter)))
    }
}
