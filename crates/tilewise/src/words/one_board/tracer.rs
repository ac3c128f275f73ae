//! Traces one word at a time, for boards on which paths far outnumber words.
//!
//! A path grows both ways from the word's rarest letter. A short greedy search settles most words.
//! The rest get dearer tests that rule a word out, or cut off the branches that cannot succeed.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::control::Pacer;
use crate::grid::{BitSet, CellId, Directions};
use crate::letters::{LetterGrid, Spelling};
use crate::{Control, Result};

/// The most bits, one for each letter and cell, in the table of viable cells.
const VIABLE_BITS: usize = 1 << 26;

/// Is told each path, and says whether to stop.
type OnPath<'a> = &'a mut dyn FnMut(&VecDeque<CellId>) -> Result<bool>;

/// A cell, and the position in the word of its tile's first letter.
type Anchor = (CellId, usize);

pub(super) struct Tracer<'a> {
    board: &'a LetterGrid,
    reuse: bool,
    pacer: Pacer<'a>,
    touching: FxHashMap<[char; 2], bool>,
    path: VecDeque<CellId>,
    used: BitSet,
    flooded: BitSet,
    directions: Directions,
    /// The steps left to a greedy search; `None` in a careful one.
    budget: Option<usize>,
    /// For each position, the cells that lie on some walk of the word, reuse allowed.
    viable: Option<BitSet>,
    /// The kinds of tile that the word can use.
    useful: Vec<bool>,
}

impl<'a> Tracer<'a> {
    pub fn new(board: &'a LetterGrid, reuse: bool, control: &'a Control) -> Self {
        Self {
            board,
            reuse,
            pacer: Pacer::new(control),
            touching: FxHashMap::default(),
            path: VecDeque::new(),
            used: BitSet::new(board.len()),
            flooded: BitSet::new(board.len()),
            directions: Directions::NONE,
            budget: None,
            viable: None,
            useful: Vec::new(),
        }
    }

    pub fn any_path(&mut self, word: &[char]) -> Result<Option<Vec<CellId>>> {
        let board = self.board;
        if !board.has_letters_for(word, self.reuse) {
            return Ok(None);
        }
        let supply = |at: &usize| board.supply(word[*at]);
        let rarest = (0..word.len()).min_by_key(supply).unwrap_or(0);
        let longest = board.faces.iter().map(Spelling::len).max().unwrap_or(0).max(1);
        let anchors = (rarest.saturating_sub(longest - 1)..=rarest).flat_map(|at| {
            let covers = move |&kind: &u32| at + board.faces[kind as usize].len() > rarest;
            let cells = board.kinds_at(word, at).filter(covers).flat_map(|k| board.cells_of(k));
            cells.map(move |&cell| (cell, at))
        });
        self.first_path(word, anchors, supply(&rarest))
    }

    /// Adds to `cells` each cell that some path of the word uses.
    pub fn add_cells_on_paths(
        &mut self,
        word: &[char],
        cells: &mut FxHashSet<CellId>,
    ) -> Result<()> {
        for cell in CellId::all(self.board.len()) {
            if !cells.contains(&cell) {
                cells.extend(
                    self.first_path(word, anchors_on(self.board, word, cell), 0)?
                        .unwrap_or_default(),
                );
            }
        }
        Ok(())
    }

    /// Tells `on_path` each path that uses one of `cells`, some of them more than once.
    pub fn each_path_through(
        &mut self,
        word: &[char],
        cells: &[CellId],
        on_path: OnPath,
    ) -> Result<()> {
        let board = self.board;
        let anchors = cells.iter().flat_map(|&cell| anchors_on(board, word, cell));
        self.search_twice(word, anchors, cells.len(), on_path)
    }

