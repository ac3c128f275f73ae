//! The walks that spell one prefix, by their last cell: a list while they are few, else lanes.

use std::sync::OnceLock;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::lanes::{self, Lane, with_lane};
use crate::grid::{CellId, Codes, Directions, HOLE};
use crate::letters::{LetterGrid, NeighbourIndex};
use crate::parallel::Pool;
use crate::simd::{Block, Kernel, Places};

/// Lanes pay once one cell in this many has a count.
const DENSE: usize = 16;

pub(super) enum Layer {
    Sparse { cells: Vec<CellId>, counts: Vec<u128>, hoods: OnceLock<Vec<Block>> },
    Dense(Dense),
}

pub(super) struct Dense {
    memory: Vec<u128>,
    lane_bytes: usize,
    cells: usize,
    /// No count has more bits than this.
    bits: u32,
}

impl Dense {
    fn lanes<L: Lane>(&self) -> &[L] {
        &bytemuck::cast_slice(&self.memory)[..self.cells]
    }

    fn lanes_mut<L: Lane>(&mut self) -> &mut [L] {
        &mut bytemuck::cast_slice_mut(&mut self.memory)[..self.cells]
    }

    fn get(&self, cell: usize) -> u128 {
        with_lane!(self.lane_bytes, L => Into::<u128>::into(self.lanes::<L>()[cell]))
    }
}

fn bit_length(count: u128) -> u32 {
    128 - count.leading_zeros()
}

impl Layer {
    fn sparse(cells: Vec<CellId>, counts: Vec<u128>) -> Self {
        Self::Sparse { cells, counts, hoods: OnceLock::new() }
    }
}

/// Makes the layers of one board whose tiles are single letters.
pub(super) struct Layers<'a> {
    board: &'a LetterGrid,
    modulus: Option<u64>,
    kernel: Kernel,
    hoods: OnceLock<NeighbourIndex>,
    /// Fresh memory costs more than a step does. There is a pool for each width of lane.
    spare: [Pool<Vec<u128>>; 5],
}

impl<'a> Layers<'a> {
    pub fn new(board: &'a LetterGrid, modulus: Option<u64>, kernel: Kernel) -> Self {
        Self { board, modulus, kernel, hoods: OnceLock::new(), spare: Default::default() }
    }

    /// The kinds that spell `letter`, with a hole's for one that is absent.
    fn kinds(&self, letter: char) -> [u32; 2] {
        [self.board.kind_of(letter), self.board.blank.unwrap_or(HOLE)]
    }

    fn cells(&self, letter: char) -> impl Iterator<Item = &[CellId]> {
        self.kinds(letter).into_iter().filter(|&kind| kind != HOLE).map(|k| self.board.cells_of(k))
    }

    /// The kinds as bytes, if lanes suit a layer with this many `live` cells.
    fn bytes_for(&self, live: usize) -> Option<&[u8]> {
        match &self.board.kinds {
            Codes::Narrow(kinds) if live * DENSE > kinds.len() && self.board.faces.len() < 256 => {
                Some(kinds)
            }
            _ => None,
        }
    }

    /// Whether walks over `letter` tend to multiply.
    pub fn is_common(&self, letter: char) -> bool {
        self.bytes_for(self.cells(letter).map(<[CellId]>::len).sum::<usize>() / 2).is_some()
    }

    /// Lanes that hold anything.
    fn dense(&self, bits: u32) -> Dense {
        let (cells, lane_bytes) = (self.board.len(), bits.div_ceil(8).next_power_of_two() as usize);
        let spare = self.spare[lane_bytes.ilog2() as usize].take();
        let memory = spare.unwrap_or_else(|| vec![0; (cells * lane_bytes).div_ceil(16)]);
        Dense { memory, lane_bytes, cells, bits }
    }

    pub fn recycle(&self, layer: Layer) {
        if let Layer::Dense(dense) = layer {
            self.spare[dense.lane_bytes.ilog2() as usize].give(dense.memory);
        }
    }

