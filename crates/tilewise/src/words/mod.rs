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

mod batch;
mod descent;
mod dictionary;
mod kernel;
mod rules;
mod scorer;
mod scoring;
mod sieve;
mod solution;
mod solver;
mod sweep;
#[cfg(test)]
pub(crate) mod tests;
mod tracer;
mod trie;

pub use dictionary::Dictionary;
pub(crate) use kernel::{Shape, Tally};
pub use rules::Rules;
pub use scorer::Scorer;
pub(crate) use sieve::{ShortWord, Sieve};
pub use solution::{Order, Solution, Word};
pub use solver::Solver;
pub(crate) use trie::Trie;
