//! Levels, playtests, and games in step for Gymnasium.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use tilewise::match3::{self, Game, Playtest, Report};
use tilewise::{Cell, render};

use crate::work::{Failure, Limits, Result, from_json, to_json};

/// A match-3 level. Make one from the text of a level file, or `load` one.
#[pyclass(frozen, module = "tilewise")]
pub struct Level(match3::Level);

#[pymethods]
impl Level {
    #[new]
    fn new(text: &str) -> Result<Self> {
        Ok(Self(match3::Level::parse(text)?))
    }

    /// Reads a level file.
    #[staticmethod]
    fn load(path: PathBuf) -> Result<Self> {
        Ok(Self(match3::Level::load(path)?))
    }

    /// One of the levels that `examples` names.
    #[staticmethod]
    fn example(name: &str) -> Result<Self> {
        Ok(Self(match3::Level::example(name)?))
    }

    /// The names of the levels that come with Tilewise, from easy to hard.
    #[staticmethod]
    fn examples() -> Vec<&'static str> {
        match3::Level::examples().collect()
    }

    #[getter]
    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.0.size().rows(), self.0.size().columns())
    }

    #[getter]
    fn colors(&self) -> usize {
        self.0.colors()
    }

    #[getter]
    fn moves(&self) -> u32 {
        self.0.moves()
    }

    #[getter]
    fn text(&self) -> &str {
        self.0.text()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyAny>, (&str,)) {
        (py.get_type::<Self>().into_any(), (self.0.text(),))
    }
}

#[pyfunction]
pub fn playtest(
    py: Python,
    level: &Level,
    bot: &str,
    first: u64,
    games: u64,
    seed: u64,
    limits: &Limits,
) -> Result<String> {
    let playtest = Playtest::new(level.0.clone()).bot(bot.parse()?).first_game(first).games(games);
    limits.run(py, |control| to_json(&playtest.seed(seed).run(control)?))
}

#[pyfunction]
pub fn merge_reports(first: &str, second: &str) -> Result<String> {
    to_json(&from_json::<Report>(first)?.merge(&from_json(second)?)?)
}

#[pyfunction]
pub fn limit_for(report: &str, win_rate: f64) -> Result<Option<u32>> {
    Ok(from_json::<Report>(report)?.limit_for(win_rate))
}

#[pyfunction]
pub fn chart(report: &str, title: &str) -> Result<String> {
    Ok(render::win_rate_chart(&from_json(report)?, title))
}

/// Games of one level that each take a step at a time. A game that has ended starts anew at its next.
#[pyclass(module = "tilewise._core")]
pub struct Games {
    level: match3::Level,
    seed: u64,
    started: u64,
    /// Each game, with the moves that it has left.
    games: Vec<(Game, u32)>,
    /// By action: the swaps within rows, then those within columns.
    swaps: Vec<[Cell; 2]>,
}

type Bytes<'py> = Bound<'py, PyByteArray>;

#[pymethods]
impl Games {
    #[new]
    fn new(level: &Level, count: u64, seed: u64) -> Result<Self> {
        let (level, (rows, columns)) = (level.0.clone(), level.size());
        let game = |number| Ok((Game::new(&level, seed, number)?, level.moves()));
        let games = (0..count).map(game).collect::<Result<_>>()?;
        let pairs = |down: usize, right: usize| {
            let firsts =
                (0..rows - down).flat_map(move |r| (0..columns - right).map(move |c| (r, c)));
            firsts.map(move |(r, c)| [(r, c).into(), (r + down, c + right).into()])
        };
        Ok(Self {
            swaps: pairs(0, 1).chain(pairs(1, 0)).collect(),
            level,
            seed,
            started: count,
            games,
        })
    }

    #[getter]
    fn swaps(&self) -> Vec<((usize, usize), (usize, usize))> {
        self.swaps.iter().map(|&[a, b]| (a.into(), b.into())).collect()
    }

