//! Every way of counting against listing the walks, or against the textbook recurrence.

use rand::RngExt;

use super::*;
use crate::testing::{any_geometry, for_seeds, grid_of, next_cells, paths, pick, spelled_walk};
use crate::{Moves, Wrap};

fn numbers(counts: Result<Vec<Count>>) -> Vec<BigUint> {
    counts
        .unwrap()
        .into_iter()
        .inspect(|count| assert!(count.complete))
        .map(|count| count.walks)
        .collect()
}

#[test]
fn counts_heat_and_lists_agree_with_every_path() {
    for_seeds(600, |random| {
        let tiles = pick::<&[&str]>(
            random,
            &[&["a"], &["a", "b"], &["a", "b", "가", ".", "?"], &["a", "b", "ab", "aa", "?"]],
        );
        let (rows, columns) = (random.random_range(1..=5), random.random_range(1..=5));
        let (grid, geometry) = (grid_of(random, rows, columns, tiles), any_geometry(random, rows));
        let (reuse, modulus) =
            (random.random_ratio(2, 3), pick(random, &[None, None, Some(1), Some(7)]));
        let queries: Vec<_> =
            (1..=4).map(|cells| spelled_walk(random, &grid, geometry, cells)).collect();
        let (counter, control) =
            (Counter { modulus, ..Counter::new().geometry(geometry).reuse(reuse) }, Control::new());
        let reduced = |walks: usize| BigUint::from(walks as u64 % modulus.unwrap_or(u64::MAX));
        for (query, count) in queries.iter().zip(numbers(counter.count(&grid, &queries, &control)))
        {
            let all = paths(&grid, geometry, reuse, query);
            assert_eq!(count, reduced(all.len()), "{query} on {grid} under {geometry:?}");
            let heat = grid
                .cells()
                .map(|cell| reduced(all.iter().filter(|path| path.contains(&cell)).count()));
            assert_eq!(numbers(counter.heatmap(&grid, query, &control)), heat.collect::<Vec<_>>());
            let ends = grid
                .cells()
                .map(|cell| reduced(all.iter().filter(|path| path.last() == Some(&cell)).count()));
            assert_eq!(numbers(counter.endings(&grid, query, &control)), ends.collect::<Vec<_>>());
            let most = random.random_range(0..30);
            assert_eq!(
                counter.list(&grid, query, most, &control).unwrap(),
                all[..most.min(all.len())]
            );
        }
    });
}

/// The walks that end at a cell are the sum of those that ended beside it a letter earlier.
fn textbook(grid: &Grid, around: &[Vec<Cell>], query: &str) -> BigUint {
    let mut ways: Option<Vec<BigUint>> = None;
    for letter in query.chars() {
        let at = |(cell, around): (Cell, &Vec<Cell>)| match &ways {
            _ if !grid.tile(cell).is_some_and(|tile| tile.text.starts_with([letter, '?'])) => {
                BigUint::ZERO
            }
            None => 1u8.into(),
            Some(ways) => around.iter().map(|&from| &ways[grid.size.index(from).unwrap()]).sum(),
        };
        ways = Some(grid.cells().zip(around).map(at).collect());
    }
    ways.unwrap().into_iter().sum()
}

#[test]
fn lanes_of_every_width_agree_with_the_recurrence_on_every_kernel() {
    for_seeds(80, |random| {
        let many: Vec<String> =
            ('一'..).take(pick(random, &[0, 0, 0, 20, 300])).map(String::from).collect();
        let mut tiles =
            pick::<&[&str]>(random, &[&["a"], &["a", "b"], &["a", "b", "c", ".", "?"]]).to_vec();
        tiles.extend(many.iter().map(String::as_str));
        let (rows, columns) =
            (random.random_range(1..=12), pick(random, &[3, 20, 67, 68, 69, 135]));
        let (grid, geometry) = (grid_of(random, rows, columns, &tiles), any_geometry(random, rows));
        let lengths = [1, 2, 5, 9, 9, 9, 9, 9, 9, 12, 12, 12, 20, 20, 24, 44, 60];
        let queries = lengths.map(|cells| spelled_walk(random, &grid, geometry, cells));
        let around: Vec<_> =
            grid.cells().map(|cell| next_cells(grid.size, geometry, &[cell])).collect();
        let exact = queries.each_ref().map(|query| match geometry.moves {
            Moves::Line => {
                paths(&grid, geometry, true, &query[..query.floor_char_boundary(12)]).len().into()
            }
            _ => textbook(&grid, &around, query),
        });
        let most = if geometry.moves == Moves::Line { 12 } else { usize::MAX };
        let queries = queries.each_ref().map(|query| &query[..query.floor_char_boundary(most)]);
        for kernel in Kernel::all() {
            for modulus in [None, Some(1_000_000_007), Some(u64::MAX - 58)] {
                let counter =
                    Counter { kernel: Ok(kernel), modulus, ..Counter::new().geometry(geometry) };
                let expected = exact.clone().map(|walks| counter.reduced(walks, true).walks);
                assert_eq!(
                    numbers(counter.count(&grid, &queries, &Control::new())),
                    expected,
                    "{kernel:?} {geometry:?}"
                );
            }
        }
    });
}

#[test]
fn five_thousand_letters_on_a_torus() {
    let (grid, query) = ("aaa/aaa/aaa".parse().unwrap(), ["a".repeat(5000)]);
    let counter = Counter::new().geometry(Geometry::new(Moves::King, Wrap::Both));
    let exact = BigUint::from(9u8) << (3 * 4999);
    assert_eq!(numbers(counter.count(&grid, &query, &Control::new()))[0], exact);
    let modular = counter.modulus(NonZeroU64::MAX).count(&grid, &query, &Control::new());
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
