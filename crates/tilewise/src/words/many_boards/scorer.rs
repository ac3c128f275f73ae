//! Many small boards, scored with an index of the whole word list.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::descent::Descent;
use super::kernel::{self, Scratch, Table};
use super::tile_letters::{AsciiLetters, letter_of};
use super::{Shape, Tally};
use crate::parallel::Pool;
use crate::simd::Kernel;
use crate::words::{Solution, Solver, Trie, WordId};
use crate::{Control, Error, Grid, Result, Size, Tile};

/// How long one board may take, so that a hard one cannot hang a stream.
const PATIENCE: Duration = Duration::from_secs(60);
/// A list with more bytes than this is not indexed whole, but filtered for each board.
const INDEXED_BYTES: usize = 64 << 20;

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
    table: Option<Table>,
    pub(super) ascii_letters: AsciiLetters,
    /// The shape of each size met so far. Only 280 sizes are small enough to have one.
    shapes: Mutex<FxHashMap<Size, Shape>>,
    scratch: Pool<Scratch>,
    descent: OnceLock<Option<Descent>>,
}

impl Scorer {
    /// A scorer that agrees with `solver`.
    pub fn new(solver: &Solver) -> Result<Self> {
        Self::for_faces(solver, &[vec!['q', 'u']])
    }

    /// A scorer whose kernel also knows these tiles of several letters.
    pub(crate) fn for_faces(solver: &Solver, long_faces: &[Vec<char>]) -> Result<Self> {
        let dictionary = &solver.dictionary;
        let table = indexed(solver).and_then(|mut ids| {
            let counts = dictionary.letter_counts(&ids);
            dictionary.sort_distinct(&mut ids);
            let words = ids.iter().map(|&id| (dictionary.letters(id), solver.points(id)));
            Table::new(words, &counts, long_faces)
        });
        Ok(Self {
            solver: solver.clone(),
            kernel: solver.kernel.clone()?,
            ascii_letters: AsciiLetters::new(|tile| letter_of(solver, table.as_ref()?, tile)),
            table,
            shapes: Mutex::default(),
            scratch: Pool::default(),
            descent: OnceLock::new(),
        })
    }

    /// The score of one grid. It is an error if `control` stops the work, or if it takes a minute.
    pub fn score(&self, grid: &Grid, control: &Control) -> Result<u64> {
        let tally = match self.tally_on_kernel(grid)? {
            Some(tally) => tally,
            None => self.tally_slowly(grid, control)?,
        };
        Ok(tally.score)
    }

    /// The score of one grid, if the kernel takes it and ends within its limit of steps.
    ///
    /// It runs on the calling thread and always ends soon, so a front end can call it without the
    /// cost of arranging for interruption, and fall back on [`score`](Self::score).
    #[doc(hidden)]
    pub fn score_on_kernel(&self, grid: &Grid) -> Option<u64> {
        let tally = self.tally_on_kernel(grid).ok()??;
        Some(tally.score)
    }

    fn tally_on_kernel(&self, grid: &Grid) -> Result<Option<Tally>> {
        let Some(shape) = self.shape(grid.size)? else {
            return Ok(None);
        };
        let mut room = [0; Shape::MAX_CELLS];
        let letters = &mut room[..grid.size.cells()];
        let mut tallies = [None];
        if self.ascii_letters.fill_from_grid(letters, grid, |tile| self.letter(tile)) {
            self.run_kernel(&shape, letters, &mut tallies);
        }
        Ok(tallies[0])
    }

    /// Runs the kernel, with memory from the pool. A board that it gives up on gets `None`.
    fn run_kernel(&self, shape: &Shape, boards: &[u8], tallies: &mut [Option<Tally>]) {
        let table = self.table.as_ref().expect("there is a shape only if there is a table");
        self.scratch.with(
            || Scratch::new(table),
            |scratch| kernel::score(self.kernel, table, scratch, shape, boards, tallies),
        );
    }

