//! Sends each of one thread's boards the quickest way that can score it.
//!
//! The vector form needs many boards at once, so those that it takes wait for the end of their
//! batch. The general form scores any other board at once, and the solver takes what that leaves.

use std::borrow::Cow;

use super::kernel::{KernelIndex, Shape, SpelledTile};
use super::workspace::Workspace;
use super::{Scorer, Totals};
use crate::control::Pacer;
use crate::{Control, Grid, GridReader, Multiplier, Result, Size};

/// Enough boards to keep the vector form busy, and few enough to stop soon.
pub(super) const BOARDS_PER_BATCH: usize = 1024;

/// The totals of some boards, up to the first that could not be scored.
pub(super) struct ScoredBoards {
    pub totals: Vec<Totals>,
    /// An error here is that of the board after those that have totals.
    pub outcome: Result<()>,
}

/// What pushing a board gives: its totals, or `None` if it waits for the vector form.
pub(super) type Pushed = Result<Option<Totals>>;

/// One thread's boards, on their way to be scored.
pub(super) struct BoardQueue<'a> {
    scorer: &'a Scorer,
    control: &'a Control,
    pacer: Pacer<'a>,
    /// It is `None` if the word list is not indexed.
    kernel: Option<(&'a KernelIndex, Box<Workspace>)>,
    /// The steps of the last board, which are charged when the next comes.
    last_steps: usize,
    /// The place of the next board in its batch, or `None` if the board may not wait.
    place: Option<usize>,
}

impl<'a> BoardQueue<'a> {
    /// Scores `boards` until one cannot be scored. `push` hands a board to the queue, and is called
    /// again for one that the vector form gives up on.
    ///
    /// It starts on the boards even if `control` has stopped.
    pub fn score<B: Copy>(
        scorer: &'a Scorer,
        control: &'a Control,
        boards: impl IntoIterator<Item = B>,
        mut push: impl FnMut(&mut Self, B) -> Pushed,
    ) -> ScoredBoards {
        let kernel = scorer.index.as_ref().map(|index| (index, scorer.take_workspace(index)));
        let mut queue = Self {
            scorer,
            control,
            pacer: Pacer::new(control),
            kernel,
            last_steps: 0,
            place: None,
        };
        let mut totals = Vec::new();
        let mut boards = boards.into_iter().peekable();
        let mut batch = Vec::new();
        let mut outcome = Ok(());
        while outcome.is_ok() && boards.peek().is_some() {
            batch.clear();
            batch.extend(boards.by_ref().take(BOARDS_PER_BATCH));
            let may_go_on = if totals.is_empty() { Ok(()) } else { control.check() };
            outcome = may_go_on.and_then(|()| queue.score_batch(&batch, &mut push, &mut totals));
        }
        if let Some((_, workspace)) = queue.kernel {
            scorer.workspaces.give(workspace);
        }
        ScoredBoards { totals, outcome }
    }

    /// Adds to `totals` those of each board of `batch`, up to the first that cannot be scored.
    fn score_batch<B: Copy>(
        &mut self,
        batch: &[B],
        mut push: impl FnMut(&mut Self, B) -> Pushed,
        totals: &mut Vec<Totals>,
    ) -> Result<()> {
        let mut results = Vec::with_capacity(batch.len());
        let outcome = batch.iter().try_for_each(|&board| {
            self.place = Some(results.len());
            push(self, board).map(|result| results.push(result))
        });
        if let Some((index, workspace)) = &mut self.kernel {
            workspace.waiting.score(index, &mut workspace.memory, &mut results);
        }

        self.place = None;
        totals.reserve(results.len());
        for (&board, &result) in batch.iter().zip(&results) {
            totals.push(match result {
                Some(board_totals) => board_totals,
                None => push(self, board)?.expect("a board with no place does not wait"),
            });
        }
        self.control.advance(results.len() as u64);
        outcome
    }

    #[inline]
    pub fn push_text(&mut self, text: &str, reader: GridReader) -> Pushed {
        if let Some((index, workspace)) = &mut self.kernel
            && let Workspace { line_reader, board, .. } = &mut **workspace
            && let Some(size) =
                line_reader.read(&self.scorer.solver, &index.trie, text, reader, board)
        {
            return self.push_board_at_hand(size, || reader.read(text).map(Cow::Owned));
        }
        self.push_grid(&reader.read(text)?)
    }

    pub fn push_grid(&mut self, grid: &Grid) -> Pushed {
        if grid.size.cells() > Shape::MAX_CELLS {
            return self.scorer.totals_by_solving(grid, self.control).map(Some);
        }
        if let Some((index, workspace)) = &mut self.kernel {
            workspace.speller.load(&self.scorer.solver, &index.trie, grid, &mut workspace.board);
        }
        self.push_board_at_hand(grid.size, || Ok(Cow::Borrowed(grid)))
    }

    /// `tiles` are from [`Scorer::spell`]. `grid` makes the same board, should the solver need it.
    #[inline]
    pub fn push_tiles<'t>(
        &mut self,
        size: Size,
        tiles: impl Iterator<Item = (&'t SpelledTile, Option<Multiplier>)>,
        grid: impl FnOnce() -> Grid,
    ) -> Pushed {
        if let Some((_, workspace)) = &mut self.kernel {
            workspace.board.clear();
            for (tile, multiplier) in tiles {
                workspace.board.push(tile);
                if let Some(multiplier) = multiplier {
                    workspace.board.multiply_last(multiplier);
                }
            }
        }
        self.push_board_at_hand(size, || Ok(Cow::Owned(grid())))
    }

    /// Takes the board that is in the workspace. `grid` gives it as the solver needs it.
    #[inline]
    fn push_board_at_hand<'g>(
        &mut self,
        size: Size,
        grid: impl FnOnce() -> Result<Cow<'g, Grid>>,
    ) -> Pushed {
        if let Some((index, workspace)) = &mut self.kernel
            && let Workspace { shapes, waiting, board, memory, .. } = &mut **workspace
            && let Some(shape) = shapes.get(&self.scorer.solver, size)
        {
            if self.place.is_some_and(|place| waiting.push(index, shape, board, place)) {
                return Ok(None);
            }
            self.pacer.spend(self.last_steps)?;
            let totals = index.score_board(memory, shape, board, Some(self.control));
            self.last_steps = memory.take_step_count();
            if totals.is_some() {
                return Ok(totals);
            }
        }
        self.scorer.totals_by_solving(&*grid()?, self.control).map(Some)
    }
}
