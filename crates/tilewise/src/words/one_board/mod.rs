//! The words of one board of any size, found with no index made beforehand.
//!
//! Indexing a whole list costs far more than solving one board, so [`Solver::solve`] works in steps:
//!
//! 1. `candidates` drops the words that cannot be on the board.
//! 2. `trie_search` puts the rest in a trie, and finds them all in one traversal of it.
//! 3. `backtracking` takes, one at a time, the words whose prefixes had too many paths for that.
//! 4. `best_paths` moves each word to its best path, if the board has multipliers.

mod backtracking;
mod best_paths;
mod candidates;
mod solver;
#[cfg(test)]
mod tests;
mod tile_uses;
mod trie_search;

pub use solver::Solver;