    /// The kernel's view of boards of this size, if it covers them.
    pub(crate) fn shape(&self, size: Size) -> Result<Option<Shape>> {
        let mut shapes = self.shapes.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(shape) = shapes.get(&size) {
            return Ok(Some(shape.clone()));
        }
        match Shape::new(size, self.solver.geometry, self.solver.rules.reuse)? {
            Some(shape) if self.table.is_some() => {
                shapes.insert(size, shape.clone());
                Ok(Some(shape))
            }
            _ => Ok(None),
        }
    }

    /// The kernel's letter for a tile or a hole, if it has one.
    pub(crate) fn letter(&self, tile: Option<Tile>) -> Option<u8> {
        letter_of(&self.solver, self.table.as_ref()?, tile)
    }

    /// Scores boards that are given as the kernel's letters.
    pub(crate) fn tally_letters(
        &self,
        shape: &Shape,
        boards: &[u8],
        control: &Control,
    ) -> Result<Vec<Tally>> {
        let mut tallies = Vec::new();
        self.tally_into(shape, boards, control, &mut tallies).map(|()| tallies)
    }

    /// Adds the boards' tallies to `out`; after an error, those of the boards before it.
    pub(super) fn tally_into(
        &self,
        shape: &Shape,
        boards: &[u8],
        control: &Control,
        out: &mut Vec<Tally>,
    ) -> Result<()> {
        let table = self.table.as_ref().expect("there is a shape only if there is a table");
        let mut tallies = vec![None; boards.len() / shape.size.cells()];
        self.run_kernel(shape, boards, &mut tallies);
        out.reserve(tallies.len());
        for (tally, board) in tallies.into_iter().zip(boards.chunks_exact(shape.size.cells())) {
            out.push(match tally {
                Some(tally) => tally,
                None => {
                    let alphabet = self.solver.dictionary.alphabet();
                    let spell = |&letter: &u8| alphabet.spell(table.face(letter).iter().copied());
                    let texts: Vec<String> = board.iter().map(spell).collect();
                    let tiles = texts.iter().map(|t| (!t.is_empty()).then(|| Tile::bracketed(t)));
                    self.tally_slowly(&Grid::of_tiles(shape.size, tiles), control)?
                }
            });
        }
        Ok(())
    }

    pub(crate) fn tally_slowly(&self, grid: &Grid, control: &Control) -> Result<Tally> {
        let solution = self.solve(grid, control)?;
        Ok(Tally { score: solution.score(), words: solution.count() as u64 })
    }

    /// All the words of a grid, as [`Solver::solve`] finds them, but sooner where there are many
    /// small grids. It is an error if `control` stops the work, or if it takes a minute.
    pub fn solve(&self, grid: &Grid, control: &Control) -> Result<Solution> {
        let (solver, control) = (&self.solver, control.aside().time_limit(PATIENCE));
        control.check()?;
        let board = solver.letter_grid(grid)?;
        let index = || {
            let mut ids = indexed(solver)?;
            solver.dictionary.sort_distinct(&mut ids);
            Some(Descent::new(Trie::new(&solver.dictionary, &ids)))
        };
        let descent = || self.descent.get_or_init(index).as_ref();
        if board.len() <= 400
            && let Some(mut finds) = descent().and_then(|descent| descent.find(solver, &board))
        {
            solver.improve_paths(grid, &board, &mut finds, &control)?;
            return Solution::new(&solver.dictionary, grid.size, vec![finds], true);
        }
        Some(solver.solve(grid, &control)?).filter(Solution::is_complete).ok_or_else(Error::stopped)
    }
}

/// Every word of the rules, in the list's order, unless there are too many to index.
fn indexed(solver: &Solver) -> Option<Vec<WordId>> {
    let ids = solver.playable();
    let bytes: usize = ids.iter().map(|&id| solver.dictionary.letters(id).len()).sum();
    (bytes <= INDEXED_BYTES).then_some(ids)
}
