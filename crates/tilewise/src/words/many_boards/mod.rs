//! The scores of many boards, found with one index of the whole word list.

mod batch;
mod kernel;
mod line_reader;
mod queue;
mod scorer;
#[cfg(test)]
mod tests;
mod tile_speller;
mod waiting;
mod workspace;

pub(crate) use kernel::{PathTable, SpelledTile, Totals};
pub(crate) use scorer::IndexSummary;
pub use scorer::Scorer;
