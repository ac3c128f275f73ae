//! Checks boards for the words that a plan requires and the words that it blocks.

use unicode_segmentation::UnicodeSegmentation;

use super::{BoardSpace, Evaluator, RequiredWords, SymbolId};
use crate::search::Plan;
use crate::text::quote;
use crate::words::{Solution, Solver};
use crate::{Control, Error, Geometry, Grid, Result, Size, Tile};

/// How far one board is from meeting the [`WordConstraints`].
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Violations {
    /// The number of required words that it lacks.
    pub missing: u64,
    /// The number of blocked words that it has.
    pub blocked: u64,
}

/// The words that a board must have, and those that it must not. Each set is a word list of its
/// own, so that checking a board is counting its words.
#[derive(Debug)]
pub(crate) struct WordConstraints {
    required: Option<Evaluator>,
    required_count: u64,
    blocked: Option<Evaluator>,
}

impl WordConstraints {
    /// Refuses a template or a required word that holds a blocked word.
    pub fn new(
        plan: &Plan,
        space: &BoardSpace,
        required: &RequiredWords,
        control: &Control,
    ) -> Result<Self> {
        let required_count = required.count();
        let mut constraints = Self { required: None, required_count, blocked: None };
        if plan.blocked_words().next().is_some() {
            let blocked_solver = plan.solver.for_words(plan.blocked_words())?;
            refuse_unavoidable_words(plan, space, &blocked_solver, control)?;
            constraints.blocked = Some(Evaluator::new(&blocked_solver, space)?);
        }
        if required_count > 0 {
            let words = required.ids().map(|id| plan.solver.dictionary.entry(id));
            constraints.required = Some(Evaluator::new(&plan.solver.for_words(words)?, space)?);
        }
        Ok(constraints)
    }

    /// The violations of each of `boards`.
    pub fn violations(
        &self,
        space: &BoardSpace,
        boards: &[SymbolId],
        control: &Control,
    ) -> Result<Vec<Violations>> {
        let mut all = vec![Violations::default(); boards.len() / space.cell_count()];
        if let Some(required) = &self.required {
            for (violations, found) in all.iter_mut().zip(required.totals(space, boards, control)?)
            {
                violations.missing = self.required_count - found.words;
            }
        }
        if let Some(blocked) = &self.blocked {
            for (violations, found) in all.iter_mut().zip(blocked.totals(space, boards, control)?) {
                violations.blocked = found.words;
            }
        }
        Ok(all)
    }
}

/// Refuses a blocked word that every board would have: one in a required word, or in the template.
fn refuse_unavoidable_words(
    plan: &Plan,
    space: &BoardSpace,
    blocked_solver: &Solver,
    control: &Control,
) -> Result<()> {
    for word in &plan.required {
        let along_row = blocked_solver.clone().geometry(Geometry::default());
        let in_word = along_row.solve(&row_spelling(word.trim(), &plan.solver)?, control)?;
        refuse_any_word(&in_word, &format!("the required word {}", quote(word)))?;
    }
    let template = space.grid_without_multipliers(&space.template);
    refuse_any_word(&blocked_solver.solve(&template, control)?, "the template")
}

/// Refuses `blocked` unless it is empty. `place` says where its words were found.
fn refuse_any_word(blocked: &Solution, place: &str) -> Result<()> {
    let Some(word) = blocked.longest() else { return Ok(()) };
    let cause = format!("{place} holds the blocked word {}", quote(word.text()));
    Err(Error::blocked(cause, word.text()))
}

/// A row of tiles that spells `word`, and after it a hole, so that the grid is never empty.
fn row_spelling(word: &str, solver: &Solver) -> Result<Grid> {
    let mut folded = solver.dictionary.alphabet().folding.fold(word).replace(' ', "");
    if solver.rules.q_is_qu {
        folded = folded.replace("qu", "q");
    }
    let mut tiles: Vec<_> = folded.graphemes(true).map(|letter| Some(Tile::new(letter))).collect();
    tiles.push(None);
    Ok(Grid::of_tiles(Size::new(1, tiles.len())?, tiles.into_iter()))
}
