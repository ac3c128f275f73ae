//! The requests and answers that the command, the Python package and the page share.
//!
//! This crate serves those front ends, and promises no stable API. Programs use `tilewise`.
//!
//! A front end fills in a request, runs it in a [`Context`], and shows the answer. The defaults,
//! the checks and the notes are all here, so that the front ends cannot drift apart.
//!
//! ```
//! use tilewise_requests::{Context, Notes, Solve};
//!
//! let request: Solve = serde_json::from_str(r#"{"grid": "Puzzle 1:\nca\nts", "min_length": 4}"#)?;
//! let notes = Notes::default();
//! let answer = request.run(&Context::new(&notes))?;
//! assert!(answer.solution.word("cats").is_some() && answer.solution.word("cat").is_none());
//! assert_eq!(notes.take(), ["line 1 was taken for a title: \"Puzzle 1:\""]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Where | Holds |
//! |---|---|
//! | `jobs/` | A file for each job: its request, its answer, and the answer's JSON, called its report |
//! | `options/` | Options that several jobs take, and how they become the engine's types |
//! | [`Context`], [`Host`] | What every job takes, and what only a front end can do |
//! | [`defaults`], [`choices`] | Values and names that front ends also show |
//!
//! A request is flat when serialized, and every key may be left out.

pub mod choices;
mod context;
pub mod defaults;
mod jobs;
mod options;

pub use context::{Context, Host, Notes, thread_count, time_limit};
pub use jobs::*;
pub use options::*;

/// The licences of Tilewise, of its word list, and of the libraries in any of its front ends.
pub const NOTICES: &str = include_str!("../NOTICES.txt");

/// Returns an input error, worded as `format!` would.
macro_rules! refuse {
    ($($cause:tt)+) => {
        return Err(tilewise::Error::input(format!($($cause)+)))
    };
}
use refuse;
