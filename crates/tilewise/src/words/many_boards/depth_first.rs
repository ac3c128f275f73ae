//! Depth-first search in a trie of the whole word list: for many small boards that the kernel does
//! not take, or whose paths are wanted.

use std::ops::ControlFlow;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::grid::{CellId, Directions};
use crate::letters::{LetterGrid, Spelling};
use crate::words::solution::FoundWords;
use crate::words::{NodeId, Solver, Trie, WordId};

/// Past this many steps, filtering the list for the one board is the quicker way.
const STEP_LIMIT: usize = 200_000;

/// A trie with a hash map of its edges, so that finding a child is quick with any alphabet.
#[derive(Debug)]
pub(super) struct HashedTrie {
    trie: Trie,
    children: FxHashMap<(NodeId, char), NodeId>,
}

impl HashedTrie {
    pub fn new(trie: Trie) -> Self {
        let mut children = FxHashMap::with_capacity_and_hasher(trie.len(), FxBuildHasher);
        for node in trie.subtree(Trie::ROOT) {
            for child in trie.children(node) {
                children.insert((node, trie.node(child).letter), child);
            }
        }
        Self { trie, children }
    }

    /// The words of `board`, each on the first of its paths, unless they take too many steps.
    pub fn find_words(&self, solver: &Solver, board: &LetterGrid) -> Option<FoundWords> {
        let mut search = DepthFirstSearch {
            index: self,
            solver,
            board,
            directions: Directions::NONE,
            path: Vec::new(),
            seen: FxHashSet::default(),
            found: FoundWords::default(),
            steps: 0,
        };
        for &directions in board.adjacency.direction_sets() {
            search.directions = directions;
            for cell in CellId::all(board.len()) {
                search.step(Trie::ROOT, cell).continue_value()?;
            }
        }
        Some(search.found)
    }

    /// The node that `letters` lead to from `node`.
    #[inline]
    fn follow(&self, mut node: NodeId, letters: &[char]) -> Option<NodeId> {
        for &letter in letters {
            node = *self.children.get(&(node, letter))?;
        }
        Some(node)
    }
}

/// The search of one board. Its methods break off when it passes [`STEP_LIMIT`].
struct DepthFirstSearch<'a> {
    index: &'a HashedTrie,
    solver: &'a Solver,
    board: &'a LetterGrid,
    /// The directions that the current path may move in.
    directions: Directions,
    path: Vec<CellId>,
    seen: FxHashSet<WordId>,
    found: FoundWords,
    steps: usize,
}

impl DepthFirstSearch<'_> {
    /// Extends the path, which spells `parent`, by each reading of the tile in `cell`.
    fn step(&mut self, parent: NodeId, cell: CellId) -> ControlFlow<()> {
        let index = self.index;
        match self.board.spelling(cell) {
            Spelling::Hole => {}
            Spelling::Blank => {
                for child in index.trie.children(parent) {
                    self.visit(child, cell)?;
                }
            }
            Spelling::Letters(letters) => {
                if let Some(node) = index.follow(parent, letters) {
                    self.visit(node, cell)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Finds the words that start with the path and then `cell`, which together spell `node`.
    fn visit(&mut self, node: NodeId, cell: CellId) -> ControlFlow<()> {
        self.steps += 1;
        if self.steps >= STEP_LIMIT {
            return ControlFlow::Break(());
        }
        self.path.push(cell);
        if let Some(word) = self.index.trie.node(node).word()
            && self.seen.insert(word)
        {
            self.found.push(word, self.solver.points(word), self.path.iter().copied());
        }
        if self.index.trie.has_children(node) {
            for next in self.board.adjacency.neighbours(cell, self.directions) {
                if self.solver.rules.reuse || !self.path.contains(&next) {
                    self.step(node, next)?;
                }
            }
        }
        self.path.pop();
        ControlFlow::Continue(())
    }
}
