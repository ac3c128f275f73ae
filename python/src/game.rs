//! One game of match-3, and replays.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use pythonize::pythonize;
use tilewise::{Cell, match3};
use tilewise_requests::{Playtest, Source};

use crate::context::Context;
use crate::errors::Result;
use crate::levels::Level;
use crate::request;

type Pair = (usize, usize);
/// The fields of a square, in the order of the class in `_game.py`.
type SquareFields = (u8, Option<&'static str>, u8, u8, u8, bool, bool, bool);

fn as_swap([first, second]: [[usize; 2]; 2]) -> [Cell; 2] {
    [first, second].map(|[row, column]| Cell { row, column })
}

fn as_pairs([first, second]: [Cell; 2]) -> (Pair, Pair) {
    (first.into(), second.into())
}

#[pyclass(module = "tilewise._core")]
pub struct Game(match3::Game);

#[pymethods]
impl Game {
    #[new]
    fn new(level: &Level, seed: u64, number: u64) -> Result<Self> {
        Ok(Self(match3::Game::new(&level.0, seed, number)?))
    }

    #[staticmethod]
    fn from_json(text: &str) -> Result<Self> {
        Ok(Self(match3::Game::from_json(text)?))
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn copy(&self, seed: Option<u64>) -> Self {
        let mut copy = self.0.clone();
        if let Some(seed) = seed {
            copy.reseed(seed);
        }
        Self(copy)
    }

    fn level(&self) -> Level {
        Level(self.0.level().clone())
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn squares(&self) -> Vec<Option<SquareFields>> {
        let fields = |square: match3::Square| {
            let match3::Square { color, blocker, jelly, lock, wall, spreader, ingredient, .. } =
                square;
            (
                color,
                square.special.map(Into::into),
                blocker,
                jelly,
                lock,
                wall,
                spreader,
                ingredient,
            )
        };
        self.0.squares().into_iter().map(|square| square.map(fields)).collect()
    }

    fn status(&self) -> String {
        self.0.status().to_string()
    }

    fn moves_played(&self) -> u32 {
        self.0.moves_played()
    }

    fn score(&self) -> u64 {
        self.0.score()
    }

    fn progress(&self) -> f64 {
        self.0.progress()
    }

    fn stars(&self) -> Option<usize> {
        self.0.stars()
    }

    fn goals(&self) -> Vec<(String, u64, u64)> {
        self.0.goals().into_iter().map(|goal| (goal.name, goal.done, goal.needed)).collect()
    }

    fn legal_swaps(&self) -> Vec<(Pair, Pair)> {
        self.0.legal_swaps().into_iter().map(as_pairs).collect()
    }

    fn hint(&self, bot: &str) -> Result<Option<(Pair, Pair)>> {
        Ok(self.0.hint(bot.parse()?).map(as_pairs))
    }

    fn play<'py>(&mut self, py: Python<'py>, swap: [[usize; 2]; 2]) -> Result<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.0.play(as_swap(swap))?)?)
    }

    /// The turn, and its events.
    fn step<'py>(&mut self, py: Python<'py>, swap: [[usize; 2]; 2]) -> Result<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.0.step(as_swap(swap))?)?)
    }
}

#[pyclass(frozen, module = "tilewise._core")]
pub struct Replay(match3::Replay);

#[pymethods]
impl Replay {
    #[new]
    fn new(text: &str) -> Result<Self> {
        Ok(Self(match3::Replay::parse(text)?))
    }

    #[staticmethod]
    fn load(py: Python, file: PathBuf, context: &Context) -> Result<Self> {
        let parse = |text: String| match3::Replay::parse(&text);
        context.run_here(py, |context| Source::File { file }.parse(context, parse)).map(Self)
    }

    /// The first game of a playtest.
    #[staticmethod]
    fn of_playtest(options: &Bound<PyDict>, context: &Context) -> Result<Self> {
        let request: Playtest = request::parse(options)?;
        let number = request.first_game;
        context.run(options.py(), |context| request.run(context)?.replay(number)).map(Self)
    }

    #[staticmethod]
    fn of_swaps(start: &Game, swaps: Vec<[[usize; 2]; 2]>) -> Result<Self> {
        Ok(Self(match3::Replay::of_swaps(&start.0, swaps.into_iter().map(as_swap))?))
    }

    fn text(&self) -> String {
        self.0.to_json()
    }

    fn start(&self) -> Game {
        Game(self.0.start().clone())
    }

    /// Each turn with its events, and the game after it.
    fn steps<'py>(&self, py: Python<'py>) -> Result<Vec<(Bound<'py, PyAny>, Game)>> {
        self.0
            .steps()
            .map(|(turn, events, game)| Ok((pythonize(py, &(turn, events))?, Game(game))))
            .collect()
    }
}
