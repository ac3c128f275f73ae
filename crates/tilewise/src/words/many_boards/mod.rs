//! The scores of many small boards, found with one index of the whole word list.

mod batch;
mod depth_first;
mod kernel;
mod queue;
mod scorer;
#[cfg(test)]
mod tests;
mod tile_letters;

pub(crate) use kernel::{Shape, Totals};
pub use scorer::Scorer;
