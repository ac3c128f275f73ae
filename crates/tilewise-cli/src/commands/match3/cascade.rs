use std::ffi::OsString;
use std::io::Write;

use tilewise::{Geometry, GridReader, match3};

use crate::board::{self, Drawing, Mark};
use crate::failure::{Result, Status};
use crate::options::{Common, GridOptions};
use crate::output::{BOLD, DIM, MOVED, Out, plural};
use crate::progress;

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
    source: GridOptions,
}

impl Moves {
    pub fn run(self, common: &Common, out: &mut Out) -> Result<Status> {
        #[derive(serde::Serialize)]
        struct Report<'a> {
            moves: &'a [match3::Move],
        }
        let grid =
            self.source.read(self.grid.as_deref(), GridReader::new().symbols(true), common)?;
        let control = common.control(Some(60));
        let all = progress::watch(&control, "cells", || match3::moves(&grid, &control))?;
        let moves = &all[..all.len().min(self.top.unwrap_or(usize::MAX))];
        if common.json {
            out.json(&Report { moves })?;
        } else {
            writeln!(out, "{}\n", out.paint(BOLD, &format!("{} board", grid.size())))?;
            let best = all.first().map_or(&[][..], |best| &best.swap);
            Drawing::new(&grid, Geometry::default(), best).marked(out, |cell| {
                match best.contains(&cell) {
                    true => Mark { before: "", after: "*".into(), style: MOVED },
                    false => Mark::default(),
                }
            })?;
            match all.len() {
                0 => writeln!(out, "\nNo swap makes a match.")?,
                count => writeln!(out, "\n{}; * marks the best.", plural(count, "move"))?,
            }
            for (place, found) in (1..).zip(moves) {
                let ([a, b], cleared) = (found.swap, plural(found.cleared, "tile"));
                writeln!(out, "{place:3}. Swap {a} and {b} to clear {cleared}.")?;
            }
        }
        Ok(if all.is_empty() { Status::No } else { Status::Done })
    }
}

/// Clear every run and let the tiles fall, until the board is at rest
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilewise match3 settle xyz/aaa/xbb")]
pub struct Settle {
    /// A file, the grid itself, or - [default: standard input]
    grid: Option<OsString>,
    #[command(flatten)]
    source: GridOptions,
}

impl Settle {
    pub fn run(self, common: &Common, out: &mut Out) -> Result<Status> {
        let grid =
            self.source.read(self.grid.as_deref(), GridReader::new().symbols(true), common)?;
        let settled = match3::settle(&grid, &common.control(None))?;
        if common.json {
            return out.json(&settled).map(|()| Status::Done);
        }
        writeln!(out, "{}\n", out.paint(BOLD, &format!("{} board", grid.size())))?;
        board::draw_whole(out, grid.size(), |cell| match settled.grid().tile(cell) {
            Some(tile) => (tile.text().into(), Default::default()),
            None => (if settled.is_vacant(cell) { "_" } else { "." }.into(), DIM),
        })?;
        let key = if settled.cleared() > 0 { "; _ is an empty cell" } else { "" };
        writeln!(out, "\n{} cleared{key}.", plural(settled.cleared(), "tile"))?;
        Ok(Status::Done)
    }
}
