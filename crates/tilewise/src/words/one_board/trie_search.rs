//! Finds all the words of a trie in one traversal, carrying to each node the paths that spell it.
//!
//! A search from each cell would visit a node once for every path of its prefix. Here one visit
//! serves them all, and a vector search finds their neighbours that have the next letter. So it
//! gains more, the larger the board. The paths are held in [`Frontiers`].
//!
//! - Paths start in batches, and a subtree whose words are all found is skipped. On a large board
//!   most words turn up in the first batch, so most paths are never made.
//! - On a board of few letters, paths multiply without end. A node that gets too many is
//!   *overloaded*, and the words below it are left to [`backtracking`](super::backtracking).

use super::frontiers::{Extension, Frontiers};
use super::lazy_trie::{LazyTrie, NodeIndex};
use crate::control::Pacer;
use crate::grid::{CellId, Directions};
use crate::letters::{LetterGrid, Spelling, SpellingId};
use crate::simd::prefetch;
use crate::words::{Dictionary, WordId};
use crate::{Control, Result};

/// How many paths start together. Later batches are larger, since fewer nodes are left for them.
const FIRST_BATCH: usize = 1 << 10;
const LARGEST_BATCH: usize = 1 << 13;
const BATCH_GROWTH: usize = 4;
/// A node may take this many paths for each start in a batch, and some spare ones.
const PATHS_PER_START: usize = 2;
const MOST_SPARE_PATHS: usize = 4096;

/// Names a batch, whichever other batches a search skips.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Batch {
    directions: Directions,
    first_cell: CellId,
}

/// A node that ends a word, with some of the paths that spell it.
pub(super) struct Hit<'a, 'b> {
    /// The word's place in the search's list.
    pub word: usize,
    pub batch: Batch,
    /// Illegal paths have been dropped at this node or above it, so fewer were counted.
    pub is_undercounted: bool,
    /// The depth of the paths in `frontiers`. They need not be legal.
    pub depth: usize,
    pub frontiers: &'a mut Frontiers<'b>,
}

/// Is given each hit, and says whether it has finished with the word.
type OnHit<'a> = &'a mut dyn FnMut(Hit) -> bool;

/// What the search knows of a trie node.
#[derive(Clone, Copy)]
struct NodeState {
    /// The spelling that is just this node's letter.
    spelling: SpellingId,
    /// Some tile of several letters starts with this node's letter.
    starts_long_tile: bool,
    /// Other tiles may spell the same prefix, so one batch may come here more than once.
    is_revisited: bool,
    /// Illegal paths have been dropped at this node.
    has_dropped: bool,
    /// Nothing is left to find at or below the node.
    is_done: bool,
}

impl NodeState {
    const ROOT: Self = Self {
        spelling: SpellingId::HOLE,
        starts_long_tile: false,
        is_revisited: false,
        has_dropped: false,
        is_done: false,
    };
}

/// How many paths came to a node in one batch.
#[derive(Clone, Copy, Default)]
struct Arrivals {
    batch_number: u32,
    paths: u32,
}

pub(super) struct TrieSearch<'a> {
    board: &'a LetterGrid,
    trie: LazyTrie<'a>,
    frontiers: Frontiers<'a>,
    pacer: Pacer<'a>,
    /// The first letters of the tiles that have several, in order.
    long_tile_starts: Vec<char>,
    /// One for each node that the trie has made.
    states: Vec<NodeState>,
    /// One for each node, up to the last that has been revisited.
    arrivals: Vec<Arrivals>,
    /// For each word, whether it is neither finished with nor left to backtracking.
    is_wanted: Vec<bool>,
    is_undercounted: Vec<bool>,
    batch: Batch,
    batch_number: u32,
    /// A node that gets more paths than this in the current batch is overloaded.
    most_paths: usize,
    /// How many times the usual number of paths a node may take.
    pub patience: usize,
    /// The words below overloaded nodes.
    deferred: Vec<usize>,
}

