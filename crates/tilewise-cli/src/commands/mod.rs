//! A file for each command: its flags, the request that they make, and the answer as text.

mod check;
mod contest;
mod count;
mod generate;
mod hint;
mod info;
mod manual;
mod match3;
mod optimize;
mod prove;
mod score;
mod solve;
mod swap;
mod wordsearch;

use tilewise::Result;
use tilewise_requests::Context;

use crate::output::{Out, Purpose};
use crate::status::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Score(score::Score),
    Count(count::Count),
    Swap(swap::Swap),
    #[command(subcommand)]
    Contest(contest::Contest),
    #[command(subcommand)]
    Match3(match3::Match3),
    Generate(generate::Generate),
    Wordsearch(wordsearch::Wordsearch),
    Check(check::Check),
    Hint(hint::Hint),
    Optimize(optimize::Optimize),
    Prove(prove::Prove),
    Info(info::Info),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    /// Whether `--json` prints a value a line, and so nothing where there is no result.
    pub fn prints_a_batch(&self) -> bool {
        matches!(
            self,
            Self::Score(_)
                | Self::Count(_)
                | Self::Generate(_)
                | Self::Wordsearch(_)
                | Self::Contest(contest::Contest::Judge(_))
        )
    }

    pub fn purpose_of_output(&self) -> Purpose {
        match self {
            Self::Score(_) => Purpose::Stream,
            Self::Contest(contest::Contest::Judge(_) | contest::Contest::Stress(_)) => {
                Purpose::Verdict
            }
            _ => Purpose::Result,
        }
    }

    /// Whether the work so far is worth keeping when the user presses Ctrl-C.
    pub fn has_partial_result(&self) -> bool {
        matches!(
            self,
            Self::Generate(_)
                | Self::Wordsearch(_)
                | Self::Optimize(_)
                | Self::Prove(_)
                | Self::Match3(match3::Match3::Playtest(_) | match3::Match3::Compare(_))
                | Self::Contest(contest::Contest::Judge(_) | contest::Contest::Stress(_))
        )
    }

    pub fn run(self, context: &Context, out: &mut Out) -> Result<Status> {
        match self {
            Self::Solve(command) => command.run(context, out),
            Self::Score(command) => command.run(context, out),
            Self::Count(command) => command.run(context, out),
            Self::Swap(command) => command.run(context, out),
            Self::Contest(command) => command.run(context, out),
            Self::Match3(command) => command.run(context, out),
            Self::Generate(command) => command.run(context, out),
            Self::Wordsearch(command) => command.run(context, out),
            Self::Check(command) => command.run(context, out),
            Self::Hint(command) => command.run(context, out),
            Self::Optimize(command) => command.run(context, out),
            Self::Prove(command) => command.run(context, out),
            Self::Completions(command) => command.run(out),
            Self::Man(command) => command.run(out),
            Self::Info(command) => command.run(out),
        }
    }
}
