//! One run of the optimiser: a memetic search, which breeds boards and anneals their children.
//!
//! Annealing alone soon freezes into one of many good patterns. But good boards are made of good
//! sides. So a child takes one side from each of two parents, and is annealed to mend the seam. The
//! best boards also grow one side anew, to find sides that no parent has.

use rand::RngExt;

use super::annealing::{Annealer, Schedule, Walker};
use super::breadth::{BATCH, Breadth};
use super::crossover::cross;
use super::population::Population;
use super::predictor::Predictor;
use super::runs::Optimization;
use super::scoring::{RatedBoard, RunScorer};
use super::top_boards::TopBoards;
use crate::Result;
use crate::random::stream;
use crate::search::boards::SymbolId;

fn from_random(steps_per_cell: usize) -> Schedule {
    Schedule { first_temperature: 0.7, last_temperature: 0.2, steps_per_cell, doubt: 0.4 }
}

const MENDING: Schedule =
    Schedule { first_temperature: 0.3, last_temperature: 0.1, steps_per_cell: 5, doubt: 0.4 };
const REGROWING: Schedule =
    Schedule { first_temperature: 0.6, last_temperature: 0.15, steps_per_cell: 20, doubt: 1.2 };
/// It trusts the predictor least, since the last gains are those that no general rule foresees.
const POLISHING: Schedule =
    Schedule { first_temperature: 0.25, last_temperature: 0.1, steps_per_cell: 30, doubt: 3.0 };

/// On a larger board, scoring a [`BATCH`] at once gains nothing.
const MAX_BATCHED_CELLS: usize = 64;
/// A larger board is several times slower to score, so it is regrown only once breeding stalls.
const MAX_CELLS_ALWAYS_REGROWN: usize = 32;
/// A run ends after this many generations in a row with no better board.
const MAX_IDLE_GENERATIONS: usize = 4;
/// For each child, this many crossovers are predicted, and the most promising few are scored.
const PREDICTED_CROSSOVERS: usize = 400;
const SCORED_CROSSOVERS: usize = 16;
/// The share of the free cells that grows anew.
const REGROWN_SHARE: f64 = 0.45;

pub(super) struct EvolutionRun<'a> {
    shared: &'a Optimization<'a>,
    annealer: Annealer<'a>,
    population: Population<'a>,
    breadth: Breadth,
}

impl<'a> EvolutionRun<'a> {
    pub fn new(shared: &'a Optimization<'a>, number: u64) -> Self {
        let Optimization { options, space, features, symmetries, .. } = shared;
        let number_in_series = number.wrapping_add(options.first_run);
        let annealer = Annealer {
            space,
            scorer: RunScorer::new(shared, number),
            predictor: Predictor::new(features),
            random: stream(options.seed, number_in_series),
        };
        let breadth = Breadth::of_run(number_in_series, space.free_cells.len());
        let population = Population::new(breadth, space, symmetries);
        Self { shared, annealer, population, breadth }
    }

    /// The best boards that it has met, even if it was stopped.
    pub fn into_boards(self) -> TopBoards {
        self.annealer.scorer.into_boards()
    }

    /// Breeds until its best board stops improving. It fails as stopped when the whole search is to end.
    pub fn search(&mut self) -> Result<()> {
        self.add_generation(Self::random_board, from_random(self.breadth.first_steps_per_cell))?;
        let mut idle_generations = 0;
        while idle_generations < MAX_IDLE_GENERATIONS {
            let best_before = self.population.best_fitness();
            self.add_generation(Self::child, MENDING)?;
            if idle_generations > 0 || self.shared.space.cell_count() <= MAX_CELLS_ALWAYS_REGROWN {
                self.add_generation(Self::half_erased_board, REGROWING)?;
            }
            self.polish()?;
            let has_improved = self.population.best_fitness() > best_before;
            idle_generations = if has_improved { 0 } else { idle_generations + 1 };
        }
        Ok(())
    }

