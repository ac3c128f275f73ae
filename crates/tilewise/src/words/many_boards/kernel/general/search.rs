//! Follows all the paths of one board through the trie, a level at a time.
//!
//! A batch of a level's steps makes the next level, which is searched to its end before the next
//! batch is taken. So memory follows the length of the longest word, and not the size of the board.
//!
//! The `unsafe` code here relies on one thing: a search takes only the steps that it has listed
//! itself, from paths that it has made. So their edges are its board's, and their nodes its trie's.

use std::hint::select_unpredictable;
use std::ops::{ControlFlow, Range};

use bytemuck::Zeroable;

use super::blank_readings::BlankReadings;
use super::board_edges::BoardEdges;
use super::level::{Level, MAX_PATHS, NewPath, PathId, PathStep, ResolvedStep};
use super::long_tile_steps::LongTileSteps;
use super::tile_scores::TileScores;
use crate::Control;
use crate::simd::Kernel;
use crate::words::many_boards::kernel::shape::{Edge, EdgeId};
use crate::words::many_boards::kernel::trie::{LetterId, PackedNode, PackedTrie};
use crate::words::many_boards::kernel::{KernelBoard, Shape};

/// The search gives up if blanks turn the special steps of one level into more steps than this.
const MAX_RESOLVED_STEPS: usize = 1 << 19;
/// The most stints of one search. With a full word list they take about two seconds, which is about
/// what the solver takes on a board with many blanks.
const MAX_STINTS: usize = 16;
/// Walking back over about this many cells of a path takes as long as a step.
const CELLS_WALKED_PER_STEP: usize = 4;

/// The level of one length, and how far the search has come in it.
#[derive(Debug)]
pub(super) struct LevelCursor<S> {
    pub level: Box<Level<S>>,
    /// The level's special steps.
    resolved: Vec<ResolvedStep<S>>,
    /// The steps that made the paths of the next level: some plain ones, and then some resolved
    /// ones. All before them have been taken.
    plain_batch: Range<usize>,
    resolved_batch: Range<usize>,
}

impl<S: Copy + Zeroable> LevelCursor<S> {
    fn new() -> Self {
        Self {
            level: bytemuck::zeroed_box(),
            resolved: Vec::new(),
            plain_batch: 0..0,
            resolved_batch: 0..0,
        }
    }

    fn is_done(&self) -> bool {
        self.plain_batch.end == self.level.plain_steps.as_slice().len()
            && self.resolved_batch.end == self.resolved.len()
    }

    /// Moves on to as many more steps as a level has room for.
    fn next_batch(&mut self) {
        let after =
            |batch: &Range<usize>, len: usize, room: usize| batch.end..len.min(batch.end + room);
        self.plain_batch =
            after(&self.plain_batch, self.level.plain_steps.as_slice().len(), MAX_PATHS);
        let room = MAX_PATHS - self.plain_batch.len();
        self.resolved_batch = after(&self.resolved_batch, self.resolved.len(), room);
    }

    /// The step that made a path of the next level.
    #[inline(always)]
    fn step_to(&self, path: PathId) -> PathStep {
        match usize::from(path).checked_sub(self.plain_batch.len()) {
            None => self.level.plain_steps.as_slice()[self.plain_batch.start + usize::from(path)],
            Some(index) => self.resolved[self.resolved_batch.start + index].step,
        }
    }
}

/// The memory of a search, which is kept between boards.
#[derive(Debug)]
pub(super) struct SearchMemory<S> {
    /// By the number of cells in their paths.
    cursors: Vec<LevelCursor<S>>,
    special: SpecialMemory<S>,
    /// The work of the last search.
    pub steps_taken: usize,
}

impl<S> Default for SearchMemory<S> {
    fn default() -> Self {
        let special = SpecialMemory {
            blanks: BlankReadings::default(),
            long_tiles: LongTileSteps::default(),
        };
        Self { cursors: Vec::new(), special, steps_taken: 0 }
    }
}

/// The memory with which steps to blanks and long tiles are resolved.
#[derive(Debug)]
struct SpecialMemory<S> {
    blanks: BlankReadings,
    long_tiles: LongTileSteps<S>,
}

/// The search of one board.
pub(super) struct BoardSearch<'a, T> {
    pub kernel: Kernel,
    pub trie: &'a PackedTrie,
    pub shape: &'a Shape,
    pub board: &'a KernelBoard,
    pub edges: BoardEdges<'a>,
    pub scores: T,
    /// The search works in *stints* of about this many steps.
    pub stint_steps: usize,
    /// It can stop the search between stints. With none, the search gives up after the first.
    pub control: Option<&'a Control>,
}

