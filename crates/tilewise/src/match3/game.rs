//! One game, played a move at a time.

use std::fmt;
use std::sync::Arc;

use super::design::{Counts, SCORE, TILES, count_name};
use super::level::with_referee;
use super::planes::{Board, Referee, dice};
use super::position::Position;
use super::square::write_rows;
use super::{Bot, Level, Square};
use crate::error::refuse;
use crate::{Cell, Result};

/// A game of a level. It always has a legal swap, and may be played on past a win or the move limit.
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
    pub(super) table: Box<dyn AnyTable>,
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

/// How far one of a level's goals has come.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Goal {
    /// `tiles`, `score`, `jelly`, `blockers`, or a colour's, such as `a tiles`.
    pub name: String,
    /// The count so far, which may pass what is needed.
    pub done: u64,
    /// The count that meets the goal.
    pub needed: u64,
}

impl Game {
    /// The game that follows from `seed` and its `number`, as in a [`Playtest`](super::Playtest).
    pub fn new(level: &Level, seed: u64, number: u64) -> Result<Self> {
        let table: Box<dyn AnyTable> = with_referee!(level, referee => {
            Box::new(Table { now: Position::deal(referee, seed, number)?, referee: referee.clone() })
        });
        Ok(Self { level: level.clone(), table, moves_played: 0 })
    }

    /// A game whose first board is `squares`, if that is playable.
    pub(super) fn from_squares(level: &Level, squares: &[Option<Square>]) -> Result<Self> {
        let table: Box<dyn AnyTable> = with_referee!(level, referee => {
            let now = Position::new(referee, Board::new(&referee.design.layout), dice(0, 0));
            Box::new(Table { now, referee: referee.clone() })
        });
        let mut game = Self { level: level.clone(), table, moves_played: 0 };
        game.table.lay(squares).map(|()| game)
    }

    /// The level that is played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// What is on each cell, row by row; `None` for a hole.
    pub fn squares(&self) -> Vec<Option<Square>> {
        self.table.squares()
    }

    /// The swaps that make a match or set off specials: those within rows, then those within columns.
    pub fn legal_swaps(&self) -> Vec<[Cell; 2]> {
        let size = self.level.size();
        self.table.legal().into_iter().map(|swap| swap.map(|cell| size.cell(cell))).collect()
    }

    /// Whether `swap` is one of the [legal swaps](Self::legal_swaps), in either order.
    pub fn is_legal(&self, swap: [Cell; 2]) -> bool {
        self.legal_cells(swap).is_some()
    }

    fn legal_cells(&self, [a, b]: [Cell; 2]) -> Option<[usize; 2]> {
        let size = self.level.size();
        Some([size.index(a)?, size.index(b)?]).filter(|&cells| self.table.is_legal(cells))
    }

    /// Plays a legal swap, and shuffles the board if it is left dead. A pair of specials has its
    /// effect around the second cell.
    pub fn play(&mut self, swap: [Cell; 2]) -> Result<Turn> {
        let mut turn = self.play_with(swap, &mut |drawn| drawn)?;
        turn.shuffled = self.table.revive()?;
        Ok(turn)
    }

    /// Plays with no shuffle, and notes the colours that come in.
    pub(super) fn play_noting(&mut self, swap: [Cell; 2], drawn: &mut Vec<u8>) -> Result<Turn> {
        self.play_with(swap, &mut |color| {
            drawn.push(color);
            color
        })
    }

    /// `refill` is told each colour that is drawn, and returns the one that comes in.
    pub(super) fn play_with(
        &mut self,
        swap: [Cell; 2],
        refill: &mut dyn FnMut(u8) -> u8,
    ) -> Result<Turn> {
        let Some(cells) = self.legal_cells(swap) else {
            refuse!("swapping {} and {} is not a legal move", swap[0], swap[1]);
        };
        let before = self.table.counts();
        let waves = self.table.play(cells, refill)?;
        let [cleared, points] =
            [TILES, SCORE].map(|count| self.table.counts()[count] - before[count]);
        self.moves_played = self.moves_played.saturating_add(1);
        Ok(Turn { swap, cleared, waves, points, shuffled: false })
    }

