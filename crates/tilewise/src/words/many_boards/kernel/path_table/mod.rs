//! Scores a board that differs in a few cells from one whose paths are all kept.
//!
//! Only the paths through a changed cell are lost, or have to be found. docs/kernel.md has the method.

mod hits;
mod new_paths;
mod word_counts;

use hits::Hits;
use new_paths::NewPaths;
use word_counts::{WordChange, WordCounts};

use super::trie::{LetterId, PackedNode};
use super::{KernelIndex, Shape, SpelledTile, Totals};

/// A cell mask has a bit for each cell.
const MAX_CELLS: usize = u64::BITS as usize;
/// A board is given up if its new paths and the held ones are more than this, which bounds the
/// time and the memory.
const MAX_PATHS: usize = 1 << 18;

/// A path that spells the start of a word, or all of one.
#[derive(Debug, Clone, Copy, bytemuck::Zeroable)]
struct Path {
    cells: u64,
    node: PackedNode,
}

/// The paths of one board, which is *held*. A board is given as the index of each cell's tile.
pub(crate) struct PathTable<'a> {
    index: &'a KernelIndex,
    /// It is empty while no board is held.
    held: Vec<usize>,
    /// By their last cell, the held paths that some letter would continue.
    open_paths: Vec<Vec<Path>>,
    /// Those that the tried board loses are selected.
    hits: Hits,
    counts: WordCounts<'a>,
    /// The board that was scored last, unless it was given up. The fields below are about it.
    tried: Vec<usize>,
    changed_cells: u64,
    new_paths: NewPaths<'a>,
}

impl<'a> PathTable<'a> {
    /// A table for boards of these `tiles`. It is `None` if one is a blank, if the board has over
    /// 64 cells, or if a path must be straight or may return to a cell.
    pub(in super::super) fn new(
        index: &'a KernelIndex,
        shape: &Shape,
        tiles: &'a [SpelledTile],
    ) -> Option<Self> {
        if tiles.iter().any(|tile| tile.first == LetterId::BLANK) {
            return None;
        }
        let [low, high] = shape.neighbour_masks.as_ref()?;
        let neighbours =
            std::array::from_fn(|cell| u64::from(low[cell]) | u64::from(high[cell]) << u32::BITS);
        Some(Self {
            index,
            held: Vec::new(),
            open_paths: vec![Vec::new(); shape.size.cells()],
            hits: Hits::new(shape.size.cells()),
            counts: WordCounts::new(&index.trie),
            tried: Vec::new(),
            changed_cells: 0,
            new_paths: NewPaths::new(index.trie.array(), tiles, neighbours),
        })
    }

    /// The totals of `board`, unless it has too many paths or no board is held. The held board stays.
    pub fn totals(&mut self, board: impl Iterator<Item = usize>) -> Option<Totals> {
        if self.held.is_empty() {
            return None;
        }
        self.compare(board)?;
        let change =
            WordChange { lost: self.hits.selected_words(), gained: self.new_paths.words() };
        Some(self.counts.totals_after(change))
    }

    /// Holds `board` from now on, or none if it has too many paths. That is quickest if it was
    /// scored last.
    pub fn hold(&mut self, board: impl Iterator<Item = usize> + Clone) {
        let is_tried = self.tried.iter().copied().eq(board.clone());
        if !is_tried && self.compare(board.clone()).is_none() {
            // It may fit once the held board's paths are out of the way.
            self.empty();
            if self.compare(board).is_none() {
                return;
            }
        }
        let change =
            WordChange { lost: self.hits.selected_words(), gained: self.new_paths.words() };
        self.counts.apply(change);
        self.index.kernel.run_scalar(
            #[inline(always)]
            || self.replace_paths(),
        );
        std::mem::swap(&mut self.held, &mut self.tried);
        self.tried.clear();
    }

    fn empty(&mut self) {
        self.held.clear();
        self.open_paths.iter_mut().for_each(Vec::clear);
        self.hits = Hits::new(self.open_paths.len());
        self.counts = WordCounts::new(&self.index.trie);
    }

    /// Makes `board` the tried one, and finds the paths that it loses and gains beside the held one.
    fn compare(&mut self, board: impl Iterator<Item = usize>) -> Option<()> {
        self.tried.clear();
        self.tried.extend(board);
        self.changed_cells = 0;
        for (cell, tile) in self.tried.iter().enumerate() {
            self.changed_cells |= u64::from(self.held.get(cell) != Some(tile)) << cell;
        }
        let held_paths = self.hits.len() + self.open_paths.iter().map(Vec::len).sum::<usize>();
        let outcome = self.index.kernel.run_scalar(
            #[inline(always)]
            || {
                self.hits.select(self.changed_cells);
                let most = MAX_PATHS.saturating_sub(held_paths);
                self.new_paths.find(&self.tried, self.changed_cells, &self.open_paths, most)
            },
        );
        if outcome.is_none() {
            self.tried.clear();
        }
        outcome
    }

    /// Puts the new paths in place of those through a changed cell.
    #[inline(always)]
    fn replace_paths(&mut self) {
        let changed = self.changed_cells;
        for paths in &mut self.open_paths {
            // `retain` would branch on each path, and the CPU would often guess wrong.
            let all = &mut paths[..];
            let mut kept = 0;
            for place in 0..all.len() {
                let path = all[place];
                all[kept] = path;
                kept += usize::from(path.cells & changed == 0);
            }
            paths.truncate(kept);
        }
        self.hits.remove_selected();
        for (path, last_cell) in self.new_paths.all() {
            if path.node.letter_mask() != 0 {
                self.open_paths[last_cell].push(path);
            }
            if path.node.payload().is_word() {
                self.hits.add(path.cells, path.node.payload());
            }
        }
    }
}
