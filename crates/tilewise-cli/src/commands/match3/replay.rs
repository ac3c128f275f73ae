//! `tilewise match3 replay`.

use std::io::Write;
use std::path::PathBuf;

use anstyle::{Ansi256Color, Style};
use serde_json::json;
use tilewise::Result;
use tilewise::match3::{self, Game, Square, Turn};
use tilewise_requests::{Context, Source};

use crate::drawing;
use crate::output::{DIM, Out, joined, plural};
use crate::status::Status;

/// A terminal colour for each of a level's colours, which are numbered from 1.
const TERMINAL_COLORS: [u8; 12] = [1, 2, 3, 4, 5, 6, 208, 141, 217, 30, 130, 148];

/// Show a recorded game, move by move
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  tilewise match3 playtest pond --seed 7 --save 0=game.json && tilewise match3 replay game.json")]
pub struct Replay {
    /// A file written by playtest --save, or - for standard input
    file: PathBuf,
}

impl Replay {
    pub fn run(self, context: &Context, out: &mut Out) -> Result<Status> {
        let source = Source::File { file: self.file };
        let replay = source.parse(context, |text| match3::Replay::parse(&text))?;
        if out.wants_json {
            out.json(&position_as_json(None, replay.start()))?;
            for (turn, game) in replay.turns() {
                out.json(&position_as_json(Some(turn), &game))?;
            }
            return Ok(Status::Done);
        }
        let mut game = replay.start().clone();
        print_start(&game, out)?;
        for (turn, after) in replay.turns() {
            game = after;
            print_turn(turn, &game, out)?;
        }
        writeln!(out, "{}", out.bold(ending(&game)))?;
        Ok(Status::Done)
    }
}

/// The game after `turn`, or at its start.
fn position_as_json(turn: Option<Turn>, game: &Game) -> serde_json::Value {
    let mut board: Vec<Vec<Option<String>>> = Vec::new();
    let mut jelly: Vec<Vec<u8>> = Vec::new();
    for row in game.squares().chunks(game.level().size().columns()) {
        board.push(row.iter().map(|square| square.as_ref().map(Square::to_string)).collect());
        jelly.push(row.iter().map(|square| square.map_or(0, |square| square.jelly)).collect());
    }
    json!({
        "move": game.moves_played(),
        "turn": turn,
        "board": board,
        "jelly": jelly,
        "score": game.score(),
        "goals": game.goals(),
        "won": game.is_won(),
    })
}

fn print_start(game: &Game, out: &mut Out) -> Result<()> {
    let level = game.level();
    let name = out.bold(level.name().unwrap_or("The start"));
    let has_jelly = game.squares().iter().flatten().any(|square| square.jelly > 0);
    let key = if has_jelly { "; ~ is a layer of jelly" } else { "" };
    writeln!(out, "{name}: {}, {}{key}", level.size(), plural(level.moves(), "move"))?;
    print_position(game, out)
}

fn print_turn(turn: Turn, game: &Game, out: &mut Out) -> Result<()> {
    let label = if game.moves_played() > game.level().moves() { " (past the limit)" } else { "" };
    let heading = out.bold(format!("Move {}{label}", game.moves_played()));
    let [a, b] = turn.swap;
    let cleared = plural(turn.cleared, "tile");
    let waves = plural(turn.waves, "wave");
    let points = plural(turn.points, "point");
    let shuffled = if turn.shuffled { "; shuffled" } else { "" };
    writeln!(out, "{heading}: swap {a} and {b}; {cleared} in {waves}, {points}{shuffled}")?;
    print_position(game, out)
}

fn print_position(game: &Game, out: &mut Out) -> Result<()> {
    let size = game.level().size();
    let squares = game.squares();
    drawing::draw_whole(out, size, |cell| {
        match squares[cell.row * size.columns() + cell.column] {
            Some(square) => {
                (format!("{square}{}", "~".repeat(square.jelly.into())), style_of(square))
            }
            None => (".".into(), DIM),
        }
    })?;
    let goals = game.goals().into_iter();
    let goals = goals.map(|goal| format!("{} {}/{}", goal.name, goal.done, goal.needed));
    Ok(writeln!(out, "Goals: {}\n", joined(goals, ", "))?)
}

fn style_of(square: Square) -> Style {
    match usize::from(square.color) {
        0 => Style::new(),
        color => Ansi256Color(TERMINAL_COLORS[color - 1]).on_default(),
    }
}

fn ending(game: &Game) -> String {
    let moves = game.moves_played();
    let limit = game.level().moves();
    if !game.is_won() {
        format!("Lost: the goals were not met in {}", plural(moves, "move"))
    } else if moves > limit {
        format!("Lost: the goals took {moves} moves, and the limit is {limit}")
    } else {
        format!("Won in {} of {limit}", plural(moves, "move"))
    }
}
