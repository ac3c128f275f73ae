//! All that one thread keeps between boards, so that scoring one allocates nothing.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::kernel::{KernelBoard, KernelIndex, KernelMemory, Shape};
use super::line_reader::LineReader;
use super::tile_speller::TileSpeller;
use super::waiting::WaitingBoards;
use crate::Size;
use crate::words::Solver;

/// The shapes are forgotten when they have this many cells in all, so that a stream of many sizes
/// takes constant memory.
const MAX_SHAPE_CELLS: usize = 1 << 18;

#[derive(Debug)]
pub(super) struct Workspace {
    pub memory: KernelMemory,
    /// The board at hand.
    pub board: KernelBoard,
    pub speller: TileSpeller,
    pub line_reader: LineReader,
    pub shapes: ShapeCache,
    pub waiting: WaitingBoards,
}

impl Workspace {
    pub fn new(solver: &Solver, index: &KernelIndex) -> Box<Self> {
        Box::new(Self {
            memory: KernelMemory::new(&index.trie),
            board: KernelBoard::default(),
            speller: TileSpeller::new(solver, &index.trie),
            line_reader: LineReader::new(solver, &index.trie),
            shapes: ShapeCache::default(),
            waiting: WaitingBoards::default(),
        })
    }
}

/// The shapes of the sizes that have been met, under one solver's geometry and rules.
#[derive(Debug, Default)]
pub(super) struct ShapeCache {
    by_size: FxHashMap<Size, Arc<Shape>>,
    cells: usize,
    /// Most boards have the size of the one before.
    last: Option<Arc<Shape>>,
}

impl ShapeCache {
    /// It is `None` if the board is too large for the kernel, or the geometry does not fit it.
    #[inline]
    pub fn get(&mut self, solver: &Solver, size: Size) -> Option<&Arc<Shape>> {
        if self.last.as_ref().is_none_or(|shape| shape.size != size) {
            self.last = self.look_up(solver, size);
        }
        self.last.as_ref()
    }

    fn look_up(&mut self, solver: &Solver, size: Size) -> Option<Arc<Shape>> {
        if let Some(shape) = self.by_size.get(&size) {
            return Some(shape.clone());
        }
        let shape = Arc::new(Shape::new(size, solver.geometry, solver.rules.reuse)?);
        if self.cells > MAX_SHAPE_CELLS {
            *self = Self::default();
        }
        self.cells += size.cells();
        self.by_size.insert(size, shape.clone());
        Some(shape)
    }
}
