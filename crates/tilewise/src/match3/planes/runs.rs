//! Finds the runs of a board. The module comment of [`planes`](super) has a drawing.

use super::BitBoard;
use super::bit_plane::BitPlane;
use super::masks::ShapeMasks;

/// The cells on which three tiles of one colour start. A run of four has two such cells.
#[derive(Clone, Copy)]
pub(super) struct Triples<const N: usize> {
    pub across: BitPlane<N>,
    pub down: BitPlane<N>,
}

/// The cells that lie in a run, by its direction.
#[derive(Clone, Copy)]
pub(super) struct RunCells<const N: usize> {
    across: BitPlane<N>,
    down: BitPlane<N>,
}

impl<const N: usize> BitBoard<N> {
    #[inline(always)]
    pub(super) fn triples(&self, masks: &ShapeMasks<N>) -> Triples<N> {
        let like_right = self.like_ahead(1) & masks.has_right;
        let like_below = self.like_ahead(masks.width);
        Triples {
            across: like_right & like_right.ahead(1),
            down: like_below & like_below.ahead(masks.width),
        }
    }
}

impl<const N: usize> Triples<N> {
    #[inline(always)]
    pub fn run_cells(self, width: usize) -> RunCells<N> {
        let spread = |starts: BitPlane<N>, stride| {
            let first_two = starts | starts.behind(stride);
            starts | first_two.behind(stride)
        };
        RunCells { across: spread(self.across, 1), down: spread(self.down, width) }
    }

    /// The cells on which four tiles of one colour start, in a row.
    #[inline(always)]
    pub fn fours_across(self) -> BitPlane<N> {
        self.across & self.across.ahead(1)
    }

    /// The cells on which four tiles of one colour start, in a column.
    #[inline(always)]
    pub fn fours_down(self, width: usize) -> BitPlane<N> {
        self.down & self.down.ahead(width)
    }

    /// The cells on which five tiles of one colour start, in a row or a column.
    #[inline(always)]
    pub fn fives(self, width: usize) -> BitPlane<N> {
        let across = self.fours_across();
        let down = self.fours_down(width);
        (across & across.ahead(1)) | (down & down.ahead(width))
    }

    /// The *group* of a cell that is in a run: that run, the runs that cross it, and so on.
    #[inline(always)]
    pub fn group_of(self, cell: usize, width: usize) -> BitPlane<N> {
        let mut group = BitPlane::single(cell);
        loop {
            let before = group;
            for (starts, stride) in [(self.across, 1), (self.down, width)] {
                let joined_to_next = starts | starts.behind(stride);
                let forwards = (group & joined_to_next).behind(stride);
                let backwards = group.ahead(stride) & joined_to_next;
                group |= forwards | backwards;
            }
            if group == before {
                return group;
            }
        }
    }
}

impl<const N: usize> RunCells<N> {
    #[inline(always)]
    pub fn all(self) -> BitPlane<N> {
        self.across | self.down
    }

    /// The cells that are in a run across and in a run down.
    #[inline(always)]
    pub fn crossings(self) -> BitPlane<N> {
        self.across & self.down
    }
}
