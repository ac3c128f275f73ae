//! Counts and lists the terms of a board class, with their covers.
//!
//! The functions are always inlined, so that they are compiled for the caller's CPU features.

use std::array::from_fn;

use super::board_class::{BoardClass, CellBits, MAX_PROOF_CELLS, SymbolSet};
use super::path_groups::{PackedPath, PathGroupFinder};
use super::scaled_points::ScaledPoints;
use super::term_deduplicator::TermDeduplicator;
use super::terms::Term;
use super::tiers::{Key, Tier, Tiers};
use crate::grid::members;

/// The masks of this many paths fit the fastest cache.
const PATHS_PER_CHUNK: usize = 128;
/// The uses of cells only steer the search, so this many paths of a group stand for the rest.
const MAX_SAMPLED_PATHS: usize = 32;

/// The number of a class's terms, before those that repeat another are removed.
pub(super) struct TermCounts {
    pub total: u64,
    /// By cell, about how many have a path that passes through it.
    pub uses: [u64; MAX_PROOF_CELLS],
}

#[inline(always)]
pub(super) fn count_terms(finder: &PathGroupFinder, class: &BoardClass) -> TermCounts {
    let mut counts = TermCounts { total: 0, uses: [0; MAX_PROOF_CELLS] };
    finder.for_each_group(
        class,
        #[inline(always)]
        |words, paths, _| {
            counts.total += words.len() as u64 * paths.len() as u64;
            let stride = paths.len().div_ceil(MAX_SAMPLED_PATHS);
            let sample = paths.iter().step_by(stride);
            for (uses, through) in counts.uses.iter_mut().zip(paths_through_each_cell(sample)) {
                *uses += u64::from(through) * stride as u64 * words.len() as u64;
            }
        },
    );
    counts
}

#[inline(always)]
fn paths_through_each_cell<'a>(
    paths: impl Iterator<Item = &'a PackedPath>,
) -> [u32; MAX_PROOF_CELLS] {
    let mut counts = [0; MAX_PROOF_CELLS];
    for path in paths {
        for (cell, count) in counts.iter_mut().enumerate() {
            *count += u32::from(path.used) >> cell & 1;
        }
    }
    counts
}

/// Fills `terms` with those of `class`, in no order. Anagrams give equal terms, and each stays.
#[inline(always)]
pub(super) fn list_terms(
    finder: &PathGroupFinder,
    class: &BoardClass,
    tiers: &Tiers,
    points: &ScaledPoints,
    terms: &mut Vec<Term>,
) {
    let parts = TermParts::new(finder, class, tiers);
    let covers_of_forced_cells = (1 << class.forced_cells().count()) - 1;
    let mut masks = [[Term::default(); PATHS_PER_CHUNK]; MAX_PROOF_CELLS];
    let mut deduplicator = TermDeduplicator::default();
    terms.clear();
    finder.for_each_group(
        class,
        #[inline(always)]
        |words, paths, length| {
            // The group's terms lie in a block, with a row for each word.
            let start = terms.len();
            for word in words {
                let only_points = Term::new(0, 0, points.for_length(word.letter_count));
                terms.resize(terms.len() + paths.len(), only_points);
            }
            for (number, chunk) in paths.chunks(PATHS_PER_CHUNK).enumerate() {
                parts.write_masks(chunk, &mut masks[..length]);
                for (word, row) in words.iter().zip(terms[start..].chunks_mut(paths.len())) {
                    let row = &mut row[number * PATHS_PER_CHUNK..][..chunk.len()];
                    for (symbol, masks) in word.prefix(length).zip(&masks) {
                        let of_symbol = parts.of_symbol[symbol.index()];
                        for (term, mask) in row.iter_mut().zip(masks) {
                            term.include(&of_symbol, mask);
                        }
                    }
                }
            }

            let mut end = start;
            for (number, word) in words.iter().enumerate() {
                let row_start = start + number * paths.len();
                let row = row_start..row_start + paths.len();
                // Two paths of a word can have one key only by a repeated symbol or a forced cell.
                let may_repeat = covers_of_forced_cells != 0
                    || SymbolSet::from_iter(word.prefix(length)).len() < length;
                if may_repeat {
                    end = deduplicator.move_needed_terms(terms, row, end, covers_of_forced_cells);
                } else {
                    terms.copy_within(row, end);
                    end += paths.len();
                }
            }
            terms.truncate(end);
            for tier in tiers.iter() {
                for &mirror in &tier.mirrors {
                    drop_unsearched(terms, start, tier, &tiers[mirror]);
                }
            }
        },
    );
}

