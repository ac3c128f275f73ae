//! One run of the optimiser, by parallel tempering.
//!
//! A run keeps several boards, its *replicas*, each at a fixed temperature. As in simulated
//! annealing, a replica takes a random mutation if that is better, and if it is worse with a chance
//! that grows with the temperature. So hot replicas wander and cold ones climb. After each step,
//! replicas at neighbouring temperatures may change places, which passes good boards to the cold end.
//!
//! A board's *value* is its score or its number of words. Its *fitness*, which is what the replicas
//! climb, is its value less a penalty for breaking the word constraints.

use rand::RngExt;
use rustc_hash::FxHashMap;

use super::runs::Optimization;
use super::top_boards::{ScoredBoard, TopBoards};
use crate::random::{Random, stream};
use crate::search::boards::{SymbolId, Violations};
use crate::words::Totals;
use crate::{Error, Result};

const REPLICAS: usize = 8;
/// Each replica's temperature, as a share of the one before.
const COOLING_RATIO: f64 = 0.83;
/// The mutations of each replica that a step scores together, on a small board. Those after the
/// first that it accepts are wasted, so a larger board, which gains nothing from a batch, gets one.
const PROPOSALS_PER_STEP: usize = 4;
const SMALL_BOARD_CELLS: usize = 64;
/// A run has this many steps, times the square of the number of free cells.
const STEPS_PER_CELL_PAIR: usize = 16;
/// The cache of fitnesses is emptied when its boards have more cells than this in all.
const MAX_CACHED_CELLS: usize = 1 << 22;
/// The fitness of a board that lacks a required word. No replica moves to a board below 0.
const UNACCEPTABLE_FITNESS: f64 = -1.0;
/// A blocked word only lowers the fitness, so that the search can find its way out of one.
const BLOCKED_WORD_PENALTY: f64 = 0.25;

/// The board that is at one of the temperatures.
struct Replica {
    board: Vec<SymbolId>,
    fitness: f64,
}

impl Replica {
    /// The Metropolis rule, with the loss measured as a share of the present fitness.
    fn accepts(&self, proposed: f64, temperature: f64, random: &mut Random) -> bool {
        let lowest = self.fitness * (1.0 + temperature * log_of_uniform(random));
        proposed >= lowest.max(0.0)
    }
}

/// One run, from random boards.
pub(super) struct TemperingRun<'a> {
    shared: &'a Optimization<'a>,
    number: u64,
    /// Cold replicas propose the same boards again and again.
    fitness_cache: FxHashMap<Vec<SymbolId>, f64>,
    found: TopBoards,
}

impl<'a> TemperingRun<'a> {
    pub fn new(shared: &'a Optimization<'a>, number: u64) -> Self {
        let found = TopBoards::new(shared.options.top);
        Self { shared, number, fitness_cache: FxHashMap::default(), found }
    }

    /// The best boards that it has met, even if it was stopped.
    pub fn into_boards(self) -> TopBoards {
        self.found
    }

    /// Does all the run's steps. It fails as stopped when the whole search is to end.
    pub fn search(&mut self) -> Result<()> {
        let Optimization { options, space, .. } = self.shared;
        let random = &mut stream(options.seed, self.number.wrapping_add(options.first_run));
        let cells = space.cell_count();
        let temperatures = temperatures(cells);
        let per_replica = if cells <= SMALL_BOARD_CELLS { PROPOSALS_PER_STEP } else { 1 };
        let steps = space.free_cells.len().saturating_pow(2).saturating_mul(STEPS_PER_CELL_PAIR);

        let mut replicas = self.random_replicas(random)?;
        let mut proposals = Vec::new();
        for _ in 0..steps {
            proposals.clear();
            for replica in &replicas {
                for _ in 0..per_replica {
                    let start = proposals.len();
                    proposals.extend_from_slice(&replica.board);
                    space.mutate(&mut proposals[start..], random);
                }
            }
            let fitnesses = self.fitnesses(&proposals)?;
            // Each replica moves to the first of its own proposals that it accepts.
            for (index, replica) in replicas.iter_mut().enumerate() {
                for proposal in index * per_replica..(index + 1) * per_replica {
                    if replica.accepts(fitnesses[proposal], temperatures[index], random) {
                        replica.fitness = fitnesses[proposal];
                        replica.board.copy_from_slice(&proposals[proposal * cells..][..cells]);
                        break;
                    }
                }
            }
            exchange_replicas(&mut replicas, &temperatures, random);
        }
        Ok(())
    }

