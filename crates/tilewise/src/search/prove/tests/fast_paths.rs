//! Each fast step on lists of terms, beside a slow and obvious form of it.

use std::collections::BTreeMap;

use rand::RngExt;

use super::soundness::{prover_of_many_letters, random_class};
use crate::random::Random;
use crate::search::prove::branch::TopTier;
use crate::search::prove::class_search::ClassPlan;
use crate::search::prove::running_totals::RunningTotals;
use crate::search::prove::term_merge::merge_terms;
use crate::search::prove::term_sort::sort_terms;
use crate::search::prove::terms::Term;
use crate::search::prove::tiers::{Tier, Tiers};
use crate::search::prove::tree::{ChoiceTree, ParentEdge, TotalledTerms};
use crate::simd::Kernel;
use crate::testing::{for_seeds, pick};

/// The tiers of a random class, and sorted terms for them that often share their first digits.
fn random_terms(random: &mut Random) -> (Box<Tiers>, Vec<Term>) {
    let size = pick(random, &["2x2", "3x4", "4x4", "4x4"]);
    let (_, prover) = prover_of_many_letters(random, size, 1);
    let tiers = loop {
        let mut class = random_class(&prover, 1 << 50, random);
        // A forced cell has no tier, and all 16 tiers are to be tried too.
        let two_symbols = prover.searcher.space.symbols.tile_ids().take(2).collect();
        class.0.iter_mut().filter(|symbols| symbols.len() == 1).for_each(|set| *set = two_symbols);
        if let ClassPlan::Search(tiers) = prover.searcher.plan(&class) {
            break tiers;
        }
    };
    let mut terms = vec![Term::new(0, 0, 1)];
    for _ in 0..pick(random, &[0, 30, 2000]) {
        let changed = random.random_range(0..tiers.len());
        let mut key = pick(random, &terms).key;
        for tier in &tiers[..changed + pick(random, &[0, 1])] {
            let lane = random.random_range(0..tier.symbols.len()) * pick(random, &[0, 1]);
            key = key & !tier.digit_mask() | tier.key_of(lane);
        }
        let covers = random.random::<u32>() & random.random::<u32>();
        terms.push(Term::new(key, covers.into(), random.random_range(1..12)));
    }
    terms.sort_by_key(|term| term.key);
    (tiers, terms)
}

fn by_lane(terms: &[Term], tier: &Tier) -> BTreeMap<usize, Vec<Term>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for &term in terms {
        groups.entry(tier.lane_of(term.key & tier.digit_mask())).or_default().push(term);
    }
    groups
}

/// The bound of the sum/choice tree, by its definition.
fn slow_bound(terms: &[Term], tiers: &[Tier]) -> u16 {
    let Some((top, lower)) = tiers.split_last() else {
        return terms.iter().map(Term::points).sum();
    };
    let mut groups = by_lane(terms, top);
    let avoiding = groups.remove(&0).map_or(0, |terms| slow_bound(&terms, lower));
    avoiding + groups.values().map(|terms| slow_bound(terms, lower)).max().unwrap_or(0)
}

#[test]
fn running_totals_give_the_bounds_of_the_tree() {
    for_seeds(30, |random| {
        let (tiers, terms) = random_terms(random);
        let (top, lower) = tiers.split_last().unwrap();
        for kernel in Kernel::all() {
            let mut totals = vec![0; terms.len()];
            kernel.run_with_eight_lanes(|lanes| {
                RunningTotals::new(&tiers).write(lanes, &terms, top.key_of(1), &mut totals);
            });
            let list = TotalledTerms { terms: &terms, totals: &totals };
            let lanes = TopTier::new(lower.len(), top, list);
            for (lane, terms) in by_lane(&terms, top) {
                let expected = slow_bound(&terms, lower);
                assert_eq!(lanes.bounds[lane], expected, "{kernel:?}");

                // A sum's bound is that of its children, with the two columns of a tier as one.
                let mut tree = ChoiceTree::default();
                let edge = ParentEdge::new(0, top.columns.start);
                let parent = tree.push([0; _], edge, lanes.places(lane..lane + 1));
                let mut best_by_tier = BTreeMap::new();
                for child in tree.children(parent, top, &tiers, list).0 {
                    let tier =
                        tiers.iter().position(|tier| tier.columns.contains(&child.edge.column()));
                    let best = best_by_tier.entry(tier).or_insert(0);
                    *best = child.bounds.into_iter().fold(*best, u16::max);
                }
                assert_eq!(best_by_tier.values().sum::<u16>(), expected);
            }
        }
    });
}

#[test]
fn a_total_that_would_overflow_is_cut_off() {
    let (tiers, _) = random_terms(&mut crate::random::stream(0, 0));
    let terms = [Term::new(0, 0, 5000); 20];
    for kernel in Kernel::all() {
        let mut totals = [0; 20];
        let top_digit = tiers.last().unwrap().key_of(1);
        kernel.run_with_eight_lanes(|lanes| {
            RunningTotals::new(&tiers).write(lanes, &terms, top_digit, &mut totals)
        });
        assert_eq!(totals[5], 30_000);
        assert_eq!(totals[6..], [i16::MAX as u16; 14]);
    }
}

#[test]
fn a_merge_is_the_sorted_terms_that_agree_and_are_not_covered() {
    for_seeds(30, |random| {
        let (tiers, terms) = random_terms(random);
        let top = tiers.last().unwrap();
        let groups = by_lane(&terms, top);
        let of_lane = |lane| groups.get(&lane).cloned().unwrap_or_default();
        let buffer = &mut Vec::new();
        for lane in 1..top.symbols.len() {
            let mut expected = [of_lane(0), of_lane(lane)].concat();
            expected.retain(|term| !term.has_cover(top.cover_of(lane)));
            expected.iter_mut().for_each(|term| term.key &= top.lower_mask());
            let merged = merge_terms(&of_lane(0), &of_lane(lane), top, lane, buffer);
            assert_sorts(merged, &expected);
        }
    });
}

#[test]
fn the_radix_sort_sorts() {
    for_seeds(40, |random| {
        let bits = pick(random, &[2, 12, 45, 64]);
        // Most bits of real keys are 0, so bins are uneven.
        let sparse = |random: &mut Random| {
            random.random::<u64>() & random.random::<u64>() & random.random::<u64>()
        };
        let count = pick(random, &[0, 1, 33, 20_000]);
        let terms: Vec<Term> =
            (0..count).map(|place| Term::new(sparse(random) >> (64 - bits), place, 1)).collect();
        let mut sorted = terms.clone();
        sort_terms(&mut sorted, &mut terms.clone(), bits);
        assert_sorts(&sorted, &terms);
    });
}

/// Checks that `sorted` has the same terms as `terms`, in order of key.
#[track_caller]
fn assert_sorts(sorted: &[Term], terms: &[Term]) {
    assert!(sorted.is_sorted_by_key(|term| term.key));
    let as_set = |terms: &[Term]| {
        let mut numbers: Vec<u128> = terms.iter().map(|&term| bytemuck::cast(term)).collect();
        numbers.sort();
        numbers
    };
    assert_eq!(as_set(sorted), as_set(terms));
}
