//! The tests of the second pass, which rule out a word or a branch that cannot succeed.

use super::{Backtracker, End};
use crate::Result;
use crate::grid::{CellId, Directions};
use crate::letters::Placements;

/// The largest table of placements. A word that needs more goes without.
const MOST_PLACEMENT_BITS: usize = 1 << 26;
/// A step of the search costs about as much as testing this many cells for the table of placements.
const PLACEMENTS_PER_STEP: usize = 2;
/// A test of a pair of letters reports one unit of work to the `Pacer` for this many cells.
const CELLS_PER_UNIT_OF_WORK: usize = 64;

impl Backtracker<'_> {
    /// Whether each two successive letters of `word` are neighbours somewhere on the board.
    pub(super) fn all_pairs_are_adjacent(&mut self, word: &[char]) -> Result<bool> {
        let board = self.board;
        if board.has_long_tiles() {
            // A pair may lie within one tile, so the test does not apply.
            return Ok(true);
        }
        for &[first, second] in word.array_windows() {
            let is_beside_second = |&cell: &CellId| {
                let mut neighbours = board.adjacency.neighbours(cell, Directions::ALL);
                neighbours.any(|next| board.spelling(next).begins(&[second]))
            };
            let is_adjacent = *self.adjacent_pairs.entry([first, second]).or_insert_with(|| {
                let mut cells = board.ids_starting_with(first).flat_map(|id| board.cells_of(id));
                cells.any(is_beside_second)
            });
            if !is_adjacent {
                return Ok(false);
            }
            self.pacer.spend(board.len() / CELLS_PER_UNIT_OF_WORK)?;
        }
        Ok(true)
    }

    /// Lists the spellings that `word` can use, and sets when pruning is to start.
    pub(super) fn prepare_second_pass(&mut self, word: &[char]) {
        let board = self.board;
        self.is_useful.clear();
        self.is_useful.resize(board.spellings().len(), false);
        let mut placements = 0;
        for position in 0..word.len() {
            for id in board.ids_beginning(&word[position..]) {
                self.is_useful[id.index()] = true;
                placements += board.cells_of(id).len();
            }
        }
        self.placements = None;
        self.steps_to_pruning = Some(placements / PLACEMENTS_PER_STEP);
    }

    /// Counts a step of the second pass, and starts to prune when the steps have cost as much as
    /// that does. Pruning changes neither the paths that are found nor their order.
    #[inline]
    pub(super) fn count_down_to_pruning(&mut self, word: &[char]) -> Result<()> {
        let Some(steps) = self.steps_to_pruning else { return Ok(()) };
        self.steps_to_pruning = steps.checked_sub(1);
        let board = self.board;
        if steps == 0 && Placements::bits_for(board, word) <= MOST_PLACEMENT_BITS {
            self.placements = Some(Placements::on_whole_walks(board, word, &mut self.pacer)?);
        }
        Ok(())
    }

    /// False if no walk of the word has its letter at `position` on `cell`.
    #[inline]
    pub(super) fn may_place(&self, cell: CellId, position: usize) -> bool {
        self.placements.as_ref().is_none_or(|placements| placements.contains(cell, position))
    }

    /// Whether to guard against a path walling itself in, which it cannot do if it may reuse cells.
    #[inline]
    pub(super) fn minds_dead_ends(&self) -> bool {
        let is_second_pass = self.budget.is_none();
        is_second_pass && !self.reuse
    }

    /// The neighbours of `cell` that are free, and whose tile the word can use.
    #[inline]
    pub(super) fn open_neighbours(&self, cell: CellId) -> impl Iterator<Item = CellId> {
        let neighbours = self.board.adjacency.neighbours(cell, Directions::ALL);
        neighbours
            .filter(|&next| self.is_free(next) & self.is_useful[self.board.id_at(next).index()])
    }

    /// Whether a flood fill from the path's unfinished ends reaches enough letters, given how many
    /// the word still needs `before` and `after` the path.
    pub(super) fn has_room(&mut self, before: usize, after: usize) -> Result<bool> {
        let mut queue = Vec::with_capacity(Directions::MOST);
        if before > 0 {
            queue.push(self.cell_at(End::Front));
        }
        if after > 0 {
            queue.push(self.cell_at(End::Back));
        }
        let ends = queue.len();
        let mut expanded = 0;
        let mut letters = 0;
        while expanded < queue.len() && letters < before + after {
            let first_new = queue.len();
            let neighbours = self.open_neighbours(queue[expanded]);
            queue.extend(neighbours.filter(|next| !self.flooded.contains(next.index())));
            for &cell in &queue[first_new..] {
                self.flooded.toggle(cell.index());
                letters += self.board.spelling(cell).len();
            }
            expanded += 1;
        }
        for cell in &queue[ends..] {
            self.flooded.toggle(cell.index());
        }
        self.pacer.spend(expanded)?;
        Ok(letters >= before + after)
    }
}
