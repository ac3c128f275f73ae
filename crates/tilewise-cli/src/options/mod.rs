//! Flags that several commands share. Each group turns itself into the options of a request.

mod general;
mod geometry;
mod grid;
mod plan;
mod print;
mod puzzle;
mod words;

pub use general::{GeneralFlags, parse_seconds};
pub use geometry::{GeometryFlags, refuse_spaced_wrap};
pub use grid::{GridFlags, grid_or_file};
pub use plan::PlanFlags;
pub use print::PrintFlags;
pub use puzzle::PuzzleFlags;
pub use words::{BlockFlags, CommonFlag, LanguageFlags, WordFlags, list_in};

/// The names that a flag takes, for its help: "a, b or c".
pub fn one_of(names: &[String]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// How the user sets an option of the library to a value, such as `--size 1x5`.
pub fn as_flag(option: &str, value: &str) -> String {
    let flag = format!("--{}", option.replace('_', "-"));
    match option {
        _ if value == tilewise::reading::SWITCH_ON => flag,
        // `--wrap` may stand alone, so its value needs the equals sign.
        "wrap" => format!("{flag}={value}"),
        _ => format!("{flag} {value}"),
    }
}
