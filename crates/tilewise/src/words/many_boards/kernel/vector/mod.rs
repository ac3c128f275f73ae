//! The vector form of the kernel, for boards of up to 64 cells.

mod blanks;
mod finish;
mod frontier;
mod phases;
mod schedule;
mod special_board;
#[cfg(test)]
mod tests;

use frontier::{STACK_LEN, VectorSearch};
use schedule::FrontierGroup;
pub(crate) use special_board::SpecialBoard;

use super::best_points::BestPointsMemory;
use super::trie::{LetterId, PackedTrie, TRIE_IDS};
use super::{KernelIndex, KernelMemory, Shape, Totals, WordCounter};
use crate::simd::{Lanes, VectorJob};

const LANE_BITS: usize = u32::BITS as usize;
/// A cell mask takes one lane, or two.
pub(super) const MAX_CELLS: usize = 2 * LANE_BITS;

/// Each cell's neighbours as a cell mask: the first lane of every mask, and then the second.
pub(super) type NeighbourMasks = [[u32; MAX_CELLS]; 2];

/// The memory that the vector form keeps between calls.
#[derive(Debug, Default)]
pub(super) struct VectorMemory {
    groups: Vec<FrontierGroup>,
}

/// Some boards that are scored together.
#[derive(Clone, Copy)]
enum JobBoards<'a> {
    /// Boards of one shape, with a letter id for each cell of each.
    Plain(&'a Shape, &'a [u8]),
    Special(&'a [SpecialBoard]),
}

/// The kinds of search, for its constant parameter. Each has the code of the one before, and more.
mod kind {
    pub const PLAIN: u8 = 0;
    /// For boards with long tiles or multipliers.
    pub const SPECIAL: u8 = 1;
    pub const WITH_BLANKS: u8 = 2;
}

/// One call of the vector form.
struct ScoringJob<'a> {
    counter: WordCounter<'a>,
    best_points: &'a mut BestPointsMemory,
    boards: JobBoards<'a>,
    results: &'a mut [Option<Totals>],
}

impl<'a> ScoringJob<'a> {
    fn trie(&self) -> &'a PackedTrie {
        self.counter.trie()
    }
}

impl KernelIndex {
    /// Whether the vector form takes the plain boards of this shape.
    pub fn has_vectors_for(&self, shape: &Shape) -> bool {
        self.kernel.has_vectors() && shape.neighbour_masks.is_some()
    }

    /// Scores plain boards in the vector form, which must [take](Self::has_vectors_for) their
    /// shape. `boards` has an id for each cell of each board.
    ///
    /// A board that outgrows the form's fixed memory, or takes too many steps, gets `None`.
    pub fn score_plain_boards(
        &self,
        memory: &mut KernelMemory,
        shape: &Shape,
        boards: &[LetterId],
        results: &mut [Option<Totals>],
    ) {
        assert_eq!(boards.len(), results.len() * shape.size.cells());
        self.score_job(memory, JobBoards::Plain(shape, bytemuck::cast_slice(boards)), results);
    }

    /// As [`score_plain_boards`](Self::score_plain_boards), for special ones.
    pub fn score_special_boards(
        &self,
        memory: &mut KernelMemory,
        boards: &[SpecialBoard],
        results: &mut [Option<Totals>],
    ) {
        assert_eq!(boards.len(), results.len());
        self.score_job(memory, JobBoards::Special(boards), results);
    }

    fn score_job(
        &self,
        memory: &mut KernelMemory,
        boards: JobBoards,
        results: &mut [Option<Totals>],
    ) {
        let counter = WordCounter::new(&self.trie, &mut memory.seen_words);
        let job =
            &mut ScoringJob { counter, best_points: &mut memory.best_points, boards, results };
        let group_count = schedule::group_count(job.results.len());
        if memory.vector.groups.len() < group_count {
            memory.vector.groups.resize_with(group_count, FrontierGroup::default);
        }
        let groups = &mut memory.vector.groups[..group_count];
        self.kernel.run_on_vectors(VectorScoring { job, groups });
    }
}

struct VectorScoring<'a, 'job> {
    job: &'a mut ScoringJob<'job>,
    groups: &'a mut [FrontierGroup],
}

impl VectorJob for VectorScoring<'_, '_> {
    fn run<L: Lanes>(self, lanes: L) -> bool {
        match self.job.boards {
            JobBoards::Plain(shape, letters) => {
                let bounds = (shape.size.cells(), letter_bound(letters));
                self.score_within::<L, { kind::PLAIN }>(lanes, bounds);
            }
            JobBoards::Special(boards) => {
                let cells = boards.iter().map(|board| board.cell_count).max();
                let letters = boards
                    .iter()
                    .map(|board| letter_bound(&board.letters[..board.cell_count]))
                    .max();
                let bounds = (cells.unwrap_or(0), letters.unwrap_or(0));
                if boards.iter().any(SpecialBoard::has_blank) {
                    self.score_within::<L, { kind::WITH_BLANKS }>(lanes, bounds);
                } else {
                    self.score_within::<L, { kind::SPECIAL }>(lanes, bounds);
                }
            }
        }
        true
    }
}

impl VectorScoring<'_, '_> {
    /// `bounds` are the most cells of a board, and the [`letter_bound`] of all.
    fn score_within<L: Lanes, const KIND: u8>(self, lanes: L, bounds: (usize, usize)) {
        // Smaller bounds make a step cheaper. 27 letter ids cover a to z and `qu`.
        match bounds {
            (..=16, ..=27) => self.score_with::<L, 16, 27, KIND>(lanes),
            (..=16, _) => self.score_with::<L, 16, 32, KIND>(lanes),
            (..=26, ..=27) => self.score_with::<L, 26, 27, KIND>(lanes),
            (..=32, _) => self.score_with::<L, 32, 32, KIND>(lanes),
            (..=48, _) => self.score_with::<L, 48, 32, KIND>(lanes),
            _ => self.score_with::<L, 64, 32, KIND>(lanes),
        }
    }

    fn score_with<L: Lanes, const CELL_BOUND: usize, const LETTER_BOUND: usize, const KIND: u8>(
        self,
        lanes: L,
    ) {
        let Self { job, groups } = self;
        let search =
            VectorSearch::<L, CELL_BOUND, LETTER_BOUND, KIND>::new(lanes, job.trie(), job.boards);
        if const { KIND == kind::PLAIN } && job.results.len() == 1 {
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
}

/// One more than the greatest of these letter ids, holes aside.
fn letter_bound(letters: &[u8]) -> usize {
    let hole = LetterId::HOLE.index() as u8;
    let mut bound = 0;
    for &letter in letters {
        // The hole's id is 2ⁿ − 1, so this is 0 for a hole and one more than any other id.
        bound = bound.max(letter.wrapping_add(1) & hole);
    }
    assert!(usize::from(bound) <= TRIE_IDS, "no cell has the blank's id");
    usize::from(bound)
}
