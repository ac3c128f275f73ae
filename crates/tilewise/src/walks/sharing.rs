//! Many queries at once, sharing the work for the beginnings and the endings that they have in common.
//!
//! A walk read backwards is a walk too. So the layer of a query's head and the layer of its reversed
//! tail, which share the middle letter, give the count as a dot product.

use num_bigint::BigUint;

use super::layer::{Layer, Layers};
use crate::grid::Directions;
use crate::letters::LetterGrid;
use crate::simd::Kernel;
use crate::{Control, parallel};

/// With no more letters than these, the counts of a head times those of a tail fit 128 bits.
const HEAD_LETTERS: usize = 20;
const TAIL_LETTERS: usize = 10;
/// The memory for the layers of all the tails.
const TAIL_BYTES: usize = 256 << 20;

/// The count of each query, or `None` where it outgrows the lanes or `control` stops the work.
pub(super) fn count(
    board: &LetterGrid,
    queries: &[Vec<char>],
    modulus: Option<u64>,
    kernel: Kernel,
    control: &Control,
) -> Vec<Option<BigUint>> {
    let layers = Layers::new(board, modulus, kernel);
    queries.iter().for_each(|query| layers.prepare(query[0]));
    let cuttable: Vec<bool> = (queries.iter())
        .map(|query| query.len() <= HEAD_LETTERS && query.iter().all(|&c| layers.is_common(c)))
        .collect();
    let plans = (1..=TAIL_LETTERS)
        .take_while(|&tail| tail == 1 || board.len() > 200 && cuttable.contains(&true));
    let plans = plans.map(|tail| Plan::new(queries, &cuttable, tail));
    let plan = plans.filter(|plan| plan.tail_bytes(board) <= TAIL_BYTES).min_by_key(Plan::steps);
    let plan = plan.expect("the plan without tails needs no memory");

    let mut totals = vec![Some(BigUint::ZERO); queries.len()];
    let direction_sets = board.adjacency.direction_sets();
    for &directions in direction_sets {
        let walker = |directions| Walker { layers: &layers, directions, control };
        let tails: Vec<_> = plan.tails.iter().map(Vec::as_slice).zip(0..).collect();
        let mut tail_layers: Vec<Option<Layer>> = plan.tails.iter().map(|_| None).collect();
        for (tail, layer) in walker(board.adjacency.reverse(directions)).last_layers(&tails) {
            tail_layers[tail] = Some(layer);
        }
        let counts = walker(directions).each(&plan.heads, |query, layer| {
            control.advance((directions == direction_sets[0]).into());
            Some(match plan.tail_of[query] {
                Some(tail) => layers.joined(layer, tail_layers[tail].as_ref()?).into(),
                // A walk of one cell has no direction, so it counts under the first directions alone.
                None if queries[query].len() == 1 && directions != direction_sets[0] => {
                    BigUint::ZERO
                }
                None => layers.total(layer),
            })
        });
        let mut before = std::mem::replace(&mut totals, vec![None; queries.len()]);
        for (query, count) in counts {
            totals[query] = before[query].take().zip(count).map(|(sum, count)| sum + count);
        }
        tail_layers.into_iter().flatten().for_each(|layer| layers.recycle(layer));
    }
    totals
}

/// Letters to walk, and the number by which their result is known.
type Item<'a> = (&'a [char], usize);

/// Where the queries are cut.
struct Plan<'a> {
    /// Sorted.
    heads: Vec<Item<'a>>,
    /// Reversed, sorted, distinct, and all of one length.
    tails: Vec<Vec<char>>,
    tail_of: Vec<Option<usize>>,
}

impl<'a> Plan<'a> {
    fn new(queries: &'a [Vec<char>], cuttable: &[bool], letters: usize) -> Self {
        let tail = |query: usize| {
            let cut = cuttable[query] && (2..queries[query].len()).contains(&letters);
            cut.then(|| queries[query].iter().rev().take(letters).copied().collect::<Vec<_>>())
        };
        let mut tails: Vec<_> = (0..queries.len()).filter_map(tail).collect();
        tails.sort_unstable();
        tails.dedup();
        let tail_of: Vec<_> =
            (0..queries.len()).map(|q| tails.binary_search(&tail(q)?).ok()).collect();
        let head =
            |q: usize| &queries[q][..queries[q].len() - tail_of[q].map_or(0, |_| letters - 1)];
        let mut heads: Vec<_> = (0..queries.len()).map(|query| (head(query), query)).collect();
        heads.sort_unstable();
        Self { heads, tails, tail_of }
    }

