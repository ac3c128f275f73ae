//! The numbers of walks that spell one prefix, by the cell on which they end.
//!
//! In the next layer, a cell with the next letter has the sum of its neighbours' counts, and any
//! other cell has 0:
//!
//! ```text
//! board    "a"    "ab"    "aba"
//!  a b     1 0    0 2     2 0       "aba" has 2 + 2 = 4 walks.
//!  x a     0 1    0 0     0 2
//! ```
//!
//! | File | Job |
//! |---|---|
//! | `builder` | Makes the next layer, in the form that suits it |
//! | `stencil` | Sums the neighbours in a dense layer |
//! | `counts`, `lane` | Store numbers of any size |
//! | `overflow` | Carries or reduces them before they outgrow their lanes |
//! | `products`, `tally` | Multiply the counts of two layers, and keep the sums |

mod builder;
mod counts;
mod lane;
mod overflow;
mod products;
mod stencil;
mod tally;

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

pub(super) use self::builder::{LayerBuilder, Tiles};
use self::counts::Counts;
pub(super) use self::counts::bytes_for;
pub(super) use self::tally::Tally;
use crate::grid::{CellId, Directions};
use crate::letters::Neighbourhoods;

/// A count is a sum over at most 8 neighbours, so it grows by at most this many bits in a step.
pub(super) const BITS_PER_STEP: u32 = Directions::MOST.ilog2();

pub(super) struct Layer {
    /// A cell's count is at its *place* in this array.
    pub counts: Counts,
    form: Form,
}

enum Form {
    /// Only the cells on which walks end have a place, because they are few.
    Sparse(CellList),
    /// Every cell has a place, in reading order.
    Dense {
        /// The board's ids, each repeated for every limb. It is handed on from layer to layer.
        ids_by_lane: Option<Arc<[u8]>>,
    },
}

/// The cells of a sparse layer, by their place.
#[derive(Default)]
struct CellList {
    cells: Vec<CellId>,
    /// The neighbourhoods of `cells`, gathered once for all the letters that follow.
    neighbourhoods: OnceLock<Neighbourhoods>,
    places: OnceLock<FxHashMap<CellId, u32>>,
}

impl Layer {
    fn sparse(cells: Vec<CellId>, counts: Counts) -> Self {
        Self { counts, form: Form::Sparse(CellList { cells, ..CellList::default() }) }
    }

    fn dense(counts: Counts) -> Self {
        Self { counts, form: Form::Dense { ids_by_lane: None } }
    }

    /// The cells that have a place, if the layer is sparse.
    #[inline]
    fn listed_cells(&self) -> Option<&[CellId]> {
        match &self.form {
            Form::Sparse(list) => Some(&list.cells),
            Form::Dense { .. } => None,
        }
    }

    /// Whether the layer is known to hold no walk.
    pub fn is_empty(&self) -> bool {
        self.counts.bits == 0
    }

    /// About how much memory the layer takes, with the tables that it may make.
    pub fn bytes(&self) -> usize {
        const LISTED_CELL_BYTES: usize = 32;
        let listed_cells = self.listed_cells().map_or(0, <[CellId]>::len);
        self.counts.len * self.counts.format.bytes() + listed_cells * LISTED_CELL_BYTES
    }

    /// Each cell on which walks end, with its place.
    pub fn ends(&self) -> impl Iterator<Item = (CellId, usize)> {
        let listed = self.listed_cells();
        let places = (0..self.counts.len).filter(|&place| !self.counts.is_zero(place));
        places.map(move |place| (listed.map_or(CellId::new(place), |cells| cells[place]), place))
    }

    /// The place of `cell`, unless no walk ends on it.
    #[inline]
    pub fn place_of(&self, cell: CellId) -> Option<usize> {
        match &self.form {
            Form::Dense { .. } => Some(cell.index()).filter(|&place| !self.counts.is_zero(place)),
            Form::Sparse(CellList { cells, places, .. }) => {
                let places = places.get_or_init(|| cells.iter().copied().zip(0..).collect());
                places.get(&cell).map(|&place| place as usize)
            }
        }
    }

    /// For each of the `sorted` cells on which walks end, its index in that list and its place.
    pub fn places_of(&self, sorted: &[CellId]) -> Vec<(usize, usize)> {
        let mut found = Vec::new();
        if let Some(listed) = self.listed_cells() {
            for (place, cell) in listed.iter().enumerate() {
                found.extend(sorted.binary_search(cell).ok().map(|index| (index, place)));
            }
        } else {
            found.reserve(sorted.len());
            for (index, &cell) in sorted.iter().enumerate() {
                found.extend(self.place_of(cell).map(|place| (index, place)));
            }
        }
        found
    }
}
