//! The scorer: a word list's index for the kernel, and the solver for the boards that it leaves.

use std::sync::OnceLock;
use std::time::Duration;

use super::kernel::{
    KernelBoard, KernelIndex, KernelMemory, LetterId, LetterValues, PackedTrie, Shape, WordsByBase,
};
use super::queue::BoardQueue;
use super::tile_speller::spell;
use super::workspace::Workspace;
use super::{PathTable, SpelledTile, Totals};
use crate::parallel::Pool;
use crate::words::solution::FoundWords;
use crate::words::{Puzzle, Solution, Solver, WordId};
use crate::{Control, Error, Grid, Multiplier, Result, Size, Tile};

/// How long one board may take, so that a hard one cannot hang a stream.
const BOARD_TIME_LIMIT: Duration = Duration::from_secs(60);
/// A list with more bytes than this is not indexed whole, but filtered for each board.
const MAX_INDEXED_BYTES: usize = 64 << 20;
/// The kernel takes a millisecond or so on an ordinary board with this many cells.
const MAX_QUICK_CELLS: usize = 1024;
/// The solver finds the paths of a board with more cells than this. Seeded boards depend on it.
const MAX_CELLS_FOR_PATHS: usize = 400;

/// Scores many boards quickly. Making one indexes the word list, which takes some milliseconds.
///
/// ```
/// use tilewise::words::{Dictionary, Rules, Scorer, Solver};
/// use tilewise::{Control, GridReader};
///
/// let solver = Solver::new(Dictionary::from_words(["cat", "cats", "quit"])?, Rules::default());
/// let scorer = Scorer::new(&solver)?;
/// let scores = scorer.score_all(&["cats", "qi/tx"], GridReader::new(), &Control::new())?;
/// assert_eq!(scores, [2, 1]);
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Debug)]
pub struct Scorer {
    pub(crate) solver: Solver,
    /// It is `None` if the list is too large for the kernel, or a word scores too much.
    pub(super) index: Option<KernelIndex>,
    /// It is made when paths are first wanted.
    words_by_base: OnceLock<WordsByBase>,
    pub(super) workspaces: Pool<Box<Workspace>>,
}

/// The measures of a [`Scorer`]'s index.
pub(crate) struct IndexSummary<'a> {
    pub slots: usize,
    /// The most that a word scores.
    pub max_points: u32,
    /// The letters of the words, the commonest first.
    pub letters: &'a [char],
}

impl Scorer {
    /// A scorer that agrees with `solver`.
    pub fn new(solver: &Solver) -> Result<Self> {
        Self::with_numbered_tiles(solver, &[vec!['q', 'u']])
    }

    /// A scorer that takes one step for each of these tiles of several letters, as far as it can.
    pub(crate) fn with_numbered_tiles(
        solver: &Solver,
        numbered_tiles: &[Vec<char>],
    ) -> Result<Self> {
        let kernel = solver.kernel.clone()?;
        let index = build_trie(solver, numbered_tiles).map(|trie| {
            let value_of = |letters: &[char]| solver.scoring.value(letters.iter().copied());
            let values = LetterValues::new(trie.letters(), value_of);
            KernelIndex::new(kernel, trie, values.filter(|_| solver.rules.values_letters()))
        });
        Ok(Self {
            solver: solver.clone(),
            index,
            words_by_base: OnceLock::new(),
            workspaces: Pool::default(),
        })
    }

    /// The score of one grid. It is an error if `control` stops the work, or if it takes a minute.
    pub fn score(&self, grid: &Grid, control: &Control) -> Result<u64> {
        match self.score_alone(grid, Some(control)) {
            Some(score) => Ok(score),
            None => Ok(self.totals_by_solving(grid, control)?.score),
        }
    }

    /// The score of one grid, if it is small and the kernel ends it within its limit of steps.
    ///
    /// It runs on the calling thread and always ends soon, so a front end can call it without the
    /// cost of arranging for interruption, and fall back on [`score`](Self::score).
    #[doc(hidden)]
    pub fn score_on_kernel(&self, grid: &Grid) -> Option<u64> {
        if grid.size.cells() > MAX_QUICK_CELLS { None } else { self.score_alone(grid, None) }
    }

    /// The score of one grid, in the quickest form of the kernel that finishes it. With no
    /// `control` to stop it, the kernel gives up soon.
    fn score_alone(&self, grid: &Grid, control: Option<&Control>) -> Option<u64> {
        let totals = self.with_board(grid, |index, shape, memory, board| {
            let mut results = [None];
            if index.has_vectors_for(shape)
                && let Some(letters) = board.as_plain()
            {
                index.score_plain_boards(memory, shape, letters, &mut results);
            }
            results[0].or_else(|| index.score_board(memory, shape, board, control))
        });
        Some(totals?.score)
    }

    /// All the words of a grid, as [`Solver::solve`] finds them, but sooner where there are many
    /// small grids. It is an error if `control` stops the work, or if it takes a minute.
    pub fn solve(&self, grid: &Grid, control: &Control) -> Result<Solution> {
        let solver = &self.solver;
        let control = control.aside().time_limit(BOARD_TIME_LIMIT);
        control.check()?;
        let Some(mut found) = self.paths_on_kernel(grid) else {
            return self.solve_without_kernel(grid, &control);
        };
        if grid.tiles.has_multipliers() {
            solver.improve_paths(grid, &solver.letter_grid(grid)?, &mut found, &control)?;
        }
        Solution::new(solver, grid.size, vec![found], true)
    }

