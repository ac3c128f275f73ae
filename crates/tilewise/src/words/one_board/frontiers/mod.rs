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
use crate::grid::{CellId, Directions};
use crate::letters::{DirectionMask, LetterGrid, NeighbourIndex, Neighbourhoods};
use crate::letters::{SpellingId, Steps};

/// Which paths the frontiers hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// Illegal ones too. On most boards they are rare, so it is quickest to look only at a word.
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
}

/// The paths that spell the prefix up to one of its tiles.
#[derive(Default)]
struct Frontier {
    last_cells: Vec<CellId>,
    /// The step that each path took from the frontier before. The first frontier has none.
    steps: Steps,
    /// Those of `last_cells`, with only the directions in which each path may go on.
    neighbourhoods: Neighbourhoods,
    /// In [`Mode::Legal`], the trail of each path, and then spare items.
    trails: Vec<Trail>,
    /// In [`Mode::Merged`], how many paths each stands for.
    weights: Vec<u32>,
}

/// A frontier for each *depth*, which is a path's number of cells less one.
pub(super) struct Frontiers<'a> {
    pub board: &'a LetterGrid,
    index: &'a NeighbourIndex,
    reuse: bool,
    mode: Mode,
    by_depth: Vec<Frontier>,
    /// The directions in which a path may take its first step.
    first_directions: DirectionMask,
    /// For each direction in which a path arrived, those in which it may go on.
    onward_directions: [DirectionMask; Directions::MOST],
    /// For merging, each path's last step as a number, and a table of paths by that number.
    step_keys: Vec<usize>,
    path_by_slot: Vec<u32>,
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
            by_depth: vec![Frontier::default()],
            first_directions: DirectionMask::default(),
            onward_directions: Default::default(),
            step_keys: Vec::new(),
            path_by_slot: vec![0; if mode == Mode::Merged { merged::SLOTS } else { 0 }],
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
        cells.clone_into(&mut first.last_cells);
        self.index.gather(
            cells,
            std::iter::repeat(self.first_directions),
            &mut first.neighbourhoods,
        );
        match self.mode {
            Mode::All => {}
            Mode::Legal => first.trails = cells.iter().copied().map(Trail::of).collect(),
            Mode::Merged => first.weights = vec![1; cells.len()],
        }
    }

    /// The number of paths at `depth`.
    #[inline]
    pub fn count(&self, depth: usize) -> usize {
        let frontier = &self.by_depth[depth];
        match self.mode {
            Mode::All | Mode::Legal => frontier.last_cells.len(),
            Mode::Merged => frontier.weights.iter().sum::<u32>() as usize,
        }
    }

    /// Fills the next frontier with the paths that go on to the spelling `id`, and then those that
    /// go on to `blank`.
    #[inline(always)]
    pub fn extend(&mut self, depth: usize, id: SpellingId, blank: Option<SpellingId>) -> Extension {
        let neighbourhoods = &self.by_depth[depth].neighbourhoods;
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
        let [frontier, next] = &mut self.by_depth[depth..depth + 2] else { unreachable!() };
        let Frontier { last_cells: origins, neighbourhoods: gathered, .. } = frontier;
        let Frontier { last_cells, steps, neighbourhoods, .. } = next;
        steps.clear();
        for id in wanted.into_iter().flatten() {
            self.index.search(self.board, origins, gathered, id, steps);
        }
        if steps.is_empty() {
            return Extension::default();
        }
        let adjacency = &self.board.adjacency;
        let onward = &self.onward_directions;
        if self.mode == Mode::All {
            // One loop takes the steps and gathers, since this is where a large board's time goes.
            last_cells.resize(steps.len(), CellId::default());
            let target = adjacency.targets_from(origins);
            let arrivals = steps.iter().zip(last_cells).map(|(&step, cell)| {
                *cell = target(step);
                (*cell, onward[step.direction()])
            });
            self.index.gather_each(arrivals, neighbourhoods);
            return Extension { has_paths: true, has_dropped: false };
        }

        last_cells.clear();
        adjacency.targets(origins, steps, last_cells);
        let mut has_dropped = false;
        if self.mode == Mode::Legal {
            has_dropped = self.drop_illegal(depth + 1);
        } else {
            self.merge(depth + 1);
        }
        let Frontier { last_cells, steps, neighbourhoods, .. } = &mut self.by_depth[depth + 1];
        let masks = steps.iter().map(|step| self.onward_directions[step.direction()]);
        self.index.gather(last_cells, masks, neighbourhoods);
        Extension { has_paths: !last_cells.is_empty(), has_dropped }
    }

    /// The cells of one path, from its last to its first.
    #[inline]
    pub fn cells_reversed(&self, depth: usize, path: usize) -> impl Iterator<Item = CellId> {
        cells_reversed(&self.by_depth[..=depth], path)
    }

    /// Whether a path keeps the rule on reuse.
    #[inline]
    pub fn is_legal(&mut self, depth: usize, path: usize) -> bool {
        if self.reuse || self.mode == Mode::Legal {
            return true;
        }
        let cells = &mut self.path_buffer;
        cells.clear();
        cells.extend(cells_reversed(&self.by_depth[..=depth], path));
        // No cell is its own neighbour, so the first two cells always differ.
        (2..cells.len()).all(|index| !cells[..index].contains(&cells[index]))
    }

    /// The first path at `depth` that keeps the rule on reuse.
    pub fn first_legal(&mut self, depth: usize) -> Option<usize> {
        (0..self.count(depth)).find(|&path| self.is_legal(depth, path))
    }
}

/// The cells of a path in the last of `frontiers`, from its last to its first.
#[inline]
fn cells_reversed(frontiers: &[Frontier], mut path: usize) -> impl Iterator<Item = CellId> {
    frontiers.iter().rev().map(move |frontier| {
        let cell = frontier.last_cells[path];
        path = frontier.steps.get(path).map_or(0, |step| step.origin());
        cell
    })
}
