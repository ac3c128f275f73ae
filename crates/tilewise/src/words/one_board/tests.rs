//! The solver against trying each word on each path.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::time::Duration;

use rand::RngExt;

use super::backtracking::Backtracker;
use super::frontiers::Mode;
use super::multipliers::Multipliers;
use super::search::Search;
use crate::grid::CellId;
use crate::random::{Random, stream};
use crate::simd::Kernel;
use crate::testing::{any_geometry, for_seeds, grid_of, paths, pick, spelled_walk};
use crate::words::WordId;
use crate::words::solution::FoundWords;
use crate::words::testing::{PathsByWord, RandomPuzzle, assert_found, by_length, points};
use crate::words::{Dictionary, Order, Rules, Solution, Solver};
use crate::{Cell, Control, Geometry, Grid, Moves, Multiplier, Tile, Wrap};

/// Solves under rules by which every word counts.
fn solve(grid: &str, words: &[String], control: &Control) -> Solution {
    let dictionary = Dictionary::from_words(words).unwrap();
    let solver = Solver::new(dictionary, Rules::preset("plain").unwrap());
    solver.solve(&grid.parse().unwrap(), control).unwrap()
}

#[test]
fn the_solver_finds_what_trying_every_path_finds() {
    for_seeds(400, |random| {
        let side = pick(random, &[4, 4, 7, 22]);
        let mut puzzle = RandomPuzzle::new(random, 1, side, by_length());
        for kernel in Kernel::all() {
            puzzle.solver.kernel = Ok(kernel);
            let grid = &puzzle.grids[0];
            let solution = puzzle.solver.solve(grid, &Control::new()).unwrap();
            let expected = puzzle.expected(grid);
            assert_found(&solution, &expected);
            assert_eq!(solution.score(), expected.keys().map(|word| points(word)).sum::<u64>());
            if side * side <= Solver::EXACT_USES {
                assert_tile_uses(random, &puzzle.solver, grid, &solution, &expected);
            }
        }
    });
}

/// Checks `tile_uses` on every cell, and `through` on a random one.
fn assert_tile_uses(
    random: &mut Random,
    solver: &Solver,
    grid: &Grid,
    solution: &Solution,
    expected: &PathsByWord,
) {
    let words_through = |cell: Cell| {
        expected.values().filter(|paths| paths.iter().any(|path| path.contains(&cell))).count()
    };
    let uses: Vec<_> = grid.cells().map(words_through).collect();
    assert_eq!(solver.tile_uses(grid, solution, &Control::new()).unwrap(), uses);

    let cell = grid.size.cell(random.random_range(0..uses.len()));
    let through = solver.through(grid, solution, cell, &Control::new()).unwrap();
    assert_eq!(through.count(), words_through(cell));
    assert!(through.unsorted().all(|word| word.path().contains(&cell)));
}

#[test]
fn backtracking_finds_a_path_just_when_there_is_one() {
    for_seeds(300, |random| {
        let RandomPuzzle { grids, words, solver } = RandomPuzzle::new(random, 1, 6, by_length());
        let grid = &grids[0];
        let board = solver.letter_grid(grid).unwrap();
        let control = Control::new();
        let mut backtracker = Backtracker::new(&board, solver.rules.reuse, &control);
        for word in &words {
            let all = paths(grid, solver.geometry, solver.rules.reuse, word);
            let letters: Vec<char> = word.chars().collect();
            match backtracker.any_path(&letters).unwrap() {
                Some(path) => {
                    let path = path.iter().map(|cell| grid.size.cell(cell.index())).collect();
                    assert!(all.contains(&path), "{path:?} does not spell {word} on {grid}");
                }
                None => assert!(all.is_empty(), "{word} is on {grid}"),
            }
        }
    });
}

const LETTER_VALUES: &str = "points = { 4 = 5 }\nother_letters = 2\n[letters]\na = 1\nb = 7";

