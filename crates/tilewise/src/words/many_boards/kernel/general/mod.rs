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
use crate::Control;
use crate::grid::CellId;
use crate::words::WordId;

// A search works in *stints*, and these set their steps. After some stints it gives up, as the
// solver's work follows the size of the list and not the number of paths.
const STEPS_PER_SLOT: usize = 32;
const STEPS_PER_CELL: usize = 256;
const FEWEST_STEPS: usize = 1 << 16;
const MOST_STEPS: usize = 1 << 24;

/// The steps of a stint with `trie`, before those that a board's cells allow.
pub(super) fn stint_steps(trie: &PackedTrie) -> usize {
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
    /// The totals of any board. It is `None` if the board takes too many steps, if it has multipliers
    /// that the kernel cannot score, or if `control` stops the search. With no `control`, the search
    /// gets only one stint.
    pub fn score_board(
        &self,
        memory: &mut KernelMemory,
        shape: &Shape,
        board: &KernelBoard,
        control: Option<&Control>,
    ) -> Option<Totals> {
        // Such a board spells nearly every prefix, in more ways than the limit allows.
        if board.is_mostly_blank() {
            return None;
        }
        // Where paths may reuse cells, the solver merges them, and so is worth turning to early.
        let control = control.filter(|_| !shape.reuse);
        let GeneralMemory { edge_table, plain_search, multiplied_search, tile_scores } =
            &mut memory.general;
        // The totals are taken even where the search gives up, as that clears the memory.
        if board.multipliers.is_empty() {
            let mut counter = WordCounter::new(&self.trie, &mut memory.seen_words);
            let search = self.search(shape, board, edge_table, (), control);
            let outcome = search.run(plain_search, |cursors| {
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
        let search = self.search(shape, board, edge_table, tiles, control);
        let outcome = search.run(multiplied_search, |cursors| {
            let level = &cursors[cursors.len() - 1].level;
            let hits = level.hits().iter().map(|&path| (level.payload(path), level.score(path)));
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
        let search = BoardSearch {
            stint_steps: usize::MAX,
            ..self.search(shape, board, edge_table, (), None)
        };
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
        control: Option<&'a Control>,
    ) -> BoardSearch<'a, T> {
        let Self { kernel, ref trie, .. } = *self;
        let edges = edge_table.load(trie, shape, board);
        let stint_steps = self.stint_steps.saturating_add(STEPS_PER_CELL * board.cell_count());
        BoardSearch { kernel, trie, shape, board, edges, scores, stint_steps, control }
    }
}
