//! Finding words, checking paths, and making boards.

use std::rc::Rc;

use tilewise::search::Ranked;
use tilewise::words::Puzzle;
use tilewise::{Cell, Error, Result};
use tilewise_requests::{CheckReport, Generate, OpenPuzzle, Optimize, ProgressReport, Solve};
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::call::{Call, to_json};
use crate::host::Thrown;

#[wasm_bindgen]
extern "C" {
    /// Is told of a search's progress while the search goes on.
    #[wasm_bindgen(typescript_type = "{ tell(json: string): void }")]
    pub type Listener;

    #[wasm_bindgen(method, catch)]
    fn tell(this: &Listener, json: &str) -> Result<(), JsValue>;
}

fn wants_everyday(call: &mut Call) -> Result<bool> {
    Ok(call.take("everyday")?.unwrap_or_default())
}

#[wasm_bindgen]
impl Engine {
    /// The words on a grid. With `through`, only those that can use that cell.
    pub fn solve(&self, request: &str) -> Result<String, Thrown> {
        self.answer(request, |mut call| {
            let through: Option<Cell> = call.take("through")?;
            let wants_everyday = wants_everyday(&mut call)?;
            let request: Solve = call.request()?;
            let index = self.words.index(&request.word_options, wants_everyday, &call.context)?;
            let mut answer = request.run_with(Some(&index), &call.context)?;
            if let Some(cell) = through {
                answer.solution = answer.words_through(cell, &call.context)?;
            }
            to_json(&answer.report())
        })
    }

    /// The word that `path` spells, or the reason why it spells none.
    pub fn check(&self, request: &str) -> Result<String, Thrown> {
        self.answer(request, |mut call| {
            let path: Vec<Cell> = call.require("path")?;
            to_json(&CheckReport::new(&*self.puzzle(&mut call)?, &path))
        })
    }

    /// What is left once some words are `found`, and a hint that shows `reveal` tiles.
    pub fn hint(&self, request: &str) -> Result<String, Thrown> {
        self.answer(request, |mut call| {
            let found: Vec<String> = call.require("found")?;
            let reveal = call.take("reveal")?.unwrap_or(1);
            let puzzle = self.puzzle(&mut call)?;
            to_json(&ProgressReport::new(&puzzle, &found, reveal, &call.context)?)
        })
    }

    /// Boards that meet the request. With `diceOfSize`, English ones come from dice, if some fit.
    pub fn generate(&self, request: &str) -> Result<String, Thrown> {
        self.answer(request, |mut call| {
            let wants_dice = call.take("diceOfSize")?.unwrap_or_default();
            let wants_everyday = wants_everyday(&mut call)?;
            let mut request: Generate = call.request()?;
            self.words.put_in(&mut request.plan.word_options, wants_everyday)?;
            if wants_dice && self.words.is_english() {
                request.plan.use_dice_of_size();
            }
            let answer = request.run(&call.context)?;
            let mut boards = Vec::new();
            answer.each_report(|report| {
                boards.push(to_json(&report)?);
                Ok(true)
            })?;
            if boards.is_empty() && !answer.batch.is_complete() {
                let hardest = answer.batch.hardest().unwrap_or_default();
                let cause =
                    format!("no board turned up in time; the hardest to meet was {hardest}");
                return Err(Error::input(cause));
            }
            Ok(format!("[{}]", boards.join(",")))
        })
    }

    /// The best boards. The `listener` is told each that beats all before it; if it throws, the search ends.
    pub fn optimize(&self, request: &str, listener: &Listener) -> Result<String, Thrown> {
        self.answer(request, |mut call| {
            let wants_everyday = wants_everyday(&mut call)?;
            let mut request: Optimize = call.request()?;
            self.words.put_in(&mut request.plan.word_options, wants_everyday)?;
            let control = &call.context.control;
            let answer = request.run(&call.context, |best: &Ranked| {
                if !to_json(best).is_ok_and(|json| listener.tell(&json).is_ok()) {
                    control.cancel();
                }
            })?;
            to_json(&answer.ranking)
        })
    }
}

impl Engine {
    fn puzzle(&self, call: &mut Call) -> Result<Rc<Puzzle>> {
        self.words.puzzle.get_or_make(call.cache_key()?, || {
            let wants_everyday = wants_everyday(call)?;
            let OpenPuzzle { grid, word_options } = call.request()?;
            self.words
                .index(&word_options, wants_everyday, &call.context)?
                .puzzle(grid, &call.context)
        })
    }
}
