//! Finds the paths of one word at a time, by backtracking.
//!
//! This takes the words that [`trie_search`](super::trie_search) gives up on. On a board of few
//! letters a prefix has countless paths, but a word needs only one, so a search that stops at the
//! first is far quicker than one that carries them all. It also serves where one path is not
//! enough: for a word's best path among multipliers, and for the cells that a word can use.
//!
//! A path starts at an *anchor*, such as a tile of the word's rarest letter, and grows at both
//! ends. The problem is NP-hard, so there are two passes:
//!
//! 1. A plain search with a small budget of steps, which settles most words.
//! 2. If the budget runs out, a search with no budget that takes cells in a better order. Once it
//!    has run for long enough to pay for them, it uses the dearer tests of `pruning`.

mod pruning;

use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::control::Pacer;
use crate::grid::{BitSet, CellId, Directions};
use crate::letters::{LetterGrid, Placements, SpellingId};
use crate::{Control, Result};

/// The first pass may take this many steps for each letter of the word, and for each anchor.
const BUDGET_PER_LETTER: usize = 64;
const BUDGET_PER_ANCHOR: usize = 4;
/// The work that one step reports to the `Pacer`.
const STEP_COST: usize = 4;

/// Is given each path, and says whether the search should go on.
type OnPath<'a> = &'a mut dyn FnMut(&VecDeque<CellId>) -> Result<ControlFlow<()>>;

/// Where a path starts: a cell, and the position in the word of its tile's first letter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Anchor {
    pub cell: CellId,
    pub position: usize,
}

/// An end of a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Front,
    Back,
}

impl End {
    /// The end at which a path grows, given how many letters it lacks `before` and `after` it.
    ///
    /// That is the end with fewer letters to go, since it is the quicker to fail.
    #[inline]
    pub fn to_grow(before: usize, after: usize) -> Self {
        if before == 0 || (1..=before).contains(&after) { Self::Back } else { Self::Front }
    }
}

/// A cell that a path can take next. They are tried in the order of these fields.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct NextCell {
    /// The cell with the fewest ways on goes first, before it is cut off (Warnsdorff's rule).
    open_neighbours: usize,
    cell: CellId,
    /// The position in the word of the tile's first letter.
    position: usize,
}

/// Searches one board for one word after another.
pub(super) struct Backtracker<'a> {
    board: &'a LetterGrid,
    reuse: bool,
    pacer: Pacer<'a>,
    /// The direction set that the current path keeps to.
    directions: Directions,
    path: VecDeque<CellId>,
    /// The cells of `path`. It means nothing if cells may be reused.
    used: BitSet,
    /// The steps left to the first pass; `None` in the second.
    budget: Option<usize>,
    /// In the second pass, the steps left before it starts to prune; `None` once it has.
    steps_to_pruning: Option<usize>,
    /// In the second pass, where the word's letters can lie, unless that table is too large.
    placements: Option<Placements>,
    /// In the second pass, whether the word can use each of the board's spellings.
    is_useful: Vec<bool>,
    /// For the pairs of letters tested so far, whether they are neighbours anywhere on the board.
    adjacent_pairs: FxHashMap<[char; 2], bool>,
    /// The cells that a flood fill has reached. It is empty between fills.
    flooded: BitSet,
}

impl<'a> Backtracker<'a> {
    pub fn new(board: &'a LetterGrid, reuse: bool, control: &'a Control) -> Self {
        Self {
            board,
            reuse,
            pacer: Pacer::new(control),
            directions: Directions::NONE,
            path: VecDeque::new(),
            used: BitSet::new(board.len()),
            budget: None,
            steps_to_pruning: None,
            placements: None,
            is_useful: Vec::new(),
            adjacent_pairs: FxHashMap::default(),
            flooded: BitSet::new(board.len()),
        }
    }

    /// A path that spells `word`, if there is one.
    pub fn any_path(&mut self, word: &[char]) -> Result<Option<Vec<CellId>>> {
        let board = self.board;
        if !board.has_letters_for(word, self.reuse) {
            return Ok(None);
        }
        let count_at = |position: usize| board.letter_count(word[position]);
        let rarest = (0..word.len()).min_by_key(|&position| count_at(position)).unwrap_or(0);
        self.first_path(word, anchors_covering(board, word, rarest), count_at(rarest))
    }

    /// Adds to `cells` each cell that some path of `word` uses.
    pub fn add_cells_on_paths(
        &mut self,
        word: &[char],
        cells: &mut FxHashSet<CellId>,
    ) -> Result<()> {
        for cell in CellId::all(self.board.len()) {
            if !cells.contains(&cell)
                && let Some(path) = self.first_path(word, anchors_on(self.board, word, cell), 0)?
            {
                cells.extend(path);
            }
        }
        Ok(())
    }

    /// Whether some path of `word` starts on `cell`.
    pub fn has_path_from(&mut self, word: &[char], cell: CellId) -> Result<bool> {
        let anchor = anchors_on(self.board, word, cell).take_while(|anchor| anchor.position == 0);
        Ok(self.first_path(word, anchor, 0)?.is_some())
    }

