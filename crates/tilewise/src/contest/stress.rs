//! Looks for an input that breaks a program, and makes it small.

use super::case::Case;
use super::{BOGGLE_SIDE, Problem, Scale, generate, validate};
use crate::{Control, Error, Result, random};

/// Shrinking stops after this many runs of the program.
const SHRINKING_RUNS: usize = 3000;
/// Shrinking also stops after this many time-outs, which are slow.
const SHRINKING_TIMEOUTS: usize = 20;
/// A large input is slow to try, so it counts as one more run for each so many strings.
const STRINGS_PER_RUN: usize = 10_000;

/// No legal input has this many lines.
const MOST_LINES: usize = 400_000;
/// The boards of a legal Boggle input take fewer lines than this.
const MOST_BOARD_LINES: usize = 200;

/// What a program did with one input.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It exited with success, having printed this.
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
    /// The inputs that were tried, the failing one included, but not those of shrinking.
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
    /// The user's own input, which is tried in place of the first random one.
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
        let read = |text: &str| validate::read(self.problem, text);
        // An error is that of the input as it was given, whose line numbers the user knows.
        match read(input).or_else(|error| read(&tidied(input)).map_err(|_| error)) {
            Ok((case, _notes)) => self.first = Some(case),
            Err(error) => return Err(Error::input(format!("the input is not legal: {error}"))),
        }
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
        for number in 0..self.cases {
            if let Some(failure) = Failure::find(self.case(number), &mut program)? {
                let smallest = failure.shrunk(&mut program, control)?;
                let counterexample = Some(smallest.into_counterexample()?);
                return Ok(Report { cases: number + 1, counterexample, complete: true });
            }
            if control.is_stopped() {
                return Ok(Report { cases: number, counterexample: None, complete: false });
            }
            control.advance(1);
        }
        Ok(Report { cases: self.cases, counterexample: None, complete: true })
    }

    fn case(&self, number: u64) -> Case {
        match &self.first {
            Some(first) if number == 0 => first.clone(),
            _ => generate::case(self.problem, self.scale, &mut random::stream(self.seed, number)),
        }
    }
}

/// `input` with its lines trimmed, and with blank lines only where the statement has them.
fn tidied(input: &str) -> String {
    let lines = input.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let mut lines: Vec<&str> = lines.take(MOST_LINES).collect();
    // Only Boggle has a count after its first line: that of its boards. A blank line goes before
    // that count, and between the boards.
    let is_count = |line: &&str| line.starts_with(|c: char| c.is_ascii_digit());
    if let Some(count_line) = lines.iter().rposition(is_count)
        && count_line > 0
        && lines.len() - count_line < MOST_BOARD_LINES
    {
        let second_board = count_line + 1 + BOGGLE_SIDE;
        for board_start in (second_board..lines.len()).step_by(BOGGLE_SIDE).rev() {
            lines.insert(board_start, "");
        }
        lines.insert(count_line, "");
    }
    lines.join("\n")
}

/// The lines of an output as the judge compares them: without trailing whitespace.
fn compared_lines(output: &str) -> impl Iterator<Item = &str> {
    output.trim_end().lines().map(str::trim_end)
}

/// A case on which the program fails.
struct Failure {
    case: Case,
    expected: String,
    outcome: Outcome,
}

impl Failure {
    /// Runs `program` on `case`. Returns `None` if it passes, or is stopped.
    fn find(
        case: Case,
        program: &mut impl FnMut(&str) -> Result<Option<Outcome>>,
    ) -> Result<Option<Self>> {
        let input = case.to_string();
        let Some(outcome) = program(&input)? else { return Ok(None) };
        let expected = case.problem.solve(&input)?;
        if let Outcome::Printed(actual) = &outcome
            && compared_lines(actual).eq(compared_lines(&expected))
        {
            return Ok(None);
        }
        Ok(Some(Self { case, expected, outcome }))
    }

    /// Goes round the reductions of the case, and keeps each after which the program still fails,
    /// until a whole round keeps none.
    fn shrunk(
        mut self,
        program: &mut impl FnMut(&str) -> Result<Option<Outcome>>,
        control: &Control,
    ) -> Result<Self> {
        let mut runs = 0;
        let mut timeouts = 0;
        let mut reductions = self.case.reductions();
        let mut next = 0;
        let mut tries_since_success = 0;
        while tries_since_success < reductions.len()
            && runs < SHRINKING_RUNS
            && timeouts < SHRINKING_TIMEOUTS
            && !control.is_stopped()
        {
            next %= reductions.len();
            let smaller = self.case.reduced(&reductions[next]);
            let old_complexity = self.case.complexity();
            let new_complexity = smaller.complexity();
            let is_legal = || smaller.problem.validate(&smaller.to_string()).is_ok();
            if new_complexity < old_complexity && is_legal() {
                runs += 1 + smaller.strings.len() / STRINGS_PER_RUN;
                if let Some(failure) = Self::find(smaller, program)? {
                    timeouts += usize::from(matches!(failure.outcome, Outcome::TimedOut(_)));
                    self = failure;
                    reductions = self.case.reductions();
                    tries_since_success = 0;
                    // The large reductions have just failed, so they are tried again at once only
                    // if the case has lost over a third of its bytes.
                    if 3 * new_complexity.bytes < 2 * old_complexity.bytes {
                        next = 0;
                    }
                    continue;
                }
            }
            next += 1;
            tries_since_success += 1;
        }
        Ok(self)
    }

    fn into_counterexample(self) -> Result<Counterexample> {
        let (actual, verdict) = match self.outcome {
            Outcome::Printed(output) => (output, "wrong answer".into()),
            Outcome::TimedOut(output) => (output, "time limit exceeded".into()),
            Outcome::Crashed { output, cause } => (output, cause),
        };
        Ok(Counterexample {
            input: self.case.to_string(),
            expected: self.expected,
            actual,
            verdict,
            explanation: self.case.explain()?,
        })
    }
}
