//! The best swaps, against making every swap and measuring every run.

use std::cmp::Reverse;

use rand::RngExt;

use crate::match3::best_swap::best_swaps_on;
use crate::match3::best_swaps;
use crate::random::Random;
use crate::simd::Kernel;
use crate::testing::{for_seeds, grid_of, pick};
use crate::{Cell, Control, Grid, GridReader, Tile};

#[derive(PartialEq)]
struct MeasuredRun {
    length: usize,
    ends: [Cell; 2],
}

impl MeasuredRun {
    fn contains(&self, cell: Cell) -> bool {
        let [first, last] = self.ends;
        (first.row..=last.row).contains(&cell.row)
            && (first.column..=last.column).contains(&cell.column)
    }
}

fn color_at(grid: &Grid, cell: Cell) -> Option<u8> {
    grid.tile(cell).map(|tile| tile.text.as_bytes()[0].to_ascii_lowercase())
}

/// After the swap, the run that goes right and the run that goes down from each tile.
fn runs_after(grid: &Grid, swap: [Cell; 2]) -> Vec<MeasuredRun> {
    let mut grid = grid.clone();
    grid.swap(swap).unwrap();
    let mut runs = Vec::new();
    for first in grid.cells() {
        let Some(color) = color_at(&grid, first) else { continue };
        for (down, right) in [(0, 1), (1, 0)] {
            let cell_at = |steps: usize| Cell {
                row: first.row + steps * down,
                column: first.column + steps * right,
            };
            let is_alike = |&steps: &usize| color_at(&grid, cell_at(steps)) == Some(color);
            let length = (0..).take_while(is_alike).count();
            runs.push(MeasuredRun { length, ends: [first, cell_at(length - 1)] });
        }
    }
    runs
}

/// Every swap, the best first, with the length of the longest run that it leaves.
fn rank_every_swap(grid: &Grid) -> Vec<(usize, [Cell; 2])> {
    let mut ranked = Vec::new();
    for cell in grid.cells() {
        let right = Cell { column: cell.column + 1, ..cell };
        let below = Cell { row: cell.row + 1, ..cell };
        for swap in [[cell, right], [cell, below]] {
            let [Some(first), Some(second)] = swap.map(|cell| color_at(grid, cell)) else {
                continue;
            };
            if first != second {
                let runs = runs_after(grid, swap);
                let longest = runs.iter().map(|run| run.length).max().unwrap();
                let made = runs.iter().filter(|run| swap.iter().any(|&cell| run.contains(cell)));
                let longest_made = made.map(|run| run.length).max().unwrap();
                ranked.push((Reverse(longest), Reverse(longest_made), swap));
            }
        }
    }
    ranked.sort();
    ranked.into_iter().map(|(Reverse(longest), _, swap)| (longest, swap)).collect()
}

/// Rows and columns. Some grids are thin, and some take several blocks of 64 cells.
fn random_size(random: &mut Random) -> (usize, usize) {
    if random.random_ratio(1, 8) {
        return pick(random, &[(1, 150), (150, 1), (2, 80), (80, 2), (60, 3)]);
    }
    let largest = if random.random_ratio(1, 8) { 23 } else { 11 };
    let sides = [1, 2, 3, 5, 8, largest];
    (pick(random, &sides), pick(random, &sides))
}

fn random_grid(random: &mut Random) -> Grid {
    let palettes: [&[&str]; 4] = [
        &["C", "P"],
        &["C", "c", "P", "z", "."],
        &["C", "C", "C", "C", "C", "C", "P"],
        &["1", "2", "3", "4"],
    ];
    let tiles = pick(random, &palettes);
    let (rows, columns) = random_size(random);
    let noise = grid_of(random, rows, columns, tiles);
    if random.random() {
        return noise;
    }
    // Stripes or checks with a little noise, where good swaps are few and tie.
    let step_down = random.random_range(0..3);
    let step_right = random.random_range(0..3);
    let tile = |cell: Cell| {
        if random.random_ratio(1, 60) {
            return noise.tile(cell);
        }
        let text = tiles[(cell.row * step_down + cell.column * step_right) % tiles.len()];
        (text != ".").then(|| Tile::new(text))
    };
    Grid::of_tiles(noise.size(), noise.cells().map(tile))
}

