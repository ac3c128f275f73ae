//! Turns the hits of a frontier that has ended into its board's totals.

use super::frontier::{HALF_BITS, VectorFrontier, VectorSearch};
use super::{JobBoards, LANE_BITS, MAX_CELLS, ScoringJob};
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
                job.counter.count_on_vectors(self.lanes, &mut *frontier.hits, frontier.hit_count)
            }
        };
        (frontier.len == 0).then_some(totals)
    }

    /// The totals of a board whose cells have these packed `scores`, unless a word's are too great.
    #[inline(always)]
    fn best_points(
        &self,
        frontier: &mut VectorFrontier,
        scores: &[u32; MAX_CELLS],
        job: &mut ScoringJob,
    ) -> Option<Totals> {
        let lanes = self.lanes;
        let first_bit = if Self::MASKS_SHARE_A_LANE { HALF_BITS as usize } else { 0 };
        // Each hit's free cells, in the first bank, give way to the sum of the scores of the others.
        for first_hit in (0..frontier.hit_count).step_by(L::LANES) {
            let mut sum = lanes.splat(0);
            for bank in 0..Self::BANK_COUNT {
                let free = lanes.load(&frontier.hit_free[bank][first_hit..]);
                for bit in 0..Self::cells_in_bank(bank) {
                    let is_free = lanes.and(free, lanes.splat(1 << (first_bit + bit)));
                    let score = lanes.splat(scores[bank * LANE_BITS + bit]);
                    sum = lanes.add(sum, lanes.where_zero(is_free, score));
                }
            }
            lanes.store(&mut frontier.hit_free[0][first_hit..], sum);
        }

        let hits = frontier.hits[..frontier.hit_count].iter().zip(&*frontier.hit_free[0]);
        let mut best = BestPoints::new(job.trie(), job.best_points);
        let outcome =
            best.add(hits.map(|(&hit, &sum)| (NodePayload(hit), MultipliedScore::unpacked(sum))));
        let totals = best.take_totals();
        outcome.is_continue().then_some(totals)
    }
}
