//! The game on bit planes: a bit for each cell, so that runs, legal moves and falls are shifts and
//! ANDs over the whole board. An 8×8 board is one `u64` a plane, and a move allocates nothing.

mod board;
mod deal;
mod frame;
mod plane;
mod referee;

pub(super) use board::{Board, Swaps};
pub(super) use deal::{Dice, dice};
pub(super) use referee::Referee;
