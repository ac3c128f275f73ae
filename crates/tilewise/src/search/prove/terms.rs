//! Lists the terms of a board class. A term is a word, with the symbol that it needs on each cell
//! of one path. See "Terms" in `docs/proof-method.md`.
//!
//! The functions are always inlined, so that they are compiled for the caller's CPU features.

use std::ops::ControlFlow;

use super::board_class::{BoardClass, MAX_PROOF_CELLS, MAX_SYMBOLS_PER_CELL, SymbolSet};
use super::path_groups::{PackedPath, PathGroupFinder};
use super::symbol_trie::SymbolWord;
use crate::grid::CellId;
use crate::search::boards::SymbolId;

/// A *tier* is a cell's place in the order of the search, which fixes the highest tier first.
pub(super) const TIERS: usize = MAX_PROOF_CELLS;
/// A *lane* is a symbol's place among those that a cell may show, from 1. Lane 0 is for no symbol.
pub(super) const LANES: usize = MAX_SYMBOLS_PER_CELL + 1;

/// For each tier, the lane that a word needs there, or 0 if its path avoids that cell. Each tier is
/// one hex digit, with tier 0 lowest. So sorting terms groups them by the tiers that are fixed first.
pub(super) type Term = u64;
pub(super) const BITS_PER_TIER: usize = 4;

/// The cell in a tier, and what its lanes stand for.
pub(super) struct TierCell {
    pub cell: CellId,
    /// By lane, from lane 0.
    pub symbols: Vec<SymbolId>,
}

/// Puts the first `cell_count` cells in tiers. `None` if the class may have over `max_terms` terms.
#[inline(always)]
pub(super) fn assign_tiers(
    finder: &PathGroupFinder,
    class: &BoardClass,
    cell_count: usize,
    max_terms: usize,
) -> Option<Vec<TierCell>> {
    let uses = count_cell_uses(finder, class, max_terms)?;
    // Fixing a cell that many words need lowers the bound most, and one with few symbols makes the
    // fewest branches. Such cells get the highest tiers.
    let mut cells: Vec<CellId> = CellId::all(cell_count).collect();
    cells.sort_by_key(|&cell| uses[cell.index()].pow(2) / class[cell].len() as u64);
    let in_tier = |cell: CellId| {
        let symbols = [SymbolId::EMPTY].into_iter().chain(class[cell].iter());
        TierCell { cell, symbols: symbols.collect() }
    };
    Some(cells.into_iter().map(in_tier).collect())
}

