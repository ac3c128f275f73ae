//! The swap that leaves the longest run.
//!
//! A swap that makes a run of length n joins up with a run of at least (n - 1) / 2 that was there
//! before. Once a good swap is known such runs are rare, and a vector scan skips all the rest.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::control::Pacer;
use crate::grid::{Codes, members};
use crate::simd::Kernel;
use crate::{Cell, Control, Grid, Result, Size, limits};

/// A swap of two adjacent, different tiles. It serializes as `{"length", "swap", "run"}`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Swap {
    /// The length of the longest run afterwards, anywhere on the board.
    pub length: usize,
    /// The two cells, in reading order.
    pub swap: [Cell; 2],
    /// The first and the last cell of that run.
    pub run: [Cell; 2],
}

/// Up to `most` swaps, the best first. There are none if no two adjacent tiles differ.
///
/// The best swap leaves the longest run in a row or a column. A tie goes to the swap that makes the
/// longer run with a tile that it moves, and then to the first in reading order.
///
/// ```
/// let grid = tilewise::GridReader::new().symbols(true).read("CCP/CCP/PPC")?;
/// assert_eq!(tilewise::match3::best_swaps(&grid, 1, &tilewise::Control::new())?[0].length, 3);
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn best_swaps(grid: &Grid, most: usize, control: &Control) -> Result<Vec<Swap>> {
    best_swaps_on(Kernel::chosen()?, grid, most, control)
}

pub(super) fn best_swaps_on(
    kernel: Kernel,
    grid: &Grid,
    most: usize,
    control: &Control,
) -> Result<Vec<Swap>> {
    let kept = most.min(2 * grid.size.cells());
    limits::check_memory(kept.saturating_mul(2 * size_of::<Ranked>() + size_of::<Swap>()))?;
    match &*super::colors(grid) {
        Codes::Narrow(colors) => Candy { colors, size: grid.size, kernel, control }.best(most),
        Codes::Wide(colors) => Candy { colors, size: grid.size, kernel, control }.best(most),
    }
}

/// The longer is the lesser.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Run {
    length: Reverse<usize>,
    first: usize,
    down: bool,
}

/// The better is the lesser.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked {
    length: Reverse<usize>,
    made: Reverse<usize>,
    cells: [usize; 2],
    run: Run,
}

/// The least few of all that it is offered.
struct Podium<T> {
    kept: BTreeSet<T>,
    places: usize,
    /// The greatest that is kept, once every place is taken.
    last: Option<T>,
}

impl<T: Ord + Copy> Podium<T> {
    fn new(places: usize) -> Self {
        Self { kept: BTreeSet::new(), places, last: None }
    }

    #[inline]
    fn offer(&mut self, item: T) {
        if self.last.is_none_or(|last| item < last) {
            self.kept.insert(item);
            if self.kept.len() > self.places {
                self.kept.pop_last();
            }
            self.last = self.kept.last().copied().filter(|_| self.kept.len() == self.places);
        }
    }
}

/// The cells that are scanned at once.
const BLOCK: usize = 64;

/// The runs that a scan still cares for.
#[derive(Clone, Copy, PartialEq)]
enum Sought {
    /// Those of at least this length.
    Runs(usize),
    /// Those that one swap can bring to three: pairs, and a tile before a gap that can be filled.
    PairsAndGaps,
}

struct Candy<'a, C> {
    /// The default is a hole.
    colors: &'a [C],
    size: Size,
    kernel: Kernel,
    control: &'a Control,
}

