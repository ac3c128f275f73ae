//! Many small boards, scored with an index of the whole word list.

use std::sync::OnceLock;
use std::time::Duration;

use super::descent::Descent;
use super::kernel::{self, Scratch, Table};
use super::{Shape, Tally};
use crate::parallel::Pool;
use crate::simd::Kernel;
use crate::words::{Solution, Solver, Trie};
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
            table,
            scratch: Pool::default(),
            descent: OnceLock::new(),
        })
    }

    /// The score of one grid. It is an error if `control` stops the work, or if it takes a minute.
    pub fn score(&self, grid: &Grid, control: &Control) -> Result<u64> {
        let letters = (0..grid.size.cells()).map(|index| self.letter(grid.tile_at(index)));
        let tally = match self
            .shape(grid.size)?
            .and_then(|s| Some((s, letters.collect::<Option<Vec<_>>>()?)))
        {
            Some((shape, letters)) => self.tally_letters(&shape, &letters, control)?[0],
            None => self.tally_slowly(grid, control)?,
        };
        Ok(tally.score)
    }

    /// The kernel's view of boards of this size, if it covers them.
    pub(crate) fn shape(&self, size: Size) -> Result<Option<Shape>> {
        let shape = Shape::new(size, self.solver.geometry, self.solver.rules.reuse)?;
        Ok(shape.filter(|_| self.table.is_some()))
    }

    /// The kernel's letter for a tile or a hole, if it has one.
    pub(crate) fn letter(&self, tile: Option<Tile>) -> Option<u8> {
        let table = self.table.as_ref()?;
        match tile {
            None => Some(Table::HOLE),
            Some(tile) if tile.is_blank() || tile.multiplier.is_some() => None,
            Some(tile) => table.letter(&self.solver.letters_of(tile)),
        }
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
        self.scratch.with(
            || Scratch::new(table),
            |scratch| kernel::score(self.kernel, table, scratch, shape, boards, &mut tallies),
        );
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
        let board = solver.board(grid)?;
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
fn indexed(solver: &Solver) -> Option<Vec<u32>> {
    let ids = solver.playable();
    let bytes: usize = ids.iter().map(|&id| solver.dictionary.letters(id).len()).sum();
    (bytes <= INDEXED_BYTES).then_some(ids)
}
