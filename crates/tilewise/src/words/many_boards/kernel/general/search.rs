//! Follows all the paths of one board through the trie, a level at a time.
//!
//! A batch of a level's steps makes the next level, which is searched to its end before the next
//! batch is taken. So memory follows the length of the longest word, and not the size of the board.
//!
//! The `unsafe` code here relies on one thing: a search takes only the steps that it has listed
//! itself, from paths that it has made. So their cells are its board's, and their nodes its trie's.

use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use bytemuck::Zeroable;

use super::cells::{BoardCells, CellIndex, CellRecord};
use super::level::{Level, LevelStep, MAX_PATHS, NewPath, Path};
use super::tile_scores::TileScores;
use crate::simd::Kernel;
use crate::words::many_boards::kernel::trie::{LetterId, PackedTrie};
use crate::words::many_boards::kernel::{KernelBoard, Shape};

/// The search gives up if blanks turn the special steps of one level into more steps than this.
const MAX_RESOLVED_STEPS: usize = 1 << 19;

/// A step over the whole of a long tile, or to a blank as one letter.
#[derive(Debug, Clone, Copy)]
struct ResolvedStep<S> {
    step: LevelStep,
    /// That of the node which it leads to.
    slot: u32,
    score: S,
}

/// The level of one length, and how far the search has come in it.
#[derive(Debug)]
pub(super) struct Stage<S> {
    pub level: Box<Level<S>>,
    /// How many of the level's plain steps have been taken.
    plain_taken: usize,
    /// What is left to take of the level's special steps.
    resolved: Vec<ResolvedStep<S>>,
}

impl<S: Copy + Zeroable> Stage<S> {
    fn new() -> Self {
        Self { level: bytemuck::zeroed_box(), plain_taken: 0, resolved: Vec::new() }
    }

    fn clear(&mut self) {
        self.level.clear();
        self.plain_taken = 0;
        self.resolved.clear();
    }

    fn is_done(&self) -> bool {
        self.plain_taken == self.level.plain_steps.as_slice().len() && self.resolved.is_empty()
    }
}

/// The memory of a search, which is kept between boards.
#[derive(Debug)]
pub(super) struct SearchMemory<S> {
    /// By the number of cells in their paths.
    stages: Vec<Stage<S>>,
    /// The work of the last search.
    pub steps_taken: usize,
}

impl<S> Default for SearchMemory<S> {
    fn default() -> Self {
        Self { stages: Vec::new(), steps_taken: 0 }
    }
}

/// The search of one board.
pub(super) struct BoardSearch<'a, T> {
    pub kernel: Kernel,
    pub trie: &'a PackedTrie,
    pub shape: &'a Shape,
    pub board: &'a KernelBoard,
    pub cells: BoardCells<'a>,
    pub scores: T,
    /// The search gives up after about this many steps.
    pub step_limit: usize,
}

