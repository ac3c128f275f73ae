//! One game, played a move at a time.

mod dyn_position;
mod position;

use std::fmt;

use dyn_position::{DynPosition, erase_size};
pub(super) use position::Position;

use super::goal::GoalKind;
use super::level::{draw_rows, with_engine};
use super::planes::SwapCells;
use super::{Bot, Goal, Level, Square};
use crate::error::refuse;
use crate::{Cell, Result};

/// A game of a level. It always has a legal swap, and may be played on past a win or the move
/// limit.
///
/// ```
/// use tilewise::match3::{Game, Level};
///
/// let mut game = Game::new(&Level::example("meadow")?, 7, 0)?;
/// let turn = game.play(game.legal_swaps()[0])?;
/// assert!(turn.cleared >= 3 && game.progress() > 0.0);
/// # Ok::<(), tilewise::Error>(())
/// ```
pub struct Game {
    level: Level,
    position: Box<dyn DynPosition>,
    moves_played: u32,
}

/// What one move did.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Turn {
    /// The cells that were swapped.
    pub swap: [Cell; 2],
    /// The tiles that cleared.
    pub cleared: u64,
    /// How many times tiles cleared and fell.
    pub waves: u32,
    /// What it scored.
    pub points: u64,
    /// Whether it left no legal swap, so that the board was shuffled.
    pub shuffled: bool,
}

/// What happens when a move leaves the board dead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum IfDead {
    Shuffle,
    /// The board stays dead, for a caller that has the shuffled board on record.
    Leave,
}

impl Game {
    /// The game that follows from `seed` and its `number`, as in a [`Playtest`](super::Playtest).
    pub fn new(level: &Level, seed: u64, number: u64) -> Result<Self> {
        let position = with_engine!(level, engine => {
            erase_size(engine, Position::deal(engine, seed, number)?)
        });
        Ok(Self { level: level.clone(), position, moves_played: 0 })
    }

    /// A game whose first board has the tiles of `squares`, if that is playable.
    pub(super) fn from_squares(level: &Level, squares: &[Option<Square>]) -> Result<Self> {
        let position = with_engine!(level, engine => erase_size(engine, Position::undealt(engine)));
        let mut game = Self { level: level.clone(), position, moves_played: 0 };
        game.set_tiles(squares)?;
        Ok(game)
    }

    /// The level that is played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// What is on each cell, row by row; `None` for a hole.
    pub fn squares(&self) -> Vec<Option<Square>> {
        self.position.squares()
    }

    /// The swaps that make a run or set off specials: those within rows, then those within columns.
    pub fn legal_swaps(&self) -> Vec<[Cell; 2]> {
        let size = self.level.size();
        let swaps = self.position.legal_swaps();
        swaps.into_iter().map(|swap| swap.map(|cell| size.cell(cell))).collect()
    }

    /// Whether `swap` is one of the [legal swaps](Self::legal_swaps), in either order.
    pub fn is_legal(&self, swap: [Cell; 2]) -> bool {
        self.legal_cells(swap).is_some()
    }

    /// The indexes of the two cells, if swapping them is legal.
    fn legal_cells(&self, [first, second]: [Cell; 2]) -> Option<SwapCells> {
        let size = self.level.size();
        let cells = [size.index(first)?, size.index(second)?];
        self.position.is_legal(cells).then_some(cells)
    }

    /// Plays a legal swap, and shuffles the board if it is left dead. A pair of specials has its
    /// effect around the second cell.
    pub fn play(&mut self, swap: [Cell; 2]) -> Result<Turn> {
        self.play_with(swap, &mut |random_color| random_color, IfDead::Shuffle)
    }

    /// Plays a legal swap, and also returns the colours of its refill, in the order that they came.
    pub(super) fn play_recording(
        &mut self,
        swap: [Cell; 2],
        if_dead: IfDead,
    ) -> Result<(Turn, Vec<u8>)> {
        let mut colors = Vec::new();
        let mut record = |random_color| {
            colors.push(random_color);
            random_color
        };
        let turn = self.play_with(swap, &mut record, if_dead)?;
        Ok((turn, colors))
    }

    /// Plays a legal swap. For each new tile, `refill` is given the game's own random colour, and
    /// returns the colour to use.
    pub(super) fn play_with(
        &mut self,
        swap: [Cell; 2],
        refill: &mut dyn FnMut(u8) -> u8,
        if_dead: IfDead,
    ) -> Result<Turn> {
        let Some(cells) = self.legal_cells(swap) else {
            refuse!("swapping {} and {} is not a legal move", swap[0], swap[1]);
        };
        let before = *self.position.counts();
        let outcome = self.position.play(cells, refill, if_dead)?;
        self.moves_played = self.moves_played.saturating_add(1);
        let after = self.position.counts();
        Ok(Turn {
            swap,
            cleared: after.get(GoalKind::Tiles) - before.get(GoalKind::Tiles),
            waves: outcome.waves,
            points: after.get(GoalKind::Score) - before.get(GoalKind::Score),
            shuffled: outcome.shuffled,
        })
    }

    /// The swap that `bot` would play, which it picks with the game's generator for bots.
    pub(super) fn choose_swap(&mut self, bot: Bot) -> [Cell; 2] {
        let size = self.level.size();
        self.position.choose_swap(bot).map(|cell| size.cell(cell))
    }

    /// Whether the board has no legal swap, which only [`IfDead::Leave`] allows.
    pub(super) fn is_dead(&self) -> bool {
        self.position.is_dead()
    }

    /// Replaces the tiles by those of `squares`, which must make a playable board.
    pub(super) fn set_tiles(&mut self, squares: &[Option<Square>]) -> Result<()> {
        self.position.set_tiles(squares)
    }

    /// The number of moves so far.
    pub fn moves_played(&self) -> u32 {
        self.moves_played
    }

    /// The points so far.
    pub fn score(&self) -> u64 {
        self.position.counts().get(GoalKind::Score)
    }

    /// The level's goals.
    pub fn goals(&self) -> Vec<Goal> {
        self.level.spec().goals.report(self.position.counts())
    }

    /// The share that is met of each goal, from 0 to 1, in the order of [`goals`](Self::goals).
    pub fn shares(&self) -> impl Iterator<Item = f64> {
        self.level.spec().goals.shares(*self.position.counts())
    }

    /// The mean of the goals' shares.
    pub fn progress(&self) -> f64 {
        self.level.spec().goals.progress(self.position.counts())
    }

    /// Whether every goal is met, within the move limit or not.
    pub fn is_won(&self) -> bool {
        self.level.spec().goals.are_met(self.position.counts())
    }

    /// The board's rows, as a level's layout would draw them.
    pub(super) fn rows(&self) -> Vec<String> {
        draw_rows(self.level.size(), &self.squares())
    }
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self { level: self.level.clone(), position: self.position.clone_box(), ..*self }
    }
}

/// The board, as a level's layout would draw it.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rows().join("\n"))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("board", &self.rows()).field("goals", &self.goals()).finish()
    }
}
