//! Bounds the steps that the first pass of backtracking takes from a board's multipliers.
//!
//! A step makes a path, so this counts the paths in frontiers, which is far quicker than taking the
//! steps. Backtracking finishes one end of a path before it starts on the other, and so does this.

use std::ops::Range;

use super::backtracking::End;
use super::frontiers::{Frontiers, Mode};
use super::multipliers::Multipliers;
use super::search::Search;
use crate::grid::{CellId, Directions};

pub(super) struct StepBound<'a> {
    multipliers: &'a Multipliers<'a>,
    /// The paths from the anchors to each end, in the order in which the ends are grown.
    ends: [Frontiers<'a>; 2],
    steps_left: usize,
}

impl<'a> StepBound<'a> {
    pub fn new(search: &'a Search, multipliers: &'a Multipliers) -> Self {
        let mut ends = std::array::from_fn(|_| search.frontiers(Mode::All));
        for frontiers in &mut ends {
            frontiers.set_directions(Directions::ALL);
        }
        Self { multipliers, ends, steps_left: 0 }
    }

    /// True only if the anchors of `word` on the multipliers up to `last_cell` take fewer steps
    /// than `budget`.
    pub fn is_below(&mut self, budget: usize, word: &[char], last_cell: CellId) -> bool {
        let board = self.ends[0].board;
        // Where paths cannot turn, an anchor is started once for each direction.
        self.steps_left = budget / board.adjacency.direction_sets().len();
        for position in 0..word.len() {
            for id in board.ids_beginning(&word[position..]) {
                let cells = &self.multipliers.cells_by_spelling[id.index()];
                let cells = &cells[..cells.partition_point(|&cell| cell <= last_cell)];
                self.spend(cells.len());
                self.ends[0].start(cells);
                let spelled = position..position + board.spelling_of(id).len();
                self.grow(word, spelled, 0, 0);
            }
        }
        self.steps_left > 0
    }

    fn spend(&mut self, steps: usize) {
        self.steps_left = self.steps_left.saturating_sub(steps);
    }

    /// Counts what grows from the paths at `depth` of `ends[side]`, which spell `word[spelled]`.
    fn grow(&mut self, word: &[char], spelled: Range<usize>, side: usize, depth: usize) {
        if spelled.len() == word.len() || self.steps_left == 0 {
            return;
        }
        let board = self.ends[side].board;
        let end = End::to_grow(spelled.start, word.len() - spelled.end);
        for letters in 1..=board.longest_tile {
            let (tile, longer) = match end {
                End::Front if letters <= spelled.start => {
                    let start = spelled.start - letters;
                    (start..spelled.start, start..spelled.end)
                }
                End::Back if spelled.end + letters <= word.len() => {
                    let end = spelled.end + letters;
                    (spelled.end..end, spelled.start..end)
                }
                _ => break,
            };
            for id in board.ids_beginning(&word[tile]) {
                if board.spelling_of(id).len() != letters
                    || !self.ends[side].extend(depth, id, None).has_paths
                {
                    continue;
                }
                self.spend(self.ends[side].count(depth + 1));
                if End::to_grow(longer.start, word.len() - longer.end) == end {
                    self.grow(word, longer.clone(), side, depth + 1);
                } else if longer.len() < word.len() {
                    self.start_other_end(depth + 1);
                    self.grow(word, longer.clone(), 1, 0);
                }
            }
        }
    }

    /// Starts a path of the second end on the anchor of each path at `depth` of the first.
    fn start_other_end(&mut self, depth: usize) {
        let [first, second] = &mut self.ends;
        let anchor_of = |path| first.cells_reversed(depth, path).last();
        let anchors: Vec<CellId> = (0..first.count(depth)).filter_map(anchor_of).collect();
        second.start(&anchors);
    }
}
