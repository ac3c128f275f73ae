//! Random boards of a [`BoardSpace`], and random changes to them.
//!
//! A seed keeps its generated boards in every release, so the order of the draws here must not
//! change.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::dice_matching::DieId;
use super::{BoardSpace, SymbolId};
use crate::grid::CellId;
use crate::random::Random;

/// How many mutations are tried, in search of one that changes the board and fits the dice.
const MUTATION_ATTEMPTS: usize = 8;

/// A small change to a board, at two random free cells.
enum Mutation {
    /// The first cell gets a random symbol.
    Replace,
    /// The cells exchange their symbols.
    Exchange,
    /// The first cell's symbol moves to the second, and a random one takes its place.
    Displace,
}

impl Mutation {
    /// Of 20 mutations, 9 replace, 9 exchange and 2 displace.
    fn random(random: &mut Random) -> Self {
        match random.random_range(0..20) {
            0..9 => Self::Replace,
            9..18 => Self::Exchange,
            _ => Self::Displace,
        }
    }
}

impl BoardSpace {
    /// Makes each symbol's chance of being drawn proportional to what `scale` makes of its weight.
    /// `scale` must leave 0 as it is.
    pub fn set_draw_weights(&mut self, scale: impl Fn(u64) -> u64) {
        let mut total = 0;
        self.cumulative_weights.clear();
        for symbol in self.symbols.iter() {
            total += scale(symbol.weight);
            self.cumulative_weights.push(total);
        }
    }

    /// Fills the unfilled cells of a board, by rolling the spare dice or with random letters. The
    /// cells that are filled already must fit the dice.
    pub fn fill(&self, board: &mut [SymbolId], random: &mut Random) {
        let mut spare_dice = self.shuffled_spare_dice(board, random);
        for symbol in board.iter_mut().filter(|symbol| **symbol == SymbolId::UNFILLED) {
            *symbol = match spare_dice.pop() {
                Some(die) => self.roll(die, random),
                None => self.random_symbol(random),
            };
        }
    }

    /// Changes one or two of `cells`. The board stays as it was if no attempt fits the dice.
    pub fn mutate_among(&self, cells: &[CellId], board: &mut [SymbolId], random: &mut Random) {
        if cells.is_empty() {
            return;
        }
        for _ in 0..MUTATION_ATTEMPTS {
            let first = cells[random.random_range(0..cells.len())].index();
            let second = cells[random.random_range(0..cells.len())].index();
            let old_first = board[first];
            let old_second = board[second];
            match Mutation::random(random) {
                Mutation::Replace => board[first] = self.random_symbol(random),
                Mutation::Exchange => board.swap(first, second),
                Mutation::Displace => {
                    board[first] = self.random_symbol(random);
                    board[second] = old_first;
                }
            }
            let is_changed = board[first] != old_first || board[second] != old_second;
            if is_changed && self.fits_dice(board) {
                return;
            }
            board[first] = old_first;
            board[second] = old_second;
        }
    }

    /// The dice that the filled cells of a board leave over, in random order.
    fn shuffled_spare_dice(&self, board: &[SymbolId], random: &mut Random) -> Vec<DieId> {
        if self.dice.is_empty() {
            return Vec::new();
        }
        let count = self.dice.len() as u32;
        let start = DieId(random.random_range(0..count));
        let taken = self.dice_taken(board, start).expect("the board fits the dice");
        let mut spare: Vec<DieId> =
            (0..count).map(DieId).filter(|&die| !taken.contains(die)).collect();
        spare.shuffle(random);
        spare
    }

    fn roll(&self, die: DieId, random: &mut Random) -> SymbolId {
        let faces = &self.dice[die.index()];
        faces[random.random_range(0..faces.len())]
    }

    pub fn random_symbol(&self, random: &mut Random) -> SymbolId {
        let total = self.cumulative_weights[self.cumulative_weights.len() - 1];
        let drawn = random.random_range(0..total);
        SymbolId::new(self.cumulative_weights.partition_point(|&sum| sum <= drawn))
    }
}
