//! Chooses how each board is scored: by the kernel, by depth-first search, or by the solver.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::depth_first::HashedTrie;
use super::kernel::{self, KernelMemory, LetterId, PackedTrie};
use super::tile_letters::{AsciiLetters, letter_of};
use super::{Shape, Totals};
use crate::parallel::Pool;
use crate::simd::Kernel;
use crate::words::{Solution, Solver, Trie, WordId};
use crate::{Control, Error, Grid, Result, Size, Tile};

/// How long one board may take, so that a hard one cannot hang a stream.
const BOARD_TIME_LIMIT: Duration = Duration::from_secs(60);
/// A list with more bytes than this is not indexed whole, but filtered for each board.
const MAX_INDEXED_BYTES: usize = 64 << 20;
/// A board with more cells than this goes to the solver, without a try at depth-first search.
const MAX_DEPTH_FIRST_CELLS: usize = 400;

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
    kernel: Kernel,
    /// The kernel's trie, unless the list is too large for one or scores too much.
    packed_trie: Option<PackedTrie>,
    pub(super) ascii_letters: AsciiLetters,
    /// The shape of each size met so far. Only 280 sizes are small enough to have one.
    shapes: Mutex<FxHashMap<Size, Shape>>,
    pub(super) kernel_memory: Pool<KernelMemory>,
    /// The trie for depth-first search. It is built when the first board needs it.
    pub(super) hashed_trie: OnceLock<Option<HashedTrie>>,
}

impl Scorer {
    /// A scorer that agrees with `solver`.
    pub fn new(solver: &Solver) -> Result<Self> {
        Self::with_long_tiles(solver, &[vec!['q', 'u']])
    }

    /// A scorer whose kernel takes these tiles of several letters.
    pub(crate) fn with_long_tiles(solver: &Solver, long_tiles: &[Vec<char>]) -> Result<Self> {
        let packed_trie = build_packed_trie(solver, long_tiles);
        Ok(Self {
            solver: solver.clone(),
            kernel: solver.kernel.clone()?,
            ascii_letters: AsciiLetters::new(|tile| letter_of(solver, packed_trie.as_ref()?, tile)),
            packed_trie,
            shapes: Mutex::default(),
            kernel_memory: Pool::default(),
            hashed_trie: OnceLock::new(),
        })
    }

    /// The score of one grid. It is an error if `control` stops the work, or if it takes a minute.
    pub fn score(&self, grid: &Grid, control: &Control) -> Result<u64> {
        let totals = match self.totals_on_kernel(grid)? {
            Some(totals) => totals,
            None => self.totals_by_solving(grid, control)?,
        };
        Ok(totals.score)
    }

    /// The score of one grid, if the kernel takes it and ends within its limit of steps.
    ///
    /// It runs on the calling thread and always ends soon, so a front end can call it without the
    /// cost of arranging for interruption, and fall back on [`score`](Self::score).
    #[doc(hidden)]
    pub fn score_on_kernel(&self, grid: &Grid) -> Option<u64> {
        let totals = self.totals_on_kernel(grid).ok()??;
        Some(totals.score)
    }

    /// All the words of a grid, as [`Solver::solve`] finds them, but sooner where there are many
    /// small grids. It is an error if `control` stops the work, or if it takes a minute.
    pub fn solve(&self, grid: &Grid, control: &Control) -> Result<Solution> {
        let solver = &self.solver;
        let control = control.aside().time_limit(BOARD_TIME_LIMIT);
        control.check()?;
        let board = solver.letter_grid(grid)?;
        if board.len() <= MAX_DEPTH_FIRST_CELLS
            && let Some(trie) = self.hashed_trie.get_or_init(|| build_hashed_trie(solver))
            && let Some(mut found) = trie.find_words(solver, &board)
        {
            solver.improve_paths(grid, &board, &mut found, &control)?;
            return Solution::new(&solver.dictionary, grid.size, vec![found], true);
        }
        let solution = solver.solve(grid, &control)?;
        if solution.is_complete() { Ok(solution) } else { Err(Error::stopped()) }
    }

    /// The kernel's view of boards of this size, if it takes them.
    pub(crate) fn shape(&self, size: Size) -> Result<Option<Shape>> {
        let mut shapes = self.shapes.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(shape) = shapes.get(&size) {
            return Ok(Some(shape.clone()));
        }
        match Shape::new(size, self.solver.geometry, self.solver.rules.reuse)? {
            Some(shape) if self.packed_trie.is_some() => {
                shapes.insert(size, shape.clone());
                Ok(Some(shape))
            }
            _ => Ok(None),
        }
    }

