//! Boards as the three searches hold them: how to draw, change, score and compare them.
//!
//! Inside a search, a board is a slice with a [`SymbolId`] for each cell, row by row. A slice named
//! `boards` holds several, one after another, since the kernel scores many at once. A
//! [`Grid`](crate::Grid) is made only for a result, or for a board that the kernel gives up on.

mod dice_matching;
mod evaluator;
mod placement;
mod required_words;
mod sampling;
mod space;
mod symbol;
mod symmetry;
mod word_constraints;

#[cfg(test)]
pub(super) use dice_matching::{DiceSet, DieId, match_dice};
pub(super) use evaluator::{Evaluator, long_tiles};
pub(super) use required_words::{RequiredWords, spelling_that_fits};
pub(super) use space::BoardSpace;
pub(super) use symbol::{SymbolId, Symbols};
pub(super) use symmetry::{Symmetries, Symmetry};
pub(super) use word_constraints::{Violations, WordConstraints};