    pub fn first(&self, letter: char) -> Layer {
        let live = self.cells(letter).map(<[CellId]>::len).sum();
        if self.bytes_for(live).is_none() {
            return Layer::sparse(self.cells(letter).flatten().copied().collect(), vec![1; live]);
        }
        let mut dense = self.dense(1);
        let lanes = dense.lanes_mut::<u8>();
        lanes.fill(0);
        self.cells(letter).flatten().for_each(|&cell| lanes[cell.index()] = 1);
        Layer::Dense(dense)
    }

    /// The walks of `layer`, each with one more `letter`. `None` if their counts outgrow 125 bits.
    pub fn next(&self, layer: &Layer, letter: char, directions: Directions) -> Option<Layer> {
        let mut next = match layer {
            Layer::Dense(from) => Layer::Dense(self.pull(from, letter, directions)),
            Layer::Sparse { cells, counts, hoods } => {
                self.push(cells, counts, hoods, letter, directions)
            }
        };
        let bits = match &next {
            Layer::Dense(dense) => dense.bits,
            Layer::Sparse { counts, .. } => bit_length(counts.iter().fold(0, |all, n| all | n)),
        };
        // Division is slow, so counts are reduced only when they are about to need wider lanes.
        match self.modulus {
            Some(modulus) if bits > if modulus < 1 << 48 { 61 } else { 125 } => {
                reduce(&mut next, modulus)
            }
            None if bits > 125 => return None,
            _ => {}
        }
        Some(self.reshaped(next, bits))
    }