    /// Gives `on_path` each path of `word` that uses one of `cells`, some of them more than once.
    pub fn each_path_through(
        &mut self,
        word: &[char],
        cells: &[CellId],
        on_path: OnPath,
    ) -> Result<()> {
        let board = self.board;
        let anchors = cells.iter().flat_map(|&cell| anchors_on(board, word, cell));
        self.search_in_two_passes(word, anchors, cells.len(), on_path)
    }

    /// The first path that `is_wanted`, of those that [`each_path_through`](Self::each_path_through)
    /// gives. `anchor` must be the least anchor on `cells` that any wanted path has.
    ///
    /// `is_within` may spare work, by showing that the anchors up to that one take fewer steps than
    /// a given budget.
    pub fn first_wanted_through(
        &mut self,
        word: &[char],
        cells: &[CellId],
        anchor: Anchor,
        is_wanted: &dyn Fn(&VecDeque<CellId>) -> bool,
        is_within: impl FnOnce(usize) -> bool,
    ) -> Result<Option<Vec<CellId>>> {
        let mut of_second_pass = None;
        self.second_pass(word, std::iter::once(anchor), &mut keep(is_wanted, &mut of_second_pass))?;
        let mut of_first_pass = None;
        let anchors = std::iter::once(anchor);
        self.first_pass(word, anchors, cells.len(), &mut keep(is_wanted, &mut of_first_pass))?;
        // Only where the passes differ does it matter whether earlier anchors use up the budget.
        if of_first_pass.is_some()
            && of_first_pass != of_second_pass
            && !is_within(first_pass_budget(word, cells.len()))
        {
            let board = self.board;
            let anchors = cells.iter().flat_map(|&cell| anchors_on(board, word, cell));
            of_first_pass = None;
            self.first_pass(word, anchors, cells.len(), &mut keep(is_wanted, &mut of_first_pass))?;
        }
        Ok(of_first_pass.or(of_second_pass))
    }

    fn first_path(
        &mut self,
        word: &[char],
        anchors: impl Iterator<Item = Anchor> + Clone,
        anchors_estimate: usize,
    ) -> Result<Option<Vec<CellId>>> {
        let mut first = None;
        self.search_in_two_passes(
            word,
            anchors,
            anchors_estimate,
            &mut keep(&|_| true, &mut first),
        )?;
        Ok(first)
    }

    fn search_in_two_passes(
        &mut self,
        word: &[char],
        anchors: impl Iterator<Item = Anchor> + Clone,
        anchors_estimate: usize,
        on_path: OnPath,
    ) -> Result<()> {
        let ran_out = self.first_pass(word, anchors.clone(), anchors_estimate, on_path)?;
        if ran_out && self.all_pairs_are_adjacent(word)? {
            self.second_pass(word, anchors, on_path)?;
        }
        Ok(())
    }

    /// Returns whether the budget ran out.
    fn first_pass(
        &mut self,
        word: &[char],
        anchors: impl Iterator<Item = Anchor>,
        anchors_estimate: usize,
        on_path: OnPath,
    ) -> Result<bool> {
        self.budget = Some(first_pass_budget(word, anchors_estimate));
        self.placements = None;
        self.search(word, anchors, on_path)?;
        Ok(self.budget == Some(0))
    }

    fn second_pass(
        &mut self,
        word: &[char],
        anchors: impl Iterator<Item = Anchor>,
        on_path: OnPath,
    ) -> Result<()> {
        self.budget = None;
        self.prepare_second_pass(word);
        self.search(word, anchors, on_path)
    }