    /// The layers to make, weighted by the width of their lanes.
    fn steps(&self) -> usize {
        fn trie<'s>(sorted: impl Iterator<Item = &'s [char]>) -> usize {
            let mut last: &[char] = &[];
            let new_layers = |letters: &'s [char]| {
                let shared = letters.iter().zip(last).take_while(|(a, b)| a == b).count();
                last = letters;
                (shared..letters.len()).map(|depth| 2 + lane_bytes(depth + 1)).sum::<usize>()
            };
            sorted.map(new_layers).sum()
        }
        // A tail's layer is kept, so it takes fresh memory.
        let kept: usize = self.tails.iter().map(|tail| 4 * lane_bytes(tail.len())).sum();
        kept + trie(self.heads.iter().map(|head| head.0))
            + trie(self.tails.iter().map(Vec::as_slice))
    }

    fn tail_bytes(&self, board: &LetterGrid) -> usize {
        self.tails
            .iter()
            .map(|tail| lane_bytes(tail.len()).saturating_mul(board.len()))
            .fold(0, usize::saturating_add)
    }
}

/// The widest that the lanes can be after this many letters.
fn lane_bytes(letters: usize) -> usize {
    (3 * letters - 2).div_ceil(8).next_power_of_two().min(16)
}

struct Walker<'a> {
    layers: &'a Layers<'a>,
    directions: Directions,
    control: &'a Control,
}

impl Walker<'_> {
    /// What `result` makes of the last layer of each sorted item that can be walked to its end.
    fn each<R: Send>(
        &self,
        items: &[Item],
        result: impl Fn(usize, &Layer) -> R + Sync,
    ) -> Vec<(usize, R)> {
        self.in_shares(items, |ended, layer, out| {
            out.extend(ended.iter().map(|&(_, number)| (number, result(number, &layer))));
            Some(layer)
        })
    }

    /// The last layers of sorted items, none of which begins another.
    fn last_layers(&self, items: &[Item]) -> Vec<(usize, Layer)> {
        self.in_shares(items, |ended, layer, out| {
            out.push((ended[0].1, layer));
            None
        })
    }

    /// `at_end` is given the items that end at a layer, and hands the layer back unless it keeps it.
    fn in_shares<R: Send>(
        &self,
        items: &[Item],
        at_end: impl Fn(&[Item], Layer, &mut Vec<R>) -> Option<Layer> + Sync,
    ) -> Vec<R> {
        let shares = if parallel::threads() == 1 { 1 } else { 4 * parallel::threads() };
        let parts = parallel::map(items.chunks(items.len().div_ceil(shares).max(1)), |items| {
            let mut out = Vec::new();
            for group in
                items.chunk_by(|a, b| a.0[0] == b.0[0]).take_while(|_| !self.control.is_stopped())
            {
                let first = self.layers.first(group[0].0[0]);
                self.descend(group, 1, first, &mut |ended, layer| at_end(ended, layer, &mut out));
            }
            out
        });
        parts.into_iter().flatten().collect()
    }

    /// Walks on from `layer`, which spells the first `depth` letters of every item.
    fn descend(
        &self,
        mut items: &[Item],
        mut depth: usize,
        mut layer: Layer,
        at_end: &mut impl FnMut(&[Item], Layer) -> Option<Layer>,
    ) -> Option<()> {
        loop {
            let (ended, rest) = items.split_at(items.partition_point(|item| item.0.len() == depth));
            if !ended.is_empty() {
                layer = at_end(ended, layer)?;
            }
            let mut groups: Vec<_> = rest.chunk_by(|a, b| a.0[depth] == b.0[depth]).collect();
            // The largest group goes last and replaces this layer, so few layers are held at once.
            groups.sort_by_key(|group| group.len());
            let next = |group: &[Item]| {
                self.control.check().ok()?;
                Some((self.layers.next(&layer, group[0].0[depth], self.directions)?, depth + 1))
            };
            let largest = groups.pop();
            for group in groups {
                next(group).and_then(|(layer, depth)| self.descend(group, depth, layer, at_end));
            }
            let following = largest.and_then(next);
            self.layers.recycle(layer);
            (items, (layer, depth)) = (largest?, following?);
        }
    }
}
