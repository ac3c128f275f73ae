//! Moves each word to its best path, on a board whose multipliers make paths differ in points.

use std::ops::ControlFlow;

use super::Solver;
use super::backtracking::Backtracker;
use crate::grid::CellId;
use crate::letters::LetterGrid;
use crate::words::scoring::multiplier_at;
use crate::words::solution::FoundWords;
use crate::{Control, Grid, Result};

impl Solver {
    /// Gives each word of `found` its best path, and that path's points.
    /// If `control` stops the search, each word still has the points of the path that it has.
    pub(in crate::words) fn improve_paths(
        &self,
        grid: &Grid,
        board: &LetterGrid,
        found: &mut FoundWords,
        control: &Control,
    ) -> Result<()> {
        if !grid.tiles.has_multipliers() {
            return Ok(());
        }
        let reuse = self.rules.reuse;
        // A path can beat another only by using one of these cells.
        let multiplied: Vec<CellId> =
            CellId::all(board.len()).filter(|&cell| multiplier_at(grid, cell).is_some()).collect();
        let mut backtracker = Backtracker::new(board, reuse, control);
        let first_paths = std::mem::take(found);
        let mut outcome = Ok(());
        for word in &first_paths.words {
            let letters: Vec<char> = self.dictionary.letters(word.id).chars().collect();
            let mut best_path = first_paths.path(word).to_vec();
            let mut best_points =
                self.scoring.path_points(&letters, best_path.iter().copied(), grid, board)?;
            let bound = self.scoring.upper_bound(&letters, &multiplied, reuse, grid, board);
            if outcome.is_ok() && best_points < bound {
                outcome = backtracker.each_path_through(&letters, &multiplied, &mut |path| {
                    let points =
                        self.scoring.path_points(&letters, path.iter().copied(), grid, board)?;
                    if points > best_points {
                        best_points = points;
                        best_path = path.iter().copied().collect();
                    }
                    let may_improve = best_points < bound;
                    Ok(if may_improve { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
                });
            }
            found.push(word.id, best_points, best_path);
        }
        outcome
    }
}
