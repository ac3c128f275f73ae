//! Predicts what a change does to a board's fitness, so that few hopeless changes are scored.
//!
//! The logarithm of the fitness is taken to be a sum of weights: one for each pair of symbols that
//! lie near each other, one for each symbol's position, and one for how often the board has each
//! symbol. The weights start at 0 in each run, and are learned from the changes that are scored. So
//! they suit any word list, rules and geometry.

use std::cmp::Reverse;

use super::change::Change;
use crate::grid::{CellId, Directions};
use crate::search::boards::{BoardSpace, SymbolId};

/// A symbol is known by its *rank*, from the commonest. All from the last rank on share that one.
const RANKS: usize = 32;
/// A cell's *position* is corner, edge or inner, which its number of neighbours tells.
const POSITIONS: usize = 3;
/// A larger board has no weights for pairs, since their links would take long to list.
const MAX_LINKED_CELLS: usize = 10_000;
/// The share of a prediction's error that learning from it removes, if no weight is in it twice.
const LEARNING_RATE: f32 = 0.1;
/// The typical error is a mean over about this many of the latest predictions.
const ERRORS_REMEMBERED: f32 = 500.0;

/// The tables of weights. Each has a row for each rank.
mod table {
    use super::POSITIONS;

    /// For two neighbours. There is a table for each sum of their positions, and again as many for
    /// those that share many neighbours, as cells side by side do.
    pub const NEIGHBOURS: usize = 0;
    pub const POSITION_SUMS: usize = 2 * POSITIONS - 1;
    pub const TWO_STEPS_APART: usize = NEIGHBOURS + 2 * POSITION_SUMS;
    pub const POSITION: usize = TWO_STEPS_APART + 1;
    pub const TIMES_ON_BOARD: usize = POSITION + 1;
    pub const COUNT: usize = TIMES_ON_BOARD + 1;
}

/// Another cell, whose symbol has a weight together with this one's.
#[derive(Clone, Copy)]
struct Link {
    cell: CellId,
    table: u8,
}

/// What the predictors of one search share.
pub(super) struct Features {
    /// By symbol.
    ranks: Vec<u8>,
    /// By cell.
    positions: Vec<u8>,
    /// By cell.
    links: Vec<Vec<Link>>,
}

impl Features {
    pub fn new(space: &BoardSpace) -> Self {
        let mut commonest_first: Vec<SymbolId> =
            (0..space.symbols.len()).map(SymbolId::new).collect();
        commonest_first.sort_by_key(|&symbol| Reverse(space.symbols[symbol].weight));
        let mut ranks = vec![0; commonest_first.len()];
        for (rank, symbol) in commonest_first.into_iter().enumerate() {
            ranks[symbol.index()] = rank.min(RANKS - 1) as u8;
        }
        let position_of = |cell| match space.adjacency.neighbours(cell, Directions::ALL).count() {
            ..4 => 0,
            4..6 => 1,
            _ => 2,
        };
        let positions: Vec<u8> = space.cells().map(position_of).collect();
        let linked_cells = space.cells().filter(|_| positions.len() <= MAX_LINKED_CELLS);
        let links = linked_cells.map(|cell| links_of(cell, space, &positions)).collect();
        Self { ranks, positions, links }
    }

    #[inline]
    fn rank(&self, symbol: SymbolId) -> usize {
        usize::from(self.ranks[symbol.index()]) % RANKS
    }

    pub fn count_ranks(&self, board: &[SymbolId]) -> RankCounts {
        let mut counts = [0; RANKS];
        for &symbol in board {
            counts[self.rank(symbol)] += 1;
        }
        RankCounts(counts)
    }

    /// Tells `visit` each weight that the change takes out of the board's sum, and the one that it
    /// puts in instead.
    #[inline(always)]
    fn for_each_replaced_weight(
        &self,
        board: &[SymbolId],
        counts: &RankCounts,
        change: Change,
        mut visit: impl FnMut(WeightId, WeightId),
    ) {
        let RankCounts(mut counts) = *counts;
        let (first_cell, first_symbol) = change.0[0];
        for &(cell, symbol) in change.edits() {
            let old = self.rank(board[cell.index()]);
            let new = self.rank(symbol);
            for link in self.links.get(cell.index()).into_iter().flatten() {
                // The second edit sees the first.
                let is_edited = link.cell == first_cell;
                let other =
                    self.rank(if is_edited { first_symbol } else { board[link.cell.index()] });
                let pair = |rank: usize| {
                    WeightId::new(link.table.into(), rank.min(other), rank.max(other))
                };
                visit(pair(old), pair(new));
            }
            let position = self.positions[cell.index()].into();
            visit(
                WeightId::new(table::POSITION, old, position),
                WeightId::new(table::POSITION, new, position),
            );

            // The sum has a weight for a symbol's first time on the board, its second, and so on.
            let latest_time = |rank: usize, times: u32| {
                WeightId::new(table::TIMES_ON_BOARD, rank, (times as usize).min(RANKS - 1))
            };
            let taken_out = latest_time(old, counts[old]);
            counts[old] -= 1;
            counts[new] += 1;
            visit(taken_out, latest_time(new, counts[new]));
        }
    }
}

