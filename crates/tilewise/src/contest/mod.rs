//! The three contest problems: the judge's answers, legal inputs, and counterexamples.
//!
//! ```
//! use tilewise::contest::{Problem, Scale};
//!
//! let candy: Problem = "3085".parse()?;
//! assert_eq!(candy.solve("3\nCCP\nCCP\nPPC\n")?, "3\n");
//! assert!(candy.explain("3\nCCP\nCCP\nPPC\n")?.contains("a run of 3"));
//! assert!(candy.validate(&candy.generate(Scale::Small, 7)).is_ok());
//! # Ok::<(), tilewise::Error>(())
//! ```

// Each problem has a folder, which implements `Definition`. The other files serve them all.
mod boggle;
mod candy;
mod case;
mod definition;
mod explanation;
mod generator;
#[doc(hidden)]
pub mod judging;
mod reader;
mod shrink;
mod stress;
#[cfg(all(test, not(kernel_tests_only)))]
mod tests;
mod walks;

pub use stress::{Counterexample, Outcome, Report, Stress};

use self::definition::Definition;
use self::explanation::Detail;
use self::generator::Generator;
use self::reader::Reader;
use crate::names::{choose, parse_by_name};
use crate::{Error, Result, random};

/// A problem of the Baekjoon Online Judge. Parse one from its name or its number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Problem {
    /// 9202: the score, the longest word and the number of words of each 4×4 board.
    Boggle,
    /// 20166: the walks on a torus that spell each string.
    Walks,
    /// 3085: the longest run after one swap.
    Candy,
}

/// Evaluates `$body` with the problem's [`Definition`], as its own type. A trait object links in every
/// method, so what the web page calls goes this way: its download then has no tests or generators.
macro_rules! with_definition {
    ($problem:expr, |$definition:ident| $body:expr) => {
        match $problem {
            Problem::Boggle => {
                let $definition = &boggle::Boggle;
                $body
            }
            Problem::Walks => {
                let $definition = &walks::Walks;
                $body
            }
            Problem::Candy => {
                let $definition = &candy::Candy;
                $body
            }
        }
    };
}

impl std::str::FromStr for Problem {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let mut choices = Vec::new();
        for &problem in <Self as strum::VariantArray>::VARIANTS {
            choices.push((problem.to_string(), problem));
            let number = with_definition!(problem, |definition| definition.statement().number);
            choices.push((number.into(), problem));
        }
        choose("problem", name, &choices)
    }
}

/// How large a generated input is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Scale {
    /// Small enough to check by hand.
    #[default]
    Small,
    /// As large as the statement allows, and hard for a naive solution.
    Max,
    /// Of any size that the statement allows.
    Any,
}

parse_by_name!(Scale, "size");

impl Problem {
    fn definition(self) -> &'static dyn Definition {
        with_definition!(self, |definition| definition)
    }

    /// The judge's exact output. The input must be well formed, and may be outside the bounds.
    pub fn solve(self, input: &str) -> Result<String> {
        with_definition!(self, |definition| definition.solve(input))
    }

    /// Why the answer is what it is, as text for a person. It takes the same inputs as
    /// [`solve`](Self::solve), unless they are too large to draw.
    pub fn explain(self, input: &str) -> Result<String> {
        let case = self.definition().read(&mut Reader::lenient(input))?;
        self.definition().explain(&case, Detail::FULL)
    }

    /// Checks the statement's layout and bounds, and returns notes on what is legal but odd.
    /// The first broken constraint is an error of kind [`Impossible`](crate::ErrorKind::Impossible).
    pub fn validate(self, input: &str) -> Result<Vec<String>> {
        let case = self.definition().read(&mut Reader::strict(input))?;
        let mut notes = self.definition().notes(&case);
        if input.contains('\r') {
            notes.push("lines end in CR or CRLF; a judge's end in LF".into());
        }
        Ok(notes)
    }

    /// A legal input: a random one, or one aimed at a usual mistake.
    pub fn generate(self, scale: Scale, seed: u64) -> String {
        let mut generator = Generator::new(scale, random::stream(seed, 0));
        self.definition().write(&self.definition().generate(&mut generator))
    }
}
