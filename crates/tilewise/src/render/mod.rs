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
mod sheet;

pub use chart::win_rate_chart;
pub use picture::{Picture, shades};
pub use sheet::puzzle_sheet;

pub use crate::printable::printable;

const INK: &str = "#22303c";
const PAPER: &str = "#fbfaf7";
const ACCENT: &str = "#d9480f";

/// `text` as the content of an element.
fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A whole image around `body`.
fn document(width: usize, height: usize, title: &str, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"system-ui, sans-serif\" \
         text-anchor=\"middle\" fill=\"{INK}\" data-tilewise-format=\"1\">\n<title>{}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>\n{body}</svg>\n",
        escaped(title)
    )
}
