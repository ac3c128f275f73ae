//! What lies on the cells: its runs, its legal swaps, and how it falls.

use super::frame::Frame;
use super::plane::{Numbers, Plane};
use crate::match3::design::Counts;
use crate::match3::{Special, Square};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::match3) struct Board<const N: usize> {
    pub(super) colors: Numbers<N>,
    /// A plane for each kind, in the order of [`Special::ALL`].
    pub(super) specials: [Plane<N>; 4],
    pub(super) blockers: Numbers<N>,
    pub(super) jelly: Numbers<N>,
    pub counts: Counts,
}

/// The cells on which three tiles of one colour begin.
#[derive(Clone, Copy)]
pub(super) struct Triples<const N: usize> {
    pub across: Plane<N>,
    pub down: Plane<N>,
}

impl<const N: usize> Triples<N> {
    /// The cells in runs across, and in runs down.
    #[inline(always)]
    pub fn runs(self, frame: &Frame<N>) -> [Plane<N>; 2] {
        let spread = |first: Plane<N>, by| first | (first | first.behind(by)).behind(by);
        [spread(self.across, 1), spread(self.down, frame.width)]
    }
}

/// The cells that may be swapped with the cell to their right, and with the cell below.
#[derive(Debug, Clone, Copy)]
pub(in crate::match3) struct Swaps<const N: usize> {
    across: Plane<N>,
    down: Plane<N>,
    width: usize,
}

impl<const N: usize> Swaps<N> {
    #[inline(always)]
    pub fn any(&self) -> bool {
        (self.across | self.down).any()
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.across.count() + self.down.count()
    }

    /// Those across, and then those down.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = [usize; 2]> + use<N> {
        let width = self.width;
        self.across
            .cells()
            .map(|a| [a, a + 1])
            .chain(self.down.cells().map(move |a| [a, a + width]))
    }

    /// The same as `iter().nth(place)`, a word at a time.
    #[inline(always)]
    pub fn nth(&self, mut place: u32) -> [usize; 2] {
        let (mut bits, mut first, mut step) = (0, 0, 0);
        for (plane, by) in [(&self.across, 1), (&self.down, self.width)] {
            for (word, &candidate) in plane.0.iter().enumerate() {
                let (count, open) = (candidate.count_ones(), bits == 0);
                let here = open & (place < count);
                (bits, first, step) =
                    if here { (candidate, 64 * word, by) } else { (bits, first, step) };
                place -= if open & !here { count } else { 0 };
            }
        }
        (0..place).for_each(|_| bits &= bits - 1);
        let cell = first + bits.trailing_zeros() as usize;
        [cell, cell + step]
    }

    /// Whether this is one of them, in either order. Both cells are on the board.
    pub fn has(&self, [a, b]: [usize; 2]) -> bool {
        let (first, step) = (a.min(b), a.abs_diff(b));
        step == 1 && self.across.has(first) || step == self.width && self.down.has(first)
    }
}

impl<const N: usize> Board<N> {
    pub fn new(squares: &[Option<Square>]) -> Self {
        let (none, specials) = (Numbers::NONE, [Plane::NONE; 4]);
        let counts = Counts::default();
        let mut board = Self { colors: none, specials, blockers: none, jelly: none, counts };
        for (cell, square) in squares.iter().map(|square| square.unwrap_or_default()).enumerate() {
            board.put(cell, square);
            board.blockers.set(cell, square.blocker);
            board.jelly.set(cell, square.jelly);
        }
        board
    }

    #[inline]
    pub fn square(&self, cell: usize) -> Square {
        let is_here = |&special: &Special| self.special(special).has(cell);
        Square {
            color: self.colors.get(cell),
            special: Special::ALL.into_iter().find(is_here),
            blocker: self.blockers.get(cell),
            jelly: self.jelly.get(cell),
        }
    }

    /// Lays the square's tile on `cell`.
    pub fn put(&mut self, cell: usize, square: Square) {
        self.colors.set(cell, square.color);
        for (plane, special) in self.specials.iter_mut().zip(Special::ALL) {
            plane.set(cell, square.special == Some(special));
        }
    }

    #[inline(always)]
    pub(super) fn special(&self, special: Special) -> Plane<N> {
        self.specials[special as usize - 1]
    }

    #[inline(always)]
    pub(super) fn any_special(&self) -> Plane<N> {
        self.specials[0] | self.specials[1] | self.specials[2] | self.specials[3]
    }

    pub fn special_count(&self) -> u32 {
        self.any_special().count()
    }

    #[inline(always)]
    pub(super) fn tiles(&self) -> Plane<N> {
        self.colors.nonzero() | self.special(Special::ColorBomb)
    }

