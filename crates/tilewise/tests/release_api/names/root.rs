//! The public names of `tilewise`.

use std::borrow::Cow;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tilewise::{
    Cell, Control, Encoding, Error, ErrorKind, Folding, Geometry, Grid, GridReader, Moves,
    Multiplier, Result, Size, Tile, Wrap, kernel, kernels,
};

use super::AutoTraits;

implements!((usize, usize): From<Cell>);
implements!(Cell: AutoTraits, Clone, Copy, Debug, DeserializeOwned, Display, Eq, From<(usize, usize)>, Hash, Ord, PartialEq, PartialOrd, Serialize);
has_only_fields!(Cell { row: usize, column: usize });

implements!(Control: AutoTraits, Clone, Debug, Default);
const _: fn() -> Control = Control::new;
const _: fn(Control, Duration) -> Control = Control::time_limit;
const _: fn(&Control) = Control::cancel;
const _: fn(&Control) -> bool = Control::is_stopped;
const _: fn(&Control) -> (u64, u64) = Control::progress;

implements!(Encoding: AutoTraits, Clone, Copy, Debug, Default, Eq, FromStr<Err = Error>, PartialEq);
fn encoding_read(this: Encoding, source: impl Read) -> Result<String> {
    Encoding::read(this, source)
}
fn encoding_load(this: Encoding, path: impl AsRef<Path>) -> Result<String> {
    Encoding::load(this, path)
}

implements!(Error: AutoTraits, Clone, Debug, Display, Eq, From<std::io::Error>, PartialEq, std::error::Error);
const _: fn(Error, usize) -> Error = Error::at_line;
fn error_in_file(this: Error, name: impl Display) -> Error {
    Error::in_file(this, name)
}
const _: fn(&Error) -> ErrorKind = Error::kind;
const _: fn(&Error) -> Option<usize> = Error::line;

implements!(ErrorKind: AutoTraits, Clone, Copy, Debug, Eq, PartialEq);
const _: ErrorKind = ErrorKind::Input;
const _: ErrorKind = ErrorKind::Impossible;
const _: ErrorKind = ErrorKind::Stopped;
const _: ErrorKind = ErrorKind::Io;

implements!(Folding: AutoTraits, Clone, Copy, Debug, Default, Eq, PartialEq);
const _: fn() -> Folding = Folding::new;
const _: fn(Folding, &str) -> Result<Folding> = Folding::lang;
const _: fn(Folding, bool) -> Folding = Folding::ignore_accents;
const _: fn(Folding, &str) -> String = Folding::fold;

implements!(Geometry: AutoTraits, Clone, Copy, Debug, Default, Eq, Hash, PartialEq);
const _: fn(Moves, Wrap) -> Geometry = Geometry::new;
const _: fn(Geometry) -> Moves = Geometry::moves;
const _: fn(Geometry) -> Wrap = Geometry::wrap;

implements!(Grid: AutoTraits, Clone, Debug, Display, Eq, FromStr<Err = Error>, PartialEq);
const _: fn(&Grid) -> Size = Grid::size;
const _: fn(&Grid, Cell) -> Option<Tile<'_>> = Grid::tile;
fn grid_cells(this: &Grid) -> impl Iterator<Item = Cell> + use<> {
    Grid::cells(this)
}
const _: fn(&mut Grid, [Cell; 2]) -> Result<()> = Grid::swap;
const _: fn(&Grid) -> &[String] = Grid::notes;

implements!(GridReader: AutoTraits, Clone, Copy, Debug, Default);
const _: fn() -> GridReader = GridReader::new;
const _: fn(GridReader, Size) -> GridReader = GridReader::size;
const _: fn(GridReader, bool) -> GridReader = GridReader::symbols;
fn grid_reader_read<'a>(this: GridReader, text: impl Into<Cow<'a, str>>) -> Result<Grid> {
    GridReader::read(this, text)
}
fn grid_reader_load(this: GridReader, path: impl AsRef<Path>) -> Result<Grid> {
    GridReader::load(this, path)
}

implements!(Moves: AutoTraits, Clone, Copy, Debug, Default, Eq, FromStr<Err = Error>, Hash, PartialEq);
const _: Moves = Moves::King;
const _: Moves = Moves::Rook;
const _: Moves = Moves::Knight;
const _: Moves = Moves::Hex;
const _: Moves = Moves::Line;

implements!(Multiplier: AutoTraits, Clone, Copy, Debug, Display, Eq, Hash, PartialEq);
const _: Multiplier = Multiplier::DoubleLetter;
const _: Multiplier = Multiplier::TripleLetter;
const _: Multiplier = Multiplier::DoubleWord;
const _: Multiplier = Multiplier::TripleWord;

const _: fn(Result<u8>) -> std::result::Result<u8, Error> = std::convert::identity;
const _: fn(Result<u8, ()>) -> std::result::Result<u8, ()> = std::convert::identity;

implements!(Size: AutoTraits, Clone, Copy, Debug, Display, Eq, FromStr<Err = Error>, Hash, PartialEq);
const _: fn(usize, usize) -> Result<Size> = Size::new;
const _: fn(Size) -> usize = Size::rows;
const _: fn(Size) -> usize = Size::columns;
const _: fn(Size) -> usize = Size::cells;

implements!(Tile<'static>: AutoTraits, Clone, Copy, Debug, Display, Eq, Hash, PartialEq);
fn tile_text<'a>(this: Tile<'a>) -> &'a str {
    Tile::text(this)
}
fn tile_multiplier<'a>(this: Tile<'a>) -> Option<Multiplier> {
    Tile::multiplier(this)
}

implements!(Wrap: AutoTraits, Clone, Copy, Debug, Default, Eq, FromStr<Err = Error>, Hash, PartialEq);
const _: Wrap = Wrap::None;
const _: Wrap = Wrap::Rows;
const _: Wrap = Wrap::Columns;
const _: Wrap = Wrap::Both;

const _: fn() -> Result<&'static str> = kernel;

const _: fn() -> Vec<&'static str> = kernels;
