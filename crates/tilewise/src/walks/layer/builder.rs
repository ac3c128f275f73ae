//! Makes each layer from the one before it, and chooses between the sparse and the dense form.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::counts::{Counts, Format};
use super::lane::{Lane, bit_length, lane_bytes_for, with_lane};
use super::stencil::Stencil;
use super::{BITS_PER_STEP, CellList, Form, Layer, overflow};
use crate::grid::{CellId, Directions};
use crate::letters::{DirectionMask, LetterGrid, NeighbourIndex, Neighbourhoods};
use crate::letters::{SpellingId, Steps};
use crate::parallel::Pool;
use crate::simd::Kernel;
use crate::walks::check_memory;
use crate::{Result, limits};

/// A first layer is dense if walks end on more than one cell in this many.
const DENSE_FROM: usize = 16;
/// One step from a cell to a neighbour, in a sparse layer, costs as much as this many dense cells.
const SPARSE_STEP_COST: usize = 32;
/// A layer becomes sparse again below one cell in this many, so it will not turn straight back.
const SPARSE_FROM: usize = SPARSE_STEP_COST * Directions::MOST;
/// Counts of up to this many limbs take memory only in proportion to the board.
const SHORT_COUNT_LIMBS: usize = 3;
/// The id of no spelling, on a board that can have dense layers.
const UNUSED_ID: u8 = u8::MAX;
/// Lanes have 1, 2, 4 or 8 bytes.
const LANE_WIDTHS: usize = 4;

/// The spellings on which a step may end: one of letters, and the blank. A hole stands for none.
#[derive(Clone, Copy)]
pub(in crate::walks) struct Tiles([SpellingId; 2]);

impl Tiles {
    /// The tiles that spell just `letter`.
    pub fn of_letter(board: &LetterGrid, letter: char) -> Self {
        Self([board.id_of_letter(letter), board.blank.unwrap_or(SpellingId::HOLE)])
    }

    pub fn only(id: SpellingId) -> Self {
        Self([id, SpellingId::HOLE])
    }

    pub fn ids(self) -> impl Iterator<Item = SpellingId> {
        self.0.into_iter().filter(|&id| id != SpellingId::HOLE)
    }

    fn id_bytes(self) -> [u8; 2] {
        self.0.map(|id| if id == SpellingId::HOLE { UNUSED_ID } else { id.index() as u8 })
    }
}

/// Makes the layers of one board. Their counts are right modulo `modulus`, but may be greater.
pub(in crate::walks) struct LayerBuilder<'a> {
    pub board: &'a LetterGrid,
    pub kernel: Kernel,
    modulus: Option<u64>,
    /// The id of each cell's spelling, if the board has few enough to have dense layers.
    dense_ids: Option<&'a [u8]>,
    /// Only sparse layers need it, so it is made on demand.
    neighbour_index: OnceLock<NeighbourIndex>,
    /// Memory of dense layers to use again, by width of lane. Fresh memory costs more than a step.
    spare: [Pool<Vec<u64>>; LANE_WIDTHS],
}

impl<'a> LayerBuilder<'a> {
    pub fn new(board: &'a LetterGrid, modulus: Option<u64>, kernel: Kernel) -> Self {
        Self {
            board,
            kernel,
            modulus,
            dense_ids: board.id_bytes().filter(|_| board.spellings().len() <= UNUSED_ID.into()),
            neighbour_index: OnceLock::new(),
            spare: Default::default(),
        }
    }

    /// Whether `letter` is on so many cells that its layers are likely to be dense.
    pub fn is_common(&self, letter: char) -> bool {
        self.suits_dense(self.cell_count(Tiles::of_letter(self.board, letter)) / 2)
    }

    /// Makes the neighbour index before threads race to, if a walk from `letter` will need it.
    pub fn prepare_for(&self, letter: char) {
        if !self.suits_dense(self.cell_count(Tiles::of_letter(self.board, letter))) {
            self.neighbour_index();
        }
    }

    /// The layer of the walks of one cell.
    pub fn first(&self, tiles: Tiles) -> Layer {
        match self.dense_ids {
            Some(ids) if self.suits_dense(self.cell_count(tiles)) => {
                let [one, other] = tiles.id_bytes();
                let mut counts = self.allocate(Format { limbs: 1, lane_bytes: 1 }, 1);
                for (count, &id) in counts.lanes_mut::<u8>().iter_mut().zip(ids) {
                    *count = u8::from((id == one) | (id == other));
                }
                Layer::dense(counts)
            }
            _ => {
                let cells: Vec<_> = tiles.ids().map(|id| self.board.cells_of(id)).collect();
                self.one_walk_on_each(cells.concat())
            }
        }
    }

    pub fn one_walk_on_each(&self, cells: Vec<CellId>) -> Layer {
        let counts = Counts::from_limbs(vec![1; cells.len()], 1);
        let is_dense = self.suits_dense(cells.len());
        let layer = Layer::sparse(cells, counts);
        if is_dense { Layer::dense(self.dense_counts(&layer)) } else { layer }
    }

