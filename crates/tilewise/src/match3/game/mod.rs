//! One game, played a move at a time.

mod dyn_position;
mod free_play;
mod position;
mod saved;

use std::fmt;

use dyn_position::{DynPosition, erase_size};
pub use free_play::{FreeMove, play_freely};
pub(super) use position::Position;

use position::{Generators, endless_cascade};

use super::bot::Player;
use super::chance::{Chance, RandomChance};
use super::goal::{Counts, GoalKind};
use super::level::{draw_rows, with_engine};
use super::plain::PlainBoard;
use super::planes::SwapCells;
use super::{Bot, Event, Goal, Level, Square};
use crate::error::refuse;
use crate::{Cell, Result};

/// A game of a level. It has a legal swap unless it is [stuck](Status::Stuck), and may be played on
/// past a win or the move limit. A clone gets the same tiles, until it is [reseeded](Self::reseed).
///
/// ```
/// use tilewise::match3::{Bot, Event, Game, Level, Status};
///
/// let mut game = Game::new(&Level::example("meadow")?, 7, 0)?;
/// let turn = game.play(game.legal_swaps()[0])?;
/// assert!(turn.cleared >= 3 && game.progress() > 0.0);
///
/// // A search tries a move on a copy, which does not see the real refills.
/// let mut copy = game.clone();
/// copy.reseed(1);
/// let (_, events) = copy.step(copy.hint(Bot::Greedy).unwrap())?;
/// assert!(matches!(events[0], Event::Swap { .. }) && copy.status() == Status::Playing);
/// # Ok::<(), tilewise::Error>(())
/// ```
pub struct Game {
    level: Level,
    position: Box<dyn DynPosition>,
    moves_played: u32,
    /// The score when the goals were met, if that was within the move limit.
    winning_score: Option<u64>,
}

/// How a game stands. It prints and serializes in lower case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// It has moves left, and goals to meet.
    Playing,
    /// The goals were met within the move limit.
    Won,
    /// The moves ran out first.
    Lost,
    /// It is lost with moves left: obstacles leave no legal swap, and no shuffle gives one.
    Stuck,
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

fn position_of(
    level: &Level,
    squares: &[Option<Square>],
    counts: Counts,
    generators: Generators,
) -> Box<dyn DynPosition> {
    with_engine!(level, engine => erase_size(engine, Position::of_squares(engine, squares, counts, generators)))
}

impl Game {
    /// The game that follows from `seed` and its `number`, as in a [`Playtest`](super::Playtest).
    pub fn new(level: &Level, seed: u64, number: u64) -> Result<Self> {
        let position = with_engine!(level, engine => {
            erase_size(engine, Position::deal(engine, seed, number)?)
        });
        Ok(Self { level: level.clone(), position, moves_played: 0, winning_score: None })
    }

    /// A game whose first board has the tiles of `squares`, if that is playable.
    pub(super) fn from_squares(level: &Level, squares: &[Option<Square>]) -> Result<Self> {
        let position =
            position_of(level, &level.spec().layout, Counts::default(), Generators::new(0, 0));
        let mut game =
            Self { level: level.clone(), position, moves_played: 0, winning_score: None };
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
        let cells = self.check_legal(swap)?;
        let before = *self.position.counts();
        let waves = self.position.play(cells)?;
        let shuffled = self.is_dead() && self.position.shuffle()?;
        Ok(Turn { shuffled, ..self.end_move(swap, &before, waves) })
    }

    /// The same as [`play`](Self::play), with all that happened. It takes many times as long.
    pub fn step(&mut self, swap: [Cell; 2]) -> Result<(Turn, Vec<Event>)> {
        let level = self.level.clone();
        let mut rng = self.position.generators().tiles.clone();
        let colors = with_engine!(level, engine => &engine.color_sampler);
        let (mut turn, mut events) =
            self.step_without_shuffle(swap, &mut RandomChance { colors, rng: &mut rng })?;
        self.position.generators_mut().tiles = rng;
        turn.shuffled = self.is_dead() && self.position.shuffle()?;
        if turn.shuffled {
            events.push(Event::Shuffle { squares: self.squares() });
        }
        Ok((turn, events))
    }

