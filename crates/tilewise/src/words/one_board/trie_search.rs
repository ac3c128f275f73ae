//! Finds all the words of a trie in one traversal, carrying to each node the paths that spell it.
//!
//! This is the method by which `Solver` starts on any board. A search from each cell would visit a
//! node once for every path of its prefix. Here one visit serves them all, and a vector search
//! finds their neighbours that have the next letter. So it gains more, the larger the board.
//!
//! The paths of the current prefix are stored as a *frontier* for each of its tiles:
//!
//! ```text
//! board      cells      frontier   last cells   each from path
//! c a t      0 1 2      0: "c"     [0]
//! a x t      3 4 5      1: "ca"    [1, 3]       [0, 0]
//!                       2: "cat"   [2, 5]       [0, 0]
//! ```
//!
//! - Paths start in batches, and a subtree whose words are all found is skipped. On a large board
//!   most words turn up in the first batch, so most paths are never made.
//! - A path never steps straight back. Other returns to a cell are rare, so they are looked for
//!   only when a path would make a word.
//! - On a board of few letters, paths multiply without end. A node that gets too many is
//!   *overloaded*, and the words below it are left to [`backtracking`](super::backtracking).

use crate::control::Pacer;
use crate::grid::{CellId, Directions};
use crate::letters::{DirectionMask, LetterGrid, NeighbourIndex, Neighbourhoods};
use crate::letters::{Spelling, SpellingId, Steps};
use crate::words::solution::FoundWords;
use crate::words::{NodeId, Solver, Trie, WordId};
use crate::{Control, Result};

/// How many paths start together. Later batches are larger, since fewer nodes are left for them.
const FIRST_BATCH: usize = 1 << 10;
const LARGEST_BATCH: usize = 1 << 13;
const BATCH_GROWTH: usize = 4;
/// A node may take this many paths for each start in a batch, and some spare ones.
const PATHS_PER_START: usize = 2;
const MOST_SPARE_PATHS: usize = 4096;

/// What the search knows of a trie node.
#[derive(Clone, Copy)]
struct NodeState {
    /// The spelling that is just this node's letter.
    spelling: SpellingId,
    /// How many paths came here in the batch `batch`.
    paths: u32,
    batch: u32,
    /// The node's word has been found, or left to backtracking.
    is_taken: bool,
    /// Nothing is left to find at or below the node.
    is_done: bool,
}

/// The paths that spell the current prefix up to one of its tiles.
#[derive(Default)]
struct Frontier {
    last_cells: Vec<CellId>,
    /// The step that each path took from the frontier before. The first frontier has none.
    steps: Steps,
    /// Those of `last_cells`, with only the directions in which each path may go on.
    neighbourhoods: Neighbourhoods,
}

pub(super) struct TrieSearch<'a> {
    solver: &'a Solver,
    board: &'a LetterGrid,
    neighbour_index: &'a NeighbourIndex,
    trie: &'a Trie,
    has_long_tiles: bool,
    pacer: Pacer<'a>,
    states: Vec<NodeState>,
    frontiers: Vec<Frontier>,
    /// The directions in which a path may take its first step.
    first_directions: DirectionMask,
    /// For each direction in which a path arrived, those in which it may go on.
    onward_directions: [DirectionMask; Directions::MOST],
    /// The number of the current batch.
    batch: u32,
    /// A node that gets more paths than this in the current batch is overloaded.
    most_paths: u32,
    /// The words below overloaded nodes.
    deferred: Vec<WordId>,
    /// Room for the cells of one path.
    path_buffer: Vec<CellId>,
}

