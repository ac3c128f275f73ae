//! Walks that spell a string.
//!
//! A walk starts anywhere and steps from neighbour to neighbour. The same cells in another order
//! are another walk. Counts are exact, however large.
//!
//! ```
//! use tilewise::{Control, Geometry, Moves, Wrap, walks::Counter};
//!
//! let torus = Counter::new().geometry(Geometry::new(Moves::King, Wrap::Both));
//! let counts = torus.count(&"aaa/aba/aaa".parse()?, &["aa", "bb"], &Control::new())?;
//! assert_eq!(counts[0].to_u64(), Some(56));
//! assert_eq!(counts[1].to_string(), "0");
//! # Ok::<(), tilewise::Error>(())
//! ```

mod explorer;
mod general;
mod lanes;
mod layer;
mod sharing;
#[cfg(test)]
mod tests;

use std::fmt;
use std::num::NonZeroU64;

use num_bigint::BigUint;

use self::explorer::Explorer;
use self::general::{Exact, General, Modular};
use crate::error::refuse;
use crate::grid::CellId;
use crate::letters::LetterGrid;
use crate::simd::Kernel;
use crate::text::{Alphabet, quote};
use crate::{Cell, Control, Error, ErrorKind, Folding, Geometry, Grid, Result, limits, parallel};

/// A number of walks, of any size. It prints in decimal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Count {
    walks: BigUint,
    complete: bool,
}

impl Count {
    /// The number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.walks).ok()
    }

    /// The number in base 256, the least significant byte first.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.walks.to_bytes_le()
    }

    /// Whether counting ran to its end. If it was stopped, these are only the walks found by then.
    pub fn is_complete(&self) -> bool {
        self.complete
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.walks.fmt(f)
    }
}

/// The cells of a walk on which it is counted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Whole,
    End,
}

/// Counts walks. See the [module](self) for an example.
#[derive(Debug, Clone)]
pub struct Counter {
    geometry: Geometry,
    folding: Folding,
    reuse: bool,
    modulus: Option<u64>,
    kernel: Result<Kernel>,
}

impl Default for Counter {
    fn default() -> Self {
        let (geometry, folding) = Default::default();
        Self { geometry, folding, reuse: true, modulus: None, kernel: Kernel::chosen() }
    }
}

impl Counter {
    /// A counter with king's moves and no wrapping, whose walks may return to a cell.
    pub fn new() -> Self {
        Self::default()
    }

    /// Which cells are neighbours.
    #[must_use]
    pub fn geometry(mut self, geometry: Geometry) -> Self {
        self.geometry = geometry;
        self
    }

    /// How strings are compared with tiles.
    #[must_use]
    pub fn folding(mut self, folding: Folding) -> Self {
        self.folding = folding;
        self
    }

    /// Whether a walk may return to a cell. Without reuse, counting takes exponential time.
    #[must_use]
    pub fn reuse(mut self, reuse: bool) -> Self {
        self.reuse = reuse;
        self
    }

    /// Reduces every count by `modulus`, which keeps long strings cheap.
    #[must_use]
    pub fn modulus(mut self, modulus: NonZeroU64) -> Self {
        self.modulus = Some(modulus.get());
        self
    }

    /// The number of walks that spell each query. Those that `control` stopped are not complete.
    /// An error names the query, counted from 1, as its line.
    pub fn count(
        &self,
        grid: &Grid,
        queries: &[impl AsRef<str>],
        control: &Control,
    ) -> Result<Vec<Count>> {
        let (board, queries) = self.read(grid, queries)?;
        let kernel = self.kernel.clone()?;
        control.begin(queries.len() as u64);
        let quick = match self.reuse && board.has_single_letters() {
            true => sharing::count(&board, &queries, self.modulus, kernel, control),
            false => vec![None; queries.len()],
        };
        let counts = parallel::map(queries.iter().zip(quick), |(query, quick)| {
            let mut walks = BigUint::ZERO;
            let outcome = match (quick, self.modulus) {
                (Some(known), _) => return Ok(self.reduced(known, true)),
                _ if !self.reuse => Explorer::count(&board, query, control, &mut walks),
                (_, None) => General::new(&board, query, Exact, control).count(&mut walks),
                (_, Some(m)) => General::new(&board, query, Modular(m), control).count(&mut walks),
            };
            control.advance(1);
            match outcome {
                Err(error) if error.kind() != ErrorKind::Stopped => Err(error),
                _ => Ok(self.reduced(walks, outcome.is_ok())),
            }
        });
        counts.into_iter().collect()
    }

