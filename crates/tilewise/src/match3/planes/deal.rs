//! Makes playable boards: the first of a game, and the shuffle of a dead one.

use rand::RngExt;

use super::bit_plane::BitPlane;
use super::{BitBoard, PlaneEngine};
use crate::Result;
use crate::error::refuse;
use crate::match3::chance::GameRng;

const MAX_RECOLOR_ROUNDS: usize = 20_000;
const MAX_SHUFFLE_ROUNDS: usize = 500;
/// Among obstacles many games may end stuck, so each must not take long to find that out.
const RECOLOR_ROUNDS_BEFORE_STUCK: usize = 500;

impl<const N: usize> PlaneEngine<N> {
    pub fn has_run(&self, board: &BitBoard<N>) -> bool {
        self.cells_in_runs(board).any()
    }

    /// A first board: the level's layout, with a random tile for each `?`.
    pub fn deal(&self, rng: &mut GameRng) -> Result<BitBoard<N>> {
        let mut board = self.layout;
        if let Some(cell) = self.cells_in_runs(&board).first() {
            let cell = self.spec.size.cell(cell);
            refuse!("the level cannot start: its layout has a run at {cell}");
        }
        if let Some(cell) = (board.ingredients & self.masks.feet).first() {
            let cell = self.spec.size.cell(cell);
            refuse!(
                "the level cannot start: the ingredient at {cell} is at the foot of its column already"
            );
        }
        let random_cells =
            board.open_cells(&self.masks) & !(board.tiles() | board.spreaders | board.ingredients);
        if !self.recolor_until_playable(&mut board, random_cells, MAX_RECOLOR_ROUNDS, rng) {
            refuse!(
                "the level cannot start: no board turned up that has a legal move and no run; \
                 give it more room, or more even colours"
            );
        }
        Ok(board)
    }

    /// Mixes the unlocked tiles of a dead board until it is playable or, failing that, colours them
    /// anew. If that fails too, it returns false and leaves the board as it was.
    #[cold]
    pub fn shuffle(&self, board: &mut BitBoard<N>, rng: &mut GameRng) -> bool {
        let before = *board;
        let tiles = board.unlocked_tiles();
        let mut to_move = tiles;
        for _ in 0..MAX_SHUFFLE_ROUNDS {
            for cell in to_move.cells() {
                let rank = rng.random_range(0..tiles.count());
                let other = tiles.cells().nth(rank as usize).unwrap_or(cell);
                board.swap([cell, other]);
            }
            let in_runs = self.cells_in_runs(board);
            if in_runs.any() {
                to_move = in_runs & tiles;
            } else if self.legal_swaps(board).any() {
                return true;
            } else {
                to_move = tiles;
            }
        }
        let rounds =
            if self.has_obstacles { RECOLOR_ROUNDS_BEFORE_STUCK } else { MAX_RECOLOR_ROUNDS };
        let is_playable =
            self.recolor_until_playable(board, board.colors.nonzero() & tiles, rounds, rng);
        if !is_playable {
            *board = before;
        }
        is_playable
    }

    /// Gives these cells random colours until the board is playable. Returns whether it is.
    fn recolor_until_playable(
        &self,
        board: &mut BitBoard<N>,
        cells: BitPlane<N>,
        rounds: usize,
        rng: &mut GameRng,
    ) -> bool {
        let mut to_recolor = cells;
        for _ in 0..rounds {
            board.colors.retain(!to_recolor);
            board.refill(to_recolor, &mut || self.random_color(rng));
            let in_runs = self.cells_in_runs(board);
            if in_runs.any() {
                to_recolor = in_runs & cells;
            } else if self.legal_swaps(board).any() {
                return true;
            } else {
                to_recolor = cells;
            }
        }
        false
    }

    fn cells_in_runs(&self, board: &BitBoard<N>) -> BitPlane<N> {
        board.triples(&self.masks).run_cells(self.masks.width).all()
    }
}
