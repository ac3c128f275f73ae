//! Turns the hits of a frontier that has ended into its board's totals.

use super::frontier::{HALF_BITS, VectorFrontier, VectorSearch};
use super::{JobBoards, LANE_BITS, ScoringJob};
use crate::simd::Lanes;
use crate::words::many_boards::kernel::Totals;
use crate::words::many_boards::kernel::best_points::{BestPoints, MultipliedScore};
use crate::words::many_boards::kernel::trie::NodePayload;

impl<L: Lanes, const CELL_BOUND: usize, const LETTER_BOUND: usize, const KIND: u8>
    VectorSearch<'_, L, CELL_BOUND, LETTER_BOUND, KIND>
{
    /// The totals of a frontier that has ended, or `None` if it passed a limit with entries left.
    ///
    /// # Safety
    ///
    /// This search started the frontier, and has the same trie as `job`.
    #[inline(always)]
    pub unsafe fn finish(
        &self,
        frontier: &mut VectorFrontier,
        job: &mut ScoringJob,
    ) -> Option<Totals> {
        let totals = if Self::KEEPS_HIT_CELLS
            && let JobBoards::Special(boards) = self.boards
            && let Some(scores) = &boards[frontier.board].scores
        {
            self.best_points(frontier, scores, job)?
        } else {
            // SAFETY: each hit is the payload of a node that this search read, and the caller
            // promises that the counter has the same trie.
            unsafe {
                job.counter.count_on_vectors(self.lanes, &mut frontier.hits, frontier.hit_count)
            }
        };
        (frontier.len == 0).then_some(totals)
    }

    /// The totals of a board whose cells have these packed `scores`, unless a word's are too great.
    #[inline(always)]
    fn best_points(
        &self,
        frontier: &mut VectorFrontier,
        scores: &[u32; LANE_BITS],
        job: &mut ScoringJob,
    ) -> Option<Totals> {
        let lanes = self.lanes;
        let first_bit = if Self::MASKS_SHARE_A_LANE { HALF_BITS as usize } else { 0 };
        // Each hit's free cells give way to the sum of the scores of the others.
        let path_scores = &mut frontier.hit_free[..frontier.hit_count.next_multiple_of(L::LANES)];
        for hits in path_scores.chunks_exact_mut(L::LANES) {
            let free = lanes.load(hits);
            let mut sum = lanes.splat(0);
            for (cell, &score) in scores[..CELL_BOUND].iter().enumerate() {
                let is_free = lanes.and(free, lanes.splat(1 << (first_bit + cell)));
                sum = lanes.add(sum, lanes.where_zero(is_free, lanes.splat(score)));
            }
            lanes.store(hits, sum);
        }

        let hits = frontier.hits[..frontier.hit_count].iter().zip(&*path_scores);
        let mut best = BestPoints::new(job.trie(), job.best_points);
        let outcome =
            best.add(hits.map(|(&hit, &sum)| (NodePayload(hit), MultipliedScore::unpacked(sum))));
        let totals = best.take_totals();
        outcome.is_continue().then_some(totals)
    }
}
