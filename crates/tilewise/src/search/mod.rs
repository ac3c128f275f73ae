//! Boards for [`words`](crate::words) to score: made to order, searched for, and proved the best.
//!
//! A [`Plan`] says which boards may be laid. A [`Generator`] makes varied boards within it, and an
//! [`Optimizer`] looks for its best.

mod dice;
mod generate;
mod judge;
mod optimize;
mod plan;
mod plant;
mod space;
mod symmetry;
#[cfg(test)]
mod tests;

pub use dice::Dice;
pub use generate::{Batch, Generator};
pub use optimize::{Objective, Optimizer, Ranked};
pub use plan::Plan;
