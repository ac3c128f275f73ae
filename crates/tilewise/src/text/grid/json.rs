//! Reads a grid from a JSON array of rows. A row is a string, or an array of tiles.

use serde_json::value::RawValue;

use super::GridReader;
use super::builder::{GridBuilder, Qu, try_qu_both_ways};
use crate::error::refuse;
use crate::text::json::for_each_item;
use crate::text::quote;
use crate::text::scan::trim;
use crate::{Grid, Result};

pub(super) fn read(reader: GridReader, array: &str) -> Result<Grid> {
    try_qu_both_ways(reader, |qu| {
        let mut builder = GridBuilder::new(reader);
        // A raw value keeps a number as it was typed. Its first byte tells its type.
        for_each_item(array, |row: &RawValue| {
            builder.push_row(|builder| push_tiles(builder, row.get(), qu))
        })?;
        builder.finish()
    })
}

fn push_tiles(builder: &mut GridBuilder, row: &str, qu: Qu) -> Result<()> {
    match row.as_bytes()[0] {
        b'[' => for_each_item(row, |tile: &RawValue| push_tile(builder, tile.get())),
        b'"' => builder.push_run_or_spaced(&parse_string(row)?, qu),
        _ => refuse!("a row is a string or an array, not {}", quote(row)),
    }
}

fn push_tile(builder: &mut GridBuilder, tile: &str) -> Result<()> {
    match tile.as_bytes()[0] {
        b'n' => builder.push_hole(),
        b'"' => builder.push_tile(trim(&parse_string(tile)?)),
        b'-' | b'0'..=b'9' => builder.push_tile(tile),
        _ => refuse!("a tile is a string, a number or null, not {}", quote(tile)),
    }
}

fn parse_string(json: &str) -> Result<String> {
    match serde_json::from_str::<String>(json) {
        Ok(text) if !text.contains('\0') => Ok(text),
        _ => refuse!("{} holds a NUL or half a character", quote(json)),
    }
}
