//! The public names of `tilewise::match3`.

use std::fmt::{Debug, Display};
use std::path::Path;
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tilewise::match3::{
    Bot, Game, Goal, Level, Move, Notable, Playtest, Replay, Report, Settled, Special, Square,
    Swap, Turn, Wave, best_swaps, moves, settle, wave,
};
use tilewise::{Cell, Control, Error, Grid, Result, Size};

use super::AutoTraits;

implements!(Bot: AutoTraits, Clone, Copy, Debug, Default, Eq, FromStr<Err = Error>, PartialEq);
const _: Bot = Bot::Random;
const _: Bot = Bot::Greedy;
const _: Bot = Bot::Search;

implements!(Game: Clone, Debug, Display, Send, Sync, Unpin);
const _: fn(&Level, u64, u64) -> Result<Game> = Game::new;
const _: fn(&Game) -> &Level = Game::level;
const _: fn(&Game) -> Vec<Option<Square>> = Game::squares;
const _: fn(&Game) -> Vec<[Cell; 2]> = Game::legal_swaps;
const _: fn(&Game, [Cell; 2]) -> bool = Game::is_legal;
const _: fn(&mut Game, [Cell; 2]) -> Result<Turn> = Game::play;
const _: fn(&Game) -> u32 = Game::moves_played;
const _: fn(&Game) -> u64 = Game::score;
const _: fn(&Game) -> Vec<Goal> = Game::goals;
fn game_shares(this: &Game) -> impl Iterator<Item = f64> {
    Game::shares(this)
}
const _: fn(&Game) -> f64 = Game::progress;
const _: fn(&Game) -> bool = Game::is_won;

implements!(Goal: AutoTraits, Clone, Debug, Eq, PartialEq, Serialize);
has_fields!(Goal { name: String, done: u64, needed: u64 });

implements!(Level: AutoTraits, Clone, Debug);
const _: fn(&str) -> Result<Level> = Level::parse;
fn level_load(path: impl AsRef<Path>) -> Result<Level> {
    Level::load(path)
}
fn level_examples() -> impl Iterator<Item = &'static str> {
    Level::examples()
}
const _: fn(&str) -> Result<Level> = Level::example;
const _: fn(&Level) -> &str = Level::text;
const _: fn(&Level) -> Option<&str> = Level::name;
const _: fn(&Level) -> Size = Level::size;
const _: fn(&Level) -> usize = Level::colors;
const _: fn(&Level) -> u32 = Level::moves;

implements!(Move: AutoTraits, Clone, Copy, Debug, Eq, PartialEq, Serialize);
has_fields!(Move { swap: [Cell; 2], cleared: usize });

implements!(Notable: AutoTraits, Clone, Copy, Debug, DeserializeOwned, PartialEq, Serialize);
has_fields!(Notable { game: u64, moves: u32, progress: f64 });

implements!(Playtest: AutoTraits, Clone, Debug);
const _: fn(Level) -> Playtest = Playtest::new;
const _: fn(Playtest, Bot) -> Playtest = Playtest::bot;
const _: fn(Playtest, u64) -> Playtest = Playtest::games;
const _: fn(Playtest, u64) -> Playtest = Playtest::first_game;
const _: fn(Playtest, u64) -> Playtest = Playtest::seed;
const _: fn(&Playtest, &Control) -> Result<Report> = Playtest::run;
const _: fn(&Playtest, u64) -> Result<Replay> = Playtest::replay;

implements!(Replay: Clone, Debug, Send, Sync, Unpin);
const _: fn(&str) -> Result<Replay> = Replay::parse;
fn replay_load(path: impl AsRef<Path>) -> Result<Replay> {
    Replay::load(path)
}
const _: fn(&Replay) -> String = Replay::to_json;
const _: fn(&Replay) -> &Game = Replay::start;
fn replay_turns(this: &Replay) -> impl Iterator<Item = (Turn, Game)> {
    Replay::turns(this)
}

implements!(Report: AutoTraits, Clone, Debug, DeserializeOwned, PartialEq, Serialize);
has_fields!(Report { complete: bool, games: u64, wins: u64, win_rate: f64, interval: [f64; 2], move_limit: u32, wins_by_limit: Vec<u64>, best_5_percent_moves: Option<u32>, moves_played: u64, shuffles: u64, losses_by_progress: [u64; 10], quickest_win: Option<Notable>, nearest_loss: Option<Notable> });
const _: fn(Report, &Report) -> Result<Report> = Report::merge;
const _: fn(&Report, f64) -> Option<u32> = Report::limit_for;

implements!(Settled: AutoTraits, Clone, Debug, Serialize);
const _: fn(&Settled) -> &Grid = Settled::grid;
const _: fn(&Settled, Cell) -> bool = Settled::is_vacant;
const _: fn(&Settled) -> usize = Settled::cleared;

implements!(Special: AutoTraits, Clone, Copy, Debug, Eq, PartialEq);
const _: Special = Special::Row;
const _: Special = Special::Column;
const _: Special = Special::Bomb;
const _: Special = Special::ColorBomb;

implements!(Square: AutoTraits, Clone, Copy, Debug, Default, Display, Eq, PartialEq);
has_fields!(Square { color: u8, special: Option<Special>, blocker: u8, jelly: u8 });

implements!(Swap: AutoTraits, Clone, Copy, Debug, Eq, PartialEq, Serialize);
has_fields!(Swap { length: usize, swap: [Cell; 2], run: [Cell; 2] });

implements!(Turn: AutoTraits, Clone, Copy, Debug, Eq, PartialEq, Serialize);
has_fields!(Turn { swap: [Cell; 2], cleared: u64, waves: u32, points: u64, shuffled: bool });

implements!(Wave: AutoTraits, Clone, Debug);
has_fields!(Wave { runs: Vec<Cell>, after: Settled });

const _: fn(&Grid, usize, &Control) -> Result<Vec<Swap>> = best_swaps;

const _: fn(&Grid, &Control) -> Result<Vec<Move>> = moves;

const _: fn(&Grid, &Control) -> Result<Settled> = settle;

const _: fn(&Grid) -> Result<Wave> = wave;
