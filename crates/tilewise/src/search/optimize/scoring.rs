//! Scores the boards of one run, and keeps the best.
//!
//! A board's *value* is its score or its number of words. Its *fitness*, which is what the run
//! climbs, is its value less a penalty for blocked words. A board that lacks a required word has none.

use rustc_hash::FxHashMap;

use super::runs::Optimization;
use super::top_boards::{ScoredBoard, TopBoards};
use crate::search::boards::{SymbolId, Violations};
use crate::words::{PathTable, Totals};
use crate::{Error, Result, Wrap};

/// The cache of fitnesses is emptied when its boards have more cells than this in all.
const MAX_CACHED_CELLS: usize = 1 << 22;
/// On a smaller board, so many of the paths pass through any cell that a [`PathTable`] saves nothing.
const MIN_CELLS_FOR_TABLE: usize = 25;
/// On a torus more of the paths pass through each cell, so a [`PathTable`] needs a larger board to pay.
const MIN_TORUS_CELLS_FOR_TABLE: usize = 33;
/// A blocked word only lowers the fitness, so that the search can find its way out of one.
const BLOCKED_WORD_PENALTY: f64 = 0.25;

#[derive(Clone)]
pub(super) struct RatedBoard {
    pub board: Vec<SymbolId>,
    pub fitness: f64,
}

pub(super) struct RunScorer<'a> {
    shared: &'a Optimization<'a>,
    /// The number of its run.
    number: u64,
    /// At a low temperature a board seldom moves, and is offered the same changes again and again.
    fitness_cache: FxHashMap<Vec<SymbolId>, Option<f64>>,
    found: TopBoards,
    /// It has the paths of the board that is being annealed, where that makes its changes quicker to score.
    path_table: Option<PathTable<'a>>,
}

impl<'a> RunScorer<'a> {
    pub fn new(shared: &'a Optimization<'a>, number: u64) -> Self {
        let found = TopBoards::new(shared.options.top);
        let is_torus = shared.space.solver.geometry.wrap() == Wrap::Both;
        let min_cells = if is_torus { MIN_TORUS_CELLS_FOR_TABLE } else { MIN_CELLS_FOR_TABLE };
        let path_table = if shared.space.cell_count() >= min_cells {
            shared.evaluator.path_table(&shared.space)
        } else {
            None
        };
        Self { shared, number, fitness_cache: FxHashMap::default(), found, path_table }
    }

    /// Whether it scores the changes of one board sooner than those of several side by side.
    pub fn follows_one_board(&self) -> bool {
        self.path_table.is_some()
    }

    /// Says that the boards to come will differ little from this one.
    pub fn follow(&mut self, board: &[SymbolId]) {
        if let Some(table) = &mut self.path_table {
            table.hold(board.iter().map(|symbol| symbol.index()));
        }
    }

    pub fn into_boards(self) -> TopBoards {
        self.found
    }

    /// The fitness of each of `boards`. It fails as stopped when the whole search is to end.
    pub fn fitnesses(&mut self, boards: &[SymbolId]) -> Result<Vec<Option<f64>>> {
        self.check_stopped()?;
        let cells = self.shared.space.cell_count();
        if self.fitness_cache.len() * cells > MAX_CACHED_CELLS {
            self.fitness_cache.clear();
        }
        let mut fitnesses = vec![None; boards.len() / cells];
        let mut uncached = Vec::with_capacity(boards.len());
        let mut outputs = Vec::with_capacity(fitnesses.len());
        for (board, output) in boards.chunks(cells).zip(&mut fitnesses) {
            if let Some(&fitness) = self.fitness_cache.get(board) {
                *output = fitness;
            } else {
                uncached.extend_from_slice(board);
                outputs.push(output);
            }
        }
        self.evaluate(&uncached, outputs)?;
        if self.found.best_value().is_some_and(|best| best >= self.shared.options.target) {
            self.shared.end_at_run(self.number);
            return Err(Error::stopped());
        }
        Ok(fitnesses)
    }

    /// The fittest of `boards`, unless none has the required words.
    pub fn fittest(&mut self, boards: &[SymbolId]) -> Result<Option<RatedBoard>> {
        let rated = boards.chunks(self.shared.space.cell_count()).zip(self.fitnesses(boards)?);
        let possible = rated.filter_map(|(board, fitness)| Some((board, fitness?)));
        let best = possible.max_by(|a, b| a.1.total_cmp(&b.1));
        Ok(best.map(|(board, fitness)| RatedBoard { board: board.to_vec(), fitness }))
    }

    fn check_stopped(&self) -> Result<()> {
        if !self.shared.run_counts(self.number) {
            return Err(Error::stopped());
        }
        // However short the time, one board is scored, so that there is a result.
        let is_first_board = self.number == 0 && self.fitness_cache.is_empty();
        if is_first_board { Ok(()) } else { self.shared.control.check() }
    }

    /// Scores `boards`, keeps the best, and writes each one's fitness to `outputs` and the cache.
    fn evaluate(&mut self, boards: &[SymbolId], outputs: Vec<&mut Option<f64>>) -> Result<()> {
        let Optimization { options, space, word_constraints, evaluator, control, .. } = self.shared;
        let all_violations = word_constraints.violations(space, boards, control)?;
        let all_totals = match self.totals_by_table(boards) {
            Some(totals) => vec![totals],
            None => evaluator.totals(space, boards, control)?,
        };
        control.advance(all_totals.len() as u64);
        for (index, (board, output)) in boards.chunks(space.cell_count()).zip(outputs).enumerate() {
            let violations = all_violations[index];
            let value = options.objective.value(all_totals[index]);
            if violations.missing == 0 && violations.blocked == 0 {
                self.keep_if_among_best(board, value, all_totals[index]);
            }
            let fitness = fitness(value, violations);
            self.fitness_cache.insert(board.to_vec(), fitness);
            *output = fitness;
        }
        Ok(())
    }

    /// It is `None` unless `boards` is just one, and the table takes it.
    fn totals_by_table(&mut self, boards: &[SymbolId]) -> Option<Totals> {
        let is_one = boards.len() == self.shared.space.cell_count();
        let table = self.path_table.as_mut().filter(|_| is_one)?;
        table.totals(boards.iter().map(|symbol| symbol.index()))
    }

    fn keep_if_among_best(&mut self, board: &[SymbolId], value: u64, totals: Totals) {
        if self.found.would_keep(value) {
            let scored = ScoredBoard { board: board.to_vec(), totals };
            self.shared.report(value, &scored);
            self.found.insert(value, self.shared.symmetries.canonical(board), scored);
        }
    }
}

fn fitness(value: u64, violations: Violations) -> Option<f64> {
    let penalty = 1.0 + BLOCKED_WORD_PENALTY * violations.blocked as f64;
    (violations.missing == 0).then_some(value as f64 / penalty)
}
