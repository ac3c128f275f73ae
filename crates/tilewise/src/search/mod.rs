//! Boards for [`words`](crate::words) to score: made to order, searched for, and proved the best.
//!
//! A [`Plan`] says which boards may be made. A [`Generator`] makes varied boards within it, and an
//! [`Optimizer`] looks for its best. A [`Prover`] finds every board that reaches a score, and so
//! shows that none is better.

// The three searches have a folder each. What they share is in `boards`.
mod as_text;
mod boards;
mod dice;
mod generate;
mod optimize;
mod plan;
mod prove;
mod ranked;
#[cfg(all(test, not(kernel_tests_only)))]
mod tests;

pub use dice::Dice;
pub use generate::{Batch, Generator};
pub use optimize::{Objective, Optimizer, Ranking};
pub use plan::Plan;
pub use prove::{Claim, Estimate, Finding, Proof, Prover, Shard};
pub use ranked::Ranked;