    fn pull(&self, from: &Dense, letter: char, directions: Directions) -> Dense {
        let kinds = self.bytes_for(self.board.len()).expect("a dense layer has narrow kinds");
        // No cell has the kind 255.
        let wanted = self.kinds(letter).map(|kind| if kind == HOLE { u8::MAX } else { kind as u8 });
        let (adjacency, back) = (&self.board.adjacency, self.board.adjacency.reverse(directions));
        let mut to = self.dense((from.bits + 3).max(8 * from.lane_bytes as u32));
        let set = with_lane!(from.lane_bytes, L => if to.lane_bytes == from.lane_bytes {
            self.kernel.run(#[inline(always)] || {
                lanes::step::<L, L>(adjacency, back, kinds, wanted, from.lanes(), to.lanes_mut())
            })
        } else {
            self.kernel.run(#[inline(always)] || {
                lanes::step::<L, <L as Lane>::Wider>(adjacency, back, kinds, wanted, from.lanes(), to.lanes_mut())
            })
        });
        Dense { bits: bit_length(set), ..to }
    }

    fn push(
        &self,
        cells: &[CellId],
        counts: &[u128],
        gathered: &OnceLock<Vec<Block>>,
        letter: char,
        directions: Directions,
    ) -> Layer {
        let hoods = self.hoods();
        let gathered = gathered.get_or_init(|| {
            let mut gathered = Vec::with_capacity(cells.len().div_ceil(8));
            hoods.gather(cells, std::iter::repeat(NeighbourIndex::mask(directions)), &mut gathered);
            gathered
        });
        let (mut steps, mut targets) = (Places::default(), Vec::new());
        for kind in self.kinds(letter).into_iter().filter(|&kind| kind != HOLE) {
            hoods.search(self.board, cells, gathered, kind, &mut steps);
        }
        self.board.adjacency.targets(cells, &steps, &mut targets);
        let mut places = FxHashMap::with_capacity_and_hasher(steps.len(), Default::default());
        let (mut ends, mut sums) =
            (Vec::with_capacity(steps.len()), Vec::with_capacity(steps.len()));
        for (cell, step) in targets.into_iter().zip(&*steps) {
            let place = *places.entry(cell).or_insert_with(|| {
                ends.push(cell);
                sums.push(0);
                ends.len() as u32 - 1
            });
            sums[place as usize] += counts[*step as usize / 8];
        }
        Layer::sparse(ends, sums)
    }

    fn hoods(&self) -> &NeighbourIndex {
        // They are made on many threads, so waiting for them inside `get_or_init` could deadlock.
        self.hoods.get().unwrap_or_else(|| {
            let hoods = NeighbourIndex::new(self.board, self.kernel);
            self.hoods.get_or_init(|| hoods)
        })
    }

    /// Makes ahead of time what sparse layers share, if a walk from `letter` will need it.
    pub fn prepare(&self, letter: char) {
        if !self.is_common(letter) {
            self.hoods();
        }
    }

    /// The same counts, in the form that suits them.
    fn reshaped(&self, layer: Layer, bits: u32) -> Layer {
        match &layer {
            Layer::Sparse { cells, counts, .. } if self.bytes_for(cells.len()).is_some() => {
                let mut dense = self.dense(bits.max(1));
                dense.bits = bit_length(counts.iter().fold(0, |all, n| all | n));
                with_lane!(dense.lane_bytes, L => {
                    let lanes = dense.lanes_mut::<L>();
                    lanes.fill(0);
                    cells.iter().zip(counts).for_each(|(&cell, &n)| lanes[cell.index()] = L::of(n));
                });
                Layer::Dense(dense)
            }
            Layer::Dense(dense) if is_thin(dense) => {
                let live = (0..dense.cells).map(|cell| (CellId::new(cell), dense.get(cell)));
                let (cells, counts) = live.filter(|&(_, count)| count > 0).unzip();
                self.recycle(layer);
                Layer::sparse(cells, counts)
            }
            _ => layer,
        }
    }

    pub fn total(&self, layer: &Layer) -> BigUint {
        fn sum(counts: impl Iterator<Item = u128>) -> BigUint {
            let halves =
                |(high, low): (u128, u128), n: u128| (high + (n >> 64), low + u128::from(n as u64));
            let (high, low) = counts.fold((0, 0), halves);
            (BigUint::from(high) << 64) + low
        }
        match layer {
            Layer::Sparse { counts, .. } => sum(counts.iter().copied()),
            Layer::Dense(dense) => {
                with_lane!(dense.lane_bytes, L => self.kernel.run(#[inline(always)] || {
                    let lanes = dense.lanes::<L>();
                    match dense.bits {
                        ..=36 => lanes.iter().map(|&n| Into::<u128>::into(n) as u64).sum::<u64>().into(),
                        _ => sum(lanes.iter().map(|&n| Into::<u128>::into(n))),
                    }
                }))
            }
        }
    }

    /// The ways to join a walk of `a` to one of `b` that ends on the same cell. They must fit.
    pub fn joined(&self, a: &Layer, b: &Layer) -> u128 {
        match (a, b) {
            (Layer::Dense(a), Layer::Dense(b)) => {
                with_lane!(a.lane_bytes, A => with_lane!(b.lane_bytes, B => {
                    self.kernel.run(#[inline(always)] || lanes::dot::<A, B>(a.lanes(), b.lanes(), a.bits + b.bits))
                }))
            }
            (Layer::Dense(dense), Layer::Sparse { cells, counts, .. })
            | (Layer::Sparse { cells, counts, .. }, Layer::Dense(dense)) => {
                cells.iter().zip(counts).map(|(&cell, count)| count * dense.get(cell.index())).sum()
            }
            (
                Layer::Sparse { cells, counts, .. },
                Layer::Sparse { cells: ends, counts: more, .. },
            ) => {
                let a: FxHashMap<_, _> = cells.iter().zip(counts).collect();
                ends.iter().zip(more).filter_map(|(cell, count)| Some(*a.get(cell)? * count)).sum()
            }
        }
    }
}

/// Whether a sample says that a list would be much the quicker.
fn is_thin(dense: &Dense) -> bool {
    let sample = (0..dense.cells).step_by((dense.cells / 512) | 1);
    dense.cells >= 4 * DENSE
        && 4 * DENSE * sample.clone().filter(|&c| dense.get(c) > 0).count() < sample.len()
}

fn reduce(layer: &mut Layer, modulus: u64) {
    match layer {
        Layer::Sparse { counts, .. } => counts.iter_mut().for_each(|n| *n %= u128::from(modulus)),
        Layer::Dense(dense) => {
            dense.bits = bit_length(modulus.into());
            match dense.lane_bytes {
                8 => dense.lanes_mut::<u64>().iter_mut().for_each(|n| *n %= modulus),
                _ => dense.lanes_mut::<u128>().iter_mut().for_each(|n| *n %= u128::from(modulus)),
            }
        }
    }
}