    /// As [`Puzzle::new`], but sooner where there are many small grids.
    pub fn puzzle(&self, grid: Grid, control: &Control) -> Result<Puzzle> {
        let solution = self.solve(&grid, control)?;
        Puzzle::of_solution(&self.solver, grid, solution)
    }

    /// It is `None` if the word list is not indexed.
    pub(crate) fn index_summary(&self) -> Option<IndexSummary<'_>> {
        let trie = &self.index.as_ref()?.trie;
        let letters = trie.letters().by_rank();
        Some(IndexSummary { slots: trie.slots(), max_points: trie.max_points, letters })
    }

    /// A tile or a hole, as [`totals_of_tiles`](Self::totals_of_tiles) takes it.
    pub(crate) fn spell(&self, tile: Option<Tile>) -> SpelledTile {
        match &self.index {
            Some(index) => spell(&self.solver, &index.trie, tile),
            None => SpelledTile::mark(LetterId::HOLE),
        }
    }

    /// The totals of boards of one size. `tiles` gives the cells of a board, and `grid` makes a
    /// grid of it, for when the kernel does not finish it.
    pub(crate) fn totals_of_tiles<'t, B: Copy, T>(
        &self,
        size: Size,
        boards: impl Iterator<Item = B>,
        tiles: impl Fn(B) -> T,
        grid: impl Fn(B) -> Grid,
        control: &Control,
    ) -> Result<Vec<Totals>>
    where
        T: Iterator<Item = (&'t SpelledTile, Option<Multiplier>)>,
    {
        let control = control.aside();
        let scored = BoardQueue::score(self, &control, boards, |queue, board| {
            queue.push_tiles(size, tiles(board), || grid(board))
        });
        scored.outcome.map(|()| scored.totals)
    }

    /// A table for boards of one size that have only these `tiles`, if the rules allow one.
    pub(crate) fn path_table<'a>(
        &'a self,
        size: Size,
        tiles: &'a [SpelledTile],
    ) -> Option<PathTable<'a>> {
        let shape = Shape::new(size, self.solver.geometry, self.solver.rules.reuse)?;
        PathTable::new(self.index.as_ref()?, &shape, tiles)
    }

    /// The totals of any grid, without the kernel.
    pub(super) fn totals_by_solving(&self, grid: &Grid, control: &Control) -> Result<Totals> {
        let control = control.aside().time_limit(BOARD_TIME_LIMIT);
        let solution = self.solve_without_kernel(grid, &control)?;
        Ok(Totals { score: solution.score(), words: solution.count() as u64 })
    }

    fn solve_without_kernel(&self, grid: &Grid, control: &Control) -> Result<Solution> {
        control.check()?;
        let solution = self.solver.solve(grid, control)?;
        if solution.is_complete() { Ok(solution) } else { Err(Error::stopped()) }
    }

    /// Each word of `grid` on its first path, if the kernel finishes the grid.
    fn paths_on_kernel(&self, grid: &Grid) -> Option<FoundWords> {
        if grid.size.cells() > MAX_CELLS_FOR_PATHS {
            return None;
        }
        self.with_board(grid, |index, shape, memory, board| {
            let words = self.words_by_base.get_or_init(|| {
                let dictionary = &self.solver.dictionary;
                let mut ids = self.solver.playable();
                dictionary.sort_distinct(&mut ids);
                WordsByBase::new(&index.trie, dictionary, &ids)
            });
            let mut found = FoundWords::default();
            index.find_paths(memory, shape, board, words, |id, path| {
                found.push(id, self.solver.points(id), path.iter().copied());
            })?;
            Some(found)
        })
    }

    /// Calls `work` with `grid` as the kernel takes it, unless it is too large.
    fn with_board<R>(
        &self,
        grid: &Grid,
        work: impl FnOnce(&KernelIndex, &Shape, &mut KernelMemory, &KernelBoard) -> Option<R>,
    ) -> Option<R> {
        let index = self.index.as_ref()?;
        let mut workspace = self.take_workspace(index);
        let Workspace { shapes, speller, board, memory, .. } = &mut *workspace;
        let result = shapes.get(&self.solver, grid.size).and_then(|shape| {
            speller.load(&self.solver, &index.trie, grid, board);
            work(index, shape, memory, board)
        });
        self.workspaces.give(workspace);
        result
    }

    /// A spare workspace or a new one. Give it back to [`workspaces`](Self::workspaces).
    pub(super) fn take_workspace(&self, index: &KernelIndex) -> Box<Workspace> {
        self.workspaces.take().unwrap_or_else(|| Workspace::new(&self.solver, index))
    }
}

fn build_trie(solver: &Solver, numbered_tiles: &[Vec<char>]) -> Option<PackedTrie> {
    let dictionary = &solver.dictionary;
    let mut ids = words_to_index(solver)?;
    let letter_counts = dictionary.letter_counts(&ids);
    dictionary.sort_distinct(&mut ids);
    let words = ids.iter().map(|&id| (dictionary.letters(id), solver.points(id)));
    PackedTrie::new(words, &letter_counts, numbered_tiles)
}

/// Every word that the rules allow, in the list's order, unless there are too many to index.
fn words_to_index(solver: &Solver) -> Option<Vec<WordId>> {
    let ids = solver.playable();
    let bytes: usize = ids.iter().map(|&id| solver.dictionary.letters(id).len()).sum();
    (bytes <= MAX_INDEXED_BYTES).then_some(ids)
}
