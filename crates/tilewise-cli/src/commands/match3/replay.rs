//! `tilewise match3 replay`.

use std::io::Write;
use std::path::PathBuf;

use tilewise::Result;
use tilewise::match3::{self, Game};
use tilewise_requests::{Context, Source};

use super::game_view;
use crate::drawing::draw_whole;
use crate::output::Out;
use crate::status::Status;

/// Show a recorded game, move by move
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  tilewise match3 playtest pond --seed 7 --save 0=game.json && tilewise match3 replay game.json --events")]
pub struct Replay {
    /// A file written by playtest --save or play --save, or - for standard input
    file: PathBuf,
    /// List what happens in each move: each clear, special, layer lost, fall and refill
    #[arg(long)]
    events: bool,
}

impl Replay {
    pub fn run(self, context: &Context, out: &mut Out) -> Result<Status> {
        let source = Source::File { file: self.file };
        let replay = source.parse(context, |text| match3::Replay::parse(&text))?;
        if out.wants_json {
            out.json(&game_view::as_json(None, &[], replay.start()))?;
            for (turn, events, game) in replay.steps() {
                out.json(&game_view::as_json(Some(turn), &events, &game))?;
            }
            return Ok(Status::Done);
        }
        let mut game = replay.start().clone();
        game_view::print_title(&game, "The start", out)?;
        print_position(&game, out)?;
        for (turn, events, after) in replay.steps() {
            game = after;
            game_view::print_turn(turn, &game, |cell| cell.to_string(), out)?;
            if self.events {
                game_view::print_events(&events, |cell| cell.to_string(), out)?;
            }
            print_position(&game, out)?;
        }
        writeln!(out, "{}", out.bold(game_view::ending(&game)))?;
        Ok(Status::Done)
    }
}

fn print_position(game: &Game, out: &mut Out) -> Result<()> {
    draw_whole(out, game.level().size(), game_view::labels(game))?;
    game_view::print_goals(game, out)
}
