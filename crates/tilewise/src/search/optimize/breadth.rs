//! How many boards a run breeds from.
//!
//! A broad run is likeliest to end well, but on a large board it nearly always ends at the same
//! good pattern. Narrow runs end at many, and in the same time they find a rare one more often.

/// The boards that are annealed side by side. A generation is a multiple of this.
pub(super) const BATCH: usize = 8;
/// With more free cells than this, only one run in [`RUNS_PER_BROAD_RUN`] is broad.
const MAX_CELLS_ALWAYS_BROAD: usize = 32;
const RUNS_PER_BROAD_RUN: u64 = 8;

#[derive(Clone, Copy)]
pub(super) struct Breadth {
    /// The boards that are made in each generation, and the most that live on.
    pub generation_size: usize,
    /// Boards are alike if, turned to match, they differ in at most this share of the free cells.
    pub alike_share: f64,
    /// The steps, for each free cell, that a board of the first generation is annealed for.
    pub first_steps_per_cell: usize,
}

/// With few boards, each must be better, and less like the others.
const NARROW: Breadth = Breadth { generation_size: 32, alike_share: 0.4, first_steps_per_cell: 30 };

impl Breadth {
    pub fn of_run(number: u64, free_cells: usize) -> Self {
        let generation_size = broad_generation_size(free_cells);
        let has_narrow_runs =
            free_cells > MAX_CELLS_ALWAYS_BROAD && generation_size > NARROW.generation_size;
        // The narrow runs come first, so that a short search ends some.
        if has_narrow_runs && number % RUNS_PER_BROAD_RUN < RUNS_PER_BROAD_RUN - 1 {
            NARROW
        } else {
            Self { generation_size, alike_share: 0.2, first_steps_per_cell: 15 }
        }
    }
}

/// More cells have more good patterns to keep apart. But past 5×5, a generation must shrink again
/// if a search is to see many of them. The two constants were found by trial.
/// It is 48 on 4×4, 192 on 5×5 and 128 on 6×6.
fn broad_generation_size(free_cells: usize) -> usize {
    let wanted = free_cells.saturating_pow(3) / 80;
    let affordable = 170_000 / free_cells.saturating_pow(2).max(1);
    wanted.min(affordable).max(BATCH) / BATCH * BATCH
}
