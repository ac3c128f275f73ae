//! Simulated annealing. Small boards go side by side, so that their changes are scored together.
//! Larger ones go in turn, so that each change is scored from the paths of the board before it.
//!
//! A board takes a random change if that is better, and if it is worse with a chance that falls as
//! the temperature does. The [`Predictor`] passes over most of the changes that would not be taken.

use rand::RngExt;

use super::change::Change;
use super::predictor::{Predictor, RankCounts};
use super::scoring::{RatedBoard, RunScorer};
use crate::Result;
use crate::grid::CellId;
use crate::random::Random;
use crate::search::boards::BoardSpace;

/// After this many changes that look hopeless, the best of them is scored.
const MAX_TRIES: usize = 128;
/// The predictor learns no greater gain or loss than this, so that a rare collapse cannot upset it.
const MAX_LEARNED_GAIN: f64 = 0.5;

/// How a board cools. A change moves the fitness by about one cell's share, so that share is the
/// unit of the temperatures.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub first_temperature: f64,
    pub last_temperature: f64,
    /// The steps for each free cell of the board.
    pub steps_per_cell: usize,
    /// A change is scored unless its prediction falls short by this many typical errors.
    pub doubt: f32,
}

/// A board to anneal.
pub(super) struct Walker {
    pub rated: RatedBoard,
    /// The cells that may change.
    pub cells: Vec<CellId>,
}

/// A change that is being scored.
struct Trial {
    /// The place of its walker among those that are annealed.
    owner: usize,
    change: Change,
    counts: RankCounts,
    /// The least gain at which the board takes it.
    needed_gain: f64,
}

pub(super) struct Annealer<'a> {
    pub space: &'a BoardSpace,
    pub scorer: RunScorer<'a>,
    pub predictor: Predictor<'a>,
    pub random: Random,
}

impl Annealer<'_> {
    /// The best board of each walker. It fails as stopped when the search is to end.
    pub fn anneal(&mut self, walkers: Vec<Walker>, schedule: Schedule) -> Result<Vec<RatedBoard>> {
        if !self.scorer.follows_one_board() {
            return self.anneal_together(walkers, schedule);
        }
        let mut best = Vec::new();
        for walker in walkers {
            self.scorer.follow(&walker.rated.board);
            best.extend(self.anneal_together(vec![walker], schedule)?);
        }
        Ok(best)
    }

    fn anneal_together(
        &mut self,
        mut walkers: Vec<Walker>,
        schedule: Schedule,
    ) -> Result<Vec<RatedBoard>> {
        let cells = self.space.cell_count();
        let steps = schedule.steps_per_cell * self.space.free_cells.len();
        let mut best: Vec<RatedBoard> = walkers.iter().map(|walker| walker.rated.clone()).collect();
        let mut trials = Vec::new();
        let mut changed_boards = Vec::new();
        for step in 0..steps {
            let fall = schedule.first_temperature - schedule.last_temperature;
            let temperature =
                (schedule.first_temperature - fall * step as f64 / steps as f64) / cells as f64;
            trials.clear();
            changed_boards.clear();
            for (owner, walker) in walkers.iter().enumerate() {
                let board = &walker.rated.board;
                // The Metropolis rule. The logarithm comes from `libm`, because the platform's own
                // could differ in its last bit, and change the boards.
                let needed_gain = temperature * libm::log(self.random.random());
                let good_enough =
                    needed_gain as f32 - schedule.doubt * self.predictor.typical_error();
                let counts = self.predictor.features.count_ranks(board);
                if let Some(change) = self.promising_change(walker, &counts, good_enough) {
                    let start = changed_boards.len();
                    changed_boards.extend_from_slice(board);
                    change.apply(&mut changed_boards[start..]);
                    trials.push(Trial { owner, change, counts, needed_gain });
                }
            }
            for (trial, fitness) in trials.iter().zip(self.scorer.fitnesses(&changed_boards)?) {
                let current = &mut walkers[trial.owner].rated;
                self.settle(trial, fitness, current);
                if current.fitness > best[trial.owner].fitness {
                    best[trial.owner].clone_from(current);
                }
            }
        }
        Ok(best)
    }

    /// A random change that fits the dice, and whose predicted gain is `good_enough`.
    fn promising_change(
        &mut self,
        walker: &Walker,
        counts: &RankCounts,
        good_enough: f32,
    ) -> Option<Change> {
        let board = &walker.rated.board;
        let mut best = None;
        let mut best_gain = f32::MIN;
        for _ in 0..MAX_TRIES {
            let Some(change) = Change::random(self.space, &walker.cells, board, &mut self.random)
            else {
                continue;
            };
            let gain = self.predictor.predict(board, counts, change);
            if gain > best_gain && change.fits_dice(self.space, board) {
                best = Some(change);
                best_gain = gain;
                if gain >= good_enough {
                    break;
                }
            }
        }
        best
    }

    /// Learns from a trial whose board has this `fitness`, and makes its change if that is good enough.
    fn settle(&mut self, trial: &Trial, fitness: Option<f64>, current: &mut RatedBoard) {
        let Some(fitness) = fitness else { return };
        let gain = libm::log((fitness + 1.0) / (current.fitness + 1.0));
        let learned = gain.clamp(-MAX_LEARNED_GAIN, MAX_LEARNED_GAIN) as f32;
        self.predictor.learn(&current.board, &trial.counts, trial.change, learned);
        if gain >= trial.needed_gain {
            trial.change.apply(&mut current.board);
            current.fitness = fitness;
            self.scorer.follow(&current.board);
        }
    }
}
