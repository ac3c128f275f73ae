//! Reading a grid to draw it, and counting its walks.

use serde::Serialize;
use tilewise::render::shades;
use tilewise::{Result, Tile};
use tilewise_requests::{Count, CountReport, OpenPuzzle};
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::call::to_json;
use crate::host::Thrown;

#[derive(Serialize)]
struct GridReport<'a> {
    board: String,
    /// A hole is null.
    rows: Vec<&'a [Option<TileReport<'a>>]>,
    q_is_qu: bool,
    shifts_odd_rows: bool,
}

#[derive(Serialize)]
struct TileReport<'a> {
    /// As the `/` form has it.
    written: String,
    /// As a person should see it.
    label: &'a str,
    multiplier: Option<String>,
}

#[derive(Serialize)]
struct WalksReport<'a> {
    #[serde(flatten)]
    counts: CountReport<'a>,
    /// How dark to draw each cell of the heat map, or else of the endings, in reading order.
    #[serde(skip_serializing_if = "Option::is_none")]
    shades: Option<Vec<f64>>,
}

#[wasm_bindgen]
impl Engine {
    /// The tiles of a grid of letters or, with `symbols`, of a match-3 grid.
    #[wasm_bindgen(js_name = readGrid)]
    pub fn read_grid(&self, request: &str) -> Result<String, Thrown> {
        self.answer(request, |mut call| {
            let has_symbols: bool = call.take("symbols")?.unwrap_or_default();
            let OpenPuzzle { grid, word_options } = call.request()?;
            let context = &call.context;
            let grid =
                if has_symbols { grid.read_symbols(context)? } else { grid.read_letters(context)? };
            let q_is_qu = !has_symbols && word_options.rules.rules(context)?.q_is_qu();
            let tiles: Vec<_> = grid
                .cells()
                .map(|cell| grid.tile(cell).map(|tile| report(tile, q_is_qu)))
                .collect();
            to_json(&GridReport {
                board: grid.to_string(),
                rows: tiles.chunks(grid.size().columns()).collect(),
                q_is_qu,
                shifts_odd_rows: word_options.geometry.moves.shifts_odd_rows(),
            })
        })
    }

    /// The walks of each of the request's strings.
    pub fn count(&self, request: &str) -> Result<String, Thrown> {
        self.answer(request, |mut call| {
            let answer = call.request::<Count>()?.run(&call.context)?;
            let mut reports = Vec::new();
            for string in answer.strings(&call.context) {
                let string = string?;
                let map = string.heatmap.as_ref().or(string.endings.as_ref());
                let shades = map.map(|counts| shades(counts));
                reports.push(WalksReport { counts: answer.report(string), shades });
            }
            to_json(&reports)
        })
    }
}

fn report(tile: Tile, q_is_qu: bool) -> TileReport {
    TileReport {
        written: tile.to_string(),
        label: tile.label(q_is_qu),
        multiplier: tile.multiplier().map(|multiplier| multiplier.to_string()),
    }
}
