//! Whether a step of the local search tries several boards, or one.
//!
//! Several pay where boards are cheap to score. The choice decides which boards a seed gives, and
//! a seed keeps its boards in every release. So the rule is fixed here, whatever the kernel can do.
//! Only [`SLOT_LIMIT`] depends on how the trie is laid out, and it takes millions of words to reach.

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Plan;
    use crate::words::{Dictionary, Rules, Solver};

    /// Whether boards like `template` are cheap, with a word of each of so many letters.
    fn is_cheap(template: &str, letter_count: usize, points: u32) -> bool {
        let words = ('가'..).take(letter_count).map(|letter| letter.to_string().repeat(3));
        let rules = Rules::parse(&format!("points = {{ 3 = {points} }}")).unwrap();
        let solver = Solver::new(Dictionary::from_words(words).unwrap(), rules);
        let plan = Plan::new(solver.clone()).template(template.parse().unwrap());
        let space = BoardSpace::new(&plan).unwrap();
        are_boards_cheap(&space, &Evaluator::new(&solver, &space).unwrap())
    }

    #[test]
    fn the_bounds_of_a_cheap_board_never_move() {
        assert!(is_cheap(&"?".repeat(64), 40, 65_535));
        assert!(!is_cheap(&"?".repeat(81), 40, 1));
        assert!(!is_cheap("??/??", 41, 1));
        assert!(!is_cheap("??/??", 40, 65_536));
        // A long tile takes the place of a letter, unless it is in no word.
        assert!(is_cheap("[가각]?/??", 39, 1));
        assert!(!is_cheap("[가각]?/??", 40, 1));
        assert!(is_cheap("[th]?/??", 40, 1));
    }
}
