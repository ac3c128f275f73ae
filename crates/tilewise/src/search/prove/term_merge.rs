//! Merges two sorted lists of terms when a tier is fixed. See "Merging" in `docs/proof-method.md`.

use std::hint::select_unpredictable;

use super::terms::Term;
use super::tiers::{Key, Tier};

/// Fixes the highest tier of a list to `lane`. `avoiding` are the terms that avoid the tier, and
/// `needing` those that need that lane. Returns them as one sorted list in `buffer`, without the
/// tier's digit, and less the terms that are now covered.
#[inline(always)]
pub(super) fn merge_terms<'a>(
    avoiding: &[Term],
    needing: &[Term],
    tier: &Tier,
    lane: usize,
    buffer: &'a mut Vec<Term>,
) -> &'a [Term] {
    let lower_mask = tier.lower_mask();
    let cover = tier.cover_of(lane);
    if buffer.len() < avoiding.len() + needing.len() {
        buffer.resize(avoiding.len() + needing.len(), Term::default());
    }
    // Each step of a merge waits for the one before, so two halves are merged by turns.
    let (early_avoiding, late_avoiding) = avoiding.split_at(avoiding.len() / 2);
    let middle_key = late_avoiding.first().map_or(0, |term| term.key);
    let (early_needing, late_needing) =
        needing.split_at(needing.partition_point(|term| term.key & lower_mask < middle_key));
    let late_start = early_avoiding.len() + early_needing.len();
    let (early_output, late_output) = buffer.split_at_mut(late_start);
    let mut early = Merge::new(early_avoiding, early_needing, early_output);
    let mut late = Merge::new(late_avoiding, late_needing, late_output);
    while early.has_both() && late.has_both() {
        early.step(lower_mask, cover);
        late.step(lower_mask, cover);
    }
    let early_count = early.finish(lower_mask, cover);
    let late_count = late.finish(lower_mask, cover);
    buffer.copy_within(late_start..late_start + late_count, early_count);
    &buffer[..early_count + late_count]
}

/// A merge of two sorted lists, with no branch that depends on their terms.
struct Merge<'a> {
    avoiding: &'a [Term],
    needing: &'a [Term],
    output: &'a mut [Term],
    next_avoiding: usize,
    next_needing: usize,
    written: usize,
}

impl<'a> Merge<'a> {
    #[inline(always)]
    fn new(avoiding: &'a [Term], needing: &'a [Term], output: &'a mut [Term]) -> Self {
        Self { avoiding, needing, output, next_avoiding: 0, next_needing: 0, written: 0 }
    }

    #[inline(always)]
    fn has_both(&self) -> bool {
        self.next_avoiding < self.avoiding.len() && self.next_needing < self.needing.len()
    }

    #[inline(always)]
    fn step(&mut self, lower_mask: Key, cover: u64) {
        let avoiding = &self.avoiding[self.next_avoiding];
        let needing = &self.needing[self.next_needing];
        let avoiding_is_first = avoiding.key <= needing.key & lower_mask;
        self.write(select_unpredictable(avoiding_is_first, avoiding, needing), lower_mask, cover);
        self.next_avoiding += usize::from(avoiding_is_first);
        self.next_needing += usize::from(!avoiding_is_first);
    }

    /// A covered term is written too, and then written over.
    #[inline(always)]
    fn write(&mut self, term: &Term, lower_mask: Key, cover: u64) {
        self.output[self.written] = term.within(lower_mask);
        self.written += usize::from(!term.has_cover(cover));
    }

    /// Returns the length of the output.
    #[inline(always)]
    fn finish(mut self, lower_mask: Key, cover: u64) -> usize {
        while self.has_both() {
            self.step(lower_mask, cover);
        }
        for rest in [&self.avoiding[self.next_avoiding..], &self.needing[self.next_needing..]] {
            for term in rest {
                self.write(term, lower_mask, cover);
            }
        }
        self.written
    }
}
