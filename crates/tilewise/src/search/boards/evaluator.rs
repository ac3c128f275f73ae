//! Scores boards of symbols, without making grids of them.

use super::{BoardSpace, SymbolId};
use crate::words::{PathTable, Scorer, Solution, Solver, SpelledTile, Totals};
use crate::{Control, Grid, Result};

/// A [`Scorer`] for the boards of one [`BoardSpace`]. Every method must be given that space.
#[derive(Debug)]
pub(crate) struct Evaluator {
    pub scorer: Scorer,
    /// The tile of each symbol, as the scorer takes it.
    tiles: Vec<SpelledTile>,
    /// Whether there are multipliers, and the rules give them an effect.
    pub multipliers_count: bool,
}

impl Evaluator {
    /// Scores as `solver` does, whose word list need not be that of `space`.
    pub fn new(solver: &Solver, space: &BoardSpace) -> Result<Self> {
        let scorer = Scorer::with_numbered_tiles(solver, &long_tiles(solver, space))?;
        let symbols = (0..space.symbols.len()).map(SymbolId::new);
        let tiles = symbols.map(|id| scorer.spell(space.symbols.tile(id))).collect();
        let multipliers_count = !space.multipliers.is_empty() && solver.rules.values_letters();
        Ok(Self { scorer, tiles, multipliers_count })
    }

    /// The score and the number of words of each of `boards`.
    pub fn totals(
        &self,
        space: &BoardSpace,
        boards: &[SymbolId],
        control: &Control,
    ) -> Result<Vec<Totals>> {
        let multipliers = if self.multipliers_count { &space.multipliers[..] } else { &[] };
        self.scorer.totals_of_tiles(
            space.size(),
            boards.chunks(space.cell_count()),
            |board| {
                board.iter().enumerate().map(|(cell, symbol)| {
                    (&self.tiles[symbol.index()], multipliers.get(cell).copied().flatten())
                })
            },
            |board| self.grid(space, board),
            control,
        )
    }

    /// A table that scores boards by their symbols' indexes, if this space allows one.
    pub fn path_table(&self, space: &BoardSpace) -> Option<PathTable<'_>> {
        // With multipliers, a word's points depend on its path.
        if self.multipliers_count {
            None
        } else {
            self.scorer.path_table(space.size(), &self.tiles)
        }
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

    fn grid(&self, space: &BoardSpace, board: &[SymbolId]) -> Grid {
        if self.multipliers_count {
            space.grid(board)
        } else {
            space.grid_without_multipliers(board)
        }
    }
}

/// The symbols of several letters, in the letters of `solver`'s word list.
pub(crate) fn long_tiles(solver: &Solver, space: &BoardSpace) -> Vec<Vec<char>> {
    let mut tiles = Vec::new();
    for symbol in space.symbols.iter().filter(|symbol| symbol.letters.len() > 1) {
        // Each word list has its own codes for letters, so convert them by way of a string.
        let text = space.solver.dictionary.alphabet().spell(symbol.letters.iter().copied());
        tiles.push(solver.dictionary.alphabet().letters(&text));
    }
    tiles
}
