//! The words of one grid: filter the list, index what is left, and sweep the grid with it.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::sweep::Sweep;
use super::tracer::Tracer;
use super::{ShortWord, Sieve};
use crate::error::refuse;
use crate::grid::CellId;
use crate::letters::{LetterGrid, NeighbourIndex, Spelling};
use crate::simd::Kernel;
use crate::words::scoring::Scoring;
use crate::words::solution::FoundWords;
use crate::words::{Dictionary, Rules, Solution, Trie, WordId};
use crate::{Cell, Control, ErrorKind, Geometry, Grid, Result, Tile, parallel};

/// The most words in one trie, which bounds the memory whatever the list.
const TRIE_WORDS: usize = 1 << 16;

/// Finds the words on a grid. See the [module](crate::words) for an example.
#[derive(Debug, Clone)]
pub struct Solver {
    pub(crate) dictionary: Dictionary,
    pub(crate) rules: Rules,
    pub(crate) geometry: Geometry,
    pub(in crate::words) scoring: Scoring,
    pub(in crate::words) kernel: Result<Kernel>,
}

impl Solver {
    /// Up to this many cells, [`tile_uses`](Self::tile_uses) looks at every path of a word.
    #[doc(hidden)]
    pub const EXACT_USES: usize = 400;

    /// A solver with king's moves and no wrapping.
    pub fn new(dictionary: Dictionary, rules: Rules) -> Self {
        let scoring = Scoring::new(&rules, dictionary.alphabet());
        Self { dictionary, rules, geometry: Geometry::default(), scoring, kernel: Kernel::chosen() }
    }

    /// Which cells are neighbours.
    #[must_use]
    pub fn geometry(mut self, geometry: Geometry) -> Self {
        self.geometry = geometry;
        self
    }