/// For each cell, the number of pairs of a word and a path that pass through it. `None` if there
/// are over `limit` pairs in all, or over `limit` paths in one group.
#[inline(always)]
fn count_cell_uses(
    finder: &PathGroupFinder,
    class: &BoardClass,
    limit: usize,
) -> Option<[u64; MAX_PROOF_CELLS]> {
    let mut uses = [0; MAX_PROOF_CELLS];
    let mut pairs = 0;
    let outcome = finder.for_each_group(
        class,
        #[inline(always)]
        |group, _| {
            let words = group.prefixes.iter().filter(|prefix| prefix.word.is_some()).count();
            if words > 0 {
                for (uses, paths) in uses.iter_mut().zip(paths_through_each_cell(&group.paths)) {
                    *uses += u64::from(paths) * words as u64;
                }
            }
            pairs += words.saturating_mul(group.paths.len());
            if pairs > limit || group.paths.len() > limit {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        },
    );
    outcome.is_continue().then_some(uses)
}

#[inline(always)]
fn paths_through_each_cell(paths: &[PackedPath]) -> [u32; MAX_PROOF_CELLS] {
    let mut counts = [0; MAX_PROOF_CELLS];
    for path in paths {
        for (cell, count) in counts.iter_mut().enumerate() {
            *count += path.visits(CellId::new(cell));
        }
    }
    counts
}

/// Fills `terms` with those of `class`, sorted. Anagrams give equal terms, and each of them stays.
#[inline(always)]
pub(super) fn list_terms(
    finder: &PathGroupFinder,
    class: &BoardClass,
    tiers: &[TierCell],
    terms: &mut Vec<Term>,
) {
    let digits = TermDigits::new(tiers);
    let mut deduplicator = TermDeduplicator::default();
    terms.clear();
    let _never_breaks = finder.for_each_group(
        class,
        #[inline(always)]
        |group, length| {
            for id in group.prefixes.iter().filter_map(|prefix| prefix.word) {
                let word = finder.trie.word(id);
                let start = terms.len();
                terms.resize(start + group.paths.len(), 0);
                digits.write_terms(word, length, &group.paths, &mut terms[start..]);
                // Two paths give a word the same term only if it has some symbol twice.
                if SymbolSet::from_iter(word.prefix(length)).len() < length {
                    let distinct = deduplicator.move_distinct_to_front(&mut terms[start..]);
                    terms.truncate(start + distinct);
                }
            }
            ControlFlow::Continue(())
        },
    );
    terms.sort_unstable();
}

/// By symbol and then by cell, the term that has just that symbol on that cell.
struct TermDigits([[Term; MAX_PROOF_CELLS]; SymbolSet::CAPACITY]);

impl TermDigits {
    #[inline(always)]
    fn new(tiers: &[TierCell]) -> Self {
        let mut digits = [[0; MAX_PROOF_CELLS]; SymbolSet::CAPACITY];
        for (tier, TierCell { cell, symbols }) in tiers.iter().enumerate() {
            for (lane, symbol) in symbols.iter().enumerate() {
                digits[symbol.index()][cell.index()] = (lane as Term) << (BITS_PER_TIER * tier);
            }
        }
        Self(digits)
    }

    /// Writes the term of `word` on each of `paths` to `terms`, which start as 0.
    #[inline(always)]
    fn write_terms(
        &self,
        word: &SymbolWord,
        length: usize,
        paths: &[PackedPath],
        terms: &mut [Term],
    ) {
        for (position, symbol) in word.prefix(length).enumerate() {
            // A symbol is always below the capacity, so `%` only removes the bounds check.
            let by_cell = &self.0[symbol.index() % SymbolSet::CAPACITY];
            for (term, path) in terms.iter_mut().zip(paths) {
                *term |= by_cell[path.cell_at(position).index()];
            }
        }
    }
}

/// Removes repeats among the terms of one word, with a hash table that is probed linearly.
///
/// It is written by hand because each word resets it to a size that suits that word, whereas
/// clearing a `HashSet` takes as long as its largest size ever.
#[derive(Default)]
struct TermDeduplicator {
    /// No term is 0, so that marks an empty place.
    table: Vec<Term>,
}

impl TermDeduplicator {
    /// 2^64 divided by the golden ratio, for Fibonacci hashing.
    const HASH_MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
    /// The table is at most a quarter full, so that probes are short.
    const PLACES_PER_TERM: usize = 4;

    /// Returns the number of distinct terms.
    #[inline(always)]
    fn move_distinct_to_front(&mut self, terms: &mut [Term]) -> usize {
        let places = (Self::PLACES_PER_TERM * terms.len()).next_power_of_two();
        self.table.clear();
        self.table.resize(places, 0);
        let mut distinct = 0;
        for index in 0..terms.len() {
            let term = terms[index];
            let hash = term.wrapping_mul(Self::HASH_MULTIPLIER);
            let mut place = (hash >> (u64::BITS - places.ilog2())) as usize;
            while (self.table[place] != 0) & (self.table[place] != term) {
                place = (place + 1) & (places - 1);
            }
            // The term is written whether or not it is new, since that branch is hard to predict.
            terms[distinct] = term;
            let is_new = std::mem::replace(&mut self.table[place], term) == 0;
            distinct += usize::from(is_new);
        }
        distinct
    }
}
