//! What the engines assume of a geometry, checked for every variant of `Moves` and `Wrap`.

use strum::VariantArray;

use super::{Geometry, Moves, REACH, Wrap};
use crate::Size;
use crate::grid::{Adjacency, CellId, Directions, Step};
use crate::testing::next_cells;

/// Long enough for a grid to have cells of both parities that are out of reach of every edge.
const LONGEST_SIDE: usize = 2 * REACH + 4;

/// Calls `check` for each cell of each geometry, on each small size that the geometry accepts.
/// The text names the case, for an assertion's message.
fn for_every_cell(check: impl Fn(&Adjacency, CellId, &str)) {
    let sides = 1..=LONGEST_SIDE;
    let sizes: Vec<Size> = (sides.clone())
        .flat_map(|rows| sides.clone().map(move |columns| Size::new(rows, columns).unwrap()))
        .collect();
    for &moves in Moves::VARIANTS {
        for &wrap in Wrap::VARIANTS {
            let geometry = Geometry::new(moves, wrap);
            let accepted: Vec<Adjacency> =
                sizes.iter().filter_map(|&size| Adjacency::new(size, geometry).ok()).collect();
            assert!(!accepted.is_empty(), "{geometry:?} fits no small grid");
            for adjacency in &accepted {
                let size = adjacency.size;
                for cell in CellId::all(size.cells()) {
                    let case = format!("{geometry:?} on {size} at {}", size.cell(cell.index()));
                    check(adjacency, cell, &case);
                }
            }
        }
    }
}

/// `Directions` is a byte, `NeighbourIndex` has 8 bytes for a cell, and `walks` allows a count to
/// grow by 3 bits in a step. `Adjacency` takes cells over `REACH` from every edge to be alike.
#[test]
fn moves_are_few_and_short() {
    for &moves in Moves::VARIANTS {
        for row in 0..LONGEST_SIDE {
            let displacements = moves.displacements(row);
            assert!(displacements.len() <= Directions::MOST, "{moves} has too many directions");
            for &(down, right) in displacements {
                let span = down.unsigned_abs().max(right.unsigned_abs()) as usize;
                assert!((1..=REACH).contains(&span), "{moves} moves by ({down}, {right})");
            }
        }
    }
}

/// `Adjacency` tells only odd rows from even ones, and a picture shifts only odd rows.
#[test]
fn moves_differ_between_rows_only_where_odd_rows_are_shifted() {
    for &moves in Moves::VARIANTS {
        for row in 0..LONGEST_SIDE {
            assert_eq!(moves.displacements(row), moves.displacements(row % 2), "{moves}");
        }
        let even = moves.displacements(0);
        let odd = moves.displacements(1);
        assert_eq!(even.len(), odd.len(), "{moves}");
        assert_eq!(even != odd, moves.shifts_odd_rows(), "{moves}");
    }
}

/// `Adjacency::opposite` relies on this order, and so does the listing of walks.
#[test]
fn moves_are_listed_in_reading_order() {
    for &moves in Moves::VARIANTS {
        for row in 0..2 {
            assert!(moves.displacements(row).is_sorted_by(|a, b| a < b), "{moves}");
        }
    }
}

/// `Adjacency` stores offsets for a few classes of cell, and every engine reads only those. The
/// slow version also has no cell as its own neighbour, and no neighbour twice.
#[test]
fn the_table_of_offsets_gives_each_cell_its_neighbours() {
    for_every_cell(|adjacency, cell, case| {
        let size = adjacency.size;
        let neighbours = adjacency.neighbours(cell, Directions::ALL);
        let mut neighbours: Vec<_> = neighbours.map(|next| size.cell(next.index())).collect();
        if !adjacency.neighbours_are_sorted() {
            neighbours.sort();
        }
        let expected = next_cells(size, adjacency.geometry, &[size.cell(cell.index())]);
        assert_eq!(neighbours, expected, "{case}");
    });
}

/// `Backtracker` grows a path at both ends, and `walks` follows the end of a query backwards.
#[test]
fn every_step_can_be_taken_backwards() {
    for_every_cell(|adjacency, cell, case| {
        for &directions in adjacency.direction_sets() {
            let reversed = adjacency.reverse(directions);
            for other in CellId::all(adjacency.size.cells()) {
                let there = adjacency.neighbours(cell, directions).any(|next| next == other);
                let back = adjacency.neighbours(other, reversed).any(|next| next == cell);
                assert_eq!(there, back, "{case}, to {other:?} by {directions:?}");
            }
        }
    });
}

/// `TrieSearch` bars the opposite direction, to keep a path from stepping straight back.
#[test]
fn the_opposite_direction_leads_nowhere_but_back() {
    for_every_cell(|adjacency, cell, case| {
        for direction in 0..Directions::MOST {
            for next in adjacency.neighbours(cell, Directions::only(direction)) {
                let mut barred = adjacency.neighbours(next, adjacency.opposite(direction));
                assert!(barred.all(|back| back == cell), "{case}, in direction {direction}");
            }
        }
    });
}

/// Counts of walks are summed over the direction sets, so no step may be in two of them.
#[test]
fn each_step_is_in_one_direction_set() {
    for_every_cell(|adjacency, cell, case| {
        let sets = adjacency.direction_sets().iter();
        let by_set: Vec<_> = sets.flat_map(|&set| adjacency.neighbours(cell, set)).collect();
        let all: Vec<_> = adjacency.neighbours(cell, Directions::ALL).collect();
        assert_eq!(by_set, all, "{case}");
    });
}

/// The vector loops of `letters` and `walks` use `spans` and `targets` in place of `neighbours`.
#[test]
fn runs_and_targets_agree_with_the_neighbours() {
    for_every_cell(|adjacency, cell, case| {
        let row = adjacency.size.cell(cell.index()).row;
        let spans = adjacency.spans(row).filter(|(cells, _)| cells.contains(&cell.index()));
        let offsets: Vec<_> = spans.map(|(_, offsets)| offsets).collect();
        assert_eq!(offsets, [adjacency.offsets(cell)], "{case}");

        let directions = (0..Directions::MOST).filter(|&direction| offsets[0][direction] != 0);
        let steps: Vec<Step> = directions.map(|direction| Step::from(direction as u32)).collect();
        let mut targets = Vec::new();
        adjacency.targets(&[cell], &steps, &mut targets);
        let neighbours: Vec<_> = adjacency.neighbours(cell, Directions::ALL).collect();
        assert_eq!(targets, neighbours, "{case}");
    });
}
