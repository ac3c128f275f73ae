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

use super::cell_set::{BLOCK_CELLS, BlockSet, CellSet, LinePattern, cells_where};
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

pub(super) type BySide<T> = [T; 4];

/// What leads from a cell to its neighbour on each side.
pub(super) fn side_offsets(columns: usize) -> BySide<isize> {
    [-1, 1, -(columns as isize), columns as isize]
}

/// The colours of the neighbours of a block's cells.
type Neighbours<C> = BySide<[C; BLOCK_CELLS]>;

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

    /// The blocks of the strip at `start` that may have targets. On an irregular grid long arms are
    /// rare, so there are few.
    #[inline(always)]
    pub fn blocks_with_targets(&self, start: usize) -> BlockSet {
        let [across, down] = self.half_arm;
        let beside = self.offsets.map(|offset| start as isize + offset);
        across.blocks_backwards(beside[LEFT])
            | across.blocks_forwards(beside[RIGHT])
            | down.blocks_backwards(beside[ABOVE])
            | down.blocks_forwards(beside[BELOW])
    }

    /// The targets in the block at `start`, by the side from which the tile comes.
    #[inline(always)]
    pub fn targets(&self, start: usize) -> BySide<CellSet> {
        let neighbours = self.neighbours(start);
        let swappable = self.swappable_with(&neighbours, start);
        if self.length <= 1 || swappable.iter().all(|&cells| cells == 0) {
            return swappable;
        }

        // For each two sides, the cells whose neighbours there are alike and can be swapped in.
        // The sides are written out, since the compiler leaves loops of this size rolled up.
        let left_right = alike(&neighbours, swappable, LEFT, RIGHT);
        let left_above = alike(&neighbours, swappable, LEFT, ABOVE);
        let left_below = alike(&neighbours, swappable, LEFT, BELOW);
        let right_above = alike(&neighbours, swappable, RIGHT, ABOVE);
        let right_below = alike(&neighbours, swappable, RIGHT, BELOW);
        let above_below = alike(&neighbours, swappable, ABOVE, BELOW);

        // The cells on which a tile of the colour of the arm on each side makes the run.
        let arm = self.whole_arm;
        let mut left = self.with_arm(arm, LEFT, start, left_right | left_above | left_below);
        let right = self.with_arm(arm, RIGHT, start, left_right | right_above | right_below);
        let mut above = self.with_arm(arm, ABOVE, start, above_below | left_above | right_above);
        let below = self.with_arm(arm, BELOW, start, above_below | left_below | right_below);
        // A tile that comes from one of two arms leaves a gap in it, so it cannot bridge them.
        let from_right = left & left_right;
        let from_below = above & above_below;
        left |= self.with_bridge([LEFT, RIGHT], start, left_right & (left_above | left_below));
        above |= self.with_bridge([ABOVE, BELOW], start, above_below & (left_above | right_above));
        [
            right & left_right | above & left_above | below & left_below,
            from_right | above & right_above | below & right_below,
            below & above_below | left & left_above | right & right_above,
            from_below | left & left_below | right & right_below,
        ]
    }

    /// The cells of the block at `start` that may be swapped with the neighbour on each side.
    #[inline(always)]
    pub fn swappable(&self, start: usize) -> BySide<CellSet> {
        self.swappable_with(&self.neighbours(start), start)
    }

    #[inline(always)]
    fn swappable_with(&self, neighbours: &Neighbours<C>, start: usize) -> BySide<CellSet> {
        let differ = |a: C, b: C| (a != b) & (a != C::default()) & (b != C::default());
        let own = self.grid.block(start as isize);
        let first_column = self.column.onwards_from(0, start);
        let last_column = self.column.onwards_from(self.grid.size.columns() - 1, start);
        [
            cells_where(&own, &neighbours[LEFT], differ) & !first_column,
            cells_where(&own, &neighbours[RIGHT], differ) & !last_column,
            cells_where(&own, &neighbours[ABOVE], differ),
            cells_where(&own, &neighbours[BELOW], differ),
        ]
    }

    #[inline(always)]
    fn neighbours(&self, start: usize) -> Neighbours<C> {
        let [left, right, above, below] = self.offsets.map(|offset| start as isize + offset);
        let grid = &self.grid;
        [grid.block(left), grid.block(right), grid.block(above), grid.block(below)]
    }

    /// Those of `cells` that have an arm on `side`.
    #[inline(always)]
    fn with_arm(&self, arm: ArmTest, side: usize, start: usize, cells: CellSet) -> CellSet {
        if cells == 0 {
            return 0;
        }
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
        if cells == 0 {
            return 0;
        }
        self.with_uneven_bridge(one, other, start, cells)
            | self.with_uneven_bridge(other, one, start, cells)
    }

    /// As `with_bridge`, where the arm on `longer_side` gives at least half of the run.
    #[inline(always)]
    fn with_uneven_bridge(
        &self,
        longer_side: usize,
        shorter_side: usize,
        start: usize,
        mut cells: CellSet,
    ) -> CellSet {
        let mut bridged = 0;
        for &[longer, shorter] in &self.bridges {
            cells = self.with_arm(longer, longer_side, start, cells);
            if cells == 0 {
                break;
            }
            bridged |= self.with_arm(shorter, shorter_side, start, cells);
        }
        bridged
    }
}

/// The cells whose neighbours on two sides are alike, and can both be swapped in.
#[inline(always)]
fn alike<C: Copy + Eq>(
    neighbours: &Neighbours<C>,
    swappable: BySide<CellSet>,
    one: usize,
    other: usize,
) -> CellSet {
    let equal = cells_where(&neighbours[one], &neighbours[other], |a, b| a == b);
    equal & swappable[one] & swappable[other]
}
