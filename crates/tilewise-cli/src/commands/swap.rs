//! `tilewise swap`.

use std::ffi::OsString;
use std::io::Write;
use std::num::NonZeroUsize;

use tilewise::{Cell, Geometry, Grid, Result, match3};
use tilewise_requests::{BestSwaps, Context, SwapAnswer};

use crate::drawing::{Drawing, Mark};
use crate::options::GridFlags;
use crate::output::{MARKED, MOVED, Out};
use crate::status::Status;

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
    grid_flags: GridFlags,
}

impl Swap {
    pub fn run(self, context: &Context, out: &mut Out) -> Result<Status> {
        let request = BestSwaps {
            grid: self.grid_flags.options(self.grid)?,
            top: self.top.map(NonZeroUsize::get),
        };
        let answer = request.run(context)?;
        let status = if answer.swaps.is_empty() { Status::No } else { Status::Done };
        if out.wants_json {
            out.json(&answer.report())?;
        } else {
            print(answer, out)?;
        }
        Ok(status)
    }
}

fn print(answer: SwapAnswer, out: &mut Out) -> Result<()> {
    out.board_heading(&answer.grid)?;
    let Some(best) = answer.swaps.first() else {
        return Ok(writeln!(out, "There is no legal swap: no two adjacent tiles differ.")?);
    };
    draw_after_swap(answer.grid, best, out)?;
    writeln!(out, "\nAfter the swap: * marks the moved tiles, and [ ] the run.")?;
    for (place, found) in (1..).zip(&answer.swaps) {
        if answer.is_list {
            write!(out, "{place:3}. ")?;
        }
        let [a, b] = found.swap;
        let [first, last] = found.run;
        let run = out.bold(format!("a run of {}", found.length));
        writeln!(out, "Swap {a} and {b} for {run}, from {first} to {last}.")?;
    }
    Ok(())
}

fn draw_after_swap(mut grid: Grid, best: &match3::Swap, out: &mut Out) -> Result<()> {
    grid.swap(best.swap)?;
    let [first, last] = best.run;
    let is_in_run = |cell: Cell| {
        (first.row..=last.row).contains(&cell.row)
            && (first.column..=last.column).contains(&cell.column)
    };
    let focus = [best.swap, best.run].concat();
    Drawing::new(&grid, Geometry::default(), &focus).marked(out, |cell| {
        match (is_in_run(cell), best.swap.contains(&cell)) {
            (true, true) => Mark { before: "[", after: "]*".into(), style: MARKED.underline() },
            (true, false) => Mark { before: "[", after: "]".into(), style: MARKED },
            (false, true) => Mark::after("*", MOVED),
            (false, false) => Mark::default(),
        }
    })?;
    Ok(())
}