    fn search(
        &mut self,
        word: &[char],
        anchors: impl Iterator<Item = Anchor>,
        on_path: OnPath,
    ) -> Result<()> {
        for Anchor { cell, position } in anchors {
            if !self.may_place(cell, position) {
                continue;
            }
            let spelled = position..position + self.board.spelling(cell).len();
            for &directions in self.board.adjacency.direction_sets() {
                self.directions = directions;
                if self.try_cell(word, cell, End::Back, spelled.clone(), on_path)?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Adds `cell` to one end of the path, which then spells `word[spelled]`, searches on, and
    /// takes the cell off again. Breaks if `on_path` does, or if the budget has run out.
    fn try_cell(
        &mut self,
        word: &[char],
        cell: CellId,
        end: End,
        spelled: Range<usize>,
        on_path: OnPath,
    ) -> Result<ControlFlow<()>> {
        self.pacer.spend(STEP_COST)?;
        match &mut self.budget {
            Some(0) => return Ok(ControlFlow::Break(())),
            Some(budget) => *budget -= 1,
            None => self.count_down_to_pruning(word)?,
        }
        match end {
            End::Front => self.path.push_front(cell),
            End::Back => self.path.push_back(cell),
        }
        self.used.toggle(cell.index());
        let flow = self.grow(word, spelled, on_path);
        self.used.toggle(cell.index());
        match end {
            End::Front => self.path.pop_front(),
            End::Back => self.path.pop_back(),
        };
        flow
    }

    /// Tries each cell that can come next at one end of the path, which spells `word[spelled]`.
    fn grow(
        &mut self,
        word: &[char],
        spelled: Range<usize>,
        on_path: OnPath,
    ) -> Result<ControlFlow<()>> {
        let before = spelled.start;
        let after = word.len() - spelled.end;
        if before + after == 0 {
            return on_path(&self.path);
        }
        if self.minds_dead_ends()
            && self.steps_to_pruning.is_none()
            && !self.has_room(before, after)?
        {
            return Ok(ControlFlow::Continue(()));
        }
        let end = End::to_grow(before, after);
        let mut choices = [NextCell::default(); Directions::MOST];
        let count = self.list_next_cells(word, &spelled, end, &mut choices);
        choices[..count].sort_unstable();
        for &NextCell { cell, position, .. } in &choices[..count] {
            let longer = match end {
                End::Front => position..spelled.end,
                End::Back => spelled.start..position + self.board.spelling(cell).len(),
            };
            if self.try_cell(word, cell, end, longer, on_path)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Writes to `out` the cells that can be added at `end`, and returns how many there are.
    #[inline]
    fn list_next_cells(
        &self,
        word: &[char],
        spelled: &Range<usize>,
        end: End,
        out: &mut [NextCell; Directions::MOST],
    ) -> usize {
        let adjacency = &self.board.adjacency;
        let directions = match end {
            End::Front => adjacency.reverse(self.directions),
            End::Back => self.directions,
        };
        let board = self.board;
        let next_position = match end {
            End::Front => spelled.start - 1,
            End::Back => spelled.end,
        };
        let letter = board.id_of_letter(word[next_position]);
        let blank = board.blank.unwrap_or(letter);
        let mut count = 0;
        for cell in adjacency.neighbours(self.cell_at(end), directions) {
            // Whether a tile fits is too hard to predict for a branch.
            let id = board.id_at(cell);
            let mut fits = ((id == letter) | (id == blank)) & (id != SpellingId::HOLE);
            let mut position = next_position;
            if board.has_long_tiles() && board.spelling_of(id).len() > 1 {
                let spelling = board.spelling_of(id);
                fits = match end {
                    End::Front => spelling.ends(&word[..spelled.start]),
                    End::Back => spelling.begins(&word[spelled.end..]),
                };
                if fits && end == End::Front {
                    position = spelled.start - spelling.len();
                }
            }
            out[count] = NextCell { open_neighbours: 0, cell, position };
            count += usize::from(fits & self.is_free(cell) & self.may_place(cell, position));
        }
        if count > 1 && self.minds_dead_ends() {
            for choice in &mut out[..count] {
                choice.open_neighbours = self.open_neighbours(choice.cell).count();
            }
        }
        count
    }

    fn cell_at(&self, end: End) -> CellId {
        match end {
            End::Front => self.path[0],
            End::Back => self.path[self.path.len() - 1],
        }
    }

    fn is_free(&self, cell: CellId) -> bool {
        self.reuse || !self.used.contains(cell.index())
    }
}

fn first_pass_budget(word: &[char], anchors_estimate: usize) -> usize {
    BUDGET_PER_LETTER * word.len() + BUDGET_PER_ANCHOR * anchors_estimate
}

/// Stops a search at the first path that `is_wanted`, and puts that path in `kept`.
fn keep(
    is_wanted: &dyn Fn(&VecDeque<CellId>) -> bool,
    kept: &mut Option<Vec<CellId>>,
) -> impl FnMut(&VecDeque<CellId>) -> Result<ControlFlow<()>> {
    move |path| {
        if !is_wanted(path) {
            return Ok(ControlFlow::Continue(()));
        }
        *kept = Some(path.iter().copied().collect());
        Ok(ControlFlow::Break(()))
    }
}

/// Each way to lay a tile so that it covers the letter of `word` at `covered`.
fn anchors_covering(
    board: &LetterGrid,
    word: &[char],
    covered: usize,
) -> impl Iterator<Item = Anchor> + Clone {
    let longest_tile = board.longest_tile.max(1);
    (covered.saturating_sub(longest_tile - 1)..=covered).flat_map(move |position| {
        board
            .ids_beginning(&word[position..])
            .filter(move |&id| position + board.spelling_of(id).len() > covered)
            .flat_map(|id| board.cells_of(id))
            .map(move |&cell| Anchor { cell, position })
    })
}

/// Each position in `word` that the tile on `cell` can spell.
fn anchors_on(
    board: &LetterGrid,
    word: &[char],
    cell: CellId,
) -> impl Iterator<Item = Anchor> + Clone {
    (0..word.len())
        .filter(move |&position| board.spelling(cell).begins(&word[position..]))
        .map(move |position| Anchor { cell, position })
}
