//! Word searches, and their pages to print.

use tilewise::render::{Paper, Printout};
use tilewise::words::Dictionary;
use tilewise::wordsearch::WordSearch;
use tilewise::{Error, Result};
use tilewise_requests::MakeWordSearches;
use wasm_bindgen::prelude::*;

use crate::Engine;
use crate::call::to_json;
use crate::host::Thrown;
use crate::word_list::put_in_block_list;

#[derive(serde::Serialize)]
struct WordSearchReport<'a> {
    #[serde(flatten)]
    puzzle: &'a WordSearch,
    /// Rows of the letters as they are shown, with null for a hole.
    letters: Vec<Vec<Option<String>>>,
    html: String,
}

#[wasm_bindgen]
impl Engine {
    /// One word search, with its pages under `title` for `paper`.
    #[wasm_bindgen(js_name = wordSearch)]
    pub fn word_search(&self, request: &str) -> Result<String, Thrown> {
        self.answer(request, |mut call| {
            let title: Option<String> = call.take("title")?;
            let paper: Option<String> = call.take("paper")?;
            let paper: Paper = paper.map_or(Ok(Paper::default()), |name| name.parse())?;
            let is_lowercase = call.take("lowercase")?.unwrap_or_default();
            let mut request: MakeWordSearches = call.request()?;
            put_in_block_list(&mut request.word_options, Dictionary::offensive_english_extended);

            let puzzles = request.run(&call.context)?.puzzles;
            let puzzle = puzzles.first().ok_or_else(|| Error::input("count is at least 1"))?;
            let mut printout = Printout::of_word_searches(&puzzles[..1], is_lowercase);
            if let Some(title) = title {
                printout = printout.title(title);
            }
            let grid = puzzle.grid();
            let letters: Vec<_> =
                grid.cells().map(|cell| puzzle.letter(cell, is_lowercase)).collect();
            to_json(&WordSearchReport {
                puzzle,
                letters: letters.chunks(grid.size().columns()).map(<[_]>::to_vec).collect(),
                html: printout.to_html(paper),
            })
        })
    }
}
