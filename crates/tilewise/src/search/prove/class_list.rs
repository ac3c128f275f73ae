//! The classes that cover all the boards of a size. Each is one task of the proof.
//!
//! The classes and their order are part of format 1 of the saved state, so they must never change.
//! See "Board classes" in `docs/proof-method.md`.

use super::board_class::{BoardClass, SymbolSet};
use super::buckets::VowelsAndConsonants;
use super::symbol_trie::SymbolTrie;
use crate::grid::{CellId, Directions};
use crate::search::boards::{BoardSpace, Symmetries};

/// A board that does not wrap has at most the symmetries of a square.
const MAX_SYMMETRIES: usize = 8;

/// A class in brief: the number of each cell's bucket, in two bits, with the first cell lowest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct ClassCode(u32);

impl ClassCode {
    fn bucket(self, cell: CellId) -> usize {
        (self.0 >> (2 * cell.index()) & 0b11) as usize
    }

    /// Gives a bucket to a cell that has none yet.
    fn set_bucket(&mut self, cell: CellId, bucket: usize) {
        self.0 |= (bucket as u32) << (2 * cell.index());
    }
}

/// Every way to give each cell one of its buckets, less the mirror images and rotations.
///
/// Cells that mirror each other have the same buckets, so each board has an image in exactly one of
/// these classes.
#[derive(Debug)]
pub(super) struct ClassList {
    /// For each cell, its buckets.
    buckets: Vec<Vec<SymbolSet>>,
    /// In order of task.
    codes: Vec<ClassCode>,
}

impl ClassList {
    pub fn new(space: &BoardSpace, trie: &SymbolTrie, symmetries: &Symmetries) -> Self {
        let alphabet = VowelsAndConsonants::new(&space.symbols, trie);
        let buckets = space.cells().map(|cell| alphabet.buckets(has_fine_buckets(space, cell)));
        let mut list = Self { buckets: buckets.collect(), codes: Vec::new() };
        list.add_classes(space.cell_count(), [ClassCode::default(); MAX_SYMMETRIES], symmetries);
        list
    }

    pub fn len(&self) -> u64 {
        self.codes.len() as u64
    }

    /// The class of a task, if there is such a task.
    pub fn get(&self, task: u64) -> Option<BoardClass> {
        let code = self.codes.get(usize::try_from(task).ok()?)?;
        let mut class = BoardClass::default();
        for (cell, buckets) in CellId::all(self.buckets.len()).zip(&self.buckets) {
            class[cell] = buckets[code.bucket(cell)];
        }
        Some(class)
    }

    /// Tries every bucket on each of the first `cells_left` cells, and adds the classes whose code
    /// is the least among their images. `images` has the code so far under each symmetry.
    fn add_classes(
        &mut self,
        cells_left: usize,
        images: [ClassCode; MAX_SYMMETRIES],
        symmetries: &Symmetries,
    ) {
        if cells_left == 0 {
            // The first symmetry is the identity.
            let code = images[0];
            if images[..symmetries.all().len()].iter().all(|&image| code <= image) {
                self.codes.push(code);
            }
            return;
        }
        let cell = CellId::new(cells_left - 1);
        for bucket in 0..self.buckets[cell.index()].len() {
            let mut images = images;
            for (image, symmetry) in images.iter_mut().zip(symmetries.all()) {
                image.set_bucket(symmetry.source(cell), bucket);
            }
            self.add_classes(cells_left - 1, images, symmetries);
        }
    }
}

/// Finer buckets give tighter bounds, but more trees to build. That pays on the larger boards, and
/// first on the cells that have most neighbours.
fn has_fine_buckets(space: &BoardSpace, cell: CellId) -> bool {
    let neighbours = space.adjacency.neighbours(cell, Directions::ALL).count();
    let is_inner = neighbours == 8;
    let is_corner = neighbours <= 3;
    match space.cell_count() {
        ..12 => false,
        12..16 => is_inner,
        _ => !is_corner,
    }
}
