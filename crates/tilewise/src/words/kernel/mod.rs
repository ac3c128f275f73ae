//! The frontier kernel: scores small boards with no branch that depends on the letters.
//!
//! An entry of the frontier is a path so far: its node's children, the cells that are still free, and
//! the cells yet to try from its end. In a turn, many entries each take their lowest untried cell.
//! Their node loads are independent, so they overlap, and an entry is kept by writing it and then
//! advancing by 0 or 1. Entries are taken from the top of a stack, which keeps it short.
#![allow(unsafe_code)]

mod scalar;
mod table;
mod vector;

use table::Points;
pub(super) use table::Table;

use crate::grid::Links;
use crate::simd::Kernel;
use crate::{Geometry, Result, Size};

/// The score and the number of words of a board.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub score: u64,
    pub words: u64,
}

/// The cells of a board of at most 64, and their neighbours under each heading.
#[derive(Debug, Clone)]
pub(crate) struct Shape {
    pub size: Size,
    neighbours: Vec<[u64; 64]>,
    reuse: bool,
}

impl Shape {
    pub fn new(size: Size, geometry: Geometry, reuse: bool) -> Result<Option<Self>> {
        let links = Links::new(size, geometry)?;
        let sets = links.headings().iter().map(|&heading| links.neighbour_sets(heading));
        Ok((size.cells() <= 64).then(|| Self { size, neighbours: sets.collect(), reuse }))
    }
}

/// One thread's memory for scoring with one table.
#[derive(Debug)]
pub(super) struct Scratch {
    seen: Seen,
    scalar: scalar::Scratch,
    vector: vector::Scratch,
}

impl Scratch {
    pub fn new(table: &Table) -> Self {
        let (scalar, vector) = Default::default();
        Self { seen: Seen(vec![0; table.slots().len().div_ceil(32)]), scalar, vector }
    }
}

/// Tells a board's distinct words from its repeats: a bit for each base, all clear between boards.
#[derive(Debug)]
struct Seen(Vec<u32>);

impl Seen {
    /// # Safety
    ///
    /// Each hit is the high half of a node of `table`, and there is a bit for each of its slots.
    #[inline(always)]
    unsafe fn tally(&mut self, table: &Table, hits: &[u32]) -> Tally {
        // SAFETY: the caller's promise.
        unsafe {
            match table.points() {
                Points::ByLowByte(points) => self.sum(hits, |hit| points[hit as usize % 256]),
                Points::ByBase(points) => self.sum(hits, |hit| points[table::base(hit) as usize]),
            }
        }
    }

    /// # Safety
    ///
    /// There is a bit for the base of each hit.
    #[inline(always)]
    unsafe fn sum(&mut self, hits: &[u32], points: impl Fn(u32) -> u16) -> Tally {
        let (bits, mut both) = (&mut self.0[..], 0);
        for &hit in hits {
            let base = table::base(hit);
            // SAFETY: the caller's promise.
            let group = unsafe { bits.get_unchecked_mut(base as usize / 32) };
            let fresh = u64::from(!*group >> (base % 32) & 1);
            *group |= 1 << (base % 32);
            // One sum holds both, or the compiler pairs them in a slow vector. The points
            // stay below 2^40, as there are under 2^18 hits of 16 bits each.
            both += fresh * (1 << 40 | u64::from(points(hit)));
        }
        for &hit in hits {
            // SAFETY: as above.
            unsafe { *bits.get_unchecked_mut(table::base(hit) as usize / 32) = 0 };
        }
        Tally { score: both % (1 << 40), words: both >> 40 }
    }
}

/// Scores boards of one shape, given as the table's letters, one board after another.
///
/// A board that outgrows the kernel's fixed memory or takes too many steps gets `None`.
pub(super) fn score(
    kernel: Kernel,
    table: &Table,
    scratch: &mut Scratch,
    shape: &Shape,
    boards: &[u8],
    tallies: &mut [Option<Tally>],
) {
    assert_eq!(boards.len(), tallies.len() * shape.size.cells());
    assert_eq!(scratch.seen.0.len(), table.slots().len().div_ceil(32));
    assert!(boards.iter().fold(0, |all, letter| all | letter) <= Table::HOLE);
    let Scratch { seen, scalar, vector } = scratch;
    // A hole wraps round to 0.
    let letters = boards.iter().fold(0, |most, letter| most.max((letter + 1) & Table::HOLE)).into();
    let mut job = Job { table, seen, shape, letters, boards, tallies };
    if !kernel.run_on_lanes((&mut job, vector)) {
        scalar::score(kernel, &mut job, scalar);
    }
}

/// The arguments of [`score`], checked: `seen` is the table's, and no letter is above `HOLE`.
struct Job<'a> {
    table: &'a Table,
    seen: &'a mut Seen,
    shape: &'a Shape,
    /// One more than the greatest letter on the boards.
    letters: usize,
    boards: &'a [u8],
    tallies: &'a mut [Option<Tally>],
}