impl<'a> TrieSearch<'a> {
    /// A search for the words `ids`, which must be sorted by their letters, and distinct.
    pub fn new(
        dictionary: &'a Dictionary,
        ids: &'a [WordId],
        frontiers: Frontiers<'a>,
        control: &'a Control,
    ) -> Self {
        let board = frontiers.board;
        let mut long_tile_starts = Vec::new();
        for spelling in board.spellings() {
            if let Spelling::Letters(letters) = spelling
                && letters.len() > 1
            {
                long_tile_starts.push(letters[0]);
            }
        }
        long_tile_starts.sort_unstable();
        Self {
            board,
            trie: LazyTrie::new(dictionary, ids),
            frontiers,
            pacer: Pacer::new(control),
            long_tile_starts,
            states: vec![NodeState::ROOT],
            arrivals: Vec::new(),
            is_wanted: vec![true; ids.len()],
            is_undercounted: vec![false; ids.len()],
            batch: Batch { directions: Directions::NONE, first_cell: CellId::default() },
            batch_number: 0,
            most_paths: 0,
            patience: 1,
            deferred: Vec::new(),
        }
    }

    /// Gives `on_hit` the paths of the words. Returns the places in the list of those that are left
    /// to backtracking.
    pub fn run(mut self, on_hit: OnHit) -> Result<Vec<usize>> {
        let board = self.board;
        for &directions in board.adjacency.direction_sets() {
            self.frontiers.set_directions(directions);
            self.batch.directions = directions;
            for child in self.children(LazyTrie::ROOT) {
                for id in board.ids_starting_with(self.trie.letter(child)) {
                    self.search_from(child, id, on_hit)?;
                }
            }
        }
        Ok(self.deferred)
    }

    /// Searches in batches from the tiles that spell `id`, whose first letter leads to `child`.
    fn search_from(&mut self, child: NodeIndex, id: SpellingId, on_hit: OnHit) -> Result<()> {
        let spare_paths = (Directions::MOST * self.board.len()).min(MOST_SPARE_PATHS);
        let mut starts = self.board.cells_of(id);
        let mut batch_size = FIRST_BATCH;
        while !starts.is_empty()
            && let Some(node) = self.node_after_tile(child, id)
        {
            let (batch, rest) = starts.split_at(batch_size.min(starts.len()));
            self.batch.first_cell = batch[0];
            self.batch_number += 1;
            self.most_paths = self.patience * (PATHS_PER_START * batch.len() + spare_paths);
            self.frontiers.most_steps = self.most_paths;
            self.frontiers.start(batch);
            self.visit(node, 0, on_hit)?;
            starts = rest;
            batch_size = (BATCH_GROWTH * batch_size).min(LARGEST_BATCH);
        }
        Ok(())
    }

    /// The children of `node`, each with a state.
    #[inline(always)]
    fn children(&mut self, node: NodeIndex) -> impl Iterator<Item = NodeIndex> + use<> {
        let is_new = self.trie.first_child_index(node) == 0;
        let children = self.trie.children(node);
        if is_new {
            self.add_states(node, children.clone());
        }
        children
    }

    #[inline(never)]
    fn add_states(&mut self, parent: NodeIndex, children: impl Iterator<Item = NodeIndex>) {
        let is_revisited = self.states[parent.index()].is_revisited;
        for child in children {
            let letter = self.trie.letter(child);
            let starts_long_tile = self.long_tile_starts.binary_search(&letter).is_ok();
            self.states.push(NodeState {
                spelling: self.board.id_of_letter(letter),
                starts_long_tile,
                is_revisited: is_revisited || starts_long_tile,
                ..NodeState::ROOT
            });
        }
    }

    /// The node at the end of a tile whose first letter leads to `child`, unless it is done.
    fn node_after_tile(&mut self, child: NodeIndex, id: SpellingId) -> Option<NodeIndex> {
        let mut node = child;
        if let Spelling::Letters(letters) = self.board.spelling_of(id) {
            for &letter in &letters[1..] {
                if self.states[node.index()].is_done {
                    return None;
                }
                node = self.children(node).find(|&next| self.trie.letter(next) == letter)?;
            }
        }
        (!self.states[node.index()].is_done).then_some(node)
    }

