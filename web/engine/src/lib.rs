//! Answers the page's questions, which are JSON in the shapes of `src/protocol.ts`.

mod candy;
mod walks;
mod words;

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use tilewise::contest::Problem;
use tilewise::words::Dictionary;
use tilewise::{Control, Encoding, Geometry, Grid, GridReader};
use wasm_bindgen::prelude::*;

use self::words::Words;

/// The most rows, and the most columns, that the page draws.
const SIDE: usize = 16;

type Answer = Result<Value, Box<dyn std::error::Error>>;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Question {
    Solve(words::Solve),
    Generate(words::Generate),
    Improve(words::Improve),
    Walks(walks::Walks),
    Candy(candy::Look),
    Roll(candy::Roll),
    Play(candy::Play),
    Playtest(candy::Trial),
    Contest { problem: String, input: String },
}

/// The engine, with its word list.
#[wasm_bindgen]
pub struct Engine {
    english: Dictionary,
    words: Words,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(english: String) -> Result<Self, JsError> {
        let english = Dictionary::parse(english)?;
        Ok(Self { words: Words::new(english.clone(), true), english })
    }

    /// Takes the word list in this file or, with none, the English one. Returns its length.
    pub fn load(&mut self, file: Option<Vec<u8>>) -> Result<usize, JsError> {
        let parse = |bytes: Vec<u8>| Dictionary::parse(Encoding::default().read(&bytes[..])?);
        let own = file.map(parse).transpose()?;
        let list = own.clone().unwrap_or_else(|| self.english.clone());
        self.words = Words::new(list.clone(), own.is_none());
        Ok(list.entries().len())
    }

    pub fn answer(&mut self, question: &str) -> Result<String, JsError> {
        let answer = match serde_json::from_str(question)? {
            Question::Solve(solve) => solve.answer(&mut self.words),
            Question::Generate(generate) => generate.answer(&self.words),
            Question::Improve(improve) => improve.answer(&self.words),
            Question::Walks(walks) => walks.answer(),
            Question::Candy(look) => look.answer(),
            Question::Roll(roll) => roll.answer(),
            Question::Play(play) => play.answer(),
            Question::Playtest(trial) => trial.answer(),
            Question::Contest { problem, input } => {
                Ok(problem.parse::<Problem>()?.solve(&input)?.into())
            }
        };
        answer.map(|value| value.to_string()).map_err(|error| JsError::new(&error.to_string()))
    }
}

/// A grid with its geometry.
#[derive(Deserialize)]
struct Board {
    grid: String,
    moves: String,
    wrap: String,
}

impl Board {
    fn geometry(&self) -> tilewise::Result<Geometry> {
        Ok(Geometry::new(self.moves.parse()?, self.wrap.parse()?))
    }
}

fn read(text: &str, reader: GridReader) -> Result<Grid, Box<dyn std::error::Error>> {
    let grid = reader.read(text)?;
    if grid.size().rows().max(grid.size().columns()) > SIDE {
        return Err(format!(
            "this page shows up to {SIDE}x{SIDE} tiles, and the grid is {}",
            grid.size()
        )
        .into());
    }
    Ok(grid)
}

/// The grid in the `/` form, and its rows of tiles as that form writes them.
fn shown(grid: &Grid) -> Value {
    let tiles: Vec<_> =
        grid.cells().map(|c| grid.tile(c).map_or(".".into(), |t| t.to_string())).collect();
    json!({ "text": grid.to_string(), "rows": tiles.chunks(grid.size().columns()).collect::<Vec<_>>() })
}

fn within(seconds: u64) -> Control {
    Control::new().time_limit(Duration::from_secs(seconds))
}
