//! Every method of counting against listing the walks, or against the textbook recurrence.

use std::num::NonZeroU64;

use num_bigint::BigUint;
use rand::RngExt;

use super::{Count, Counter};
use crate::random::Random;
use crate::simd::Kernel;
use crate::testing::{any_geometry, for_seeds, grid_of, next_cells, paths, pick, spelled_walk};
use crate::{Cell, Control, Geometry, Grid, Moves, Result, Size, Tile, Wrap};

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

/// The walks that end at a cell are the sum of those that ended beside it before its tile began.
/// `neighbours` has an entry for each cell. No walk may touch the `avoided` cell.
fn endings_by_recurrence(
    grid: &Grid,
    neighbours: &[Vec<Cell>],
    query: &str,
    avoided: Option<Cell>,
) -> Vec<BigUint> {
    // By the bytes of the query that are spelled.
    let mut layers = vec![Vec::<BigUint>::new(); query.len() + 1];
    for (start, letter) in query.char_indices() {
        let spelled = &query[..start + letter.len_utf8()];
        let count_at = |(cell, neighbours): (Cell, &Vec<Cell>)| {
            let before = match grid.tile(cell).map(Tile::text) {
                Some("?") => Some(&query[..start]),
                Some(text) => spelled.strip_suffix(text),
                None => None,
            };
            match before.filter(|_| avoided != Some(cell)).map(str::len) {
                None => BigUint::ZERO,
                Some(0) => BigUint::from(1u8),
                Some(bytes) => {
                    let count_on = |&from| &layers[bytes][grid.size.index(from).unwrap()];
                    neighbours.iter().map(count_on).sum()
                }
            }
        };
        layers[spelled.len()] = grid.cells().zip(neighbours).map(count_at).collect();
    }
    layers.pop().unwrap()
}

fn count_by_recurrence(grid: &Grid, neighbours: &[Vec<Cell>], query: &str) -> BigUint {
    endings_by_recurrence(grid, neighbours, query, None).into_iter().sum()
}

fn neighbours_of(grid: &Grid, geometry: Geometry) -> Vec<Vec<Cell>> {
    grid.cells().map(|cell| next_cells(grid.size, geometry, &[cell])).collect()
}

/// A counter for each kernel and each way of reducing. The least moduli make counts that are 0.
fn every_counter(geometry: Geometry) -> Vec<Counter> {
    let moduli = [None, Some(2), Some(1_000_000_007), Some((1 << 56) - 5), Some(u64::MAX - 58)];
    let mut counters = Vec::new();
    for kernel in Kernel::all() {
        for modulus in moduli {
            let mut counter = Counter::new().geometry(geometry);
            counter.kernel = Ok(kernel);
            counter.modulus = modulus;
            counters.push(counter);
        }
    }
    counters
}

fn all_reduced(counts: &[BigUint], counter: &Counter) -> Vec<BigUint> {
    counts.iter().map(|walks| reduced(walks.clone(), counter.modulus)).collect()
}

#[test]
fn lanes_of_every_width_agree_with_the_recurrence_on_every_kernel() {
    let tile_sets: [&[&str]; 5] = [
        &["a"],
        &["a", "b"],
        &["a", "b", "c", ".", "?"],
        &["a", "aa", "aaaaa"],
        &["a", "b", "ab", "?"],
    ];
    for_seeds(80, |random| {
        let more_letters = pick(random, &[0, 0, 0, 20, 300]);
        let more_tiles: Vec<String> = ('一'..).take(more_letters).map(String::from).collect();
        let mut tiles = pick(random, &tile_sets).to_vec();
        tiles.extend(more_tiles.iter().map(String::as_str));
        let rows = random.random_range(1..=12);
        // The inner span of a row of 66, or 68 for a knight, is just one block of the vector loop.
        let columns = pick(random, &[1, 2, 3, 5, 20, 65, 66, 68, 69, 135]);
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
            let neighbours = neighbours_of(&grid, geometry);
            queries.each_ref().map(|query| count_by_recurrence(&grid, &neighbours, query))
        };
        for counter in every_counter(geometry) {
            let counts = numbers(counter.count(&grid, &queries, &Control::new()));
            assert_eq!(counts, all_reduced(&exact, &counter), "{counter:?}");
        }
    });
}

/// A patch of `tiles` in a corner of a grid of holes. On a large grid, its layers are sparse.
fn patch_among_holes(random: &mut Random, tiles: &[&str], size: Size) -> (Grid, Grid) {
    let rows = random.random_range(1..=size.rows().min(7));
    let columns = random.random_range(1..=size.columns().min(7));
    let patch = grid_of(random, rows, columns, tiles);
    let cells = (0..size.cells()).map(|index| patch.tile(size.cell(index)));
    (Grid::of_tiles(size, cells), patch)
}

#[test]
fn long_counts_by_cell_agree_with_the_recurrence_on_every_kernel() {
    let tile_sets: [&[&str]; 4] =
        [&["a"], &["a", "b"], &["a", "aa", "aaa"], &["a", "b", "ab", "?"]];
    for_seeds(40, |random| {
        let tiles = pick(random, &tile_sets);
        let size = Size::new(pick(random, &[7, 60]), 60).unwrap();
        let (grid, patch) = patch_among_holes(random, tiles, size);
        let geometry = Geometry::new(pick(random, &[Moves::King, Moves::Hex]), Wrap::None);
        let cells = pick(random, &[4, 30, 70]);
        let query = spelled_walk(random, &patch, geometry, cells);

        // The walks through a cell are all the walks, less those that avoid it.
        let neighbours = neighbours_of(&patch, geometry);
        let endings = |avoided| endings_by_recurrence(&patch, &neighbours, &query, avoided);
        let total = |avoided| endings(avoided).into_iter().sum::<BigUint>();
        let all = total(None);
        let heat: Vec<_> = patch.cells().map(|cell| &all - total(Some(cell))).collect();
        let on_patch = |counts| {
            let counts = numbers(counts);
            patch.cells().map(|cell| counts[size.index(cell).unwrap()].clone()).collect::<Vec<_>>()
        };
        let control = Control::new();
        for counter in every_counter(geometry) {
            let found = on_patch(counter.heatmap(&grid, &query, &control));
            assert_eq!(found, all_reduced(&heat, &counter), "{query} on {patch}, {counter:?}");
            let found = on_patch(counter.endings(&grid, &query, &control));
            assert_eq!(found, all_reduced(&endings(None), &counter));
        }
    });
}

