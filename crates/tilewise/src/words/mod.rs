//! Words traced on a grid, as in Boggle.
//!
//! A [`Solver`] lists the words of one grid, of any size, and starts at once. A [`Scorer`] first
//! indexes the whole word list, and then scores a small board in a few microseconds. A [`Puzzle`]
//! serves a game: it checks a player's paths, and gives hints.
//!
//! ```
//! use tilewise::words::{Dictionary, Rules, Solver};
//!
//! let dictionary = Dictionary::from_words(["cat", "cats", "dog"])?;
//! let solver = Solver::new(dictionary, Rules::default());
//! let solution = solver.solve(&"ca/ts".parse()?, &tilewise::Control::new())?;
//! assert_eq!(solution.score(), 2);
//! assert_eq!(solution.longest().unwrap().text(), "cats");
//! # Ok::<(), tilewise::Error>(())
//! ```

// There are three methods of finding words. Each of the first two passes on what it cannot take.
//
// | Method       | Module                   | Chosen                                                |
// |--------------|--------------------------|-------------------------------------------------------|
// | The kernel   | `many_boards/kernel`     | By `Scorer`, in its vector form or its general one    |
// | Trie search  | `one_board/trie_search`  | By `Solver` always, and by `Scorer` last              |
// | Backtracking | `one_board/backtracking` | For words whose prefixes have too many paths for the  |
// |              |                          | trie search, and to break ties                        |
//
// `Scorer` chooses in `many_boards/queue.rs`, and `Solver` in `one_board/solver.rs`.

mod common_words;
mod dictionary;
#[cfg(feature = "english")]
mod english;
mod list_notes;
mod many_boards;
mod one_board;
mod puzzle;
mod rules;
mod scoring;
mod solution;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod word_id;

pub use dictionary::Dictionary;
pub use many_boards::Scorer;
pub(crate) use many_boards::{IndexSummary, PathTable, SpelledTile, Totals};
pub use one_board::{Solver, TileHints};
pub use puzzle::{Hint, LengthCount, Progress, Puzzle, Refusal, Traced};
pub use rules::Rules;
pub use solution::{Order, Solution, Word};
pub(crate) use word_id::WordId;
