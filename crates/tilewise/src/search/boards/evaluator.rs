//! Scores boards of symbols: on the kernel where it covers them, and else as grids.

use super::{BoardSpace, SymbolId};
use crate::words::{Scorer, Shape, Solution, Solver, Totals};
use crate::{Control, Grid, Result};

/// A [`Scorer`] for the boards of one [`BoardSpace`]. Every method must be given that space.
#[derive(Debug)]
pub(crate) struct Evaluator {
    scorer: Scorer,
    /// The kernel's view of the board, if the kernel covers its size and rules.
    shape: Option<Shape>,
    /// For each symbol, the kernel's letter, if the kernel has one.
    kernel_letters: Vec<Option<u8>>,
    /// Whether there are multipliers, and the rules give them an effect.
    multipliers_count: bool,
}

impl Evaluator {
    /// Scores as `solver` does, whose word list need not be that of `space`.
    pub fn new(solver: &Solver, space: &BoardSpace) -> Result<Self> {
        let scorer = Scorer::with_long_tiles(solver, &long_tiles(solver, space))?;
        let symbols = (0..space.symbols.len()).map(SymbolId::new);
        let kernel_letters = symbols.map(|id| scorer.letter(space.symbols.tile(id))).collect();
        let multipliers_count = !space.multipliers.is_empty() && solver.rules.values_letters();
        let shape = if multipliers_count { None } else { scorer.shape(space.size())? };
        Ok(Self { scorer, shape, kernel_letters, multipliers_count })
    }

    /// Whether the kernel covers every board of the space, so that it pays to score many at once.
    pub fn is_on_kernel(&self) -> bool {
        self.shape.is_some() && self.kernel_letters.iter().all(Option::is_some)
    }

    /// The score and the number of words of each of `boards`.
    pub fn totals(
        &self,
        space: &BoardSpace,
        boards: &[SymbolId],
        control: &Control,
    ) -> Result<Vec<Totals>> {
        if let Some(shape) = &self.shape
            && let Some(letters) = self.to_kernel_letters(boards)
        {
            return self.scorer.totals_of_letters(shape, &letters, control);
        }
        let totals = |board| self.scorer.totals_by_solving(&self.grid(space, board), control);
        boards.chunks(space.cell_count()).map(totals).collect()
    }

    /// The words of one board.
    pub fn solve(
        &self,
        space: &BoardSpace,
        board: &[SymbolId],
        control: &Control,
    ) -> Result<Solution> {
        self.scorer.solve(&self.grid(space, board), control)
    }

    /// The boards in the kernel's letters, unless it lacks one of them.
    fn to_kernel_letters(&self, boards: &[SymbolId]) -> Option<Vec<u8>> {
        let mut letters = Vec::with_capacity(boards.len());
        for symbol in boards {
            letters.push(self.kernel_letters[symbol.index()]?);
        }
        Some(letters)
    }

    fn grid(&self, space: &BoardSpace, board: &[SymbolId]) -> Grid {
        if self.multipliers_count {
            space.grid(board)
        } else {
            space.grid_without_multipliers(board)
        }
    }
}

/// The symbols of several letters, in the letters of `solver`'s word list.
fn long_tiles(solver: &Solver, space: &BoardSpace) -> Vec<Vec<char>> {
    let mut tiles = Vec::new();
    for symbol in space.symbols.iter().filter(|symbol| symbol.letters.len() > 1) {
        // Each word list has its own codes for letters, so convert them by way of a string.
        let text = space.solver.dictionary.alphabet().spell(symbol.letters.iter().copied());
        tiles.push(solver.dictionary.alphabet().letters(&text));
    }
    tiles
}
