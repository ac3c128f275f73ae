//! Moves many paths on by a step, and gathers their new neighbourhoods in the same loop.
//!
//! Most of the time of a search for words on a large board is spent in that loop.

use super::neighbour_index::Storage;
use super::{DirectionMask, NeighbourIndex, Neighbourhoods};
use crate::grid::{Adjacency, CellId, Directions, Step};

/// For each direction in which a path arrived, those in which it may go on.
pub(crate) type OnwardDirections = [DirectionMask; Directions::MOST];

/// The last cell of each of some paths, and the step that led to it.
///
/// A cell is stored, and given back, as its [place](NeighbourIndex::place_of) in the index.
#[derive(Debug, Default)]
pub(crate) struct PathEnds {
    len: usize,
    /// An item for each path, and then spare ones. So has `steps`.
    cells: Vec<CellId>,
    steps: Vec<Step>,
    /// Those of the cells, with only the directions in which each path may go on.
    pub neighbourhoods: Neighbourhoods,
}

/// Steps that paths are to take.
#[derive(Clone, Copy)]
pub(crate) struct Advance<'a> {
    pub index: &'a NeighbourIndex,
    pub adjacency: &'a Adjacency,
    pub onward: &'a OnwardDirections,
    /// The cells that the steps leave.
    pub origins: &'a [CellId],
    pub steps: &'a [Step],
}

impl PathEnds {
    #[inline]
    pub fn cells(&self) -> &[CellId] {
        &self.cells[..self.len]
    }

    /// The last cell of a path, and the index of the path that it extends.
    #[inline]
    pub fn get(&self, path: usize) -> (CellId, usize) {
        (self.cells[path], self.steps[path].origin())
    }

    /// Replaces the paths by one on each of `cells`, which may go on in `directions`.
    pub fn start(&mut self, index: &NeighbourIndex, cells: &[CellId], directions: DirectionMask) {
        self.make_room(cells.len());
        self.len = cells.len();
        let places = &mut self.cells[..cells.len()];
        for (place, &cell) in places.iter_mut().zip(cells) {
            *place = index.place_of(cell);
        }
        index.gather(places, std::iter::repeat(directions), &mut self.neighbourhoods);
    }

    /// Replaces the paths by those that the steps make and that `keeps` accepts. It is given a step,
    /// the cell that it leads to, and the index that the path will have if it is kept.
    #[inline]
    pub fn advance(&mut self, advance: Advance, keeps: impl FnMut(Step, CellId, usize) -> bool) {
        let Advance { index, adjacency, origins, .. } = advance;
        // Each case gets a loop of its own, with no test in it of which case it is.
        match (&index.storage, adjacency.uniform_targets(origins)) {
            (Storage::Rows(rows), _) => {
                self.fill(advance, rows.targets(origins), rows.reader(), keeps);
            }
            (Storage::Table(table), Some(target)) => {
                self.fill(advance, target, table.reader(), keeps);
            }
            (Storage::Table(table), None) => {
                self.fill(advance, |step| adjacency.target(origins, step), table.reader(), keeps);
            }
        }
    }

    #[inline(never)]
    fn fill(
        &mut self,
        Advance { onward, steps, .. }: Advance,
        target: impl Fn(Step) -> CellId,
        neighbourhood_of: impl Fn(CellId) -> u64,
        mut keeps: impl FnMut(Step, CellId, usize) -> bool,
    ) {
        self.make_room(steps.len());
        let cells = &mut self.cells[..steps.len()];
        let kept_steps = &mut self.steps[..steps.len()];
        let neighbourhoods = self.neighbourhoods.room_for(steps.len());
        let mut kept = 0;
        for &step in steps {
            let cell = target(step);
            cells[kept] = cell;
            kept_steps[kept] = step;
            neighbourhoods[kept] = onward[step.direction()].apply(neighbourhood_of(cell));
            kept += usize::from(keeps(step, cell, kept));
        }
        self.len = kept;
        self.neighbourhoods.set_len(kept);
    }

    #[inline(always)]
    fn make_room(&mut self, paths: usize) {
        if self.cells.len() < paths {
            self.cells.resize(paths, CellId::default());
            self.steps.resize(paths, Step::from(0));
        }
    }
}
