//! Cascades on any grid, against rescanning the whole of it after every wave.

use rand::RngExt;

use crate::match3::{moves, settle, wave};
use crate::testing::{for_seeds, grid_of, pick};
use crate::{Cell, Control, Grid, GridReader};

/// `None` is an empty cell, and "." a hole.
type Rows = Vec<Vec<Option<String>>>;

fn rows_of(grid: &Grid) -> Rows {
    let text = |row, column| Some(grid.tile(Cell { row, column }).map_or(".", |t| t.text).into());
    (0..grid.size.rows())
        .map(|row| (0..grid.size.columns()).map(|c| text(row, c)).collect())
        .collect()
}

fn matched(rows: &Rows) -> Vec<(usize, usize)> {
    let color = |(row, column): (usize, usize)| {
        rows.get(row)?
            .get(column)?
            .as_ref()
            .filter(|&text| text != ".")
            .map(|text| text.to_lowercase())
    };
    let cells = (0..rows.len()).flat_map(|row| (0..rows[0].len()).map(move |column| (row, column)));
    let triples = cells
        .flat_map(|(r, c)| [[(r, c), (r, c + 1), (r, c + 2)], [(r, c), (r + 1, c), (r + 2, c)]]);
    let alike = |cells: &[_; 3]| {
        color(cells[0]).is_some() && cells.iter().all(|&c| color(c) == color(cells[0]))
    };
    triples.filter(alike).flatten().collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

fn cascade(rows: &mut Rows) -> usize {
    let cells = matched(rows);
    cells.iter().for_each(|&(row, column)| rows[row][column] = None);
    for column in 0..rows[0].len() {
        let open =
            rows.iter_mut().map(|row| &mut row[column]).filter(|t| t.as_deref() != Some("."));
        let mut open: Vec<_> = open.collect();
        let mut tiles: Vec<_> = open.iter_mut().filter_map(|tile| tile.take()).collect();
        open.into_iter().rev().for_each(|cell| *cell = tiles.pop());
    }
    if cells.is_empty() { 0 } else { cells.len() + cascade(rows) }
}

#[test]
fn settling_and_moves_agree_with_rescanning() {
    for_seeds(300, |random| {
        let tiles = pick::<&[&str]>(
            random,
            &[&["a", "b"], &["a", "A", "b", "c", "."], &["110", "1014", "?", "가"]],
        );
        let (height, width) = (random.random_range(1..=7), random.random_range(1..=7));
        let grid = grid_of(random, height, width, tiles);
        let (mut rows, start) = (rows_of(&grid), rows_of(&grid));
        let cleared = cascade(&mut rows);
        let settled = serde_json::to_value(settle(&grid, &Control::new()).unwrap()).unwrap();
        assert_eq!(settled, serde_json::json!({ "board": rows, "cleared": cleared }), "{grid}");
        assert_eq!(
            wave(&grid).unwrap().runs,
            matched(&start).into_iter().map(Cell::from).collect::<Vec<_>>()
        );

        let mut expected = Vec::new();
        for a in grid.cells() {
            for b in [Cell { column: a.column + 1, ..a }, Cell { row: a.row + 1, ..a }] {
                let Some((x, y)) = grid.tile(a).zip(grid.tile(b)) else { continue };
                let mut swapped = grid.clone();
                swapped.swap([a, b]).unwrap();
                let mut rows = rows_of(&swapped);
                let in_run = matched(&rows).iter().any(|&cell| [a, b].contains(&cell.into()));
                if in_run && !x.text.eq_ignore_ascii_case(y.text) {
                    expected.push(([a, b], cascade(&mut rows)));
                }
            }
        }
        expected.sort_by_key(|&(_, cleared)| !cleared);
        let found = moves(&grid, &Control::new()).unwrap();
        assert_eq!(
            found.iter().map(|m| (m.swap, m.cleared)).collect::<Vec<_>>(),
            expected,
            "{grid}"
        );
    });
}

#[test]
fn crossing_runs_share_a_tile_and_neighbouring_runs_stay_apart() {
    for (text, cleared) in [("xay/aaa/zaw", 5), ("AAABBB/", 6), ("aa.a/", 0)] {
        let grid = GridReader::new().symbols(true).read(text).unwrap();
        assert_eq!(settle(&grid, &Control::new()).unwrap().cleared(), cleared, "{text}");
    }
}
