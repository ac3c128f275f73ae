//! Drops each path that returns to a cell, as soon as it does.

use wide::u16x8;

use super::{Frontier, places_reversed};
use crate::Wrap;
use crate::grid::CellId;
use crate::letters::Advance;

/// The low bits of a path's last 16 cells, so that a few vector operations find a cell among them.
#[derive(Clone, Copy, Default)]
pub(super) struct Trail([u16x8; 2]);

impl Trail {
    const CELLS: usize = 16;

    /// `cell` in every slot, which is the trail of a path that has just started there.
    #[inline]
    pub fn of(cell: CellId) -> Self {
        Self([u16x8::splat(cell.index() as u16); 2])
    }

    /// A mask of the slot that a path's cell at `depth` takes.
    #[inline]
    fn slot(depth: usize) -> Self {
        let low = u16x8::from_array([0, 1, 2, 3, 4, 5, 6, 7]);
        let high = low + u16x8::splat(8);
        let wanted = u16x8::splat((depth % Self::CELLS) as u16);
        Self([low.simd_eq(wanted), high.simd_eq(wanted)])
    }

    /// Whether the trail has a cell with the same low bits as `cell`.
    #[inline]
    fn may_hold(self, cell: CellId) -> bool {
        let [wanted, _] = Self::of(cell).0;
        (self.0[0].simd_eq(wanted) | self.0[1].simd_eq(wanted)).to_bitmask() != 0
    }

    #[inline]
    fn with(self, cell: CellId, slot: Self) -> Self {
        let [added, _] = Self::of(cell).0;
        let blended = |half: usize| self.0[half] & !slot.0[half] | added & slot.0[half];
        Self([blended(0), blended(1)])
    }
}

/// Fills `next` with the paths that go on from the last of `earlier` to a cell that they lack.
#[inline]
pub(super) fn advance(advance: Advance, earlier: &[Frontier], next: &mut Frontier) {
    let depth = earlier.len();
    if next.trails.len() < advance.steps.len() {
        next.trails.resize(advance.steps.len(), Trail::default());
    }
    let trails = &mut next.trails[..];
    let earlier_trails = &earlier[depth - 1].trails[..];
    let slot = Trail::slot(depth);
    let is_whole = depth <= Trail::CELLS;
    let is_exact = is_whole && low_bits_differ(advance);
    next.ends.advance(
        advance,
        #[inline(always)]
        move |step, cell, path| {
            let trail = earlier_trails[step.origin()];
            trails[path] = trail.with(cell, slot);
            let may_return = trail.may_hold(cell);
            if is_exact || (is_whole && !may_return) {
                return !may_return;
            }
            lacks(earlier, step.origin(), cell)
        },
    );
}

/// Whether any two cells that can be in one trail differ in their low bits.
#[inline]
fn low_bits_differ(Advance { index, adjacency, .. }: Advance) -> bool {
    // A knight's move is the longest, and an index may add a place to each row.
    let longest_step = 2 * (adjacency.size.columns() + 2);
    let is_local = adjacency.geometry.wrap == Wrap::None;
    let span = if is_local { Trail::CELLS * longest_step } else { usize::MAX };
    span.min(index.places()) <= 1 << u16::BITS
}

/// Whether a path in the last of `frontiers` has not used `cell`.
#[cold]
fn lacks(frontiers: &[Frontier], path: usize, cell: CellId) -> bool {
    places_reversed(frontiers, path).all(|used| used != cell)
}
