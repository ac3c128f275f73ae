mod cascade;
mod playtest;
mod replay;

use crate::failure::{Result, Status};
use crate::options::Common;
use crate::output::Out;

/// Cascades, playtests of levels, and replays
#[derive(clap::Subcommand)]
pub enum Match3 {
    Moves(cascade::Moves),
    Settle(cascade::Settle),
    Playtest(playtest::Playtest),
    Replay(replay::Replay),
}

impl Match3 {
    pub fn run(self, common: &Common, out: &mut Out) -> Result<Status> {
        match self {
            Self::Moves(command) => command.run(common, out),
            Self::Settle(command) => command.run(common, out),
            Self::Playtest(command) => command.run(common, out),
            Self::Replay(command) => command.run(common, out),
        }
    }
}
