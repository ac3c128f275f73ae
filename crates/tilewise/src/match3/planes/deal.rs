//! Chance: the colours that come in, the first board, and shuffles.

use rand::{Rng, RngExt, SeedableRng};

use super::plane::Plane;
use super::{Board, Referee};
use crate::Result;
use crate::error::refuse;
use crate::match3::square::COLORS;
use crate::random::stream;

/// A game draws several numbers a move, so it has a cheaper generator than the one that seeds it.
pub(in crate::match3) type Dice = rand::rngs::Xoshiro256PlusPlus;

/// The dice for a game's tiles, and others for its player, who must not foresee the tiles.
pub(in crate::match3) fn dice(seed: u64, game: u64) -> [Dice; 2] {
    let mut random = stream(seed, game);
    [Dice::from_rng(&mut random), Dice::from_rng(&mut random)]
}

const DEALING_ROUNDS: usize = 20_000;
const SHUFFLING_ROUNDS: usize = 500;

/// Draws colours by their weights.
#[derive(Debug)]
pub(super) struct Bag {
    /// Where each colour's share of the 31-bit numbers starts. That of a missing colour is past them.
    starts: [u32; COLORS],
}

impl Bag {
    pub fn new(weights: &[f64]) -> Self {
        let sum = |colors: usize| weights.iter().take(colors).sum::<f64>();
        Self { starts: std::array::from_fn(|c| (sum(c) / sum(COLORS) * 2f64.powi(31)) as u32) }
    }
}

impl<const N: usize> Referee<N> {
    #[inline(always)]
    pub fn draw(&self, dice: &mut Dice) -> u8 {
        let number = dice.next_u32() >> 1;
        let later: u32 =
            self.bag.starts.iter().map(|&start| number.wrapping_sub(start) >> 31).sum();
        COLORS as u8 - later as u8
    }

    fn matched(&self, board: &Board<N>) -> Plane<N> {
        let [across, down] = board.triples(&self.frame).runs(&self.frame);
        across | down
    }

    /// Whether play can go on from this board.
    pub fn is_playable(&self, board: &Board<N>) -> bool {
        let open = self.frame.present & !board.blockers.nonzero();
        board.tiles() == open && !self.matched(board).any() && self.swaps(board).any()
    }

    /// A first board.
    pub fn deal(&self, dice: &mut Dice) -> Result<Board<N>> {
        let mut board = self.start;
        if let Some(cell) = self.matched(&board).cells().next() {
            refuse!(
                "the level cannot start: its layout has a run at {}",
                self.design.size.cell(cell)
            );
        }
        let free = self.frame.present & !board.blockers.nonzero() & !board.tiles();
        if !self.redraw(&mut board, free, dice) {
            refuse!(
                "the level cannot start: no board turned up that has a legal move and no run; \
                 give it more room, or more even colours"
            );
        }
        Ok(board)
    }

    /// Gives the `free` cells new colours until the board is playable. Returns whether it is.
    fn redraw(&self, board: &mut Board<N>, free: Plane<N>, dice: &mut Dice) -> bool {
        let mut again = free;
        (0..DEALING_ROUNDS).any(|_| {
            board.colors.keep(!again);
            board.fill(again, &mut || self.draw(dice));
            let matched = self.matched(board);
            again = if matched.any() { matched & free } else { free };
            !matched.any() && self.swaps(board).any()
        })
    }

    /// Mixes the tiles of a dead board until it is playable or, failing that, colours them anew.
    #[cold]
    pub fn shuffle(&self, board: &mut Board<N>, dice: &mut Dice) -> Result<()> {
        let tiles = board.tiles();
        let mut unsettled = tiles;
        for _ in 0..SHUFFLING_ROUNDS {
            for cell in unsettled.cells() {
                let other = tiles.cells().nth(dice.random_range(0..tiles.count()) as usize);
                board.swap([cell, other.unwrap_or(cell)]);
            }
            unsettled = match self.matched(board) {
                runs if runs.any() => runs,
                _ if self.swaps(board).any() => return Ok(()),
                _ => tiles,
            };
        }
        if !self.redraw(board, board.colors.nonzero(), dice) {
            refuse!("the board has no legal move, and no shuffle gives it one");
        }
        Ok(())
    }
}
