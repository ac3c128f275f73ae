//! The paths that spell one prefix, stored as a *frontier* for each of its tiles.
//!
//! ```text
//! board      cells      frontier   last cells   each from path
//! c a t      0 1 2      0: "c"     [0]
//! a x t      3 4 5      1: "ca"    [1, 3]       [0, 0]
//!                       2: "cat"   [2, 5]       [0, 0]
//! ```
//!
//! A path never steps straight back. One that returns to a cell in another way is *illegal*, unless
//! the rules allow reuse. What becomes of it depends on the [`Mode`].

mod legal;
mod merged;

use self::legal::Trail;
use self::merged::Merger;
use crate::grid::{CellId, Directions};
use crate::letters::{Advance, DirectionMask, LetterGrid, NeighbourIndex};
use crate::letters::{OnwardDirections, PathEnds, SpellingId, Steps};

/// Which paths the frontiers hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// Illegal ones too. They are usually rare, so a path is checked only when it spells a word.
    All,
    /// Only legal ones. Paths that go round and round a few blanks would spell every prefix.
    Legal,
    /// As many as `All` would hold, but one path may stand for several.
    Merged,
}

/// What came of extending a frontier.
#[derive(Default)]
pub(super) struct Extension {
    pub has_paths: bool,
    /// Some paths were illegal, and were dropped.
    pub has_dropped: bool,
    /// There were more steps than [`Frontiers::most_steps`], so none was taken.
    pub is_overloaded: bool,
}

/// The paths that spell the prefix up to one of its tiles.
#[derive(Default)]
struct Frontier {
    ends: PathEnds,
    /// In [`Mode::Legal`], the trail of each path, and then spare items.
    trails: Vec<Trail>,
    /// In [`Mode::Merged`], how many paths each stands for, and then spare items.
    weights: Vec<u32>,
}

/// A frontier for each *depth*, which is a path's number of cells less one.
pub(super) struct Frontiers<'a> {
    pub board: &'a LetterGrid,
    index: &'a NeighbourIndex,
    reuse: bool,
    mode: Mode,
    /// The most steps that an extension may take.
    pub most_steps: usize,
    by_depth: Vec<Frontier>,
    /// The directions in which a path may take its first step.
    first_directions: DirectionMask,
    onward_directions: OnwardDirections,
    /// The steps of the extension in hand.
    steps: Steps,
    merger: Merger,
    /// Room for the cells of one path.
    path_buffer: Vec<CellId>,
}

impl<'a> Frontiers<'a> {
    pub fn new(board: &'a LetterGrid, index: &'a NeighbourIndex, reuse: bool, mode: Mode) -> Self {
        Self {
            board,
            index,
            reuse,
            mode,
            most_steps: usize::MAX,
            by_depth: vec![Frontier::default()],
            first_directions: DirectionMask::default(),
            onward_directions: Default::default(),
            steps: Steps::default(),
            merger: Merger::default(),
            path_buffer: Vec::new(),
        }
    }

    /// Makes later paths keep to `directions`.
    pub fn set_directions(&mut self, directions: Directions) {
        self.first_directions = DirectionMask::new(directions);
        for (arrival, onward) in self.onward_directions.iter_mut().enumerate() {
            let back = self.board.adjacency.opposite(arrival);
            let barred = if self.reuse { Directions::NONE } else { back };
            *onward = DirectionMask::new(directions.without(barred));
        }
    }

    /// Fills the first frontier with a path for each of `cells`.
    pub fn start(&mut self, cells: &[CellId]) {
        let first = &mut self.by_depth[0];
        first.ends.start(self.index, cells, self.first_directions);
        match self.mode {
            Mode::All => {}
            Mode::Legal => {
                first.trails = first.ends.cells().iter().copied().map(Trail::of).collect()
            }
            Mode::Merged => first.weights = vec![1; cells.len()],
        }
    }

