//! A game as JSON, with its generators, so that it goes on elsewhere just as it would have.

use serde::{Deserialize, Serialize};

use super::Game;
use super::position::Generators;
use crate::error::refuse;
use crate::match3::goal::Counts;
use crate::match3::level::read_squares;
use crate::match3::{Level, Square};
use crate::text::{check_format, json_error};
use crate::{Error, Result};

const GAME_FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct SavedGame {
    format: u32,
    /// The text of the level file.
    level: String,
    board: Vec<String>,
    /// The layers on each cell, in reading order.
    jelly: Vec<u8>,
    locks: Vec<u8>,
    counts: Counts,
    moves_played: u32,
    winning_score: Option<u64>,
    generators: Generators,
}

impl Game {
    /// The whole state of the game, tiles to come included, for [`from_json`](Self::from_json).
    pub fn to_json(&self) -> String {
        let squares = self.squares();
        let layers =
            |of: fn(Square) -> u8| squares.iter().map(|square| square.map_or(0, of)).collect();
        let saved = SavedGame {
            format: GAME_FORMAT,
            level: self.level.text().into(),
            board: self.rows(),
            jelly: layers(|square| square.jelly),
            locks: layers(|square| square.lock),
            counts: *self.position.counts(),
            moves_played: self.moves_played,
            winning_score: self.winning_score,
            generators: self.position.generators().clone(),
        };
        serde_json::to_string(&saved).expect("a game is plain data")
    }

    /// The game that [`to_json`](Self::to_json) wrote.
    pub fn from_json(text: &str) -> Result<Self> {
        crate::limits::check_settings(text)?;
        let saved: SavedGame = serde_json::from_str(text).map_err(json_error)?;
        check_format(saved.format, GAME_FORMAT)?;
        let level = Level::parse_without_trial(&saved.level)?;
        let (_, mut squares) =
            read_squares(&saved.board.join("\n"), Some(level.size()), level.colors())?;
        let layout = &level.spec().layout;
        if saved.jelly.len() != layout.len()
            || saved.locks.len() != layout.len()
            || !saved.counts.are_plausible()
        {
            refuse!("the saved game does not fit its level");
        }
        for (cell, square) in squares.iter_mut().enumerate() {
            if let Some(square) = square {
                square.jelly = saved.jelly[cell];
                square.lock = saved.locks[cell];
            }
            if !could_follow(*square, layout[cell], &level) {
                return Err(Error::input(format!(
                    "the saved game does not fit its level at {}",
                    level.size().cell(cell)
                )));
            }
        }
        let position = super::position_of(&level, &squares, saved.counts, saved.generators);
        if position.has_run() {
            refuse!("the saved game's board has a run");
        }
        Ok(Self {
            level,
            position,
            moves_played: saved.moves_played,
            winning_score: saved.winning_score,
        })
    }
}

/// Whether play could turn the square `first` of a level's layout into `now`.
fn could_follow(now: Option<Square>, first: Option<Square>, level: &Level) -> bool {
    let (Some(now), Some(first)) = (now, first) else { return now == first };
    let has_obstacles = level.spec().has_obstacles();
    now.wall == first.wall
        && now.blocker <= first.blocker
        && now.jelly <= first.jelly
        && now.lock <= if now.has_tile() { first.lock } else { 0 }
        && (!now.spreader || level.spec().first_spreaders > 0)
        && (has_obstacles || now.has_tile() || now.blocker > 0)
}
