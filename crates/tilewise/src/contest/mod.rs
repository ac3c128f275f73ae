//! The three contest problems: the judge's answers, legal inputs, and counterexamples.
//!
//! ```
//! use tilewise::contest::{Problem, Scale};
//!
//! let candy: Problem = "3085".parse()?;
//! assert_eq!(candy.solve("3\nCCP\nCCP\nPPC\n")?, "3\n");
//! assert!(candy.validate(&candy.generate(Scale::Small, 7)).is_ok());
//! # Ok::<(), tilewise::Error>(())
//! ```

mod answer;
mod boggle;
mod case;
mod generate;
mod input;
mod stress;
#[cfg(test)]
mod tests;
mod validate;

pub use stress::{Counterexample, Outcome, Report, Stress};

use crate::names::{choose, parse_by_name};
use crate::{Error, Result, random};

/// The rows, and the columns, of a board in the contest's Boggle.
const BOGGLE_SIDE: usize = 4;
/// The most letters that the statement of Boggle allows in a word.
const BOGGLE_WORD_LETTERS: usize = 8;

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

impl Problem {
    /// The problem's number at the judge.
    fn number(self) -> &'static str {
        match self {
            Self::Boggle => "9202",
            Self::Walks => "20166",
            Self::Candy => "3085",
        }
    }
}

impl std::str::FromStr for Problem {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let mut choices = Vec::new();
        for &problem in <Self as strum::VariantArray>::VARIANTS {
            choices.push((problem.to_string(), problem));
            choices.push((problem.number().into(), problem));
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
}

parse_by_name!(Scale, "size");

impl Problem {
    /// The judge's exact output. The input must be well formed, and may be outside the bounds.
    pub fn solve(self, input: &str) -> Result<String> {
        match self {
            Self::Boggle => boggle::solve(input),
            Self::Walks => answer::walks(input),
            Self::Candy => answer::candy(input),
        }
    }

    /// Checks the statement's layout and bounds, and returns notes on what is legal but odd.
    /// The first broken constraint is an error of kind [`Impossible`](crate::ErrorKind::Impossible).
    pub fn validate(self, input: &str) -> Result<Vec<String>> {
        validate::read(self, input).map(|(_case, notes)| notes)
    }

    /// A legal input: a random one, or one aimed at a usual mistake.
    pub fn generate(self, scale: Scale, seed: u64) -> String {
        generate::case(self, scale, &mut random::stream(seed, 0)).to_string()
    }
}