    /// The walks of `layer`, each with one more step, onto one of `tiles`.
    pub fn next(&self, layer: &Layer, tiles: Tiles, directions: Directions) -> Result<Layer> {
        let mut next = match &layer.form {
            Form::Dense { .. } => self.next_dense(layer, tiles, directions)?,
            Form::Sparse(list) => {
                let steps = self.steps_from(list, tiles, directions);
                let suits_sparse = steps.len() * SPARSE_STEP_COST <= self.board.len();
                if suits_sparse || self.dense_ids.is_none() {
                    self.next_sparse(list, &layer.counts, &steps)?
                } else {
                    check_size(self.board.len(), layer.counts.format)?;
                    let dense = Layer::dense(self.dense_counts(layer));
                    let next = self.next_dense(&dense, tiles, directions);
                    self.recycle(dense);
                    next?
                }
            }
        };
        overflow::make_room(&mut next.counts, self.modulus, self.kernel);
        Ok(next)
    }

    /// The walks of two layers that have no cell in common.
    pub fn merge(&self, one: Layer, other: Layer) -> Result<Layer> {
        let format = one.counts.format.max(other.counts.format);
        if let Some(cells) = one.listed_cells()
            && let Some(other_cells) = other.listed_cells()
        {
            let cells = [cells, other_cells].concat();
            check_size(cells.len(), format)?;
            let mut lanes = Vec::with_capacity(cells.len() * format.limbs);
            for Layer { mut counts, .. } in [one, other] {
                while counts.format.limbs < format.limbs {
                    counts.add_limb();
                }
                lanes.extend_from_slice(counts.lanes());
            }
            return Ok(Layer::sparse(cells, Counts::from_limbs(lanes, format.limbs)));
        }
        check_size(self.board.len(), format)?;
        let mut both = [one, other].map(|layer| match layer.form {
            Form::Dense { .. } => layer,
            Form::Sparse(_) => Layer::dense(self.dense_counts(&layer)),
        });
        both.sort_by_key(|layer| layer.counts.format);
        let [narrower, mut wider] = both;
        wider.counts.overlay(&narrower.counts);
        self.recycle(narrower);
        Ok(wider)
    }

    pub fn copy(&self, layer: &Layer) -> Layer {
        let counts = &layer.counts;
        if let Some(cells) = layer.listed_cells() {
            return Layer::sparse(cells.to_vec(), counts.clone());
        }
        let mut copy = self.allocate(counts.format, counts.bits);
        copy.memory.copy_from_slice(&counts.memory);
        Layer::dense(copy)
    }

    /// Keeps the memory of a layer that is finished with.
    pub fn recycle(&self, layer: Layer) {
        if let Form::Dense { .. } = layer.form {
            self.spare_for(layer.counts.format).give(layer.counts.memory);
        }
    }

    fn spare_for(&self, format: Format) -> &Pool<Vec<u64>> {
        &self.spare[format.lane_bytes.ilog2() as usize]
    }

    fn cell_count(&self, tiles: Tiles) -> usize {
        tiles.ids().map(|id| self.board.cells_of(id).len()).sum()
    }

    /// Whether a first layer whose walks end on this many cells should be dense.
    fn suits_dense(&self, cells: usize) -> bool {
        cells * DENSE_FROM > self.board.len() && self.dense_ids.is_some()
    }

    /// A count for every cell. The lanes may hold stale values.
    fn allocate(&self, format: Format, bits: u32) -> Counts {
        let len = self.board.len();
        let words = (len * format.bytes()).div_ceil(size_of::<u64>());
        let mut memory = self.spare_for(format).take().unwrap_or_else(|| vec![0; words]);
        memory.reserve_exact(words.saturating_sub(memory.len()));
        memory.resize(words, 0);
        Counts { memory, format, len, bits }
    }

    /// The counts of a sparse layer, with a place for every cell.
    fn dense_counts(&self, sparse: &Layer) -> Counts {
        let Counts { format, bits, .. } = sparse.counts;
        let lane_bytes = if format.limbs == 1 { lane_bytes_for(bits) } else { format.lane_bytes };
        let mut counts = self.allocate(Format { lane_bytes, ..format }, bits);
        counts.memory.fill(0);
        for (place, cell) in sparse.listed_cells().unwrap_or_default().iter().enumerate() {
            counts.set(cell.index(), sparse.counts.limbs(place));
        }
        counts
    }

