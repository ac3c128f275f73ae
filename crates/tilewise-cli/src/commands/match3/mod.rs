//! `tilewise match3`.

mod cascade;
mod compare;
mod game_view;
mod level_flags;
mod play;
mod playtest;
mod replay;

use tilewise::Result;
use tilewise_requests::Context;

use crate::output::Out;
use crate::status::Status;

/// Cascades, and levels: playtests, games by hand and replays
#[derive(clap::Subcommand)]
pub enum Match3 {
    Moves(cascade::Moves),
    Settle(cascade::Settle),
    Playtest(playtest::Playtest),
    Compare(compare::Compare),
    Play(play::Play),
    Replay(replay::Replay),
}

impl Match3 {
    pub fn run(self, context: &Context, out: &mut Out) -> Result<Status> {
        match self {
            Self::Moves(command) => command.run(context, out),
            Self::Settle(command) => command.run(context, out),
            Self::Playtest(command) => command.run(context, out),
            Self::Compare(command) => command.run(context, out),
            Self::Play(command) => command.run(context, out),
            Self::Replay(command) => command.run(context, out),
        }
    }
}
