use std::io::Write;
use std::path::PathBuf;

use anstyle::{Ansi256Color, Style};
use serde_json::json;
use tilewise::match3::{self, Game, Turn};

use crate::board;
use crate::failure::{Result, Status};
use crate::options::{Common, Source};
use crate::output::{BOLD, DIM, Out, plural};

/// A terminal colour for each of a level's.
const COLORS: [u8; 12] = [1, 2, 3, 4, 5, 6, 208, 141, 217, 30, 130, 148];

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
    pub fn run(self, common: &Common, out: &mut Out) -> Result<Status> {
        let replay =
            Source::new(Some(&self.file)).parse(common, |text| match3::Replay::parse(&text))?;
        let turns = replay.turns().map(|(turn, game)| (Some(turn), game));
        let mut last = replay.start().clone();
        for (turn, game) in [(None, last.clone())].into_iter().chain(turns) {
            if common.json {
                out.json(&record(turn, &game))?
            } else {
                print(turn, &game, out)?
            }
            last = game;
        }
        let (moves, limit) = (last.moves_played(), last.level().moves());
        let ending = match (last.is_won(), moves <= limit) {
            (true, true) => format!("Won in {} of {limit}", plural(moves, "move")),
            (true, false) => {
                format!("Lost: the goals took {moves} moves, and the limit is {limit}")
            }
            (false, _) => format!("Lost: the goals were not met in {}", plural(moves, "move")),
        };
        if !common.json {
            writeln!(out, "{}", out.paint(BOLD, &ending))?;
        }
        Ok(Status::Done)
    }
}

fn record(turn: Option<Turn>, game: &Game) -> serde_json::Value {
    let squares = game.squares();
    let rows = || squares.chunks(game.level().size().columns());
    let board: Vec<Vec<_>> =
        rows().map(|row| row.iter().map(|s| s.map(|s| s.to_string())).collect()).collect();
    let jelly: Vec<Vec<_>> =
        rows().map(|row| row.iter().map(|s| s.map_or(0, |s| s.jelly)).collect()).collect();
    json!({
        "move": game.moves_played(), "turn": turn, "board": board, "jelly": jelly,
        "score": game.score(), "goals": game.goals(), "won": game.is_won(),
    })
}

fn print(turn: Option<Turn>, game: &Game, out: &mut Out) -> Result<()> {
    let (level, squares) = (game.level(), game.squares());
    match turn {
        None => {
            let jelly = squares.iter().flatten().any(|square| square.jelly > 0);
            let key = if jelly { "; ~ is a layer of jelly" } else { "" };
            let name = out.paint(BOLD, level.name().unwrap_or("The start"));
            writeln!(out, "{name}: {}, {}{key}", level.size(), plural(level.moves(), "move"))?;
        }
        Some(Turn { swap: [a, b], cleared, waves, points, shuffled, .. }) => {
            let past = if game.moves_played() > level.moves() { " (past the limit)" } else { "" };
            let heading = out.paint(BOLD, &format!("Move {}{past}", game.moves_played()));
            let [cleared, waves] = [plural(cleared, "tile"), plural(waves, "wave")];
            let (points, then) =
                (plural(points, "point"), if shuffled { "; shuffled" } else { "" });
            writeln!(out, "{heading}: swap {a} and {b}; {cleared} in {waves}, {points}{then}")?;
        }
    }
    board::draw_whole(out, level.size(), |cell| {
        let Some(square) = squares[cell.row * level.size().columns() + cell.column] else {
            return (".".into(), DIM);
        };
        let color =
            square.color.checked_sub(1).map(|at| Ansi256Color(COLORS[usize::from(at)]).into());
        (format!("{square}{}", "~".repeat(square.jelly.into())), Style::new().fg_color(color))
    })?;
    let goals: Vec<_> =
        game.goals().iter().map(|g| format!("{} {}/{}", g.name, g.done, g.needed)).collect();
    Ok(writeln!(out, "Goals: {}\n", goals.join(", "))?)
}
