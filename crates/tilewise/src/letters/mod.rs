//! A grid whose tiles are folded into letters: what the word and walk engines search.

mod letter_grid;
mod neighbour_index;

pub(crate) use letter_grid::{LetterGrid, Spelling};
pub(crate) use neighbour_index::NeighbourIndex;