impl<'a> TrieSearch<'a> {
    pub fn new(
        solver: &'a Solver,
        board: &'a LetterGrid,
        neighbour_index: &'a NeighbourIndex,
        trie: &'a Trie,
        control: &'a Control,
    ) -> Self {
        let states = trie.subtree(Trie::ROOT).map(|node| NodeState {
            spelling: board.id_of_letter(trie.node(node).letter),
            paths: 0,
            batch: 0,
            is_taken: false,
            is_done: false,
        });
        Self {
            solver,
            board,
            neighbour_index,
            trie,
            has_long_tiles: board.has_long_tiles(),
            pacer: Pacer::new(control),
            states: states.collect(),
            frontiers: vec![Frontier::default()],
            first_directions: DirectionMask::default(),
            onward_directions: Default::default(),
            batch: 0,
            most_paths: 0,
            deferred: Vec::new(),
            path_buffer: Vec::new(),
        }
    }

    /// Adds the trie's words to `found`. Returns the words that are left to backtracking.
    pub fn run(mut self, found: &mut FoundWords) -> Result<Vec<WordId>> {
        let Self { board, trie, .. } = self;
        for &directions in board.adjacency.direction_sets() {
            self.set_directions(directions);
            for child in trie.children(Trie::ROOT) {
                for id in board.ids_starting_with(trie.node(child).letter) {
                    if let Some(node) = self.node_after_tile(child, id) {
                        self.search_from(node, board.cells_of(id), found)?;
                    }
                }
            }
        }
        Ok(self.deferred)
    }

    fn set_directions(&mut self, directions: Directions) {
        self.first_directions = DirectionMask::new(directions);
        for (arrival, onward) in self.onward_directions.iter_mut().enumerate() {
            let back = self.board.adjacency.opposite(arrival);
            let barred = if self.solver.rules.reuse { Directions::NONE } else { back };
            *onward = DirectionMask::new(directions.without(barred));
        }
    }

    /// Searches in batches from `starts`, whose tile leads from the root to `node`.
    fn search_from(
        &mut self,
        node: NodeId,
        mut starts: &[CellId],
        found: &mut FoundWords,
    ) -> Result<()> {
        let spare_paths = (Directions::MOST * self.board.len()).min(MOST_SPARE_PATHS);
        let mut batch_size = FIRST_BATCH;
        while !starts.is_empty() && !self.states[node.index()].is_done {
            let (batch, rest) = starts.split_at(batch_size.min(starts.len()));
            self.batch += 1;
            self.most_paths = (PATHS_PER_START * batch.len() + spare_paths) as u32;
            batch.clone_into(&mut self.frontiers[0].last_cells);
            self.visit(node, 0, found)?;
            starts = rest;
            batch_size = (BATCH_GROWTH * batch_size).min(LARGEST_BATCH);
        }
        Ok(())
    }

    /// The node at the end of a tile whose first letter leads to `child`.
    fn node_after_tile(&self, child: NodeId, id: SpellingId) -> Option<NodeId> {
        match self.board.spelling_of(id) {
            Spelling::Letters(letters) => self.trie.follow(child, &letters[1..]),
            _ => Some(child),
        }
    }

    /// Finds the words at and below `node`, whose paths are in the frontier at `depth`.
    fn visit(&mut self, node: NodeId, depth: usize, found: &mut FoundWords) -> Result<()> {
        let trie = self.trie;
        let paths = self.frontiers[depth].last_cells.len();
        self.pacer.spend(paths)?;
        let state = &mut self.states[node.index()];
        let earlier_paths = if state.batch == self.batch { state.paths } else { 0 };
        state.paths = earlier_paths + paths as u32;
        state.batch = self.batch;
        if state.paths > self.most_paths {
            self.defer_subtree(node);
            return Ok(());
        }
        if let Some(id) = trie.node(node).word()
            && !state.is_taken
            && let Some(path) = self.first_legal_path(depth)?
        {
            self.states[node.index()].is_taken = true;
            found.push_reversed(id, self.solver.points(id), self.cells_reversed(depth, path));
        }

        if trie.has_children(node) {
            self.prepare_to_extend(depth);
        }
        let mut is_done = self.states[node.index()].is_taken || trie.node(node).word().is_none();
        for child in trie.children(node) {
            let state = self.states[child.index()];
            if state.is_done {
                continue;
            }
            if self.extend(depth, state.spelling, self.board.blank) {
                self.visit(child, depth + 1, found)?;
            }
            if self.has_long_tiles {
                self.visit_long_tiles(child, depth, found)?;
            }
            is_done &= self.states[child.index()].is_done;
        }
        self.states[node.index()].is_done = is_done;
        Ok(())
    }

