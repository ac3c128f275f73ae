//! A board as the kernel takes it: each tile spelled in letter ids.

use std::ops::Range;

use super::trie::LetterId;
use crate::Multiplier;

/// A tile, or a hole, in the letter ids of one trie.
#[derive(Debug, Clone)]
pub(crate) struct SpelledTile {
    pub first: LetterId,
    /// The ids after the first. A tile that has any is a *long tile*.
    pub rest: Box<[LetterId]>,
    /// The sum of its letters' values.
    pub value: u32,
}

impl SpelledTile {
    /// A hole or a blank, which has no letters of its own.
    pub fn mark(id: LetterId) -> Self {
        Self { first: id, rest: Box::default(), value: 0 }
    }
}

/// The tiles of one board. It is filled a cell at a time, in reading order.
#[derive(Debug, Default)]
pub(crate) struct KernelBoard {
    /// The first id of each cell's tile.
    pub(super) letters: Vec<LetterId>,
    pub(super) long_tiles: Vec<LongTile>,
    /// The later ids of all the long tiles, end to end.
    pub(super) rests: Vec<LetterId>,
    /// The cells that have a multiplier.
    pub(super) multipliers: Vec<(usize, Multiplier)>,
    has_blank: bool,
}

#[derive(Debug)]
pub(super) struct LongTile {
    pub cell: usize,
    /// Where its later ids are in [`KernelBoard::rests`].
    pub rest: Range<usize>,
    pub value: u32,
}

impl KernelBoard {
    #[inline]
    pub fn clear(&mut self) {
        self.letters.clear();
        self.long_tiles.clear();
        self.rests.clear();
        self.multipliers.clear();
        self.has_blank = false;
    }

    #[inline]
    pub fn cell_count(&self) -> usize {
        self.letters.len()
    }

    /// Adds a cell for each byte of `text`, up to the first whose id is the blank's. Returns how
    /// many it added.
    #[inline(always)]
    pub fn push_letters(&mut self, text: &[u8], ids: &[LetterId; 256]) -> usize {
        let before = self.letters.len();
        let letters = text.iter().map(|&byte| ids[usize::from(byte)]);
        self.letters.extend(letters.take_while(|&letter| letter != LetterId::BLANK));
        self.letters.len() - before
    }

    /// Adds a cell with any tile.
    #[inline]
    pub fn push(&mut self, tile: &SpelledTile) {
        if !tile.rest.is_empty() {
            let rest = self.rests.len()..self.rests.len() + tile.rest.len();
            self.long_tiles.push(LongTile { cell: self.letters.len(), rest, value: tile.value });
            self.rests.extend(tile.rest.iter().copied());
        }
        self.has_blank |= tile.first == LetterId::BLANK;
        self.letters.push(tile.first);
    }

    /// Puts a multiplier on the cell that was added last. It is `None` if that has one already.
    #[inline]
    pub fn multiply_last(&mut self, multiplier: Multiplier) -> Option<()> {
        let cell = self.letters.len() - 1;
        let is_first = self.multipliers.last().is_none_or(|&(last, _)| last != cell);
        is_first.then(|| self.multipliers.push((cell, multiplier)))
    }

    /// Whether nearly all of its cells, and a dozen or more, are blanks.
    pub(super) fn is_mostly_blank(&self) -> bool {
        let blanks = || self.letters.iter().filter(|&&letter| letter == LetterId::BLANK).count();
        self.has_blank && blanks() >= (3 * self.cell_count() / 4).max(12)
    }

    /// Whether it has a blank or a long tile.
    #[inline]
    pub(super) fn has_special_tiles(&self) -> bool {
        self.has_blank || !self.long_tiles.is_empty()
    }

    /// The id on each cell, if the board is *plain*: it has no blank, long tile or multiplier.
    #[inline]
    pub fn as_plain(&self) -> Option<&[LetterId]> {
        let is_plain = !self.has_special_tiles() && self.multipliers.is_empty();
        is_plain.then_some(&self.letters)
    }
}
