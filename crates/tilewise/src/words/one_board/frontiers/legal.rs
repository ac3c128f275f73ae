//! Drops each path that returns to a cell, as soon as it does.

use wide::u16x8;

use super::{Frontier, Frontiers, cells_reversed};
use crate::grid::CellId;

/// The low bits of a path's last 16 cells, so that a few vector operations find a cell among them.
#[derive(Clone, Copy, Default)]
pub(super) struct Trail([u16x8; 2]);

impl Trail {
    const CELLS: usize = 16;

    /// `cell` in every place, which is the trail of a path that has just started there.
    #[inline]
    pub fn of(cell: CellId) -> Self {
        Self([u16x8::splat(cell.index() as u16); 2])
    }

    /// A mask of the place that a path's cell at `depth` takes.
    #[inline]
    fn place(depth: usize) -> Self {
        let mut places = [0; Self::CELLS];
        places[depth % Self::CELLS] = u16::MAX;
        Self(bytemuck::cast(places))
    }

    /// Whether the trail has a cell with the same low bits as `cell`.
    #[inline]
    fn may_hold(self, cell: CellId) -> bool {
        let [wanted, _] = Self::of(cell).0;
        (self.0[0].simd_eq(wanted) | self.0[1].simd_eq(wanted)).to_bitmask() != 0
    }

    #[inline]
    fn with(self, cell: CellId, place: Self) -> Self {
        let [added, _] = Self::of(cell).0;
        Self([0, 1].map(|half| self.0[half] & !place.0[half] | added & place.0[half]))
    }
}

impl Frontiers<'_> {
    /// Drops the paths at `depth` whose last step returned to a cell. Returns whether there were any.
    pub(super) fn drop_illegal(&mut self, depth: usize) -> bool {
        let (earlier, later) = self.by_depth.split_at_mut(depth);
        let Frontier { last_cells, steps, trails, .. } = &mut later[0];
        let paths = last_cells.len();
        if trails.len() < paths {
            trails.resize(paths, Trail::default());
        }
        let is_whole = depth <= Trail::CELLS;
        let is_exact = is_whole && self.board.len() <= 1 << u16::BITS;
        let place = Trail::place(depth);
        let earlier_trails = &earlier[depth - 1].trails[..];
        let new_trails = &mut trails[..paths];
        let cells = &mut last_cells[..];
        let kept = steps.keep(|path, step, kept| {
            let cell = cells[path];
            let trail = earlier_trails[step.origin()];
            let mut returns = trail.may_hold(cell);
            if !is_exact && (returns || !is_whole) {
                returns = cells_reversed(earlier, step.origin()).any(|used| used == cell);
            }
            cells[kept] = cell;
            new_trails[kept] = trail.with(cell, place);
            !returns
        });
        last_cells.truncate(kept);
        kept < paths
    }
}
