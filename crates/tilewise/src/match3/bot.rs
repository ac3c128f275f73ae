//! Players for playtests. A bot is given the board and dice of its own, never the tiles' dice.

use rand::RngExt;

use super::design::TILES;
use super::planes::{Board, Dice, Referee, Swaps};
use crate::names::parse_by_name;

/// The swaps that the search looks into, and the refills that it tries for each.
const CANDIDATES: usize = 6;
const SAMPLES: usize = 4;

/// A way to pick moves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Bot {
    /// Any legal swap.
    Random,
    /// The swap that does most for the goals with the tiles that are in sight.
    #[default]
    Greedy,
    /// The best of the greedy bot's favourites, over sampled refills and the move after.
    Search,
}

parse_by_name!(Bot, "bot");

impl Bot {
    #[inline(always)]
    pub(super) fn choose<const N: usize>(
        self,
        referee: &Referee<N>,
        board: &Board<N>,
        swaps: &Swaps<N>,
        dice: &mut Dice,
    ) -> [usize; 2] {
        match self {
            Self::Random => swaps.nth(dice.random_range(0..swaps.count())),
            Self::Greedy => favourites::<N, 1>(referee, board, dice)[0].1,
            Self::Search => search(referee, board, dice),
        }
    }
}

/// Progress on the goals comes first. Specials in hand and tiles cleared settle ties.
fn worth<const N: usize>(referee: &Referee<N>, board: &Board<N>) -> f64 {
    let specials = if referee.is_won(board) { 1e4 } else { f64::from(board.special_count()) };
    referee.design.progress(board.counts) + 1e-4 * specials + 1e-6 * board.counts[TILES] as f64
}

/// The `K` swaps that are worth most with no refill, the best first. Spare places are worth -1.
fn favourites<const N: usize, const K: usize>(
    referee: &Referee<N>,
    board: &Board<N>,
    dice: &mut Dice,
) -> [(f64, [usize; 2]); K] {
    let mut best = [(-1.0, [0; 2]); K];
    referee.swaps(board).iter().for_each(|swap| {
        let mut entry = (foresee(referee, board, swap) + 1e-7 * dice.random::<f64>(), swap);
        for place in &mut best {
            if entry.0 > place.0 {
                std::mem::swap(place, &mut entry);
            }
        }
    });
    best
}

#[inline(never)]
fn foresee<const N: usize>(referee: &Referee<N>, board: &Board<N>, swap: [usize; 2]) -> f64 {
    let mut after = *board;
    referee.play(&mut after, swap, || 0);
    worth(referee, &after)
}

fn search<const N: usize>(referee: &Referee<N>, board: &Board<N>, dice: &mut Dice) -> [usize; 2] {
    let mut best = (-1.0, [0; 2]);
    for (at_once, swap) in favourites::<N, CANDIDATES>(referee, board, dice) {
        let mut total = 0.0;
        for _ in (0..SAMPLES).take_while(|_| at_once >= 0.0) {
            let mut after = *board;
            referee.play(&mut after, swap, || referee.draw(dice));
            let now = worth(referee, &after);
            // The first move counts for a little more, as there may be no second.
            total += now / 4.0 + now.max(favourites::<N, 1>(referee, &after, dice)[0].0);
        }
        if at_once >= 0.0 && total > best.0 {
            best = (total, swap);
        }
    }
    best.1
}