    fn add_generation(
        &mut self,
        start: fn(&mut Self) -> Result<Walker>,
        schedule: Schedule,
    ) -> Result<()> {
        let batch_size =
            if self.shared.space.cell_count() <= MAX_BATCHED_CELLS { BATCH } else { 1 };
        for _ in 0..self.breadth.generation_size / batch_size {
            let walkers = (0..batch_size).map(|_| start(self)).collect::<Result<_>>()?;
            self.anneal_and_admit(walkers, schedule)?;
        }
        Ok(())
    }

    /// Keeps the fittest twelfth of the boards polished.
    fn polish(&mut self) -> Result<()> {
        let mut walkers = Vec::new();
        for member in
            self.population.members.iter_mut().take(self.breadth.generation_size.div_ceil(12))
        {
            if !std::mem::replace(&mut member.is_polished, true) {
                let cells = self.shared.space.free_cells.clone();
                walkers.push(Walker { rated: member.rated.clone(), cells });
            }
        }
        self.anneal_and_admit(walkers, POLISHING)
    }

    fn anneal_and_admit(&mut self, walkers: Vec<Walker>, schedule: Schedule) -> Result<()> {
        for rated in self.annealer.anneal(walkers, schedule)? {
            self.population.admit(rated);
        }
        Ok(())
    }

    fn random_board(&mut self) -> Result<Walker> {
        let Optimization { space, required, control, .. } = self.shared;
        let board = required.random_board(space, &mut self.annealer.random, control)?;
        let rated = self.annealer.scorer.fittest(&board)?;
        let rated = rated.unwrap_or(RatedBoard { board, fitness: 0.0 });
        Ok(Walker { rated, cells: space.free_cells.clone() })
    }

    /// The fittest of many children of one random mother, or she herself if none is possible.
    fn child(&mut self) -> Result<Walker> {
        let Optimization { space, symmetries, control, .. } = self.shared;
        let Annealer { random, scorer, predictor, .. } = &mut self.annealer;
        let mother = self.population.pick(self.breadth.generation_size, random);
        let mut children = Vec::new();
        // A few free cells can be crossed in only a few ways.
        for _ in 0..PREDICTED_CROSSOVERS.min(space.free_cells.len().saturating_pow(2)) {
            control.check()?;
            let father = self.population.pick(self.breadth.generation_size, random);
            if let Some(child) = cross(space, symmetries, &mother.board, &father.board, random) {
                children.push((predictor.predict_leap(&mother.board, &child), child));
            }
        }
        children.sort_by(|a, b| b.0.total_cmp(&a.0));
        children.truncate(SCORED_CROSSOVERS);
        let boards: Vec<SymbolId> = children.into_iter().flat_map(|(_, child)| child).collect();
        let rated = scorer.fittest(&boards)?.unwrap_or_else(|| mother.clone());
        Ok(Walker { rated, cells: space.free_cells.clone() })
    }

    /// A board from the fittest quarter, with random symbols on one side. Only that side may change.
    fn half_erased_board(&mut self) -> Result<Walker> {
        let Annealer { space, random, scorer, .. } = &mut self.annealer;
        let parent = self.population.pick(self.breadth.generation_size / 4, random);
        let columns = space.size().columns() as i64;
        // The side is the cells that come first along a random direction.
        let down = random.random_range(-100..=100i64);
        let right = random.random_range(-100..=100i64);
        let mut cells = space.free_cells.clone();
        cells.sort_by_key(|cell| {
            let index = cell.index() as i64;
            down * (index / columns) + right * (index % columns)
        });
        cells.truncate(1.max((REGROWN_SHARE * cells.len() as f64) as usize));

        let mut board = parent.board.clone();
        for cell in &cells {
            board[cell.index()] = SymbolId::UNFILLED;
        }
        space.fill(&mut board, random);
        // A required word may have been erased.
        let rated = scorer.fittest(&board)?.unwrap_or_else(|| parent.clone());
        Ok(Walker { rated, cells })
    }
}