    /// Each cell that has one of the tiles sums the counts of the cells that lead to it.
    fn next_dense(&self, layer: &Layer, tiles: Tiles, directions: Directions) -> Result<Layer> {
        let from = &layer.counts;
        // Lanes never narrow, so the new ones are as wide as the old or twice as wide.
        let lane_bytes = lane_bytes_for(from.bits + BITS_PER_STEP).max(from.format.lane_bytes);
        let format = Format { lane_bytes, ..from.format };
        check_size(from.len, format)?;
        let ids = self.dense_ids.expect("a board with dense layers has few spellings");
        let ids_by_lane = ids_by_lane(layer, ids);
        let stencil = Stencil {
            adjacency: &self.board.adjacency,
            directions: self.board.adjacency.reverse(directions),
            limbs: format.limbs,
            ids: ids_by_lane.as_deref().unwrap_or(ids),
            wanted: tiles.id_bytes(),
            kernel: self.kernel,
        };
        let mut counts = self.allocate(format, 0);
        let set_bits = with_lane!(from.format.lane_bytes, L => if format == from.format {
            stencil.apply::<L, L>(from.lanes(), counts.lanes_mut())
        } else {
            stencil.apply::<L, <L as Lane>::Wider>(from.lanes(), counts.lanes_mut())
        });
        counts.bits = bit_length(set_bits);
        let next = Layer { counts, form: Form::Dense { ids_by_lane } };
        Ok(self.sparse_if_nearly_empty(next))
    }

    fn sparse_if_nearly_empty(&self, dense: Layer) -> Layer {
        let counts = &dense.counts;
        let Some(places) = counts.few_nonzero_places(counts.len / SPARSE_FROM) else {
            return dense;
        };
        let lanes = places.iter().flat_map(|&place| counts.limbs(place)).collect();
        let counts = Counts::from_limbs(lanes, counts.format.limbs);
        self.recycle(dense);
        Layer::sparse(places.into_iter().map(CellId::new).collect(), counts)
    }

    /// The steps from the listed cells onto the tiles.
    fn steps_from(&self, list: &CellList, tiles: Tiles, directions: Directions) -> Steps {
        let mut steps = Steps::default();
        if list.cells.is_empty() {
            return steps;
        }
        let index = self.neighbour_index();
        let neighbourhoods = list.neighbourhoods.get_or_init(|| {
            let mut gathered = Neighbourhoods::default();
            let masks = std::iter::repeat(DirectionMask::new(directions));
            index.gather(&list.cells, masks, &mut gathered);
            gathered
        });
        for id in tiles.ids() {
            index.search(self.board, &list.cells, neighbourhoods, id, &mut steps);
        }
        steps
    }

    /// Each step adds the count of the cell that it leaves to the cell that it reaches.
    fn next_sparse(&self, list: &CellList, counts: &Counts, steps: &Steps) -> Result<Layer> {
        let mut targets = Vec::new();
        self.board.adjacency.targets(&list.cells, steps, &mut targets);
        let most_cells = steps.len().min(self.board.len());
        let mut place_of = FxHashMap::with_capacity_and_hasher(most_cells, Default::default());
        let mut cells = Vec::with_capacity(most_cells);
        let place = |cell| {
            *place_of.entry(cell).or_insert_with(|| {
                cells.push(cell);
                cells.len() as u32 - 1
            })
        };
        let places: Vec<u32> = targets.into_iter().map(place).collect();

        check_size(cells.len(), counts.format)?;
        let limbs = counts.format.limbs;
        let from = counts.lanes::<u64>();
        let mut to = vec![0; cells.len() * limbs];
        for (step, place) in steps.iter().zip(places) {
            let place = place as usize;
            if limbs == 1 {
                to[place] += from[step.origin()];
                continue;
            }
            let addend = &from[step.origin() * limbs..][..limbs];
            for (sum, limb) in to[place * limbs..].iter_mut().zip(addend) {
                *sum += limb;
            }
        }
        Ok(Layer::sparse(cells, Counts::from_limbs(to, limbs)))
    }

    fn neighbour_index(&self) -> &NeighbourIndex {
        // Making the index uses the thread pool, so making it inside `get_or_init` could deadlock.
        self.neighbour_index.get().unwrap_or_else(|| {
            let index = NeighbourIndex::new(self.board, self.kernel);
            self.neighbour_index.get_or_init(|| index)
        })
    }
}

/// The `ids` of the cells, each repeated for every limb of a dense layer, if it has several.
fn ids_by_lane(layer: &Layer, ids: &[u8]) -> Option<Arc<[u8]>> {
    let limbs = layer.counts.format.limbs;
    match &layer.form {
        _ if limbs == 1 => None,
        Form::Dense { ids_by_lane: Some(known) } if known.len() == ids.len() * limbs => {
            Some(known.clone())
        }
        _ => {
            let mut repeated = vec![0; ids.len() * limbs];
            for (lanes, &id) in repeated.chunks_exact_mut(limbs).zip(ids) {
                lanes.fill(id);
            }
            Some(repeated.into())
        }
    }
}

/// Refuses a layer of `cells` for which there is no room.
fn check_size(cells: usize, format: Format) -> Result<()> {
    let bytes = cells.saturating_mul(format.bytes());
    if format.limbs > SHORT_COUNT_LIMBS {
        // The layer that is read is as large as the one that is made.
        check_memory(bytes.saturating_mul(2))?;
    }
    limits::check_memory(bytes)
}
