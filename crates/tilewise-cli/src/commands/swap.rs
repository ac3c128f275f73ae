use std::ffi::OsString;
use std::io::Write;
use std::num::NonZeroUsize;

use serde::Serialize;
use tilewise::match3::{self, best_swaps};
use tilewise::{Cell, Geometry, Grid, GridReader};

use crate::board::{Drawing, Mark};
use crate::failure::{Result, Status};
use crate::options::{Common, GridOptions};
use crate::output::{BOLD, MARKED, MOVED, Out};

/// Find the swap of two adjacent tiles that leaves the longest run
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewise swap CCP/CCP/PPC
  tilewise swap board.txt --top 5 --json")]
pub struct Swap {
    /// A file, the grid itself, or - [default: standard input]
    grid: Option<OsString>,
    /// List the N best swaps
    #[arg(long, value_name = "N")]
    top: Option<NonZeroUsize>,
    #[command(flatten)]
    source: GridOptions,
}

#[derive(Serialize)]
struct Report<'a> {
    length: Option<usize>,
    swap: Option<[Cell; 2]>,
    run: Option<[Cell; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    top: Option<&'a [match3::Swap]>,
}

impl Swap {
    pub fn run(self, common: &Common, out: &mut Out) -> Result<Status> {
        let grid =
            self.source.read(self.grid.as_deref(), GridReader::new().symbols(true), common)?;
        let swaps =
            best_swaps(&grid, self.top.map_or(1, NonZeroUsize::get), &common.control(None))?;
        let (best, top) = (swaps.first(), self.top.map(|_| &swaps[..]));
        if common.json {
            out.json(&Report {
                length: best.map(|b| b.length),
                swap: best.map(|b| b.swap),
                run: best.map(|b| b.run),
                top,
            })?;
        } else {
            writeln!(out, "{}\n", out.paint(BOLD, &format!("{} board", grid.size())))?;
            match best {
                Some(best) => print(grid, best, top.unwrap_or_default(), out)?,
                None => writeln!(out, "There is no legal swap: no two adjacent tiles differ.")?,
            }
        }
        Ok(if best.is_some() { Status::Done } else { Status::No })
    }
}

fn print(mut grid: Grid, best: &match3::Swap, top: &[match3::Swap], out: &mut Out) -> Result<()> {
    let ([a, b], [first, last]) = (best.swap, best.run);
    grid.swap([a, b])?;
    let in_run = |cell: Cell| {
        (first.row..=last.row).contains(&cell.row)
            && (first.column..=last.column).contains(&cell.column)
    };
    Drawing::new(&grid, Geometry::default(), &[a, b, first, last]).marked(out, |cell| {
        match (in_run(cell), best.swap.contains(&cell)) {
            (true, true) => Mark { before: "[", after: "]*".into(), style: MARKED.underline() },
            (true, false) => Mark { before: "[", after: "]".into(), style: MARKED },
            (false, true) => Mark { before: "", after: "*".into(), style: MOVED },
            (false, false) => Mark::default(),
        }
    })?;
    writeln!(out, "\nAfter the swap: * marks the moved tiles, and [ ] the run.")?;
    for (place, swap) in (1..).zip(if top.is_empty() { std::slice::from_ref(best) } else { top }) {
        let ([a, b], [first, last]) = (swap.swap, swap.run);
        let place = if top.is_empty() { String::new() } else { format!("{place:3}. ") };
        let run = out.paint(BOLD, &format!("a run of {}", swap.length));
        writeln!(out, "{place}Swap {a} and {b} for {run}, from {first} to {last}.")?;
    }
    Ok(())
}
