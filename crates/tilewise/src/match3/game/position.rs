//! The state of one game, and the one place where it is dealt, played and shuffled.

use rand::SeedableRng;

use crate::error::refuse;
use crate::match3::planes::{BitBoard, GameRng, LegalSwaps, PlaneEngine, SwapCells};
use crate::match3::{Bot, Square};
use crate::random::stream;
use crate::{Error, Result};

/// A game on planes of `N` limbs. A playtest uses it directly, and a `Game` behind a trait object.
#[derive(Clone)]
pub(in crate::match3) struct Position<const N: usize> {
    pub board: BitBoard<N>,
    /// Kept in step with the board.
    pub legal_swaps: LegalSwaps<N>,
    /// For the deal, refills and shuffles.
    tile_rng: GameRng,
    /// A bot has a generator of its own, so that it neither foresees the tiles nor changes them.
    bot_rng: GameRng,
}

/// What [`Position::play`] did.
pub(in crate::match3) struct MoveOutcome {
    pub waves: u32,
    pub shuffled: bool,
}

impl<const N: usize> Position<N> {
    /// The start of the game that follows from `seed` and its `number`.
    #[inline(always)]
    pub fn deal(engine: &PlaneEngine<N>, seed: u64, number: u64) -> Result<Self> {
        let [mut tile_rng, bot_rng] = generators(seed, number);
        let board = engine.deal(&mut tile_rng)?;
        Ok(Self { legal_swaps: engine.legal_swaps(&board), board, tile_rng, bot_rng })
    }

    /// The level's bare layout, which is not playable until [`set_tiles`](Self::set_tiles).
    pub fn undealt(engine: &PlaneEngine<N>) -> Self {
        let [tile_rng, bot_rng] = generators(0, 0);
        let board = BitBoard::new(&engine.spec.layout);
        Self { legal_swaps: engine.legal_swaps(&board), board, tile_rng, bot_rng }
    }

    #[inline(always)]
    pub fn choose_swap(&mut self, engine: &PlaneEngine<N>, bot: Bot) -> SwapCells {
        bot.choose_swap(engine, &self.board, &self.legal_swaps, &mut self.bot_rng)
    }

    /// Plays a legal swap and its cascade, in which `refill` gives each new tile's colour. If that
    /// leaves the board dead, it is shuffled if `wants_shuffle` says so.
    #[inline(always)]
    pub fn play(
        &mut self,
        engine: &PlaneEngine<N>,
        swap: SwapCells,
        mut refill: impl FnMut(&mut GameRng) -> u8,
        wants_shuffle: impl FnOnce(&BitBoard<N>) -> bool,
    ) -> Result<MoveOutcome> {
        let waves = engine.play(
            &mut self.board,
            swap,
            #[inline(always)]
            || refill(&mut self.tile_rng),
        );
        self.legal_swaps = engine.legal_swaps(&self.board);
        let waves = waves.ok_or_else(endless_cascade)?;
        let shuffled = !self.legal_swaps.any() && wants_shuffle(&self.board);
        if shuffled {
            engine.shuffle(&mut self.board, &mut self.tile_rng)?;
            self.legal_swaps = engine.legal_swaps(&self.board);
        }
        Ok(MoveOutcome { waves, shuffled })
    }

    /// Replaces the tiles by those of `squares`, which must have this board's holes and blockers.
    pub fn set_tiles(&mut self, engine: &PlaneEngine<N>, squares: &[Option<Square>]) -> Result<()> {
        let old_squares = engine.squares(&self.board);
        for (cell, (new, old)) in squares.iter().zip(old_squares).enumerate() {
            if new.map(|square| square.blocker) != old.map(|square| square.blocker) {
                refuse!("the board does not fit the level at {}", engine.spec.size.cell(cell));
            }
            self.board.set_tile(cell, new.unwrap_or_default());
        }
        if !engine.is_playable(&self.board) {
            refuse!("the board has a run, an empty cell or no legal move");
        }
        self.legal_swaps = engine.legal_swaps(&self.board);
        Ok(())
    }
}

/// The generators of one game: for its tiles, and then for its bot.
fn generators(seed: u64, number: u64) -> [GameRng; 2] {
    let mut seeds = stream(seed, number);
    [GameRng::from_rng(&mut seeds), GameRng::from_rng(&mut seeds)]
}

fn endless_cascade() -> Error {
    Error::input(
        "the level cannot come to rest: one move went on for 1,000 waves; give it more colours, or \
         more even weights",
    )
}
