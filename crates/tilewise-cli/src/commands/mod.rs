//! One file a command.

mod contest;
mod count;
mod generate;
mod info;
mod manual;
mod match3;
mod optimize;
mod prove;
mod score;
mod solve;
mod swap;

use crate::failure::{Result, Status};
use crate::options::Common;
use crate::output::Out;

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
    Optimize(optimize::Optimize),
    Prove(prove::Prove),
    Info(info::Info),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    /// Whether `--json` prints a value a line, and so nothing where there is no result.
    pub fn prints_a_batch(&self) -> bool {
        matches!(self, Self::Score(_) | Self::Count(_) | Self::Generate(_))
    }

    pub fn run(self, common: &Common, out: &mut Out) -> Result<Status> {
        match self {
            Self::Solve(command) => command.run(common, out),
            Self::Score(command) => command.run(common, out),
            Self::Count(command) => command.run(common, out),
            Self::Swap(command) => command.run(common, out),
            Self::Contest(command) => command.run(common, out),
            Self::Match3(command) => command.run(common, out),
            Self::Generate(command) => command.run(common, out),
            Self::Optimize(command) => command.run(common, out),
            Self::Prove(command) => command.run(common, out),
            Self::Completions(command) => command.run(out),
            Self::Man(command) => command.run(out),
            Self::Info(command) => command.run(common, out),
        }
    }
}
