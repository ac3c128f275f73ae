//! Swaps of adjacent tiles, as in a candy game.
//!
//! [`best_swaps`], [`moves`] and [`settle`] take a grid of any size and any tiles. Read it with
//! [`GridReader::symbols`](crate::GridReader::symbols); letter case makes no difference.
//!
//! A [`Level`] adds refills, specials, blockers and goals. Play it as a [`Game`], or let a [`Bot`]
//! play it many times in a [`Playtest`].

mod bot;
mod cascade;
mod design;
mod field;
mod free_play;
mod game;
mod level;
mod planes;
mod playtest;
mod position;
mod replay;
mod square;
mod swap;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

pub use bot::Bot;
pub use cascade::{Move, Settled, Wave, moves, settle, wave};
#[doc(hidden)]
pub use free_play::{Frame, deal, play_swap};
pub use game::{Game, Goal, Turn};
pub use level::Level;
pub use playtest::{Notable, Playtest, Report};
pub use replay::Replay;
use rustc_hash::FxHashMap;
pub use square::{Special, Square};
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
    Cow::Owned(grid.codes.renumbered(&color_table(grid)))
}

/// For each code, the first whose tile folds as its own does.
fn color_table(grid: &Grid) -> Vec<u32> {
    let mut first_alike = FxHashMap::default();
    let color = |code| match grid.tiles.get(code) {
        Some(tile) => *first_alike.entry(Folding::new().fold(tile.text)).or_insert(code),
        None => HOLE,
    };
    (0..grid.tiles.len() as u32).map(color).collect()
}
