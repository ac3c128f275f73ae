//! The words of one board of any size, found with no index made beforehand.

mod sieve;
mod solver;
mod sweep;
#[cfg(test)]
mod tests;
mod tracer;

pub(crate) use sieve::{ShortWord, Sieve};
pub use solver::Solver;
