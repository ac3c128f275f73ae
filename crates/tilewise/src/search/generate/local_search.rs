//! Finds one board that meets the generator's constraints.
//!
//! Boards are first drawn at random and kept if they fit, so they are as varied as chance makes
//! them. Only where that fails does a local search start from the nearest miss. It mutates the board
//! to lower its *cost*, which is 0 for a board that fits, and restarts when it stalls.
//!
//! A seed keeps its boards in every release, so the constants here must not change.

use std::ops::RangeInclusive;

use rand::RngExt;

use super::Generator;
use super::constraint::{Constraint, MissCounts};
use super::measure::{Measurer, Measures};
use crate::grid::CellId;
use crate::random::Random;
use crate::search::boards::{
    BoardSpace, Evaluator, RequiredWords, SymbolId, Violations, WordConstraints,
};
use crate::{Control, Result};

/// The boards that one step scores together, if they are cheap. Otherwise a step tries one.
const CANDIDATES_PER_STEP: usize = 16;
/// The random boards that are drawn after each restart, before any is mutated.
const RANDOM_DRAWS: usize = 384;
/// The steps without progress that lead to the first restart. Later restarts wait longer.
const STEPS_BEFORE_RESTART: usize = 400;
/// The first steps use only [`UsageCheck::Quick`].
const QUICK_CHECK_STEPS: usize = 200;
/// The most by which a step may raise the cost.
const MAX_UPHILL_COST: f64 = 0.15;

/// No step that loses a required word is worth taking.
const MISSING_WORD_COST: f64 = 1e6;
const BLOCKED_WORD_COST: f64 = 0.1;
const OVERLONG_WORD_COST: f64 = 0.1;
/// Added to the divisor of a relative distance, so that a miss near 0 does not cost too much.
const DISTANCE_DAMPING: f64 = 10.0;

/// The constraints that follow from a board's totals, in the order of [`LocalSearch::penalties`].
const COUNTED_CONSTRAINTS: [Constraint; 5] = [
    Constraint::RequiredWords,
    Constraint::BlockedWords,
    Constraint::WordCount,
    Constraint::Score,
    Constraint::Longest,
];

/// How hard to look for a word through each tile.
#[derive(Clone, Copy, PartialEq)]
enum UsageCheck {
    /// It may take a used tile for unused, but never the reverse.
    Quick,
    /// It considers every path of every word.
    Exact,
}

/// What the threads that look for boards share.
pub(super) struct LocalSearch<'a> {
    pub options: &'a Generator,
    pub space: &'a BoardSpace,
    pub required: RequiredWords,
    pub word_constraints: WordConstraints,
    pub measurer: Measurer<'a>,
    /// See [`are_boards_cheap`](super::step_width::are_boards_cheap).
    pub has_cheap_boards: bool,
    pub misses: MissCounts,
    pub control: &'a Control,
}

/// A board that has words placed on it, which a search must leave as they are.
struct PartialBoard {
    board: Vec<SymbolId>,
    /// The cells that are [unfilled](SymbolId::UNFILLED) in `board`.
    open_cells: Vec<CellId>,
}

/// How far the search has come since it last restarted.
struct RestartState {
    /// The step at which it restarted.
    first_step: usize,
    /// The cost of the current board.
    cost: f64,
    lowest_cost: f64,
    /// The step at which the cost was first that low.
    last_progress: usize,
}

impl RestartState {
    fn new(step: usize) -> Self {
        Self { first_step: step, cost: f64::MAX, lowest_cost: f64::MAX, last_progress: step }
    }

    fn has_stalled(&self, step: usize) -> bool {
        step - self.last_progress > STEPS_BEFORE_RESTART + self.first_step / 4
    }

    fn move_to(&mut self, cost: f64, step: usize) {
        self.cost = cost;
        if cost < self.lowest_cost {
            self.lowest_cost = cost;
            self.last_progress = step;
        }
    }
}

