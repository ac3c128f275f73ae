//! The first step of a wave: tiles clear, jelly and blockers lose a layer, and it is all counted.

use super::bit_plane::BitPlane;
use super::runs::Triples;
use super::specials::Blast;
use super::{BitBoard, PlaneEngine};
use crate::match3::Special;
use crate::match3::goal::WaveTotals;

impl<const N: usize> PlaneEngine<N> {
    /// Clears the runs and the blast, and leaves their cells empty but for any new specials.
    ///
    /// `swapped` has the cells that the player moved, on the first wave. Waves count from 1.
    #[inline(always)]
    pub(super) fn clear(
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
        if ((in_runs | blast.cells) & board.all_specials()).any() {
            self.set_off_specials(board, in_runs, &mut blast);
        }
        let cleared = (in_runs | blast.cells) & board.tiles();

        let mut totals = WaveTotals { tiles: cleared.count().into(), ..WaveTotals::default() };
        totals.score = totals.tiles * u64::from(points.tile);
        if self.has_jelly {
            totals.jelly = board.jelly.decrement(cleared).into();
            totals.score += totals.jelly * u64::from(points.jelly);
        }
        if self.has_blockers {
            let hit = self.masks.with_4_neighbours(in_runs) | blast.cells;
            totals.blockers = board.blockers.decrement(hit).into();
            totals.score += totals.blockers * u64::from(points.blocker);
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
                totals.score += u64::from(new_specials.count()) * u64::from(points.special);
            }
        }

        totals.score *= points.cascade.multiplier(wave_number);
        board.counts.add_wave(
            &self.spec.goals,
            totals,
            #[inline(always)]
            |color| (cleared & board.colors.equal_to(color)).count().into(),
        );

        // A new special keeps the colour of its run, unless it is a colour bomb.
        board.colors.retain((!cleared | new_specials) & !board.special(Special::ColorBomb));
    }
}
