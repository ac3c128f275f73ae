//! Looks for an input that breaks a program, and makes it small.

use super::case::Case;
use super::{Problem, Scale, generate, validate};
use crate::{Control, Error, Result, random};

/// Shrinking stops after this many runs, or this many time-outs, which are slow.
const SHRINKING_RUNS: usize = 3000;
const SHRINKING_TIMEOUTS: usize = 20;

/// No legal input has this many lines.
const MENDED_LINES: usize = 400_000;

/// What a program did with one input.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It ended well, having printed this.
    Printed(String),
    /// It failed.
    Crashed {
        /// What it had printed.
        output: String,
        /// How it ended, such as "exit status 1".
        cause: String,
    },
    /// It did not end in time, having printed this.
    TimedOut(String),
}

/// A legal input on which a program fails.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The input.
    pub input: String,
    /// The judge's output.
    pub expected: String,
    /// What the program printed.
    pub actual: String,
    /// How it failed: "wrong answer", "time limit exceeded", or the cause of a crash.
    pub verdict: String,
    /// The words, the walks or the swap behind the expected output.
    pub explanation: String,
}

/// The result of a [`Stress`] test.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The inputs that were tried, the failing one included and the shrinking aside.
    pub cases: u64,
    /// The smallest failing input that was found.
    pub counterexample: Option<Counterexample>,
    /// False if the test was stopped before it had tried every case or found a failure.
    pub complete: bool,
}

/// Compares a program with the judge on many legal inputs.
///
/// ```
/// use tilewise::contest::{Outcome, Problem, Stress};
///
/// let always_three = |_input: &str| Ok(Some(Outcome::Printed("3\n".into())));
/// let report = Stress::new(Problem::Candy).run(always_three, &tilewise::Control::new())?;
/// assert_ne!(report.counterexample.unwrap().expected, "3\n");
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Stress {
    problem: Problem,
    cases: u64,
    scale: Scale,
    seed: u64,
    first: Option<Case>,
}

impl Stress {
    /// A test of 1,000 small cases, from seed 0.
    pub fn new(problem: Problem) -> Self {
        Self { problem, cases: 1000, scale: Scale::Small, seed: 0, first: None }
    }

    /// How many inputs to try.
    #[must_use]
    pub fn cases(mut self, cases: u64) -> Self {
        self.cases = cases;
        self
    }

    /// How large they are.
    #[must_use]
    pub fn scale(mut self, scale: Scale) -> Self {
        self.scale = scale;
        self
    }

    /// The seed that they follow from.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Tries this input first. Stray spaces and blank lines are mended; otherwise it must be legal.
    pub fn input(mut self, input: &str) -> Result<Self> {
        let lines = input.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let mut lines: Vec<&str> = lines.take(MENDED_LINES).collect();
        let is_count = |line: &&str| line.starts_with(|c: char| c.is_ascii_digit());
        if let Some(count) =
            lines.iter().rposition(is_count).filter(|&at| at > 0 && lines.len() - at < 200)
        {
            let gaps = (count + 5..lines.len()).step_by(4).rev().chain([count]);
            gaps.for_each(|at| lines.insert(at, ""));
        }
        let read = |text: &str| validate::read(self.problem, text);
        let case = read(input).or_else(|fault| read(&lines.join("\n")).or(Err(fault)));
        self.first =
            Some(case.map_err(|fault| Error::input(format!("the input is not legal: {fault}")))?.0);
        Ok(self)
    }

    /// Gives `program` each input until it fails. Outputs are compared less trailing whitespace.
    ///
    /// `program` may return `None` if `control` stopped it before it could be judged.
    pub fn run(
        &self,
        mut program: impl FnMut(&str) -> Result<Option<Outcome>>,
        control: &Control,
    ) -> Result<Report> {
        control.begin(self.cases);
        let mut first = self.first.clone();
        for number in 0..self.cases {
            let random =
                || generate::case(self.problem, self.scale, &mut random::stream(self.seed, number));
            if let Some(failure) = Failure::on(first.take().unwrap_or_else(random), &mut program)? {
                let counterexample = Some(failure.shrunk(&mut program, control)?.explained()?);
                return Ok(Report { cases: number + 1, counterexample, complete: true });
            }
            if control.is_stopped() {
                return Ok(Report { cases: number, counterexample: None, complete: false });
            }
            control.advance(1);
        }
        Ok(Report { cases: self.cases, counterexample: None, complete: true })
    }
}

struct Failure {
    case: Case,
    expected: String,
    outcome: Outcome,
}

impl Failure {
    fn on(
        case: Case,
        program: &mut impl FnMut(&str) -> Result<Option<Outcome>>,
    ) -> Result<Option<Self>> {
        let input = case.to_string();
        let Some(outcome) = program(&input)? else { return Ok(None) };
        let expected = case.problem.solve(&input)?;
        let judged = |text| str::trim_end(text).lines().map(str::trim_end);
        let passed =
            matches!(&outcome, Outcome::Printed(actual) if judged(actual).eq(judged(&expected)));
        Ok((!passed).then_some(Self { case, expected, outcome }))
    }

    fn shrunk(
        mut self,
        program: &mut impl FnMut(&str) -> Result<Option<Outcome>>,
        control: &Control,
    ) -> Result<Self> {
        let (mut runs, mut timeouts) = (0, 0);
        // After a cut that works, the next ones are tried before the bolder ones are tried again.
        let (mut cuts, mut next, mut fruitless) = (self.case.cuts(), 0, 0);
        while fruitless < cuts.len()
            && runs < SHRINKING_RUNS
            && timeouts < SHRINKING_TIMEOUTS
            && !control.is_stopped()
        {
            let smaller = self.case.after(&cuts[next % cuts.len()]);
            if smaller.weight() < self.case.weight()
                && smaller.problem.validate(&smaller.to_string()).is_ok()
            {
                // Large inputs are slow to try.
                runs += 1 + smaller.strings.len() / 10_000;
                if let Some(failure) = Self::on(smaller, program)? {
                    timeouts += usize::from(matches!(failure.outcome, Outcome::TimedOut(_)));
                    let halved = 3 * failure.case.weight().0 < 2 * self.case.weight().0;
                    self = failure;
                    (cuts, next, fruitless) =
                        (self.case.cuts(), if halved { 0 } else { next % cuts.len() }, 0);
                    continue;
                }
            }
            (next, fruitless) = (next + 1, fruitless + 1);
        }
        Ok(self)
    }

    fn explained(self) -> Result<Counterexample> {
        let (actual, verdict) = match self.outcome {
            Outcome::Printed(output) => (output, "wrong answer".into()),
            Outcome::TimedOut(output) => (output, "time limit exceeded".into()),
            Outcome::Crashed { output, cause } => (output, cause),
        };
        let (input, explanation) = (self.case.to_string(), self.case.explain()?);
        Ok(Counterexample { input, expected: self.expected, actual, verdict, explanation })
    }
}
