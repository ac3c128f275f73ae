//! A grid, in any of the forms that a front end may have it.

use serde::{Deserialize, Serialize};
use tilewise::{Grid, GridReader, Result, Size};

use super::{AsOptionalText, Source};
use crate::{Context, refuse};

/// A grid that has yet to be read.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum GridInput {
    /// Text in any form that the library reads.
    Text(String),
    /// Rows that are already apart, as in a list or an array.
    Rows(Vec<Row>),
    /// A file, or a text with a name.
    Source(Source),
}

/// One row of a grid.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Row {
    /// Tiles written together, such as `pe[th]s`.
    Text(String),
    /// A string for each tile. A hole is `.` or empty.
    Tiles(Vec<String>),
}

impl Default for GridInput {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

impl GridInput {
    /// Reads the grid, and passes on the reader's notes.
    pub fn read(self, reader: GridReader, context: &Context) -> Result<Grid> {
        let source = match self {
            Self::Rows(rows) => return read_rows(rows, reader),
            Self::Text(text) => Source::Text { text, name: None },
            Self::Source(source) => source,
        };
        source.parse_with_notes(context, |text| reader.read(text), Grid::notes)
    }
}

fn read_rows(rows: Vec<Row>, reader: GridReader) -> Result<Grid> {
    let texts: Option<Vec<&str>> = rows.iter().map(Row::as_text).collect();
    if let Some(texts) = texts {
        return reader.read_rows(&texts);
    }
    let rows = rows.into_iter().map(Row::into_tiles).collect::<Result<Vec<_>>>()?;
    let columns = rows[0].len();
    if let Some(uneven) = rows.iter().position(|row| row.len() != columns) {
        refuse!(
            "row {} has {} tiles, but row 1 has {columns}; rows must be equal",
            uneven + 1,
            rows[uneven].len()
        );
    }
    reader.read_tiles(Size::new(rows.len(), columns)?, rows.iter().flatten())
}

impl Row {
    fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Tiles(_) => None,
        }
    }

    fn into_tiles(self) -> Result<Vec<String>> {
        match self {
            Self::Tiles(tiles) => Ok(tiles),
            Self::Text(text) => {
                let row = GridReader::new().read_rows(&[text])?;
                let tiles = row.cells().map(|cell| row.tile(cell));
                Ok(tiles
                    .map(|tile| tile.map(|tile| tile.to_string()).unwrap_or_default())
                    .collect())
            }
        }
    }
}

/// The grid of a job.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default)]
pub struct GridOptions {
    /// The grid.
    pub grid: GridInput,
    /// The size that it must have, which cuts a single run of tiles into rows.
    #[serde(with = "AsOptionalText")]
    pub size: Option<Size>,
}

impl GridOptions {
    /// Reads a grid of letters, for words and walks.
    pub fn read_letters(self, context: &Context) -> Result<Grid> {
        self.grid.read(grid_reader(self.size), context)
    }

    /// Reads a grid of symbols, for match-3.
    pub fn read_symbols(self, context: &Context) -> Result<Grid> {
        self.grid.read(grid_reader(self.size).symbols(true), context)
    }
}

/// A reader for grids of letters, of this size if one is given.
pub fn grid_reader(size: Option<Size>) -> GridReader {
    match size {
        Some(size) => GridReader::new().size(size),
        None => GridReader::new(),
    }
}
