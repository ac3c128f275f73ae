//! Spells tiles in the kernel's letter ids, and remembers them: folding a tile's text is too slow
//! to do for each cell of each board.

use rustc_hash::FxHashMap;

use super::kernel::{KernelBoard, LetterId, PackedTrie, SpelledTile};
use crate::grid::TileSet;
use crate::words::Solver;
use crate::{Grid, Tile};

/// The tile codes below this mean the same in every grid: a hole, or an ASCII character.
const SHARED_CODES: u32 = 128;
/// A speller forgets its tiles when it has this many, so that a stream takes constant memory.
const MAX_KNOWN_TILES: usize = 1 << 16;
/// For the same reason, a longer tile is never remembered.
pub(super) const MAX_KNOWN_TILE_BYTES: usize = 64;

/// A tile or a hole in the ids of `trie`, whatever its multiplier.
pub(super) fn spell(solver: &Solver, trie: &PackedTrie, tile: Option<Tile>) -> SpelledTile {
    let letters = match tile {
        None => Vec::new(),
        Some(tile) if tile.is_blank() => return SpelledTile::mark(LetterId::BLANK),
        Some(tile) => solver.letters_of(tile),
    };
    let ids = trie.letters().ids_of_tile(&letters).unwrap_or_default();
    let Some((&first, rest)) = ids.split_first() else {
        return SpelledTile::mark(LetterId::HOLE);
    };
    // The value is cut short only for a tile that is longer than any word, or if it goes unused.
    let value = solver.scoring.value(letters.into_iter()) as u32;
    SpelledTile { first, rest: rest.into(), value }
}

/// The tiles that one thread has met. Every call must be given the same solver and trie.
#[derive(Debug)]
pub(super) struct TileSpeller {
    /// By a tile's code in a [`Grid`], which for an ASCII tile is its byte.
    by_code: Vec<SpelledTile>,
    /// The other tiles by their text: first those with no literal meaning, and then those with one.
    by_text: [FxHashMap<Box<str>, SpelledTile>; 2],
}

impl TileSpeller {
    pub fn new(solver: &Solver, trie: &PackedTrie) -> Self {
        let shared_tiles = TileSet::default();
        let by_code = (0..SHARED_CODES).map(|code| spell(solver, trie, shared_tiles.get(code)));
        Self { by_code: by_code.collect(), by_text: Default::default() }
    }

    /// Makes `board` hold the tiles of `grid`.
    pub fn load(
        &mut self,
        solver: &Solver,
        trie: &PackedTrie,
        grid: &Grid,
        board: &mut KernelBoard,
    ) {
        board.clear();
        for code in grid.codes.iter() {
            if let Some(shared) = self.by_code.get(code as usize) {
                board.push(shared);
                continue;
            }
            let tile = grid.tiles.get(code).expect("a hole has a shared code");
            let known = &mut self.by_text[usize::from(tile.literal)];
            match known.get(tile.text) {
                Some(spelled) => board.push(spelled),
                None if tile.text.len() > MAX_KNOWN_TILE_BYTES => {
                    board.push(&spell(solver, trie, Some(tile)))
                }
                None => board.push(remember(known, tile.text, spell(solver, trie, Some(tile)))),
            }
            if let Some(multiplier) = tile.multiplier {
                board.multiply_last(multiplier);
            }
        }
    }
}

/// Adds an item to a cache of tiles, which is emptied first if it is full.
pub(super) fn remember<'a, T>(known: &'a mut FxHashMap<Box<str>, T>, text: &str, item: T) -> &'a T {
    if known.len() >= MAX_KNOWN_TILES {
        known.clear();
    }
    known.entry(text.into()).or_insert(item)
}
