//! A move on a level that has locks, walls, spreaders, ingredients, or a gravity that stops tiles.
//!
//! It has a loop of its own, so that other levels pay nothing for these.

use super::bit_plane::BitPlane;
use super::gravity::drop_to_next_open_cell;
use super::specials::Blast;
use super::{BitBoard, PlaneEngine, SwapCells};
use crate::match3::MAX_WAVES;
use crate::match3::chance::{GameRng, random_rank};
use crate::match3::goal::GoalKind;
use crate::match3::level::Gravity;

impl<const N: usize> PlaneEngine<N> {
    /// As [`play`](Self::play). With no `rng`, nothing enters, and a spreader takes its first choice.
    #[inline(never)]
    pub(super) fn play_among_obstacles(
        &self,
        board: &mut BitBoard<N>,
        swap: SwapCells,
        mut rng: Option<&mut GameRng>,
    ) -> Option<u32> {
        self.kernel.run_scalar(
            #[inline(always)]
            || {
                let mut swapped = BitPlane::pair(swap);
                if (board.ingredients & swapped).any() {
                    board.ingredients ^= swapped;
                }
                let mut blast = self.swap_tiles(board, swap);
                let spreaders_before = board.spreaders;
                for wave_number in 1..=MAX_WAVES {
                    let triples = board.triples(&self.masks);
                    let leaving = board.ingredients & self.masks.feet;
                    if !(triples.across | triples.down | blast.cells | leaving).any() {
                        if spreaders_before.any() {
                            self.end_move_of_spreaders(board, spreaders_before, rng);
                        }
                        return Some(wave_number - 1);
                    }
                    self.clear::<true>(board, triples, swapped, blast, wave_number);
                    board.ingredients ^= leaving;
                    board.counts.add(GoalKind::Ingredients, leaving.count().into());
                    self.settle(board, rng.as_deref_mut());
                    swapped = BitPlane::EMPTY;
                    blast = Blast::NONE;
                }
                None
            },
        )
    }

    /// Grows a spreader if the move removed none, and counts them.
    #[inline(always)]
    fn end_move_of_spreaders(
        &self,
        board: &mut BitBoard<N>,
        before: BitPlane<N>,
        rng: Option<&mut GameRng>,
    ) {
        let choices = self.masks.with_4_neighbours(board.spreaders) & board.unlocked_tiles();
        if board.spreaders == before && choices.any() {
            let rank = rng.map_or(0, |rng| random_rank(choices.count(), rng));
            let cell = choices.nth(rank);
            board.colors.retain(!cell);
            for plane in &mut board.specials {
                *plane &= !cell;
            }
            board.spreaders |= cell;
        }
        let gone = self.spec.first_spreaders.saturating_sub(board.spreaders.count().into());
        board.counts.set(GoalKind::Spreaders, gone);
    }

    /// Lets pieces fall, enter and slide until the board is at rest.
    #[inline(always)]
    fn settle(&self, board: &mut BitBoard<N>, mut rng: Option<&mut GameRng>) {
        let masks = &self.masks;
        let fixed =
            masks.walls | board.blockers.nonzero() | board.spreaders | board.locks.nonzero();
        let open = masks.present & !fixed;
        let holders = if self.spec.gravity == Gravity::Through { BitPlane::EMPTY } else { fixed };
        let covered = masks.with_cells_below(holders);
        let mut empty = open & !board.tiles() & !board.ingredients;
        loop {
            loop {
                let falling = open & !empty & masks.with_cells_above_until(empty, holders);
                if !falling.any() {
                    break;
                }
                empty = (empty | falling) & !board.drop_pieces(falling, open, masks.width);
            }
            if let Some(rng) = &mut rng
                && (empty & !covered).any()
            {
                self.refill_from_top(board, empty & !covered, rng);
                empty &= covered;
            }
            if self.spec.gravity != Gravity::Slide {
                return;
            }
            let changed = self.slide(board, open & !empty, empty & covered);
            if !changed.any() {
                return;
            }
            empty ^= changed;
        }
    }

    #[inline(always)]
    fn refill_from_top(&self, board: &mut BitBoard<N>, mut empty: BitPlane<N>, rng: &mut GameRng) {
        let collected = board.counts.get(GoalKind::Ingredients);
        if self.spec.is_ingredient_due(board.ingredients.count().into(), collected) {
            let tops = empty & !self.masks.with_cells_below(empty.behind(self.masks.width));
            let entrances = tops & self.masks.ways_out;
            if entrances.any() {
                let cell = entrances.nth(random_rank(entrances.count(), rng));
                board.ingredients |= cell;
                empty ^= cell;
            }
        }
        board.refill(empty, &mut || self.random_color(rng));
    }

    /// Slides `pieces` one step down into `targets`: first to the right, and then to the left.
    /// Returns the cells that were left, with those that were filled.
    #[inline(always)]
    fn slide(
        &self,
        board: &mut BitBoard<N>,
        pieces: BitPlane<N>,
        targets: BitPlane<N>,
    ) -> BitPlane<N> {
        let masks = &self.masks;
        let rightwards = pieces & masks.has_right & targets.ahead(masks.width + 1);
        let filled_from_left = rightwards.behind(masks.width + 1);
        let other_targets = targets & !filled_from_left;
        let leftwards =
            pieces & !rightwards & masks.has_left & other_targets.ahead(masks.width - 1);
        let sliding = rightwards | leftwards;
        if !sliding.any() {
            return BitPlane::EMPTY;
        }
        let slide_bits = |plane: &mut BitPlane<N>| {
            let arrivals = (*plane & rightwards).behind(masks.width + 1)
                | (*plane & leftwards).behind(masks.width - 1);
            *plane = (*plane & !sliding) | arrivals;
        };
        board.colors.planes.iter_mut().for_each(slide_bits);
        if ((board.all_specials() | board.ingredients) & sliding).any() {
            board.specials.iter_mut().for_each(slide_bits);
            slide_bits(&mut board.ingredients);
        }
        sliding | filled_from_left | leftwards.behind(masks.width - 1)
    }
}

impl<const N: usize> BitBoard<N> {
    /// Moves the `falling` pieces to the next `open` cell below, and returns where they land.
    #[inline(always)]
    fn drop_pieces(
        &mut self,
        falling: BitPlane<N>,
        open: BitPlane<N>,
        width: usize,
    ) -> BitPlane<N> {
        if (self.all_specials() & falling).any() {
            drop_to_next_open_cell(&mut self.specials, falling, open, width);
        }
        if (self.ingredients & falling).any() {
            drop_to_next_open_cell(
                std::array::from_mut(&mut self.ingredients),
                falling,
                open,
                width,
            );
        }
        drop_to_next_open_cell(&mut self.colors.planes, falling, open, width)
    }
}
