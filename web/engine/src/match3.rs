//! Swaps on a grid of any tiles, and playtests.

use tilewise::{Result, match3};
use tilewise_requests::{BestSwaps, GridOptions, ListMoves, Playtest, PlaytestReport};
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::call::to_json;
use crate::host::Thrown;

#[derive(serde::Serialize)]
struct PlaytestWithChart<'a> {
    #[serde(flatten)]
    report: &'a PlaytestReport,
    svg: String,
}

#[wasm_bindgen]
impl Engine {
    /// The swap that leaves the longest run.
    #[wasm_bindgen(js_name = bestSwap)]
    pub fn best_swap(&self, request: &str) -> Result<String, Thrown> {
        self.answer(request, |mut call| {
            to_json(&call.request::<BestSwaps>()?.run(&call.context)?.report())
        })
    }

    /// Every swap that makes a match.
    pub fn moves(&self, request: &str) -> Result<String, Thrown> {
        self.answer(request, |mut call| {
            to_json(&call.request::<ListMoves>()?.run(&call.context)?.report().moves)
        })
    }

    /// Plays `swap`, if there is one, on a grid that has no level.
    #[wasm_bindgen(js_name = playFreely)]
    pub fn play_freely(&self, request: &str) -> Result<String, Thrown> {
        self.answer(request, |mut call| {
            let swap = call.take("swap")?;
            let grid = call.request::<GridOptions>()?.read_symbols(&call.context)?;
            to_json(&match3::play_freely(&grid, swap, call.context.pick_seed())?)
        })
    }

    /// How often a bot wins a level.
    pub fn playtest(&self, request: &str) -> Result<String, Thrown> {
        self.answer(request, |mut call| {
            let answer = call.request::<Playtest>()?.run(&call.context)?;
            to_json(&PlaytestWithChart { report: &answer.report, svg: answer.svg() })
        })
    }
}
