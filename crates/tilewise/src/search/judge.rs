//! Scores boards of a space's faces: on the kernel where it covers them.

use super::Plan;
use super::plant::Planter;
use super::space::{FaceId, Space};
use crate::text::quote;
use crate::words::{Scorer, Shape, Solution, Solver, Totals};
use crate::{Control, Error, Grid, Result, Size, Tile};

#[derive(Debug)]
pub(super) struct Judge {
    scorer: Scorer,
    shape: Option<Shape>,
    /// The kernel's letter for each face.
    letters: Vec<Option<u8>>,
    multipliers: bool,
}

impl Judge {
    pub fn new(solver: &Solver, space: &Space) -> Result<Self> {
        let long = space.faces.iter().map(|face| &face.letters).filter(|letters| letters.len() > 1);
        let spelled =
            |letters: &Vec<char>| space.solver.dictionary.alphabet().spell(letters.iter().copied());
        let long: Vec<_> =
            long.map(|letters| solver.dictionary.alphabet().letters(&spelled(letters))).collect();
        let scorer = Scorer::with_long_tiles(solver, &long)?;
        let multipliers = !space.multipliers.is_empty() && solver.rules.values_letters();
        let letters = (0..space.faces.len() as FaceId).map(|face| scorer.letter(space.tile(face)));
        let shape = scorer.shape(space.size())?.filter(|_| !multipliers);
        Ok(Self { letters: letters.collect(), shape, scorer, multipliers })
    }

    pub fn is_quick(&self) -> bool {
        self.shape.is_some() && self.letters.iter().all(Option::is_some)
    }

    /// The tallies of boards that lie one after another.
    pub fn tally(
        &self,
        space: &Space,
        boards: &[FaceId],
        control: &Control,
    ) -> Result<Vec<Totals>> {
        let mut letters = Vec::with_capacity(boards.len());
        letters.extend(boards.iter().map_while(|&face| self.letters[usize::from(face)]));
        match &self.shape {
            Some(shape) if letters.len() == boards.len() => {
                self.scorer.totals_of_letters(shape, &letters, control)
            }
            _ => (boards.chunks(space.size().cells()))
                .map(|board| {
                    self.scorer.totals_by_solving(&space.grid(board, self.multipliers), control)
                })
                .collect(),
        }
    }

    pub fn solve(&self, space: &Space, board: &[FaceId], control: &Control) -> Result<Solution> {
        self.scorer.solve(&space.grid(board, self.multipliers), control)
    }
}

/// The words that a board must have, and those that it must not.
#[derive(Debug)]
pub(super) struct Demands {
    required: Option<(Judge, u64)>,
    blocked: Option<Judge>,
}

impl Demands {
    /// Refuses a template or a required word that holds a blocked word.
    pub fn new(plan: &Plan, space: &Space, planter: &Planter, control: &Control) -> Result<Self> {
        let solver = &plan.solver;
        let mut demands = Self { required: None, blocked: None };
        let mut words = plan.blocked.iter().flat_map(|list| list.entries()).peekable();
        if words.peek().is_some() {
            let blocker = solver.for_words(words)?;
            let refuse_in = |what: String, solution: Solution| match solution.longest() {
                Some(word) => Err(Error::impossible(format!(
                    "{what} holds the blocked word {}",
                    quote(word.text())
                ))),
                None => Ok(()),
            };
            for word in &plan.required {
                let straight = blocker.clone().geometry(Default::default());
                let solution = straight.solve(&strip(word.trim(), solver)?, control)?;
                refuse_in(format!("the required word {}", quote(word)), solution)?;
            }
            refuse_in(
                "the template".into(),
                blocker.solve(&space.grid(&space.template, false), control)?,
            )?;
            demands.blocked = Some(Judge::new(&blocker, space)?);
        }
        if planter.ids().len() > 0 {
            let finder = solver.for_words(planter.ids().map(|id| solver.dictionary.entry(id)))?;
            demands.required = Some((Judge::new(&finder, space)?, planter.ids().len() as u64));
        }
        Ok(demands)
    }

    /// For each board, the required words that it lacks and the blocked words that it has.
    pub fn faults(
        &self,
        space: &Space,
        boards: &[FaceId],
        control: &Control,
    ) -> Result<Vec<[u64; 2]>> {
        let mut faults = vec![[0; 2]; boards.len() / space.size().cells()];
        if let Some((judge, all)) = &self.required {
            let tallies = judge.tally(space, boards, control)?;
            faults.iter_mut().zip(tallies).for_each(|(fault, tally)| fault[0] = all - tally.words);
        }
        if let Some(judge) = &self.blocked {
            let tallies = judge.tally(space, boards, control)?;
            faults.iter_mut().zip(tallies).for_each(|(fault, tally)| fault[1] = tally.words);
        }
        Ok(faults)
    }
}

/// A row of tiles that spells `word`, and after it a hole.
fn strip(word: &str, solver: &Solver) -> Result<Grid> {
    use unicode_segmentation::UnicodeSegmentation;
    let mut folded = solver.dictionary.alphabet().folding.fold(word);
    if solver.rules.q_is_qu {
        folded = folded.replace("qu", "q");
    }
    let tiles: Vec<_> =
        folded.graphemes(true).map(|letter| Some(Tile::new(letter))).chain([None]).collect();
    Ok(Grid::of_tiles(Size::new(1, tiles.len())?, tiles.into_iter()))
}
