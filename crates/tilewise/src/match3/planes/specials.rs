//! Specials: which runs make them, and what they clear, alone or as a swapped pair.

use super::bit_plane::BitPlane;
use super::runs::Triples;
use super::{BitBoard, PlaneEngine, SwapCells};
use crate::match3::Special::{self, Bomb, ColorBomb, Column, Row};
use crate::match3::level::{LineDirection, SpecialPlacement};

/// What specials do in one wave.
pub(super) struct Blast<const N: usize> {
    /// The cells that they hit.
    pub cells: BitPlane<N>,
    /// The specials that have had their effect, and must not go off again.
    spent: BitPlane<N>,
}

impl<const N: usize> Blast<N> {
    pub const NONE: Self = Self { cells: BitPlane::EMPTY, spent: BitPlane::EMPTY };
}

impl<const N: usize> PlaneEngine<N> {
    /// Gives each group of runs that has one of the `candidates` the special that it earns, if any.
    /// Returns the cells of the new specials.
    pub(super) fn make_specials(
        &self,
        board: &mut BitBoard<N>,
        triples: Triples<N>,
        mut candidates: BitPlane<N>,
        swapped: BitPlane<N>,
    ) -> BitPlane<N> {
        let width = self.masks.width;
        let all_crossings = triples.run_cells(width).crossings();
        let mut new_specials = BitPlane::EMPTY;
        while let Some(candidate) = candidates.first() {
            let group = triples.group_of(candidate, width);
            candidates &= !group;
            let crossings = group & all_crossings;
            if let Some(special) = self.special_earned(group, crossings, triples) {
                let unlocked = group & !board.locks.nonzero();
                let cell = self
                    .cell_for_special(unlocked, crossings & unlocked, swapped)
                    .unwrap_or(candidate);
                board.specials[special.index()] |= BitPlane::single(cell);
                new_specials |= BitPlane::single(cell);
            }
        }
        new_specials
    }

    /// The strongest special that a group of runs earns and the level allows.
    #[inline(always)]
    fn special_earned(
        &self,
        group: BitPlane<N>,
        crossings: BitPlane<N>,
        triples: Triples<N>,
    ) -> Option<Special> {
        let width = self.masks.width;
        let allowed = self.spec.allowed_specials;
        let fours = triples.fours_across() | triples.fours_down(width);
        if allowed.color_bombs && (group & triples.fives(width)).any() {
            Some(ColorBomb)
        } else if allowed.bombs && crossings.any() {
            Some(Bomb)
        } else if allowed.lines && (group & fours).any() {
            let run_is_across = (group & triples.fours_across()).any();
            let clears_row = match self.spec.rules.line_clears {
                LineDirection::Along => run_is_across,
                LineDirection::Across => !run_is_across,
            };
            Some(if clears_row { Row } else { Column })
        } else {
            None
        }
    }

    /// Where a group's special appears: on a swapped cell, else a crossing, else in the middle.
    #[inline(always)]
    fn cell_for_special(
        &self,
        group: BitPlane<N>,
        crossings: BitPlane<N>,
        swapped: BitPlane<N>,
    ) -> Option<usize> {
        let swapped_cell = match self.spec.rules.special_at {
            SpecialPlacement::Moved => (group & swapped).first(),
            SpecialPlacement::Middle => None,
        };
        let middle = || group.cells().nth((group.count() as usize).saturating_sub(1) / 2);
        swapped_cell.or(crossings.first()).or_else(middle)
    }

    /// Sets off every unlocked special in the runs or in the blast, then those that these hit, and so on.
    pub(super) fn set_off_specials(
        &self,
        board: &BitBoard<N>,
        in_runs: BitPlane<N>,
        blast: &mut Blast<N>,
    ) {
        let unlocked_specials = board.all_specials() & !board.locks.nonzero();
        loop {
            let going_off = (in_runs | blast.cells) & unlocked_specials & !blast.spent;
            if !going_off.any() {
                return;
            }
            blast.spent |= going_off;
            blast.cells |= self.masks.rows_of(going_off & board.special(Row))
                | self.masks.columns_of(going_off & board.special(Column))
                | self.masks.with_8_neighbours(going_off & board.special(Bomb));
            if (going_off & board.special(ColorBomb)).any() {
                blast.cells |= self.tiles_of_commonest_color(board);
            }
        }
    }

    #[inline(always)]
    fn tiles_of_commonest_color(&self, board: &BitBoard<N>) -> BitPlane<N> {
        // A tie goes to the earliest colour, and `max_by_key` takes the last that it is given.
        let colors = (1..=self.spec.colors() as u8).rev();
        let tiles_by_color = colors.map(|color| board.colors.equal_to(color));
        tiles_by_color.max_by_key(|tiles| tiles.count()).unwrap_or(BitPlane::EMPTY)
    }

    /// Sets `blast` to the effect of a swap of two specials, or of a colour bomb and any tile. It
    /// centres on the swap's second cell. Any other swap has no such effect.
    pub(super) fn combine_specials(
        &self,
        board: &mut BitBoard<N>,
        swap: SwapCells,
        blast: &mut Blast<N>,
    ) {
        let masks = &self.masks;
        let both = BitPlane::pair(swap);
        let centre = BitPlane::single(swap[1]);
        let cross = masks.rows_of(centre) | masks.columns_of(centre);
        let first = board.square(swap[0]);
        let second = board.square(swap[1]);
        let mut spent = both;
        let hit = match (first.special, second.special) {
            (Some(ColorBomb), Some(ColorBomb)) => masks.all,
            (Some(ColorBomb), partner) | (partner, Some(ColorBomb)) => {
                // The colour bomb's own colour is 0, so this is its partner's.
                let same_color = board.colors.equal_to(first.color | second.color);
                if let Some(special) = partner {
                    let plain = same_color & !board.all_specials() & !board.locks.nonzero();
                    board.specials[special.index()] |= plain;
                }
                // The partner is yet to go off, along with its copies.
                spent &= !same_color;
                same_color
            }
            (Some(Bomb), Some(Bomb)) => masks.with_8_neighbours(masks.with_8_neighbours(centre)),
            (Some(Bomb), Some(_)) | (Some(_), Some(Bomb)) => masks.with_8_neighbours(cross),
            (Some(_), Some(_)) => cross,
            (None, _) | (_, None) => return,
        };
        *blast = Blast { cells: hit | both, spent };
    }
}
