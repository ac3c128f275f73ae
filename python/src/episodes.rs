//! Games of match-3 that are played a step at a time, for Gymnasium.

use numpy::ndarray::ArrayD;
use numpy::{Element, IntoPyArray, PyArray1, PyArrayDyn, PyReadonlyArray1};
use pyo3::prelude::*;
use tilewise::match3::{self, Game, Status};
use tilewise::{Cell, Size};

use crate::errors::{Exception, Result};
use crate::levels::Level;

/// The layers of an observed board. Each has a byte for each cell.
#[derive(Clone, Copy)]
enum Layer {
    Color,
    Special,
    Blocker,
    Jelly,
    Hole,
    // Version 0 of the environment has only the layers above.
    Lock,
    Wall,
    Spreader,
    Ingredient,
}

type Vector<'py, T> = Bound<'py, PyArray1<T>>;
type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// Games of one level.
#[pyclass(module = "tilewise._core")]
pub struct Episodes {
    level: match3::Level,
    /// What the shape of every observation starts with. It is empty for a single game.
    batch_shape: Vec<usize>,
    /// How many of the [`Layer`]s an observation has.
    layers: usize,
    seed: u64,
    /// The number of the next game to be dealt from `seed`.
    next_game: u64,
    episodes: Vec<Episode>,
    /// The swap of each action: those within rows, then those within columns.
    swaps: Vec<[Cell; 2]>,
}

/// The number of the next game, and each game as JSON with its moves left.
type State = (u64, Vec<(String, u32)>);

/// A game with its own count of moves, since an illegal action spends one without a move in it.
struct Episode {
    game: Game,
    moves_left: u32,
}

/// What came of one action. The default is for a game that took none.
#[derive(Default)]
struct Outcome {
    reward: f64,
    has_ended: bool,
    is_won: bool,
    was_legal: bool,
}

impl Episode {
    fn new(level: &match3::Level, seed: u64, number: u64) -> tilewise::Result<Self> {
        Ok(Self { game: Game::new(level, seed, number)?, moves_left: level.moves() })
    }

    fn has_ended(&self) -> bool {
        self.moves_left == 0 || self.game.status() != Status::Playing
    }

    /// A game that has ended takes no action.
    fn act(&mut self, swap: [Cell; 2]) -> tilewise::Result<Outcome> {
        let was_legal = !self.has_ended() && self.game.is_legal(swap);
        let before = self.game.progress();
        if was_legal {
            self.game.play(swap)?;
        }
        self.moves_left = self.moves_left.saturating_sub(1);
        let reward = self.game.progress() - before;
        Ok(Outcome { reward, has_ended: self.has_ended(), is_won: self.game.is_won(), was_legal })
    }
}

#[pymethods]
impl Episodes {
    #[new]
    fn new(level: &Level, batch_shape: Vec<usize>, layers: usize, seed: u64) -> Result<Self> {
        let level = level.0.clone();
        let count = batch_shape.iter().product::<usize>() as u64;
        let episodes = (0..count).map(|number| Episode::new(&level, seed, number));
        let episodes = episodes.collect::<tilewise::Result<_>>()?;
        let swaps = all_swaps(level.size());
        Ok(Self { level, seed, next_game: count, batch_shape, layers, episodes, swaps })
    }

    fn __getnewargs__(&self) -> (Level, Vec<usize>, usize, u64) {
        (Level(self.level.clone()), self.batch_shape.clone(), self.layers, self.seed)
    }

    fn __getstate__(&self) -> State {
        let games =
            self.episodes.iter().map(|episode| (episode.game.to_json(), episode.moves_left));
        (self.next_game, games.collect())
    }

    fn __setstate__(&mut self, state: State) -> Result<()> {
        let (next_game, games) = state;
        self.next_game = next_game;
        for (episode, (game, moves_left)) in self.episodes.iter_mut().zip(games) {
            *episode = Episode { game: Game::from_json(&game)?, moves_left };
        }
        Ok(())
    }

    /// Deals a new game at each of these indexes: the first game of its seed, or else the next of ours.
    fn restart(&mut self, indexes_and_seeds: Vec<(usize, Option<u64>)>) -> Result<()> {
        for (index, own_seed) in indexes_and_seeds {
            self.episodes[index] = match own_seed {
                Some(seed) => Episode::new(&self.level, seed, 0)?,
                None => Episode::new(&self.level, self.seed, self.next_game)?,
            };
            self.next_game += u64::from(own_seed.is_none());
        }
        Ok(())
    }

    #[getter]
    fn swaps(&self) -> Vec<((usize, usize), (usize, usize))> {
        self.swaps.iter().map(|&[first, second]| (first.into(), second.into())).collect()
    }

    /// The number of the level's goals.
    #[getter]
    fn goals(&self) -> usize {
        self.episodes.first().map_or(0, |episode| episode.game.shares().count())
    }

    fn layouts(&self) -> Vec<String> {
        self.episodes.iter().map(|episode| episode.game.to_string()).collect()
    }

    /// Steps a single game. Returns the reward, and whether it ended, was won, and was legal.
    fn step_one(&mut self, action: i64) -> Result<(f64, bool, bool, bool)> {
        self.check_actions(&[action])?;
        let Outcome { reward, has_ended, is_won, was_legal } =
            self.episodes[0].act(self.swaps[action as usize])?;
        Ok((reward, has_ended, is_won, was_legal))
    }

