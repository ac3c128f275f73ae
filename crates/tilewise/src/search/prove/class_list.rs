//! The classes that cover all the boards of a size. Each is one task of the proof.
//!
//! The classes and their order are part of the formats of saved state, so they must never change.
//! See "Board classes" in `docs/proof-method.md`.

use super::board_class::{BoardClass, SymbolSet};
use crate::grid::CellId;
use crate::search::boards::Symmetries;

/// A board that does not wrap has at most the symmetries of a square.
const MAX_SYMMETRIES: usize = 8;
/// No cell has more buckets than this many bits can number.
const BITS_PER_BUCKET: usize = 4;

/// A class in brief: the number of each cell's bucket, with the first cell lowest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct ClassCode(u64);

impl ClassCode {
    fn bucket(self, cell: CellId) -> usize {
        (self.0 >> (BITS_PER_BUCKET * cell.index())) as usize % (1 << BITS_PER_BUCKET)
    }

    /// Gives a bucket to a cell that has none yet.
    fn set_bucket(&mut self, cell: CellId, bucket: usize) {
        self.0 |= (bucket as u64) << (BITS_PER_BUCKET * cell.index());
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
    /// `buckets` has those of each cell.
    pub fn new(buckets: Vec<Vec<SymbolSet>>, symmetries: &Symmetries) -> Self {
        let cells = buckets.len();
        let mut list = Self { buckets, codes: Vec::new() };
        list.add_classes(cells, [ClassCode::default(); MAX_SYMMETRIES], symmetries);
        list
    }

    pub fn len(&self) -> u64 {
        self.codes.len() as u64
    }

    /// The classes, in order of task.
    pub fn iter(&self) -> impl Iterator<Item = BoardClass> {
        (0..self.len()).filter_map(|task| self.get(task))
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
