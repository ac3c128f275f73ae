//! Sorts cells into groups, so that no walk meets two cells of one group.
//!
//! Cells may share a group if they are too far apart for one walk. For king's moves and three
//! letters that makes 9 groups:
//!
//! ```text
//! 0 1 2 0 1 2 0
//! 3 4 5 3 4 5 3
//! 6 7 8 6 7 8 6
//! 0 1 2 0 1 2 0
//! ```
//!
//! A long string would need very many. But cells may also share a group if they are on different
//! *islands*: connected sets of the cells that walks visit.

use rustc_hash::FxHashMap;

use crate::grid::{Adjacency, CellId, Directions};

/// Finding the islands costs about as much as the sweeps of a few groups, so it pays only past this.
const FEW_GROUPS: usize = 64;

/// The groups of the cells that have several `visits`, each in reading order.
pub(super) fn of_revisited_cells(
    adjacency: &Adjacency,
    directions: Directions,
    letters: usize,
    visits: &[u8],
) -> Vec<Vec<CellId>> {
    let geometry = adjacency.geometry;
    let spacing = (letters - 1) * geometry.moves().reach() + 1;
    let rows = spaced_labels(adjacency.size.rows(), spacing, geometry.wrap().joins_rows());
    let columns = spaced_labels(adjacency.size.columns(), spacing, geometry.wrap().joins_columns());
    let label_count = |labels: &[u32]| labels.iter().max().map_or(0, |label| label + 1);
    let column_labels = label_count(&columns);
    let group_count = (label_count(&rows) * column_labels) as usize;

    let mut labels = Vec::with_capacity(visits.len());
    for row in rows {
        labels.extend(columns.iter().map(|column| row * column_labels + column));
    }
    if group_count > FEW_GROUPS {
        renumber_by_island(adjacency, directions, visits, &mut labels);
    }

    let mut groups = vec![Vec::new(); group_count];
    for ((cell, label), &visits) in CellId::all(labels.len()).zip(labels).zip(visits) {
        if visits > 1 {
            groups[label as usize].push(cell);
        }
    }
    groups.retain(|group| !group.is_empty());
    groups
}

/// A label for each of `length` rows or columns. Two with one label are at least `spacing` apart.
fn spaced_labels(length: usize, spacing: usize, wraps: bool) -> Vec<u32> {
    if !wraps {
        return (0..length).map(|position| (position % spacing) as u32).collect();
    }
    // The labels must not start again too soon across the join, so no stretch of them is short.
    let stretches = (length / spacing).max(1);
    let stretch_length = |index| length / stretches + usize::from(index < length % stretches);
    (0..stretches).flat_map(|index| 0..stretch_length(index) as u32).collect()
}

/// Numbers the labels of each island's revisited cells afresh, from 0.
fn renumber_by_island(
    adjacency: &Adjacency,
    directions: Directions,
    visits: &[u8],
    labels: &mut [u32],
) {
    let mut is_unreached: Vec<bool> = visits.iter().map(|&visits| visits > 0).collect();
    let both_ways = [directions, adjacency.reverse(directions)];
    let mut frontier = Vec::new();
    for first in CellId::all(visits.len()) {
        if !std::mem::take(&mut is_unreached[first.index()]) {
            continue;
        }
        let mut new_labels = FxHashMap::default();
        frontier.push(first);
        while let Some(cell) = frontier.pop() {
            if visits[cell.index()] > 1 {
                let unused = new_labels.len() as u32;
                labels[cell.index()] = *new_labels.entry(labels[cell.index()]).or_insert(unused);
            }
            for next in both_ways.into_iter().flat_map(|way| adjacency.neighbours(cell, way)) {
                if std::mem::take(&mut is_unreached[next.index()]) {
                    frontier.push(next);
                }
            }
        }
    }
}