    #[inline(always)]
    pub(super) fn swap(&mut self, [a, b]: [usize; 2]) {
        let both = Plane::of(a) | Plane::of(b);
        let exchange = |plane: &mut Plane<N>| {
            let differ = u64::from(plane.has(a) != plane.has(b)).wrapping_neg();
            *plane ^= both & Plane([differ; N]);
        };
        self.colors.0.iter_mut().for_each(exchange);
        if (self.any_special() & both).any() {
            self.specials.iter_mut().for_each(exchange);
        }
    }

    /// The tiles whose colour is also that of the cell `by` further on.
    #[inline(always)]
    fn alike(&self, by: usize) -> Plane<N> {
        self.colors.nonzero() & !self.colors.differing(|plane| plane.ahead(by))
    }

    #[inline(always)]
    pub(super) fn triples(&self, frame: &Frame<N>) -> Triples<N> {
        let (right, below) = (self.alike(1) & frame.has_right, self.alike(frame.width));
        Triples { across: right & right.ahead(1), down: below & below.ahead(frame.width) }
    }

    /// The legal swaps of a board that has no run.
    #[inline(always)]
    pub(super) fn swaps(&self, frame: &Frame<N>) -> Swaps<N> {
        let width = frame.width;
        let (right, below) = (self.alike(1) & frame.has_right, self.alike(width));
        let falling = self.alike(width + 1) & frame.has_right;
        let rising = self.alike(width - 1) & frame.has_left;
        let two_below = !self.colors.differing(|plane| plane.ahead(width).ahead(width));
        // For each cell, whether two of its four neighbours are alike…
        let (nw, ne) = (rising.behind(width), falling.behind(width));
        let (sw, se) = (falling.behind(1), rising.ahead(1));
        let we = (self.alike(2) & frame.has_two_right).behind(1);
        let ns = (self.colors.nonzero() & two_below).behind(width);
        // …and whether a neighbour is like the tile beyond it.
        let (nn, ss) = (below.behind(width).behind(width), below.ahead(width));
        let (ww, ee) = (right.behind(2), right.ahead(1));
        let from_west = we & ee | nw & (nn | sw) | sw & ss;
        let from_east = we & ww | ne & (nn | se) | se & ss;
        let from_north = ns & ss | nw & (ww | ne) | ne & ee;
        let from_south = ns & nn | sw & (ww | se) | se & ee;

        let (tiles, specials) = (self.tiles(), self.any_special());
        let wild = self.special(Special::ColorBomb);
        let legal = |by, forwards: Plane<N>, back: Plane<N>| {
            let pairs = specials & specials.ahead(by) | wild | wild.ahead(by);
            (forwards.ahead(by) | back | pairs) & tiles & tiles.ahead(by)
        };
        Swaps {
            across: legal(1, from_west, from_east) & frame.has_right,
            down: legal(width, from_north, from_south),
            width,
        }
    }

    /// Lets the tiles fall, past holes and blockers, and returns the cells that are left empty.
    #[inline(always)]
    pub(super) fn fall(&mut self, frame: &Frame<N>) -> Plane<N> {
        let open = frame.present & !self.blockers.nonzero();
        let has_specials = self.any_special().any();
        loop {
            // All the tiles above a gap drop by one open cell at once, so each finds room.
            let tiles = self.tiles();
            let falling = tiles & frame.upwards(open & !tiles);
            if !falling.any() {
                return open & !tiles;
            }
            let drop = |planes: &mut [Plane<N>; 4]| {
                let (mut carried, mut left) = (*planes, falling);
                for (plane, carried) in planes.iter_mut().zip(&mut carried) {
                    *carried &= falling;
                    *plane ^= *carried;
                }
                while left.any() {
                    left = left.behind(frame.width) & !open;
                    for (plane, carried) in planes.iter_mut().zip(&mut carried) {
                        let lower = carried.behind(frame.width);
                        *plane |= lower & open;
                        *carried = lower & left;
                    }
                }
            };
            drop(&mut self.colors.0);
            if has_specials {
                drop(&mut self.specials);
            }
        }
    }

    /// Gives each of the `empty` cells, in reading order, the next colour of `supply`.
    #[inline(always)]
    pub(super) fn fill(&mut self, empty: Plane<N>, supply: &mut impl FnMut() -> u8) {
        for word in 0..N {
            let (mut rest, mut bits) = (empty.0[word], [0; 4]);
            while rest != 0 {
                let (cell, color) = (rest & rest.wrapping_neg(), u64::from(supply()));
                (0..4).for_each(|bit| bits[bit] |= cell & (color >> bit & 1).wrapping_neg());
                rest ^= cell;
            }
            (0..4).for_each(|bit| self.colors.0[bit].0[word] |= bits[bit]);
        }
    }
}
