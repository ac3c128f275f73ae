//! Words traced on a grid, as in Boggle.
//!
//! A [`Solver`] lists the words of one grid, of any size, and starts at once. A [`Scorer`] first
//! indexes the whole word list, and then scores small boards at about a million a second.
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

mod dictionary;
mod many_boards;
mod one_board;
mod rules;
mod scoring;
mod solution;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod trie;

pub use dictionary::Dictionary;
pub(crate) use dictionary::WordId;
pub use many_boards::Scorer;
pub(crate) use many_boards::{Shape, Tally};
pub use one_board::Solver;
pub(crate) use one_board::{ShortWord, Sieve};
pub use rules::Rules;
pub use solution::{Order, Solution, Word};
pub(crate) use trie::{NodeId, Trie};
