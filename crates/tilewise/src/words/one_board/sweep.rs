//! Walks a trie once, carrying to each node the list of paths that spell its prefix.
//!
//! A depth-first search visits a node once for every path. Here one visit serves all of them, and
//! their neighbours with the next letter are found by a vector search. Paths start in batches, so
//! that a branch whose words are all found is dropped before most of its paths are made.
//!
//! A path never steps straight back. Other returns to a cell are rare, so they are looked for only
//! when a path would make a word.

use crate::control::Pacer;
use crate::grid::{CellId, Directions, HOLE};
use crate::letters::{LetterGrid, NeighbourIndex, Spelling};
use crate::simd::{Block, Places};
use crate::words::solution::FoundWords;
use crate::words::{NodeId, Solver, Trie, WordId};
use crate::{Control, Result};

const FIRST_BATCH: usize = 1 << 10;
const LARGEST_BATCH: usize = 1 << 13;

#[derive(Clone, Copy, Default)]
struct Mark {
    /// The kind of tile that is just this node's letter.
    kind: u32,
    /// The paths that have come here in this batch.
    load: u32,
    batch: u32,
    found: bool,
    /// Nothing is left to find at or below the node.
    done: bool,
}

/// The paths of one length that spell the present prefix.
#[derive(Default)]
struct Level {
    ends: Vec<CellId>,
    /// The step that each path took from the level before.
    steps: Places,
    hoods: Vec<Block>,
}

pub(super) struct Sweep<'a> {
    solver: &'a Solver,
    board: &'a LetterGrid,
    hoods: &'a NeighbourIndex,
    trie: &'a Trie,
    pacer: Pacer<'a>,
    marks: Vec<Mark>,
    levels: Vec<Level>,
    has_long_tiles: bool,
    directions: Directions,
    /// For each direction that a path came in, the directions in which it may go on.
    onward: [u64; 8],
    batch: u32,
    /// A node with more paths than this is crowded: its paths multiply faster than its words.
    most_load: u32,
    crowded: Vec<WordId>,
    cells: Vec<CellId>,
}

impl<'a> Sweep<'a> {
    pub fn new(
        solver: &'a Solver,
        board: &'a LetterGrid,
        hoods: &'a NeighbourIndex,
        trie: &'a Trie,
        control: &'a Control,
    ) -> Self {
        let marks = trie
            .subtree(Trie::ROOT)
            .map(|node| Mark { kind: board.kind_of(trie.node(node).letter), ..Mark::default() });
        Self {
            solver,
            board,
            hoods,
            trie,
            pacer: Pacer::new(control),
            marks: marks.collect(),
            levels: vec![Level::default()],
            has_long_tiles: !board.has_single_letters(),
            directions: Directions::NONE,
            onward: [0; 8],
            batch: 0,
            most_load: 0,
            crowded: Vec::new(),
            cells: Vec::new(),
        }
    }

    /// Finds the trie's words. Returns those below crowded nodes, which are better traced singly.
    pub fn run(mut self, finds: &mut FoundWords) -> Result<Vec<WordId>> {
        let (board, trie) = (self.board, self.trie);
        for &directions in board.adjacency.direction_sets() {
            self.directions = directions;
            let barred = |way| {
                if self.solver.rules.reuse { Directions::NONE } else { board.adjacency.back(way) }
            };
            self.onward =
                std::array::from_fn(|way| NeighbourIndex::mask(directions.without(barred(way))));
            for child in trie.children(Trie::ROOT) {
                for kind in board.kinds_from(trie.node(child).letter) {
                    let Some(node) = self.after(child, kind) else { continue };
                    let (mut starts, mut size) = (board.cells_of(kind), FIRST_BATCH);
                    while !starts.is_empty() && !self.marks[node.index()].done {
                        let batch;
                        (batch, starts) = starts.split_at(size.min(starts.len()));
                        size = (size * 4).min(LARGEST_BATCH);
                        self.batch += 1;
                        self.most_load = ((8 * board.len()).min(4096) + 2 * batch.len()) as u32;
                        batch.clone_into(&mut self.levels[0].ends);
                        self.visit(node, 0, finds)?;
                    }
                }
            }
        }
        Ok(self.crowded)
    }

    /// The node at the end of a tile whose first letter leads to `child`.
    fn after(&self, child: NodeId, kind: u32) -> Option<NodeId> {
        match &self.board.faces[kind as usize] {
            Spelling::Letters(letters) => self.trie.follow(child, &letters[1..]),
            _ => Some(child),
        }
    }

