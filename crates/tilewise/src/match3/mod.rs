//! Swaps of adjacent tiles, as in a candy game.
//!
//! [`best_swaps`], [`moves`] and [`settle`] take a grid of any size and any tiles. Read it with
//! [`GridReader::symbols`](crate::GridReader::symbols); letter case makes no difference.
//!
//! A [`Level`] adds refills, specials, blockers and goals. Play it as a [`Game`], or let a [`Bot`]
//! play it many times in a [`Playtest`].
//!
//! | Word | Meaning |
//! |---|---|
//! | run | Tiles of one colour, side by side in a row or a column. A run of three or more clears. |
//! | wave | All runs clear, *gravity* drops the tiles above, and a *refill* brings new ones. |
//! | cascade | The waves that follow from one swap, until the board is at rest. |
//! | special | A tile that clears more than itself. The cells that it hits are its *blast*. |
//! | blocker | Stands in place of a tile, and loses a layer to a run beside it or to a blast. |
//! | jelly | Lies under a tile, and loses a layer when that tile clears. |
//! | piece | A tile, or an *ingredient*: a piece that never matches, and leaves at the foot of its column. |
//! | lock | Holds a tile in its place, and loses a layer where that tile would clear. |
//! | wall, spreader | Blockers of two more kinds: one that nothing removes, and one that grows. |
//! | obstacles | Locks, walls, spreaders, ingredients, and any gravity that stops tiles. |
//! | dead board | One that has no legal swap. It is shuffled, and if that is no help the game is *stuck*. |

// On any grid.
mod axis;
mod best_swap;
mod cascade;
mod tile_colors;

// On a level. `level` reads it, `plain` states its rules, `planes` is their fast form, and `game` and
// `playtest` play by them.
mod bot;
mod chance;
mod event;
mod game;
mod goal;
mod level;
mod plain;
mod planes;
mod playtest;
mod replay;
mod square;

#[cfg(test)]
mod tests;

pub use best_swap::{Swap, best_swaps};
pub use bot::Bot;
pub use cascade::{Move, Settled, Wave, moves, settle, wave};
pub use event::{Event, Layer};
#[doc(hidden)]
pub use game::{FreeMove, play_freely};
pub use game::{Game, Status, Turn};
pub use goal::Goal;
pub use level::Level;
pub use playtest::{Difference, Notable, Playtest, Report};
pub use replay::Replay;
pub use square::{Special, Square};

/// A cascade that goes on for this many waves is taken never to end.
const MAX_WAVES: u32 = 1000;
