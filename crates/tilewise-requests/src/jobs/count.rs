//! The walks that spell strings.

use std::num::NonZeroU64;

use serde::{Deserialize, Serialize, Serializer};
use tilewise::render::Picture;
use tilewise::walks::{self, Counter};
use tilewise::{Cell, Control, Error, Geometry, Grid, Result};

use crate::options::blame;
use crate::{Context, GeometryOptions, GridOptions, LanguageOptions, Source, defaults};

/// The library refuses more strings than this, so at most one more is gathered.
const MOST_STRINGS: usize = 10_000_000;

/// Count the walks that spell each string.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct Count {
    /// The grid.
    #[serde(flatten)]
    pub grid: GridOptions,
    /// The strings to spell.
    pub strings: Vec<String>,
    /// More strings, one a line.
    pub queries: Option<Source>,
    /// Give each count modulo this.
    #[serde(rename = "mod")]
    pub modulus: Option<NonZeroU64>,
    /// Count only walks that visit no cell twice.
    pub no_reuse: bool,
    /// Also count the walks that pass through each cell.
    pub heatmap: bool,
    /// Also count the walks that end on each cell.
    pub endings: bool,
    /// Also list this many of the walks.
    pub list: Option<usize>,
    /// Which cells are neighbours.
    #[serde(flatten)]
    pub geometry: GeometryOptions,
    /// How strings are compared with tiles.
    #[serde(flatten)]
    pub language: LanguageOptions,
}

impl Count {
    /// The number of strings, for a front end that checks it before the grid is read. The file of
    /// queries is read, and its text kept in the request.
    pub fn read_strings(&mut self, context: &Context) -> Result<usize> {
        self.queries = self.queries.take().map(|source| source.inlined(context)).transpose()?;
        let in_file = match &self.queries {
            Some(Source::Text { text, .. }) => filled_lines(text).count(),
            _ => 0,
        };
        Ok(self.strings.len() + in_file)
    }

    /// Counts the walks. A count that the time limit stopped is not complete.
    pub fn run(mut self, context: &Context) -> Result<CountAnswer> {
        let counter = self.counter()?;
        let mut strings =
            Strings { given: std::mem::take(&mut self.strings), ..Strings::default() };
        if let Some(source) = self.queries.take() {
            strings.file_name = source.name(context);
            strings.file_text = source.parse(context, Ok)?;
        }
        let grid = std::mem::take(&mut self.grid).read_letters(context)?;

        // Without reuse, counting takes exponential time.
        let control = context.start_clock(self.no_reuse.then_some(defaults::TIME_LIMIT));
        let all: Vec<&str> = strings.iter().take(MOST_STRINGS + 1).collect();
        let counts = context.watch(&control, "strings", || counter.count(&grid, &all, &control));
        let counts = counts.map_err(|error| strings.locate(error))?;
        Ok(CountAnswer { grid, counts, strings, request: self, counter, control })
    }

    fn counter(&self) -> Result<Counter> {
        let counter = Counter::new()
            .geometry(self.geometry.geometry())
            .folding(self.language.folding()?)
            .reuse(!self.no_reuse);
        Ok(match self.modulus {
            Some(modulus) => counter.modulus(modulus),
            None => counter,
        })
    }
}

/// The strings of a request: those that it gives, and then the lines of its file.
#[derive(Debug, Default)]
struct Strings {
    given: Vec<String>,
    file_text: String,
    file_name: Option<String>,
}

impl Strings {
    fn iter(&self) -> impl Iterator<Item = &str> {
        self.given
            .iter()
            .map(String::as_str)
            .chain(filled_lines(&self.file_text).map(|(_, line)| line))
    }

    /// The counter names a faulty string by its place among all of them. This finds its real line.
    fn locate(&self, error: Error) -> Error {
        let Some(place) = error.line() else { return error };
        let index_in_file = place.checked_sub(self.given.len() + 1);
        match index_in_file.and_then(|index| filled_lines(&self.file_text).nth(index)) {
            Some((line, _)) => blame(error.at_line(line), self.file_name.clone()),
            None => error.in_file("the strings"),
        }
    }
}

/// The lines that hold something, with their numbers, whether they end in LF, CRLF or CR.
fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim);
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

