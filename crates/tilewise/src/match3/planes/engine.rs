//! A level compiled to planes, and the course of one move.

use super::bit_plane::BitPlane;
use super::masks::ShapeMasks;
use super::refill::ColorSampler;
use super::specials::Blast;
use super::{BitBoard, GameRng, LegalSwaps, SwapCells};
use crate::match3::level::LevelSpec;
use crate::match3::{MAX_WAVES, Square};

/// Plays one level's rules on boards of `N` limbs a plane. It holds nothing of a single game.
#[derive(Debug)]
pub(in crate::match3) struct PlaneEngine<const N: usize> {
    pub spec: LevelSpec,
    pub(super) masks: ShapeMasks<N>,
    /// The first board, before its random tiles are dealt.
    pub(super) layout: BitBoard<N>,
    color_sampler: ColorSampler,
    // These let a wave skip the work for what the level does not have.
    pub(super) makes_specials: bool,
    /// Whether there is jelly or a blocker.
    pub(super) has_layers: bool,
}

impl<const N: usize> PlaneEngine<N> {
    pub fn new(spec: LevelSpec) -> Self {
        let layout = BitBoard::new(&spec.layout);
        Self {
            masks: ShapeMasks::new(spec.size, |cell| spec.layout[cell].is_some()),
            color_sampler: ColorSampler::new(&spec.weights),
            makes_specials: spec.allowed_specials.any(),
            has_layers: (layout.jelly.nonzero() | layout.blockers.nonzero()).any(),
            layout,
            spec,
        }
    }

    /// Plays a legal swap and its whole cascade. A cell for which `next_color` gives 0 stays empty.
    ///
    /// Returns the number of waves, or `None` if the tiles do not come to rest.
    #[inline(always)]
    pub fn play(
        &self,
        board: &mut BitBoard<N>,
        swap: SwapCells,
        mut next_color: impl FnMut() -> u8,
    ) -> Option<u32> {
        board.swap(swap);
        let mut swapped = BitPlane::pair(swap);
        let mut blast = Blast::NONE;
        if (board.all_specials() & swapped).any() {
            self.combine_specials(board, swap, &mut blast);
        }
        for wave_number in 1..=MAX_WAVES {
            let triples = board.triples(&self.masks);
            if !(triples.across | triples.down | blast.cells).any() {
                return Some(wave_number - 1);
            }
            self.clear(board, triples, swapped, blast, wave_number);
            let empty = board.apply_gravity(&self.masks);
            board.refill(empty, &mut next_color);
            // The swap bears on the first wave only.
            swapped = BitPlane::EMPTY;
            blast = Blast::NONE;
        }
        None
    }

    /// The legal swaps of a board that has no run.
    #[inline(always)]
    pub fn legal_swaps(&self, board: &BitBoard<N>) -> LegalSwaps<N> {
        // On the largest planes this is long code, and a copy for each caller is slow to build.
        if const { N > 3 } {
            self.legal_swaps_out_of_line(board)
        } else {
            LegalSwaps::of(board, &self.masks)
        }
    }

    #[inline(never)]
    fn legal_swaps_out_of_line(&self, board: &BitBoard<N>) -> LegalSwaps<N> {
        LegalSwaps::of(board, &self.masks)
    }

    /// A colour for a new tile, by the level's weights.
    #[inline(always)]
    pub fn random_color(&self, rng: &mut GameRng) -> u8 {
        self.color_sampler.sample(rng)
    }

    #[inline(always)]
    pub fn is_won(&self, board: &BitBoard<N>) -> bool {
        self.spec.goals.are_met(&board.counts)
    }

    /// What is on each cell, in reading order; `None` for a hole.
    pub fn squares(&self, board: &BitBoard<N>) -> Vec<Option<Square>> {
        // Most cells hold only a colour, so the other planes are read just where they have a bit.
        let plain = |cell| Some(Square { color: board.colors.get(cell), ..Square::default() });
        let mut squares: Vec<_> = (0..self.spec.size.cells()).map(plain).collect();
        let not_plain = board.all_specials() | board.blockers.nonzero() | board.jelly.nonzero();
        not_plain.cells().for_each(|cell| squares[cell] = Some(board.square(cell)));
        let holes = self.masks.all & !self.masks.present;
        holes.cells().for_each(|cell| squares[cell] = None);
        squares
    }
}