    /// Plays a legal swap on the plain engine, and may leave the board dead.
    pub(super) fn step_without_shuffle(
        &mut self,
        swap: [Cell; 2],
        chance: &mut dyn Chance,
    ) -> Result<(Turn, Vec<Event>)> {
        let cells = self.check_legal(swap)?;
        let before = *self.position.counts();
        let mut board = PlainBoard::new(self.level.spec(), self.squares(), before);
        let waves = board.play(cells, chance).ok_or_else(endless_cascade)?;
        let PlainBoard { squares, counts, events, .. } = board;
        self.position =
            position_of(&self.level, &squares, counts, self.position.generators().clone());
        Ok((self.end_move(swap, &before, waves), events))
    }

    fn check_legal(&self, swap: [Cell; 2]) -> Result<SwapCells> {
        match self.legal_cells(swap) {
            Some(cells) => Ok(cells),
            None => refuse!("swapping {} and {} is not a legal move", swap[0], swap[1]),
        }
    }

    /// Counts a move that has been played, given the counts `before` it.
    fn end_move(&mut self, swap: [Cell; 2], before: &Counts, waves: u32) -> Turn {
        self.moves_played = self.moves_played.saturating_add(1);
        if self.is_won() && self.moves_played <= self.level.moves() {
            self.winning_score = self.winning_score.or(Some(self.score()));
        }
        let after = self.position.counts();
        Turn {
            swap,
            cleared: after.get(GoalKind::Tiles) - before.get(GoalKind::Tiles),
            waves,
            points: after.get(GoalKind::Score) - before.get(GoalKind::Score),
            shuffled: false,
        }
    }

    /// Makes all later tiles follow from `seed`. The board stays as it is.
    pub fn reseed(&mut self, seed: u64) {
        // No dealt game has this number, so no seed gives back the generators that a game began with.
        *self.position.generators_mut() = Generators::new(seed, u64::MAX);
    }

    /// The swap that `bot` would play now, unless the game is stuck. Asking changes nothing.
    pub fn hint(&self, bot: Bot) -> Option<[Cell; 2]> {
        let mut copy = self.clone();
        // Otherwise the random bot would draw the same number before every move.
        copy.position.generators_mut().bot =
            Generators::new(self.score(), self.moves_played.into()).bot;
        copy.choose_swap(bot.into())
    }

    /// The swap that `player` picks with the game's generator for bots, unless the game is stuck.
    pub(super) fn choose_swap(&mut self, player: Player) -> Option<[Cell; 2]> {
        let size = self.level.size();
        (!self.is_dead()).then(|| self.position.choose_swap(player).map(|cell| size.cell(cell)))
    }

    /// Whether the board has no legal swap.
    pub(super) fn is_dead(&self) -> bool {
        self.position.is_dead()
    }

    /// Replaces the tiles by those of `squares`, as a deal or a shuffle might have. They must make a
    /// playable board.
    pub(super) fn set_tiles(&mut self, squares: &[Option<Square>]) -> Result<()> {
        let is_first_board = self.moves_played == 0;
        let mut board = self.squares();
        let mut lacks_a_tile = false;
        for (cell, (old, new)) in board.iter_mut().zip(squares).enumerate() {
            let is_dealt = is_first_board && old.is_some_and(Square::is_empty);
            let fits = match (*old, *new) {
                (Some(old), Some(new)) if is_dealt || (old.has_tile() && old.lock == 0) => {
                    lacks_a_tile |= new.is_empty();
                    new.has_tile() || new.is_empty()
                }
                // A drawing shows no jelly and no locks.
                _ => old.map(|old| Square { jelly: 0, lock: 0, ..old }) == *new,
            };
            if !fits {
                refuse!("the board does not fit the level at {}", self.level.size().cell(cell));
            }
            *old = old.zip(*new).map(|(old, new)| old.with_piece(new));
        }
        self.position = position_of(
            &self.level,
            &board,
            *self.position.counts(),
            self.position.generators().clone(),
        );
        if lacks_a_tile || self.position.has_run() || self.is_dead() {
            refuse!("the board has a run, an empty cell or no legal move");
        }
        Ok(())
    }

    /// Whether it is won, lost, or still being played. Playing on past its end changes no win or loss.
    pub fn status(&self) -> Status {
        if self.winning_score.is_some() {
            Status::Won
        } else if self.moves_played >= self.level.moves() {
            Status::Lost
        } else if self.is_dead() {
            Status::Stuck
        } else {
            Status::Playing
        }
    }

    /// The stars that its score earned by the winning move, from 0 to 3, if it is won and the level sets them.
    pub fn stars(&self) -> Option<usize> {
        self.level.spec().stars_for(self.winning_score?)
    }

    /// The counts of all that a goal could need, for the tests to compare.
    #[cfg(test)]
    pub(super) fn counts(&self) -> Counts {
        *self.position.counts()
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
