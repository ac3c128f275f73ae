//! The state of one game, and the one place where it is dealt, played on planes and shuffled.

use rand::SeedableRng;

use crate::error::refuse;
use crate::match3::Square;
use crate::match3::bot::Player;
use crate::match3::chance::GameRng;
use crate::match3::goal::Counts;
use crate::match3::planes::{BitBoard, LegalSwaps, PlaneEngine, SwapCells};
use crate::random::stream;
use crate::{Error, Result};

/// A game on planes of `N` limbs. A playtest uses it directly, and a `Game` behind a trait object.
#[derive(Clone)]
pub(in crate::match3) struct Position<const N: usize> {
    pub board: BitBoard<N>,
    /// Kept in step with the board.
    pub legal_swaps: LegalSwaps<N>,
    pub(super) generators: Generators,
}

/// The chance of one game.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(super) struct Generators {
    /// For the deal, refills, spreaders and shuffles.
    pub tiles: GameRng,
    /// A bot has a generator of its own, so that it neither foresees the tiles nor changes them.
    pub bot: GameRng,
}

impl Generators {
    /// Those of the game that follows from `seed` and its `number`.
    pub fn new(seed: u64, number: u64) -> Self {
        let mut seeds = stream(seed, number);
        Self { tiles: GameRng::from_rng(&mut seeds), bot: GameRng::from_rng(&mut seeds) }
    }
}

impl<const N: usize> Position<N> {
    /// The start of the game that follows from `seed` and its `number`.
    #[inline(always)]
    pub fn deal(engine: &PlaneEngine<N>, seed: u64, number: u64) -> Result<Self> {
        let mut generators = Generators::new(seed, number);
        let board = engine.deal(&mut generators.tiles)?;
        Ok(Self { legal_swaps: engine.legal_swaps(&board), board, generators })
    }

    pub(super) fn of_squares(
        engine: &PlaneEngine<N>,
        squares: &[Option<Square>],
        counts: Counts,
        generators: Generators,
    ) -> Self {
        let mut board = BitBoard::new(squares);
        board.counts = counts;
        Self { legal_swaps: engine.legal_swaps(&board), board, generators }
    }

    /// The board must have a legal swap.
    #[inline(always)]
    pub fn choose_swap(&mut self, engine: &PlaneEngine<N>, player: Player) -> SwapCells {
        let rng = &mut self.generators.bot;
        player.next_bot(rng).choose_swap(engine, &self.board, &self.legal_swaps, rng)
    }

    /// Plays a legal swap and its cascade, and returns the number of waves. It may leave the board dead.
    #[inline(always)]
    pub fn play(&mut self, engine: &PlaneEngine<N>, swap: SwapCells) -> Result<u32> {
        let waves = engine.play(&mut self.board, swap, Some(&mut self.generators.tiles));
        self.legal_swaps = engine.legal_swaps(&self.board);
        waves.ok_or_else(endless_cascade)
    }

    /// Shuffles a dead board. Returns false if no shuffle helps, so that the game is stuck.
    #[inline(always)]
    pub fn shuffle(&mut self, engine: &PlaneEngine<N>) -> Result<bool> {
        let is_playable = engine.shuffle(&mut self.board, &mut self.generators.tiles);
        // Without obstacles the board has all its tiles, so the fault is in the level's colours.
        if !is_playable && !engine.has_obstacles {
            refuse!("the board has no legal move, and no shuffle gives it one");
        }
        self.legal_swaps = engine.legal_swaps(&self.board);
        Ok(is_playable)
    }
}

pub(super) fn endless_cascade() -> Error {
    Error::input(
        "the level cannot come to rest: one move went on for 1,000 waves; give it more colours, or \
         more even weights",
    )
}
