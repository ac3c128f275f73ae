//! Gravity: tiles fall straight down into empty cells, past holes and blockers.

use super::BitBoard;
use super::bit_plane::BitPlane;
use super::masks::ShapeMasks;

impl<const N: usize> BitBoard<N> {
    /// Lets the tiles fall as far as they can, and returns the open cells that are left empty.
    #[inline(always)]
    pub(super) fn apply_gravity(&mut self, masks: &ShapeMasks<N>) -> BitPlane<N> {
        let open = self.open_cells(masks);
        let has_specials = self.all_specials().any();
        let mut empty = open & !self.tiles();
        loop {
            // All the tiles above an empty cell drop at once, so each of them finds room.
            let falling = open & !empty & masks.with_cells_above(empty);
            if !falling.any() {
                return empty;
            }
            let landed =
                drop_to_next_open_cell(&mut self.colors.planes, falling, open, masks.width);
            empty = (empty | falling) & !landed;
            if has_specials {
                drop_to_next_open_cell(&mut self.specials, falling, open, masks.width);
            }
        }
    }
}

/// On each plane, moves the bits of the `falling` cells to the next `open` cell below.
/// Returns the cells on which they land.
#[inline]
pub(super) fn drop_to_next_open_cell<const N: usize, const PLANES: usize>(
    planes: &mut [BitPlane<N>; PLANES],
    falling: BitPlane<N>,
    open: BitPlane<N>,
    width: usize,
) -> BitPlane<N> {
    let mut lifted = *planes;
    for (plane, bits) in planes.iter_mut().zip(&mut lifted) {
        *bits &= falling;
        *plane ^= *bits;
    }
    // Each turn goes down a row. Only a tile that is passing a hole or a blocker needs another.
    let mut in_the_air = falling;
    let mut visited = BitPlane::EMPTY;
    while in_the_air.any() {
        let reached = in_the_air.behind(width);
        visited |= reached;
        in_the_air = reached & !open;
        for (plane, bits) in planes.iter_mut().zip(&mut lifted) {
            let one_row_down = bits.behind(width);
            *plane |= one_row_down & open;
            *bits = one_row_down & in_the_air;
        }
    }
    visited & open
}