impl<C: Copy + Default + Eq> Candy<'_, C> {
    fn best(&self, most: usize) -> Result<Vec<Swap>> {
        // A swap touches at most four runs, so one of the five longest is left whole.
        let mut longest = Podium::<Run>::new(5);
        self.each_run(|run| {
            longest.offer(run);
            Sought::Runs(longest.last.map_or(1, |run| run.length.0 + 1))
        })?;
        let longest: Vec<Run> = longest.kept.into_iter().collect();
        let record = longest.first().map_or(0, |run| run.length.0);

        let mut best = Podium::<Ranked>::new(most);
        // A swap from cell `first` on must make a run of this length to take a place.
        let bar = |best: &Podium<Ranked>, first: usize| {
            let last = best.last.filter(|last| last.length.0 >= record);
            last.map_or(0, |last| last.made.0 + usize::from(last.cells[0] < first))
        };
        self.each_run(|run| {
            let ends = [
                self.beside(run.first, run.down, false),
                self.beside(self.last(run), run.down, true),
            ];
            for gap in ends.into_iter().flatten() {
                let sides = [(false, false), (false, true), (true, false), (true, true)];
                for from in sides.into_iter().filter_map(|(down, on)| self.beside(gap, down, on)) {
                    if self.colors[from] == self.colors[run.first] {
                        self.offer([gap.min(from), gap.max(from)], &longest, &mut best);
                    }
                }
            }
            // No later run has a swap that lies further back than this.
            match bar(&best, run.first.saturating_sub(BLOCK + 2 * self.size.columns())) {
                3 => Sought::PairsAndGaps,
                length => Sought::Runs(length / 2),
            }
        })?;
        let mut pacer = Pacer::new(self.control);
        for cell in 0..self.colors.len() {
            pacer.spend(1)?;
            if bar(&best, cell) >= 2 {
                break;
            }
            for next in [false, true].into_iter().filter_map(|down| self.beside(cell, down, true)) {
                self.offer([cell, next], &longest, &mut best);
            }
        }
        let cells = |cells: [usize; 2]| cells.map(|cell| self.size.cell(cell));
        let swap = |Ranked { length, cells: swap, run, .. }| Swap {
            length: length.0,
            swap: cells(swap),
            run: cells([run.first, self.last(run)]),
        };
        Ok(best.kept.into_iter().map(swap).collect())
    }

    fn stride(&self, down: bool) -> usize {
        if down { self.size.columns() } else { 1 }
    }

    fn last(&self, run: Run) -> usize {
        run.first + (run.length.0 - 1) * self.stride(run.down)
    }

    /// How many cells of its row or column come after `cell`, or before it.
    #[inline]
    fn room(&self, cell: usize, down: bool, onwards: bool) -> usize {
        let (cell, columns) = (cell as u32, self.size.columns() as u32);
        let (at, length) = if down {
            (cell / columns, self.size.rows())
        } else {
            (cell % columns, self.size.columns())
        };
        if onwards { length - 1 - at as usize } else { at as usize }
    }

    #[inline]
    fn beside(&self, cell: usize, down: bool, onwards: bool) -> Option<usize> {
        let stride = self.stride(down);
        (self.room(cell, down, onwards) > 0)
            .then(|| if onwards { cell + stride } else { cell - stride })
    }

    /// The run through `cell`, on a board whose colours are given by `color`.
    #[inline]
    fn run_through(&self, cell: usize, down: bool, color: impl Fn(usize) -> C) -> Run {
        let (stride, own) = (self.stride(down), color(cell));
        let before = (1..=self.room(cell, down, false))
            .take_while(|n| color(cell - n * stride) == own)
            .count();
        let after = (1..=self.room(cell, down, true))
            .take_while(|n| color(cell + n * stride) == own)
            .count();
        Run { length: Reverse(before + 1 + after), first: cell - before * stride, down }
    }

    /// A moved tile can only join the end of a run, so over all swaps each run is walked a few times.
    #[inline]
    fn offer(&self, cells @ [a, b]: [usize; 2], longest: &[Run], best: &mut Podium<Ranked>) {
        let (colors, hole) = (self.colors, C::default());
        if colors[a] == colors[b] || colors[a] == hole || colors[b] == hole {
            return;
        }
        let after = |cell| {
            colors[if cell == a {
                b
            } else if cell == b {
                a
            } else {
                cell
            }]
        };
        let runs = [(a, false), (a, true), (b, false), (b, true)];
        let made = runs.map(|(cell, down)| self.run_through(cell, down, after)).into_iter().min();
        let made = made.expect("there are four runs");
        let mut run = made;
        for &old in longest {
            if old.length < run.length {
                let left = self.left_of(old, cells);
                run = if left.length < run.length { left } else { run };
            }
        }
        best.offer(Ranked { length: run.length, made: made.length, cells, run });
    }

    /// The longest part of `run` that holds neither of two cells, of which it holds at most one.
    fn left_of(&self, run: Run, cells: [usize; 2]) -> Run {
        let stride = self.stride(run.down);
        let is_in = |&cell: &usize| {
            (run.first..=self.last(run)).contains(&cell)
                && (cell - run.first).is_multiple_of(stride)
        };
        let Some(cut) = cells.into_iter().find(is_in) else { return run };
        let before = (cut - run.first) / stride;
        let after = Run { length: Reverse(run.length.0 - 1 - before), first: cut + stride, ..run };
        after.min(Run { length: Reverse(before), ..run })
    }

    /// Calls `found` with runs, a block of cells after another. It says which it still cares for.
    fn each_run(&self, mut found: impl FnMut(Run) -> Sought) -> Result<()> {
        let (colors, mut sought) = (self.colors, Sought::Runs(1));
        let mut try_cell = |cell: usize, down: bool, sought: &mut Sought| {
            let is_first =
                self.beside(cell, down, false).is_none_or(|before| colors[before] != colors[cell]);
            if is_first && colors[cell] != C::default() {
                let run = self.run_through(cell, down, |cell| colors[cell]);
                if !matches!(*sought, Sought::Runs(least) if run.length.0 < least) {
                    *sought = found(run);
                }
            }
        };
        self.kernel.run(
            #[inline(always)]
            || {
                let mut pacer = Pacer::new(self.control);
                for start in (0..colors.len()).step_by(BLOCK) {
                    pacer.spend(BLOCK)?;
                    for down in [false, true] {
                        let flags = self.may_start(start, down, sought);
                        if flags != [0; BLOCK] {
                            let groups = bytemuck::cast::<_, [u64; 8]>(flags).into_iter();
                            for (group, flags) in groups.map(u64::from_le).enumerate() {
                                let cells = members(flags).map(|bit| start + 8 * group + bit / 8);
                                for cell in cells.take_while(|&cell| cell < colors.len()) {
                                    try_cell(cell, down, &mut sought);
                                }
                            }
                        }
                    }
                }
                Ok(())
            },
        )
    }

    /// For each cell of a block, 1 unless no run that is sought can start there.
    #[inline(always)]
    fn may_start(&self, start: usize, down: bool, sought: Sought) -> [u8; BLOCK] {
        /// Testing more tiles than this at once rules out little more.
        const TESTED: usize = 8;
        let (stride, mut flags) = (self.stride(down), [1; BLOCK]);
        match sought {
            Sought::Runs(least) => {
                for tile in 1..least.min(TESTED) {
                    let alike = self.alike(start, start + tile * stride);
                    (0..BLOCK).for_each(|at| flags[at] &= alike[at]);
                }
            }
            Sought::PairsAndGaps => {
                let (gap, aside) = (start + stride, self.stride(!down));
                let (pair, beyond) = (self.alike(start, gap), self.alike(start, gap + stride));
                let (one, other) = match gap.checked_sub(aside) {
                    _ if self.size.rows().min(self.size.columns()) == 1 => ([0; BLOCK], [0; BLOCK]),
                    Some(before) => (self.alike(start, before), self.alike(start, gap + aside)),
                    None => (flags, flags),
                };
                (0..BLOCK).for_each(|at| flags[at] = pair[at] | beyond[at] & (one[at] | other[at]));
            }
        }
        flags
    }

    /// For each cell of the block at `start`, 1 if it may be like its fellow in the block at `other`.
    #[inline(always)]
    fn alike(&self, start: usize, other: usize) -> [u8; BLOCK] {
        let block = |start: usize| self.colors.get(start..)?.first_chunk::<BLOCK>();
        let mut alike = [u8::from(other < self.colors.len()); BLOCK];
        if let (Some(a), Some(b)) = (block(start), block(other)) {
            (0..BLOCK).for_each(|at| alike[at] = u8::from(a[at] == b[at]));
        }
        alike
    }
}
