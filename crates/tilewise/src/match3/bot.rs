//! Players for playtests. A bot sees the board, but never the generator of the tiles to come.

use rand::RngExt;

use super::chance::GameRng;
use super::planes::{BitBoard, LegalSwaps, PlaneEngine, SwapCells};
use crate::names::parse_by_name;

/// The swaps that the search bot looks into.
const SEARCH_CANDIDATES: usize = 6;
/// The random refills that the search bot tries for each of them.
const SEARCH_SAMPLES: usize = 4;
/// The search bot adds this share of its first move's value, as there may be no second move.
const FIRST_MOVE_WEIGHT: f64 = 0.25;

/// Swaps of equal value are told apart by a random amount below this.
const TIE_BREAK_VALUE: f64 = 1e-7;

/// A way to pick moves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Bot {
    /// Any legal swap.
    Random,
    /// The swap that does most for the goals, and against what is in their way, with the tiles that
    /// are in sight.
    #[default]
    Greedy,
    /// The best of the greedy bot's favourites, over sampled refills and the move after.
    Search,
}

parse_by_name!(Bot, "bot");

impl Bot {
    /// One of the board's legal swaps, of which there must be one.
    #[inline(always)]
    pub(super) fn choose_swap<const N: usize>(
        self,
        engine: &PlaneEngine<N>,
        board: &BitBoard<N>,
        legal_swaps: &LegalSwaps<N>,
        rng: &mut GameRng,
    ) -> SwapCells {
        match self {
            Self::Random => legal_swaps.nth(rng.random_range(0..legal_swaps.count())),
            Self::Greedy => {
                let [best] = greedy_swaps(engine, board, rng);
                best.swap
            }
            Self::Search => search_swap(engine, board, rng),
        }
    }
}

/// A bot that makes only a share of its own moves, and plays at random otherwise.
#[derive(Debug, Clone, Copy)]
pub(super) struct Player {
    pub bot: Bot,
    /// That share, from 0 to 1.
    pub skill: f64,
}

impl Player {
    /// Who makes the next move. At a skill of 0 or 1 nothing is drawn, so the games are a bot's own.
    #[inline(always)]
    pub fn next_bot(self, rng: &mut GameRng) -> Bot {
        let is_skilful =
            self.skill == 1.0 || (self.skill > 0.0 && rng.random::<f64>() < self.skill);
        if is_skilful { self.bot } else { Bot::Random }
    }
}

impl From<Bot> for Player {
    fn from(bot: Bot) -> Self {
        Self { bot, skill: 1.0 }
    }
}

#[derive(Clone, Copy)]
struct ValuedSwap {
    value: f64,
    swap: SwapCells,
}

impl ValuedSwap {
    /// Stands for no swap. Every real swap has a higher value.
    const NONE: Self = Self { value: f64::NEG_INFINITY, swap: [0; 2] };

    fn is_none(&self) -> bool {
        self.value == f64::NEG_INFINITY
    }
}

/// The value of the board after a swap and its cascade, if no new tiles came in.
#[inline(never)]
fn value_without_refill<const N: usize>(
    engine: &PlaneEngine<N>,
    board: &BitBoard<N>,
    swap: SwapCells,
) -> f64 {
    engine.kernel.run_scalar(
        #[inline(always)]
        || {
            let mut after = *board;
            engine.play(&mut after, swap, None);
            engine.value(&after)
        },
    )
}

/// The `K` swaps of most value with no refill, the best first, padded with [`ValuedSwap::NONE`].
fn greedy_swaps<const N: usize, const K: usize>(
    engine: &PlaneEngine<N>,
    board: &BitBoard<N>,
    rng: &mut GameRng,
) -> [ValuedSwap; K] {
    let mut best = [ValuedSwap::NONE; K];
    engine.legal_swaps(board).iter().for_each(|swap| {
        let value =
            value_without_refill(engine, board, swap) + TIE_BREAK_VALUE * rng.random::<f64>();
        // An insertion sort: each swap that is displaced moves on down the list.
        let mut unplaced = ValuedSwap { value, swap };
        for placed in &mut best {
            if unplaced.value > placed.value {
                std::mem::swap(placed, &mut unplaced);
            }
        }
    });
    best
}

/// Of the best greedy swaps, the one that does best over random refills and a second move.
fn search_swap<const N: usize>(
    engine: &PlaneEngine<N>,
    board: &BitBoard<N>,
    rng: &mut GameRng,
) -> SwapCells {
    let mut best = ValuedSwap::NONE;
    for candidate in greedy_swaps::<N, SEARCH_CANDIDATES>(engine, board, rng) {
        if candidate.is_none() {
            break;
        }
        let mut total = 0.0;
        for _ in 0..SEARCH_SAMPLES {
            let mut after = *board;
            engine.play(&mut after, candidate.swap, Some(rng));
            let first_value = engine.value(&after);
            let [second_move] = greedy_swaps(engine, &after, rng);
            total += FIRST_MOVE_WEIGHT * first_value + first_value.max(second_move.value);
        }
        if total > best.value {
            best = ValuedSwap { value: total, swap: candidate.swap };
        }
    }
    best.swap
}
