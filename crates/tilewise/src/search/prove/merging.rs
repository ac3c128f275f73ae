//! The upper part of branch and bound: fix the highest open tier, bound the rest, and drop the
//! branches that fall short of the target.
//!
//! Each branch *merges* its terms into a list of its own, which tightens the bound for all the work
//! below. Further down, `adding` takes over, which is much cheaper. See "Branch and bound" in
//! `docs/proof-method.md`.

use super::adding::{AddingOutcome, AddingScratch, AddingSearch};
use super::branch::{Branch, TopTier};
use super::class_search::ClassSearcher;
use super::running_totals::RunningTotals;
use super::term_merge::merge_terms;
use super::terms::Term;
use super::tree::TotalledTerms;
use crate::Result;

/// The search near its top, where each branch has a list of terms.
pub(super) struct MergingSearch<'a, 'b> {
    pub searcher: &'a ClassSearcher,
    pub branch: Branch<'b>,
    pub running_totals: RunningTotals,
    /// The running totals of the latest list.
    pub totals: &'a mut Vec<u16>,
    pub adding: &'a mut AddingScratch,
}

impl MergingSearch<'_, '_> {
    /// Searches the sorted `terms`, whose highest open tier is `number`. `buffers` are for the lists
    /// of the branches below, one for each depth.
    pub fn search(
        &mut self,
        terms: &[Term],
        number: usize,
        buffers: &mut [Vec<Term>],
    ) -> Result<()> {
        let ClassSearcher { kernel, points, merge_above, .. } = self.searcher;
        let tier = &self.branch.tiers[number];
        self.branch.pacer.spend(1 + terms.len())?;
        if self.totals.len() < terms.len() {
            self.totals.resize(terms.len(), 0);
        }
        let totals = &mut self.totals[..terms.len()];
        let top = kernel.run_with_eight_lanes(
            #[inline(always)]
            |vectors| {
                self.running_totals.write(vectors, terms, tier.key_of(1), totals);
                TopTier::new(number, tier, TotalledTerms { terms, totals })
            },
        );
        let mut lanes = self.branch.lanes_to_try(number);
        while !lanes.is_empty() && top.bound_with(lanes.end - 1) < points.target {
            lanes.end -= 1;
        }

        // The later lanes have the rarer symbols, and so the lower bounds.
        let last_to_merge = lanes.clone().rfind(|&lane| top.bound_with(lane) > *merge_above);
        let to_add = last_to_merge.map_or(lanes.start, |lane| lane + 1)..lanes.end;
        if !to_add.is_empty() {
            let list = TotalledTerms { terms, totals };
            let first_to_add = to_add.start;
            // If the tree outgrows its memory, its lanes are merged too. A board may survive twice.
            let outcome = AddingSearch::run(
                self.searcher,
                &mut self.branch,
                list,
                &top,
                to_add,
                self.adding,
            )?;
            if outcome == AddingOutcome::Done {
                lanes.end = first_to_add;
            }
        }

        let (buffer, deeper) = buffers.split_first_mut().expect("there is one for each tier");
        for lane in lanes {
            if top.bound_with(lane) < points.target {
                continue;
            }
            self.branch.fix(number, lane);
            if number == 0 {
                self.branch.survive()?;
                continue;
            }
            let avoiding = &terms[top.places(0..1)];
            let needing = &terms[top.places(lane..lane + 1)];
            let merged = merge_terms(avoiding, needing, tier, lane, buffer);
            self.search(merged, number - 1, deeper)?;
        }
        Ok(())
    }
}
