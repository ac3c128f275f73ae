//! A fast engine for puzzles played on a grid of tiles.
//!
//! | Module | Answers |
//! |---|---|
//! | [`words`] | Which words can be traced on this grid, and what does it score? |
//! | [`wordsearch`] | How can these words be hidden in a grid? |
//! | [`walks`] | How many walks spell this string? |
//! | [`match3`] | Which swap is best, what cascades from it, and how hard is this level? |
//! | [`search`] | Which boards meet my constraints, which is the best, and is that certain? |
//! | [`contest`] | What does the judge expect, and which input breaks my program? |
//! | [`render`] | What does the answer look like? |
//!
//! All of them take a [`Grid`]. Work that can be long takes a [`Control`], which limits, cancels and
//! watches it. The library never prints, and neither the CPU nor the number of threads changes a result.
//!
//! ```
//! use tilewise::words::{Dictionary, Rules, Solver};
//! use tilewise::{Control, Grid};
//!
//! let grid: Grid = "pers/latg/sine/ters".parse()?;
//! let solver = Solver::new(Dictionary::english(), Rules::default());
//! let solution = solver.solve(&grid, &Control::new())?;
//! assert!(solution.word("plastering").is_some());
//! # Ok::<(), tilewise::Error>(())
//! ```
//!
//! # Features
//!
//! All are on by default.
//!
//! | Feature | Adds |
//! |---|---|
//! | `english` | The built-in word list |
//! | `offensive` | The built-in block list |
//! | `files` | The functions that take a path |
//! | `threads` | Work spread over the current [rayon](https://docs.rs/rayon) pool |

pub mod contest;
mod control;
mod error;
mod grid;
mod letters;
mod limits;
pub mod match3;
mod names;
mod parallel;
mod printable;
mod random;
pub mod render;
pub mod search;
mod simd;
#[cfg(test)]
mod testing;
mod text;
pub mod walks;
pub mod words;
pub mod wordsearch;

pub use control::Control;
pub use error::{Error, ErrorKind, Remedy, Result};
pub use grid::{Cell, Geometry, Grid, Moves, Multiplier, Size, Tile, Wrap};
pub use simd::{kernel, kernels};
pub use text::{Encoding, Fold, Folding, GridReader};

/// What the front ends need of the readers. It is no part of the promised API.
#[doc(hidden)]
pub mod reading {
    pub use crate::error::SWITCH_ON;
    pub use crate::text::{Affixes, Column, ListOptions, Note};
}
