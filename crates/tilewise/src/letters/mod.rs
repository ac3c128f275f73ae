//! A grid whose tiles are folded into letters: what the word and walk engines search.
//!
//! In those engines a `grid` is a [`Grid`](crate::Grid), with its tiles as they were typed, and a
//! `board` is a [`LetterGrid`].

mod letter_grid;
mod neighbour_index;
mod path_ends;
mod placements;
mod spelling;
mod tag_rows;

pub(crate) use letter_grid::LetterGrid;
pub(crate) use neighbour_index::{DirectionMask, NeighbourIndex, Neighbourhoods, Steps};
pub(crate) use path_ends::{Advance, OnwardDirections, PathEnds};
pub(crate) use placements::Placements;
pub(crate) use spelling::{Spelling, SpellingId};
