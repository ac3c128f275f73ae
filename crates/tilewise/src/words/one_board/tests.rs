//! The solver against trying each word on each path.

use std::time::Duration;

use rand::RngExt;

use super::tracer::Tracer;
use crate::simd::Kernel;
use crate::testing::{for_seeds, paths, pick};
use crate::words::testing::{Puzzle, assert_found, by_length, points};
use crate::words::{Dictionary, Order, Rules, Solution, Solver};
use crate::{Cell, Control, Geometry, Grid, Multiplier, Tile};

fn solve(grid: &str, words: &[String], control: &Control) -> Solution {
    let solver =
        Solver::new(Dictionary::from_words(words).unwrap(), Rules::preset("plain").unwrap());
    solver.geometry(Geometry::default()).solve(&grid.parse().unwrap(), control).unwrap()
}

#[test]
fn the_solver_finds_what_trying_every_path_finds() {
    for_seeds(400, |random| {
        let side = pick(random, &[4, 4, 7, 22]);
        let mut puzzle = Puzzle::new(random, 1, side, by_length());
        for kernel in Kernel::all() {
            puzzle.solver.kernel = Ok(kernel);
            let (grid, solver) = (&puzzle.grids[0], &puzzle.solver);
            let (solution, expected) =
                (solver.solve(grid, &Control::new()).unwrap(), puzzle.expected(grid));
            assert_found(&solution, &expected);
            assert_eq!(solution.score(), expected.keys().map(|word| points(word)).sum::<u64>());
            if side > 7 {
                continue;
            }
            let uses = |cell| {
                expected.values().filter(|paths| paths.iter().any(|p| p.contains(&cell))).count()
            };
            let uses: Vec<_> = grid.cells().map(uses).collect();
            assert_eq!(solver.tile_uses(grid, &solution, &Control::new()).unwrap(), uses);
            let cell = grid.size.cell(random.random_range(0..uses.len()));
            let through = solver.through(grid, &solution, cell, &Control::new()).unwrap();
            assert_eq!(through.count(), uses[grid.size.index(cell).unwrap()]);
            assert!(through.unsorted().all(|word| word.path().contains(&cell)));
        }
    });
}

#[test]
fn the_tracer_finds_a_path_just_when_there_is_one() {
    for_seeds(300, |random| {
        let puzzle = Puzzle::new(random, 1, 6, by_length());
        let (grid, solver, control) = (&puzzle.grids[0], &puzzle.solver, Control::new());
        let board = solver.letter_grid(grid).unwrap();
        let mut tracer = Tracer::new(&board, solver.rules.reuse, &control);
        for word in &puzzle.words {
            let all = paths(grid, solver.geometry, solver.rules.reuse, word);
            match tracer.any_path(&word.chars().collect::<Vec<_>>()).unwrap() {
                Some(path) => assert!(
                    all.contains(&path.iter().map(|&c| grid.size.cell(c.index())).collect())
                ),
                None => assert!(all.is_empty(), "{word} is on {grid}"),
            }
        }
    });
}

#[test]
fn a_word_scores_by_its_best_path() {
    for_seeds(200, |random| {
        let rules =
            Rules::parse("points = { 4 = 5 }\nother_letters = 2\n[letters]\na = 1\nb = 7").unwrap();
        let puzzle = Puzzle::new(random, 1, 4, rules);
        let plain = &puzzle.grids[0];
        let bonuses = [None, None, Some(Multiplier::TripleLetter), Some(Multiplier::DoubleWord)];
        let tiles = plain
            .cells()
            .map(|c| plain.tile(c).map(|tile| Tile { multiplier: pick(random, &bonuses), ..tile }));
        let grid = Grid::of_tiles(plain.size, tiles);
        let worth = |word: &str, path: &[Cell]| {
            let (mut letters, mut sum, mut times) = (word.chars(), 0, 1);
            for tile in path.iter().map(|&cell| grid.tile(cell).unwrap()) {
                let value = |letter| match letter {
                    'a' => 1,
                    'b' => 7,
                    _ => 2,
                };
                let value: u64 = letters.by_ref().take(tile.text.chars().count()).map(value).sum();
                sum += value * if tile.multiplier == bonuses[2] { 3 } else { 1 };
                times *= if tile.multiplier == bonuses[3] { 2 } else { 1 };
            }
            sum * times + if word.chars().count() >= 4 { 5 } else { 0 }
        };
        let (solution, expected) =
            (puzzle.solver.solve(&grid, &Control::new()).unwrap(), puzzle.expected(&grid));
        assert_found(&solution, &expected);
        for word in solution.words(Order::Points) {
            let best = expected[word.text()].iter().map(|path| worth(word.text(), path)).max();
            assert_eq!((Some(word.points()), Some(worth(word.text(), &word.path()))), (best, best));
        }
    });
}

#[test]
fn boards_of_one_letter_do_not_blow_up() {
    let (row, control) = ("a".repeat(60), Control::new().time_limit(Duration::from_secs(600)));
    let words: Vec<String> = (1..=1000).step_by(37).map(|length| "a".repeat(length)).collect();
    assert_eq!(solve(&vec![&*row; 60].join("/"), &words, &control).count(), words.len());
    assert_eq!(solve("aaaa/aaaa/aaaa/aaaa", &[16, 17].map(|n| "a".repeat(n)), &control).count(), 1);

    let walled_in = format!("bc{0}/cc{0}/{1}", &row[2..], vec![&*row; 58].join("/"));
    let solution = solve(&walled_in, &["a".repeat(500) + "b", "a".repeat(500) + "cb"], &control);
    assert!(solution.is_complete() && solution.count() == 1);
}

#[test]
fn a_stopped_search_says_so() {
    let control = Control::new();
    control.cancel();
    assert!(!solve("ab/cd", &["abc".into()], &control).is_complete());
}

#[test]
fn a_solution_of_another_puzzle_is_refused() {
    let solver = |word| Solver::new(Dictionary::from_words([word]).unwrap(), Rules::default());
    let (own, control, grid) = (solver("cat"), Control::new(), "ca/ts".parse().unwrap());
    let solution = own.solve(&grid, &control).unwrap();
    assert!(own.tile_uses(&"cat/sxx".parse().unwrap(), &solution, &control).is_err());
    assert!(solver("act").through(&grid, &solution, (0, 0).into(), &control).is_err());
}
