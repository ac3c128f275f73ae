//! The frontier in plain code: for any CPU, and for the boards that do not fit a vector's lanes.

use std::ops::{BitAnd, BitOr};

use super::table::{LETTERS, ROOT, base};
use super::{Job, Tally};
use crate::simd::{Kernel, prefetch};

/// The most entries that one turn takes.
const TURN: usize = 256;
const STACK: usize = 1 << 14;
const HITS: usize = 1 << 17;
const STEPS: usize = 1 << 21;

/// A set of cells.
trait Cells: bytemuck::Pod + Eq + BitAnd<Output = Self> + BitOr<Output = Self> + Into<u64> {
    fn of(bits: u64) -> Self;
}

macro_rules! cells {
    ($($type:ty),*) => {$(
        impl Cells for $type {
            #[inline(always)]
            fn of(bits: u64) -> Self {
                bits as Self
            }
        }
    )*};
}
cells!(u16, u32, u64);

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Entry<C> {
    untried: C,
    free: C,
    /// The high half of the path's node or, between the two halves of a turn, the slot of its child.
    node: u32,
}

#[derive(Debug, Default)]
pub(super) struct Scratch {
    hits: Vec<u32>,
}

pub(super) fn score(kernel: Kernel, job: &mut Job, scratch: &mut Scratch) {
    if scratch.hits.is_empty() {
        scratch.hits = vec![0; HITS + TURN];
    }
    let hits = &mut scratch.hits[..];
    match (job.shape.size.cells(), job.letters) {
        (..=16, ..=27) => score_all::<u16, 3, 512>(kernel, job, hits),
        (..=32, ..=27) => score_all::<u32, 3, 512>(kernel, job, hits),
        (_, ..=27) => score_all::<u64, 3, 512>(kernel, job, hits),
        (..=16, _) => score_all::<u16, 5, 256>(kernel, job, hits),
        (..=32, _) => score_all::<u32, 5, 256>(kernel, job, hits),
        _ => score_all::<u64, 5, 256>(kernel, job, hits),
    }
}

/// Letters are looked up in `GROUPS` groups, each with a table of the `SETS` sets of its letters.
fn score_all<C: Cells, const GROUPS: usize, const SETS: usize>(
    kernel: Kernel,
    job: &mut Job,
    hits: &mut [u32],
) {
    const { assert!(GROUPS * SETS.ilog2() as usize <= LETTERS) };
    let mut frontier = Frontier::<C, GROUPS, SETS> {
        slots: job.table.slots(),
        cells_with: [[C::of(0); SETS]; GROUPS],
        stack: Vec::with_capacity(STACK + TURN),
        stepped: [bytemuck::Zeroable::zeroed(); TURN],
        fetched: [0; TURN],
        hits,
    };
    let cells = job.shape.size.cells();
    let mut tables: Vec<[Step<C>; 64]> = Vec::new();
    for neighbours in job.shape.neighbours.iter() {
        tables.push(std::array::from_fn(|cell| Step {
            neighbours: C::of(neighbours[cell]),
            stays_free: C::of(!(u64::from(!job.shape.reuse) << cell)),
            letter: 0,
        }));
    }
    kernel.run(
        #[inline(always)]
        || {
            for (board, tally) in job.boards.chunks_exact(cells).zip(&mut *job.tallies) {
                frontier.learn(board);
                let found = tables.iter_mut().try_fold(
                    0,
                    #[inline(always)]
                    |found, steps| {
                        steps
                            .iter_mut()
                            .zip(board)
                            .for_each(|(step, &letter)| step.letter = letter.into());
                        frontier.search(steps, cells, found)
                    },
                );
                *tally = found.map(
                    #[inline(always)]
                    |found| -> Tally {
                        // SAFETY: the hits are from the job's table.
                        unsafe { job.seen.tally(job.table, &frontier.hits[..found]) }
                    },
                );
            }
        },
    );
}

/// What stepping on a cell does.
#[derive(Clone, Copy)]
struct Step<C> {
    neighbours: C,
    stays_free: C,
    letter: u32,
}

struct Frontier<'a, C, const GROUPS: usize, const SETS: usize> {
    slots: &'a [u64],
    /// For each group and each set of its letters, the cells that hold one of them.
    cells_with: [[C; SETS]; GROUPS],
    /// Only its capacity is used.
    stack: Vec<Entry<C>>,
    stepped: [Entry<C>; TURN],
    fetched: [u64; TURN],
    hits: &'a mut [u32],
}