impl<T: TileScores> BoardSearch<'_, T> {
    /// Calls `visit` with the cursors up to each new level of paths. It breaks if `visit` does, or
    /// if it gives up.
    pub fn run(
        &self,
        memory: &mut SearchMemory<T::Score>,
        mut visit: impl FnMut(&[LevelCursor<T::Score>]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let SearchMemory { cursors, special, steps_taken } = memory;
        *steps_taken = 0;
        let mut stint = 1;
        if cursors.is_empty() {
            cursors.push(LevelCursor::new());
        }
        let into_starts = self.shape.first_edge_into_starts().0..self.shape.edges.len() as u32;
        for first in into_starts.clone().step_by(MAX_PATHS) {
            self.start(&mut cursors[0], (first..into_starts.end).take(MAX_PATHS).map(EdgeId));
            let mut length = 0;
            self.list_steps(&mut cursors[..=length], special)?;
            while let Some(open) = cursors[..=length].iter().rposition(|cursor| !cursor.is_done()) {
                length = open + 1;
                if cursors.len() == length {
                    cursors.push(LevelCursor::new());
                }
                self.fill_last_level(&mut cursors[..=length]);
                self.list_steps(&mut cursors[..=length], special)?;
                *steps_taken += self.cost_of_last_level(&cursors[..=length]);
                if *steps_taken > self.stint_steps.saturating_mul(stint) {
                    stint += 1;
                    if stint > MAX_STINTS || self.control.is_none_or(Control::is_stopped) {
                        return ControlFlow::Break(());
                    }
                }
                visit(&cursors[..=length])?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The work that the last level took, in steps.
    fn cost_of_last_level(&self, cursors: &[LevelCursor<T::Score>]) -> usize {
        let length = cursors.len() - 1;
        let LevelCursor { level, resolved, .. } = &cursors[length];
        let walk_back =
            if length > self.shape.exact_length { length / CELLS_WALKED_PER_STEP } else { 0 };
        level.nodes().len() * (1 + walk_back) + resolved.len()
    }

    /// Puts a path with no cells on the start that each of `into_starts` leads to.
    fn start(
        &self,
        cursor: &mut LevelCursor<T::Score>,
        into_starts: impl ExactSizeIterator<Item = EdgeId>,
    ) {
        let node = self.trie.array().root();
        let enter =
            |id| NewPath { edge: *self.edges.get(id), used: 0, node, score: T::Score::zeroed() };
        cursor.level.set_paths(0, into_starts, enter);
    }

    /// Makes the paths of the last cursor, from the next batch of steps of the cursor before.
    fn fill_last_level(&self, cursors: &mut [LevelCursor<T::Score>]) {
        let (LevelCursor { level, .. }, shorter) =
            cursors.split_last_mut().expect("there are two cursors");
        let length = shorter.len() - 1;
        shorter[length].next_batch();
        let parent = &shorter[length];
        if length <= self.shape.exact_length {
            self.take_plain_steps(parent, level, |_, _| true);
        } else {
            self.take_plain_steps(parent, level, |path, edge| {
                self.has_visited(shorter, path, edge)
            });
        }
        if !parent.resolved_batch.is_empty() {
            self.take_resolved_steps(parent, level);
        }
    }

    /// Replaces the paths of `level` by one for each plain step of the `parent`'s batch.
    ///
    /// Where a path has the bit of the cell that it steps to, `has_visited` says if it has the cell.
    // Alone in a function, the loop keeps its values in registers.
    #[inline(never)]
    fn take_plain_steps(
        &self,
        parent: &LevelCursor<T::Score>,
        level: &mut Level<T::Score>,
        has_visited: impl Fn(PathId, &Edge) -> bool,
    ) {
        let Self { edges, scores, .. } = *self;
        let parents = &*parent.level;
        let steps = parents.plain_steps.as_slice()[parent.plain_batch.clone()].iter().copied();
        let nodes = self.trie.array().nodes();
        let base_mask = self.trie.array().base_mask();
        let mark = self.mark();
        let take = move |step: PathStep| {
            // SAFETY: this search listed the step, after an edge of this board.
            let edge = unsafe { edges.get_unchecked(parents.edge_of(step)) };
            let bit = mark << edge.bit_position;
            let used = parents.used(step.origin());
            let is_used = used & bit != 0 && has_visited(step.origin(), edge);
            let base =
                select_unpredictable(is_used, 0, parents.payload(step.origin()).0 & base_mask);
            // SAFETY: the base is 0, the root's or that of a node of this trie. `DoubleArray::new`
            // checked that each of those, plus any letter id, is in bounds.
            let node = unsafe { *nodes.get_unchecked(base as usize + edge.letter.index()) };
            let score = scores.after_tile(parents.score(step.origin()), edge.next.cell());
            NewPath { edge: *edge, used: used | bit, node, score }
        };
        level.set_paths(0, steps, take);
    }

    /// Adds a path to `level` for each resolved step of the `parent`'s batch.
    fn take_resolved_steps(&self, parent: &LevelCursor<T::Score>, level: &mut Level<T::Score>) {
        let steps = parent.resolved[parent.resolved_batch.clone()].iter();
        level.set_paths(parent.plain_batch.len(), steps, |&ResolvedStep { step, node, score }| {
            let edge = *self.edges.get(parent.level.edge_of(step));
            let used = parent.level.used(step.origin()) | self.mark() << edge.bit_position;
            NewPath { edge, used, node, score }
        });
    }

    /// Lists the hits and the steps of the last of `cursors`, whose paths this search has just made.
    fn list_steps(
        &self,
        cursors: &mut [LevelCursor<T::Score>],
        special: &mut SpecialMemory<T::Score>,
    ) -> ControlFlow<()> {
        let cursor = cursors.last_mut().expect("there is a cursor");
        cursor.resolved.clear();
        cursor.plain_batch = 0..0;
        cursor.resolved_batch = 0..0;
        if !self.board.has_special_tiles() {
            // SAFETY: this search made the paths, and took their edges from this board's.
            unsafe { cursor.level.list_steps::<false>(self.kernel, self.edges) };
            return ControlFlow::Continue(());
        }
        // SAFETY: this search made the paths, and took their edges from this board's.
        unsafe { cursor.level.list_steps::<true>(self.kernel, self.edges) };
        self.resolve_special_steps(cursors, special)
    }

    /// Reads each long tile that the newest level steps to, and tries each letter on each blank.
    fn resolve_special_steps(
        &self,
        cursors: &mut [LevelCursor<T::Score>],
        special: &mut SpecialMemory<T::Score>,
    ) -> ControlFlow<()> {
        let length = cursors.len() - 1;
        let mut resolved = std::mem::take(&mut cursors[length].resolved);
        let level = &cursors[length].level;
        let is_exact = length <= self.shape.exact_length;
        special.long_tiles.clear();
        for &step in level.special_steps.as_slice() {
            let edge = self.edges.get(level.edge_of(step));
            let cell = edge.next.cell();
            let mut is_used = level.used(step.origin()) >> edge.bit_position & 1 != 0;
            if !is_exact && is_used {
                is_used = self.has_visited(cursors, step.origin(), edge);
            }
            let node = select_unpredictable(is_used, PackedNode::EMPTY, level.node(step.origin()));
            let before = level.score(step.origin());
            if edge.letter == LetterId::BLANK {
                special.blanks.for_each(self.trie, node, |letter, node| {
                    let score = self.scores.after_blank(before, cell, letter);
                    resolved.push(ResolvedStep { step, node, score });
                });
                if resolved.len() > MAX_RESOLVED_STEPS {
                    return ControlFlow::Break(());
                }
            } else {
                let tile = &self.board.long_tiles[self.edges.long_tiles[cell]];
                let score = self.scores.after_tile(before, cell);
                special.long_tiles.push(
                    self.trie,
                    ResolvedStep { step, node, score },
                    edge.letter,
                    &tile.rest,
                );
            }
        }
        special.long_tiles.resolve(self.trie, &self.board.rests, &mut resolved);
        cursors[length].resolved = resolved;
        ControlFlow::Continue(())
    }

    /// Whether `path`, which is of the last of `cursors`, has been to the cell that `edge` leads to.
    #[inline(always)]
    fn has_visited(&self, cursors: &[LevelCursor<T::Score>], path: PathId, edge: &Edge) -> bool {
        edges_of(cursors, path).any(|earlier| self.edges.get(earlier).next == edge.next)
    }

    /// The bit with which a path marks its cells, before it is shifted to a cell's position.
    fn mark(&self) -> u64 {
        u64::from(!self.shape.reuse)
    }
}

/// The edges of `path`, which is of the last of `cursors`: from its last, back to that from a start.
#[inline(always)]
pub(super) fn edges_of<S: Copy + Zeroable>(
    cursors: &[LevelCursor<S>],
    mut path: PathId,
) -> impl Iterator<Item = EdgeId> {
    cursors[..cursors.len() - 1].iter().rev().map(move |cursor| {
        let step = cursor.step_to(path);
        path = step.origin();
        cursor.level.edge_of(step)
    })
}
