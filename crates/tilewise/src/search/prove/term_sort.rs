//! Sorts terms by key, with a radix sort from the highest bits down.

use std::ops::Range;

use super::terms::Term;
use crate::simd::prefetch;

/// A bin of up to this many terms is finished by insertion.
const MAX_SMALL_BIN: usize = 32;
/// With more bins than this many bits give, a pass misses the cache too often.
const MAX_RADIX_BITS: u32 = 11;
/// How many terms ahead of its latest a bin's memory is asked for.
const PREFETCH_DISTANCE: usize = 6;

/// Which of two lists is to hold the sorted terms.
#[derive(Clone, Copy)]
enum Destination {
    Source,
    Spare,
}

/// The keys differ only in their lowest `bits`. `spare` is at least as long, and is written over.
pub(super) fn sort_terms(terms: &mut [Term], spare: &mut [Term], bits: u32) {
    sort(terms, &mut spare[..terms.len()], bits, Destination::Source);
}

/// Each pass moves the terms from one list to the other, so the two change roles at each depth.
fn sort(source: &mut [Term], spare: &mut [Term], bits: u32, destination: Destination) {
    let radix_bits = (usize::BITS - source.len().leading_zeros()).min(MAX_RADIX_BITS).min(bits);
    let lower_bits = bits - radix_bits;
    let large_bins = distribute(source, spare, lower_bits, radix_bits);

    // A stretch of small bins is nearly in order, so one insertion sort serves them all.
    let finish = |source: &mut [Term], spare: &mut [Term]| match destination {
        Destination::Source => {
            source.copy_from_slice(spare);
            insertion_sort(source);
        }
        Destination::Spare => insertion_sort(spare),
    };
    let other_destination = match destination {
        Destination::Source => Destination::Spare,
        Destination::Spare => Destination::Source,
    };
    let mut done = 0;
    // With no bits left, the keys in a bin are equal.
    for bin in large_bins.into_iter().filter(|_| lower_bits > 0) {
        finish(&mut source[done..bin.start], &mut spare[done..bin.start]);
        done = bin.end;
        sort(&mut spare[bin.clone()], &mut source[bin], lower_bits, other_destination);
    }
    finish(&mut source[done..], &mut spare[done..]);
}

/// Copies `source` to `output`, in order of the `radix_bits` that lie above the `lower_bits` of
/// each key. Returns the places of the bins that are not small.
fn distribute(
    source: &[Term],
    output: &mut [Term],
    lower_bits: u32,
    radix_bits: u32,
) -> Vec<Range<usize>> {
    let bin_of = |term: &Term| term.key.wrapping_shr(lower_bits) as usize % (1 << radix_bits);
    // Each entry is first its bin's size, and then the place for its next term.
    let mut places = vec![0u32; 1 << radix_bits];
    for term in source {
        places[bin_of(term)] += 1;
    }
    let mut large_bins = Vec::new();
    let mut start = 0;
    for place in &mut places {
        let size = std::mem::replace(place, start as u32) as usize;
        if size > MAX_SMALL_BIN {
            large_bins.push(start..start + size);
        }
        start += size;
    }
    for term in source {
        let place = &mut places[bin_of(term)];
        output[*place as usize] = *term;
        prefetch(output, *place as usize + PREFETCH_DISTANCE);
        *place += 1;
    }
    large_bins
}

fn insertion_sort(terms: &mut [Term]) {
    for next in 1..terms.len() {
        let term = terms[next];
        let mut place = next;
        while place > 0 && terms[place - 1].key > term.key {
            terms[place] = terms[place - 1];
            place -= 1;
        }
        terms[place] = term;
    }
}
