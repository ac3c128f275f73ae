//! Keeps a path for each word.
//!
//! Seeded boards from the generator depend on which path that is, so it must stay the *first*: the
//! one that a depth-first search would find, trying cells in reading order and directions in turn.

use std::collections::hash_map::Entry;
use std::ops::{ControlFlow, Range};

use rustc_hash::FxHashMap;

use super::level::PathId;
use super::search::{LevelCursor, edges_of};
use crate::grid::CellId;
use crate::words::many_boards::kernel::Shape;
use crate::words::many_boards::kernel::shape::EdgeId;
use crate::words::many_boards::kernel::trie::{Base, PackedNode, PackedTrie};
use crate::words::{Dictionary, WordId};

/// A board with more paths that spell prefixes is left to the solver. Seeded boards depend on this
/// too, as the solver may choose other paths.
const PATH_LIMIT: usize = 200_000;

/// The word of each base that has one.
#[derive(Debug)]
pub(crate) struct WordsByBase(Vec<WordId>);

impl WordsByBase {
    /// `ids` are the words from which `trie` was built.
    pub fn new(trie: &PackedTrie, dictionary: &Dictionary, ids: &[WordId]) -> Self {
        let mut words = vec![WordId(0); trie.slots()];
        for &id in ids {
            let node = trie.node_of(dictionary.letters(id));
            words[trie.array().base(node.payload()).index()] = id;
        }
        Self(words)
    }
}

pub(super) struct FirstPaths<'a> {
    trie: &'a PackedTrie,
    shape: &'a Shape,
    /// Where the first route so far of each word is in `routes`.
    by_word: FxHashMap<Base, Range<usize>>,
    /// *Routes*, end to end. A route is the direction to which a straight path keeps, or else 0;
    /// then the path's first cell; and then the direction of each step. The least is the first.
    routes: Vec<u16>,
    prefix_paths: usize,
}

impl<'a> FirstPaths<'a> {
    pub fn new(trie: &'a PackedTrie, shape: &'a Shape) -> Self {
        Self { trie, shape, by_word: FxHashMap::default(), routes: Vec::new(), prefix_paths: 0 }
    }

    pub fn for_each_word(self, words: &WordsByBase, mut found: impl FnMut(WordId, &[CellId])) {
        let mut cells = Vec::new();
        for (base, route) in self.by_word {
            let route = &self.routes[route];
            let mut cell = usize::from(route[1]);
            cells.clear();
            cells.push(CellId::new(cell));
            for &direction in &route[2..] {
                cell = self.shape.edges[EdgeId::first_of(cell).index() + usize::from(direction)]
                    .next
                    .cell();
                cells.push(CellId::new(cell));
            }
            found(words.0[base.index()], &cells);
        }
    }

    /// Appends the route of `path`, which is of the last of `cursors`.
    fn push_route(&mut self, cursors: &[LevelCursor<()>], path: PathId) -> Range<usize> {
        let start = self.routes.len();
        let mut first_cell = 0;
        for edge in edges_of(cursors, path) {
            self.routes.push(edge.direction() as u16);
            first_cell = self.shape.edges[edge.index()].next.cell() as u16;
        }
        // The earliest step was from a start, which has no real direction.
        self.routes.pop();
        let line = self.routes[start..].first().filter(|_| self.shape.is_straight);
        self.routes.extend([first_cell, line.copied().unwrap_or(0)]);
        self.routes[start..].reverse();
        start..self.routes.len()
    }

    /// Takes the words of the last of `cursors`. It gives up on a board with too many paths.
    pub fn add_hits(&mut self, cursors: &[LevelCursor<()>]) -> ControlFlow<()> {
        let level = &cursors[cursors.len() - 1].level;
        let spells_prefix = |&&node: &&_| node != PackedNode::EMPTY;
        self.prefix_paths += level.nodes().iter().filter(spells_prefix).count();
        if self.prefix_paths >= PATH_LIMIT {
            return ControlFlow::Break(());
        }
        for &path in level.hits() {
            let base = self.trie.array().base(level.payload(path));
            let route = self.push_route(cursors, path);
            match self.by_word.entry(base) {
                Entry::Vacant(entry) => {
                    entry.insert(route);
                }
                Entry::Occupied(mut entry) => {
                    if self.routes[route.clone()] < self.routes[entry.get().clone()] {
                        entry.insert(route);
                    } else {
                        self.routes.truncate(route.start);
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}
