use std::ffi::OsString;
use std::io::Write;
use std::num::NonZeroU64;
use std::path::PathBuf;

use anstyle::{Ansi256Color, AnsiColor};
use serde::Serialize;
use tilewise::render::{Picture, printable, shades};
use tilewise::walks::{self, Counter};
use tilewise::{Cell, Grid, GridReader};

use crate::board::{Drawing, Mark};
use crate::failure::{Failure, Result, Status};
use crate::options::{Common, FoldingOptions, GeometryOptions, GridOptions, Source};
use crate::output::{self, DIM, Out};
use crate::progress;

/// The library refuses more strings than this, so no more are gathered.
const STRINGS: usize = 10_000_000;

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
    #[arg(long = "mod", value_name = "M", value_parser = modulus)]
    modulus: Option<NonZeroU64>,
    /// Count only walks that visit no cell twice [default time limit: 60 seconds]
    #[arg(long)]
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
    source: GridOptions,
    #[command(flatten)]
    geometry: GeometryOptions,
    #[command(flatten)]
    folding: FoldingOptions,
}

fn modulus(text: &str) -> std::result::Result<NonZeroU64, &'static str> {
    text.parse().or(Err("expected a whole number from 1 to 2^64 - 1"))
}

#[derive(Serialize)]
struct Report<'a> {
    query: &'a str,
    count: String,
    /// Given only when it is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    complete: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    heatmap: Option<Vec<Vec<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    walks: Option<Vec<Vec<Cell>>>,
}

impl Count {
    pub fn run(self, common: &Common, out: &mut Out) -> Result<Status> {
        let (grid, strings) =
            self.arguments.split_at(usize::from(!self.source.is_given()).min(self.arguments.len()));
        let file = self.queries.as_deref().map(|path| Source::new(Some(path)));
        let text =
            file.as_ref().map(|file| file.parse(common, Ok)).transpose()?.unwrap_or_default();
        let queries = self.queries(strings, &text)?;
        let grid = self.source.read(grid.first().map(|grid| &**grid), GridReader::new(), common)?;
        let counter = Counter::new().geometry(self.geometry.get()).folding(self.folding.get()?);
        let counter =
            self.modulus.into_iter().fold(counter.reuse(!self.no_reuse), Counter::modulus);
        let control = common.control(self.no_reuse.then_some(60));
        let counts =
            progress::watch(&control, "strings", || counter.count(&grid, &queries, &control));
        let counts = counts.map_err(|error| {
            let in_file = error.line().and_then(|query| query.checked_sub(strings.len() + 1));
            match file.zip(in_file.and_then(|query| filled_lines(&text).nth(query))) {
                Some((file, (line, _))) => file.blame(error.at_line(line)),
                None if error.line().is_some() => error.in_file("the strings").into(),
                None => error.into(),
            }
        })?;

        for (&query, count) in queries.iter().zip(&counts) {
            let whole = count.is_complete();
            let heat = (whole && (self.heatmap || self.svg.is_some())).then(|| {
                progress::watch(&control, "cells", || counter.heatmap(&grid, query, &control))
            });
            let heat = heat.transpose()?;
            if let Some((file, heat)) = self.svg.as_ref().zip(heat.as_ref()) {
                output::save(
                    file,
                    &Picture::new(&grid).geometry(self.geometry.get()).counts(heat).to_svg()?,
                )?;
            }
            let heat = heat.filter(|_| self.heatmap);
            let walks = self
                .list
                .filter(|_| whole)
                .map(|most| counter.list(&grid, query, most, &control))
                .transpose()?;
            if common.json {
                let row = |row: &[walks::Count]| row.iter().map(ToString::to_string).collect();
                let heatmap =
                    heat.map(|heat| heat.chunks(grid.size().columns()).map(row).collect());
                out.json(&Report {
                    query,
                    count: count.to_string(),
                    complete: (!whole).then_some(false),
                    heatmap,
                    walks,
                })?;
                continue;
            }
            writeln!(out, "{count}{}", if whole { "" } else { " (partial)" })?;
            if let Some(heat) = heat.filter(|_| self.svg.is_none()) {
                self.print_heat(&grid, query, &heat, out)?;
            }
            for walk in walks.unwrap_or_default() {
                writeln!(
                    out,
                    "  {}",
                    walk.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
                )?;
            }
        }
        Ok(Status::of(counts.iter().all(walks::Count::is_complete)))
    }

    /// The strings of the arguments, and then those of the file's `text`.
    fn queries<'a>(&self, strings: &'a [OsString], text: &'a str) -> Result<Vec<&'a str>> {
        let strings = strings.iter().map(|string| string.to_str()).collect::<Option<Vec<_>>>();
        let mut queries =
            strings.ok_or_else(|| Failure::input("a string to count is not valid UTF-8"))?;
        queries.extend(filled_lines(text).take(STRINGS + 1).map(|(_, line)| line));
        match queries.len() {
            0 => Err(Failure::input(
                "there is no string to count; give one after the grid, or in --queries FILE",
            )),
            2.. if self.svg.is_some() => {
                Err(Failure::input("--svg draws one string, and there are several"))
            }
            _ => Ok(queries),
        }
    }

    fn print_heat(
        &self,
        grid: &Grid,
        query: &str,
        heat: &[walks::Count],
        out: &mut Out,
    ) -> Result<()> {
        const WARMTH: [u8; 6] = [230, 229, 222, 215, 208, 202];
        let (shades, columns) = (shades(heat), grid.size().columns());
        let hottest =
            grid.cells().zip(&shades).find(|(_, shade)| **shade == 1.0).map(|(cell, _)| cell);
        writeln!(
            out,
            "Walks of {} through each cell of the {} grid:",
            printable(query),
            grid.size()
        )?;
        Ok(Drawing::new(grid, self.geometry.get(), hottest.as_slice()).marked(out, |cell| {
            let at = cell.row * columns + cell.column;
            if shades[at] == 0.0 {
                return Mark { style: DIM, ..Mark::default() };
            }
            let warmth = Ansi256Color(WARMTH[(shades[at] * 5.0).round() as usize]);
            Mark {
                before: "", after: format!("·{}", heat[at]), style: AnsiColor::Black.on(warmth)
            }
        })?)
    }
}

/// The lines that hold something, with their numbers, whether they end in LF, CRLF or CR.
fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim);
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}
