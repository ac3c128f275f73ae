//! Checks and hints agree with listing every path of every word.

use rand::RngExt;

use super::{Puzzle, Refusal};
use crate::testing::{for_seeds, next_cells, pick};
use crate::words::testing::{PathsByWord, RandomPuzzle, by_length, points};
use crate::words::{Dictionary, Order, Rules, Solver, TileHints};
use crate::{Cell, Control, Geometry, Grid, Moves, Wrap};

fn hints_from_all_paths(grid: &Grid, words: &PathsByWord) -> TileHints {
    let rows_of = |counts_for: fn(&[Cell], Cell) -> bool| {
        let count = |cell| {
            let has_path =
                |paths: &&Vec<Vec<Cell>>| paths.iter().any(|path| counts_for(path, cell));
            grid.tile(cell).map(|_| words.values().filter(has_path).count())
        };
        let counts: Vec<_> = grid.cells().map(count).collect();
        counts.chunks(grid.size().columns()).map(<[_]>::to_vec).collect()
    };
    TileHints {
        starts: rows_of(|path, cell| path[0] == cell),
        uses: rows_of(|path, cell| path.contains(&cell)),
    }
}

fn puzzle_of(solver: &Solver, grid: &str) -> Puzzle {
    Puzzle::new(solver, grid.parse().unwrap(), &Control::new()).unwrap()
}

fn solver_of(words: &[&str], rules: &str) -> Solver {
    Solver::new(Dictionary::from_words(words).unwrap(), Rules::preset(rules).unwrap())
}

fn cells<const N: usize>(pairs: [(usize, usize); N]) -> [Cell; N] {
    pairs.map(Cell::from)
}

#[test]
fn progress_counts_the_common_words_that_are_left_over_all_their_paths() {
    for_seeds(300, |random| {
        let case = RandomPuzzle::new(random, 1, 5, by_length());
        let grid = &case.grids[0];
        let common: Vec<_> = case.words.iter().step_by(2).collect();
        let found: Vec<_> = case.words.iter().filter(|_| random.random_ratio(1, 3)).collect();
        let solver = case.solver.clone().common(&Dictionary::from_words(&common).unwrap());
        let puzzle = Puzzle::new(&solver, grid.clone(), &Control::new()).unwrap();
        let progress = puzzle.progress(&found, &Control::new()).unwrap();

        let mut words = case.expected(grid);
        let unknown = found.iter().filter(|word| !words.contains_key(word.as_str()));
        assert!(progress.unknown.iter().eq(unknown.copied()));
        words.retain(|word, _| common.iter().any(|known| known == word));
        assert_eq!(puzzle.tile_hints(&Control::new()).unwrap(), hints_from_all_paths(grid, &words));
        let to_find = words.len();
        words.retain(|word, _| !found.iter().any(|known| known == word));
        assert_eq!(progress.tile_hints, hints_from_all_paths(grid, &words));
        assert_eq!(progress.left, words.len());
        assert_eq!(progress.found, to_find - words.len());
        assert_eq!(progress.found + progress.bonus_found + progress.unknown.len(), found.len());
        for same in &progress.left_by_length {
            let of_length = words.keys().filter(|word| word.chars().count() == same.length);
            assert_eq!(same.count, of_length.count());
        }
        match progress.hint(usize::MAX) {
            Some(hint) => assert!(words[hint.letters.as_str()].contains(&hint.path)),
            None => assert!(words.is_empty()),
        }
    });
}

#[test]
fn hints_are_exact_where_paths_are_too_many_to_list() {
    // The word has billions of paths. All end on the one b, and none reaches the a beyond the wall.
    let word = "a".repeat(14) + "b";
    let puzzle = puzzle_of(&solver_of(&[&word], "plain"), "aaaaa.a/aaaaa../aaaaa../aaaab..");
    let hints = puzzle.tile_hints(&Control::new()).unwrap();
    let total = |rows: &[Vec<Option<usize>>]| rows.iter().flatten().flatten().sum::<usize>();
    assert_eq!(total(&hints.starts), 19);
    assert_eq!(total(&hints.uses), 20);
    assert_eq!(hints.uses[0][4..], [Some(1), None, Some(0)]);
}

