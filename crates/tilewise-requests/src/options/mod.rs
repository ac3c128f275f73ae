//! Options that several jobs take.

pub(crate) mod built_in;
mod geometry;
mod grid;
mod language;
mod plan;
mod source;
mod word_list;
mod words;

pub use geometry::GeometryOptions;
pub use grid::{GridInput, GridOptions, Row, grid_reader};
pub use language::LanguageOptions;
pub use plan::PlanOptions;
pub(crate) use source::blame;
pub use source::{Named, PresetKind, Source};
pub use word_list::{ListRole, WordList};
pub use words::WordOptions;

/// For `#[serde(with)]`: a value of the library travels as the text that users type for it.
pub(crate) type AsText = serde_with::As<serde_with::DisplayFromStr>;
/// The same as [`AsText`], for an `Option`.
pub(crate) type AsOptionalText = serde_with::As<Option<serde_with::DisplayFromStr>>;

/// The library's types, as they are in a request's JSON.
#[cfg(feature = "typescript")]
#[wasm_bindgen::prelude::wasm_bindgen(typescript_custom_section)]
const LIBRARY_TYPES: &str = "
export type Cell = [row: number, column: number];
export type Bot = string;
export type Moves = string;
export type NonZeroU64 = number;
export type Objective = string;
export type Order = string;
export type Problem = string;
export type Size = string;
export type Wrap = string;
";
