//! The frontier kernel: scores small boards with no branch that depends on the letters.
//!
//! An entry of the frontier is a path so far: its node's children, the cells that are still free, and
//! the cells yet to try from its end. In a turn, many entries each take their lowest untried cell.
//! Their node loads are independent, so they overlap, and an entry is kept by writing it and then
//! advancing by 0 or 1. Entries are taken from the top of a stack, which keeps it short.
#![allow(unsafe_code)]

mod layout;
mod scalar;
mod table;
mod tally;
mod vector;

use std::sync::Arc;

pub(super) use table::Table;
use tally::Seen;
pub(crate) use tally::Tally;

use crate::grid::Adjacency;
use crate::simd::Kernel;
use crate::{Geometry, Result, Size};

/// The cells of a board of at most 64, and their neighbours under each directions.
#[derive(Debug, Clone)]
pub(crate) struct Shape {
    pub size: Size,
    neighbours: Arc<[[u64; 64]]>,
    reuse: bool,
}

impl Shape {
    pub const MAX_CELLS: usize = 64;

    pub fn new(size: Size, geometry: Geometry, reuse: bool) -> Result<Option<Self>> {
        let adjacency = Adjacency::new(size, geometry)?;
        let sets = adjacency
            .direction_sets()
            .iter()
            .map(|&directions| adjacency.neighbour_sets(directions));
        Ok((size.cells() <= Self::MAX_CELLS).then(|| Self {
            size,
            neighbours: sets.collect(),
            reuse,
        }))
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
        Self { seen: Seen::new(table), scalar, vector }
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
    assert!(scratch.seen.fits(table));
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
