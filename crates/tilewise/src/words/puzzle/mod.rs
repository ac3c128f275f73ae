//! A solved board, for a game to consult while it is played.

mod check;
mod progress;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use check::{Refusal, Traced};
pub use progress::{Hint, LengthCount, Progress};

use super::{Solution, Solver, TileHints, Word, WordId};
use crate::letters::LetterGrid;
use crate::{Control, Error, Folding, Geometry, Grid, Result};

/// A board with its words, which checks a player's paths and gives hints. It keeps no state of the
/// game, so one puzzle serves any number of players. Cloning one is cheap.
///
/// ```
/// use tilewise::Control;
/// use tilewise::words::{Dictionary, Puzzle, Refusal, Rules, Solver};
///
/// let solver = Solver::new(Dictionary::from_words(["cat", "cats", "act"])?, Rules::default());
/// let puzzle = Puzzle::new(&solver, "ca/ts".parse()?, &Control::new())?;
///
/// let path = [(0, 0).into(), (0, 1).into(), (1, 0).into()];
/// assert_eq!(puzzle.check(&path).unwrap().word, "cat");
/// assert_eq!(puzzle.check(&path[..2]), Err(Refusal::TooShort));
///
/// let progress = puzzle.progress(["cat"], &Control::new())?;
/// assert_eq!(progress.left, 2);
/// assert_eq!(progress.hint(1).unwrap().letters, "a");
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Puzzle(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    solver: Solver,
    grid: Grid,
    board: LetterGrid,
    solution: Solution,
    /// The words of the solution, in the order of their letters.
    sorted_words: Vec<WordId>,
}

impl Puzzle {
    /// Solves `grid`. It is an error if `control` stops that, since a game needs every word.
    pub fn new(solver: &Solver, grid: Grid, control: &Control) -> Result<Self> {
        let solution = solver.solve(&grid, control)?;
        if !solution.is_complete() {
            return Err(Error::stopped());
        }
        Self::of_solution(solver, grid, solution)
    }

    pub(super) fn of_solution(solver: &Solver, grid: Grid, solution: Solution) -> Result<Self> {
        let board = solver.letter_grid(&grid)?;
        let mut sorted_words = solution.unsorted().map(Word::id).collect();
        solver.dictionary.sort_distinct(&mut sorted_words);
        Ok(Self(Arc::new(Contents { solver: solver.clone(), grid, board, solution, sorted_words })))
    }

    /// The board.
    pub fn grid(&self) -> &Grid {
        &self.0.grid
    }

    /// All its words, common and bonus.
    pub fn solution(&self) -> &Solution {
        &self.0.solution
    }

    /// The hints for all the common words, as they stand before any is found.
    pub fn tile_hints(&self, control: &Control) -> Result<TileHints> {
        let common = self.0.sorted_words.iter().filter(|&&id| self.0.solver.is_common(id));
        self.tile_hints_for(common.copied().collect(), control)
    }

    fn tile_hints_for(&self, ids: Vec<WordId>, control: &Control) -> Result<TileHints> {
        let Contents { solver, grid, board, .. } = &*self.0;
        Ok(solver.count_words_on_cells(board, ids, control)?.into_hints(grid))
    }

    pub(crate) fn geometry(&self) -> Geometry {
        self.0.solver.geometry
    }

    pub(crate) fn folding(&self) -> Folding {
        self.0.solver.dictionary.alphabet().folding
    }
}