#[test]
fn a_path_is_accepted_just_if_it_is_a_path_of_a_word() {
    for_seeds(300, |random| {
        let case = RandomPuzzle::new(random, 1, 4, by_length());
        let grid = &case.grids[0];
        let words = case.expected(grid);
        let puzzle = Puzzle::new(&case.solver, grid.clone(), &Control::new()).unwrap();
        let all_cells: Vec<Cell> = grid.cells().collect();
        let mut tried: Vec<_> =
            words.values().flat_map(|paths| paths.iter().take(3)).cloned().collect();
        for _ in 0..40 {
            let mut path = vec![pick(random, &all_cells)];
            for _ in 0..random.random_range(0..4) {
                let next = next_cells(grid.size(), case.solver.geometry, &path);
                let strays = next.is_empty() || random.random_ratio(1, 4);
                path.push(pick(random, if strays { &all_cells } else { &next }));
            }
            tried.push(path);
        }
        for path in tried {
            let spelled = words.iter().filter(|(_, paths)| paths.contains(&path));
            let expected: Vec<_> = spelled.map(|(&word, _)| (word, points(word))).collect();
            let mut accepted = Vec::new();
            if let Ok(traced) = puzzle.check(&path) {
                accepted.push((traced.word, traced.points));
                accepted.extend(traced.others.iter().map(|other| (other.word, other.points)));
            }
            accepted.sort();
            assert_eq!(accepted, expected, "{grid} {path:?}");
        }
    });
}

#[test]
fn each_refusal_has_its_reason() {
    let solver = solver_of(&["cat", "act", "tax"], "boggle");
    let solver = solver.block(&Dictionary::from_words(["ACT", "xat"]).unwrap());
    let puzzle = puzzle_of(&solver, "cax/t.s");
    let refusal = |path: &[Cell]| puzzle.check(path).unwrap_err();
    assert_eq!(refusal(&cells([(0, 0), (1, 1)])), Refusal::NoTile((1, 1).into()));
    assert_eq!(refusal(&cells([(9, 0)])), Refusal::NoTile((9, 0).into()));
    assert_eq!(refusal(&cells([(0, 0), (0, 2)])), Refusal::NotAdjacent((0, 2).into()));
    assert_eq!(refusal(&cells([(0, 0), (0, 1), (0, 0)])), Refusal::TileReused((0, 0).into()));
    assert_eq!(refusal(&[]), Refusal::TooShort);
    assert_eq!(refusal(&cells([(0, 1), (0, 0), (1, 0)])), Refusal::Blocked);
    assert_eq!(refusal(&cells([(0, 2), (0, 1), (1, 0)])), Refusal::Blocked);
    assert_eq!(refusal(&cells([(0, 0), (0, 1), (0, 2)])), Refusal::NotAWord);

    let in_lines = puzzle_of(&solver.geometry(Geometry::new(Moves::Line, Wrap::None)), "cax/t.s");
    let turning = in_lines.check(&cells([(0, 0), (0, 1), (1, 0)]));
    assert_eq!(turning, Err(Refusal::NotStraight((1, 0).into())));
}

#[test]
fn a_path_scores_its_own_multipliers() {
    let solver = Solver::new(Dictionary::english(), Rules::preset("ruzzle").unwrap());
    let puzzle = puzzle_of(&solver, "g:TWar[th]:DL/ti?e/sw:TLen/ouy:DWs");
    for word in puzzle.solution().words(Order::Alpha) {
        let traced = puzzle.check(&word.path()).unwrap();
        let mut readings = traced.others.iter().chain([&traced]);
        assert!(
            readings.any(|it| it.word == word.text() && it.points == word.points()),
            "{word:?}"
        );
    }
    let two_ways = puzzle_of(&solver, "ca/tt:TW");
    assert_eq!(two_ways.check(&cells([(0, 0), (0, 1), (1, 0)])).unwrap().points, 6);
    assert_eq!(two_ways.check(&cells([(0, 0), (0, 1), (1, 1)])).unwrap().points, 18);
}

#[test]
fn a_blank_reads_as_a_common_word_first() {
    let solver = solver_of(&["cab", "cat", "caw"], "boggle");
    let puzzle = puzzle_of(&solver.common(&Dictionary::from_words(["cat"]).unwrap()), "ca?/");
    let traced = puzzle.check(&cells([(0, 0), (0, 1), (0, 2)])).unwrap();
    assert_eq!(traced.word, "cat");
    assert_eq!(traced.others.iter().map(|other| other.word).collect::<Vec<_>>(), ["cab", "caw"]);
}
