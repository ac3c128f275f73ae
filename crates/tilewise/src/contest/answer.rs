//! The judge's answers for walks and candy, from the engines that serve every other job.

use super::input::LenientReader;
use crate::match3::best_swaps;
use crate::walks::Counter;
use crate::{Control, Error, Geometry, Moves, Result, Wrap, limits};

/// Counts the contest's walks: a king's moves on a torus.
pub(super) fn walk_counter() -> Counter {
    Counter::new().geometry(Geometry::new(Moves::King, Wrap::Both))
}

pub(super) fn walks(text: &str) -> Result<String> {
    let mut input = LenientReader::new(text);
    let [rows, columns, query_count] = input.counts(["row", "column", "string"], None)?;
    input.at_this_line(limits::check_words(query_count.value))?;
    let grid = input.grid(rows.value, columns.value, rows, |row| row)?;
    let mut queries = Vec::new();
    for done in 0..query_count.value {
        let query = input.letters(query_count, done)?;
        if query.len() > limits::QUERY_LETTERS {
            return Err(input.error("this is past the limit of 100,000 letters in a query"));
        }
        queries.push(query);
    }
    input.end(query_count)?;
    let counts = walk_counter().count(&grid, &queries, &Control::new())?;
    Ok(counts.iter().map(|count| format!("{count}\n")).collect())
}

pub(super) fn candy(text: &str) -> Result<String> {
    let mut input = LenientReader::new(text);
    let [rows] = input.counts(["row"], None)?;
    let grid = input.grid(rows.value, rows.value, rows, |row| row)?;
    input.end(rows)?;
    match best_swaps(&grid, 1, &Control::new())?.first() {
        Some(swap) => Ok(format!("{}\n", swap.length)),
        None => Err(Error::impossible("there is no legal swap: no two adjacent candies differ")),
    }
}
