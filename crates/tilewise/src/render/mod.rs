//! Results as SVG, and users' text made safe to show.
//!
//! ```
//! let grid = "ca/ts".parse()?;
//! let path = [(0, 0).into(), (0, 1).into(), (1, 0).into()];
//! let svg = tilewise::render::Picture::new(&grid).path(&path).to_svg()?;
//! assert!(svg.starts_with("<svg"));
//! # Ok::<(), tilewise::Error>(())
//! ```

mod chart;
mod picture;
mod shades;
mod sheet;
mod svg;
#[cfg(test)]
mod tests;

pub use chart::win_rate_chart;
pub use picture::Picture;
pub use shades::shades;
pub use sheet::puzzle_sheet;

pub use crate::printable::printable;