    /// For each cell, row by row, how many of the walks that spell `query` pass through it.
    /// A walk that returns to a cell counts once there.
    ///
    /// ```
    /// let (counter, control) = (tilewise::walks::Counter::new(), tilewise::Control::new());
    /// let heat = counter.heatmap(&"ab/xa".parse()?, "aba", &control)?;
    /// assert_eq!(heat.iter().map(|n| n.to_string()).collect::<Vec<_>>(), ["3", "4", "0", "3"]);
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn heatmap(&self, grid: &Grid, query: &str, control: &Control) -> Result<Vec<Count>> {
        self.by_cell(grid, query, Part::Whole, control)
    }

    /// For each cell, row by row, how many of the walks that spell `query` end on it.
    ///
    /// ```
    /// let (counter, control) = (tilewise::walks::Counter::new(), tilewise::Control::new());
    /// let ends = counter.endings(&"ab/xa".parse()?, "aba", &control)?;
    /// assert_eq!(ends.iter().map(|n| n.to_string()).collect::<Vec<_>>(), ["2", "0", "0", "2"]);
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn endings(&self, grid: &Grid, query: &str, control: &Control) -> Result<Vec<Count>> {
        self.by_cell(grid, query, Part::End, control)
    }

    fn by_cell(
        &self,
        grid: &Grid,
        query: &str,
        part: Part,
        control: &Control,
    ) -> Result<Vec<Count>> {
        if grid.size.cells() > limits::PICTURE_CELLS {
            refuse!("a heat map is limited to a million cells, and this grid is {}", grid.size);
        }
        let (board, queries) = self.read(grid, &[query])?;
        let heat = match self.modulus {
            _ if !self.reuse => Explorer::heat(&board, &queries[0], part, control),
            None => General::new(&board, &queries[0], Exact, control).heat(part),
            Some(m) => General::new(&board, &queries[0], Modular(m), control).heat(part),
        };
        Ok(heat?.into_iter().map(|walks| self.reduced(walks, true)).collect())
    }

    /// The first `most` walks that spell `query`, in reading order of their cells.
    ///
    /// ```
    /// let (counter, control) = (tilewise::walks::Counter::new(), tilewise::Control::new());
    /// let walks = counter.list(&"ab/xa".parse()?, "ba", 1, &control)?;
    /// assert_eq!(walks, [[(0, 1).into(), (0, 0).into()]]);
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn list(
        &self,
        grid: &Grid,
        query: &str,
        most: usize,
        control: &Control,
    ) -> Result<Vec<Vec<Cell>>> {
        let (board, queries) = self.read(grid, &[query])?;
        let walks = Explorer::list(&board, &queries[0], self.reuse, most, control)?;
        let cells =
            |walk: Vec<CellId>| walk.into_iter().map(|c| grid.size.cell(c.index())).collect();
        Ok(walks.into_iter().map(cells).collect())
    }

    fn reduced(&self, walks: BigUint, complete: bool) -> Count {
        Count { walks: if let Some(m) = self.modulus { walks % m } else { walks }, complete }
    }

    fn read(
        &self,
        grid: &Grid,
        queries: &[impl AsRef<str>],
    ) -> Result<(LetterGrid, Vec<Vec<char>>)> {
        let mut alphabet = Alphabet::new(self.folding);
        limits::check_words(queries.len())?;
        let mut fold = |query: &str| {
            let mut letters = String::new();
            match alphabet.learn_up_to(limits::QUERY_LETTERS, query, &mut letters)? {
                false => {
                    refuse!("{} is past the limit of 100,000 letters in a query", quote(query))
                }
                true if letters.is_empty() => {
                    refuse!("a string to count needs at least one letter")
                }
                true => Ok(letters.chars().collect()),
            }
        };
        let fold =
            |(number, query): (_, &str)| fold(query.trim()).map_err(|e: Error| e.at_line(number));
        let queries =
            (1..).zip(queries.iter().map(AsRef::as_ref)).map(fold).collect::<Result<_>>()?;
        Ok((LetterGrid::new(grid, self.geometry, |tile| alphabet.letters(tile.text))?, queries))
    }
}
