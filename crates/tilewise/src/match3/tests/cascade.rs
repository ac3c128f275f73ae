//! Cascades on any grid, against rescanning the whole of it after every wave.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rand::RngExt;

use crate::match3::{Move, moves, settle, wave};
use crate::random::Random;
use crate::testing::{for_seeds, grid_of, pick};
use crate::{Cell, Control, Grid, GridReader};

/// A grid as the JSON of `Settled` has it: `None` is a vacant cell, and "." a hole.
type TextRows = Vec<Vec<Option<String>>>;

fn text_rows(grid: &Grid) -> TextRows {
    let mut rows = vec![Vec::new(); grid.size.rows()];
    for cell in grid.cells() {
        rows[cell.row].push(Some(grid.tile(cell).map_or(".", |tile| tile.text).into()));
    }
    rows
}

fn color_at(rows: &TextRows, cell: Cell) -> Option<String> {
    let text = rows.get(cell.row)?.get(cell.column)?.as_ref()?;
    (text != ".").then(|| text.to_lowercase())
}

fn cells_in_runs(rows: &TextRows) -> BTreeSet<Cell> {
    let mut in_runs = BTreeSet::new();
    for row in 0..rows.len() {
        for column in 0..rows[0].len() {
            let across = [0, 1, 2].map(|step| Cell { row, column: column + step });
            let down = [0, 1, 2].map(|step| Cell { row: row + step, column });
            for triple in [across, down] {
                let [first, second, third] = triple.map(|cell| color_at(rows, cell));
                if first.is_some() && first == second && first == third {
                    in_runs.extend(triple);
                }
            }
        }
    }
    in_runs
}

fn apply_gravity(rows: &mut TextRows) {
    for column in 0..rows[0].len() {
        let cells = rows.iter_mut().map(|row| &mut row[column]);
        let mut open: Vec<_> = cells.filter(|text| text.as_deref() != Some(".")).collect();
        let mut tiles: Vec<_> = open.iter_mut().filter_map(|text| text.take()).collect();
        for text in open.into_iter().rev() {
            *text = tiles.pop();
        }
    }
}

/// Plays waves until there is no run, and returns the number of tiles cleared.
fn cascade(rows: &mut TextRows) -> usize {
    let mut cleared = 0;
    loop {
        let in_runs = cells_in_runs(rows);
        if in_runs.is_empty() {
            return cleared;
        }
        cleared += in_runs.len();
        for cell in in_runs {
            rows[cell.row][cell.column] = None;
        }
        apply_gravity(rows);
    }
}

/// The move that this swap is, if it is legal.
fn try_swap(grid: &Grid, swap: [Cell; 2]) -> Option<Move> {
    let first = grid.tile(swap[0])?;
    let second = grid.tile(swap[1])?;
    let mut swapped = grid.clone();
    swapped.swap(swap).unwrap();
    let mut rows = text_rows(&swapped);
    let makes_run = cells_in_runs(&rows).iter().any(|cell| swap.contains(cell));
    let tiles_differ = !first.text.eq_ignore_ascii_case(second.text);
    (makes_run && tiles_differ).then(|| Move { swap, cleared: cascade(&mut rows) })
}

fn random_grid(random: &mut Random) -> Grid {
    let palettes: [&[&str]; 3] =
        [&["a", "b"], &["a", "A", "b", "c", "."], &["110", "1014", "?", "가"]];
    let tiles = pick(random, &palettes);
    let rows = random.random_range(1..=7);
    let columns = random.random_range(1..=7);
    grid_of(random, rows, columns, tiles)
}

#[test]
fn settling_agrees_with_rescanning() {
    for_seeds(300, |random| {
        let grid = random_grid(random);
        let mut rows = text_rows(&grid);
        assert_eq!(wave(&grid).unwrap().runs, Vec::from_iter(cells_in_runs(&rows)), "{grid}");

        let cleared = cascade(&mut rows);
        let settled = serde_json::to_value(settle(&grid, &Control::new()).unwrap()).unwrap();
        assert_eq!(settled, serde_json::json!({ "board": rows, "cleared": cleared }), "{grid}");
    });
}

#[test]
fn the_moves_are_those_of_trying_every_swap() {
    for_seeds(300, |random| {
        let grid = random_grid(random);
        let mut expected = Vec::new();
        for cell in grid.cells() {
            let right = Cell { column: cell.column + 1, ..cell };
            let below = Cell { row: cell.row + 1, ..cell };
            expected.extend(try_swap(&grid, [cell, right]));
            expected.extend(try_swap(&grid, [cell, below]));
        }
        expected.sort_by_key(|legal| Reverse(legal.cleared));
        assert_eq!(moves(&grid, &Control::new()).unwrap(), expected, "{grid}");
    });
}

#[test]
fn crossing_runs_share_a_tile_and_neighbouring_runs_stay_apart() {
    for (text, cleared) in [("xay/aaa/zaw", 5), ("AAABBB/", 6), ("aa.a/", 0)] {
        let grid = GridReader::new().symbols(true).read(text).unwrap();
        assert_eq!(settle(&grid, &Control::new()).unwrap().cleared(), cleared, "{text}");
    }
}