    fn visit(&mut self, node: NodeId, depth: usize, finds: &mut FoundWords) -> Result<()> {
        let (trie, paths) = (self.trie, self.levels[depth].ends.len());
        self.pacer.spend(paths)?;
        let mark = &mut self.marks[node.index()];
        mark.load = paths as u32 + if mark.batch == self.batch { mark.load } else { 0 };
        mark.batch = self.batch;
        if mark.load > self.most_load {
            for below in trie.subtree(node) {
                let id = self.claim(below);
                self.crowded.extend(id);
                self.marks[below.index()].done = true;
            }
            return Ok(());
        }
        if trie.node(node).word().is_some()
            && !mark.found
            && let Some(path) = self.sound_path(depth)?
            && let Some(id) = self.claim(node)
        {
            finds.push_backwards(id, self.solver.points(id), self.cells_back(depth, path));
        }
        if self.levels.len() == depth + 1 {
            self.levels.push(Level::default());
        }
        let Level { ends, steps, hoods } = &mut self.levels[depth];
        if depth == 0 {
            self.hoods.gather(
                ends,
                std::iter::repeat(NeighbourIndex::mask(self.directions)),
                hoods,
            );
        } else if trie.has_children(node) {
            let onward = self.onward;
            self.hoods.gather(ends, steps.iter().map(|&step| onward[step as usize % 8]), hoods);
        }
        let mut done = self.marks[node.index()].found || trie.node(node).word().is_none();
        for child in trie.children(node) {
            let mark = self.marks[child.index()];
            if mark.done {
                continue;
            }
            if self.extend(depth, mark.kind, self.board.blank) {
                self.visit(child, depth + 1, finds)?;
            }
            if self.has_long_tiles {
                self.visit_long_tiles(child, depth, finds)?;
            }
            done &= self.marks[child.index()].done;
        }
        self.marks[node.index()].done = done;
        Ok(())
    }

    fn visit_long_tiles(
        &mut self,
        child: NodeId,
        depth: usize,
        finds: &mut FoundWords,
    ) -> Result<()> {
        for kind in self.board.kinds_from(self.trie.node(child).letter) {
            if let Some(node) = self.after(child, kind).filter(|&node| node != child)
                && !self.marks[node.index()].done
                && self.extend(depth, kind, None)
            {
                self.visit(node, depth + 1, finds)?;
            }
        }
        Ok(())
    }

    /// The node's word, the first time that it is asked for.
    fn claim(&mut self, node: NodeId) -> Option<WordId> {
        let found = std::mem::replace(&mut self.marks[node.index()].found, true);
        self.trie.node(node).word().filter(|_| !found)
    }

    /// The first path of a level that keeps the rule on reuse.
    fn sound_path(&mut self, depth: usize) -> Result<Option<usize>> {
        if self.solver.rules.reuse {
            return Ok(Some(0));
        }
        let mut cells = std::mem::take(&mut self.cells);
        for path in 0..self.levels[depth].ends.len() {
            self.pacer.spend(depth)?;
            cells.clear();
            cells.extend(self.cells_back(depth, path));
            if (3..cells.len()).all(|at| !cells[..at].contains(&cells[at]))
                && cells.get(2) != cells.first()
            {
                self.cells = cells;
                return Ok(Some(path));
            }
        }
        Ok(None)
    }

    /// The cells of a path, from its last to its first.
    #[inline]
    fn cells_back(&self, depth: usize, mut path: usize) -> impl Iterator<Item = CellId> {
        self.levels[..=depth].iter().rev().map(move |level| {
            let cell = level.ends[path];
            path = level.steps.get(path).map_or(0, |&step| step as usize / 8);
            cell
        })
    }

    /// Fills the next level with the paths that go on to a tile of `kind`, or to a blank.
    /// Returns whether there are any.
    #[inline]
    fn extend(&mut self, depth: usize, kind: u32, blank: Option<u32>) -> bool {
        let (before, after) = self.levels.split_at_mut(depth + 1);
        let (level, next, adjacency) = (&before[depth], &mut after[0], &self.board.adjacency);
        next.steps.clear();
        for sought in [kind, blank.unwrap_or(HOLE)].into_iter().filter(|&kind| kind != HOLE) {
            self.hoods.search(self.board, &level.ends, &level.hoods, sought, &mut next.steps);
        }
        next.ends.clear();
        adjacency.targets(&level.ends, &next.steps, &mut next.ends);
        !next.ends.is_empty()
    }
}