impl<T: TileScores> BoardSearch<'_, T> {
    /// Calls `visit` with the stages up to each new level of paths. It breaks if `visit` does, or
    /// if it gives up.
    pub fn run(
        &self,
        memory: &mut SearchMemory<T::Score>,
        mut visit: impl FnMut(&[Stage<T::Score>]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let SearchMemory { stages, steps_taken } = memory;
        *steps_taken = 0;
        if stages.is_empty() {
            stages.push(Stage::new());
        }
        for starts in self.shape.starts.chunks(MAX_PATHS) {
            self.start(&mut stages[0], starts);
            let mut length = 0;
            loop {
                self.resolve_special_steps(&mut stages[..=length])?;
                let Some(open) = stages[..=length].iter().rposition(|stage| !stage.is_done())
                else {
                    break;
                };
                length = open + 1;
                if stages.len() == length {
                    stages.push(Stage::new());
                }
                self.fill_last_level(&mut stages[..=length]);
                *steps_taken += stages[length].level.paths().len();
                if *steps_taken > self.step_limit {
                    return ControlFlow::Break(());
                }
                visit(&stages[..=length])?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Puts a path with no cells on each of `starts`.
    fn start(&self, stage: &mut Stage<T::Score>, starts: &[CellIndex]) {
        let root = self.trie.array().root();
        let on_start = |&cell: &CellIndex| NewPath {
            path: Path { payload: root.payload(), cell, ..Path::zeroed() },
            record: self.cells.checked_record(cell),
            letter_mask: root.letter_mask(),
            onward: u8::MAX,
        };
        stage.clear();
        self.extend(&mut stage.level, starts, on_start);
    }

    /// Makes the paths of the last stage, from the next batch of steps of the stage before.
    fn fill_last_level(&self, stages: &mut [Stage<T::Score>]) {
        let (stage, shorter) = stages.split_last_mut().expect("there are two stages");
        let parent = &shorter[shorter.len() - 1];
        let untaken = &parent.level.plain_steps.as_slice()[parent.plain_taken..];
        let plain = &untaken[..untaken.len().min(MAX_PATHS)];
        let resolved_left = parent.resolved.len().saturating_sub(MAX_PATHS - plain.len());

        stage.clear();
        if shorter.len() - 1 <= self.shape.exact_length {
            self.take_plain_steps(&parent.level, plain, &mut stage.level, |_, _| true);
        } else {
            self.take_plain_steps(&parent.level, plain, &mut stage.level, |path, cell| {
                has_cell(shorter, path, cell)
            });
        }
        if resolved_left < parent.resolved.len() {
            let resolved = &parent.resolved[resolved_left..];
            self.take_resolved_steps(&parent.level, resolved, &mut stage.level);
        }

        let plain_count = plain.len();
        let parent = &mut shorter[shorter.len() - 1];
        parent.plain_taken += plain_count;
        parent.resolved.truncate(resolved_left);
    }

    /// Where a path has the bit of the cell that it steps to, `has_cell` says if it has the cell.
    #[inline(always)]
    fn take_plain_steps(
        &self,
        parents: &Level<T::Score>,
        steps: &[LevelStep],
        level: &mut Level<T::Score>,
        has_cell: impl Fn(&Path<T::Score>, CellIndex) -> bool,
    ) {
        let Self { cells, scores, .. } = *self;
        let nodes = self.trie.array().nodes();
        let base_mask = self.trie.array().base_mask();
        let mark = self.mark();
        let take = inlined(
            #[inline(always)]
            move |&step: &LevelStep| {
                let parent = parents.origin(step);
                // SAFETY: this search listed the step, so its path is on a cell of this board.
                let Destination { cell, record, onward } =
                    unsafe { destination(cells, parent, step) };
                let bit = mark << record.links.bit_position;
                let is_used = parent.used & bit != 0 && has_cell(parent, cell);
                let base = select_unpredictable(is_used, 0, parent.payload.0 & base_mask);
                // SAFETY: the base is 0, the root's or that of a node of this trie. `DoubleArray::new`
                // checked that each of those, plus any letter id, is in bounds.
                let node = unsafe { nodes.get_unchecked(base as usize + record.letter.index()) };
                let used = parent.used | bit;
                let score = scores.after_tile(parent.score, cell);
                let path = Path { used, payload: node.payload(), cell, step, score };
                NewPath { path, record, letter_mask: node.letter_mask(), onward }
            },
        );
        self.extend(level, steps, take);
    }

    fn take_resolved_steps(
        &self,
        parents: &Level<T::Score>,
        steps: &[ResolvedStep<T::Score>],
        level: &mut Level<T::Score>,
    ) {
        let cells = self.cells;
        let nodes = self.trie.array().nodes();
        let mark = self.mark();
        let take = inlined(
            #[inline(always)]
            move |&ResolvedStep { step, slot, score }: &ResolvedStep<T::Score>| {
                let parent = parents.origin(step);
                // SAFETY: this search listed the step, so its path is on a cell of this board.
                let Destination { cell, record, onward } =
                    unsafe { destination(cells, parent, step) };
                let node = nodes[slot as usize];
                let used = parent.used | mark << record.links.bit_position;
                let path = Path { used, payload: node.payload(), cell, step, score };
                NewPath { path, record, letter_mask: node.letter_mask(), onward }
            },
        );
        self.extend(level, steps, take);
    }

    /// Reads each long tile that the newest level steps to, and tries each letter on each blank.
    fn resolve_special_steps(&self, stages: &mut [Stage<T::Score>]) -> ControlFlow<()> {
        if !self.board.has_special_tiles() {
            return ControlFlow::Continue(());
        }
        let length = stages.len() - 1;
        let mut resolved = std::mem::take(&mut stages[length].resolved);
        let level = &stages[length].level;
        let is_exact = length <= self.shape.exact_length;
        for &step in level.special_steps.as_slice() {
            let parent = level.origin(step);
            // SAFETY: this search listed the step, so its path is on a cell of this board.
            let Destination { cell, record, .. } = unsafe { destination(self.cells, parent, step) };
            let mut is_used = parent.used >> record.links.bit_position & 1 != 0;
            if !is_exact && is_used {
                is_used = has_cell(stages, parent, cell);
            }
            let node = level.origin_node(step, is_used);
            if record.letter == LetterId::BLANK {
                self.trie.for_each_letter(node, |letter, slot| {
                    let score = self.scores.after_blank(parent.score, cell, letter);
                    resolved.push(ResolvedStep { step, slot, score });
                });
                if resolved.len() > MAX_RESOLVED_STEPS {
                    return ControlFlow::Break(());
                }
            } else {
                let tile = &self.board.long_tiles[usize::from(record.long_tile)];
                let slot =
                    self.trie.follow(node, record.letter, &self.board.rests[tile.rest.clone()]);
                let score = self.scores.after_tile(parent.score, cell);
                resolved.push(ResolvedStep { step, slot, score });
                resolved.truncate(resolved.len() - usize::from(slot == PackedTrie::NO_SLOT));
            }
        }
        stages[length].resolved = resolved;
        ControlFlow::Continue(())
    }

    /// The bit with which a path marks its cells, before it is shifted to a cell's position.
    fn mark(&self) -> u64 {
        u64::from(!self.shape.reuse)
    }

    /// Runs the build of [`Level::extend`] for this board and this CPU.
    #[inline(always)]
    fn extend<'c, I>(
        &self,
        level: &mut Level<T::Score>,
        items: &[I],
        make_path: impl Fn(&I) -> NewPath<'c, T::Score>,
    ) {
        if self.board.has_special_tiles() {
            level.extend::<I, true>(self.kernel, items, make_path);
        } else {
            level.extend::<I, false>(self.kernel, items, make_path);
        }
    }
}

/// Lets a closure that is bound to a name have `#[inline(always)]`, which only an argument may.
fn inlined<F>(closure: F) -> F {
    closure
}

/// Where a step leads.
struct Destination<'a> {
    cell: CellIndex,
    record: &'a CellRecord,
    /// The directions in which the path may then go on.
    onward: u8,
}

/// # Safety
///
/// `path` is on a cell or a start of the board of `cells`.
#[inline(always)]
unsafe fn destination<'a, S>(
    cells: BoardCells<'a>,
    path: &Path<S>,
    step: LevelStep,
) -> Destination<'a> {
    // SAFETY: the caller promises that the path's cell is one of these.
    let links = unsafe { &cells.record(path.cell).links };
    let cell = links.neighbours[step.direction()];
    // SAFETY: the cell is a neighbour that is named in these records.
    let record = unsafe { cells.record(cell) };
    Destination { cell, record, onward: links.onward[step.direction()] }
}

/// `path`, which is of the last of `stages`, and then each shorter one that it extends, down to
/// that of one cell.
#[inline(always)]
pub(super) fn paths_to<'a, S: Copy>(
    stages: &'a [Stage<S>],
    mut path: &'a Path<S>,
) -> impl Iterator<Item = &'a Path<S>> {
    let shorter = &stages[..stages.len() - 1];
    shorter.iter().rev().map(move |stage| {
        let parent = stage.level.origin(path.step);
        std::mem::replace(&mut path, parent)
    })
}

/// Whether `path`, which is of the last of `stages`, has been to `cell`.
#[inline(always)]
fn has_cell<S: Copy>(stages: &[Stage<S>], path: &Path<S>, cell: CellIndex) -> bool {
    paths_to(stages, path).any(|earlier| earlier.cell == cell)
}
