//! The constraints on a generated board, and how often each was missed.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use strum::VariantArray;

/// Something that a board can fail to meet. Its name is what the user is told was hardest.
#[derive(Debug, Clone, Copy, strum::IntoStaticStr, strum::VariantArray)]
pub(super) enum Constraint {
    #[strum(serialize = "the required words")]
    RequiredWords,
    #[strum(serialize = "the block list")]
    BlockedWords,
    #[strum(serialize = "the number of words")]
    WordCount,
    #[strum(serialize = "the score")]
    Score,
    #[strum(serialize = "the longest word")]
    Longest,
    #[strum(serialize = "using every tile")]
    AllTilesUsed,
    #[strum(serialize = "being different from the other boards")]
    Distinct,
}

/// The boards that were tested for one constraint, and those of them that missed it.
#[derive(Default)]
struct MissCount {
    tested: AtomicU64,
    missed: AtomicU64,
}

/// A count for each constraint, which all threads add to.
#[derive(Default)]
pub(super) struct MissCounts([MissCount; Constraint::VARIANTS.len()]);

impl MissCounts {
    pub fn record(&self, constraint: Constraint, tested: u64, missed: u64) {
        let count = &self.0[constraint as usize];
        count.tested.fetch_add(tested, Relaxed);
        count.missed.fetch_add(missed, Relaxed);
    }

    pub fn record_one(&self, constraint: Constraint, is_missed: bool) {
        self.record(constraint, 1, u64::from(is_missed));
    }

    /// The name of the constraint that the largest share of boards missed.
    pub fn hardest(&self) -> &'static str {
        let constraints = Constraint::VARIANTS.iter().copied();
        match constraints.max_by(|&a, &b| self.miss_rate(a).total_cmp(&self.miss_rate(b))) {
            Some(hardest) if self.miss_rate(hardest) > 0.0 => hardest.into(),
            _ => "the number of boards",
        }
    }

    fn miss_rate(&self, constraint: Constraint) -> f64 {
        let count = &self.0[constraint as usize];
        // The 1 gives a constraint that was never tested a rate of 0.
        count.missed.load(Relaxed) as f64 / (count.tested.load(Relaxed) + 1) as f64
    }
}
