//! One game of a level.

use serde::Serialize;
use tilewise::match3::{self, Event, Goal, Square, Status, Turn};
use tilewise::{Cell, Error, Result};
use tilewise_requests::Named;
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::call::to_json;
use crate::host::Thrown;

#[wasm_bindgen]
pub struct Game(match3::Game);

#[derive(Serialize)]
struct GameState<'a> {
    name: Option<&'a str>,
    /// A hole is null.
    rows: Vec<&'a [Option<SquareReport>]>,
    status: Status,
    score: u64,
    stars: Option<usize>,
    moves_played: u32,
    move_limit: u32,
    goals: Vec<Goal>,
    legal_swaps: Vec<[Cell; 2]>,
}

#[derive(Serialize)]
struct SquareReport {
    sign: Square,
    jelly: u8,
    lock: u8,
}

#[derive(Serialize)]
struct Step {
    #[serde(flatten)]
    turn: Turn,
    events: Vec<Event>,
}

fn thrown<T>(result: Result<T>) -> Result<T, Thrown> {
    result.map_err(|error| error.to_string())
}

#[wasm_bindgen]
impl Engine {
    /// A new game of `level`, or the one that was `saved`.
    pub fn game(&self, request: &str) -> Result<Game, Thrown> {
        self.answer(request, |mut call| {
            if let Some(saved) = call.take::<String>("saved")? {
                return match3::Game::from_json(&saved).map(Game);
            }
            let level: Named = call.require("level")?;
            let level = level.playable_level(call.take("moves")?, &call.context)?;
            call.finish()?;
            match3::Game::new(&level, call.context.pick_seed(), 0).map(Game)
        })
    }
}

#[wasm_bindgen]
impl Game {
    /// All that there is to draw.
    pub fn state(&self) -> Result<String, Thrown> {
        let game = &self.0;
        let report = |sign: Square| SquareReport { sign, jelly: sign.jelly, lock: sign.lock };
        let squares: Vec<_> = game.squares().into_iter().map(|square| square.map(report)).collect();
        thrown(to_json(&GameState {
            name: game.level().name(),
            rows: squares.chunks(game.level().size().columns()).collect(),
            status: game.status(),
            score: game.score(),
            stars: game.stars(),
            moves_played: game.moves_played(),
            move_limit: game.level().moves(),
            goals: game.goals(),
            legal_swaps: game.legal_swaps(),
        }))
    }

    /// Plays a swap, and gives its events.
    pub fn step(&mut self, swap: &str) -> Result<String, Thrown> {
        let swap = serde_json::from_str(swap)
            .map_err(|_| Error::input("a swap is two cells, such as [[0, 0], [0, 1]]"));
        let (turn, events) = thrown(swap.and_then(|swap| self.0.step(swap)))?;
        thrown(to_json(&Step { turn, events }))
    }

    /// The swap that a bot would play.
    pub fn hint(&self, bot: &str) -> Result<String, Thrown> {
        thrown(bot.parse().and_then(|bot| to_json(&self.0.hint(bot))))
    }

    /// A copy. With a `seed` it gets other tiles from here on.
    pub fn copy(&self, seed: Option<u32>) -> Self {
        let mut copy = self.0.clone();
        if let Some(seed) = seed {
            copy.reseed(seed.into());
        }
        Self(copy)
    }

    /// The whole game, to go on with later.
    pub fn save(&self) -> String {
        self.0.to_json()
    }

    /// The text of its level's file.
    pub fn level(&self) -> String {
        self.0.level().text().into()
    }
}
