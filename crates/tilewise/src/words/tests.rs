//! Every word engine against trying each word on each path.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use rand::RngExt;

use super::tracer::Tracer;
use super::*;
use crate::random::Random;
use crate::simd::Kernel;
use crate::testing::{any_geometry, for_seeds, grid_of, paths, pick, spelled_walk};
use crate::{Cell, Control, Geometry, Grid, GridReader, Multiplier, Tile};

struct Puzzle {
    grids: Vec<Grid>,
    words: BTreeSet<String>,
    solver: Solver,
}

impl Puzzle {
    fn new(random: &mut Random, grids: usize, side: usize, rules: Rules) -> Self {
        let letters = pick(
            random,
            &["abc", "abcdef", "eaitnsrlq", "αβγδεζ가나다", "abcdefghijklmnopqrstuvwxyzàéîõü"],
        );
        let many = if random.random_ratio(1, 5) { pick(random, &[8, 30, 400]) } else { 0 };
        let letters: Vec<String> =
            letters.chars().chain(('一'..).take(many)).map(String::from).collect();
        let mut tiles: Vec<&str> = letters.iter().map(String::as_str).collect();
        tiles.extend(pick::<&[&str]>(
            random,
            &[&[], &[], &["."], &["qu"], &["?"], &["ab", "abc", "?", "."]],
        ));
        let (rows, columns) = (random.random_range(1..=side), random.random_range(1..=side));
        let geometry = any_geometry(random, rows);
        let grids: Vec<_> = (0..grids).map(|_| grid_of(random, rows, columns, &tiles)).collect();
        let word = |turn: usize| {
            let cells = random.random_range(1..=if letters.len() < 4 { 4 } else { 7 });
            let word = spelled_walk(random, &grids[turn % grids.len()], geometry, cells);
            if turn.is_multiple_of(3) { word + &letters[turn % letters.len()] } else { word }
        };
        let words: BTreeSet<String> = (0..40).map(word).collect();
        let rules = rules.reuse(random.random_ratio(1, 5)).min_length(random.random_range(1..=3));
        let solver = Solver::new(Dictionary::from_words(words.iter().rev()).unwrap(), rules)
            .geometry(geometry);
        Self { grids, words, solver }
    }

    /// The words of `grid`, each with all its paths.
    fn expected(&self, grid: &Grid) -> BTreeMap<&str, Vec<Vec<Cell>>> {
        let Solver { rules, geometry, .. } = &self.solver;
        let long = self.words.iter().filter(|word| word.chars().count() >= rules.min_length);
        let found = long.map(|word| (&**word, paths(grid, *geometry, rules.reuse, word)));
        found.filter(|(_, paths)| !paths.is_empty()).collect()
    }
}

fn by_length() -> Rules {
    Rules::parse("points = { 2 = 1, 4 = 3 }\nextra_per_letter = 7").unwrap()
}

fn points(word: &str) -> u64 {
    [0, 0, 1, 1]
        .get(word.chars().count())
        .copied()
        .unwrap_or_else(|| 3 + 7 * (word.chars().count() as u64 - 4))
}

