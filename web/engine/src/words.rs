//! The Words tab.

use serde::Deserialize;
use serde_json::json;
use tilewise::search::{Dice, Generator, Optimizer, Plan, Ranked};
use tilewise::words::{Dictionary, Order, Rules, Scorer, Solver, Word};
use tilewise::{Cell, Geometry, GridReader};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Answer, Board, read, shown, within};

/// The most words that the page lists.
const LISTED: usize = 3000;

#[wasm_bindgen]
extern "C" {
    /// Sends the page a result on the way, while the worker is still busy.
    #[wasm_bindgen(js_name = postMessage)]
    fn post(json: &str);
}

/// The word list in use.
pub struct Words {
    list: Dictionary,
    is_english: bool,
    /// An index of it, kept while the rules and the geometry stay, so that each key costs little.
    index: Option<((String, Geometry), Scorer)>,
}

impl Words {
    pub fn new(list: Dictionary, is_english: bool) -> Self {
        Self { list, is_english, index: None }
    }

    fn scorer(&mut self, game: &Game) -> tilewise::Result<&Scorer> {
        let key = (game.rules.clone(), game.board.geometry()?);
        let index = match self.index.take().filter(|(known, _)| *known == key) {
            Some(index) => index,
            None => (key, Scorer::new(&game.solver(self)?)?),
        };
        Ok(&self.index.insert(index).1)
    }
}

#[derive(Deserialize)]
struct Game {
    #[serde(flatten)]
    board: Board,
    rules: String,
}

impl Game {
    fn solver(&self, words: &Words) -> tilewise::Result<Solver> {
        Ok(Solver::new(words.list.clone(), Rules::preset(&self.rules)?)
            .geometry(self.board.geometry()?))
    }

    /// Boards of the same size as this one, that hold the `hidden` word.
    fn plan(&self, words: &Words, hidden: &str) -> Result<Plan, Box<dyn std::error::Error>> {
        let plan =
            Plan::new(self.solver(words)?).size(read(&self.board.grid, GridReader::new())?.size());
        Ok(hidden.split([' ', ',']).filter(|word| !word.is_empty()).fold(plan, Plan::require))
    }
}

#[derive(Deserialize)]
pub struct Solve {
    #[serde(flatten)]
    game: Game,
    through: Option<Cell>,
}

impl Solve {
    pub fn answer(self, words: &mut Words) -> Answer {
        let (grid, control) = (read(&self.game.board.grid, GridReader::new())?, within(2));
        let solver = self.game.solver(words)?;
        // Only the solver has a partial result for a board that takes too long.
        let all = words.scorer(&self.game)?.solve(&grid, &control);
        let all = all.or_else(|_| solver.solve(&grid, &within(1)))?;
        let chosen =
            self.through.map(|cell| solver.through(&grid, &all, cell, &within(2))).transpose()?;
        let chosen = chosen.as_ref().unwrap_or(&all);
        let words = chosen.words(Order::Length);
        let words = &words[..words.len().min(LISTED)];
        // Paths go as plain numbers, which cost the page least to read.
        let columns = grid.size().columns();
        let entry = |word: &Word| {
            let path =
                word.path().iter().map(|cell| cell.row * columns + cell.column).collect::<Vec<_>>();
            json!([word.text(), word.points(), path])
        };
        let group = |same: &[Word]| json!({ "length": same[0].length(), "words": same.iter().map(entry).collect::<Vec<_>>() });
        let groups: Vec<_> = words.chunk_by(|a, b| a.length() == b.length()).map(group).collect();
        Ok(json!({
            "grid": shown(&grid), "score": all.score(), "count": all.count(), "complete": all.is_complete(),
            "chosen": chosen.count(), "listed": words.len(), "groups": groups,
        }))
    }
}

#[derive(Deserialize)]
pub struct Generate {
    #[serde(flatten)]
    game: Game,
    words: Option<(u64, u64)>,
    hidden: String,
    seed: u64,
}

impl Generate {
    pub fn answer(self, words: &Words) -> Answer {
        let size = read(&self.game.board.grid, GridReader::new())?.size();
        let mut sets = ["modern", "big", "super-big"].into_iter().flat_map(Dice::preset);
        let dice =
            sets.find(|dice| self.words.is_none() && words.is_english && dice.size() == Some(size));
        let plan = dice.into_iter().fold(self.game.plan(words, &self.hidden)?, Plan::dice);
        let (least, most) = self.words.unwrap_or((0, u64::MAX));
        let batch = Generator::new(plan).words(least..=most).seed(self.seed).run(&within(8))?;
        let board = batch.boards().next().map(|board| board.to_string().into());
        board.ok_or_else(|| {
            format!(
                "no board turned up in time; the hardest to meet was {}",
                batch.hardest().unwrap_or_default()
            )
            .into()
        })
    }
}

#[derive(Deserialize)]
pub struct Improve {
    #[serde(flatten)]
    game: Game,
    hidden: String,
    seed: u64,
}

impl Improve {
    /// Posts each board that beats the one given. The page ends it by ending the worker.
    pub fn answer(self, words: &Words) -> Answer {
        let grid = read(&self.game.board.grid, GridReader::new())?;
        let score = self.game.solver(words)?.solve(&grid, &within(2))?.score();
        let optimizer = Optimizer::new(self.game.plan(words, &self.hidden)?).top(1).seed(self.seed);
        let on_best = |best: &Ranked| {
            if best.score > score {
                post(&best.board.to_string());
            }
        };
        optimizer.run_with(on_best, &within(600))?;
        Ok(().into())
    }
}