/// What a path scores under `LETTER_VALUES`, on a grid with triple letters and double words.
fn path_points(grid: &Grid, word: &str, path: &[Cell]) -> u64 {
    let letter_value = |letter| match letter {
        'a' => 1,
        'b' => 7,
        _ => 2,
    };
    let mut letters = word.chars();
    let mut sum = 0;
    let mut word_factor = 1;
    for &cell in path {
        let tile = grid.tile(cell).unwrap();
        let value: u64 = letters.by_ref().take(tile.text.chars().count()).map(letter_value).sum();
        sum += if tile.multiplier == Some(Multiplier::TripleLetter) { 3 * value } else { value };
        if tile.multiplier == Some(Multiplier::DoubleWord) {
            word_factor *= 2;
        }
    }
    let length_points = if word.chars().count() >= 4 { 5 } else { 0 };
    sum * word_factor + length_points
}

#[test]
fn a_word_scores_by_its_best_path() {
    let multipliers = [None, None, Some(Multiplier::TripleLetter), Some(Multiplier::DoubleWord)];
    for_seeds(200, |random| {
        let puzzle = RandomPuzzle::new(random, 1, 4, Rules::parse(LETTER_VALUES).unwrap());
        let plain = &puzzle.grids[0];
        let tiles = plain.cells().map(|cell| {
            let tile = plain.tile(cell)?;
            Some(Tile { multiplier: pick(random, &multipliers), ..tile })
        });
        let grid = Grid::of_tiles(plain.size, tiles);
        let solution = puzzle.solver.solve(&grid, &Control::new()).unwrap();
        let expected = puzzle.expected(&grid);
        assert_found(&solution, &expected);
        for word in solution.words(Order::Points) {
            let points_on = |path: &Vec<Cell>| path_points(&grid, word.text(), path);
            let best = expected[word.text()].iter().map(points_on).max().unwrap();
            assert_eq!(word.points(), best);
            assert_eq!(points_on(&word.path()), best);
        }
    });
}

/// A grid whose few letters give a word many paths, and a solver whose words are drawn from it.
fn crowded_puzzle(random: &mut Random, longest_word: usize, rules: Rules) -> (Grid, Solver) {
    let tiles = pick(
        random,
        &["a b ?", "a b c d ?", "a b c d e f ab ?", "a b c d e f g h . ? ?", "a b c ab"],
    );
    let tiles: Vec<&str> = tiles.split(' ').collect();
    let rows = random.random_range(1..=12);
    let columns = random.random_range(2..=12);
    let grid = grid_of(random, rows, columns, &tiles);
    let geometry = any_geometry(random, rows);
    let mut words = Vec::new();
    for _ in 0..20 {
        let cells = random.random_range(1..=longest_word);
        words.push(spelled_walk(random, &grid, geometry, cells));
    }
    (grid, Solver::new(Dictionary::from_words(words).unwrap(), rules).geometry(geometry))
}

fn points_and_paths(found: &FoundWords) -> BTreeMap<WordId, (u64, Vec<CellId>)> {
    found.words.iter().map(|word| (word.id, (word.points, found.path(word).to_vec()))).collect()
}

fn first_paths(search: &Search, mode: Mode) -> FoundWords {
    let mut found = FoundWords::default();
    search.find_words(search.solver.playable(), mode, &mut found).unwrap();
    found
}

#[test]
fn dropping_illegal_paths_changes_no_words_path() {
    for_seeds(300, |random| {
        let (grid, solver) = crowded_puzzle(random, 10, by_length());
        let board = solver.letter_grid(&grid).unwrap();
        let control = Control::new();
        let search = Search::new(&solver, &board, &control).unwrap();
        let expected = points_and_paths(&first_paths(&search, Mode::All));
        assert_eq!(points_and_paths(&first_paths(&search, Mode::Legal)), expected, "on {grid}");
    });
}

#[test]
fn a_return_to_a_cell_is_seen_however_long_the_path() {
    for cells in [3, 15, 16, 17, 18, 40] {
        let ring = grid_of(&mut stream(0, 0), 1, cells, &["?"]);
        let words = ["a".repeat(cells), "a".repeat(cells + 1)];
        let solver = Solver::new(Dictionary::from_words(words).unwrap(), by_length());
        let solver = solver.geometry(Geometry::new(Moves::Rook, Wrap::Columns));
        assert_eq!(solver.solve(&ring, &Control::new()).unwrap().count(), 1);
    }
}