fn assert_found(solution: &Solution, expected: &BTreeMap<&str, Vec<Vec<Cell>>>) {
    let words = solution.words(Order::Alpha);
    assert_eq!(
        words.iter().map(|w| w.text()).collect::<Vec<_>>(),
        expected.keys().copied().collect::<Vec<_>>()
    );
    for word in words {
        assert!(expected[word.text()].contains(&word.path()), "{word:?} is not a path of its word");
    }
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
fn every_kernel_scores_as_trying_every_path_does() {
    for_seeds(300, |random| {
        let (count, side) = (pick(random, &[1, 3, 20]), pick(random, &[4, 6, 9]));
        let mut puzzle = Puzzle::new(random, count, side, by_length());
        let score = |grid| puzzle.expected(grid).keys().map(|word| points(word)).sum();
        let expected: Vec<u64> = puzzle.grids.iter().map(score).collect();
        let boards: Vec<String> = puzzle.grids.iter().map(Grid::to_string).collect();
        for kernel in Kernel::all() {
            puzzle.solver.kernel = Ok(kernel);
            let (scorer, grid) = (Scorer::new(&puzzle.solver).unwrap(), &puzzle.grids[0]);
            assert_eq!(
                scorer.score_all(&boards, GridReader::new(), &Control::new()).unwrap(),
                expected,
                "{kernel:?}"
            );
            assert_eq!(scorer.score(grid, &Control::new()).unwrap(), expected[0]);
            let letters = (0..grid.size.cells()).map(|cell| scorer.letter(grid.tile_at(cell)));
            let letters = letters.collect::<Option<Vec<_>>>();
            if let Some((shape, letters)) = scorer.shape(grid.size).unwrap().zip(letters) {
                let tallies = scorer.tally_letters(&shape, &letters, &Control::new()).unwrap();
                assert_eq!(tallies[0].words, puzzle.expected(grid).len() as u64, "{kernel:?}");
            }
            assert_found(&scorer.solve(grid, &Control::new()).unwrap(), &puzzle.expected(grid));
        }
    });
}

#[test]
fn the_tracer_finds_a_path_just_when_there_is_one() {
    for_seeds(300, |random| {
        let puzzle = Puzzle::new(random, 1, 6, by_length());
        let (grid, solver, control) = (&puzzle.grids[0], &puzzle.solver, Control::new());
        let board = solver.board(grid).unwrap();
        let mut tracer = Tracer::new(&board, solver.rules.reuse, &control);
        for word in &puzzle.words {
            let all = paths(grid, solver.geometry, solver.rules.reuse, word);
            match tracer.any_path(&word.chars().collect::<Vec<_>>()).unwrap() {
                Some(path) => assert!(
                    all.contains(&path.iter().map(|&c| grid.size.cell(c as usize)).collect())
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
        let grid = Grid::from_tiles(plain.size, tiles);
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

fn solve(grid: &str, words: &[String], control: &Control) -> Solution {
    let solver =
        Solver::new(Dictionary::from_words(words).unwrap(), Rules::preset("plain").unwrap());
    solver.geometry(Geometry::default()).solve(&grid.parse().unwrap(), control).unwrap()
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
fn a_board_that_outgrows_the_kernel_takes_the_general_path() {
    let words: Vec<String> = (1..=40).map(|length| "a".repeat(length)).collect();
    let mut solver =
        Solver::new(Dictionary::from_words(words).unwrap(), Rules::preset("plain").unwrap());
    let boards = [16, 25, 36]
        .map(|cells| ["a".repeat(cells), "ab".repeat(cells)[..cells].into(), "b".repeat(cells)]);
    for kernel in Kernel::all() {
        solver.kernel = Ok(kernel);
        let scores = Scorer::new(&solver).unwrap().score_all(
            boards.as_flattened(),
            GridReader::new(),
            &Control::new(),
        );
        assert_eq!(scores.unwrap(), [16, 4, 0, 25, 9, 0, 36, 6, 0], "{kernel:?}");
    }
}

#[test]
fn points_are_exact_wherever_the_table_keeps_them() {
    // In units in the nodes, beside the table, and too great for either.
    for [three, four] in [[100, 25_500], [1, 256], [7, 65_535], [1, 65_536], [0, 0]] {
        let rules = Rules::parse(&format!("points = {{ 3 = {three}, 4 = {four} }}")).unwrap();
        let mut solver =
            Solver::new(Dictionary::from_words(["cat", "cats", "act"]).unwrap(), rules);
        for kernel in Kernel::all() {
            solver.kernel = Ok(kernel);
            let (scorer, boards) = (Scorer::new(&solver).unwrap(), ["cats", "catt", "cats"]);
            let scores = scorer.score_all(&boards, GridReader::new(), &Control::new()).unwrap();
            assert_eq!(scores, [2 * three + four, 2 * three, 2 * three + four], "{kernel:?}");
        }
    }
}

#[test]
fn a_stopped_search_says_so() {
    let control = Control::new();
    control.cancel();
    assert!(!solve("ab/cd", &["abc".into()], &control).is_complete());
}

#[test]
fn the_presets_follow_their_tables() {
    let tables = [
        ("boggle", 3, [1, 1, 2, 3, 5, 11, 11, 11]),
        ("big-boggle", 4, [0, 1, 2, 3, 5, 11, 11, 11]),
        ("super-big-boggle", 4, [0, 1, 2, 3, 5, 11, 18, 20]),
        ("word-hunt", 3, [100, 400, 800, 1400, 1800, 2200, 2600, 3000]),
        ("ruzzle", 2, [0, 0, 5, 10, 15, 20, 25, 25]),
        ("plain", 1, [1; 8]),
    ];
    for (name, min_length, points) in tables {
        let rules = Rules::preset(name).unwrap();
        assert_eq!(
            (rules.min_length, std::array::from_fn(|n| rules.points_for_length(n + 3))),
            (min_length, points)
        );
    }
}

#[test]
fn a_solution_of_another_puzzle_is_refused() {
    let solver = |word| Solver::new(Dictionary::from_words([word]).unwrap(), Rules::default());
    let (own, control, grid) = (solver("cat"), Control::new(), "ca/ts".parse().unwrap());
    let solution = own.solve(&grid, &control).unwrap();
    assert!(own.tile_uses(&"cat/sxx".parse().unwrap(), &solution, &control).is_err());
    assert!(solver("act").through(&grid, &solution, (0, 0).into(), &control).is_err());
}
