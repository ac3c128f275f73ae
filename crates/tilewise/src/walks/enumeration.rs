//! Visits walks one at a time, by depth-first search.
//!
//! This lists walks, and counts those that may not reuse a cell. Where such a walk can go depends
//! on every cell that it has used, so walks cannot be merged by their last cell as
//! layers merge them. The time is exponential in the length of the query. A table of
//! [`Placements`] keeps the search out of cells from which the query cannot be finished.

use num_bigint::BigUint;

use super::CountedOn;
use crate::control::Pacer;
use crate::error::refuse;
use crate::grid::{BitSet, CellId, Directions};
use crate::letters::{LetterGrid, Placements};
use crate::{Control, Result, parallel};

/// The largest table of placements.
const MOST_PLACEMENT_BITS: usize = 1 << 31;
/// The most cells in all the walks of a list.
const MOST_LISTED_CELLS: usize = 1 << 24;
/// What a listed walk takes in memory besides its cells, counted in cells.
const WALK_OVERHEAD: usize = 4;
/// Some first cells have far more walks than others, so small tasks keep all threads busy.
const TASKS_PER_THREAD: usize = 32;

/// Adds the walks that reuse no cell to `total`; if stopped, those found by then.
pub(super) fn count(
    board: &LetterGrid,
    query: &[char],
    control: &Control,
    total: &mut BigUint,
) -> Result<()> {
    let reuse = false;
    for_each_direction_set(board, query, reuse, control, |enumerator, starts| {
        let task_size = starts.len().div_ceil(TASKS_PER_THREAD * parallel::threads()).max(1);
        let results = parallel::map(starts.chunks(task_size), |starts| {
            let mut walks = 0u64;
            let outcome = enumerator.visit_walks(starts, |_| {
                walks += 1;
                true
            });
            (walks, outcome)
        });
        for (walks, _) in &results {
            *total += *walks;
        }
        results.into_iter().try_for_each(|(_, outcome)| outcome)
    })
}

/// For each cell, the walks that reuse no cell and are counted on it.
pub(super) fn count_by_cell(
    board: &LetterGrid,
    query: &[char],
    counted_on: CountedOn,
    control: &Control,
) -> Result<Vec<BigUint>> {
    let reuse = false;
    let mut counts = vec![0u64; board.len()];
    for_each_direction_set(board, query, reuse, control, |enumerator, starts| {
        enumerator.visit_walks(starts, |walk| {
            let cells = match counted_on {
                CountedOn::EveryCell => walk,
                CountedOn::LastCell => &walk[walk.len() - 1..],
            };
            for cell in cells {
                counts[cell.index()] += 1;
            }
            true
        })
    })?;
    Ok(counts.into_iter().map(BigUint::from).collect())
}

/// The first `most` walks, in reading order of their cells.
pub(super) fn list(
    board: &LetterGrid,
    query: &[char],
    reuse: bool,
    most: usize,
    control: &Control,
) -> Result<Vec<Vec<CellId>>> {
    let limit = MOST_LISTED_CELLS / (query.len() + WALK_OVERHEAD);
    let mut walks = Vec::new();
    for_each_direction_set(board, query, reuse, control, |enumerator, starts| {
        // One walk past the limit is enough to show that the limit is passed.
        let enough = walks.len() + most.min(limit + 1);
        enumerator.visit_walks(starts, |walk| {
            walks.push(walk.to_vec());
            walks.len() < enough
        })?;
        walks.sort();
        walks.truncate(most);
        if walks.len() > limit {
            refuse!("the list is past the limit of {limit} walks of this length; ask for fewer");
        }
        Ok(())
    })?;
    Ok(walks)
}

/// Calls `work` with an enumerator for each direction set, and the cells where its walks can start.
fn for_each_direction_set(
    board: &LetterGrid,
    query: &[char],
    reuse: bool,
    control: &Control,
    mut work: impl FnMut(&Enumerator, &[CellId]) -> Result<()>,
) -> Result<()> {
    control.check()?;
    if !board.has_letters_for(query, reuse) {
        return Ok(());
    }
    for &directions in board.adjacency.direction_sets() {
        let placements = if Placements::bits_for(board, query) <= MOST_PLACEMENT_BITS {
            Some(Placements::reaching_end(board, query, directions, &mut Pacer::new(control))?)
        } else if reuse {
            refuse!("to list walks, letters times cells is limited to 2 billion")
        } else {
            None
        };
        let enumerator = Enumerator { board, query, directions, reuse, control, placements };
        work(&enumerator, &enumerator.start_cells())?;
    }
    Ok(())
}

/// The search for the walks of one query that keep to one direction set.
struct Enumerator<'a> {
    board: &'a LetterGrid,
    query: &'a [char],
    directions: Directions,
    reuse: bool,
    control: &'a Control,
    /// `None` if the table would be too large.
    placements: Option<Placements>,
}

/// A cell that the search has yet to step on, and the length of the walk that leads to it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PendingCell {
    cell: CellId,
    cells_before: u32,
    letters_before: u32,
}

impl Enumerator<'_> {
    /// The cells on which a walk can start, in reading order.
    fn start_cells(&self) -> Vec<CellId> {
        let board = self.board;
        let mut starts = Vec::new();
        for id in board.ids_beginning(self.query) {
            let is_whole_walk = board.spelling_of(id).len() == self.query.len();
            if !is_whole_walk || board.adjacency.is_first_set(self.directions) {
                starts.extend(board.cells_of(id).iter().filter(|&&cell| self.fits(cell, 0)));
            }
        }
        starts.sort_unstable();
        starts
    }

    /// Whether it is worth stepping on `cell` when `position` letters have been spelled.
    #[inline]
    fn fits(&self, cell: CellId, position: usize) -> bool {
        match &self.placements {
            Some(placements) => placements.contains(cell, position),
            None => self.board.spelling(cell).begins(&self.query[position..]),
        }
    }

    /// Calls `on_walk` with each walk from `starts`, in reading order, until it returns false.
    ///
    /// The search keeps its own stack, since a query may have 100,000 letters.
    fn visit_walks(
        &self,
        starts: &[CellId],
        mut on_walk: impl FnMut(&[CellId]) -> bool,
    ) -> Result<()> {
        let adjacency = &self.board.adjacency;
        let mut pacer = Pacer::new(self.control);
        let mut walk = Vec::<CellId>::new();
        let mut used = BitSet::new(self.board.len());
        let mut stack = Vec::new();
        let mut starts =
            starts.iter().map(|&cell| PendingCell { cell, cells_before: 0, letters_before: 0 });
        while let Some(pending) = stack.pop().or_else(|| starts.next()) {
            let PendingCell { cell, cells_before, letters_before } = pending;
            pacer.spend(1)?;
            for left in walk.drain(cells_before as usize..) {
                used.toggle(left.index());
            }
            walk.push(cell);
            used.toggle(cell.index());

            let position = letters_before as usize + self.board.spelling(cell).len();
            if position == self.query.len() {
                if !on_walk(&walk) {
                    break;
                }
                continue;
            }
            let first_new = stack.len();
            for next in adjacency.neighbours(cell, self.directions) {
                if self.fits(next, position) && (self.reuse || !used.contains(next.index())) {
                    stack.push(PendingCell {
                        cell: next,
                        cells_before: cells_before + 1,
                        letters_before: position as u32,
                    });
                }
            }
            // The first neighbour in reading order must be on top of the stack.
            stack[first_new..].reverse();
            if !adjacency.neighbours_are_sorted() {
                stack[first_new..].sort_unstable_by(|a, b| b.cmp(a));
            }
        }
        Ok(())
    }
}
