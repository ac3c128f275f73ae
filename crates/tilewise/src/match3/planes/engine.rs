//! A level compiled to planes, and the course of one move.

use super::appraisal::Appraiser;
use super::bit_plane::BitPlane;
use super::masks::ShapeMasks;
use super::specials::Blast;
use super::{BitBoard, LegalSwaps, SwapCells};
use crate::match3::chance::{ColorSampler, GameRng};
use crate::match3::goal::GoalKind;
use crate::match3::level::LevelSpec;
use crate::match3::{MAX_WAVES, Square};
use crate::simd::Kernel;

/// Plays one level's rules on boards of `N` limbs a plane. It holds nothing of a single game.
#[derive(Debug)]
pub(in crate::match3) struct PlaneEngine<const N: usize> {
    pub spec: LevelSpec,
    pub(super) masks: ShapeMasks<N>,
    /// The first board, before its random tiles are dealt.
    pub(super) layout: BitBoard<N>,
    pub color_sampler: ColorSampler,
    pub(super) appraiser: Appraiser<N>,
    /// For code that is not inlined into a playtest, and so must find the CPU's instructions itself.
    pub kernel: Kernel,
    // These let a wave skip the work for what the level does not have.
    pub(super) makes_specials: bool,
    /// Whether there is jelly, a blocker, a lock or a spreader.
    pub(super) has_layers: bool,
    pub has_obstacles: bool,
}

impl<const N: usize> PlaneEngine<N> {
    pub fn new(spec: LevelSpec) -> Self {
        let layout = BitBoard::new(&spec.layout);
        let masks = ShapeMasks::new(&spec);
        Self {
            appraiser: Appraiser::new(&spec, &masks),
            // A playtest reports a bad choice of kernel. A lone game needs none.
            kernel: Kernel::chosen().unwrap_or(Kernel::Portable),
            has_obstacles: spec.has_obstacles(),
            color_sampler: ColorSampler::new(&spec.weights),
            makes_specials: spec.allowed_specials.any(),
            has_layers: layout.jelly.nonzero().any() || layout.obstacle_layers_on(masks.all) > 0,
            masks,
            layout,
            spec,
        }
    }

    /// Plays a legal swap and its whole cascade. With no `rng`, no new tiles come in.
    ///
    /// Returns the number of waves, or `None` if the tiles do not come to rest.
    #[inline(always)]
    pub fn play(
        &self,
        board: &mut BitBoard<N>,
        swap: SwapCells,
        mut rng: Option<&mut GameRng>,
    ) -> Option<u32> {
        if self.has_obstacles {
            return self.play_among_obstacles(board, swap, rng);
        }
        let mut swapped = BitPlane::pair(swap);
        let mut blast = self.swap_tiles(board, swap);
        for wave_number in 1..=MAX_WAVES {
            let triples = board.triples(&self.masks);
            if !(triples.across | triples.down | blast.cells).any() {
                return Some(wave_number - 1);
            }
            self.clear::<false>(board, triples, swapped, blast, wave_number);
            let empty = board.apply_gravity(&self.masks);
            if let Some(rng) = &mut rng {
                board.refill(empty, &mut || self.random_color(rng));
            }
            // The swap bears on the first wave only.
            swapped = BitPlane::EMPTY;
            blast = Blast::NONE;
        }
        None
    }

    /// Exchanges two tiles, and returns their effect if they are a pair of specials.
    #[inline(always)]
    pub(super) fn swap_tiles(&self, board: &mut BitBoard<N>, swap: SwapCells) -> Blast<N> {
        board.swap(swap);
        let mut blast = Blast::NONE;
        if (board.all_specials() & BitPlane::pair(swap)).any() {
            self.combine_specials(board, swap, &mut blast);
        }
        blast
    }

    /// The cells that still hold something which a goal needs gone.
    pub fn leftovers(&self, board: &BitBoard<N>) -> impl Iterator<Item = usize> + use<N> {
        let mut cells = BitPlane::EMPTY;
        for (kind, needed) in self.spec.goals.needs() {
            cells |= match kind {
                _ if board.counts.get(kind) >= needed => BitPlane::EMPTY,
                GoalKind::Jelly => board.jelly.nonzero(),
                GoalKind::Blockers => board.blockers.nonzero(),
                GoalKind::Locks => board.locks.nonzero(),
                GoalKind::Spreaders => board.spreaders,
                GoalKind::Ingredients => board.ingredients,
                _ => BitPlane::EMPTY,
            };
        }
        cells.cells()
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
        let not_plain = board.all_specials()
            | board.blockers.nonzero()
            | board.jelly.nonzero()
            | board.locks.nonzero()
            | board.spreaders
            | board.ingredients;
        not_plain.cells().for_each(|cell| squares[cell] = Some(board.square(cell)));
        let holes_and_walls = self.masks.all & !self.masks.present;
        holes_and_walls.cells().for_each(|cell| squares[cell] = self.spec.layout[cell]);
        squares
    }
}
