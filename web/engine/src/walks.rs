//! The Walks tab.

use serde::{Deserialize, Serialize};
use tilewise::render::shades;
use tilewise::walks;
use tilewise_requests::Count;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::error::{Result, Thrown};
use crate::grid::{GridView, check_drawable_letters};

#[derive(Deserialize, Tsify)]
pub struct WalksQuestion {
    #[serde(flatten)]
    request: Count,
    /// The string to spell.
    letters: Vec<String>,
    /// How many of the letters have been walked, or 0 for the heat map of the whole string.
    step: usize,
}

/// Counts are strings, since they may have any size.
#[derive(Serialize, Tsify)]
pub struct WalksView {
    grid: GridView,
    /// The walks of the whole string.
    count: String,
    /// For each cell, the walks through it or, at a step, those that end on it.
    cells: Vec<String>,
    /// How dark to draw each cell, from 0 to 1.
    shades: Vec<f64>,
    /// For each cell, the walks that ended on it at the step before, if there was one.
    before: Vec<String>,
}

#[wasm_bindgen]
impl Engine {
    /// The walks that spell a string, or a beginning of it.
    pub fn walks(&self, question: Ts<WalksQuestion>) -> Result<Ts<WalksView>> {
        let WalksQuestion { mut request, letters, step } = question.to_rust()?;
        check_drawable_letters(&request.grid)?;
        let step = step.min(letters.len());
        // After the whole string come the beginnings of this step and of the one before.
        let beginnings = (1..=step).rev().take(2).map(|length| letters[..length].concat());
        request.strings = [letters.concat()].into_iter().chain(beginnings).collect();
        request.heatmap = step == 0;
        request.endings = step > 0;

        let context = self.context(3);
        let answer = request.run(&context)?;
        if !answer.is_complete() {
            return Err(Thrown::new("counting takes too long for this page"));
        }
        let mut maps = Vec::new();
        for string in answer.strings(&context).skip(usize::from(step > 0)) {
            let string = string?;
            maps.push(string.heatmap.or(string.endings).unwrap_or_default());
        }
        let view = WalksView {
            grid: GridView::new(&answer.grid).moves(answer.geometry().moves()),
            count: answer.counts[0].to_string(),
            cells: texts(&maps[0]),
            shades: shades(&maps[0]),
            before: maps.get(1).map(|counts| texts(counts)).unwrap_or_default(),
        };
        Ok(view.into_ts()?)
    }
}

fn texts(counts: &[walks::Count]) -> Vec<String> {
    counts.iter().map(ToString::to_string).collect()
}
