//! The best swaps against making every swap and measuring every run.

use std::cmp::Reverse;

use rand::RngExt;

use crate::match3::swap::best_swaps_on;
use crate::simd::Kernel;
use crate::testing::{for_seeds, grid_of, pick};
use crate::{Cell, Control, Grid, GridReader, Tile};

fn color(grid: &Grid, cell: Cell) -> Option<u8> {
    grid.tile(cell).map(|tile| tile.text.as_bytes()[0].to_ascii_lowercase())
}

/// Every stretch of one colour that cannot be extended onwards, as its length and its ends.
fn runs(grid: &Grid) -> Vec<(usize, [Cell; 2])> {
    let run = |first: Cell, (down, right)| {
        let at = |n: usize| Cell { row: first.row + n * down, column: first.column + n * right };
        let length = (0..).take_while(|&n| color(grid, at(n)) == color(grid, first)).count();
        (length, [first, at(length - 1)])
    };
    let tiles = grid.cells().filter(|&cell| grid.tile(cell).is_some());
    tiles.flat_map(|cell| [run(cell, (0, 1)), run(cell, (1, 0))]).collect()
}

fn swapped(grid: &Grid, [a, b]: [Cell; 2]) -> Grid {
    let mut after = grid.clone();
    after.swap([a, b]).unwrap();
    after
}

#[test]
fn the_best_swaps_are_those_of_trying_them_all() {
    for_seeds(400, |random| {
        let tiles = pick::<&[&str]>(
            random,
            &[
                &["C", "P"],
                &["C", "c", "P", "z", "."],
                &["C", "C", "C", "C", "C", "C", "P"],
                &["1", "2", "3", "4"],
            ],
        );
        let sides = [1, 2, 3, 5, 8, if random.random_ratio(1, 8) { 23 } else { 11 }];
        let thin = [(1, 150), (150, 1), (2, 80), (80, 2), (60, 3)];
        let (rows, columns) = match random.random_ratio(1, 8) {
            true => pick(random, &thin),
            false => (pick(random, &sides), pick(random, &sides)),
        };
        let mut grid = grid_of(random, rows, columns, tiles);
        if random.random() {
            // Stripes and checks, where good swaps are few and tie.
            let [down, right] = [0; 2].map(|_| random.random_range(0..3));
            let tile = |cell: Cell| match random.random_ratio(1, 60) {
                true => grid.tile(cell),
                false => {
                    let text = tiles[(cell.row * down + cell.column * right) % tiles.len()];
                    Some(Tile::new(text)).filter(|_| text != ".")
                }
            };
            grid = Grid::of_tiles(grid.size(), grid.cells().map(tile));
        }
        let mut expected = Vec::new();
        for a in grid.cells() {
            for b in [(a.row, a.column + 1).into(), (a.row + 1, a.column).into()] {
                if color(&grid, a).zip(color(&grid, b)).is_some_and(|(a, b)| a != b) {
                    let runs = runs(&swapped(&grid, [a, b]));
                    let holds = |[first, last]: [Cell; 2], c: Cell| {
                        (first.row..=last.row).contains(&c.row)
                            && (first.column..=last.column).contains(&c.column)
                    };
                    let made = runs
                        .iter()
                        .filter(|run| holds(run.1, a) || holds(run.1, b))
                        .max()
                        .unwrap()
                        .0;
                    expected.push((Reverse(runs.iter().max().unwrap().0), Reverse(made), [a, b]));
                }
            }
        }
        expected.sort();
        for (kernel, most) in
            Kernel::all().into_iter().flat_map(|k| [(k, 1), (k, 4), (k, usize::MAX)])
        {
            let found = best_swaps_on(kernel, &grid, most, &Control::new()).unwrap();
            let expected = expected.iter().take(most).map(|&(length, _, cells)| (length.0, cells));
            assert_eq!(
                found.iter().map(|s| (s.length, s.swap)).collect::<Vec<_>>(),
                expected.collect::<Vec<_>>(),
                "{grid}"
            );
            assert!(
                found
                    .iter()
                    .take(6)
                    .all(|s| runs(&swapped(&grid, s.swap)).contains(&(s.length, s.run)))
            );
        }
    });
}

#[test]
fn the_swap_is_mandatory() {
    let best = |text| {
        crate::match3::best_swaps(
            &GridReader::new().symbols(true).read(text).unwrap(),
            1,
            &Control::new(),
        )
        .unwrap()
    };
    assert_eq!(best("PP/CC")[0].length, 1);
    assert_eq!(best("PP/PP"), []);
    assert_eq!(best("P.C/.P."), []);
}
