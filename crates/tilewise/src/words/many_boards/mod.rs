//! The scores of many small boards, found with one index of the whole word list.

mod batch;
mod descent;
mod kernel;
mod scorer;
#[cfg(test)]
mod tests;

pub(crate) use kernel::{Shape, Tally};
pub use scorer::Scorer;
