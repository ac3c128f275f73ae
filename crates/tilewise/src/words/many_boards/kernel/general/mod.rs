//! The general form of the kernel: for any board and any CPU, one board at a time.

mod blank_readings;
mod board_edges;
mod first_paths;
mod level;
mod long_tile_steps;
mod search;
mod tile_scores;

use std::mem::take;
use std::ops::ControlFlow;

use board_edges::EdgeTable;
use first_paths::FirstPaths;
pub(crate) use first_paths::WordsByBase;
use search::{BoardSearch, SearchMemory};
use tile_scores::{MultipliedTiles, TileScores};

use super::best_points::{self, BestPoints, MultipliedScore};
use super::{KernelBoard, KernelIndex, KernelMemory, PackedTrie, Shape, Totals, WordCounter};
use crate::grid::CellId;
use crate::words::WordId;

// Past some number of steps, the solver is quicker: its work follows the size of the list, and not
// the number of paths. These set that limit.
const STEPS_PER_SLOT: usize = 32;
const STEPS_PER_CELL: usize = 256;
const FEWEST_STEPS: usize = 1 << 16;
const MOST_STEPS: usize = 1 << 24;

/// The steps after which a search with `trie` gives up, before those that a board's cells allow.
pub(super) fn step_limit(trie: &PackedTrie) -> usize {
    trie.slots().saturating_mul(STEPS_PER_SLOT).clamp(FEWEST_STEPS, MOST_STEPS)
}

/// The memory that the general form keeps between boards.
#[derive(Debug, Default)]
pub(super) struct GeneralMemory {
    edge_table: EdgeTable,
    plain_search: SearchMemory<()>,
    multiplied_search: SearchMemory<MultipliedScore>,
    tile_scores: Vec<MultipliedScore>,
}

impl KernelMemory {
    #[cfg(test)]
    pub fn has_run_general_form(&self) -> bool {
        self.general.edge_table.has_been_loaded()
    }

    /// Returns the number of steps of the last search in the general form, and resets it to 0.
    pub fn take_step_count(&mut self) -> usize {
        let GeneralMemory { plain_search, multiplied_search, .. } = &mut self.general;
        take(&mut plain_search.steps_taken) + take(&mut multiplied_search.steps_taken)
    }
}

impl KernelIndex {
    /// The totals of any board. It is `None` if the board takes too many steps, or has multipliers
    /// that the kernel cannot score.
    pub fn score_board(
        &self,
        memory: &mut KernelMemory,
        shape: &Shape,
        board: &KernelBoard,
    ) -> Option<Totals> {
        // Such a board spells nearly every prefix, in more ways than the limit allows.
        if board.is_mostly_blank() {
            return None;
        }
        let GeneralMemory { edge_table, plain_search, multiplied_search, tile_scores } =
            &mut memory.general;
        // The totals are taken even where the search gives up, as that clears the memory.
        if board.multipliers.is_empty() {
            let mut counter = WordCounter::new(&self.trie, &mut memory.seen_words);
            let outcome = self.search(shape, board, edge_table, ()).run(plain_search, |cursors| {
                let level = &cursors[cursors.len() - 1].level;
                let hits = level.hits().iter().map(|&path| level.payload(path));
                self.kernel.run_scalar(
                    #[inline(always)]
                    || counter.add(hits),
                );
                ControlFlow::Continue(())
            });
            let totals = counter.take_totals();
            return outcome.is_continue().then_some(totals);
        }
        let values = self.values.as_ref()?;
        tile_scores.resize(board.cell_count(), MultipliedScore::default());
        best_points::tile_scores(board, values, tile_scores);
        let tiles = MultipliedTiles { by_cell: tile_scores, values };
        let mut best = BestPoints::new(&self.trie, &mut memory.best_points);
        let outcome =
            self.search(shape, board, edge_table, tiles).run(multiplied_search, |cursors| {
                let level = &cursors[cursors.len() - 1].level;
                let hits =
                    level.hits().iter().map(|&path| (level.payload(path), level.score(path)));
                self.kernel.run_scalar(
                    #[inline(always)]
                    || best.add(hits),
                )
            });
        let totals = best.take_totals();
        outcome.is_continue().then_some(totals)
    }

    /// Calls `found` with each word of a board and its first path, whatever the multipliers. If the
    /// board takes too many steps, it finds none and returns `None`.
    pub fn find_paths(
        &self,
        memory: &mut KernelMemory,
        shape: &Shape,
        board: &KernelBoard,
        words: &WordsByBase,
        found: impl FnMut(WordId, &[CellId]),
    ) -> Option<()> {
        let GeneralMemory { edge_table, plain_search, .. } = &mut memory.general;
        let mut paths = FirstPaths::new(&self.trie, shape);
        // `FirstPaths` has a limit of its own.
        let search =
            BoardSearch { step_limit: usize::MAX, ..self.search(shape, board, edge_table, ()) };
        search.run(plain_search, |cursors| paths.add_hits(cursors)).continue_value()?;
        paths.for_each_word(words, found);
        Some(())
    }

    fn search<'a, T: TileScores>(
        &'a self,
        shape: &'a Shape,
        board: &'a KernelBoard,
        edge_table: &'a mut EdgeTable,
        scores: T,
    ) -> BoardSearch<'a, T> {
        let Self { kernel, ref trie, .. } = *self;
        let edges = edge_table.load(trie, shape, board);
        let step_limit = self.step_limit.saturating_add(STEPS_PER_CELL * board.cell_count());
        BoardSearch { kernel, trie, shape, board, edges, scores, step_limit }
    }
}
