//! What lies on each cell of a level, as planes.

use super::SwapCells;
use super::bit_plane::BitPlane;
use super::masks::ShapeMasks;
use super::number_planes::NumberPlanes;
use crate::match3::goal::Counts;
use crate::match3::{Special, Square};

/// All that a move changes. A bot tries a move on a copy.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::match3) struct BitBoard<const N: usize> {
    /// Each tile's colour. It is 0 for a colour bomb, and where there is no tile.
    pub(super) colors: NumberPlanes<N>,
    /// A plane for each kind, in the order of [`Special::ALL`].
    pub(super) specials: [BitPlane<N>; Special::ALL.len()],
    /// The layers of each blocker.
    pub(super) blockers: NumberPlanes<N>,
    /// The layers of jelly.
    pub(super) jelly: NumberPlanes<N>,
    /// The layers of each lock.
    pub(super) locks: NumberPlanes<N>,
    pub(super) spreaders: BitPlane<N>,
    pub(super) ingredients: BitPlane<N>,
    pub counts: Counts,
}

impl<const N: usize> BitBoard<N> {
    /// The board of these squares, in reading order, in which `None` is a hole.
    pub fn new(squares: &[Option<Square>]) -> Self {
        let mut board = Self {
            colors: NumberPlanes::ZERO,
            specials: [BitPlane::EMPTY; Special::ALL.len()],
            blockers: NumberPlanes::ZERO,
            jelly: NumberPlanes::ZERO,
            locks: NumberPlanes::ZERO,
            spreaders: BitPlane::EMPTY,
            ingredients: BitPlane::EMPTY,
            counts: Counts::default(),
        };
        for (cell, square) in squares.iter().enumerate() {
            let square = square.unwrap_or_default();
            board.set_tile(cell, square);
            board.blockers.set(cell, square.blocker);
            board.jelly.set(cell, square.jelly);
            board.locks.set(cell, square.lock);
            board.spreaders.set(cell, square.spreader);
            board.ingredients.set(cell, square.ingredient);
        }
        board
    }

    /// What is on a cell. Walls never change, so they are in the masks and not here.
    #[inline]
    pub fn square(&self, cell: usize) -> Square {
        let is_here = |&special: &Special| self.special(special).contains(cell);
        Square {
            color: self.colors.get(cell),
            special: Special::ALL.into_iter().find(is_here),
            blocker: self.blockers.get(cell),
            jelly: self.jelly.get(cell),
            lock: self.locks.get(cell),
            wall: false,
            spreader: self.spreaders.contains(cell),
            ingredient: self.ingredients.contains(cell),
        }
    }

    /// Gives `cell` the square's colour and special. All else stays as it is.
    fn set_tile(&mut self, cell: usize, square: Square) {
        self.colors.set(cell, square.color);
        for (plane, special) in self.specials.iter_mut().zip(Special::ALL) {
            plane.set(cell, square.special == Some(special));
        }
    }

    /// The cells that hold this kind of special.
    #[inline(always)]
    pub(super) fn special(&self, special: Special) -> BitPlane<N> {
        self.specials[special.index()]
    }

    /// The cells that hold a special of any kind.
    #[inline(always)]
    pub(super) fn all_specials(&self) -> BitPlane<N> {
        let [rows, columns, bombs, color_bombs] = &self.specials;
        *rows | *columns | *bombs | *color_bombs
    }

    #[inline(always)]
    pub(super) fn unlocked_tiles(&self) -> BitPlane<N> {
        self.tiles() & !self.locks.nonzero()
    }

    /// The layers of blockers, locks and spreaders on these cells.
    #[inline(always)]
    pub(super) fn obstacle_layers_on(&self, cells: BitPlane<N>) -> u32 {
        self.blockers.total_on(cells)
            + self.locks.total_on(cells)
            + (self.spreaders & cells).count()
    }

    /// The cells that hold a tile, plain or special.
    #[inline(always)]
    pub(super) fn tiles(&self) -> BitPlane<N> {
        self.colors.nonzero() | self.special(Special::ColorBomb)
    }

    /// The cells that can hold a tile: all but the holes, the walls and the blockers.
    #[inline(always)]
    pub(super) fn open_cells(&self, masks: &ShapeMasks<N>) -> BitPlane<N> {
        masks.present & !self.blockers.nonzero()
    }

    /// The tiles that have the colour of the cell `distance` after them in reading order.
    #[inline(always)]
    pub(super) fn like_ahead(&self, distance: usize) -> BitPlane<N> {
        self.colors.nonzero() & !self.colors.differing_from(|plane| plane.ahead(distance))
    }

    /// Exchanges the tiles of two cells.
    #[inline(always)]
    pub(super) fn swap(&mut self, swap @ [first, second]: SwapCells) {
        let both = BitPlane::pair(swap);
        // Two bits are exchanged by flipping both if they differ. A mask saves a branch.
        let exchange = |plane: &mut BitPlane<N>| {
            let bits_differ = plane.contains(first) != plane.contains(second);
            let mask = u64::from(bits_differ).wrapping_neg();
            *plane ^= both & BitPlane { limbs: [mask; N] };
        };
        self.colors.planes.iter_mut().for_each(exchange);
        if (self.all_specials() & both).any() {
            self.specials.iter_mut().for_each(exchange);
        }
    }
}
