//! Depth-first search over an index of the whole list: for many small boards that the kernel does not
//! cover, or whose paths are wanted.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::{CellId, Directions};
use crate::letters::{LetterGrid, Spelling};
use crate::words::solution::FoundWords;
use crate::words::{NodeId, Solver, Trie, WordId};

/// Past this many steps, filtering the list for the one board is the quicker way.
const STEPS: usize = 200_000;

#[derive(Debug)]
pub(super) struct Descent {
    trie: Trie,
    children: FxHashMap<(NodeId, char), NodeId>,
}

struct Search<'a> {
    index: &'a Descent,
    solver: &'a Solver,
    board: &'a LetterGrid,
    directions: Directions,
    path: Vec<CellId>,
    seen: FxHashSet<WordId>,
    finds: FoundWords,
    steps: usize,
}

impl Descent {
    pub fn new(trie: Trie) -> Self {
        let mut children = FxHashMap::with_capacity_and_hasher(trie.len(), Default::default());
        for node in trie.subtree(Trie::ROOT) {
            children
                .extend(trie.children(node).map(|child| ((node, trie.node(child).letter), child)));
        }
        Self { trie, children }
    }

    /// The words of `board`, each on the first of its paths, unless they take too many steps.
    pub fn find(&self, solver: &Solver, board: &LetterGrid) -> Option<FoundWords> {
        let (path, seen, finds) = Default::default();
        let mut search = Search {
            index: self,
            solver,
            board,
            directions: Directions::NONE,
            path,
            seen,
            finds,
            steps: 0,
        };
        for &directions in board.adjacency.direction_sets() {
            search.directions = directions;
            CellId::all(board.len()).try_for_each(|cell| search.enter(Trie::ROOT, cell))?;
        }
        Some(search.finds)
    }
}

impl Search<'_> {
    fn enter(&mut self, node: NodeId, cell: CellId) -> Option<()> {
        let Descent { trie, children } = self.index;
        match self.board.spelling(cell) {
            Spelling::Hole => Some(()),
            Spelling::Blank => trie.children(node).try_for_each(|child| self.visit(child, cell)),
            Spelling::Letters(letters) => {
                let child = |node, &letter| children.get(&(node, letter)).copied();
                letters.iter().try_fold(node, child).map_or(Some(()), |node| self.visit(node, cell))
            }
        }
    }

    fn visit(&mut self, node: NodeId, cell: CellId) -> Option<()> {
        self.steps += 1;
        (self.steps < STEPS).then_some(())?;
        self.path.push(cell);
        let here = self.index.trie.node(node);
        if let Some(id) = here.word().filter(|&id| self.seen.insert(id)) {
            self.finds.push(id, self.solver.points(id), self.path.iter().copied());
        }
        let has_children = self.index.trie.has_children(node);
        for next in self.board.adjacency.neighbours(cell, self.directions) {
            if has_children && (self.solver.rules.reuse || !self.path.contains(&next)) {
                self.enter(node, next)?;
            }
        }
        self.path.pop();
        Some(())
    }
}
