//! The vector form of the kernel, for boards of up to 32 cells and 32 letter ids.

mod frontier;
mod schedule;
#[cfg(test)]
mod tests;

use frontier::VectorSearch;
use schedule::FrontierGroup;

use super::ScoringJob;
use crate::simd::{Lanes, VectorJob};

/// The memory that the vector form keeps between calls. It is allocated at the first.
#[derive(Debug, Default)]
pub(super) struct VectorMemory {
    groups: Option<Box<[FrontierGroup; 2]>>,
}

/// Scores a job's boards on vectors, or declines them all if their shape or letters do not fit.
pub(super) struct VectorScoring<'a, 'job> {
    pub job: &'a mut ScoringJob<'job>,
    pub memory: &'a mut VectorMemory,
}

impl VectorJob for VectorScoring<'_, '_> {
    fn run<L: Lanes>(self, lanes: L) -> bool {
        let Self { job, memory } = self;
        let has_straight_paths = job.shape.neighbours.len() > 1;
        if job.shape.reuse || has_straight_paths {
            return false;
        }
        let groups = memory.groups.get_or_insert_with(bytemuck::zeroed_box);
        // Smaller bounds make a step cheaper. 27 letter ids cover a to z and `qu`.
        match (job.shape.size.cells(), job.letter_bound) {
            (..=16, ..=27) => score_with::<L, 16, 27>(lanes, job, groups),
            (..=16, ..=32) => score_with::<L, 16, 32>(lanes, job, groups),
            (..=26, ..=27) => score_with::<L, 26, 27>(lanes, job, groups),
            (..=32, ..=32) => score_with::<L, 32, 32>(lanes, job, groups),
            _ => return false,
        }
        true
    }
}

fn score_with<L: Lanes, const CELL_BOUND: usize, const LETTER_BOUND: usize>(
    lanes: L,
    job: &mut ScoringJob,
    groups: &mut [FrontierGroup; 2],
) {
    let search = VectorSearch::<L, CELL_BOUND, LETTER_BOUND>::new(lanes, job.trie(), job.shape);
    if job.results.len() == 1 {
        lanes.run(
            #[inline(always)]
            // SAFETY: the search was just made with the job's trie.
            || unsafe { search.score_alone(job, &mut groups[0][0]) },
        );
    } else {
        lanes.run(
            #[inline(always)]
            // SAFETY: the search was just made with the job's trie.
            || unsafe { search.score_interleaved(job, groups) },
        );
    }
}