    /// The number of paths at `depth`.
    #[inline]
    pub fn count(&self, depth: usize) -> usize {
        let frontier = &self.by_depth[depth];
        let paths = frontier.ends.cells().len();
        match self.mode {
            Mode::All | Mode::Legal => paths,
            Mode::Merged => frontier.weights[..paths].iter().sum::<u32>() as usize,
        }
    }

    /// Fills the next frontier with the paths that go on to the spelling `id`, and then those that
    /// go on to `blank`.
    #[inline(always)]
    pub fn extend(&mut self, depth: usize, id: SpellingId, blank: Option<SpellingId>) -> Extension {
        let neighbourhoods = &self.by_depth[depth].ends.neighbourhoods;
        let may_be_next = |&id: &SpellingId| id != SpellingId::HOLE && neighbourhoods.may_hold(id);
        match [Some(id).filter(may_be_next), blank.filter(may_be_next)] {
            [None, None] => Extension::default(),
            wanted => self.extend_to(depth, wanted),
        }
    }

    #[inline(never)]
    fn extend_to(&mut self, depth: usize, wanted: [Option<SpellingId>; 2]) -> Extension {
        if self.by_depth.len() == depth + 1 {
            self.by_depth.push(Frontier::default());
        }
        let [earlier @ .., next] = &mut self.by_depth[..depth + 2] else { unreachable!() };
        let origins = earlier[depth].ends.cells();
        let gathered = &earlier[depth].ends.neighbourhoods;
        self.steps.clear();
        for id in wanted.into_iter().flatten() {
            self.index.search(self.board, origins, gathered, id, &mut self.steps);
        }
        let is_overloaded = self.steps.len() > self.most_steps;
        if self.steps.is_empty() || is_overloaded {
            return Extension { is_overloaded, ..Extension::default() };
        }
        let advance = Advance {
            index: self.index,
            adjacency: &self.board.adjacency,
            onward: &self.onward_directions,
            origins,
            steps: &self.steps,
        };
        match self.mode {
            Mode::All => next.ends.advance(advance, |_, _, _| true),
            Mode::Legal => legal::advance(advance, earlier, next),
            Mode::Merged => self.merger.advance(advance, &earlier[depth], next),
        }
        let paths = next.ends.cells().len();
        let has_dropped = self.mode == Mode::Legal && paths < self.steps.len();
        Extension { has_paths: paths > 0, has_dropped, is_overloaded }
    }

    /// The cells of one path, from its last to its first.
    #[inline]
    pub fn cells_reversed(&self, depth: usize, path: usize) -> impl Iterator<Item = CellId> {
        places_reversed(&self.by_depth[..=depth], path).map(|place| self.index.cell_at(place))
    }

    /// Whether a path keeps the rule on reuse.
    #[inline]
    pub fn is_legal(&mut self, depth: usize, path: usize) -> bool {
        if self.reuse || self.mode == Mode::Legal {
            return true;
        }
        // Cells that differ in their low bits differ, which settles most paths in one pass.
        let mut seen = [false; 256];
        let mut may_return = false;
        for cell in places_reversed(&self.by_depth[..=depth], path) {
            may_return |= std::mem::replace(&mut seen[usize::from(cell.index() as u8)], true);
        }
        if !may_return {
            return true;
        }
        let cells = &mut self.path_buffer;
        cells.clear();
        cells.extend(places_reversed(&self.by_depth[..=depth], path));
        (1..cells.len()).all(|index| !cells[..index].contains(&cells[index]))
    }

    /// The first path at `depth` that keeps the rule on reuse.
    pub fn first_legal(&mut self, depth: usize) -> Option<usize> {
        (0..self.count(depth)).find(|&path| self.is_legal(depth, path))
    }
}

/// The places in the index of the cells of a path in the last of `frontiers`, last cell first.
#[inline]
fn places_reversed(frontiers: &[Frontier], mut path: usize) -> impl Iterator<Item = CellId> {
    frontiers.iter().rev().map(move |frontier| {
        let (cell, origin) = frontier.ends.get(path);
        path = origin;
        cell
    })
}
