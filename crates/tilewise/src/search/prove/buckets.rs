//! Sorts a proof's symbols into the buckets of each cell.
//!
//! The buckets decide the tasks, and so are part of a format of the saved state. Those of a format
//! must never change, down to the order of ties.

use std::cmp::Reverse;

use super::board_class::{MAX_SYMBOLS_PER_CELL, SymbolSet};
use super::header::StateFormat;
use super::symbol_counts::SymbolCounts;
use crate::grid::{CellId, Directions};
use crate::search::boards::{BoardSpace, SymbolId, Symbols};

/// The most vowels, and in format 1 the most symbols in any bucket.
const SMALL_BUCKET: usize = 15;
/// In format 2, an alphabet of up to this many symbols has fewer buckets.
const SMALL_ALPHABET: usize = 15;

/// Where a cell lies on the board. Cells that mirror each other lie alike.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Position {
    Corner,
    /// Between two corners.
    ShortEdge,
    LongEdge,
    Inner,
}

impl Position {
    fn of(cell: CellId, space: &BoardSpace) -> Self {
        let neighbours = |cell| space.adjacency.neighbours(cell, Directions::ALL);
        let is_corner = |cell: &CellId| neighbours(*cell).count() <= 3;
        if is_corner(&cell) {
            Self::Corner
        } else if neighbours(cell).count() == 8 {
            Self::Inner
        } else if neighbours(cell).filter(is_corner).count() == 2 {
            Self::ShortEdge
        } else {
            Self::LongEdge
        }
    }
}

/// For each cell, its buckets. Together, those of a cell hold each symbol once.
pub(super) fn buckets_by_cell(
    space: &BoardSpace,
    counts: &SymbolCounts,
    format: StateFormat,
) -> Vec<Vec<SymbolSet>> {
    let alphabet = VowelsAndConsonants::new(&space.symbols, counts);
    let buckets_of = |cell: CellId| {
        let position = Position::of(cell, space);
        let mut buckets = match format {
            StateFormat::One => alphabet.buckets_of_format_1(position, space.cell_count()),
            StateFormat::Two => alphabet.buckets_of_format_2(position, space.cell_count()),
        };
        buckets.retain(|bucket| !bucket.is_empty());
        buckets
    };
    space.cells().map(buckets_of).collect()
}

/// An alphabet, divided by how its symbols behave in the word list.
struct VowelsAndConsonants {
    vowels: Vec<SymbolId>,
    /// The commonest first.
    consonants: Vec<SymbolId>,
}

impl VowelsAndConsonants {
    /// Sukhotin's algorithm, which suits any alphabet. All symbols start as consonants. Then, for as
    /// long as one stands beside consonants more often than beside vowels, the one that does so by
    /// the widest margin becomes a vowel.
    fn new(symbols: &Symbols, counts: &SymbolCounts) -> Self {
        let mut vowels = Vec::new();
        let mut consonants: Vec<SymbolId> = symbols.tile_ids().collect();
        while vowels.len() < SMALL_BUCKET {
            let margin = |place: usize| {
                let symbol = consonants[place];
                counts.times_beside(symbol, consonants.iter().copied())
                    - counts.times_beside(symbol, vowels.iter().copied())
            };
            match (0..consonants.len()).max_by_key(|&place| margin(place)) {
                Some(place) if margin(place) > 0 => vowels.push(consonants.remove(place)),
                _ => break,
            }
        }
        consonants.sort_by_key(|symbol| Reverse(counts.uses(*symbol)));
        Self { vowels, consonants }
    }

    /// Dividing a cell's symbols tightens the bound, but each class lists again the terms that avoid
    /// that cell. So the buckets are finest where most terms pass.
    fn buckets_of_format_2(&self, position: Position, cells: usize) -> Vec<SymbolSet> {
        let all = [&self.vowels[..], &self.consonants].concat();
        let is_small = all.len() <= SMALL_ALPHABET;
        let together = || cut(&all, &[]);
        // The rarest consonants matter least, and go with the vowels where there is no other room.
        let (consonants, rarest) =
            self.consonants.split_at(self.consonants.len().min(MAX_SYMBOLS_PER_CELL));
        let vowels = [&self.vowels, rarest].concat();
        // The commonest vowels and consonants may get small buckets of their own, of these sizes.
        let apart = |vowel_sizes: &[usize], consonant_sizes: &[usize]| {
            [cut(&vowels, vowel_sizes), cut(consonants, consonant_sizes)].concat()
        };
        match (position, cells) {
            (Position::Corner, _) => together(),
            (Position::ShortEdge, 12) if is_small => together(),
            (Position::Inner, 12) if !is_small => apart(&[], &[8]),
            (Position::Inner, 16) if !is_small => apart(&[2], &[3, 5]),
            _ => apart(&[], &[]),
        }
    }

    /// Vowels and consonants. The rarer consonants have a third bucket on some cells of the larger
    /// boards, or if the alphabet does not fit two.
    fn buckets_of_format_1(&self, position: Position, cells: usize) -> Vec<SymbolSet> {
        let is_fine = match cells {
            ..12 => false,
            12..16 => position == Position::Inner,
            _ => position != Position::Corner,
        };
        let count = self.consonants.len();
        let fits_two_buckets = self.vowels.len() + count <= 2 * SMALL_BUCKET;
        let has_rare_bucket = is_fine || !fits_two_buckets;
        let wanted_common = if has_rare_bucket {
            // Two fifths are common, or more if the others would overfill their bucket.
            (count * 2 / 5).max(count.saturating_sub(SMALL_BUCKET))
        } else {
            count
        };
        let (common, others) = self.consonants.split_at(wanted_common.min(SMALL_BUCKET));
        let rare_count = if has_rare_bucket { others.len().min(SMALL_BUCKET) } else { 0 };
        let (rare, rarest) = others.split_at(rare_count);
        // The rarest consonants matter least, and go with the vowels where there is no other room.
        let with_vowels = [&self.vowels, rarest].concat();
        [&with_vowels, common, rare].map(|bucket| bucket.iter().copied().collect()).to_vec()
    }
}

/// A bucket of each of `sizes` from the front of `symbols`, and then as few as hold the rest.
fn cut(mut symbols: &[SymbolId], sizes: &[usize]) -> Vec<SymbolSet> {
    let mut buckets = Vec::new();
    for &size in sizes {
        let (bucket, rest) = symbols.split_at(size.min(symbols.len()));
        buckets.push(bucket);
        symbols = rest;
    }
    buckets.extend(symbols.chunks(MAX_SYMBOLS_PER_CELL));
    buckets.into_iter().map(|bucket| bucket.iter().copied().collect()).collect()
}