#[test]
fn cells_whose_numbers_share_their_low_bits_are_told_apart() {
    // On a board this wide, a step down changes none of the low 16 bits of a cell's number.
    let filler = "x".repeat((1 << 16) - 1);
    let grid = format!("?{filler}\nb{filler}\nc{filler}\n").parse().unwrap();
    let solver = Solver::new(Dictionary::from_words(["abc"]).unwrap(), by_length());
    let solver = solver.geometry(Geometry::new(Moves::Rook, Wrap::None));
    assert_eq!(solver.solve(&grid, &Control::new()).unwrap().count(), 1);
}

#[test]
fn a_tie_between_best_paths_goes_as_backtracking_alone_has_it() {
    let multipliers = [None, None, Some(Multiplier::TripleLetter), Some(Multiplier::DoubleWord)];
    for_seeds(150, |random| {
        let rules = Rules::parse(LETTER_VALUES).unwrap().reuse(random.random_ratio(1, 5));
        let (plain, solver) = crowded_puzzle(random, 5, rules);
        let tiles = plain
            .cells()
            .map(|cell| Some(Tile { multiplier: pick(random, &multipliers), ..plain.tile(cell)? }));
        let grid = Grid::of_tiles(plain.size, tiles);
        let board = solver.letter_grid(&grid).unwrap();
        let Some(multipliers) = Multipliers::new(&grid, &board) else { return };
        let control = Control::new();
        let search = Search::new(&solver, &board, &control).unwrap();
        let mut found = first_paths(&search, search.best_mode());

        let mut expected = points_and_paths(&found);
        let mut backtracker = Backtracker::new(&board, solver.rules.reuse, &control);
        for (&id, best) in &mut expected {
            let word = solver.dictionary.letters(id);
            let points_on = |path: &[CellId]| {
                let cells: Vec<_> = path.iter().map(|cell| grid.size.cell(cell.index())).collect();
                path_points(&grid, word, &cells)
            };
            best.0 = points_on(&best.1);
            let letters: Vec<char> = word.chars().collect();
            let searched =
                backtracker.each_path_through(&letters, &multipliers.cells, &mut |path| {
                    let path = Vec::from(path.clone());
                    if points_on(&path) > best.0 {
                        *best = (points_on(&path), path);
                    }
                    Ok(ControlFlow::Continue(()))
                });
            searched.unwrap();
        }
        search.improve(&multipliers, &mut found).unwrap();
        assert_eq!(points_and_paths(&found), expected, "on {grid}");
    });
}

#[test]
fn boards_of_one_letter_do_not_blow_up() {
    // The limit only turns an endless search into a failure.
    let control = Control::new().time_limit(Duration::from_secs(600));
    let row = "a".repeat(60);
    let words: Vec<String> = (1..=1000).step_by(37).map(|length| "a".repeat(length)).collect();
    assert_eq!(solve(&vec![&*row; 60].join("/"), &words, &control).count(), words.len());

    let words = ["a".repeat(16), "a".repeat(17)];
    assert_eq!(solve("aaaa/aaaa/aaaa/aaaa", &words, &control).count(), 1);

    // The b in the corner is walled in by c, so no path goes from an a straight to it.
    let walled_in = format!("bc{0}/cc{0}/{1}", &row[2..], vec![&*row; 58].join("/"));
    let words = ["a".repeat(500) + "b", "a".repeat(500) + "cb"];
    let solution = solve(&walled_in, &words, &control);
    assert!(solution.is_complete());
    assert_eq!(solution.count(), 1);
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
    let own = solver("cat");
    let control = Control::new();
    let grid = "ca/ts".parse().unwrap();
    let solution = own.solve(&grid, &control).unwrap();
    assert!(own.tile_uses(&"cat/sxx".parse().unwrap(), &solution, &control).is_err());
    assert!(solver("act").through(&grid, &solution, (0, 0).into(), &control).is_err());
}