    /// The number of moves so far.
    pub fn moves_played(&self) -> u32 {
        self.moves_played
    }

    /// The points so far.
    pub fn score(&self) -> u64 {
        self.table.counts()[SCORE]
    }

    /// The level's goals.
    pub fn goals(&self) -> Vec<Goal> {
        let counts = self.table.counts();
        let goal = |&(count, needed)| Goal { name: count_name(count), done: counts[count], needed };
        self.level.design().goals.iter().map(goal).collect()
    }

    /// The share that is met of each goal, from 0 to 1, in the order of [`goals`](Self::goals).
    pub fn shares(&self) -> impl Iterator<Item = f64> {
        self.level.design().shares(self.table.counts())
    }

    /// The mean of the goals' shares.
    pub fn progress(&self) -> f64 {
        self.level.design().progress(self.table.counts())
    }

    /// Whether every goal is met, within the move limit or not.
    pub fn is_won(&self) -> bool {
        self.table.is_won()
    }

    pub(super) fn rows(&self) -> Vec<String> {
        let squares = self.squares();
        write_rows(self.level.size(), |cell| squares[cell])
    }
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self { level: self.level.clone(), table: self.table.copy(), ..*self }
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

/// A game on planes of any size.
pub(super) trait AnyTable: Send + Sync {
    fn copy(&self) -> Box<dyn AnyTable>;
    fn squares(&self) -> Vec<Option<Square>>;
    fn counts(&self) -> Counts;
    fn is_won(&self) -> bool;
    fn legal(&self) -> Vec<[usize; 2]>;
    fn is_legal(&self, swap: [usize; 2]) -> bool;
    fn is_dead(&self) -> bool;
    fn choose(&mut self, bot: Bot) -> [usize; 2];
    fn play(&mut self, swap: [usize; 2], refill: &mut dyn FnMut(u8) -> u8) -> Result<u32>;
    /// Shuffles the board if it is dead, and returns whether it was.
    fn revive(&mut self) -> Result<bool>;
    /// Replaces the tiles by those of `squares`.
    fn lay(&mut self, squares: &[Option<Square>]) -> Result<()>;
}

#[derive(Clone)]
struct Table<const N: usize> {
    referee: Arc<Referee<N>>,
    now: Position<N>,
}

impl<const N: usize> AnyTable for Table<N> {
    fn copy(&self) -> Box<dyn AnyTable> {
        Box::new(self.clone())
    }

    fn squares(&self) -> Vec<Option<Square>> {
        self.referee.squares(&self.now.board)
    }

    fn counts(&self) -> Counts {
        self.now.board.counts
    }

    fn is_won(&self) -> bool {
        self.referee.is_won(&self.now.board)
    }

    fn legal(&self) -> Vec<[usize; 2]> {
        let mut all = Vec::with_capacity(self.now.swaps.count() as usize);
        self.now.swaps.iter().for_each(|swap| all.push(swap));
        all
    }

    fn is_legal(&self, swap: [usize; 2]) -> bool {
        self.now.swaps.has(swap)
    }

    fn is_dead(&self) -> bool {
        !self.now.swaps.any()
    }

    fn choose(&mut self, bot: Bot) -> [usize; 2] {
        self.now.choose(&self.referee, bot)
    }

    fn play(&mut self, swap: [usize; 2], refill: &mut dyn FnMut(u8) -> u8) -> Result<u32> {
        self.now.play(&self.referee, swap, |dice| refill(self.referee.draw(dice)))
    }

    fn revive(&mut self) -> Result<bool> {
        self.now.revive(&self.referee)
    }

    fn lay(&mut self, squares: &[Option<Square>]) -> Result<()> {
        for (cell, (new, old)) in squares.iter().zip(self.squares()).enumerate() {
            if new.map(|square| square.blocker) != old.map(|square| square.blocker) {
                refuse!(
                    "the board does not fit the level at {}",
                    self.referee.design.size.cell(cell)
                );
            }
            self.now.board.put(cell, new.unwrap_or_default());
        }
        if !self.referee.is_playable(&self.now.board) {
            refuse!("the board has a run, an empty cell or no legal move");
        }
        self.now.swaps = self.referee.swaps(&self.now.board);
        Ok(())
    }
}
