//! The state of a game, and the steps that change it.

use super::Bot;
use super::planes::{Board, Dice, Referee, Swaps, dice};
use crate::{Error, Result};

#[derive(Clone)]
pub(super) struct Position<const N: usize> {
    pub board: Board<N>,
    /// The board's legal swaps.
    pub swaps: Swaps<N>,
    tile_dice: Dice,
    bot_dice: Dice,
}

impl<const N: usize> Position<N> {
    /// The start of the game that follows from `seed` and its `number`.
    #[inline(always)]
    pub fn deal(referee: &Referee<N>, seed: u64, number: u64) -> Result<Self> {
        let mut dice = dice(seed, number);
        Ok(Self::new(referee, referee.deal(&mut dice[0])?, dice))
    }

    #[inline(always)]
    pub fn new(referee: &Referee<N>, board: Board<N>, [tile_dice, bot_dice]: [Dice; 2]) -> Self {
        Self { swaps: referee.swaps(&board), board, tile_dice, bot_dice }
    }

    #[inline(always)]
    pub fn choose(&mut self, referee: &Referee<N>, bot: Bot) -> [usize; 2] {
        bot.choose(referee, &self.board, &self.swaps, &mut self.bot_dice)
    }

    /// Plays a legal swap, and returns its number of waves. `refill` gives each new tile's colour.
    #[inline(always)]
    pub fn play(
        &mut self,
        referee: &Referee<N>,
        swap: [usize; 2],
        mut refill: impl FnMut(&mut Dice) -> u8,
    ) -> Result<u32> {
        let waves = referee.play(
            &mut self.board,
            swap,
            #[inline(always)]
            || refill(&mut self.tile_dice),
        );
        self.swaps = referee.swaps(&self.board);
        waves.ok_or_else(restless)
    }

    /// Shuffles the board if it has no legal swap, and returns whether it did.
    #[inline(always)]
    pub fn revive(&mut self, referee: &Referee<N>) -> Result<bool> {
        let dead = !self.swaps.any();
        if dead {
            referee.shuffle(&mut self.board, &mut self.tile_dice)?;
            self.swaps = referee.swaps(&self.board);
        }
        Ok(dead)
    }
}

fn restless() -> Error {
    Error::input(
        "the level cannot come to rest: one move went on for 1,000 waves; give it more colours, or \
         more even weights",
    )
}