impl<C: Cells, const GROUPS: usize, const SETS: usize> Frontier<'_, C, GROUPS, SETS> {
    const BITS: usize = SETS.ilog2() as usize;

    #[inline(always)]
    fn learn(&mut self, board: &[u8]) {
        let mut cells_of = [0u64; 64];
        for (cell, &letter) in board.iter().enumerate() {
            cells_of[usize::from(letter) % 64] |= 1 << cell;
        }
        for (table, cells_of) in self.cells_with.iter_mut().zip(cells_of.chunks(Self::BITS)) {
            let (low, high) = cells_of.split_at(4);
            let subsets = |cells: &[u64], sets: &mut [C]| {
                for (bit, &cells) in cells.iter().enumerate() {
                    (0..1 << bit).for_each(|set| sets[set + (1 << bit)] = sets[set] | C::of(cells));
                }
            };
            let (mut lows, mut highs) = ([C::of(0); 16], [C::of(0); 32]);
            subsets(low, &mut lows);
            subsets(high, &mut highs);
            for (row, high) in table.as_chunks_mut::<16>().0.iter_mut().zip(highs) {
                *row = lows.map(|low| low | high);
            }
        }
    }

    /// Adds the hits of one heading to the `found` there are. Returns their new number.
    #[inline(always)]
    fn search(&mut self, steps: &[Step<C>; 64], cells: usize, mut found: usize) -> Option<usize> {
        let stack = &mut self.stack.spare_capacity_mut()[..STACK + TURN];
        let hits = &mut self.hits[..HITS + TURN];
        for (cell, entry) in stack[..cells].iter_mut().enumerate() {
            entry.write(Entry { untried: C::of(1 << cell), free: C::of(u64::MAX), node: ROOT });
        }
        let (mut top, mut spent) = (cells, 0);
        while top > 0 {
            let taken = top.min(TURN);
            spent += taken;
            if top > STACK || found > HITS || spent > STEPS {
                return None;
            }
            top -= taken;
            for (from, stepped) in (top..).zip(&mut self.stepped[..taken]) {
                // SAFETY: the entries below the old top are written.
                let entry = unsafe { stack.get_unchecked(from).assume_init() };
                let untried: u64 = entry.untried.into();
                let step = &steps[(untried | 1 << 63).trailing_zeros() as usize];
                let free = entry.free & step.stays_free;
                let node = base(entry.node) + step.letter;
                prefetch(self.slots, node as usize);
                *stepped = Entry { untried: step.neighbours & free, free, node };
                let rest = untried & untried.wrapping_sub(1);
                // SAFETY: `top` is at most `from`.
                unsafe { stack.get_unchecked_mut(top) }
                    .write(Entry { untried: C::of(rest), ..entry });
                top += usize::from(rest != 0);
            }
            // In a loop of their own, many more of these loads are under way at once.
            let stepped = self.stepped[..taken.next_multiple_of(8)].as_chunks::<8>().0;
            for (stepped, fetched) in stepped.iter().zip(self.fetched.as_chunks_mut::<8>().0) {
                // SAFETY: each is 0 or a base plus a letter, and so a slot. The read is volatile
                // only so that it is not made part of a gather.
                *fetched = stepped.each_ref().map(|entry| unsafe {
                    self.slots.as_ptr().add(entry.node as usize).read_volatile()
                });
            }
            for (stepped, &node) in self.stepped[..taken].iter().zip(&self.fetched) {
                let wanted = (0..GROUPS).fold(C::of(0), |cells, group| {
                    cells | self.cells_with[group][(node >> (group * Self::BITS)) as usize % SETS]
                });
                let (untried, high) = (stepped.untried & wanted, (node >> 32) as u32);
                // SAFETY: a turn adds at most `TURN` to `top` and to `found`, which were in bounds.
                unsafe {
                    stack.get_unchecked_mut(top).write(Entry {
                        untried,
                        free: stepped.free,
                        node: high,
                    });
                    *hits.get_unchecked_mut(found) = high;
                }
                top += usize::from(untried != C::of(0));
                found += (node >> 63) as usize;
            }
        }
        Some(found)
    }
}