/// Drops the terms from `start` on that need a lower lane in `tier` than in its `mirror`, since no
/// board that is searched has that.
#[inline(always)]
fn drop_unsearched(terms: &mut Vec<Term>, start: usize, tier: &Tier, mirror: &Tier) {
    let digit_mask = tier.digit_mask();
    let mirror_mask = mirror.digit_mask();
    let mut end = start;
    for place in start..terms.len() {
        let term = terms[place];
        let lane = tier.lane_of(term.key & digit_mask);
        let is_kept = (lane == 0) | (lane >= mirror.lane_of(term.key & mirror_mask));
        terms[end] = term;
        end += usize::from(is_kept);
    }
    terms.truncate(end);
}

/// What terms are made of. Each position of a word adds the bits that are both in the part of its
/// symbol, and in the mask of its place on the path.
struct TermParts {
    /// The symbol's digit and its cover, in every tier at once.
    of_symbol: [Term; SymbolSet::CAPACITY],
    /// By cell, the bits of its digit.
    digit_masks: [Key; MAX_PROOF_CELLS],
    /// For each byte of a set of cells, and each value of it, all the cover bits of those cells.
    cover_masks: [[u64; 256]; size_of::<CellBits>()],
    /// By cell, the forced cells and those of higher tiers. A forced cell has none.
    fixed_earlier: [CellBits; MAX_PROOF_CELLS],
    neighbours: [CellBits; MAX_PROOF_CELLS],
}

impl TermParts {
    fn new(finder: &PathGroupFinder, class: &BoardClass, tiers: &Tiers) -> Self {
        let mut of_symbol = [Term::default(); SymbolSet::CAPACITY];
        let mut covers_of_cell = [0; MAX_PROOF_CELLS];
        let mut add_part = |cell: usize, symbol: usize, digit: Key, cover: u64| {
            let part = Term::new(digit, cover, 0);
            of_symbol[symbol].include(&part, &part);
            covers_of_cell[cell] |= cover;
        };
        let mut fixed_so_far = 0;
        for (number, (cell, symbol)) in class.forced_cells().enumerate() {
            add_part(cell.index(), symbol.index(), 0, 1 << number);
            fixed_so_far |= 1 << cell.index();
        }
        let mut digit_masks = [0; MAX_PROOF_CELLS];
        let mut fixed_earlier = [0; MAX_PROOF_CELLS];
        for tier in tiers.iter().rev() {
            let cell = tier.cell.index();
            for (lane, symbol) in tier.symbols.iter().enumerate().skip(1) {
                add_part(cell, symbol.index(), tier.key_of(lane), tier.cover_of(lane));
            }
            digit_masks[cell] = tier.digit_mask();
            fixed_earlier[cell] = fixed_so_far;
            fixed_so_far |= 1 << cell;
        }
        let covers_of_byte = |byte: usize, value: usize| {
            members(value as u64).map(|bit| covers_of_cell[8 * byte + bit]).sum()
        };
        let cover_masks = from_fn(|byte| from_fn(|value| covers_of_byte(byte, value)));
        Self { of_symbol, digit_masks, cover_masks, fixed_earlier, neighbours: finder.neighbours }
    }

    /// Writes the mask of each position of each path. `masks` has a row for each position.
    #[inline(always)]
    fn write_masks(&self, paths: &[PackedPath], masks: &mut [[Term; PATHS_PER_CHUNK]]) {
        let length = masks.len();
        for (position, masks) in masks.iter_mut().enumerate() {
            for (mask, path) in masks.iter_mut().zip(paths) {
                let cell = path.cell_at(position).index();
                // The cells that could take this one's place on the path, and are fixed before it.
                let mut substitutes = self.fixed_earlier[cell] & !path.used;
                if position > 0 {
                    substitutes &= self.neighbours[path.cell_at(position - 1).index()];
                }
                if position + 1 < length {
                    substitutes &= self.neighbours[path.cell_at(position + 1).index()];
                }
                let [low, high] = substitutes.to_le_bytes().map(usize::from);
                let covers = self.cover_masks[0][low] | self.cover_masks[1][high];
                *mask = Term::new(self.digit_masks[cell], covers, 0);
            }
        }
    }
}
