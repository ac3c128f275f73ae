//! Hides the size of a position's planes, so that `Game` is one type. There are no rules here.

use std::sync::Arc;

use super::IfDead;
use super::position::{MoveOutcome, Position};
use crate::Result;
use crate::match3::goal::Counts;
use crate::match3::planes::{GameRng, PlaneEngine, SwapCells};
use crate::match3::{Bot, Square};

/// A [`Position`] on planes of any size, with its engine.
pub(super) trait DynPosition: Send + Sync {
    fn clone_box(&self) -> Box<dyn DynPosition>;
    fn squares(&self) -> Vec<Option<Square>>;
    fn counts(&self) -> &Counts;
    fn legal_swaps(&self) -> Vec<SwapCells>;
    fn is_legal(&self, swap: SwapCells) -> bool;
    fn is_dead(&self) -> bool;
    fn choose_swap(&mut self, bot: Bot) -> SwapCells;
    fn play(
        &mut self,
        swap: SwapCells,
        refill: &mut dyn FnMut(u8) -> u8,
        if_dead: IfDead,
    ) -> Result<MoveOutcome>;
    fn set_tiles(&mut self, squares: &[Option<Square>]) -> Result<()>;
}

pub(super) fn erase_size<const N: usize>(
    engine: &Arc<PlaneEngine<N>>,
    position: Position<N>,
) -> Box<dyn DynPosition> {
    Box::new(PositionWithEngine { engine: engine.clone(), position })
}

#[derive(Clone)]
struct PositionWithEngine<const N: usize> {
    engine: Arc<PlaneEngine<N>>,
    position: Position<N>,
}

impl<const N: usize> DynPosition for PositionWithEngine<N> {
    fn clone_box(&self) -> Box<dyn DynPosition> {
        Box::new(self.clone())
    }

    fn squares(&self) -> Vec<Option<Square>> {
        self.engine.squares(&self.position.board)
    }

    fn counts(&self) -> &Counts {
        &self.position.board.counts
    }

    fn legal_swaps(&self) -> Vec<SwapCells> {
        let swaps = &self.position.legal_swaps;
        let mut list = Vec::with_capacity(swaps.count() as usize);
        swaps.iter().for_each(|swap| list.push(swap));
        list
    }

    fn is_legal(&self, swap: SwapCells) -> bool {
        self.position.legal_swaps.contains(swap)
    }

    fn is_dead(&self) -> bool {
        !self.position.legal_swaps.any()
    }

    fn choose_swap(&mut self, bot: Bot) -> SwapCells {
        self.position.choose_swap(&self.engine, bot)
    }

    fn play(
        &mut self,
        swap: SwapCells,
        refill: &mut dyn FnMut(u8) -> u8,
        if_dead: IfDead,
    ) -> Result<MoveOutcome> {
        let next_color = |rng: &mut GameRng| refill(self.engine.random_color(rng));
        self.position.play(&self.engine, swap, next_color, |_| if_dead == IfDead::Shuffle)
    }

    fn set_tiles(&mut self, squares: &[Option<Square>]) -> Result<()> {
        self.position.set_tiles(&self.engine, squares)
    }
}
