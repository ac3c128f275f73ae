//! The boards that a proof is about, and the limits of what can be proved.

use crate::error::refuse;
use crate::search::boards::BoardSpace;
use crate::search::{Optimizer, Plan};
use crate::words::Solver;
use crate::{Control, Error, Geometry, Result, Size};

/// The most rows, and the most columns.
const MAX_PROOF_SIDE: usize = 4;
/// The search for a threshold has a run for this many cells.
const CELLS_PER_RUN: usize = 3;
/// The most letters in the alphabet. In format 1, they must fit a cell's three buckets.
pub(super) const MAX_PROOF_LETTERS: usize = 40;

/// The boards that a [`Prover`](super::Prover) considers: all those of one size.
///
/// The size is at most 4×4, with king's moves and no wrapping; the rules score by length and allow
/// no reuse; and the alphabet has at most 40 letters.
#[derive(Debug, Clone)]
pub struct Claim(Plan);

impl Claim {
    /// The boards of this size in the letters of the solver's word list.
    pub fn new(solver: Solver, size: Size) -> Self {
        Self(Plan::new(solver).size(size))
    }

    /// Only boards of these letters.
    #[must_use]
    pub fn alphabet(self, letters: &str) -> Self {
        Self(self.0.alphabet(letters))
    }

    /// The best score that a short search finds. One release always finds the same, so shards agree.
    pub fn best_known(&self, control: &Control) -> Result<u64> {
        let runs = self.space()?.cell_count().div_ceil(CELLS_PER_RUN) as u64;
        let ranking = Optimizer::new(self.0.clone()).runs(runs).top(1).run(control)?;
        // A search that was cut short may have found less than another shard's.
        control.check()?;
        Ok(ranking.boards[0].score)
    }

    /// The boards. It refuses those that a proof does not cover.
    pub(super) fn space(&self) -> Result<BoardSpace> {
        let Self(plan) = self;
        if let Some(size) = plan.size
            && size.rows().max(size.columns()) > MAX_PROOF_SIDE
        {
            refuse!("a proof covers boards up to 4x4, not {size}; optimize searches any size");
        }
        if plan.solver.rules.values_letters() {
            refuse!("a proof needs rules that score by length, and these give letters values");
        }
        if plan.solver.rules.reuse {
            refuse!("a proof needs rules under which a word does not reuse a cell");
        }
        if plan.solver.geometry != Geometry::default() {
            refuse!("a proof covers only king's moves with no wrapping");
        }
        let space = BoardSpace::new(plan)?;
        let letters = space.symbols.tile_ids().len();
        if letters > MAX_PROOF_LETTERS {
            let cause = format!(
                "a proof covers up to {MAX_PROOF_LETTERS} letters, and there are {letters}"
            );
            return Err(Error::input(cause).or_set("pick some", "alphabet", "aeilnprst"));
        }
        Ok(space)
    }
}