    /// Finds the words at and below `node`, whose paths are in the frontier at `depth`.
    fn visit(&mut self, node: NodeIndex, depth: usize, on_hit: OnHit) -> Result<()> {
        let paths = self.frontiers.count(depth);
        self.pacer.spend(paths)?;
        if self.count_arrivals(node, paths) > self.most_paths {
            self.defer_subtree(node);
            return Ok(());
        }
        let mut is_done = true;
        if let Some(word) = self.trie.word(node)
            && self.is_wanted[word]
        {
            self.pacer.spend(paths * depth)?;
            let is_undercounted = self.is_undercounted[word];
            let frontiers = &mut self.frontiers;
            is_done = on_hit(Hit { word, batch: self.batch, is_undercounted, depth, frontiers });
            self.is_wanted[word] = !is_done;
        }

        for child in self.children(node) {
            let state = self.states[child.index()];
            if state.is_done {
                continue;
            }
            self.step_to(child, depth, state.spelling, self.board.blank, on_hit)?;
            if state.starts_long_tile {
                self.step_over_long_tiles(child, depth, on_hit)?;
            }
            is_done &= self.states[child.index()].is_done;
        }
        self.states[node.index()].is_done = is_done;
        Ok(())
    }

    /// Extends the paths at `depth` as [`Frontiers::extend`] does, and visits `node` with them.
    #[inline(always)]
    fn step_to(
        &mut self,
        node: NodeIndex,
        depth: usize,
        id: SpellingId,
        blank: Option<SpellingId>,
        on_hit: OnHit,
    ) -> Result<()> {
        // The visit would otherwise begin by waiting for the node, and then for its children.
        prefetch(&self.states, self.trie.first_child_index(node));
        let Extension { has_paths, has_dropped, is_overloaded } =
            self.frontiers.extend(depth, id, blank);
        if is_overloaded {
            self.defer_subtree(node);
        }
        if has_dropped && !std::mem::replace(&mut self.states[node.index()].has_dropped, true) {
            self.is_undercounted[self.trie.words(node)].fill(true);
        }
        if has_paths { self.visit(node, depth + 1, on_hit) } else { Ok(()) }
    }

    /// Goes on over each tile of several letters whose first letter leads to `child`.
    fn step_over_long_tiles(
        &mut self,
        child: NodeIndex,
        depth: usize,
        on_hit: OnHit,
    ) -> Result<()> {
        let board = self.board;
        for id in board.ids_starting_with(self.trie.letter(child)) {
            if board.spelling_of(id).len() > 1
                && let Some(node) = self.node_after_tile(child, id)
            {
                self.step_to(node, depth, id, None, on_hit)?;
            }
        }
        Ok(())
    }

    /// How many paths have come to `node` in this batch, with these new `paths`.
    #[inline]
    fn count_arrivals(&mut self, node: NodeIndex, paths: usize) -> usize {
        if !self.states[node.index()].is_revisited {
            return paths;
        }
        if self.arrivals.len() <= node.index() {
            self.arrivals.resize(self.states.len(), Arrivals::default());
        }
        let arrivals = &mut self.arrivals[node.index()];
        if arrivals.batch_number != self.batch_number {
            *arrivals = Arrivals { batch_number: self.batch_number, paths: 0 };
        }
        arrivals.paths += paths as u32;
        arrivals.paths as usize
    }

    /// Leaves to backtracking the words at and below `node` that are still wanted.
    fn defer_subtree(&mut self, node: NodeIndex) {
        self.states[node.index()].is_done = true;
        for word in self.trie.words(node) {
            if std::mem::take(&mut self.is_wanted[word]) {
                self.deferred.push(word);
            }
        }
    }
}
