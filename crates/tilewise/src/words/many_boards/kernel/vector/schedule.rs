//! The order in which boards take their iterations: one board alone, or several interleaved.

use super::ScoringJob;
use super::frontier::{VectorFrontier, VectorSearch};
use super::phases::FetchedChildren;
use crate::simd::Lanes;

const BOARDS_PER_GROUP: usize = 4;

/// The boards that take an iteration together, while the nodes of the other groups are on their way
/// from memory.
pub(super) type FrontierGroup = [VectorFrontier; BOARDS_PER_GROUP];

/// The groups for a job of so many boards. A third gives the nodes longer to arrive, but leaves
/// more frontiers idle at the end of the job.
pub(super) fn group_count(boards: usize) -> usize {
    if boards >= 200 { 3 } else { 2 }
}

impl<L: Lanes, const CELL_BOUND: usize, const LETTER_BOUND: usize, const KIND: u8>
    VectorSearch<'_, L, CELL_BOUND, LETTER_BOUND, KIND>
{
    /// Scores a job of one board, without the cost of stepping idle frontiers beside it.
    ///
    /// # Safety
    ///
    /// This search was made with the job's trie.
    #[inline(always)]
    pub unsafe fn score_alone(&self, job: &mut ScoringJob, frontier: &mut VectorFrontier) {
        self.start(frontier, 0);
        while !frontier.has_ended() {
            // SAFETY: this search started the frontier, and one that has not ended is within its
            // limits.
            unsafe { self.iterate(frontier) };
        }
        // SAFETY: this search started the frontier, and the caller promises that it has the same
        // trie as the job.
        job.results[0] = unsafe { self.finish(frontier, job) };
    }

    /// Takes one frontier through all the phases of an iteration.
    ///
    /// # Safety
    ///
    /// This search started the frontier, which is within its limits.
    #[inline(always)]
    pub unsafe fn iterate(&self, frontier: &mut VectorFrontier) {
        // SAFETY: the caller promises that the frontier is this search's and is within its limits.
        // Each later phase needs only that, and the phases before it.
        unsafe {
            self.step(frontier);
            self.stage_children(frontier);
            let children = self.fetch_children(frontier);
            self.push_children(frontier, children);
        }
        frontier.iterations += 1;
    }

    /// Scores a job of any number of boards. A frontier whose board has ended takes the next.
    ///
    /// # Safety
    ///
    /// This search was made with the job's trie.
    #[inline(always)]
    pub unsafe fn score_interleaved(&self, job: &mut ScoringJob, groups: &mut [FrontierGroup]) {
        let mut next_board = 0;
        for frontier in groups.as_flattened_mut() {
            self.start(frontier, next_board);
            next_board += 1;
            // SAFETY: a frontier that has just been started is within its limits.
            unsafe { self.step(frontier) };
        }

        // Each time round this loop, all the frontiers are within their limits and have stepped.
        let mut turn = 0;
        let mut last_turn = groups.len() - 1;
        let mut boards_left = job.results.len();
        while boards_left > 0 {
            let [active, waiting] =
                groups.get_disjoint_mut([turn, last_turn]).expect("there are two groups");
            // SAFETY: this search started every frontier. Each was within its limits at its last
            // step, and has done nothing since.
            unsafe { self.fetch_and_push(active, waiting) };
            for frontier in active.iter_mut() {
                frontier.iterations += 1;
                // An idle frontier has ended too, but has no board to report.
                if frontier.has_ended() && frontier.board < job.results.len() {
                    // SAFETY: this search started the frontier, and the caller promises that it has
                    // the same trie as the job.
                    let totals = unsafe { self.finish(frontier, job) };
                    job.results[frontier.board] = totals;
                    boards_left -= 1;
                    self.start(frontier, next_board);
                    next_board += 1;
                }
            }
            for frontier in active.iter_mut() {
                // SAFETY: a frontier that passed a limit has just been restarted, if it had a
                // board. One with no board stays empty, as its padding steps only to empty nodes.
                unsafe { self.step(frontier) };
            }
            last_turn = turn;
            turn = if turn + 1 == groups.len() { 0 } else { turn + 1 };
        }
    }

    /// Completes the iteration of the `active` group, and prefetches for the `waiting` one.
    ///
    /// # Safety
    ///
    /// This search started each active frontier, which is within its limits and has just stepped.
    #[inline(always)]
    unsafe fn fetch_and_push(&self, active: &mut FrontierGroup, waiting: &FrontierGroup) {
        for frontier in active.iter_mut() {
            // SAFETY: the caller promises that the frontier is this search's and has stepped.
            unsafe { self.stage_children(frontier) };
        }
        // Each fetch is a long chain of instructions, so all begin before any result is used.
        let mut fetched = [FetchedChildren::none(self.lanes); BOARDS_PER_GROUP];
        for index in 0..BOARDS_PER_GROUP {
            self.prefetch_children(&waiting[index]);
            // SAFETY: the caller promises that the frontier is this search's and has stepped, and
            // the loop above staged its children.
            fetched[index] = unsafe { self.fetch_children(&active[index]) };
        }
        for (frontier, children) in active.iter_mut().zip(fetched) {
            // SAFETY: `children` was fetched for this frontier, and the caller promises that the
            // frontier is within its limits.
            unsafe { self.push_children(frontier, children) };
        }
    }
}