fn heat_of_paths(grid: &Grid, geometry: Geometry, query: &str) -> Vec<BigUint> {
    let mut heat = vec![BigUint::ZERO; grid.size.cells()];
    for mut path in paths(grid, geometry, true, query) {
        path.sort();
        path.dedup();
        path.into_iter().for_each(|cell| heat[grid.size.index(cell).unwrap()] += 1u8);
    }
    heat
}

#[test]
fn heat_is_right_where_one_sweep_serves_many_cells() {
    let tile_sets: [&[&str]; 3] = [&["a"], &["a", "b"], &["a", "b", "aa", "?", "."]];
    for_seeds(60, |random| {
        let rows = random.random_range(1..=15);
        let columns = random.random_range(1..=15);
        let tiles = pick(random, &tile_sets);
        let grid = grid_of(random, rows, columns, tiles);
        let geometry = any_geometry(random, rows);
        let query = spelled_walk(random, &grid, geometry, 3);
        let heat = heat_of_paths(&grid, geometry, &query);
        for counter in every_counter(geometry) {
            let found = numbers(counter.heatmap(&grid, &query, &Control::new()));
            assert_eq!(found, all_reduced(&heat, &counter), "{query} on {grid}, {counter:?}");
        }
    });
}

#[test]
fn heat_is_right_where_islands_share_their_groups() {
    for_seeds(60, |random| {
        let rows = random.random_range(9..=12);
        let columns = random.random_range(9..=12);
        let cases = [
            (Moves::Rook, &["a", "b", ".", "."][..], "ababababa"),
            // A walk that cannot turn must go right round the board to return to a cell.
            (Moves::Line, &["a", "?"], "aaaaaaaaaaaaaa"),
        ];
        let (moves, tiles, query) = pick(random, &cases);
        let grid = grid_of(random, rows, columns, tiles);
        let geometry = Geometry::new(moves, pick(random, &[Wrap::None, Wrap::Both]));
        let counter = Counter::new().geometry(geometry);
        let found = numbers(counter.heatmap(&grid, query, &Control::new()));
        assert_eq!(found, heat_of_paths(&grid, geometry, query), "{grid}, {geometry:?}");
    });
}

#[test]
fn stripes_of_many_rows_agree_with_the_recurrence_on_every_kernel() {
    for_seeds(12, |random| {
        let (rows, columns) = pick(random, &[(1500, 3), (700, 8), (90, 70)]);
        let size = Size::new(rows, columns).unwrap();
        let period = pick(random, &[1, 2, 26, 300]);
        let step_down = random.random_range(0..3);
        let tile = |Cell { row, column }| {
            Some(Tile::new(if (row * step_down + column) % period == 0 { "a" } else { "b" }))
        };
        let grid = Grid::of_tiles(size, (0..size.cells()).map(|index| tile(size.cell(index))));
        let moves = pick(random, &[Moves::King, Moves::Rook, Moves::Hex, Moves::Knight]);
        let geometry = Geometry::new(moves, pick(random, &[Wrap::None, Wrap::Both]));
        let queries = ["a".repeat(26), "b".repeat(24) + "aab"];
        let neighbours = neighbours_of(&grid, geometry);
        let exact = queries.each_ref().map(|query| count_by_recurrence(&grid, &neighbours, query));
        for counter in every_counter(geometry) {
            let counts = numbers(counter.count(&grid, &queries, &Control::new()));
            assert_eq!(counts, all_reduced(&exact, &counter), "{counter:?}");
        }
    });
}

#[test]
fn long_queries_that_meet_in_the_middle_agree_with_the_recurrence_on_every_kernel() {
    for_seeds(10, |random| {
        let tiles = pick(random, &[&["a"][..], &["a", "b", "?"]]);
        // The larger grid has more cells than one chunk of the dot product.
        let side = pick(random, &[15, 35]);
        let grid = grid_of(random, side, side, tiles);
        let geometry = Geometry::new(Moves::King, Wrap::Both);
        let longest = pick(random, &[42, 43, 60, 130]);
        let lengths = [longest, longest - 1, longest / 2 + 2, 3];
        let queries = lengths.map(|cells| spelled_walk(random, &grid, geometry, cells));
        let neighbours = neighbours_of(&grid, geometry);
        let exact = queries.each_ref().map(|query| count_by_recurrence(&grid, &neighbours, query));
        for counter in every_counter(geometry) {
            let counts = numbers(counter.count(&grid, &queries, &Control::new()));
            assert_eq!(counts, all_reduced(&exact, &counter), "{counter:?}");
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
    let long_tiles = "a[aa]/aa".parse().unwrap();
    assert!(!Counter::new().count(&long_tiles, &["aaa"], &control).unwrap()[0].is_complete());
    assert!(Counter::new().heatmap(&long_tiles, "aaa", &control).is_err());
}
