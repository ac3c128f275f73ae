//! Hides the size of a position's planes, so that `Game` is one type. There are no rules here.

use std::sync::Arc;

use super::position::{Generators, Position};
use crate::Result;
use crate::match3::Square;
use crate::match3::bot::Player;
use crate::match3::goal::Counts;
use crate::match3::planes::{PlaneEngine, SwapCells};

/// A [`Position`] on planes of any size, with its engine.
pub(super) trait DynPosition: Send + Sync {
    fn clone_box(&self) -> Box<dyn DynPosition>;
    fn squares(&self) -> Vec<Option<Square>>;
    fn counts(&self) -> &Counts;
    fn generators(&self) -> &Generators;
    fn generators_mut(&mut self) -> &mut Generators;
    fn legal_swaps(&self) -> Vec<SwapCells>;
    fn is_legal(&self, swap: SwapCells) -> bool;
    fn is_dead(&self) -> bool;
    fn has_run(&self) -> bool;
    fn choose_swap(&mut self, player: Player) -> SwapCells;
    fn play(&mut self, swap: SwapCells) -> Result<u32>;
    fn shuffle(&mut self) -> Result<bool>;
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

    fn generators(&self) -> &Generators {
        &self.position.generators
    }

    fn generators_mut(&mut self) -> &mut Generators {
        &mut self.position.generators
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

    fn has_run(&self) -> bool {
        self.engine.has_run(&self.position.board)
    }

    fn choose_swap(&mut self, player: Player) -> SwapCells {
        self.position.choose_swap(&self.engine, player)
    }

    fn play(&mut self, swap: SwapCells) -> Result<u32> {
        self.position.play(&self.engine, swap)
    }

    fn shuffle(&mut self) -> Result<bool> {
        self.position.shuffle(&self.engine)
    }
}
