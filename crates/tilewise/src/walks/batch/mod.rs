//! Counts the walks of many queries at once, by dynamic programming with vectors.
//!
//! This is the method for totals when each tile is one letter and walks may reuse cells. A *layer*
//! gives, for each cell, the number of walks that spell a prefix and end there. In the next layer, a
//! cell with the next letter has the sum of its neighbours' counts, and any other cell has 0:
//!
//! ```text
//! board    "a"    "ab"    "aba"
//!  a b     1 0    0 2     2 0       "aba" has 2 + 2 = 4 walks.
//!  x a     0 1    0 0     0 2
//! ```
//!
//! Queries share layers in two ways. Those with a common prefix share its layers. And a walk read
//! backwards is a walk too, so a query can be split into a *head* and a *tail* that overlap in one
//! letter, and queries with a common tail share the layers of that tail reversed. The two halves
//! meet in the middle: the count is the dot product of their last layers.
//!
//! | File | Job |
//! |---|---|
//! | `split` | Chooses where to split the queries |
//! | `prefixes` | Makes the layer of each distinct prefix once |
//! | `layer` | Stores a layer as a list or as an array, and sums it |
//! | `layer_builder` | Makes the next layer, in the form that suits it |
//! | `lanes` | The vector loops over arrays |

mod lanes;
mod layer;
mod layer_builder;
mod prefixes;
mod split;

use num_bigint::BigUint;

use self::layer::Layer;
use self::layer_builder::LayerBuilder;
use self::prefixes::{PrefixTraversal, Text};
use self::split::Split;
use crate::Control;
use crate::grid::Directions;
use crate::letters::LetterGrid;
use crate::simd::Kernel;

/// A count is a sum over at most 8 neighbours, so it grows by at most this many bits in a step.
const BITS_PER_STEP: u32 = Directions::MOST.ilog2();

/// The count of each query, or `None` where it outgrows 125 bits or `control` stops the work.
/// A count is right modulo `modulus`, but may be greater than it.
pub(super) fn count(
    board: &LetterGrid,
    queries: &[Vec<char>],
    modulus: Option<u64>,
    kernel: Kernel,
    control: &Control,
) -> Vec<Option<BigUint>> {
    let builder = LayerBuilder::new(board, modulus, kernel);
    for query in queries {
        builder.prepare_for(query[0]);
    }
    let split = Split::cheapest(queries, &builder);

    let mut totals = vec![Some(BigUint::ZERO); queries.len()];
    for &directions in board.adjacency.direction_sets() {
        let mut so_far = std::mem::replace(&mut totals, vec![None; queries.len()]);
        for (query, count) in count_in_directions(queries, &split, &builder, directions, control) {
            totals[query] = so_far[query].take().zip(count).map(|(sum, count)| sum + count);
        }
    }
    totals
}

/// The walks that keep to one direction set, each count with the index of its query.
/// A query whose head could not be finished is left out, and one whose tail could not has `None`.
fn count_in_directions(
    queries: &[Vec<char>],
    split: &Split,
    builder: &LayerBuilder,
    directions: Directions,
    control: &Control,
) -> Vec<(usize, Option<BigUint>)> {
    let adjacency = &builder.board.adjacency;
    let forwards = PrefixTraversal { builder, directions, control };
    let backwards = PrefixTraversal { builder, directions: adjacency.reverse(directions), control };

    let tails: Vec<Text> =
        split.tails.iter().enumerate().map(|(index, letters)| Text { letters, index }).collect();
    let mut tail_layers: Vec<Option<Layer>> = tails.iter().map(|_| None).collect();
    for (tail, layer) in backwards.last_layers(&tails) {
        tail_layers[tail] = Some(layer);
    }

    let is_first_set = adjacency.is_first_set(directions);
    let counts = forwards.map_last_layers(&split.heads, |query, head| {
        control.advance(u64::from(is_first_set));
        Some(match split.tail_of[query] {
            Some(tail) => head.dot_product(tail_layers[tail].as_ref()?, builder.kernel).into(),
            None if queries[query].len() == 1 && !is_first_set => BigUint::ZERO,
            None => head.total(builder.kernel),
        })
    });
    for layer in tail_layers.into_iter().flatten() {
        builder.recycle(layer);
    }
    counts
}
