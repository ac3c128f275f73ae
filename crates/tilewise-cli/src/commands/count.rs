//! `tilewise count`.

use std::ffi::OsString;
use std::io::Write;
use std::num::NonZeroU64;
use std::path::PathBuf;

use tilewise::render::{printable, shades};
use tilewise::{Error, Result, walks};
use tilewise_requests::{self as requests, Context, CountAnswer, Source, StringCount, defaults};

use crate::drawing::{Drawing, Mark};
use crate::options::{GeometryFlags, GridFlags, LanguageFlags};
use crate::output::{DIM, Out, heat_style, joined};
use crate::save::save;
use crate::status::Status;

/// Count the walks that spell each string
#[derive(clap::Args)]
#[command(override_usage = "tilewise count [OPTIONS] GRID [STRING]...")]
#[command(after_help = "\
Examples:
  tilewise count --wrap aaa/aba/aaa aa ab
  tilewise count grid.txt --queries strings.txt --mod 1000000007
  tilewise count xmas/mmaa/axas/samx xmas --moves line --heatmap --list 5")]
pub struct Count {
    /// The grid (a file, the grid itself, or -), then the strings
    #[arg(value_name = "GRID STRING")]
    arguments: Vec<OsString>,
    /// More strings, one a line
    #[arg(long, value_name = "FILE")]
    queries: Option<PathBuf>,
    /// Print each count modulo M
    #[arg(long = "mod", value_name = "M", value_parser = parse_modulus)]
    modulus: Option<NonZeroU64>,
    #[arg(long, help = format!("Count only walks that visit no cell twice [default time limit: {} seconds]", defaults::TIME_LIMIT.as_secs()))]
    no_reuse: bool,
    /// Show how many of the walks pass through each cell
    #[arg(long)]
    heatmap: bool,
    /// Draw that heat map to a file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print the first N walks
    #[arg(long, value_name = "N")]
    list: Option<usize>,
    #[command(flatten)]
    grid_flags: GridFlags,
    #[command(flatten)]
    geometry: GeometryFlags,
    #[command(flatten)]
    language: LanguageFlags,
}

fn parse_modulus(text: &str) -> Result<NonZeroU64, &'static str> {
    text.parse().or(Err("expected a whole number from 1 to 2^64 - 1"))
}

impl Count {
    pub fn run(self, context: &Context, out: &mut Out) -> Result<Status> {
        let mut arguments = self.arguments.into_iter();
        let grid_argument = if self.grid_flags.has_grid() { None } else { arguments.next() };
        let strings = arguments.map(OsString::into_string).collect::<Result<Vec<_>, _>>();
        let strings = strings.or(Err(Error::input("a string to count is not valid UTF-8")))?;
        let mut request = requests::Count {
            grid: self.grid_flags.options(grid_argument)?,
            strings,
            queries: self.queries.map(|file| Source::File { file }),
            modulus: self.modulus,
            no_reuse: self.no_reuse,
            heatmap: self.heatmap || self.svg.is_some(),
            endings: false,
            list: self.list,
            geometry: self.geometry.options(),
            language: self.language.options(),
        };
        // These checks come first, so that a faulty command waits for no grid and no count.
        match request.read_strings(context)? {
            0 => return Err(no_string()),
            2.. if self.svg.is_some() => {
                return Err(Error::input("--svg draws one string, and there are several"));
            }
            _ => {}
        }
        let answer = request.run(context)?;

        for string in answer.strings(context) {
            let mut string = string?;
            if let Some(file) = &self.svg
                && let Some(heatmap) = &string.heatmap
            {
                save(file, &answer.svg(heatmap)?)?;
                // The file takes the place of the drawing, but not of the JSON that was asked for.
                if !(out.wants_json && self.heatmap) {
                    string.heatmap = None;
                }
            }
            if out.wants_json {
                out.json(&answer.report(string))?;
            } else {
                print(&answer, string, out)?;
            }
        }
        Ok(Status::of(answer.is_complete()))
    }
}

fn no_string() -> Error {
    Error::input("there is no string to count; give one after the grid, or in --queries FILE")
}

fn print(answer: &CountAnswer, string: StringCount, out: &mut Out) -> Result<()> {
    let label = if string.count.is_complete() { "" } else { " (partial)" };
    writeln!(out, "{}{label}", string.count)?;
    if let Some(heatmap) = &string.heatmap {
        let query = printable(string.query);
        writeln!(out, "Walks of {query} through each cell of the {} grid:", answer.grid.size())?;
        print_heatmap(answer, heatmap, out)?;
    }
    for walk in string.walks.unwrap_or_default() {
        writeln!(out, "  {}", joined(walk, " "))?;
    }
    Ok(())
}

/// Draws the counts on the grid or, if that is large, on the part around the greatest.
fn print_heatmap(answer: &CountAnswer, heatmap: &[walks::Count], out: &mut Out) -> Result<()> {
    let grid = &answer.grid;
    let shades = shades(heatmap);
    let hottest = grid.cells().zip(&shades).find(|(_, shade)| **shade == 1.0).map(|(cell, _)| cell);
    Drawing::new(grid, answer.geometry(), hottest.as_slice()).marked(out, |cell| {
        let index = cell.row * grid.size().columns() + cell.column;
        if shades[index] == 0.0 {
            return Mark::after("", DIM);
        }
        let style = heat_style(shades[index]);
        Mark::after(format!("·{}", heatmap[index]), style)
    })?;
    Ok(())
}
