//! Generated and optimised boards, checked by the obvious path search.

mod dice;
mod generate;
mod optimize;

use std::collections::BTreeSet;

use crate::search::Plan;
use crate::testing::paths;
use crate::words::{Dictionary, Rules, Solver};
use crate::{Geometry, Grid};

/// A solver under which words of any length count.
fn plain_solver(words: impl IntoIterator<Item = impl AsRef<str>>) -> Solver {
    Solver::new(Dictionary::from_words(words).unwrap(), Rules::preset("plain").unwrap())
}

fn english_plan() -> Plan {
    Plan::new(Solver::new(Dictionary::english(), Rules::default()))
}

/// Those of `words` that have a path on `grid`.
fn words_on<'a>(grid: &Grid, geometry: Geometry, words: &'a BTreeSet<String>) -> Vec<&'a String> {
    words.iter().filter(|word| !paths(grid, geometry, false, word).is_empty()).collect()
}