    /// The letter id of a tile or a hole, as a byte, if the kernel takes it.
    pub(crate) fn letter(&self, tile: Option<Tile>) -> Option<u8> {
        letter_of(&self.solver, self.packed_trie.as_ref()?, tile)
    }

    /// The totals of boards that are given as a [`letter`](Self::letter) for each cell.
    pub(crate) fn totals_of_letters(
        &self,
        shape: &Shape,
        boards: &[u8],
        control: &Control,
    ) -> Result<Vec<Totals>> {
        let mut totals = Vec::new();
        self.append_totals(shape, boards, control, &mut totals)?;
        Ok(totals)
    }

    /// Adds the boards' totals to `output`. After an error, it has added those of the boards before.
    pub(super) fn append_totals(
        &self,
        shape: &Shape,
        boards: &[u8],
        control: &Control,
        output: &mut Vec<Totals>,
    ) -> Result<()> {
        let cells = shape.size.cells();
        let mut results = vec![None; boards.len() / cells];
        self.run_kernel(shape, boards, &mut results);
        output.reserve(results.len());
        for (result, board) in results.into_iter().zip(boards.chunks_exact(cells)) {
            output.push(match result {
                Some(totals) => totals,
                None => {
                    self.totals_by_solving(&self.grid_of_letters(shape.size, board), control)?
                }
            });
        }
        Ok(())
    }

    /// The totals of any grid, without the kernel.
    pub(crate) fn totals_by_solving(&self, grid: &Grid, control: &Control) -> Result<Totals> {
        let solution = self.solve(grid, control)?;
        Ok(Totals { score: solution.score(), words: solution.count() as u64 })
    }

    /// The totals of one grid, if the kernel takes it and does not give up on it.
    fn totals_on_kernel(&self, grid: &Grid) -> Result<Option<Totals>> {
        let Some(shape) = self.shape(grid.size)? else {
            return Ok(None);
        };
        let mut buffer = [0; Shape::MAX_CELLS];
        let letters = &mut buffer[..grid.size.cells()];
        let mut results = [None];
        if self.ascii_letters.fill_from_grid(letters, grid, |tile| self.letter(tile)) {
            self.run_kernel(&shape, letters, &mut results);
        }
        Ok(results[0])
    }

    /// Runs the kernel, with memory from the pool. A board that it gives up on gets `None`.
    fn run_kernel(&self, shape: &Shape, boards: &[u8], results: &mut [Option<Totals>]) {
        let trie = self.trie_of_shapes();
        self.kernel_memory.with(
            || KernelMemory::new(trie),
            |memory| kernel::score(self.kernel, trie, memory, shape, boards, results),
        );
    }

    /// A grid with the same words as a board of letter ids.
    fn grid_of_letters(&self, size: Size, board: &[u8]) -> Grid {
        let alphabet = self.solver.dictionary.alphabet();
        let mut texts = Vec::new();
        for &letter in board {
            let spelling = self.trie_of_shapes().spelling(LetterId::from_byte(letter));
            texts.push(alphabet.spell(spelling.iter().copied()));
        }
        let tiles = texts.iter().map(|text| (!text.is_empty()).then(|| Tile::bracketed(text)));
        Grid::of_tiles(size, tiles)
    }

    /// The kernel's trie, for a caller that holds one of this scorer's shapes.
    fn trie_of_shapes(&self) -> &PackedTrie {
        self.packed_trie.as_ref().expect("there is a shape only if there is a packed trie")
    }
}

fn build_packed_trie(solver: &Solver, long_tiles: &[Vec<char>]) -> Option<PackedTrie> {
    let dictionary = &solver.dictionary;
    let mut ids = words_to_index(solver)?;
    let letter_counts = dictionary.letter_counts(&ids);
    dictionary.sort_distinct(&mut ids);
    let words = ids.iter().map(|&id| (dictionary.letters(id), solver.points(id)));
    PackedTrie::new(words, &letter_counts, long_tiles)
}

fn build_hashed_trie(solver: &Solver) -> Option<HashedTrie> {
    let mut ids = words_to_index(solver)?;
    solver.dictionary.sort_distinct(&mut ids);
    Some(HashedTrie::new(Trie::new(&solver.dictionary, &ids)))
}

/// Every word that the rules allow, in the list's order, unless there are too many to index.
fn words_to_index(solver: &Solver) -> Option<Vec<WordId>> {
    let ids = solver.playable();
    let bytes: usize = ids.iter().map(|&id| solver.dictionary.letters(id).len()).sum();
    (bytes <= MAX_INDEXED_BYTES).then_some(ids)
}
