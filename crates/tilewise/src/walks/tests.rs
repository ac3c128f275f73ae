//! Every method of counting against listing the walks, or against the textbook recurrence.

use std::num::NonZeroU64;

use num_bigint::BigUint;
use rand::RngExt;

use super::{Count, Counter};
use crate::simd::Kernel;
use crate::testing::{any_geometry, for_seeds, grid_of, next_cells, paths, pick, spelled_walk};
use crate::{Cell, Control, Geometry, Grid, Moves, Result, Wrap};

/// The numbers in counts that must all be complete.
fn numbers(counts: Result<Vec<Count>>) -> Vec<BigUint> {
    let counts = counts.unwrap();
    assert!(counts.iter().all(Count::is_complete));
    counts.into_iter().map(|count| count.walks).collect()
}

fn reduced(walks: impl Into<BigUint>, modulus: Option<u64>) -> BigUint {
    match modulus {
        Some(modulus) => walks.into() % modulus,
        None => walks.into(),
    }
}

#[test]
fn counts_heat_and_lists_agree_with_every_path() {
    let tile_sets: [&[&str]; 4] =
        [&["a"], &["a", "b"], &["a", "b", "가", ".", "?"], &["a", "b", "ab", "aa", "?"]];
    for_seeds(600, |random| {
        let tiles = pick(random, &tile_sets);
        let rows = random.random_range(1..=5);
        let columns = random.random_range(1..=5);
        let grid = grid_of(random, rows, columns, tiles);
        let geometry = any_geometry(random, rows);
        let reuse = random.random_ratio(2, 3);
        let modulus = pick(random, &[None, None, Some(1), Some(7)]);
        let queries: Vec<_> =
            (1..=4).map(|cells| spelled_walk(random, &grid, geometry, cells)).collect();
        let mut counter = Counter::new().geometry(geometry).reuse(reuse);
        counter.modulus = modulus;
        let control = Control::new();

        let counts = numbers(counter.count(&grid, &queries, &control));
        assert_eq!(counts.len(), queries.len());
        for (query, count) in queries.iter().zip(counts) {
            let all = paths(&grid, geometry, reuse, query);
            assert_eq!(count, reduced(all.len(), modulus), "{query} on {grid} under {geometry:?}");

            let by_cell = |is_counted: fn(&[Cell], Cell) -> bool| -> Vec<BigUint> {
                let count = |cell| all.iter().filter(|path| is_counted(path, cell)).count();
                grid.cells().map(|cell| reduced(count(cell), modulus)).collect()
            };
            let heatmap = numbers(counter.heatmap(&grid, query, &control));
            assert_eq!(heatmap, by_cell(|path, cell| path.contains(&cell)));
            let endings = numbers(counter.endings(&grid, query, &control));
            assert_eq!(endings, by_cell(|path, cell| path.ends_with(&[cell])));

            let most = random.random_range(0..30);
            let listed = counter.list(&grid, query, most, &control).unwrap();
            assert_eq!(listed, all[..most.min(all.len())]);
        }
    });
}

/// The walks that end at a cell are the sum of those that ended beside it a letter earlier.
/// `neighbours` has an entry for each cell.
fn count_by_recurrence(grid: &Grid, neighbours: &[Vec<Cell>], query: &str) -> BigUint {
    let mut counts: Vec<BigUint> = Vec::new();
    for (position, letter) in query.chars().enumerate() {
        let count_at = |(cell, neighbours): (Cell, &Vec<Cell>)| {
            let has_letter =
                grid.tile(cell).is_some_and(|tile| tile.text.starts_with([letter, '?']));
            if !has_letter {
                BigUint::ZERO
            } else if position == 0 {
                BigUint::from(1u8)
            } else {
                neighbours.iter().map(|&from| &counts[grid.size.index(from).unwrap()]).sum()
            }
        };
        counts = grid.cells().zip(neighbours).map(count_at).collect();
    }
    counts.into_iter().sum()
}

#[test]
fn lanes_of_every_width_agree_with_the_recurrence_on_every_kernel() {
    let tile_sets: [&[&str]; 3] = [&["a"], &["a", "b"], &["a", "b", "c", ".", "?"]];
    for_seeds(80, |random| {
        let more_letters = pick(random, &[0, 0, 0, 20, 300]);
        let more_tiles: Vec<String> = ('一'..).take(more_letters).map(String::from).collect();
        let mut tiles = pick(random, &tile_sets).to_vec();
        tiles.extend(more_tiles.iter().map(String::as_str));
        let rows = random.random_range(1..=12);
        // The inner span of a row of 68 is just one block of the vector loop.
        let columns = pick(random, &[3, 20, 67, 68, 69, 135]);
        let grid = grid_of(random, rows, columns, &tiles);
        let geometry = any_geometry(random, rows);
        let lengths = [1, 2, 5, 9, 9, 9, 9, 9, 9, 12, 12, 12, 20, 20, 24, 44, 60];
        let mut queries = lengths.map(|cells| spelled_walk(random, &grid, geometry, cells));

        let exact = if geometry.moves == Moves::Line {
            // The recurrence lets a walk turn, so lines are listed, and kept short for that.
            for query in &mut queries {
                query.truncate(query.floor_char_boundary(12));
            }
            queries.each_ref().map(|query| paths(&grid, geometry, true, query).len().into())
        } else {
            let neighbours: Vec<_> =
                grid.cells().map(|cell| next_cells(grid.size, geometry, &[cell])).collect();
            queries.each_ref().map(|query| count_by_recurrence(&grid, &neighbours, query))
        };
        for kernel in Kernel::all() {
            for modulus in [None, Some(1_000_000_007), Some(u64::MAX - 58)] {
                let mut counter = Counter::new().geometry(geometry);
                counter.kernel = Ok(kernel);
                counter.modulus = modulus;
                let counts = numbers(counter.count(&grid, &queries, &Control::new()));
                let expected = exact.clone().map(|walks| reduced(walks, modulus));
                assert_eq!(counts, expected, "{kernel:?} {geometry:?}");
            }
        }
    });
}

#[test]
fn five_thousand_letters_on_a_torus() {
    let grid = "aaa/aaa/aaa".parse().unwrap();
    let queries = ["a".repeat(5000)];
    let counter = Counter::new().geometry(Geometry::new(Moves::King, Wrap::Both));
    // There are 9 first cells, and 8 choices at each of 4,999 steps.
    let exact = BigUint::from(9u8) << (3 * 4999);
    assert_eq!(numbers(counter.count(&grid, &queries, &Control::new()))[0], exact);
    let modular = counter.modulus(NonZeroU64::MAX).count(&grid, &queries, &Control::new());
    assert_eq!(numbers(modular), [exact % u64::MAX]);
}

#[test]
fn a_stopped_count_says_so() {
    let control = Control::new();
    control.cancel();
    for reuse in [true, false] {
        let counts =
            Counter::new().reuse(reuse).count(&"aa/aa".parse().unwrap(), &["aaa"], &control);
        assert!(!counts.unwrap()[0].is_complete());
    }
}
