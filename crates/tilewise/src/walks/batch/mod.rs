//! Counts the walks of many queries at once, on a board whose tiles are single letters.
//!
//! Queries share [layers](super::layer) in two ways. Those with a common prefix share its layers.
//! And a walk read backwards is a walk too, so a query can be split into a *head* and a *tail* that
//! overlap in one letter, and queries with a common tail share the layers of that tail reversed.
//! The two halves meet in the middle: the count is the dot product of their last layers.
//!
//! | File | Job |
//! |---|---|
//! | `split` | Chooses where to split the queries |
//! | `prefixes` | Makes the layer of each distinct prefix once |

mod prefixes;
mod split;

use num_bigint::BigUint;

use self::prefixes::{PrefixTraversal, Text};
use self::split::Split;
use super::layer::{Layer, LayerBuilder};
use crate::grid::Directions;
use crate::{Control, Result};

/// The count of each query, or `None` where `control` stopped the work.
pub(super) fn count(
    builder: &LayerBuilder,
    queries: &[Vec<char>],
    control: &Control,
) -> Result<Vec<Option<BigUint>>> {
    for query in queries {
        builder.prepare_for(query[0]);
    }
    let split = Split::cheapest(queries, builder);

    let mut totals = vec![Some(BigUint::ZERO); queries.len()];
    for &directions in builder.board.adjacency.direction_sets() {
        let mut so_far = std::mem::replace(&mut totals, vec![None; queries.len()]);
        for (query, count) in count_in_directions(queries, &split, builder, directions, control)? {
            totals[query] = so_far[query].take().zip(count).map(|(sum, count)| sum + count);
        }
    }
    Ok(totals)
}

/// The walks that keep to one direction set, each count with the index of its query.
/// A query whose head could not be finished is left out, and one whose tail could not has `None`.
fn count_in_directions(
    queries: &[Vec<char>],
    split: &Split,
    builder: &LayerBuilder,
    directions: Directions,
    control: &Control,
) -> Result<Vec<(usize, Option<BigUint>)>> {
    let adjacency = &builder.board.adjacency;
    let forwards = PrefixTraversal { builder, directions, control };
    let backwards = PrefixTraversal { builder, directions: adjacency.reverse(directions), control };

    let tails: Vec<Text> =
        split.tails.iter().enumerate().map(|(index, letters)| Text { letters, index }).collect();
    let mut tail_layers: Vec<Option<Layer>> = tails.iter().map(|_| None).collect();
    for (tail, layer) in backwards.last_layers(&tails)? {
        tail_layers[tail] = Some(layer);
    }

    let is_first_set = adjacency.is_first_set(directions);
    let counts = forwards.map_last_layers(&split.heads, |query, head| {
        control.advance(u64::from(is_first_set));
        Some(match split.tail_of[query] {
            Some(tail) => head.dot_product(tail_layers[tail].as_ref()?, builder.kernel),
            None if queries[query].len() == 1 && !is_first_set => BigUint::ZERO,
            None => head.counts.total(builder.kernel),
        })
    });
    for layer in tail_layers.into_iter().flatten() {
        builder.recycle(layer);
    }
    counts
}