    /// The same for each game that `is_stepped`, with an array for each of the four.
    fn step_all<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
        is_stepped: PyReadonlyArray1<bool>,
    ) -> Result<(Vector<'py, f64>, [Vector<'py, bool>; 3])> {
        let actions = actions.as_slice().map_err(Exception::input)?.to_vec();
        self.check_actions(&actions)?;
        let is_stepped = is_stepped.as_array().to_vec();
        let outcomes: tilewise::Result<Vec<Outcome>> = py.detach(|| {
            let act =
                |((episode, action), is_stepped): ((&mut Episode, i64), bool)| match is_stepped {
                    true => episode.act(self.swaps[action as usize]),
                    false => Ok(Outcome::default()),
                };
            self.episodes.iter_mut().zip(actions).zip(is_stepped).map(act).collect()
        });
        let outcomes = outcomes?;
        let flags = |flag: fn(&Outcome) -> bool| PyArray1::from_iter(py, outcomes.iter().map(flag));
        let rewards = PyArray1::from_iter(py, outcomes.iter().map(|outcome| outcome.reward));
        let ended = flags(|outcome| outcome.has_ended);
        let won = flags(|outcome| outcome.is_won);
        let legal = flags(|outcome| outcome.was_legal);
        Ok((rewards, [ended, won, legal]))
    }

    /// The boards, the shares of the goals and of the moves, and the masks of legal actions.
    fn observe<'py>(&self, py: Python<'py>) -> (Array<'py, u8>, Array<'py, f32>, Array<'py, i8>) {
        let size = self.level.size();
        let boards = self.array(py, &[self.layers, size.rows(), size.columns()], write_board);
        let progress = self.array(py, &[self.goals() + 1], write_progress);
        let masks = self.array(py, &[self.swaps.len()], write_action_mask);
        (boards, progress, masks)
    }
}

impl Episodes {
    fn check_actions(&self, actions: &[i64]) -> Result<()> {
        if actions.len() != self.episodes.len() {
            let games = self.episodes.len();
            return Err(Exception::input(format!("give {games} actions, one a game")));
        }
        let last = self.swaps.len() as i64 - 1;
        match actions.iter().find(|action| !(0..=last).contains(*action)) {
            Some(action) => {
                Err(Exception::input(format!("there is no action {action}, only 0 to {last}")))
            }
            None => Ok(()),
        }
    }

    /// A new array with an item of this `shape` for each game. `write` gets the item as zeros.
    fn array<'py, T: Element + Default + Clone>(
        &self,
        py: Python<'py>,
        shape: &[usize],
        write: impl Fn(&Episode, &mut [T]),
    ) -> Array<'py, T> {
        let item_length: usize = shape.iter().product();
        let mut values = vec![T::default(); self.episodes.len() * item_length];
        for (episode, item) in self.episodes.iter().zip(values.chunks_mut(item_length)) {
            write(episode, item);
        }
        let whole_shape = [&self.batch_shape[..], shape].concat();
        let array = ArrayD::from_shape_vec(whole_shape, values);
        array.expect("the values were made for this shape").into_pyarray(py)
    }
}

/// Every swap of two adjacent cells, in the order of the actions.
fn all_swaps(size: Size) -> Vec<[Cell; 2]> {
    let mut swaps = Vec::new();
    for (down, right) in [(0, 1), (1, 0)] {
        for row in 0..size.rows() - down {
            for column in 0..size.columns() - right {
                swaps.push([(row, column).into(), (row + down, column + right).into()]);
            }
        }
    }
    swaps
}

fn write_board(episode: &Episode, layers: &mut [u8]) {
    let cells = episode.game.level().size().cells();
    for (cell, square) in episode.game.squares().into_iter().enumerate() {
        let mut set = |layer: Layer, value: u8| layers[layer as usize * cells + cell] = value;
        let Some(square) = square else {
            set(Layer::Hole, 1);
            continue;
        };
        set(Layer::Color, square.color);
        // Most squares have only a colour, and the other layers start as zeros.
        if square.special.is_some() | (square.blocker | square.jelly != 0) {
            set(Layer::Special, square.special.map_or(0, |special| special as u8));
            set(Layer::Blocker, square.blocker);
            set(Layer::Jelly, square.jelly);
        }
        // Version 0 refuses a level that has any of these.
        if square.wall | square.spreader | square.ingredient | (square.lock != 0) {
            set(Layer::Lock, square.lock);
            set(Layer::Wall, square.wall.into());
            set(Layer::Spreader, square.spreader.into());
            set(Layer::Ingredient, square.ingredient.into());
        }
    }
}

fn write_progress(episode: &Episode, shares: &mut [f32]) {
    let moves_spent = 1.0 - f64::from(episode.moves_left) / f64::from(episode.game.level().moves());
    for (slot, share) in shares.iter_mut().zip(episode.game.shares().chain([moves_spent])) {
        *slot = share as f32;
    }
}

fn write_action_mask(episode: &Episode, mask: &mut [i8]) {
    let size = episode.game.level().size();
    let swaps_within_rows = size.rows() * (size.columns() - 1);
    for [first, second] in episode.game.legal_swaps() {
        let action = if first.row == second.row {
            first.row * (size.columns() - 1) + first.column
        } else {
            swaps_within_rows + first.row * size.columns() + first.column
        };
        mask[action] = 1;
    }
}
