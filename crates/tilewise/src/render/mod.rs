//! Results as SVG, puzzles to print, and users' text made safe to show.
//!
//! ```
//! let grid = "ca/ts".parse()?;
//! let path = [(0, 0).into(), (0, 1).into(), (1, 0).into()];
//! let svg = tilewise::render::Picture::new(&grid).path(&path).to_svg()?;
//! assert!(svg.starts_with("<svg"));
//! # Ok::<(), tilewise::Error>(())
//! ```

mod chart;
mod difficulty_curve;
mod picture;
mod printout;
mod shades;
mod svg;
#[cfg(all(test, not(kernel_tests_only)))]
mod tests;
mod word_search_picture;

pub use chart::win_rate_chart;
pub use difficulty_curve::difficulty_curve;
pub use picture::Picture;
pub use printout::{Paper, Printout, puzzle_sheet};
pub use shades::shades;

pub use crate::printable::printable;
