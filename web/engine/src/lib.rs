//! What the page's worker calls.
//!
//! Each method of [`Engine`] runs requests of `tilewise-requests`, and returns what the page draws
//! of their answers. The TypeScript types of the questions and the answers are generated from here.

mod candy;
mod error;
mod grid;
mod walks;
mod words;

use std::time::Duration;

use tilewise::words::Dictionary;
use tilewise_requests::{Context, Notes, SolveContest};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use self::error::Result;
use self::words::WordsInUse;

/// The engine, with its word list.
#[wasm_bindgen]
pub struct Engine {
    words: WordsInUse,
    notes: Notes,
    next_seed: std::cell::Cell<u64>,
}

#[wasm_bindgen]
impl Engine {
    /// WebAssembly has no random numbers of its own, so the page gives the first `seed`.
    #[wasm_bindgen(constructor)]
    pub fn new(english: String, seed: u32) -> Result<Self> {
        Ok(Self {
            words: WordsInUse::new(Dictionary::parse(english)?),
            notes: Notes::default(),
            next_seed: u64::from(seed).into(),
        })
    }

    /// The notes on the input since the last call.
    #[wasm_bindgen(js_name = takeNotes)]
    pub fn take_notes(&self) -> Vec<String> {
        self.notes.take()
    }

    /// The judge's output for a contest input.
    pub fn contest(&self, request: Ts<SolveContest>) -> Result<String> {
        Ok(request.to_rust()?.run(&Context::new(&self.notes))?)
    }
}

impl Engine {
    /// A context with a new seed, and a time limit that keeps the page from seeming dead.
    fn context(&self, seconds: u64) -> Context<'_> {
        let seed = self.next_seed.replace(self.next_seed.get() + 1);
        Context {
            time_limit: Some(Duration::from_secs(seconds)),
            seed: Some(seed),
            ..Context::new(&self.notes)
        }
    }
}

/// For each option that takes a name, the names that the engine knows, as JSON. The build writes
/// them to a file, so that the page has its menus before the engine has loaded.
#[wasm_bindgen]
pub fn choices() -> String {
    serde_json::to_string(tilewise_requests::choices::all()).expect("names are valid JSON")
}
