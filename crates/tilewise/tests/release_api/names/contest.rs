//! The public names of `tilewise::contest`.

use std::fmt::Debug;
use std::str::FromStr;

use serde::Serialize;
use tilewise::contest::{Counterexample, Outcome, Problem, Report, Scale, Stress};
use tilewise::{Control, Error, Result};

use super::AutoTraits;

implements!(Counterexample: AutoTraits, Clone, Debug, Eq, PartialEq, Serialize);
has_fields!(Counterexample {
    input: String,
    expected: String,
    actual: String,
    verdict: String,
    explanation: String
});

implements!(Outcome: AutoTraits, Clone, Debug, Eq, PartialEq);
const _: fn(String) -> Outcome = Outcome::Printed;
fn outcome_crashed(output: String, cause: String) -> Outcome {
    Outcome::Crashed { output, cause }
}
const _: fn(String) -> Outcome = Outcome::TimedOut;

implements!(Problem: AutoTraits, Clone, Copy, Debug, Eq, FromStr<Err = Error>, PartialEq);
const _: Problem = Problem::Boggle;
const _: Problem = Problem::Walks;
const _: Problem = Problem::Candy;
const _: fn(Problem, &str) -> Result<String> = Problem::solve;
const _: fn(Problem, &str) -> Result<Vec<String>> = Problem::validate;
const _: fn(Problem, Scale, u64) -> String = Problem::generate;

implements!(Report: AutoTraits, Clone, Debug, Eq, PartialEq, Serialize);
has_fields!(Report { cases: u64, counterexample: Option<Counterexample>, complete: bool });

implements!(Scale: AutoTraits, Clone, Copy, Debug, Default, Eq, FromStr<Err = Error>, PartialEq);
const _: Scale = Scale::Small;
const _: Scale = Scale::Max;

implements!(Stress: AutoTraits, Clone, Debug);
const _: fn(Problem) -> Stress = Stress::new;
const _: fn(Stress, u64) -> Stress = Stress::cases;
const _: fn(Stress, Scale) -> Stress = Stress::scale;
const _: fn(Stress, u64) -> Stress = Stress::seed;
const _: fn(Stress, &str) -> Result<Stress> = Stress::input;
fn stress_run(
    this: &Stress,
    program: impl FnMut(&str) -> Result<Option<Outcome>>,
    control: &Control,
) -> Result<Report> {
    Stress::run(this, program, control)
}
