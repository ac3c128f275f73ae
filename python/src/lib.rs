//! `tilewise._core`, the native part of the Python package.
//!
//! A job takes a request as a dict, runs it in a [`context::Context`], and returns its report as a
//! dict. The Python modules turn keywords into the first, and the second into plain classes.

mod code_array;
mod context;
mod episodes;
mod errors;
mod files;
mod game;
mod grids;
mod levels;
mod puzzles;
mod request;
mod scorer;
mod search;
mod tile_codes;
mod words;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use super::context::Context;
    #[pymodule_export]
    use super::episodes::Episodes;
    #[pymodule_export]
    use super::files::{read_file, read_named};
    #[pymodule_export]
    use super::game::{Game, Replay};
    #[pymodule_export]
    use super::grids::{best_swaps, count, draw, moves, parse_size, settle};
    #[pymodule_export]
    use super::levels::{
        Level, calibrate, chart, difference, find_level, limit_for, merge_reports, playtest,
        summary,
    };
    #[pymodule_export]
    use super::puzzles::{Puzzle, print_boards, print_word_searches, puzzles, word_searches};
    #[pymodule_export]
    use super::request::{choices, defaults};
    #[pymodule_export]
    use super::scorer::Scorer;
    #[pymodule_export]
    use super::search::{Optimizer, Proof, Prover, generate, optimize, prove};
    #[pymodule_export]
    use super::tile_codes::letters_of;
    #[pymodule_export]
    use super::words::{Dictionary, solve};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const TIME_LIMIT: u64 = tilewise_requests::defaults::TIME_LIMIT.as_secs();
}
