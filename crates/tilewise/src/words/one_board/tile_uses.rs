//! Which words of a solution can use which cells.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::Solver;
use super::backtracking::Backtracker;
use crate::error::refuse;
use crate::grid::CellId;
use crate::letters::LetterGrid;
use crate::words::solution::FoundWords;
use crate::words::{Solution, Word};
use crate::{Cell, Control, Grid, Result};

impl Solver {
    /// Up to this many cells, [`tile_uses`](Self::tile_uses) looks at every path of a word.
    #[doc(hidden)]
    pub const EXACT_USES: usize = 400;

    /// For each cell, row by row, how many words of `solution` can be traced through it.
    ///
    /// On a grid of over 400 cells, only the one path that the solution gives each word is counted.
    ///
    /// ```
    /// # use tilewise::words::{Dictionary, Rules, Solver};
    /// # let solver = Solver::new(Dictionary::from_words(["ate", "teas"])?, Rules::default());
    /// # let control = tilewise::Control::new();
    /// let grid = "at/es".parse()?;
    /// let solution = solver.solve(&grid, &control)?;
    /// assert_eq!(solver.tile_uses(&grid, &solution, &control)?, [2, 2, 2, 1]);
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn tile_uses(
        &self,
        grid: &Grid,
        solution: &Solution,
        control: &Control,
    ) -> Result<Vec<usize>> {
        let board = self.solved_board(grid, solution)?;
        if board.len() <= Self::EXACT_USES {
            let ids = solution.unsorted().map(Word::id).collect();
            return Ok(self.count_words_on_cells(&board, ids, control)?.uses);
        }
        let mut uses = vec![0; board.len()];
        for word in solution.unsorted() {
            let cells: FxHashSet<CellId> = word.cells.iter().copied().collect();
            for cell in cells {
                uses[cell.index()] += 1;
            }
        }
        Ok(uses)
    }

    /// The words of `solution` that can be traced through `cell`, each on such a path.
    ///
    /// ```
    /// # use tilewise::words::{Dictionary, Rules, Solver};
    /// # let solver = Solver::new(Dictionary::from_words(["ate", "teas"])?, Rules::default());
    /// # let control = tilewise::Control::new();
    /// let grid = "at/es".parse()?;
    /// let solution = solver.solve(&grid, &control)?;
    /// assert_eq!(solver.through(&grid, &solution, (1, 1).into(), &control)?.count(), 1);
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn through(
        &self,
        grid: &Grid,
        solution: &Solution,
        cell: Cell,
        control: &Control,
    ) -> Result<Solution> {
        let Some(cell) = grid.size.index(cell).map(CellId::new) else {
            refuse!("{cell} is not on a {} grid", grid.size)
        };
        let board = self.solved_board(grid, solution)?;
        let mut backtracker = Backtracker::new(&board, self.rules.reuse, control);
        let mut found = FoundWords::default();
        for word in solution.unsorted() {
            let letters: Vec<char> = word.letters().chars().collect();
            backtracker.each_path_through(&letters, &[cell], &mut |path| {
                found.push(word.id(), word.points(), path.iter().copied());
                Ok(ControlFlow::Break(()))
            })?;
        }
        Solution::new(self, grid.size, vec![found], solution.is_complete())
    }

    /// The board of `grid`, unless `solution` is plainly of another puzzle.
    fn solved_board(&self, grid: &Grid, solution: &Solution) -> Result<LetterGrid> {
        if solution.size != grid.size || !solution.dictionary.is_clone_of(&self.dictionary) {
            refuse!("the solution is of another grid or another word list");
        }
        self.letter_grid(grid)
    }
}
