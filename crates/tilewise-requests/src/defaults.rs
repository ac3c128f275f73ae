//! The defaults that are not simply "off", "none" or an enum's own.

use std::time::Duration;

/// The preset of rules.
pub const RULES: &str = "boggle";
/// The tiles of a word that a hint shows.
pub const REVEALED_TILES: usize = 1;
/// The boards that `generate` makes, and the puzzles that `wordsearch` does.
pub const GENERATED_BOARDS: usize = 1;
/// The boards that `optimize` lists.
pub const OPTIMIZED_BOARDS: usize = 10;
/// The games of a playtest.
pub const GAMES: u64 = 1000;
/// The games of each level in a comparison, which must tell small differences from chance.
pub const COMPARED_GAMES: u64 = 10_000;
/// The tasks that are timed to estimate a proof.
pub const SAMPLED_TASKS: u64 = 100;

/// The time limit of work that a hard input could keep from ever ending: `solve`, `generate`,
/// `wordsearch`, a puzzle's hints, `match3 moves`, and `count` without reuse.
pub const TIME_LIMIT: Duration = Duration::from_secs(60);
/// The time limit of `optimize`, unless it has a number of runs to end it.
pub const OPTIMIZE_TIME_LIMIT: Duration = Duration::from_secs(10);
