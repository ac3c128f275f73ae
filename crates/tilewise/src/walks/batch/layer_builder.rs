//! Makes each layer from the one before it, and chooses between the sparse and the dense form.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::BITS_PER_STEP;
use super::lanes::{self, Lane, Stencil, with_lane};
use super::layer::{DenseLayer, Layer, SparseLayer, bit_length, lane_bytes_for};
use crate::grid::{CellId, Directions};
use crate::letters::{DirectionMask, LetterGrid, NeighbourIndex, Neighbourhoods};
use crate::letters::{SpellingId, Steps};
use crate::parallel::Pool;
use crate::simd::Kernel;

/// A layer becomes dense once walks end on more than one cell in this many.
const DENSE_FROM: usize = 16;
/// It becomes sparse again below one cell in this many. The gap keeps it from changing to and fro.
const SPARSE_FROM: usize = 4 * DENSE_FROM;
/// About how many cells are sampled to tell how full a dense layer is.
const SAMPLED_CELLS: usize = 512;
/// The most bits that a count may have, for the next step still to fit a `u64`, and a `u128`.
const MOST_BITS_IN_U64: u32 = u64::BITS - BITS_PER_STEP;
const MOST_BITS_IN_U128: u32 = u128::BITS - BITS_PER_STEP;
/// A modulus below this leaves room for several steps in a `u64` between two reductions.
const SMALL_MODULUS: u64 = 1 << 48;
/// The id of no spelling, on a board that can have dense layers.
const UNUSED_ID: u8 = u8::MAX;
/// Lanes have 1, 2, 4, 8 or 16 bytes.
const LANE_WIDTHS: usize = 5;

/// Makes the layers of one board whose tiles are single letters.
pub(super) struct LayerBuilder<'a> {
    pub board: &'a LetterGrid,
    pub kernel: Kernel,
    modulus: Option<u64>,
    /// Only sparse layers need it, so it is made on demand.
    neighbour_index: OnceLock<NeighbourIndex>,
    /// Memory of dense layers to use again, by width of lane. Fresh memory costs more than a step.
    spare: [Pool<Vec<u128>>; LANE_WIDTHS],
}

impl<'a> LayerBuilder<'a> {
    pub fn new(board: &'a LetterGrid, modulus: Option<u64>, kernel: Kernel) -> Self {
        Self { board, kernel, modulus, neighbour_index: OnceLock::new(), spare: Default::default() }
    }

    /// Whether `letter` is on so many cells that its layers are likely to be dense.
    pub fn is_common(&self, letter: char) -> bool {
        self.suits_dense(self.cell_count(letter) / 2)
    }

    /// Makes the neighbour index before threads race to, if a walk from `letter` will need it.
    pub fn prepare_for(&self, letter: char) {
        if !self.is_common(letter) {
            self.neighbour_index();
        }
    }

    /// The layer of the walks of one cell.
    pub fn first(&self, letter: char) -> Layer {
        let count = self.cell_count(letter);
        let cells = self.cells(letter).flatten().copied();
        if !self.suits_dense(count) {
            return Layer::Sparse(SparseLayer::new(cells.collect(), vec![1; count]));
        }
        let mut dense = self.allocate(1);
        let lanes = dense.lanes_mut::<u8>();
        lanes.fill(0);
        cells.for_each(|cell| lanes[cell.index()] = 1);
        Layer::Dense(dense)
    }

    /// The walks of `layer`, each with one more `letter`. `None` if their counts outgrow 125 bits.
    pub fn next(&self, layer: &Layer, letter: char, directions: Directions) -> Option<Layer> {
        let mut next = match layer {
            Layer::Dense(dense) => Layer::Dense(self.next_dense(dense, letter, directions)),
            Layer::Sparse(sparse) => Layer::Sparse(self.next_sparse(sparse, letter, directions)),
        };
        // Division is slow, so counts are reduced only when they are about to need wider lanes.
        let most_bits = match self.modulus {
            Some(modulus) if modulus < SMALL_MODULUS => MOST_BITS_IN_U64,
            _ => MOST_BITS_IN_U128,
        };
        let bits = next.bits();
        if bits > most_bits {
            next.reduce(self.modulus?);
        }
        Some(self.in_best_form(next, bits))
    }

    /// Keeps the memory of a layer that is finished with.
    pub fn recycle(&self, layer: Layer) {
        if let Layer::Dense(dense) = layer {
            self.spare[dense.lane_bytes.ilog2() as usize].give(dense.memory);
        }
    }

    /// The spellings that stand for `letter`: itself and the blank, or the hole for one that is absent.
    fn ids(&self, letter: char) -> [SpellingId; 2] {
        [self.board.id_of_letter(letter), self.board.blank.unwrap_or(SpellingId::HOLE)]
    }

    fn present_ids(&self, letter: char) -> impl Iterator<Item = SpellingId> {
        self.ids(letter).into_iter().filter(|&id| id != SpellingId::HOLE)
    }

    fn cells(&self, letter: char) -> impl Iterator<Item = &[CellId]> {
        self.present_ids(letter).map(|id| self.board.cells_of(id))
    }