/// The cells that are one or two steps from `cell`.
fn links_of(cell: CellId, space: &BoardSpace, positions: &[u8]) -> Vec<Link> {
    let neighbours = |cell| space.adjacency.neighbours(cell, Directions::ALL);
    let mut links = Vec::new();
    for next in neighbours(cell).filter(|&next| next != cell) {
        let shared = neighbours(cell).filter(|&near| neighbours(next).any(|other| other == near));
        let position_sum = usize::from(positions[cell.index()] + positions[next.index()]);
        let table = table::NEIGHBOURS
            + position_sum
            + table::POSITION_SUMS * usize::from(shared.count() > 2);
        links.push(Link { cell: next, table: table as u8 });
    }
    for further in neighbours(cell).flat_map(neighbours) {
        if further != cell && links.iter().all(|link| link.cell != further) {
            links.push(Link { cell: further, table: table::TWO_STEPS_APART as u8 });
        }
    }
    links
}

/// By rank, the number of a board's cells that have it.
#[derive(Clone, Copy)]
pub(super) struct RankCounts([u32; RANKS]);

/// A weight's place in a [`Predictor`].
#[derive(Clone, Copy)]
struct WeightId(usize);

impl WeightId {
    #[inline(always)]
    fn new(table: usize, row: usize, column: usize) -> Self {
        Self((table * RANKS + row) * RANKS + column)
    }
}

pub(super) struct Predictor<'a> {
    pub features: &'a Features,
    weights: Vec<f32>,
    mean_squared_error: f32,
}

impl<'a> Predictor<'a> {
    pub fn new(features: &'a Features) -> Self {
        Self {
            features,
            weights: vec![0.0; table::COUNT * RANKS * RANKS],
            mean_squared_error: 0.01,
        }
    }

    /// The *gain* of a change: the logarithm of the new fitness over the old.
    pub fn predict(&self, board: &[SymbolId], counts: &RankCounts, change: Change) -> f32 {
        let mut gain = 0.0;
        self.features.for_each_replaced_weight(board, counts, change, |old, new| {
            gain += self.weights[new.0] - self.weights[old.0];
        });
        gain
    }

    /// The gain of turning `board` into `other`, one cell at a time.
    pub fn predict_leap(&self, board: &[SymbolId], other: &[SymbolId]) -> f32 {
        let mut board = board.to_vec();
        let mut counts = self.features.count_ranks(&board);
        let mut gain = 0.0;
        for (cell, &symbol) in CellId::all(other.len()).zip(other) {
            if board[cell.index()] != symbol {
                gain += self.predict(&board, &counts, Change([(cell, symbol); 2]));
                counts.0[self.features.rank(board[cell.index()])] -= 1;
                counts.0[self.features.rank(symbol)] += 1;
                board[cell.index()] = symbol;
            }
        }
        gain
    }

    pub fn typical_error(&self) -> f32 {
        self.mean_squared_error.sqrt()
    }

    /// Moves the weights towards predicting the real `gain`, by normalised least mean squares.
    pub fn learn(&mut self, board: &[SymbolId], counts: &RankCounts, change: Change, gain: f32) {
        let mut error = gain;
        let mut weight_count = 0.0;
        self.features.for_each_replaced_weight(board, counts, change, |old, new| {
            error -= self.weights[new.0] - self.weights[old.0];
            weight_count += 2.0;
        });
        // However wrong the weights are, they must stay finite.
        let error = error.clamp(-1.0, 1.0);
        self.mean_squared_error += (error * error - self.mean_squared_error) / ERRORS_REMEMBERED;
        let step = LEARNING_RATE * error / weight_count;
        self.features.for_each_replaced_weight(board, counts, change, |old, new| {
            self.weights[old.0] -= step;
            self.weights[new.0] += step;
        });
    }
}

#[cfg(all(test, not(kernel_tests_only)))]
mod tests {
    use super::*;
    use crate::search::Plan;
    use crate::testing::{any_geometry, for_seeds};
    use crate::words::{Dictionary, Rules, Solver};

    /// The weights are a sum over the board, so the order of a change's edits cannot matter.
    #[test]
    fn a_change_is_predicted_as_its_edits_are_one_by_one() {
        for_seeds(20, |random| {
            let words = Dictionary::from_words(["abc", "cde"]).unwrap();
            let solver = Solver::new(words, Rules::default()).geometry(any_geometry(random, 4));
            let space = BoardSpace::new(&Plan::new(solver).size("4x5".parse().unwrap())).unwrap();
            let features = Features::new(&space);
            let mut predictor = Predictor::new(&features);
            let mut board = space.template.clone();
            space.fill(&mut board, random);
            for step in 0..50 {
                let Some(change) = Change::random(&space, &space.free_cells, &board, random) else {
                    continue;
                };
                let counts = features.count_ranks(&board);
                let gain = (step % 7) as f32 / 10.0;
                let error_before = (predictor.predict(&board, &counts, change) - gain).abs();
                predictor.learn(&board, &counts, change, gain);
                let predicted = predictor.predict(&board, &counts, change);
                assert!((predicted - gain).abs() <= error_before + 1e-6);

                let before = board.clone();
                change.apply(&mut board);
                assert!((predictor.predict_leap(&before, &board) - predicted).abs() < 1e-4);
            }
        });
    }
}
