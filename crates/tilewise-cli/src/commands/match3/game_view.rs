//! A game of a level, as text and as JSON.

use std::io::Write;

use anstyle::{Ansi256Color, Style};
use serde_json::json;
use tilewise::match3::{Event, Game, Special, Square, Status, Turn};
use tilewise::{Cell, Result};

use crate::output::{DIM, Out, joined, plural};

/// A terminal colour for each of a level's colours, which are numbered from 1.
const TERMINAL_COLORS: [u8; 12] = [1, 2, 3, 4, 5, 6, 208, 141, 217, 30, 130, 148];

/// The game after a move, or at its start.
pub fn as_json(turn: Option<Turn>, events: &[Event], game: &Game) -> serde_json::Value {
    let squares = game.squares();
    let rows = || squares.chunks(game.level().size().columns());
    let layers = |of: fn(Square) -> u8| -> Vec<Vec<u8>> {
        rows().map(|row| row.iter().map(|square| square.map_or(0, of)).collect()).collect()
    };
    json!({
        "move": game.moves_played(),
        "turn": turn,
        "events": events,
        "board": rows().collect::<Vec<_>>(),
        "jelly": layers(|square| square.jelly),
        "locks": layers(|square| square.lock),
        "score": game.score(),
        "goals": game.goals(),
        "won": game.is_won(),
        "status": game.status(),
        "stars": game.stars(),
    })
}

/// Prints the level's name, or else `unnamed`, and a key to the signs that its board needs.
pub fn print_title(game: &Game, unnamed: &str, out: &mut Out) -> Result<()> {
    let level = game.level();
    let name = out.bold(level.name().unwrap_or(unnamed));
    let has = |test: fn(&Square) -> bool| game.squares().iter().flatten().any(test);
    let signs = [
        (has(|square| square.jelly > 0), "; ~ is a layer of jelly"),
        (has(|square| square.lock > 0), "; # is a layer of a lock"),
        (has(|square| square.wall), "; x is a wall"),
        (has(|square| square.spreader), "; & is a spreader"),
        (game.goals().iter().any(|goal| goal.name == "ingredients"), "; o is an ingredient"),
    ];
    let key: String =
        signs.into_iter().filter(|&(is_needed, _)| is_needed).map(|(_, text)| text).collect();
    Ok(writeln!(out, "{name}: {}, {}{key}", level.size(), plural(level.moves(), "move"))?)
}

/// What to draw on each cell.
pub fn labels(game: &Game) -> impl Fn(Cell) -> (String, Style) + use<> {
    let columns = game.level().size().columns();
    let squares = game.squares();
    move |cell| {
        let Some(square) = squares[cell.row * columns + cell.column] else {
            return (".".into(), DIM);
        };
        // A level file has ~ for a spreader, but here that is jelly.
        let sign = match square {
            _ if square.spreader => "&".into(),
            _ if square.is_empty() => "_".into(),
            _ => square.to_string(),
        };
        let layers = "#".repeat(square.lock.into()) + &"~".repeat(square.jelly.into());
        (sign + &layers, style_of(square))
    }
}

fn style_of(square: Square) -> Style {
    match usize::from(square.color) {
        0 => Style::new(),
        color => Ansi256Color(TERMINAL_COLORS[color - 1]).on_default(),
    }
}

pub fn print_goals(game: &Game, out: &mut Out) -> Result<()> {
    let goals = game.goals().into_iter();
    let goals = goals.map(|goal| format!("{} {}/{}", goal.name, goal.done, goal.needed));
    Ok(writeln!(out, "Goals: {}\n", joined(goals, ", "))?)
}

/// Prints one line on the move that led to `game`. `name` is how cells are written.
pub fn print_turn(turn: Turn, game: &Game, name: fn(Cell) -> String, out: &mut Out) -> Result<()> {
    let label = if game.moves_played() > game.level().moves() { " (past the limit)" } else { "" };
    let heading = out.bold(format!("Move {}{label}", game.moves_played()));
    let [a, b] = turn.swap.map(name);
    let cleared = plural(turn.cleared, "tile");
    let waves = plural(turn.waves, "wave");
    let points = plural(turn.points, "point");
    let shuffled = if turn.shuffled { "; shuffled" } else { "" };
    Ok(writeln!(out, "{heading}: swap {a} and {b}; {cleared} in {waves}, {points}{shuffled}")?)
}

/// Prints a line for each event, and one for each run of layers of a kind.
pub fn print_events(events: &[Event], name: fn(Cell) -> String, out: &mut Out) -> Result<()> {
    let list = |cells: &[Cell]| joined(cells.iter().copied().map(name), " ");
    let layer_lost = |event: &Event| match *event {
        Event::LayerLost { layer, cell, .. } => Some((layer, cell)),
        _ => None,
    };
    let kind_lost = |event: &Event| layer_lost(event).map(|(layer, _)| layer);
    for alike in events
        .chunk_by(|first, next| kind_lost(first).is_some() && kind_lost(first) == kind_lost(next))
    {
        let line = match &alike[0] {
            Event::SpecialSetOff { cell, special, .. } => {
                format!("the {} at {} goes off", special_name(*special), name(*cell))
            }
            Event::Clear { wave, cells, points, .. } => {
                format!("wave {wave} clears {}, for {}", list(cells), plural(points, "point"))
            }
            Event::LayerLost { layer, .. } => {
                let cells: Vec<Cell> =
                    alike.iter().filter_map(layer_lost).map(|(_, cell)| cell).collect();
                format!("a layer of {layer} goes at {}", list(&cells))
            }
            Event::SpecialMade { cell, special, .. } => {
                format!("a {} is made at {}", special_name(*special), name(*cell))
            }
            Event::IngredientLeft { cell, .. } => {
                format!("an ingredient leaves at {}", name(*cell))
            }
            Event::Fall { moves, .. } if moves[0][0].column == moves[0][1].column => {
                format!("a fall of {}", plural(moves.len(), "piece"))
            }
            Event::Fall { moves, .. } => format!("a slide of {}", plural(moves.len(), "piece")),
            Event::Refill { tiles, .. } => format!("a refill of {}", joined(tiles, " ")),
            Event::Spread { cell, .. } => format!("a spreader grows over {}", name(*cell)),
            Event::Shuffle { .. } => "with no legal move, the board is shuffled".into(),
            _ => continue,
        };
        writeln!(out, "  {}", out.paint(DIM, &format!("- {line}")))?;
    }
    Ok(())
}

fn special_name(special: Special) -> &'static str {
    match special {
        Special::Bomb => "bomb",
        Special::ColorBomb => "colour bomb",
        _ => "line",
    }
}

/// How a game that has ended did so.
pub fn ending(game: &Game) -> String {
    let moves = game.moves_played();
    let limit = game.level().moves();
    match game.status() {
        Status::Won => {
            let stars = game.stars().map(|stars| format!(", with {}", plural(stars, "star")));
            format!("Won in {} of {limit}{}", plural(moves, "move"), stars.unwrap_or_default())
        }
        Status::Playing => format!("Left unfinished after {} of {limit}", plural(moves, "move")),
        Status::Stuck => {
            format!("Lost: no legal move is left, after {} of {limit}", plural(moves, "move"))
        }
        _ if game.is_won() => {
            format!("Lost: the goals took {moves} moves, and the limit is {limit}")
        }
        _ => format!("Lost: the goals were not met in {}", plural(moves, "move")),
    }
}