    fn cell_count(&self, letter: char) -> usize {
        self.cells(letter).map(<[CellId]>::len).sum()
    }

    /// Whether a layer whose walks end on this many cells should be dense.
    fn suits_dense(&self, cells: usize) -> bool {
        cells * DENSE_FROM > self.board.len()
            && self.board.id_bytes().is_some()
            && self.board.spellings().len() <= usize::from(UNUSED_ID)
    }

    /// A dense layer for counts of this many bits. Its lanes may hold stale values.
    fn allocate(&self, bits: u32) -> DenseLayer {
        let cells = self.board.len();
        let lane_bytes = lane_bytes_for(bits);
        let fresh = || vec![0; (cells * lane_bytes).div_ceil(size_of::<u128>())];
        let memory = self.spare[lane_bytes.ilog2() as usize].take().unwrap_or_else(fresh);
        DenseLayer { memory, lane_bytes, cells, bits }
    }

    /// Each cell that has the letter sums the counts of the cells that lead to it.
    fn next_dense(&self, from: &DenseLayer, letter: char, directions: Directions) -> DenseLayer {
        let to_byte = |id: SpellingId| match id {
            SpellingId::HOLE => UNUSED_ID,
            _ => id.index() as u8,
        };
        let stencil = Stencil {
            adjacency: &self.board.adjacency,
            directions: self.board.adjacency.reverse(directions),
            ids: self.board.id_bytes().expect("a board with dense layers has few spellings"),
            wanted: self.ids(letter).map(to_byte),
        };
        // Lanes never narrow, so the new ones are as wide as the old or twice as wide.
        let mut to = self.allocate((from.bits + BITS_PER_STEP).max(8 * from.lane_bytes as u32));
        let set_bits = with_lane!(from.lane_bytes, L => if to.lane_bytes == from.lane_bytes {
            self.kernel.run(#[inline(always)] || {
                lanes::sum_neighbours::<L, L>(stencil, from.lanes(), to.lanes_mut())
            })
        } else {
            self.kernel.run(#[inline(always)] || {
                lanes::sum_neighbours::<L, <L as Lane>::Wider>(stencil, from.lanes(), to.lanes_mut())
            })
        });
        DenseLayer { bits: bit_length(set_bits), ..to }
    }

    /// Each listed cell adds its count to its neighbours that have the letter.
    fn next_sparse(&self, from: &SparseLayer, letter: char, directions: Directions) -> SparseLayer {
        let index = self.neighbour_index();
        let neighbourhoods = from.neighbourhoods.get_or_init(|| {
            let mut gathered = Neighbourhoods::default();
            let masks = std::iter::repeat(DirectionMask::new(directions));
            index.gather(&from.cells, masks, &mut gathered);
            gathered
        });
        let mut steps = Steps::default();
        for id in self.present_ids(letter) {
            index.search(self.board, &from.cells, neighbourhoods, id, &mut steps);
        }
        let mut targets = Vec::new();
        self.board.adjacency.targets(&from.cells, &steps, &mut targets);

        let mut place_of = FxHashMap::with_capacity_and_hasher(steps.len(), Default::default());
        let mut cells = Vec::with_capacity(steps.len());
        let mut counts = Vec::with_capacity(steps.len());
        for (cell, step) in targets.into_iter().zip(steps.iter()) {
            let place = *place_of.entry(cell).or_insert_with(|| {
                cells.push(cell);
                counts.push(0);
                cells.len() as u32 - 1
            });
            counts[place as usize] += from.counts[step.origin()];
        }
        SparseLayer::new(cells, counts)
    }

    fn neighbour_index(&self) -> &NeighbourIndex {
        // Making the index uses the thread pool, so making it inside `get_or_init` could deadlock.
        self.neighbour_index.get().unwrap_or_else(|| {
            let index = NeighbourIndex::new(self.board, self.kernel);
            self.neighbour_index.get_or_init(|| index)
        })
    }

    /// The same counts, in the form that suits them. New lanes have room for `bits`.
    fn in_best_form(&self, layer: Layer, bits: u32) -> Layer {
        match &layer {
            Layer::Sparse(sparse) if self.suits_dense(sparse.cells.len()) => {
                let mut dense = self.allocate(bits.max(1));
                dense.fill_from(sparse);
                Layer::Dense(dense)
            }
            Layer::Dense(dense) if is_nearly_empty(dense) => {
                let sparse = dense.to_sparse();
                self.recycle(layer);
                Layer::Sparse(sparse)
            }
            _ => layer,
        }
    }
}

/// Whether a sample of the cells says that a sparse layer would be much the quicker.
fn is_nearly_empty(dense: &DenseLayer) -> bool {
    if dense.cells < SPARSE_FROM {
        return false;
    }
    // An odd stride does not fall in step with a pattern of alternate cells.
    let stride = (dense.cells / SAMPLED_CELLS) | 1;
    let sample = (0..dense.cells).step_by(stride).map(CellId::new);
    let sampled = sample.len();
    let occupied = sample.filter(|&cell| dense.count(cell) > 0).count();
    occupied * SPARSE_FROM < sampled
}
