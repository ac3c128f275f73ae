//! The words of one board of any size, found with no index made beforehand.
//!
//! Indexing a whole list costs far more than solving one board, so [`Solver::solve`] works in steps:
//!
//! 1. `candidates` drops the words that cannot be on the board.
//! 2. `first_paths` finds which of the rest are on the board, and a path for each.
//! 3. `best_paths` moves each word to its best path, if the board has multipliers.
//!
//! The last two steps use the same two methods. `trie_search` takes all the words in one traversal
//! of a trie. `backtracking` takes, one at a time, those whose prefixes have too many paths for it.

mod backtracking;
mod best_paths;
mod candidates;
mod first_paths;
mod frontiers;
mod lazy_trie;
mod multipliers;
mod search;
mod solver;
mod step_bound;
#[cfg(test)]
mod tests;
mod tile_hints;
mod tile_uses;
mod trie_search;

pub use solver::Solver;
pub use tile_hints::TileHints;
