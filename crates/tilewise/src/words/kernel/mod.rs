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
        let marks = table.points().iter().map(|&points| u32::from(points) << 16).collect();
        let (scalar, vector) = Default::default();
        Self { seen: Seen { marks, stamp: 0 }, scalar, vector }
    }
}

/// Tells a board's distinct words from its repeats.
#[derive(Debug)]
struct Seen {
    /// For each word's base: its points, above the stamp of the last board that had it.
    marks: Vec<u32>,
    stamp: u16,
}

impl Seen {
    /// # Safety
    ///
    /// Each hit is the high half of a node of the table that the marks were made for.
    #[inline(always)]
    unsafe fn tally(&mut self, hits: &[u32]) -> Tally {
        if self.stamp == u16::MAX {
            self.marks.iter_mut().for_each(|mark| *mark &= !0xFFFF);
            self.stamp = 0;
        }
        self.stamp += 1;
        let (stamp, mut tally) = (u32::from(self.stamp), Tally::default());
        for &hit in hits {
            // SAFETY: there is a mark for each slot, and every node's base is a slot.
            let mark = unsafe { self.marks.get_unchecked_mut(table::base(hit) as usize) };
            let stamped = *mark & !0xFFFF | stamp;
            let fresh = u64::from(*mark != stamped);
            tally.score += fresh * u64::from(*mark >> 16);
            tally.words += fresh;
            *mark = stamped;
        }
        tally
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
    assert_eq!(scratch.seen.marks.len(), table.slots().len());
    assert!(boards.iter().fold(0, |all, letter| all | letter) <= Table::HOLE);
    let Scratch { seen, scalar, vector } = scratch;
    // A hole wraps round to 0.
    let letters = boards.iter().fold(0, |most, letter| most.max((letter + 1) & Table::HOLE)).into();
    let mut job = Job { table, seen, shape, letters, boards, tallies };
    if !kernel.run_on_lanes((&mut job, vector)) {
        scalar::score(kernel, &mut job, scalar);
    }
}

/// The arguments of [`score`], checked: the marks are the table's, and no letter is above `HOLE`.
struct Job<'a> {
    table: &'a Table,
    seen: &'a mut Seen,
    shape: &'a Shape,
    /// One more than the greatest letter on the boards.
    letters: usize,
    boards: &'a [u8],
    tallies: &'a mut [Option<Tally>],
}
