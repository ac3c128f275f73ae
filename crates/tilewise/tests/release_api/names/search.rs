//! The public names of `tilewise::search`.

use std::fmt::{Debug, Display};
use std::ops::RangeBounds;
use std::path::Path;
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tilewise::search::{
    Batch, Claim, Dice, Estimate, Finding, Generator, Objective, Optimizer, Plan, Proof, Prover,
    Ranked, Ranking, Shard,
};
use tilewise::words::{Dictionary, Solution, Solver};
use tilewise::{Control, Error, Grid, Result, Size};

use super::AutoTraits;

implements!(Batch: AutoTraits, Debug);
fn batch_boards(this: &Batch) -> impl ExactSizeIterator<Item = Grid> {
    Batch::boards(this)
}
fn batch_solutions(this: &Batch, control: &Control) -> impl Iterator<Item = Result<Solution>> {
    Batch::solutions(this, control)
}
const _: fn(&Batch) -> bool = Batch::is_complete;
const _: fn(&Batch) -> Option<&str> = Batch::hardest;

implements!(Claim: AutoTraits, Clone, Debug);
const _: fn(Solver, Size) -> Claim = Claim::new;
const _: fn(Claim, &str) -> Claim = Claim::alphabet;
const _: fn(&Claim, &Control) -> Result<u64> = Claim::best_known;

implements!(Dice: AutoTraits, Clone, Debug, Eq, PartialEq);
fn dice_presets() -> impl Iterator<Item = &'static str> {
    Dice::presets()
}
const _: fn(&str) -> Result<Dice> = Dice::preset;
const _: fn(&str) -> Result<Dice> = Dice::parse;
fn dice_load(path: impl AsRef<Path>) -> Result<Dice> {
    Dice::load(path)
}
const _: fn(&Dice) -> Option<Size> = Dice::size;

implements!(Estimate: AutoTraits, Clone, Debug, PartialEq, Serialize);
has_fields!(Estimate {
    complete: bool,
    tasks: u64,
    sampled: u64,
    cpu_seconds: f64,
    interval: [f64; 2]
});

implements!(Finding: AutoTraits, Clone, Debug, DeserializeOwned, Eq, PartialEq, Serialize);

implements!(Generator: AutoTraits, Clone, Debug);
const _: fn(Plan) -> Generator = Generator::new;
const _: fn(Generator, usize) -> Generator = Generator::count;
fn generator_words(this: Generator, range: impl RangeBounds<u64>) -> Generator {
    Generator::words(this, range)
}
fn generator_score(this: Generator, range: impl RangeBounds<u64>) -> Generator {
    Generator::score(this, range)
}
const _: fn(Generator, bool) -> Generator = Generator::all_tiles_used;
const _: fn(Generator, u64) -> Generator = Generator::seed;
const _: fn(&Generator, &Control) -> Result<Batch> = Generator::run;

implements!(Objective: AutoTraits, Clone, Copy, Debug, Default, Eq, FromStr<Err = Error>, PartialEq);
const _: Objective = Objective::Score;
const _: Objective = Objective::Words;

implements!(Optimizer: AutoTraits, Clone, Debug);
const _: fn(Plan) -> Optimizer = Optimizer::new;
const _: fn(Optimizer, Objective) -> Optimizer = Optimizer::maximize;
const _: fn(Optimizer, u64) -> Optimizer = Optimizer::target;
const _: fn(Optimizer, u64) -> Optimizer = Optimizer::runs;
const _: fn(Optimizer, u64) -> Optimizer = Optimizer::first_run;
const _: fn(Optimizer, usize) -> Optimizer = Optimizer::top;
const _: fn(Optimizer, u64) -> Optimizer = Optimizer::seed;
const _: fn(&Optimizer, &Control) -> Result<Ranking> = Optimizer::run;
fn optimizer_run_with(
    this: &Optimizer,
    on_best: impl Fn(&Ranked) + Sync,
    control: &Control,
) -> Result<Ranking> {
    Optimizer::run_with(this, on_best, control)
}
fn optimizer_merge(
    this: &Optimizer,
    boards: impl IntoIterator<Item = Ranked>,
) -> Result<Vec<Ranked>> {
    Optimizer::merge(this, boards)
}

implements!(Plan: AutoTraits, Clone, Debug);
const _: fn(Solver) -> Plan = Plan::new;
const _: fn(Plan, Size) -> Plan = Plan::size;
const _: fn(Plan, Grid) -> Plan = Plan::template;
const _: fn(Plan, Dice) -> Plan = Plan::dice;
const _: fn(Plan, &str) -> Plan = Plan::alphabet;
fn plan_require(this: Plan, word: impl Into<String>) -> Plan {
    Plan::require(this, word)
}
const _: fn(Plan, Dictionary) -> Plan = Plan::block;

implements!(Proof: AutoTraits, Debug, Serialize);
const _: fn(&Prover, Shard) -> Proof = Proof::new;
fn proof_open(prover: &Prover, shard: Shard, folder: impl AsRef<Path>) -> Result<Proof> {
    Proof::open(prover, shard, folder)
}
fn proof_merge(folders: &[impl AsRef<Path>]) -> Result<Proof> {
    Proof::merge(folders)
}
fn proof_saved_at_least(folder: impl AsRef<Path>) -> Result<Option<u64>> {
    Proof::saved_at_least(folder)
}
const _: fn(&mut Proof, Finding) -> Result<()> = Proof::add;
const _: fn(&mut Proof) -> Result<()> = Proof::flush;
const _: fn(&Proof, &Prover) -> Result<()> = Proof::check;
const _: fn(&Proof) -> u64 = Proof::tasks;
const _: fn(&Proof) -> u64 = Proof::tasks_done;
const _: fn(&Proof) -> Vec<u64> = Proof::pending;
const _: fn(&Proof) -> bool = Proof::is_complete;
const _: fn(&Proof) -> Size = Proof::size;
const _: fn(&Proof) -> &str = Proof::alphabet;
const _: fn(&Proof) -> u64 = Proof::at_least;
const _: fn(&Proof) -> Vec<Ranked> = Proof::boards;

implements!(Prover: AutoTraits, Debug);
const _: fn(&Claim, u64) -> Result<Prover> = Prover::new;
const _: fn(&Prover, u64, &Control) -> Result<Finding> = Prover::task;
const _: fn(&Prover, &mut Proof, &Control) -> Result<()> = Prover::run;
const _: fn(&Prover, u64, u64, &Control) -> Result<Estimate> = Prover::estimate;

implements!(Ranked: AutoTraits, Clone, Debug, DeserializeOwned, Eq, PartialEq, Serialize);
has_fields!(Ranked { board: Grid, score: u64, count: u64 });

implements!(Ranking: AutoTraits, Clone, Debug, Eq, PartialEq, Serialize);
has_fields!(Ranking { complete: bool, boards: Vec<Ranked> });

implements!(Shard: AutoTraits, Clone, Copy, Debug, Display, Eq, FromStr<Err = Error>, PartialEq);
const _: Shard = Shard::WHOLE;
const _: fn(u64, u64) -> Result<Shard> = Shard::new;
