//! Tells, for 64 cells at once, where a run of some length lies along one axis.
//!
//! A *link* joins a tile to the next one if they are of one colour, so a run of n tiles is n - 1
//! links. The map has a bit for each cell, set where a link begins. Further levels mark where 4 and
//! 16 links in a row begin, so that testing for a long run reads few words:
//!
//! ```text
//! tiles     a a a a a a b b a
//! 1 link    1 1 1 1 1 0 1 0 0       A run of 6 is 5 links: it begins where 4 links begin both
//! 4 links   1 1 0 0 0 0 0 0 0       on that cell and on the next.
//! ```

use std::cell::OnceCell;

use super::cell_set::{BLOCK_CELLS, BlockSet, CellSet, LinePattern, STRIP_BLOCKS, cells_where};
use super::color_grid::ColorGrid;
use crate::match3::axis::Axis;
use crate::simd::Kernel;

/// A level stands for this many times the links of the one below it.
const LEVEL_RATIO: usize = 4;
/// The levels above that of single links.
const UPPER_LEVELS: usize = 2;
/// A test of a whole strip reads at most this many parts of a run. More would rule out few blocks.
const MOST_STRIP_PARTS: usize = 4;

/// A bit for each cell of the grid, and then a word of zeros.
type Bits = Vec<CellSet>;

pub(super) struct RunMap {
    pub stride: usize,
    links: Bits,
    /// Made on demand, since a grid of short runs needs none.
    upper_levels: [OnceCell<Bits>; UPPER_LEVELS],
}

impl RunMap {
    /// The most memory that the map of a grid takes.
    pub fn most_bytes(cells: usize) -> usize {
        (1 + UPPER_LEVELS) * cells / 8
    }

    pub fn new<C: Copy + Default + Eq>(grid: &ColorGrid<C>, axis: Axis, kernel: Kernel) -> Self {
        let stride = grid.stride(axis);
        let columns = grid.size.columns();
        let column = LinePattern::new(columns);
        let is_link = |a: C, b: C| (a == b) & (a != C::default());
        let mut links = vec![0; grid.colors.len().div_ceil(BLOCK_CELLS) + 1];
        kernel.run_scalar(
            #[inline(always)]
            || {
                for (word, start) in links.iter_mut().zip((0..).step_by(BLOCK_CELLS)) {
                    let next = grid.block(start + stride as isize);
                    *word = cells_where(&grid.block(start), &next, is_link);
                    if axis == Axis::Across {
                        *word &= !column.onwards_from(columns - 1, start as usize);
                    }
                }
            },
        );
        Self { stride, links, upper_levels: Default::default() }
    }

    /// The cells of the block at `start` that are linked to the next cell.
    #[inline(always)]
    pub fn links(&self, start: isize) -> CellSet {
        block_of(&self.links, start)
    }

    /// A test for runs of at least `tiles`. For fewer than two, every cell passes, even a hole.
    pub fn test_for(&self, tiles: usize) -> RunTest<'_> {
        let links = tiles.saturating_sub(1);
        let level = (links.max(1).ilog(LEVEL_RATIO) as usize).min(UPPER_LEVELS);
        let step = LEVEL_RATIO.pow(level as u32) * self.stride;
        let length = links * self.stride;
        RunTest { bits: self.level(level), step: step as isize, length: length as isize }
    }

    fn level(&self, level: usize) -> &[CellSet] {
        let Some(lower_level) = level.checked_sub(1) else { return &self.links };
        self.upper_levels[lower_level].get_or_init(|| {
            let lower = self.level(lower_level);
            let step = LEVEL_RATIO.pow(lower_level as u32) * self.stride;
            let mut bits = lower.to_vec();
            for part in 1..LEVEL_RATIO {
                intersect(&mut bits, lower, part * step);
            }
            bits
        })
    }
}

/// Finds the runs of at least one length.
#[derive(Clone, Copy)]
pub(super) struct RunTest<'a> {
    bits: &'a [CellSet],
    /// How far the links of one bit reach, in reading order.
    step: isize,
    /// How far the run's last cell is from its first, in reading order.
    length: isize,
}

impl RunTest<'_> {
    /// Those of `cells`, in the block at `start`, from which the run goes right or down.
    #[inline(always)]
    pub fn forwards(self, start: isize, mut cells: CellSet) -> CellSet {
        // The last part may overlap the one before it.
        let mut part = self.length - self.step;
        while part > 0 && cells != 0 {
            cells &= block_of(self.bits, start + part);
            part -= self.step;
        }
        if self.length > 0 { cells & block_of(self.bits, start) } else { cells }
    }

    /// Those of `cells`, in the block at `start`, from which the run goes left or up.
    #[inline(always)]
    pub fn backwards(self, start: isize, cells: CellSet) -> CellSet {
        self.forwards(start - self.length, cells)
    }

    /// The blocks of the strip at `start` in which `forwards` may find a cell.
    #[inline(always)]
    pub fn blocks_forwards(self, start: isize) -> BlockSet {
        let mut sets = [CellSet::MAX; STRIP_BLOCKS];
        let mut reached = 0;
        for _ in 0..MOST_STRIP_PARTS {
            if reached >= self.length {
                break;
            }
            let part = start + reached.min(self.length - self.step);
            reached += self.step;
            let word = part.div_euclid(BLOCK_CELLS as isize) as usize;
            let shift = part.rem_euclid(BLOCK_CELLS as isize) as usize;
            // A strip that hangs off the grid is left for the tests of its blocks.
            let words = self.bits.get(word..).and_then(<[_]>::first_chunk::<{ STRIP_BLOCKS + 1 }>);
            let Some(words) = words else { return BlockSet::MAX };
            for block in 0..STRIP_BLOCKS {
                sets[block] &= straddling(words[block], words[block + 1], shift);
            }
        }
        cells_where(&sets, &sets, |set, _| set != 0)
    }

    /// The blocks of the strip at `start` in which `backwards` may find a cell.
    #[inline(always)]
    pub fn blocks_backwards(self, start: isize) -> BlockSet {
        self.blocks_forwards(start - self.length)
    }
}

/// The bits of the block at `start`. Those off the grid are 0.
#[inline(always)]
fn block_of(bits: &[CellSet], start: isize) -> CellSet {
    let word = start.div_euclid(BLOCK_CELLS as isize);
    let shift = start.rem_euclid(BLOCK_CELLS as isize) as usize;
    match bits.get(word as usize..) {
        Some(&[low, high, ..]) => straddling(low, high, shift),
        _ if word == -1 => straddling(0, bits[0], shift),
        _ => 0,
    }
}

/// Keeps each bit only if `other` has the bit that is `distance` further on.
fn intersect(bits: &mut [CellSet], other: &[CellSet], distance: usize) {
    let other = other.get(distance / BLOCK_CELLS..).unwrap_or_default();
    let (within, beyond) = bits.split_at_mut(other.len().saturating_sub(1));
    for (word, pair) in within.iter_mut().zip(other.windows(2)) {
        *word &= straddling(pair[0], pair[1], distance % BLOCK_CELLS);
    }
    beyond.fill(0);
}

/// The 64 bits that begin at bit `shift` of `low`, and go on into `high`.
#[inline(always)]
fn straddling(low: CellSet, high: CellSet, shift: usize) -> CellSet {
    // A single shift of `high` would be by 64 when `shift` is 0, which is not allowed.
    low >> shift | high << 1 << (BLOCK_CELLS - 1 - shift)
}
