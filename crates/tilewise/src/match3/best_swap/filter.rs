//! Finds, for 64 cells at once, the swaps that make a run of some length.
//!
//! A swap brings a tile to a *target* cell from one of its four sides. An *arm* is the run that
//! begins beside the target and leads away from it. The tile makes a run of n by extending one arm
//! of n - 1 tiles, or by bridging two opposite arms that have n - 1 between them:
//!
//! ```text
//!       a              a
//! a a a T        a a   T   a        Either way, the upper `a` makes a run of 4 on the target T.
//! ```

use super::cell_set::{BLOCK_CELLS, CellSet, LinePattern, cells_where};
use super::color_grid::ColorGrid;
use super::run_map::{RunMap, RunTest};

/// The most ways of sharing a run between two arms that are tested. Longer runs are tested more
/// coarsely, which lets a few swaps through that fall short.
const MOST_BRIDGES: usize = 16;

/// The sides of a cell. They index a [`BySide`].
pub(super) const LEFT: usize = 0;
pub(super) const RIGHT: usize = 1;
pub(super) const ABOVE: usize = 2;
pub(super) const BELOW: usize = 3;
const SIDES: [usize; 4] = [LEFT, RIGHT, ABOVE, BELOW];

pub(super) type BySide<T> = [T; 4];

/// What leads from a cell to its neighbour on each side.
pub(super) fn side_offsets(columns: usize) -> BySide<isize> {
    [-1, 1, -(columns as isize), columns as isize]
}

/// A test for arms of at least one length: across, and down.
type ArmTest<'a> = [RunTest<'a>; 2];

/// Lets through every swap that makes a run of at least `length` on its target.
pub(super) struct SwapFilter<'a, C> {
    pub length: usize,
    grid: ColorGrid<'a, C>,
    offsets: BySide<isize>,
    column: LinePattern,
    /// The arm that is enough by itself.
    whole_arm: ArmTest<'a>,
    /// Half of that. One of the arms is always this long.
    half_arm: ArmTest<'a>,
    /// The longer and the shorter arm of each bridge, the most even first.
    bridges: Vec<[ArmTest<'a>; 2]>,
}

impl<'a, C: Copy + Default + Eq> SwapFilter<'a, C> {
    pub fn new(grid: ColorGrid<'a, C>, maps: &'a [RunMap; 2], length: usize) -> Self {
        let arm = |tiles| maps.each_ref().map(|map| map.test_for(tiles));
        let whole = length.saturating_sub(1);
        let half = whole.div_ceil(2);
        let step = half.div_ceil(MOST_BRIDGES).max(1);
        let bridge = |longer: usize| [arm(longer), arm((whole - longer).saturating_sub(step - 1))];
        Self {
            length,
            grid,
            offsets: side_offsets(grid.size.columns()),
            column: LinePattern::new(grid.size.columns()),
            whole_arm: arm(whole),
            half_arm: arm(half),
            bridges: (half..whole).step_by(step).map(bridge).collect(),
        }
    }

    /// The targets in the block at `start`, by the side from which the tile comes.
    #[inline(always)]
    pub fn targets(&self, start: usize) -> BySide<CellSet> {
        // On an irregular grid long arms are rare, so most blocks end here.
        let mut near_half_arm = 0;
        for side in SIDES {
            near_half_arm |= self.with_arm(self.half_arm, side, start, CellSet::MAX);
        }
        if near_half_arm == 0 {
            return [0; 4];
        }
        let swappable = self.swappable(start);
        if self.length <= 1 || swappable == [0; 4] {
            return swappable;
        }

        let alike = self.alike_neighbours(start, swappable);
        let mut targets = [0; 4];
        for arm_side in SIDES {
            let can_extend = alike[arm_side].iter().fold(0, |any, cells| any | cells);
            let extended = self.with_arm(self.whole_arm, arm_side, start, can_extend);
            for side in SIDES {
                targets[side] |= extended & alike[arm_side][side];
            }
        }
        for [arms, sources] in [[[LEFT, RIGHT], [ABOVE, BELOW]], [[ABOVE, BELOW], [LEFT, RIGHT]]] {
            let alike = alike[arms[0]];
            let can_bridge = alike[arms[1]] & (alike[sources[0]] | alike[sources[1]]);
            if can_bridge != 0 {
                let bridged = self.with_bridge(arms, start, can_bridge);
                for side in sources {
                    targets[side] |= bridged & alike[side];
                }
            }
        }
        targets
    }

    /// The cells of the block at `start` that may be swapped with the neighbour on each side.
    #[inline(always)]
    pub fn swappable(&self, start: usize) -> BySide<CellSet> {
        let differ = |a: C, b: C| (a != b) & (a != C::default()) & (b != C::default());
        let own = self.grid.block(start as isize);
        let mut swappable = [0; 4];
        for side in SIDES {
            swappable[side] = cells_where(&own, &self.neighbours(side, start), differ);
        }
        swappable[LEFT] &= !self.column.onwards_from(0, start);
        swappable[RIGHT] &= !self.column.onwards_from(self.grid.size.columns() - 1, start);
        swappable
    }

    /// For each two sides, the cells whose neighbours there are alike and can be swapped in.
    #[inline(always)]
    fn alike_neighbours(
        &self,
        start: usize,
        swappable: BySide<CellSet>,
    ) -> BySide<BySide<CellSet>> {
        let mut alike = [[0; 4]; 4];
        for side in SIDES {
            for other in 0..side {
                let others = self.neighbours(other, start);
                let equal = cells_where(&self.neighbours(side, start), &others, |a, b| a == b);
                alike[side][other] = equal & swappable[side] & swappable[other];
                alike[other][side] = alike[side][other];
            }
        }
        alike
    }

    #[inline(always)]
    fn neighbours(&self, side: usize, start: usize) -> [C; BLOCK_CELLS] {
        self.grid.block(start as isize + self.offsets[side])
    }

    /// Those of `cells` that have an arm on `side`.
    #[inline(always)]
    fn with_arm(&self, arm: ArmTest, side: usize, start: usize, cells: CellSet) -> CellSet {
        let [across, down] = arm;
        let beside = start as isize + self.offsets[side];
        match side {
            LEFT => across.backwards(beside, cells),
            RIGHT => across.forwards(beside, cells),
            ABOVE => down.backwards(beside, cells),
            _ => down.forwards(beside, cells),
        }
    }

    /// Those of `cells` whose arms on two opposite sides are long enough together.
    #[inline(always)]
    fn with_bridge(&self, [one, other]: [usize; 2], start: usize, cells: CellSet) -> CellSet {
        let mut bridged = 0;
        for [longer_side, shorter_side] in [[one, other], [other, one]] {
            let mut cells = cells;
            for &[longer, shorter] in &self.bridges {
                cells = self.with_arm(longer, longer_side, start, cells);
                if cells == 0 {
                    break;
                }
                bridged |= self.with_arm(shorter, shorter_side, start, cells);
            }
        }
        bridged
    }
}
