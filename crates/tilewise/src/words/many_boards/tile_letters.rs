//! Turns tiles into the kernel's letter ids, as the bytes in which it takes boards.

use super::kernel::{LetterId, PackedTrie};
use crate::grid::TileSet;
use crate::words::Solver;
use crate::{Grid, Tile};

/// Stands in for the letter id of a tile that the kernel does not take. It has every bit set, which
/// no letter id has.
const NO_LETTER: u8 = u8::MAX;
/// The tile codes below this mean the same in every grid: a hole, or an ASCII character.
const SHARED_CODES: usize = 128;

/// The letter id of a tile or a hole, if it has one. This folds the tile's text, so it is
/// too slow to call for each cell of each board.
pub(super) fn letter_of(solver: &Solver, trie: &PackedTrie, tile: Option<Tile>) -> Option<u8> {
    match tile {
        None => Some(LetterId::HOLE.byte()),
        Some(tile) if tile.is_blank() || tile.multiplier.is_some() => None,
        Some(tile) => trie.letter_id(&solver.letters_of(tile)).map(LetterId::byte),
    }
}

/// Whether the kernel takes every tile that these letters were looked up for.
#[inline]
pub(super) fn are_all_letters(letters: &[u8]) -> bool {
    let mut all_bits = 0;
    for letter in letters {
        all_bits |= letter;
    }
    all_bits != NO_LETTER
}

/// The letter ids of the ASCII tiles, worked out once for a scorer.
#[derive(Debug)]
pub(super) struct AsciiLetters {
    /// By a tile's code in a [`Grid`].
    by_code: [u8; SHARED_CODES],
    /// By a byte of a board's text. Only a byte that is a tile or a hole by itself has a letter.
    by_byte: [u8; 256],
}

impl AsciiLetters {
    /// `letter_of` gives the letter of any tile or hole.
    pub fn new(letter_of: impl Fn(Option<Tile>) -> Option<u8>) -> Self {
        let shared_tiles = TileSet::default();
        let mut by_code = [NO_LETTER; SHARED_CODES];
        for (code, letter) in (0..).zip(&mut by_code) {
            *letter = letter_of(shared_tiles.get(code)).unwrap_or(NO_LETTER);
        }

        let mut by_byte = [NO_LETTER; 256];
        for byte in (b'a'..=b'z').chain(b'A'..=b'Z') {
            by_byte[usize::from(byte)] = by_code[usize::from(byte)];
        }
        for byte in [b'.', b'#'] {
            by_byte[usize::from(byte)] = letter_of(None).unwrap_or(NO_LETTER);
        }
        Self { by_code, by_byte }
    }

    /// Adds an item to `letters` for each byte of `text`. Check them with [`are_all_letters`].
    #[inline]
    pub fn extend_from_text(&self, letters: &mut Vec<u8>, text: &[u8]) {
        letters.extend(text.iter().map(|&byte| self.by_byte[usize::from(byte)]));
    }

    /// Fills `letters`, which has an item for each cell, and returns whether every cell has a
    /// letter. `letter_of` is asked only about the tiles that are not one ASCII character.
    #[inline]
    pub fn fill_from_grid(
        &self,
        letters: &mut [u8],
        grid: &Grid,
        mut letter_of: impl FnMut(Option<Tile>) -> Option<u8>,
    ) -> bool {
        for (cell, letter) in letters.iter_mut().enumerate() {
            let code = grid.codes.get(cell);
            *letter = match self.by_code.get(code as usize) {
                Some(&ascii_letter) => ascii_letter,
                None => letter_of(grid.tiles.get(code)).unwrap_or(NO_LETTER),
            };
        }
        are_all_letters(letters)
    }
}