    /// The rules that it plays by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// A solver on the same board, to which each of these words is worth 1, however short.
    pub(crate) fn for_words<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let words = Dictionary::from_words(words)?.folding(self.dictionary.alphabet().folding)?;
        let mut rules = Rules::preset("plain")?.reuse(self.rules.reuse);
        rules.q_is_qu = self.rules.q_is_qu;
        Ok(Self { kernel: self.kernel.clone(), ..Self::new(words, rules).geometry(self.geometry) })
    }

    /// The points of a word on a path with no multiplier.
    #[inline]
    pub(crate) fn points(&self, id: WordId) -> u64 {
        self.scoring.word(self.dictionary.letters(id), self.dictionary.length(id))
    }

    /// Every word on `grid`.
    ///
    /// Tracing a word without reuse is NP-hard, so give `control` a time limit for grids from
    /// strangers. If it stops the search, the solution holds the words found so far.
    pub fn solve(&self, grid: &Grid, control: &Control) -> Result<Solution> {
        let board = self.letter_grid(grid)?;
        let hoods = NeighbourIndex::new(&board, self.kernel.clone()?);
        let groups = self.candidates(&board);
        control.begin(groups.iter().map(|ids| ids.len() as u64).sum());
        let results = parallel::map(groups, |mut ids| {
            let (mut finds, listed) = (FoundWords::default(), ids.len());
            self.dictionary.sort_distinct(&mut ids);
            let outcome = ids.chunks(TRIE_WORDS).try_for_each(|ids| {
                control.check()?;
                let trie = Trie::new(&self.dictionary, ids);
                let sweep = Sweep::new(self, &board, &hoods, &trie, control);
                let crowded = sweep.run(&mut finds)?;
                self.trace(&crowded, &board, &mut finds, control)
            });
            let outcome = outcome.and(self.improve_paths(grid, &board, &mut finds, control));
            control.advance(listed as u64);
            (finds, outcome)
        });
        let (parts, outcomes): (Vec<_>, Vec<_>) = results.into_iter().unzip();
        let errors = outcomes.iter().filter_map(|outcome| outcome.as_ref().err());
        if let Some(error) = errors.clone().find(|error| error.kind() != ErrorKind::Stopped) {
            return Err(error.clone());
        }
        Solution::new(&self.dictionary, grid.size, parts, errors.count() == 0)
    }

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
        let board = self.board_of(grid, solution)?;
        let mut tracer = Tracer::new(&board, self.rules.reuse, control);
        let mut uses = vec![0; board.len()];
        for word in solution.unsorted() {
            let mut through: FxHashSet<CellId> = word.cells.iter().copied().collect();
            if board.len() <= Self::EXACT_USES {
                tracer.add_cells_on_paths(
                    &word.letters().chars().collect::<Vec<_>>(),
                    &mut through,
                )?;
            }
            through.into_iter().for_each(|cell| uses[cell.index()] += 1);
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
        let Some(cell) = grid.size.index(cell) else {
            refuse!("{cell} is not on a {} grid", grid.size)
        };
        let board = self.board_of(grid, solution)?;
        let (mut tracer, mut finds) =
            (Tracer::new(&board, self.rules.reuse, control), FoundWords::default());
        for word in solution.unsorted() {
            let letters: Vec<char> = word.letters().chars().collect();
            tracer.each_path_through(&letters, &[CellId::new(cell)], &mut |path| {
                finds.push(word.id(), word.points(), path.iter().copied());
                Ok(true)
            })?;
        }
        Solution::new(&solution.dictionary, grid.size, vec![finds], solution.is_complete())
    }

    pub(crate) fn letters_of(&self, tile: Tile) -> Vec<char> {
        self.dictionary.alphabet().letters(self.rules.spelling(tile))
    }

    pub(crate) fn letter_grid(&self, grid: &Grid) -> Result<LetterGrid> {
        if grid.tiles.has_multipliers() && !self.rules.values_letters() {
            refuse!("the grid has multipliers, but these rules give letters no value; try ruzzle");
        }
        LetterGrid::new(grid, self.geometry, |tile| self.letters_of(tile))
    }

    fn board_of(&self, grid: &Grid, solution: &Solution) -> Result<LetterGrid> {
        if solution.size != grid.size || !solution.dictionary.is_clone_of(&self.dictionary) {
            refuse!("the solution is of another grid or another word list");
        }
        self.letter_grid(grid)
    }

    #[inline]
    fn is_long_enough(&self, id: WordId) -> bool {
        self.dictionary.length(id) >= self.rules.min_length
    }

    /// The entries that the rules count as words, in the list's order.
    pub(crate) fn playable(&self) -> Vec<WordId> {
        let mut ids = Vec::with_capacity(self.dictionary.ids().len());
        ids.extend(self.dictionary.ids().filter(|&id| self.is_long_enough(id)));
        ids
    }

    /// The words that have a chance on this board, in groups by their first letter.
    fn candidates(&self, board: &LetterGrid) -> Vec<Vec<WordId>> {
        // A byte of UTF-8 stands for all the letters that have it, which lets through a few too many.
        let mut absent = [u8::from(board.blank.is_none()); 256];
        for face in &board.faces {
            let Spelling::Letters(letters) = face else { continue };
            letters
                .iter()
                .collect::<String>()
                .bytes()
                .for_each(|byte| absent[usize::from(byte)] = 0);
        }
        let sieve = Sieve::new(std::slice::from_ref(board)).filter(|_| !self.rules.reuse);
        let has_chance = |letters: &str| match sieve.as_ref().zip(ShortWord::start_of(letters)) {
            Some((sieve, start)) => sieve.may_hold(start) != 0,
            None => letters.bytes().all(|byte| absent[usize::from(byte)] == 0),
        };
        let mut groups = BTreeMap::<Option<char>, Vec<WordId>>::new();
        let mut ids = (self.dictionary.ids())
            .filter(|&id| has_chance(self.dictionary.letters(id)) && self.is_long_enough(id));
        let first_letter = |id| self.dictionary.letters(id).chars().next();
        let mut next = ids.next();
        while let Some(first) = next {
            // Most lists are sorted, so a group is looked up once for a run of words.
            let letter = first_letter(first);
            let group = groups.entry(letter).or_default();
            while let Some(id) = next.filter(|&id| first_letter(id) == letter) {
                group.push(id);
                next = ids.next();
            }
        }
        // The largest first, so that threads finish together.
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.sort_by_key(|ids| std::cmp::Reverse(ids.len()));
        groups
    }

    /// Traces these words one at a time, the shortest first as they are the least likely to be hard.
    fn trace(
        &self,
        ids: &[WordId],
        board: &LetterGrid,
        finds: &mut FoundWords,
        control: &Control,
    ) -> Result<()> {
        if ids.is_empty() {
            return Ok(());
        }
        let mut tracer = Tracer::new(board, self.rules.reuse, control);
        let mut words: Vec<_> = ids.iter().map(|&id| (id, self.dictionary.letters(id))).collect();
        words.sort_by_key(|(_, letters)| letters.len());
        for (id, letters) in words {
            if let Some(path) = tracer.any_path(&letters.chars().collect::<Vec<_>>())? {
                finds.push(id, self.points(id), path);
            }
        }
        Ok(())
    }

    /// Gives each word its best path, where multipliers make paths differ.
    pub(in crate::words) fn improve_paths(
        &self,
        grid: &Grid,
        board: &LetterGrid,
        finds: &mut FoundWords,
        control: &Control,
    ) -> Result<()> {
        if !grid.tiles.has_multipliers() {
            return Ok(());
        }
        let multiplier = |cell: CellId| grid.tile_at(cell.index()).and_then(|tile| tile.multiplier);
        let special: Vec<CellId> =
            CellId::all(board.len()).filter(|&c| multiplier(c).is_some()).collect();
        let mut tracer = Tracer::new(board, self.rules.reuse, control);
        let (plain, mut outcome) = (std::mem::take(finds), Ok(()));
        for find in &plain.words {
            let letters: Vec<char> = self.dictionary.letters(find.id).chars().collect();
            let mut best = plain.path(find).to_vec();
            let mut most = self.scoring.path(&letters, best.iter().copied(), grid, board)?;
            let ceiling = self.scoring.ceiling(&letters, &special, self.rules.reuse, grid, board);
            if outcome.is_ok() && most < ceiling {
                outcome = tracer.each_path_through(&letters, &special, &mut |path| {
                    let points = self.scoring.path(&letters, path.iter().copied(), grid, board)?;
                    if points > most {
                        (most, best) = (points, path.iter().copied().collect());
                    }
                    Ok(most >= ceiling)
                });
            }
            finds.push(find.id, most, best);
        }
        outcome
    }
}
