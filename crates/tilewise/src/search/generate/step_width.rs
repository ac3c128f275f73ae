//! Whether a step of the local search tries several boards, or one.
//!
//! Several pay where boards are cheap to score. The choice decides which boards a seed gives, and
//! a seed keeps its boards in every release. So the rule is fixed here, and does not follow what the
//! kernel can do.

use crate::search::boards::{BoardSpace, Evaluator, SymbolId, long_tiles};
use crate::words::IndexSummary;

const MAX_CELLS: usize = 64;
const SLOT_LIMIT: usize = 1 << 23;
const MAX_POINTS: u32 = u16::MAX as u32;
/// The tiles that count as common: letters by frequency, and some of the long tiles.
const COMMON_TILES: usize = 40;
const COMMON_LONG_TILES: usize = 10;

/// Whether the boards of `space` are *cheap*: small, without multipliers, of common tiles, and
/// scored with a list of ordinary size.
pub(super) fn are_boards_cheap(space: &BoardSpace, evaluator: &Evaluator) -> bool {
    let Some(IndexSummary { slots, max_points, letters }) = evaluator.scorer.index_summary() else {
        return false;
    };
    if space.cell_count() > MAX_CELLS
        || evaluator.multipliers_count
        || slots >= SLOT_LIMIT
        || max_points > MAX_POINTS
    {
        return false;
    }

    let solver = &evaluator.scorer.solver;
    let is_in_words = |tile: &[char]| tile.iter().all(|letter| letters.contains(letter));
    let mut common_long_tiles = long_tiles(solver, space);
    common_long_tiles.retain(|tile| is_in_words(tile));
    common_long_tiles.truncate(COMMON_LONG_TILES);
    let common_letters = &letters[..letters.len().min(COMMON_TILES - common_long_tiles.len())];

    let mut tiles = (0..space.symbols.len()).filter_map(|id| space.symbols.tile(SymbolId::new(id)));
    tiles.all(|tile| {
        let spelling = solver.letters_of(tile);
        let is_common = spelling.iter().all(|letter| common_letters.contains(letter))
            && (spelling.len() <= 1 || common_long_tiles.contains(&spelling));
        !tile.is_blank() && (is_common || !is_in_words(&spelling))
    })
}
