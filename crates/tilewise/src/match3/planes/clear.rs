//! The first step of a wave: tiles clear, layers are lost, and it is all counted.

use super::bit_plane::BitPlane;
use super::runs::Triples;
use super::specials::Blast;
use super::{BitBoard, PlaneEngine};
use crate::match3::Special;
use crate::match3::goal::GoalKind;

impl<const N: usize> PlaneEngine<N> {
    /// Clears the runs and the blast, and leaves their cells empty but for any new specials.
    ///
    /// `swapped` has the cells that the player moved, on the first wave. Waves count from 1. Only
    /// with `OBSTACLES` may the board have locks or spreaders.
    #[inline(always)]
    pub(super) fn clear<const OBSTACLES: bool>(
        &self,
        board: &mut BitBoard<N>,
        triples: Triples<N>,
        swapped: BitPlane<N>,
        mut blast: Blast<N>,
        wave_number: u32,
    ) {
        let width = self.masks.width;
        let points = &self.spec.points;
        let run_cells = triples.run_cells(width);
        let in_runs = run_cells.all();
        let clearable = if OBSTACLES { board.unlocked_tiles() } else { board.tiles() };
        if ((in_runs | blast.cells) & board.all_specials()).any() {
            self.set_off_specials(board, in_runs, &mut blast);
            for special in Special::ALL {
                let set_off = (in_runs | blast.cells) & clearable & board.special(special);
                board.counts.add(GoalKind::of_special(special), set_off.count().into());
            }
        }
        let cleared = (in_runs | blast.cells) & clearable;

        let tiles = u64::from(cleared.count());
        let mut score = tiles * u64::from(points.tile);
        board.counts.add(GoalKind::Tiles, tiles);
        for &color in self.spec.goals.colors() {
            let of_color = cleared & board.colors.equal_to(color);
            board.counts.add(GoalKind::Color(color), of_color.count().into());
        }

        if self.has_layers {
            let jelly = u64::from(board.jelly.decrement(cleared));
            let hit = self.masks.with_4_neighbours(in_runs) | blast.cells;
            let blockers = u64::from(board.blockers.decrement(hit));
            board.counts.add(GoalKind::Jelly, jelly);
            board.counts.add(GoalKind::Blockers, blockers);
            score += jelly * u64::from(points.jelly) + blockers * u64::from(points.blocker);
            if OBSTACLES {
                score += u64::from((board.spreaders & hit).count()) * u64::from(points.blocker);
                board.spreaders &= !hit;
            }
        }

        for plane in &mut board.specials {
            *plane &= !cleared;
        }
        let mut new_specials = BitPlane::EMPTY;
        if self.makes_specials {
            let beyond_three =
                triples.fours_across() | triples.fours_down(width) | run_cells.crossings();
            if beyond_three.any() {
                new_specials = self.make_specials(board, triples, beyond_three, swapped);
                score += u64::from(new_specials.count()) * u64::from(points.special);
            }
        }

        // A tile is locked for the whole of the wave in which it is freed, so this comes last.
        if OBSTACLES {
            let locks = u64::from(board.locks.decrement(in_runs | blast.cells));
            board.counts.add(GoalKind::Locks, locks);
            score += locks * u64::from(points.blocker);
        }

        // A new special keeps the colour of its run, unless it is a colour bomb.
        board.colors.retain((!cleared | new_specials) & !board.special(Special::ColorBomb));
        board.counts.add(GoalKind::Score, score * points.cascade.multiplier(wave_number));
    }
}
