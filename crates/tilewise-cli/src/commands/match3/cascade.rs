//! `tilewise match3 moves` and `tilewise match3 settle`.

use std::ffi::OsString;
use std::io::Write;

use anstyle::Style;
use tilewise::match3::Settled;
use tilewise::{Geometry, Result};
use tilewise_requests::{self as requests, Context, ListMoves, MovesAnswer};

use crate::drawing::{self, Drawing, Mark};
use crate::options::GridFlags;
use crate::output::{DIM, MOVED, Out, plural};
use crate::status::Status;

/// List every swap that makes a match, by the tiles that its cascade clears
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilewise match3 moves aaba/bbab/cdcd")]
pub struct Moves {
    /// A file, the grid itself, or - [default: standard input]
    grid: Option<OsString>,
    /// List only the N best
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    #[command(flatten)]
    grid_flags: GridFlags,
}

impl Moves {
    pub fn run(self, context: &Context, out: &mut Out) -> Result<Status> {
        let request = ListMoves { grid: self.grid_flags.options(self.grid)?, top: self.top };
        let answer = request.run(context)?;
        if out.wants_json {
            out.json(&answer.report())?;
        } else {
            print_moves(&answer, out)?;
        }
        Ok(if answer.moves.is_empty() { Status::No } else { Status::Done })
    }
}

fn print_moves(answer: &MovesAnswer, out: &mut Out) -> Result<()> {
    out.board_heading(&answer.grid)?;
    let best = answer.moves.first().map(|best| best.swap.to_vec()).unwrap_or_default();
    Drawing::new(&answer.grid, Geometry::default(), &best).marked(out, |cell| {
        if best.contains(&cell) { Mark::after("*", MOVED) } else { Mark::default() }
    })?;
    match answer.moves.len() {
        0 => writeln!(out, "\nNo swap makes a match.")?,
        count => writeln!(out, "\n{}; * marks the best.", plural(count, "move"))?,
    }
    for (place, found) in (1..).zip(answer.report().moves) {
        let [a, b] = found.swap;
        writeln!(out, "{place:3}. Swap {a} and {b} to clear {}.", plural(found.cleared, "tile"))?;
    }
    Ok(())
}

/// Clear every run and let the tiles fall, until the board is at rest
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilewise match3 settle xyz/aaa/xbb")]
pub struct Settle {
    /// A file, the grid itself, or - [default: standard input]
    grid: Option<OsString>,
    #[command(flatten)]
    grid_flags: GridFlags,
}

impl Settle {
    pub fn run(self, context: &Context, out: &mut Out) -> Result<Status> {
        let request = requests::Settle { grid: self.grid_flags.options(self.grid)? };
        let settled = request.run(context)?;
        if out.wants_json {
            out.json(&settled)?;
        } else {
            print_settled(&settled, out)?;
        }
        Ok(Status::Done)
    }
}

fn print_settled(settled: &Settled, out: &mut Out) -> Result<()> {
    let grid = settled.grid();
    out.board_heading(grid)?;
    drawing::draw_whole(out, grid.size(), |cell| match grid.tile(cell) {
        Some(tile) => (tile.text().into(), Style::new()),
        None if settled.is_vacant(cell) => ("_".into(), DIM),
        None => (".".into(), DIM),
    })?;
    let key = if settled.cleared() > 0 { "; _ is an empty cell" } else { "" };
    Ok(writeln!(out, "\n{} cleared{key}.", plural(settled.cleared(), "tile"))?)
}
