//! The Walks tab.

use serde::Deserialize;
use serde_json::json;
use tilewise::GridReader;
use tilewise::render::shades;
use tilewise::walks::{Count, Counter};

use crate::{Answer, Board, read, shown, within};

#[derive(Deserialize)]
pub struct Walks {
    #[serde(flatten)]
    board: Board,
    letters: Vec<String>,
    /// How many letters have been walked, or 0 for the heat map of the whole string.
    step: usize,
}

impl Walks {
    pub fn answer(self) -> Answer {
        let (grid, control) = (read(&self.board.grid, GridReader::new())?, within(3));
        let counter = Counter::new().geometry(self.board.geometry()?);
        let prefix = |letters: usize| self.letters[..letters.min(self.letters.len())].concat();
        let whole = self.letters.concat();
        let (cells, before) = match self.step {
            0 => (counter.heatmap(&grid, &whole, &control)?, Vec::new()),
            1 => (counter.endings(&grid, &prefix(1), &control)?, Vec::new()),
            step => (
                counter.endings(&grid, &prefix(step), &control)?,
                counter.endings(&grid, &prefix(step - 1), &control)?,
            ),
        };
        let count = counter.count(&grid, &[whole], &control)?.remove(0);
        if !count.is_complete() {
            return Err("counting takes too long for this page".into());
        }
        let texts = |counts: &[Count]| counts.iter().map(Count::to_string).collect::<Vec<_>>();
        Ok(json!({
            "grid": shown(&grid), "count": count.to_string(),
            "cells": texts(&cells), "shades": shades(&cells), "before": texts(&before),
        }))
    }
}