    fn random_replicas(&mut self, random: &mut Random) -> Result<Vec<Replica>> {
        let Optimization { space, required, control, .. } = self.shared;
        let mut replicas = Vec::new();
        for _ in 0..REPLICAS {
            let board = required.random_board(space, random, control)?;
            let fitness = self.fitnesses(&board)?[0];
            replicas.push(Replica { board, fitness });
        }
        Ok(replicas)
    }

    /// The fitness of each of `boards`. It fails as stopped when the whole search is to end.
    fn fitnesses(&mut self, boards: &[SymbolId]) -> Result<Vec<f64>> {
        self.check_stopped()?;
        let cells = self.shared.space.cell_count();
        if self.fitness_cache.len() * cells > MAX_CACHED_CELLS {
            self.fitness_cache.clear();
        }
        let mut fitnesses = Vec::with_capacity(boards.len() / cells);
        let mut uncached = Vec::with_capacity(boards.len());
        for board in boards.chunks(cells) {
            let cached = self.fitness_cache.get(board).copied();
            if cached.is_none() {
                uncached.extend_from_slice(board);
            }
            fitnesses.push(cached);
        }
        self.evaluate(&uncached, fitnesses.iter_mut().filter(|fitness| fitness.is_none()))?;
        if self.found.best_value().is_some_and(|best| best >= self.shared.options.target) {
            self.shared.end_at_run(self.number);
            return Err(Error::stopped());
        }
        Ok(fitnesses.into_iter().map(|fitness| fitness.expect("all are evaluated")).collect())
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
    fn evaluate<'b>(
        &mut self,
        boards: &[SymbolId],
        outputs: impl Iterator<Item = &'b mut Option<f64>>,
    ) -> Result<()> {
        let Optimization { options, space, word_constraints, evaluator, control, .. } = self.shared;
        let all_violations = word_constraints.violations(space, boards, control)?;
        let all_totals = evaluator.totals(space, boards, control)?;
        control.advance(all_totals.len() as u64);
        for (index, (board, output)) in boards.chunks(space.cell_count()).zip(outputs).enumerate() {
            let violations = all_violations[index];
            let value = options.objective.value(all_totals[index]);
            if violations.missing == 0 && violations.blocked == 0 {
                self.keep_if_among_best(board, value, all_totals[index]);
            }
            let fitness = fitness(value, violations);
            self.fitness_cache.insert(board.to_vec(), fitness);
            *output = Some(fitness);
        }
        Ok(())
    }

    fn keep_if_among_best(&mut self, board: &[SymbolId], value: u64, totals: Totals) {
        if self.found.would_keep(value) {
            let scored = ScoredBoard { board: board.to_vec(), totals };
            self.shared.report(value, &scored);
            self.found.insert(value, self.shared.symmetries.canonical(board), scored);
        }
    }
}

fn fitness(value: u64, violations: Violations) -> f64 {
    if violations.missing > 0 {
        return UNACCEPTABLE_FITNESS;
    }
    value as f64 / (1.0 + BLOCKED_WORD_PENALTY * violations.blocked as f64)
}

/// The replicas' temperatures, hottest first. A temperature is a share of the fitness, and the
/// hottest is one cell's share, since a mutation moves the score by about that much.
fn temperatures(cells: usize) -> [f64; REPLICAS] {
    let mut temperatures = [1.0 / cells as f64; REPLICAS];
    for colder in 1..REPLICAS {
        temperatures[colder] = temperatures[colder - 1] * COOLING_RATIO;
    }
    temperatures
}

/// Lets each pair of neighbouring replicas change places: surely if the hotter is the fitter, and
/// otherwise by chance.
fn exchange_replicas(replicas: &mut [Replica], temperatures: &[f64], random: &mut Random) {
    for cold in (1..REPLICAS).rev() {
        let hot = cold - 1;
        let lead_of_hot = libm::log((replicas[hot].fitness + 1.0) / (replicas[cold].fitness + 1.0));
        let log_chance = lead_of_hot * (1.0 / temperatures[cold] - 1.0 / temperatures[hot]);
        if log_chance > log_of_uniform(random) {
            replicas.swap(hot, cold);
        }
    }
}

/// The logarithm of a random number between 0 and 1. It comes from `libm`, because the platform's
/// own logarithm could differ in its last bit, and change the boards.
fn log_of_uniform(random: &mut Random) -> f64 {
    libm::log(random.random())
}
