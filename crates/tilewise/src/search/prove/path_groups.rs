//! Finds the paths on which a board class can spell each word, for many words at once.
//!
//! Symbols that the same cells may show are of one *kind*. If the vowels share a bucket, and so do
//! the consonants, then "cat", "dog" and "sun" all have the kinds consonant, vowel, consonant, and
//! so have the same paths. The search therefore runs over sequences of kinds, depth first. It
//! leaves a sequence as soon as that has no prefix in the trie, or no path on the board.

use super::board_class::{BoardClass, CellBits, MAX_PROOF_CELLS, SymbolSet};
use super::symbol_trie::{SymbolNode, SymbolTrie, SymbolWord};
use crate::grid::{Adjacency, CellId, Directions, members};

/// The bits of one cell in [`PackedPath::cells`].
const BITS_PER_CELL: usize = 4;

/// A path on a proof's board.
#[derive(Clone, Copy)]
pub(super) struct PackedPath {
    /// Its cells in order, the first lowest.
    cells: u64,
    /// The cells that it can go on to.
    next: CellBits,
    pub used: CellBits,
}

impl PackedPath {
    const EMPTY: Self = Self { cells: 0, next: CellBits::MAX, used: 0 };

    #[inline(always)]
    pub fn cell_at(&self, position: usize) -> CellId {
        CellId::new((self.cells >> (BITS_PER_CELL * position)) as usize % MAX_PROOF_CELLS)
    }
}

/// The prefixes and the paths that have one sequence of kinds. Each prefix fits on each path.
#[derive(Clone, Default)]
struct PathGroup {
    prefixes: Vec<SymbolNode>,
    paths: Vec<PackedPath>,
}

/// Symbols that the same cells may show.
#[derive(Clone, Copy)]
struct SymbolKind {
    cells: CellBits,
    symbols: SymbolSet,
}

/// The words and the board of a proof, which are the same for all its classes.
#[derive(Debug)]
pub(super) struct PathGroupFinder {
    pub trie: SymbolTrie,
    /// For each cell, its neighbours.
    pub neighbours: [CellBits; MAX_PROOF_CELLS],
}

impl PathGroupFinder {
    pub fn new(trie: SymbolTrie, adjacency: &Adjacency) -> Self {
        let neighbours = adjacency.neighbour_sets(Directions::ALL);
        Self { trie, neighbours: std::array::from_fn(|cell| neighbours[cell] as CellBits) }
    }

    /// Gives `visit` the words and the paths of each group that has both, and their length.
    #[inline(always)]
    pub fn for_each_group(
        &self,
        class: &BoardClass,
        mut visit: impl FnMut(&[SymbolWord], &[PackedPath], usize),
    ) {
        let kinds = symbol_kinds(class);
        let mut words = Vec::new();
        // By length, the group of each prefix of the sequence that is being followed.
        let mut groups = vec![PathGroup::default(); MAX_PROOF_CELLS + 1];
        groups[0] = PathGroup { prefixes: vec![self.trie.root()], paths: vec![PackedPath::EMPTY] };
        // Each entry is a kind to try, and the length of the group that it is to extend.
        let mut stack: Vec<(SymbolKind, usize)> = kinds.iter().map(|&kind| (kind, 0)).collect();
        while let Some((kind, length)) = stack.pop() {
            let [group, longer] =
                groups.get_disjoint_mut([length, length + 1]).expect("no path is longer");
            self.extend_group(group, length, kind, longer);
            if longer.prefixes.is_empty() {
                continue;
            }
            words.clear();
            let word_ids = longer.prefixes.iter().filter_map(|prefix| prefix.word);
            words.extend(word_ids.map(|id| *self.trie.word(id)));
            if !words.is_empty() {
                visit(&words, &longer.paths, length + 1);
            }
            if length + 1 < MAX_PROOF_CELLS {
                stack.extend(kinds.iter().map(|&kind| (kind, length + 1)));
            }
        }
    }

    /// Makes `longer` the group that follows `group` with one more kind. It gets no prefixes if it
    /// has no paths.
    #[inline(always)]
    fn extend_group(
        &self,
        group: &PathGroup,
        length: usize,
        kind: SymbolKind,
        longer: &mut PathGroup,
    ) {
        longer.paths.clear();
        longer.prefixes.clear();
        let next_of_kind = |prefix: &SymbolNode| prefix.next_symbols.intersection(kind.symbols);
        if group.prefixes.iter().all(|prefix| next_of_kind(prefix).is_empty()) {
            return;
        }
        for path in &group.paths {
            let next_cells = members((path.next & kind.cells).into());
            longer.paths.extend(next_cells.map(|cell| PackedPath {
                cells: path.cells | (cell as u64) << (BITS_PER_CELL * length),
                next: self.neighbours[cell] & !path.used,
                used: path.used | 1 << cell,
            }));
        }
        if longer.paths.is_empty() {
            return;
        }
        for prefix in &group.prefixes {
            let symbols = next_of_kind(prefix).iter();
            longer.prefixes.extend(symbols.map(|symbol| self.trie.child(prefix, symbol)));
        }
    }
}

#[inline(always)]
fn symbol_kinds(class: &BoardClass) -> Vec<SymbolKind> {
    let mut kinds = Vec::<SymbolKind>::new();
    for symbol in class.all_symbols().iter() {
        let mut cells = 0;
        for cell in CellId::all(MAX_PROOF_CELLS) {
            cells |= CellBits::from(class[cell].contains(symbol)) << cell.index();
        }
        match kinds.iter_mut().find(|kind| kind.cells == cells) {
            Some(kind) => kind.symbols.insert(symbol),
            None => kinds.push(SymbolKind { cells, symbols: SymbolSet::from_iter([symbol]) }),
        }
    }
    kinds
}
