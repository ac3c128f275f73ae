//! Boards for [`words`](crate::words) to score: made to order, searched for, and proved the best.
//!
//! A [`Plan`] says which boards may be laid. A [`Generator`] makes varied boards within it, and an
//! [`Optimizer`] looks for its best. A [`Prover`] finds every board that reaches a score, and so
//! shows that none is better.

mod as_text;
mod dice;
mod generate;
mod judge;
mod optimize;
mod plan;
mod plant;
mod prove;
mod ranked;
mod space;
mod symmetry;
#[cfg(test)]
mod tests;

pub use dice::Dice;
pub use generate::{Batch, Generator};
pub use optimize::{Objective, Optimizer};
pub use plan::Plan;
pub use prove::{Claim, Estimate, Finding, Proof, Prover, Shard};
pub use ranked::{Ranked, Ranking};