#[test]
fn the_best_swaps_are_those_of_trying_them_all() {
    for_seeds(400, |random| {
        let grid = random_grid(random);
        let expected = rank_every_swap(&grid);
        for kernel in Kernel::all() {
            for most in [1, 4, usize::MAX] {
                let found = best_swaps_on(kernel, &grid, most, &Control::new()).unwrap();
                let ranked: Vec<_> = found.iter().map(|best| (best.length, best.swap)).collect();
                assert_eq!(ranked, expected[..most.min(expected.len())], "{grid}");
                for best in found.iter().take(6) {
                    let reported = MeasuredRun { length: best.length, ends: best.run };
                    assert!(runs_after(&grid, best.swap).contains(&reported), "{best:?} on {grid}");
                }
            }
        }
    });
}

/// Stripes, checks or diagonals, whose bands may be long and of unequal widths, with a few flaws.
fn banded_grid(random: &mut Random) -> Grid {
    let sizes = [(1, 700), (2, 300), (300, 2), (3, 260), (260, 3), (30, 64), (70, 65), (9, 130)];
    let (rows, columns) = pick(random, &sizes);
    let tiles = pick(random, &[&["C", "P"][..], &["C", "P", "z"], &["C", "P", "C", "."]]);
    let mut period = Vec::new();
    for &tile in tiles.iter().cycle().take(random.random_range(1..=5)) {
        period.extend(std::iter::repeat_n(tile, pick(random, &[1, 1, 1, 2, 3, 6, 17, 40, 90])));
    }
    let block_rows = pick(random, &[1, 1, 2, 5, 20]);
    let step_down = pick(random, &[0, 1, 1, 2, 7, period.len() / 2]);
    let step_right = pick(random, &[0, 1, 1, 1]);
    let flaws = pick(random, &[0, 0, 1, 10]);
    let noise = grid_of(random, rows, columns, tiles);
    let tile = |cell: Cell| {
        if random.random_ratio(flaws, 1000) {
            return noise.tile(cell);
        }
        let phase = cell.row / block_rows * step_down + cell.column * step_right;
        let text = period[phase % period.len()];
        (text != ".").then(|| Tile::new(text))
    };
    Grid::of_tiles(noise.size(), noise.cells().map(tile))
}

#[test]
fn the_filter_loses_no_swap_on_regular_patterns() {
    for_seeds(300, |random| {
        let grid = banded_grid(random);
        // With room for every swap none is filtered out, and the test above checks their ranking.
        let all = best_swaps_on(Kernel::Portable, &grid, usize::MAX, &Control::new()).unwrap();
        for kernel in Kernel::all() {
            for most in [0, 1, 3, 40] {
                let found = best_swaps_on(kernel, &grid, most, &Control::new()).unwrap();
                assert_eq!(found, all[..most.min(all.len())], "{grid}");
            }
        }
    });
}

#[test]
fn no_swap_is_lost_where_whole_strips_are_skipped() {
    for_seeds(30, |random| {
        let (rows, columns) = pick(random, &[(130, 130), (3, 6000), (6000, 3), (260, 64)]);
        let tiles = pick(random, &[&["C", "P"][..], &["1", "2", "3", "4"], &["C", "C", "P", "."]]);
        let grid = grid_of(random, rows, columns, tiles);
        let all = best_swaps_on(Kernel::Portable, &grid, usize::MAX, &Control::new()).unwrap();
        // A swap from the middle of the ranking leaves the longest run, which is found by strips too.
        let middling = all[all.len() / 2];
        let longest = runs_after(&grid, middling.swap).into_iter().map(|run| run.length).max();
        assert_eq!(Some(middling.length), longest);
        for kernel in Kernel::all() {
            for most in [1, 3, 40] {
                let found = best_swaps_on(kernel, &grid, most, &Control::new()).unwrap();
                assert_eq!(found, all[..most]);
            }
        }
    });
}

#[test]
fn the_swap_is_mandatory() {
    let best = |text| {
        let grid = GridReader::new().symbols(true).read(text).unwrap();
        best_swaps(&grid, 1, &Control::new()).unwrap()
    };
    assert_eq!(best("PP/CC")[0].length, 1);
    assert_eq!(best("PP/PP"), []);
    assert_eq!(best("P.C/.P."), []);
}