impl LocalSearch<'_> {
    /// Searches until it has a board that fits, or is stopped.
    pub fn find_board(&self, random: &mut Random) -> Result<Vec<SymbolId>> {
        let board = self.search(None, usize::MAX, random)?;
        Ok(board.expect("a search with no limit ends only with a board"))
    }

    /// Looks among so many `boards` for one that fits, and that keeps the tiles of `placed`.
    pub fn complete_board(
        &self,
        placed: Vec<SymbolId>,
        boards: usize,
        random: &mut Random,
    ) -> Result<Option<Vec<SymbolId>>> {
        let is_open = |cell: &CellId| placed[cell.index()] == SymbolId::UNFILLED;
        let open_cells: Vec<CellId> = self.space.cells().filter(is_open).collect();
        let fillings = self.space.symbols.len().saturating_pow(open_cells.len() as u32);
        // With few open cells, a long search would try the same boards over and over.
        let boards = boards.min(fillings.saturating_mul(CANDIDATES_PER_STEP));
        self.search(Some(&PartialBoard { board: placed, open_cells }), boards, random)
    }

    /// A board that fits, unless there is none among the first `most_boards`.
    fn search(
        &self,
        partial: Option<&PartialBoard>,
        most_boards: usize,
        random: &mut Random,
    ) -> Result<Option<Vec<SymbolId>>> {
        let open_cells = partial.map_or(&self.space.free_cells, |partial| &partial.open_cells);
        let per_step = if self.has_cheap_boards { CANDIDATES_PER_STEP } else { 1 };
        let most_steps = most_boards / per_step;
        let mut candidates = Vec::new();
        let mut current = Vec::new();
        let mut step = 0;
        let mut state = RestartState::new(step);
        while state.cost > 0.0 {
            self.control.check()?;
            if step == most_steps {
                return Ok(None);
            }
            if state.has_stalled(step) {
                state = RestartState::new(step);
            }
            let is_drawing = (step - state.first_step) * per_step < RANDOM_DRAWS;
            candidates.clear();
            for _ in 0..per_step {
                if is_drawing {
                    candidates.extend(self.random_board(partial, random)?);
                } else {
                    let start = candidates.len();
                    candidates.extend_from_slice(&current);
                    self.space.mutate_among(open_cells, &mut candidates[start..], random);
                }
            }
            let check = if step < QUICK_CHECK_STEPS.min(most_steps / 2) {
                UsageCheck::Quick
            } else {
                UsageCheck::Exact
            };
            let (board, cost) = self.cheapest(&candidates, check)?;
            step += 1;
            // Now and then a step uphill leaves a board that no single mutation improves.
            let slack =
                if is_drawing { 0.0 } else { MAX_UPHILL_COST * random.random::<f64>().powi(3) };
            if cost <= state.cost + slack {
                current = board.to_vec();
                state.move_to(cost, step);
            }
        }
        Ok(Some(current))
    }

    fn random_board(
        &self,
        partial: Option<&PartialBoard>,
        random: &mut Random,
    ) -> Result<Vec<SymbolId>> {
        if let Some(partial) = partial {
            let mut board = partial.board.clone();
            self.space.fill(&mut board, random);
            return Ok(board);
        }
        let board = self.required.random_board(self.space, random, self.control);
        if board.is_err() {
            self.misses.record_one(Constraint::RequiredWords, true);
        }
        board
    }

    /// The first of `boards` that has the lowest cost, and that cost.
    fn cheapest<'b>(
        &self,
        boards: &'b [SymbolId],
        check: UsageCheck,
    ) -> Result<(&'b [SymbolId], f64)> {
        let violations = self.word_constraints.violations(self.space, boards, self.control)?;
        let measures = self.measurer.measure(self.space, boards, self.control)?;
        let mut cheapest = &boards[..self.space.cell_count()];
        let mut lowest_cost = f64::MAX;
        // Misses are added up here first, since the shared counts are slow to write to.
        let mut tested = 0;
        let mut missed = [0; COUNTED_CONSTRAINTS.len()];
        for (index, board) in boards.chunks(self.space.cell_count()).enumerate() {
            let penalties = self.penalties(violations[index], measures[index]);
            tested += 1;
            for (missed, penalty) in missed.iter_mut().zip(penalties) {
                *missed += u64::from(penalty > 0.0);
            }
            // Unused tiles are slow to find, so only a board that meets all else is checked. They
            // cost at most 1, and any other miss costs more.
            let penalty: f64 = penalties.iter().sum();
            let cost = if penalty > 0.0 {
                1.0 + penalty
            } else {
                self.unused_tiles_cost(board, measures[index].words, check)?
            };
            if cost < lowest_cost {
                cheapest = board;
                lowest_cost = cost;
            }
            if cost == 0.0 {
                break;
            }
        }
        for (constraint, missed) in COUNTED_CONSTRAINTS.into_iter().zip(missed) {
            self.misses.record(constraint, tested, missed);
        }
        Ok((cheapest, lowest_cost))
    }

    /// By how much a board misses each of the [`COUNTED_CONSTRAINTS`].
    fn penalties(
        &self,
        violations: Violations,
        measures: Measures,
    ) -> [f64; COUNTED_CONSTRAINTS.len()] {
        [
            MISSING_WORD_COST * violations.missing as f64,
            BLOCKED_WORD_COST * violations.blocked as f64,
            relative_distance(measures.words, &self.options.words),
            relative_distance(measures.score, &self.options.score),
            OVERLONG_WORD_COST * measures.overlong_words as f64,
        ]
    }

    /// The share of a board's cells that have an unused tile, or 0 if tiles may go unused.
    fn unused_tiles_cost(&self, board: &[SymbolId], words: u64, check: UsageCheck) -> Result<f64> {
        if !self.options.all_tiles_used {
            return Ok(0.0);
        }
        let evaluator =
            self.measurer.of_words_to_find().expect("using every tile needs the boards scored");
        let unused = if check == UsageCheck::Quick && self.has_cheap_boards {
            self.count_dispensable_tiles(evaluator, board, words)?
        } else {
            self.count_tiles_off_paths(evaluator, board, check)?
        };
        self.misses.record_one(Constraint::AllTilesUsed, unused > 0);
        Ok(unused as f64 / board.len() as f64)
    }

    /// The number of tiles that could each be a hole with no word lost. All others are surely used.
    fn count_dispensable_tiles(
        &self,
        evaluator: &Evaluator,
        board: &[SymbolId],
        words: u64,
    ) -> Result<usize> {
        let mut copies = board.repeat(tile_indexes(board).count());
        for (copy, index) in copies.chunks_mut(board.len()).zip(tile_indexes(board)) {
            copy[index] = SymbolId::EMPTY;
        }
        let all_totals = evaluator.totals(self.space, &copies, self.control)?;
        Ok(all_totals.iter().filter(|with_hole| with_hole.words == words).count())
    }

    /// The number of tiles that lie on no word's path. The quick check sees one path for each word.
    fn count_tiles_off_paths(
        &self,
        evaluator: &Evaluator,
        board: &[SymbolId],
        check: UsageCheck,
    ) -> Result<usize> {
        let solution = evaluator.solve(self.space, board, self.control)?;
        let mut uses = vec![0; board.len()];
        for word in solution.unsorted() {
            for cell in word.cells {
                uses[cell.index()] += 1;
            }
        }
        if check == UsageCheck::Exact && tile_indexes(board).any(|index| uses[index] == 0) {
            let grid = self.space.grid_without_multipliers(board);
            uses = evaluator.scorer.solver.tile_uses(&grid, &solution, self.control)?;
        }
        Ok(tile_indexes(board).filter(|&index| uses[index] == 0).count())
    }
}

/// The places in a board that are not holes.
fn tile_indexes(board: &[SymbolId]) -> impl Iterator<Item = usize> {
    (0..board.len()).filter(|&index| board[index] != SymbolId::EMPTY)
}

/// How far `value` lies outside `range`, relative to its size. It is 0 inside the range.
fn relative_distance(value: u64, range: &RangeInclusive<u64>) -> f64 {
    let nearest = value.clamp(*range.start(), *range.end());
    nearest.abs_diff(value) as f64 / (nearest.min(value) as f64 + DISTANCE_DAMPING)
}