    #[getter]
    fn goals(&self) -> Vec<String> {
        self.games.iter().take(1).flat_map(|(game, _)| game.goals()).map(|goal| goal.name).collect()
    }

    fn text(&self, index: usize) -> Option<String> {
        Some(self.games.get(index)?.0.to_string())
    }

    /// `actions` are native 64-bit numbers. Returns the rewards, as native doubles, and three flags
    /// a game: it has ended, it is won, its action was legal.
    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> Result<(Bytes<'py>, Bytes<'py>)> {
        let actions = actions.as_chunks().0.iter().map(|&bytes| i64::from_ne_bytes(bytes));
        if actions.len() != self.games.len() {
            return Err(Failure::input(format!("give {} actions, one a game", self.games.len())));
        } else if let Some(action) = actions.clone().find(|&a| a as u64 >= self.swaps.len() as u64)
        {
            let last = self.swaps.len() - 1;
            return Err(Failure::input(format!("there is no action {action}, only 0 to {last}")));
        }
        let (mut rewards, mut flags) = (Vec::new(), Vec::new());
        py.detach(|| -> Result<()> {
            for ((game, moves_left), action) in self.games.iter_mut().zip(actions) {
                let (swap, before) = (self.swaps[action as usize], game.progress());
                let ended = *moves_left == 0 || game.is_won();
                let (mut reward, legal) = (0.0, ended || game.is_legal(swap));
                if ended {
                    (*game, *moves_left) =
                        (Game::new(&self.level, self.seed, self.started)?, self.level.moves());
                    self.started += 1;
                } else {
                    legal.then(|| game.play(swap)).transpose()?;
                    reward = game.progress() - before;
                    *moves_left -= 1;
                }
                flags.extend(
                    [*moves_left == 0 || game.is_won(), game.is_won(), legal].map(u8::from),
                );
                rewards.extend(f64::to_ne_bytes(reward));
            }
            Ok(())
        })?;
        Ok((PyByteArray::new(py, &rewards), PyByteArray::new(py, &flags)))
    }

    /// The boards' five layers, the shares of the goals and of the moves, and the action masks.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<(Bytes<'py>, Bytes<'py>, Bytes<'py>)> {
        let (cells, columns) = (self.level.size().cells(), self.level.size().columns());
        let boards = PyByteArray::new_with(py, self.games.len() * 5 * cells, |boards| {
            for ((game, _), board) in self.games.iter().zip(boards.chunks_mut(5 * cells)) {
                for (cell, square) in game.squares().into_iter().enumerate() {
                    match square {
                        Some(s) if s.special.is_none() & (s.blocker | s.jelly == 0) => {
                            board[cell] = s.color
                        }
                        Some(s) => {
                            let layers = [
                                s.color,
                                s.special.map_or(0, |kind| kind as u8),
                                s.blocker,
                                s.jelly,
                            ];
                            (0..4).for_each(|layer| board[layer * cells + cell] = layers[layer]);
                        }
                        None => board[4 * cells + cell] = 1,
                    }
                }
            }
            Ok(())
        })?;
        let masks = PyByteArray::new_with(py, self.games.len() * self.swaps.len(), |masks| {
            let within_rows = cells - self.level.size().rows();
            for ((game, _), mask) in self.games.iter().zip(masks.chunks_mut(self.swaps.len())) {
                for [a, b] in game.legal_swaps() {
                    let cell = a.row * columns + a.column;
                    mask[if a.row == b.row { cell - a.row } else { within_rows + cell }] = 1;
                }
            }
            Ok(())
        })?;
        let mut shares = Vec::new();
        for (game, moves_left) in &self.games {
            let spent = 1.0 - f64::from(*moves_left) / f64::from(self.level.moves());
            game.shares()
                .chain([spent])
                .for_each(|share| shares.extend((share as f32).to_ne_bytes()));
        }
        Ok((boards, PyByteArray::new(py, &shares), masks))
    }
}