/// A grid, and the walks of each string on it.
#[derive(Debug)]
pub struct CountAnswer {
    /// The grid, as it was read.
    pub grid: Grid,
    /// The number of walks of each string.
    pub counts: Vec<walks::Count>,
    strings: Strings,
    request: Count,
    counter: Counter,
    /// What is left of the time limit.
    control: Control,
}

/// All that was asked about one string. A count that is not complete comes alone.
#[derive(Debug)]
pub struct StringCount<'a> {
    /// The string.
    pub query: &'a str,
    /// The number of its walks.
    pub count: &'a walks::Count,
    /// The walks through each cell, row by row.
    pub heatmap: Option<Vec<walks::Count>>,
    /// The walks that end on each cell, row by row.
    pub endings: Option<Vec<walks::Count>>,
    /// The first walks.
    pub walks: Option<Vec<Vec<Cell>>>,
}

/// The JSON of a [`StringCount`]. Numbers are strings, since they may have any size.
#[derive(Debug, Serialize)]
pub struct CountReport<'a> {
    /// The string.
    pub query: &'a str,
    /// The number of its walks.
    pub count: String,
    /// Given only when it is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    /// Rows of the walks through each cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    heatmap: Option<CountRows>,
    /// Rows of the walks that end on each cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    endings: Option<CountRows>,
    /// The first walks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walks: Option<Vec<Vec<Cell>>>,
}

/// A count for each cell. It serializes as rows of strings, without making a `String` for each.
#[derive(Debug)]
struct CountRows {
    counts: Vec<walks::Count>,
    columns: usize,
}

impl Serialize for CountRows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.counts.chunks(self.columns).map(CountRow))
    }
}

struct CountRow<'a>(&'a [walks::Count]);

impl Serialize for CountRow<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(Decimal))
    }
}

struct Decimal<'a>(&'a walks::Count);

impl Serialize for Decimal<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A machine integer prints much faster, and a heat map may have a million of them.
        match self.0.to_u64() {
            Some(walks) => serializer.serialize_str(itoa::Buffer::new().format(walks)),
            None => serializer.collect_str(self.0),
        }
    }
}

impl CountAnswer {
    /// Whether every count ran to its end.
    pub fn is_complete(&self) -> bool {
        self.counts.iter().all(walks::Count::is_complete)
    }

    /// Which cells are neighbours.
    pub fn geometry(&self) -> Geometry {
        self.request.geometry.geometry()
    }

    /// Each string in turn. Its maps are as large as the grid, so they are made only when it comes.
    pub fn strings<'a>(
        &'a self,
        context: &'a Context,
    ) -> impl Iterator<Item = Result<StringCount<'a>>> {
        let counted = self.strings.iter().zip(&self.counts);
        counted.map(|(query, count)| self.details(query, count, context))
    }

    fn details<'a>(
        &self,
        query: &'a str,
        count: &'a walks::Count,
        context: &Context,
    ) -> Result<StringCount<'a>> {
        let Self { grid, counter, control, request, .. } = self;
        let mut details = StringCount { query, count, heatmap: None, endings: None, walks: None };
        if !count.is_complete() {
            return Ok(details);
        }
        if request.heatmap {
            let heatmap = context.watch(control, "cells", || counter.heatmap(grid, query, control));
            details.heatmap = Some(heatmap?);
        }
        if request.endings {
            details.endings = Some(counter.endings(grid, query, control)?);
        }
        if let Some(most) = request.list {
            details.walks = Some(counter.list(grid, query, most, control)?);
        }
        Ok(details)
    }

    /// The JSON of one of the [`strings`](Self::strings).
    pub fn report<'a>(&self, string: StringCount<'a>) -> CountReport<'a> {
        let in_rows = |counts| CountRows { counts, columns: self.grid.size().columns() };
        CountReport {
            query: string.query,
            count: string.count.to_string(),
            complete: if string.count.is_complete() { None } else { Some(false) },
            heatmap: string.heatmap.map(in_rows),
            endings: string.endings.map(in_rows),
            walks: string.walks,
        }
    }

    /// The grid as SVG, with a number on each tile.
    pub fn svg(&self, heatmap: &[walks::Count]) -> Result<String> {
        Picture::new(&self.grid).geometry(self.geometry()).counts(heatmap).to_svg()
    }
}
