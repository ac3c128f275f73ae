//! What the npm package calls.
//!
//! Each method of [`Engine`] takes a request of `tilewise-requests` as JSON, and returns the JSON of
//! its answer. It throws a string for a fault in the input, so anything else that is thrown is a trap.

mod call;
mod game;
mod grids;
mod host;
mod match3;
mod word_list;
mod word_search;
mod words;

use tilewise::contest::Problem;
use wasm_bindgen::prelude::*;

use self::host::{JsHost, Thrown};
use self::word_list::WordsInUse;

/// The engine, with its word list.
#[wasm_bindgen]
pub struct Engine {
    host: JsHost,
    words: WordsInUse,
}

#[wasm_bindgen]
impl Engine {
    /// `option_names` is a JSON object: what messages call each option that the user can set. Without
    /// it they name every option as the package does.
    #[wasm_bindgen(constructor)]
    pub fn new(option_names: Option<String>) -> Result<Self, Thrown> {
        let names = option_names.map(|json| serde_json::from_str(&json)).transpose();
        let names = names.map_err(|error| error.to_string())?;
        Ok(Self { host: JsHost::new(names), words: WordsInUse::default() })
    }

    /// The notes on the input since the last call.
    #[wasm_bindgen(js_name = takeNotes)]
    pub fn take_notes(&self) -> Vec<String> {
        self.host.take_notes()
    }

    /// The judge's output for a contest input. A note says if the statement forbids that input.
    pub fn contest(&self, request: &str) -> Result<String, Thrown> {
        self.answer(request, |mut call| {
            let problem: Problem = call.require::<String>("problem")?.parse()?;
            let input: String = call.require("input")?;
            let output = problem.solve(&input)?;
            // Text that is typed into a box seldom has its last line break.
            if let Err(fault) = problem.validate(&format!("{}\n", input.trim_end())) {
                call.context.host.note(format!("the statement does not allow this input: {fault}"));
            }
            call::to_json(&output)
        })
    }
}

/// For each option that takes a name, the names that the engine knows, as JSON. The build writes
/// them to a file, so that the page has its menus before the engine has loaded.
#[wasm_bindgen]
pub fn choices() -> String {
    serde_json::to_string(tilewise_requests::choices::all()).expect("names are valid JSON")
}
