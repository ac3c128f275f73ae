//! `tilewise match3 play`.

use std::io::{BufRead, IsTerminal, Write};
use std::path::PathBuf;

use tilewise::match3::{self, Bot, Event, Game, Replay, Turn};
use tilewise::{Cell, Error, Result};
use tilewise_requests::Context;

use super::game_view;
use super::level_flags::level_named;
use crate::cell_names::{cell_name, parse_path};
use crate::drawing::draw_with_cell_names;
use crate::input::STANDARD_INPUT;
use crate::output::{self, Out, plural};
use crate::save::{protect, save_draft};
use crate::status::Status;

const HELP: &str =
    "Type two cells to swap, such as c4 d4; or hint, auto (play the hint), undo or quit.";

/// Play a level by hand
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewise match3 play harvest
  tilewise match3 play level.toml --seed 7 --save game.json

Each line of input is two cells to swap, such as c4 d4; or hint, auto, undo or quit.")]
pub struct Play {
    /// A level file or an example
    level: PathBuf,
    /// A move limit in place of the level's own
    #[arg(long, value_name = "N")]
    moves: Option<u32>,
    /// Record the game to a file, for match3 replay
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

/// What a line of input asks for.
enum Input {
    Swap([Cell; 2]),
    Hint,
    Auto,
    Undo,
    Quit,
}

impl Input {
    fn parse(line: &str) -> Result<Self> {
        Ok(match &*line.to_lowercase() {
            "h" | "hint" | "?" => Self::Hint,
            "a" | "auto" => Self::Auto,
            "u" | "undo" => Self::Undo,
            "q" | "quit" | "exit" => Self::Quit,
            _ => match parse_path(line).as_deref() {
                Ok(&[first, second]) => Self::Swap([first, second]),
                _ => return Err(Error::input(format!("\"{line}\" is no move. {HELP}"))),
            },
        })
    }
}

/// A game, and how it came to be.
struct Session {
    game: Game,
    /// Each move so far, with the game before it.
    history: Vec<([Cell; 2], Game)>,
}

impl Play {
    pub fn run(self, context: &Context, out: &mut Out) -> Result<Status> {
        if self.level == *STANDARD_INPUT {
            return Err(Error::input(
                "the moves come from standard input, so the level must be a file",
            ));
        }
        protect(&self.level);
        let level = level_named(self.level).playable_level(self.moves, context)?;
        let start = Game::new(&level, context.pick_seed(), 0)?;
        // The file is written after every move, so that Ctrl-C loses none.
        let record = |session: &Session| {
            let Some(file) = &self.save else { return Ok(()) };
            let swaps = session.history.iter().map(|(swap, _)| *swap);
            save_draft(file, &Replay::of_swaps(&start, swaps)?.to_json())
        };
        let mut session = Session { game: start.clone(), history: Vec::new() };
        record(&session)?;
        if !out.wants_json {
            game_view::print_title(&start, "Your level", out)?;
            writeln!(out, "{HELP}\n")?;
        }
        session.show(None, &[], out)?;

        while session.game.status() == match3::Status::Playing
            && let Some(line) = read_line(out)?
        {
            match Input::parse(&line) {
                Ok(Input::Quit) => break,
                Ok(input) => session.obey(input, out)?,
                Err(error) => output::error(error),
            }
            record(&session)?;
        }
        if !out.wants_json {
            writeln!(out, "{}", out.bold(game_view::ending(&session.game)))?;
        }
        Ok(Status::Done)
    }
}

/// The next line that is not empty, unless the input has ended.
fn read_line(out: &mut Out) -> Result<Option<String>> {
    loop {
        if std::io::stdin().is_terminal() && !out.wants_json {
            write!(out, "> ")?;
        }
        out.flush()?;
        let mut bytes = Vec::new();
        if std::io::stdin().lock().read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{FEFF}').trim().to_owned();
        if !line.is_empty() {
            return Ok(Some(line));
        }
    }
}

fn why_illegal(game: &Game, swap @ [first, second]: [Cell; 2]) -> String {
    let size = game.level().size();
    let squares = game.squares();
    for cell in swap {
        let is_on_board = cell.row < size.rows() && cell.column < size.columns();
        let fault = match is_on_board.then(|| squares[cell.row * size.columns() + cell.column]) {
            None => "is off the board",
            Some(Some(square)) if square.lock > 0 => "is locked",
            Some(Some(square))
                if square.color > 0 || square.special.is_some() || square.ingredient =>
            {
                continue;
            }
            Some(_) => "has no tile",
        };
        return format!("{} {fault}", cell_name(cell));
    }
    let distance = first.row.abs_diff(second.row) + first.column.abs_diff(second.column);
    if distance == 1 { "it makes no run" } else { "they share no side" }.into()
}

impl Session {
    fn obey(&mut self, input: Input, out: &mut Out) -> Result<()> {
        let hint = || self.game.hint(Bot::Search).expect("a game in play has a legal swap");
        match input {
            Input::Swap(swap) if self.game.is_legal(swap) => return self.play(swap, out),
            Input::Swap(swap) => {
                let [first, second] = swap.map(cell_name);
                let reason = why_illegal(&self.game, swap);
                output::error(format!(
                    "swapping {first} and {second} is not a legal move: {reason}; try hint"
                ));
            }
            Input::Auto => return self.play(hint(), out),
            Input::Hint if out.wants_json => out.json(&serde_json::json!({ "hint": hint() }))?,
            Input::Hint => writeln!(out, "Try {}", hint().map(cell_name).join(" "))?,
            Input::Undo => match self.history.pop() {
                Some((_, before)) => {
                    self.game = before;
                    self.show(None, &[], out)?;
                }
                None => output::error("there is no move to undo"),
            },
            Input::Quit => {}
        }
        Ok(())
    }

    fn play(&mut self, swap: [Cell; 2], out: &mut Out) -> Result<()> {
        self.history.push((swap, self.game.clone()));
        let (turn, events) = self.game.step(swap)?;
        self.show(Some(turn), &events, out)
    }

    fn show(&self, turn: Option<Turn>, events: &[Event], out: &mut Out) -> Result<()> {
        let game = &self.game;
        if out.wants_json {
            return out.json(&game_view::as_json(turn, events, game));
        }
        if let Some(turn) = turn {
            game_view::print_turn(turn, game, cell_name, out)?;
            game_view::print_events(events, cell_name, out)?;
        }
        draw_with_cell_names(out, game.level().size(), game_view::labels(game))?;
        let moves_left = plural(game.level().moves() - game.moves_played(), "move");
        writeln!(out, "{moves_left} left, {}", plural(game.score(), "point"))?;
        game_view::print_goals(game, out)
    }
}