    /// Goes on over each tile of several letters whose first letter leads to `child`.
    fn visit_long_tiles(
        &mut self,
        child: NodeId,
        depth: usize,
        found: &mut FoundWords,
    ) -> Result<()> {
        for id in self.board.ids_starting_with(self.trie.node(child).letter) {
            if let Some(node) = self.node_after_tile(child, id)
                && node != child
                && !self.states[node.index()].is_done
                && self.extend(depth, id, None)
            {
                self.visit(node, depth + 1, found)?;
            }
        }
        Ok(())
    }

    /// Leaves to backtracking the words at and below `node` that are not yet found.
    fn defer_subtree(&mut self, node: NodeId) {
        for below in self.trie.subtree(node) {
            let state = &mut self.states[below.index()];
            if !state.is_taken {
                self.deferred.extend(self.trie.node(below).word());
            }
            state.is_taken = true;
            state.is_done = true;
        }
    }

    /// The index of the first path in a frontier that keeps the rule on reuse.
    fn first_legal_path(&mut self, depth: usize) -> Result<Option<usize>> {
        if self.solver.rules.reuse {
            return Ok(Some(0));
        }
        let mut cells = std::mem::take(&mut self.path_buffer);
        for path in 0..self.frontiers[depth].last_cells.len() {
            self.pacer.spend(depth)?;
            cells.clear();
            cells.extend(self.cells_reversed(depth, path));
            // No cell is its own neighbour, so the first two cells always differ.
            if (2..cells.len()).all(|index| !cells[..index].contains(&cells[index])) {
                self.path_buffer = cells;
                return Ok(Some(path));
            }
        }
        Ok(None)
    }

    /// The cells of one path of a frontier, from its last to its first.
    #[inline]
    fn cells_reversed(&self, depth: usize, mut path: usize) -> impl Iterator<Item = CellId> {
        self.frontiers[..=depth].iter().rev().map(move |frontier| {
            let cell = frontier.last_cells[path];
            path = frontier.steps.get(path).map_or(0, |step| step.origin());
            cell
        })
    }

    /// Does the part of [`extend`](Self::extend) that is the same for all of a node's children.
    #[inline]
    fn prepare_to_extend(&mut self, depth: usize) {
        if self.frontiers.len() == depth + 1 {
            self.frontiers.push(Frontier::default());
        }
        let Frontier { last_cells, steps, neighbourhoods } = &mut self.frontiers[depth];
        if depth == 0 {
            let masks = std::iter::repeat(self.first_directions);
            self.neighbour_index.gather(last_cells, masks, neighbourhoods);
        } else {
            let onward = self.onward_directions;
            let masks = steps.iter().map(|step| onward[step.direction()]);
            self.neighbour_index.gather(last_cells, masks, neighbourhoods);
        }
    }

    /// Fills the next frontier with the paths that go on to the spelling `id`, or to a blank.
    /// Returns whether there are any.
    #[inline]
    fn extend(&mut self, depth: usize, id: SpellingId, blank: Option<SpellingId>) -> bool {
        let (earlier, later) = self.frontiers.split_at_mut(depth + 1);
        let Frontier { last_cells, neighbourhoods, .. } = &earlier[depth];
        let next = &mut later[0];
        next.steps.clear();
        for wanted in [id, blank.unwrap_or(SpellingId::HOLE)] {
            if wanted != SpellingId::HOLE {
                let steps = &mut next.steps;
                self.neighbour_index.search(self.board, last_cells, neighbourhoods, wanted, steps);
            }
        }
        next.last_cells.clear();
        self.board.adjacency.targets(last_cells, &next.steps, &mut next.last_cells);
        !next.last_cells.is_empty()
    }
}