    fn first_path(
        &mut self,
        word: &[char],
        anchors: impl Iterator<Item = Anchor> + Clone,
        about: usize,
    ) -> Result<Option<Vec<CellId>>> {
        let mut first = None;
        self.search_twice(word, anchors, about, &mut |path| {
            first = Some(path.iter().copied().collect());
            Ok(true)
        })?;
        Ok(first)
    }

    /// Searches greedily from `about` that many anchors and then, if need be, with care.
    fn search_twice(
        &mut self,
        word: &[char],
        anchors: impl Iterator<Item = Anchor> + Clone,
        about: usize,
        on_path: OnPath,
    ) -> Result<()> {
        (self.budget, self.viable) = (Some(64 * word.len() + 4 * about), None);
        self.search(word, anchors.clone(), on_path)?;
        if self.budget.take() != Some(0) || !self.all_pairs_touch(word)? {
            return Ok(());
        }
        self.useful = vec![false; self.board.faces.len()];
        for kind in (0..word.len()).flat_map(|at| self.board.kinds_at(word, at)) {
            self.useful[kind as usize] = true;
        }
        self.viable = self.viable_cells(word)?;
        self.search(word, anchors, on_path)
    }

    fn search(
        &mut self,
        word: &[char],
        anchors: impl Iterator<Item = Anchor>,
        on_path: OnPath,
    ) -> Result<()> {
        for (cell, at) in anchors {
            for &directions in self.board.adjacency.direction_sets() {
                self.directions = directions;
                let end = at + self.board.spelling(cell).len();
                if self.is_viable(cell, at) && self.step(word, cell, true, at..end, on_path)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn is_viable(&self, cell: CellId, at: usize) -> bool {
        self.viable.as_ref().is_none_or(|viable| viable.has(at * self.board.len() + cell.index()))
    }

    fn is_free(&self, cell: CellId) -> bool {
        self.reuse || !self.used.has(cell.index())
    }

    /// Adds `cell` to one end of the path, which then spells `word[spelled]`, and goes on.
    /// Returns whether the search is over.
    fn step(
        &mut self,
        word: &[char],
        cell: CellId,
        forwards: bool,
        spelled: std::ops::Range<usize>,
        on_path: OnPath,
    ) -> Result<bool> {
        self.pacer.spend(4)?;
        match &mut self.budget {
            Some(0) => return Ok(true),
            Some(budget) => *budget -= 1,
            None => {}
        }
        if forwards {
            self.path.push_back(cell)
        } else {
            self.path.push_front(cell)
        }
        self.used.flip(cell.index());
        let over = self.go_on(word, spelled, on_path);
        self.used.flip(cell.index());
        if forwards {
            self.path.pop_back()
        } else {
            self.path.pop_front()
        };
        over
    }

    fn go_on(
        &mut self,
        word: &[char],
        spelled: std::ops::Range<usize>,
        on_path: OnPath,
    ) -> Result<bool> {
        let (board, before, after) = (self.board, spelled.start, word.len() - spelled.end);
        if before + after == 0 {
            return on_path(&self.path);
        }
        let careful = self.budget.is_none() && !self.reuse;
        if careful && !self.has_room(before, after)? {
            return Ok(false);
        }
        // The shorter side is the quicker to fail.
        let forwards = before == 0 || after > 0 && after <= before;
        let (end, directions) = self.end(forwards);
        let (mut options, mut count) = ([(0, CellId::default(), 0); 8], 0);
        for cell in board.adjacency.neighbours(end, directions) {
            let face = board.spelling(cell);
            let fits = if forwards {
                face.begins(&word[spelled.end..])
            } else {
                face.ends(&word[..before])
            };
            if fits && self.is_free(cell) {
                let at = if forwards { spelled.end } else { before - face.len() };
                // The cell with the fewest ways on goes first, lest it be stranded.
                let ways = if careful { self.open_neighbours(cell).count() } else { 0 };
                options[count] = (ways, cell, at);
                count += usize::from(self.is_viable(cell, at));
            }
        }
        options[..count].sort_unstable();
        for &(_, cell, at) in &options[..count] {
            let longer = at.min(before)..spelled.end.max(at + board.spelling(cell).len());
            if self.step(word, cell, forwards, longer, on_path)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The cell at one end of the path, and the directions that leads on from it.
    fn end(&self, forwards: bool) -> (CellId, Directions) {
        match forwards {
            true => (self.path[self.path.len() - 1], self.directions),
            false => (self.path[0], self.board.adjacency.reverse(self.directions)),
        }
    }

    fn open_neighbours(&self, cell: CellId) -> impl Iterator<Item = CellId> {
        self.board.adjacency.neighbours(cell, Directions::ALL).filter(|&next| {
            self.is_free(next) && self.useful[self.board.kinds.get(next.index()) as usize]
        })
    }

    /// Whether enough unused letters can be reached from the ends that have yet to grow.
    fn has_room(&mut self, before: usize, after: usize) -> Result<bool> {
        let ends = [(false, before), (true, after)].into_iter().filter(|&(_, letters)| letters > 0);
        let mut reached: Vec<CellId> = ends.map(|(forwards, _)| self.end(forwards).0).collect();
        let (seeds, mut next, mut letters) = (reached.len(), 0, 0);
        while next < reached.len() && letters < before + after {
            let from = reached.len();
            let cell = reached[next];
            reached.extend(self.open_neighbours(cell).filter(|&c| !self.flooded.has(c.index())));
            for &cell in &reached[from..] {
                self.flooded.flip(cell.index());
                letters += self.board.spelling(cell).len();
            }
            next += 1;
        }
        reached[seeds..].iter().for_each(|&cell| self.flooded.flip(cell.index()));
        self.pacer.spend(next)?;
        Ok(letters >= before + after)
    }

    /// Whether each two successive letters of the word are neighbours somewhere.
    fn all_pairs_touch(&mut self, word: &[char]) -> Result<bool> {
        let board = self.board;
        if !board.has_single_letters() {
            return Ok(true);
        }
        for &[first, second] in word.array_windows() {
            let touches = |&cell: &CellId| {
                let mut neighbours = board.adjacency.neighbours(cell, Directions::ALL);
                neighbours.any(|next| board.spelling(next).begins(&[second]))
            };
            let mut cells = board.kinds_from(first).flat_map(|kind| board.cells_of(kind));
            if !*self.touching.entry([first, second]).or_insert_with(|| cells.any(touches)) {
                return Ok(false);
            }
            self.pacer.spend(board.len() / 64)?;
        }
        Ok(true)
    }

    fn viable_cells(&mut self, word: &[char]) -> Result<Option<BitSet>> {
        let (board, cells) = (self.board, self.board.len());
        if word.len().saturating_mul(cells) > VIABLE_BITS {
            return Ok(None);
        }
        let placed = |at| board.kinds_at(word, at).flat_map(|kind| board.cells_of(kind)).copied();
        let around = |cell| board.adjacency.neighbours(cell, Directions::ALL);
        let mut viable = board.viable(word, Directions::ALL, &mut self.pacer)?;
        for at in 1..word.len() {
            for cell in placed(at) {
                self.pacer.spend(1)?;
                let leads_here = |from: CellId| {
                    let start =
                        at.checked_sub(board.spelling(from).len()).filter(|&start| start < at);
                    start.is_some_and(|start| viable.has(start * cells + from.index()))
                };
                if viable.has(at * cells + cell.index()) && !around(cell).any(leads_here) {
                    viable.flip(at * cells + cell.index());
                }
            }
        }
        Ok(Some(viable))
    }
}

fn anchors_on(
    board: &LetterGrid,
    word: &[char],
    cell: CellId,
) -> impl Iterator<Item = Anchor> + Clone {
    (0..word.len())
        .filter(move |&at| board.spelling(cell).begins(&word[at..]))
        .map(move |at| (cell, at))
}
