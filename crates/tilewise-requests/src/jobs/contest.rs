//! The judge's output for a contest problem.

use serde::{Deserialize, Serialize};
use tilewise::Result;
use tilewise::contest::Problem;

use crate::options::AsText;
use crate::{Context, Source};

/// Answer a contest problem exactly as its judge expects.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct SolveContest {
    /// The problem's name or number.
    #[serde(with = "AsText")]
    pub problem: Problem,
    /// The input, in the statement's layout.
    pub input: Source,
}

impl SolveContest {
    /// The judge's output.
    pub fn run(self, context: &Context) -> Result<String> {
        self.input.parse(context, |text| self.problem.solve(&text))
    }
}
