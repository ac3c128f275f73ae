//! The public names of `tilewise::words`.

use std::fmt::Debug;
use std::io::{Read, Write};
use std::path::Path;
use std::str::FromStr;

use serde::Serialize;
use tilewise::words::{Dictionary, Order, Rules, Scorer, Solution, Solver, Word};
use tilewise::{Cell, Control, Encoding, Error, Folding, Geometry, Grid, GridReader, Result, Tile};

use super::AutoTraits;

implements!(Dictionary: AutoTraits, Clone, Debug);
const _: fn() -> Dictionary = Dictionary::english;
const _: fn() -> Dictionary = Dictionary::offensive_english;
fn dictionary_from_words(words: impl IntoIterator<Item: AsRef<str>>) -> Result<Dictionary> {
    Dictionary::from_words(words)
}
fn dictionary_parse(text: impl Into<String>) -> Result<Dictionary> {
    Dictionary::parse(text)
}
fn dictionary_load(path: impl AsRef<Path>) -> Result<Dictionary> {
    Dictionary::load(path)
}
const _: fn(&Dictionary, Folding) -> Result<Dictionary> = Dictionary::folding;
const _: fn(&Dictionary, &Dictionary) -> Dictionary = Dictionary::without;
fn dictionary_entries(this: &Dictionary) -> impl ExactSizeIterator<Item = &str> {
    Dictionary::entries(this)
}
const _: fn(&Dictionary) -> &[String] = Dictionary::notes;

implements!(Order: AutoTraits, Clone, Copy, Debug, Default, Eq, FromStr<Err = Error>, PartialEq);
const _: Order = Order::Length;
const _: Order = Order::Points;
const _: Order = Order::Alpha;

implements!(Rules: AutoTraits, Clone, Debug, Default, Eq, PartialEq);
fn rules_presets() -> impl Iterator<Item = &'static str> {
    Rules::presets()
}
const _: fn(&str) -> Result<Rules> = Rules::preset;
const _: fn(&str) -> Result<Rules> = Rules::parse;
fn rules_load(path: impl AsRef<Path>) -> Result<Rules> {
    Rules::load(path)
}
const _: fn(Rules, usize) -> Rules = Rules::min_length;
const _: fn(Rules, bool) -> Rules = Rules::reuse;
const _: for<'a> fn(&Rules, Tile<'a>) -> &'a str = Rules::spelling;

implements!(Scorer: AutoTraits, Debug);
fn scorer_score_all(
    this: &Scorer,
    boards: &[impl AsRef<str> + Sync],
    reader: GridReader,
    control: &Control,
) -> Result<Vec<u64>> {
    Scorer::score_all(this, boards, reader, control)
}
fn scorer_score_lines(
    this: &Scorer,
    input: impl Read,
    encoding: Encoding,
    reader: GridReader,
    output: impl Write,
    control: &Control,
) -> Result<()> {
    Scorer::score_lines(this, input, encoding, reader, output, control)
}
const _: fn(&Solver) -> Result<Scorer> = Scorer::new;
const _: fn(&Scorer, &Grid, &Control) -> Result<u64> = Scorer::score;
const _: fn(&Scorer, &Grid, &Control) -> Result<Solution> = Scorer::solve;

implements!(Solution: AutoTraits, Clone, Debug, Serialize);
const _: fn(&Solution) -> u64 = Solution::score;
const _: fn(&Solution) -> usize = Solution::count;
const _: fn(&Solution) -> bool = Solution::is_complete;
const _: fn(&Solution) -> Option<Word<'_>> = Solution::longest;
const _: fn(&Solution, Order) -> Vec<Word<'_>> = Solution::words;
const _: for<'s> fn(&'s Solution, &str) -> Option<Word<'s>> = Solution::word;

implements!(Solver: AutoTraits, Clone, Debug);
const _: fn(Dictionary, Rules) -> Solver = Solver::new;
const _: fn(Solver, Geometry) -> Solver = Solver::geometry;
const _: fn(&Solver) -> &Rules = Solver::rules;
const _: fn(&Solver, &Grid, &Control) -> Result<Solution> = Solver::solve;
const _: fn(&Solver, &Grid, &Solution, &Control) -> Result<Vec<usize>> = Solver::tile_uses;
const _: fn(&Solver, &Grid, &Solution, Cell, &Control) -> Result<Solution> = Solver::through;

implements!(Word<'static>: AutoTraits, Clone, Copy, Debug, Serialize);
fn word_text<'a>(this: Word<'a>) -> &'a str {
    Word::text(this)
}
fn word_length<'a>(this: Word<'a>) -> usize {
    Word::length(this)
}
fn word_points<'a>(this: Word<'a>) -> u64 {
    Word::points(this)
}
fn word_path<'a>(this: Word<'a>) -> Vec<Cell> {
    Word::path(this)
}
