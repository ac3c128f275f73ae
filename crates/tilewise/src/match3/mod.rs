//! Swaps of adjacent tiles, as in a candy game.
//!
//! Read grids for this module with [`GridReader::symbols`](crate::GridReader::symbols). Tiles are
//! alike if they fold alike, so letter case makes no difference.

mod swap;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use rustc_hash::FxHashMap;
pub use swap::{Swap, best_swaps};

use crate::grid::{Codes, HOLE};
use crate::text::all_bytes;
use crate::{Folding, Grid};

/// A number for each cell, the same for tiles that are alike.
fn colors(grid: &Grid) -> Cow<'_, Codes> {
    if let Codes::Narrow(codes) = &grid.codes
        && (all_bytes(codes, |code| code < b'a')
            || all_bytes(codes, |code| code.is_ascii() & !code.is_ascii_uppercase()))
    {
        return Cow::Borrowed(&grid.codes);
    }
    let mut first_alike = FxHashMap::default();
    let color = |code| match grid.tiles.get(code) {
        Some(tile) => *first_alike.entry(Folding::new().fold(tile.text)).or_insert(code),
        None => HOLE,
    };
    let table: Vec<u32> = (0..grid.tiles.len() as u32).map(color).collect();
    Cow::Owned(grid.codes.renumbered(&table))
}
