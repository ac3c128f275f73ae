//! Gathers boards that arrive one by one, so that the kernel gets many of one size in each call.

use rustc_hash::FxHashMap;

use super::tile_letters::are_all_letters;
use super::{Scorer, Shape, Totals};
use crate::{Control, Grid, GridReader, Result, Size, Tile};

/// The boards in one call of the kernel: enough to keep it busy, and few enough to stop soon.
pub(super) const BOARDS_PER_CALL: usize = 1024;

/// One thread's boards, on their way to the kernel. Their totals come out in the same order.
pub(super) struct BoardQueue<'a> {
    scorer: &'a Scorer,
    control: &'a Control,
    /// The shape of the last board, if the kernel covers it.
    shape: Option<Shape>,
    /// The letter ids of the boards that are not scored yet, which all have that shape.
    waiting: Vec<u8>,
    /// The letter ids of the tiles met so far that are not one ASCII character.
    known_tiles: FxHashMap<String, Option<u8>>,
    totals: Vec<Totals>,
}

/// The totals of some boards, up to the first that could not be scored.
pub(super) struct ScoredBoards {
    pub totals: Vec<Totals>,
    /// An error here is that of the board after those that have totals.
    pub outcome: Result<()>,
}

impl<'a> BoardQueue<'a> {
    pub fn new(scorer: &'a Scorer, control: &'a Control) -> Self {
        Self {
            scorer,
            control,
            shape: None,
            waiting: Vec::new(),
            known_tiles: FxHashMap::default(),
            totals: Vec::new(),
        }
    }

    pub fn score_texts<'t>(
        mut self,
        mut texts: impl Iterator<Item = &'t str>,
        reader: GridReader,
    ) -> ScoredBoards {
        let outcome = texts.try_for_each(|text| self.push_text(text, reader));
        self.finish(outcome)
    }

    pub fn score_grids(mut self, grids: &[Grid]) -> ScoredBoards {
        let outcome = grids.iter().try_for_each(|grid| {
            self.flush_if_full()?;
            self.push_grid(grid)
        });
        self.finish(outcome)
    }

    /// Scores the boards that still wait. They came before any that failed, so their error is first.
    fn finish(mut self, outcome: Result<()>) -> ScoredBoards {
        let outcome = self.flush().and(outcome);
        ScoredBoards { totals: self.totals, outcome }
    }

    #[inline]
    fn push_text(&mut self, text: &str, reader: GridReader) -> Result<()> {
        self.flush_if_full()?;
        if let Some(shape) = &self.shape
            && self.push_ascii(text.as_bytes(), shape.size, reader)
        {
            return Ok(());
        }
        self.push_grid(&reader.read(text)?)
    }

    /// Takes a board without parsing it, if it has the last board's `size` and is only ASCII letters
    /// and holes, in one run or in the `/` form. Returns whether it did.
    #[inline]
    fn push_ascii(&mut self, text: &[u8], size: Size, reader: GridReader) -> bool {
        let ascii = &self.scorer.ascii_letters;
        let start = self.waiting.len();
        // A single run reads as a square, unless the reader was given a size.
        let run_has_this_size = reader.size.is_some() || size.rows() == size.columns();
        if run_has_this_size && text.len() == size.cells() {
            ascii.extend_from_text(&mut self.waiting, text);
        } else if size.rows() > 1 && text.len() == size.cells() + size.rows() - 1 {
            for row in text.chunks(size.columns() + 1) {
                // A slash anywhere else stays in, and is found to have no letter.
                let tiles = match row {
                    [tiles @ .., b'/'] if tiles.len() == size.columns() => tiles,
                    _ => row,
                };
                ascii.extend_from_text(&mut self.waiting, tiles);
            }
        }
        let letters = &self.waiting[start..];
        let is_taken = letters.len() == size.cells() && are_all_letters(letters);
        if !is_taken {
            self.waiting.truncate(start);
        }
        is_taken
    }

    /// Queues any grid. One that the kernel does not take is scored at once, after those that wait.
    fn push_grid(&mut self, grid: &Grid) -> Result<()> {
        if self.shape.as_ref().is_none_or(|shape| shape.size != grid.size) {
            self.flush()?;
            self.shape = self.scorer.shape(grid.size)?;
        }
        if self.shape.is_some() && self.push_letters(grid) {
            return Ok(());
        }
        self.flush()?;
        self.totals.push(self.scorer.totals_by_solving(grid, self.control)?);
        self.control.advance(1);
        Ok(())
    }

    /// Queues a grid of the current shape, if the kernel takes all its tiles. Returns whether it did.
    fn push_letters(&mut self, grid: &Grid) -> bool {
        let start = self.waiting.len();
        self.waiting.resize(start + grid.size.cells(), 0);
        let letters = &mut self.waiting[start..];
        let is_taken = self.scorer.ascii_letters.fill_from_grid(letters, grid, |tile| {
            remembered_letter(self.scorer, &mut self.known_tiles, tile)
        });
        if !is_taken {
            self.waiting.truncate(start);
        }
        is_taken
    }

    #[inline]
    fn flush_if_full(&mut self) -> Result<()> {
        match &self.shape {
            Some(shape) if self.waiting.len() >= BOARDS_PER_CALL * shape.size.cells() => {
                self.flush()
            }
            _ => Ok(()),
        }
    }

    /// Scores the boards that wait.
    fn flush(&mut self) -> Result<()> {
        let Some(shape) = &self.shape else {
            return Ok(());
        };
        if self.waiting.is_empty() {
            return Ok(());
        }
        let mut outcome = self.control.check();
        if outcome.is_ok() {
            outcome =
                self.scorer.append_totals(shape, &self.waiting, self.control, &mut self.totals);
        }
        self.control.advance((self.waiting.len() / shape.size.cells()) as u64);
        self.waiting.clear();
        outcome
    }
}

/// [`Scorer::letter`], worked out only once for each tile that is nothing but its text.
fn remembered_letter(
    scorer: &Scorer,
    known_tiles: &mut FxHashMap<String, Option<u8>>,
    tile: Option<Tile>,
) -> Option<u8> {
    let text = match tile {
        Some(tile) if tile == Tile::new(tile.text) => tile.text,
        _ => return scorer.letter(tile),
    };
    if let Some(&letter) = known_tiles.get(text) {
        return letter;
    }
    let letter = scorer.letter(tile);
    known_tiles.insert(text.to_owned(), letter);
    letter
}
