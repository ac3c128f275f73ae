//! Where the grid comes from, and how paths move on it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use clap::Args;
use tilewise::{Geometry, Grid, GridReader, Moves, Size, Wrap};

use super::{Common, Source};
use crate::failure::{Failure, Result};
use crate::output;

/// An argument that ends in one of these was meant as a file.
const FILE_ENDINGS: [&str; 6] = [".txt", ".csv", ".tsv", ".json", ".in", ".md"];

#[derive(Args)]
#[command(next_help_heading = "Grid")]
pub struct GridOptions {
    /// The grid itself, never a file
    #[arg(long = "grid", id = "grid_text", value_name = "TEXT", conflicts_with = "file")]
    text: Option<String>,
    /// The file that holds the grid
    #[arg(long, value_name = "PATH")]
    file: Option<PathBuf>,
    /// The grid's size, which cuts a single run of tiles into rows
    #[arg(long, value_name = "ROWSxCOLS")]
    size: Option<Size>,
}

impl GridOptions {
    pub fn is_given(&self) -> bool {
        self.text.is_some() || self.file.is_some()
    }

    /// Reads the grid that the flags name, or else that `argument` is or names.
    pub fn read(
        &self,
        argument: Option<&OsStr>,
        reader: GridReader,
        common: &Common,
    ) -> Result<Grid> {
        if self.is_given() && argument.is_some() {
            return Err(Failure::input(
                "give the grid once: as an argument, with --grid or with --file",
            ));
        }
        let reader = self.size.into_iter().fold(reader, GridReader::size);
        match (&self.text, &self.file) {
            (Some(text), _) => {
                Ok(noted(reader.read(text).map_err(|error| error.in_file("--grid"))?))
            }
            (_, Some(file)) => read_source(Some(file), reader, common),
            _ => read_argument(argument, reader, common),
        }
    }
}

/// Reads the grid that `argument` is or names.
pub fn read_argument(
    argument: Option<&OsStr>,
    reader: GridReader,
    common: &Common,
) -> Result<Grid> {
    match argument.and_then(as_grid).map(|text| reader.read(text)) {
        Some(Ok(grid)) => Ok(noted(grid)),
        Some(Err(error)) => {
            Err(Failure::input(format!("the argument names no file, and is no grid: {error}")))
        }
        None => read_source(argument.map(Path::new), reader, common),
    }
}

fn read_source(path: Option<&Path>, reader: GridReader, common: &Common) -> Result<Grid> {
    let source = Source::new(path);
    source.parse(common, |text| reader.read(text)).inspect(|grid| source.note(grid.notes()))
}

fn noted(grid: Grid) -> Grid {
    grid.notes().iter().for_each(output::note);
    grid
}

/// The argument, unless it means a file.
fn as_grid(argument: &OsStr) -> Option<&str> {
    let text = argument.to_str()?;
    let is_file = std::fs::metadata(text).is_ok_and(|found| !found.is_dir());
    let named_as_file =
        FILE_ENDINGS.iter().any(|ending| text.to_ascii_lowercase().ends_with(ending));
    (text != "-" && !is_file && !named_as_file).then_some(text)
}

#[derive(Args)]
#[command(next_help_heading = "Geometry")]
pub struct GeometryOptions {
    /// How a path steps: king, rook, knight, hex or line
    #[arg(long, default_value = "king")]
    moves: Moves,
    /// Join both pairs of edges, or with =rows or =columns just one
    #[arg(long, value_name = "EDGES", num_args = 0..=1, require_equals = true, default_missing_value = "both")]
    wrap: Option<Wrap>,
}

impl GeometryOptions {
    pub fn get(&self) -> Geometry {
        Geometry::new(self.moves, self.wrap.unwrap_or_default())
    }
}
