//! The scalar form of the kernel: for any CPU, and for the boards that the vector form declines.

mod cell_masks;
mod search;

use cell_masks::CellMask;
use search::{HIT_BUFFER_LEN, ScalarSearch};

use super::ScoringJob;
use super::trie::NodePayload;
use crate::simd::Kernel;

/// The memory that the scalar form keeps between calls. It is allocated at the first.
#[derive(Debug, Default)]
pub(super) struct ScalarMemory {
    hits: Vec<NodePayload>,
}

impl ScalarMemory {
    pub fn is_allocated(&self) -> bool {
        !self.hits.is_empty()
    }
}

/// Scores the job's boards, with the narrowest cell masks and the fewest tables that cover them.
pub(super) fn score(kernel: Kernel, job: &mut ScoringJob, memory: &mut ScalarMemory) {
    if !memory.is_allocated() {
        memory.hits = bytemuck::zeroed_vec(HIT_BUFFER_LEN);
    }
    let hits = &mut memory.hits[..];
    // Three tables of nine letters cover a to z and `qu`. Five of eight cover all 40 letter ids.
    match (job.shape.size.cells(), job.letter_bound) {
        (..=16, ..=27) => score_with::<u16, 3, 512>(kernel, job, hits),
        (..=32, ..=27) => score_with::<u32, 3, 512>(kernel, job, hits),
        (_, ..=27) => score_with::<u64, 3, 512>(kernel, job, hits),
        (..=16, _) => score_with::<u16, 5, 256>(kernel, job, hits),
        (..=32, _) => score_with::<u32, 5, 256>(kernel, job, hits),
        _ => score_with::<u64, 5, 256>(kernel, job, hits),
    }
}

fn score_with<M: CellMask, const TABLES: usize, const TABLE_LEN: usize>(
    kernel: Kernel,
    job: &mut ScoringJob,
    hits: &mut [NodePayload],
) {
    let mut search = ScalarSearch::<M, TABLES, TABLE_LEN>::new(job.trie(), job.shape, hits);
    let boards = job.boards.chunks_exact(job.shape.size.cells());
    kernel.run(
        #[inline(always)]
        || {
            for (board, result) in boards.zip(&mut *job.results) {
                *result = None;
                if let Some(hits) = search.find_hits(board) {
                    // SAFETY: the search reads the counter's own trie, and `find_hits` returns
                    // only payloads of the nodes that it read.
                    *result = Some(unsafe { job.counter.count(hits) });
                }
            }
        },
    );
}
