//! The scorer, on every kernel, against trying each word on each path.

use rand::RngExt;

use super::{grid, kernel_alone, score_texts, scorer_on, small_scorer};
use crate::grid::{Adjacency, CellId, Directions};
use crate::simd::Kernel;
use crate::testing::{for_seeds, grid_of, pick, spelled_walk};
use crate::words::testing::{RandomPuzzle, assert_found, by_length, points};
use crate::words::{Dictionary, Order, Rules, Scorer, Solver};
use crate::{Cell, Control, ErrorKind, Geometry, Grid, Moves, Multiplier, Tile, Wrap};

/// Holds each way of giving `grids` to the kernel to their `expected` scores.
fn assert_kernel_scores(solver: &Solver, grids: &[Grid], expected: &[u64]) {
    let texts: Vec<String> = grids.iter().map(Grid::to_string).collect();
    for kernel in Kernel::all() {
        let mut scorer = kernel_alone(kernel, solver);
        // With so short a list, the kernel would soon leave a board of many paths to the solver.
        scorer.index.as_mut().unwrap().stint_steps = usize::MAX;
        assert_eq!(score_texts(&scorer, &texts), expected, "{kernel:?}");
        assert_eq!(scorer.score_grids(grids, &Control::new()).unwrap(), expected, "{kernel:?}");
        assert_eq!(scorer.score_on_kernel(&grids[0]), Some(expected[0]), "{kernel:?}");
    }
}

/// The number of words of `grid`, by the way that the searches take.
fn count_by_tiles(scorer: &Scorer, grid: &Grid) -> u64 {
    let tiles: Vec<_> = grid.cells().map(|cell| scorer.spell(grid.tile(cell))).collect();
    let cells = |()| tiles.iter().map(|tile| (tile, None));
    let boards = std::iter::once(());
    let totals =
        scorer.totals_of_tiles(grid.size, boards, cells, |()| grid.clone(), &Control::new());
    totals.unwrap()[0].words
}

#[test]
fn every_kernel_scores_as_trying_every_path_does() {
    for_seeds(300, |random| {
        let board_count = pick(random, &[1, 3, 20]);
        let longest_side = if board_count > 3 { 8 } else { pick(random, &[4, 6, 12]) };
        let puzzle = RandomPuzzle::new(random, board_count, longest_side, by_length());
        let score = |grid| puzzle.expected(grid).keys().map(|word| points(word)).sum();
        let expected: Vec<u64> = puzzle.grids.iter().map(score).collect();
        assert_kernel_scores(&puzzle.solver, &puzzle.grids, &expected);

        let first = &puzzle.grids[0];
        let first_words = puzzle.expected(first);
        for kernel in Kernel::all() {
            let words = count_by_tiles(&kernel_alone(kernel, &puzzle.solver), first);
            assert_eq!(words, first_words.len() as u64, "{kernel:?}");
            let solution = scorer_on(kernel, &puzzle.solver).solve(first, &Control::new());
            assert_found(&solution.unwrap(), &first_words);
        }
    });
}

/// What `word` scores on `path`, where `a` is worth 1, `b` 5, any other letter 2, and any length 3.
fn path_points(grid: &Grid, word: &str, path: &[Cell]) -> u64 {
    let value = |letter| match letter {
        'a' => 1,
        'b' => 5,
        _ => 2,
    };
    let mut letters = word.chars();
    let mut sum = 0;
    let mut product = 1;
    for tile in path.iter().filter_map(|&cell| grid.tile(cell)) {
        let tile_value: u64 = letters.by_ref().take(tile.text.chars().count()).map(value).sum();
        sum += tile_value;
        match tile.multiplier {
            None => {}
            Some(Multiplier::DoubleLetter) => sum += tile_value,
            Some(Multiplier::TripleLetter) => sum += 2 * tile_value,
            Some(Multiplier::DoubleWord) => product *= 2,
            Some(Multiplier::TripleWord) => product *= 3,
        }
    }
    3 + sum * product
}

#[test]
fn every_kernel_gives_each_word_the_points_of_its_best_path() {
    use Multiplier::{DoubleLetter, DoubleWord, TripleLetter, TripleWord};
    let rules = "points = { 1 = 3 }\nother_letters = 2\nletters = { a = 1, b = 5 }";
    for_seeds(150, |random| {
        let longest_side = pick(random, &[4, 8, 10]);
        let puzzle = RandomPuzzle::new(
            random,
            if longest_side > 8 { 1 } else { 6 },
            longest_side,
            Rules::parse(rules).unwrap(),
        );
        let mut grids = Vec::new();
        let mut expected = Vec::new();
        for plain in &puzzle.grids {
            let tiles = plain.cells().map(|cell| {
                let multiplier =
                    pick(random, &[DoubleLetter, TripleLetter, DoubleWord, TripleWord]);
                let multiplier = random.random_ratio(1, 3).then_some(multiplier);
                Some(Tile { multiplier, ..plain.tile(cell)? })
            });
            let grid = Grid::of_tiles(plain.size, tiles);
            let mut score = 0;
            for (word, paths) in puzzle.expected(&grid) {
                score += paths.iter().map(|path| path_points(&grid, word, path)).max().unwrap();
            }
            grids.push(grid);
            expected.push(score);
        }
        assert_kernel_scores(&puzzle.solver, &grids, &expected);
    });
}

/// On a board of over 64 cells, cells that are far apart share a bit in the set of used cells.
#[test]
fn long_paths_on_large_boards_are_exact() {
    let letters: Vec<String> = ('a'..='p').map(String::from).collect();
    let tiles: Vec<&str> = letters.iter().map(String::as_str).collect();
    for_seeds(60, |random| {
        let rows = pick(random, &[2, 10, 16]);
        let columns = random.random_range(64 / rows + 1..=41);
        let moves = pick(random, &[Moves::King, Moves::Rook, Moves::Knight, Moves::Hex]);
        let geometry = Geometry::new(moves, pick(random, &[Wrap::None, Wrap::Both]));
        let grid = grid_of(random, rows, columns, &tiles);
        let mut words = Vec::new();
        for _ in 0..100 {
            let cells = random.random_range(2..=14);
            words.push(spelled_walk(random, &grid, geometry, cells));
        }
        // The top row passes cells that share a bit, which a random walk seldom does.
        words.push(grid.cells().take(columns).map(|cell| grid.tile(cell).unwrap().text).collect());
        words.sort();
        words.dedup();
        let is_on_grid =
            |word: &&String| !crate::testing::paths(&grid, geometry, false, word).is_empty();
        let expected = words.iter().filter(is_on_grid).map(|word| points(word)).sum();
        let solver =
            Solver::new(Dictionary::from_words(&words).unwrap(), by_length().min_length(1));
        assert_kernel_scores(&solver.geometry(geometry), &[grid], &[expected]);
    });
}

/// Seeded boards from the generator depend on which path a word is given.
#[test]
fn a_word_gets_the_path_that_a_depth_first_search_finds_first() {
    for_seeds(100, |random| {
        let puzzle = RandomPuzzle::new(random, 1, 5, by_length());
        let grid = &puzzle.grids[0];
        let geometry = puzzle.solver.geometry;
        let adjacency = Adjacency::new(grid.size, geometry).unwrap();
        let id = |cell: Cell| CellId::new(cell.row * grid.size.columns() + cell.column);
        let direction = |&[from, to]: &[Cell; 2]| {
            let leads_there = |&direction: &usize| {
                adjacency
                    .neighbours(id(from), Directions::only(direction))
                    .any(|next| next == id(to))
            };
            (0..Directions::MOST).find(leads_there).unwrap()
        };
        // A search for straight paths goes over the whole board in one direction after another.
        let search_order = |path: &&Vec<Cell>| {
            let directions: Vec<usize> = path.array_windows().map(direction).collect();
            let line = directions.first().filter(|_| geometry.moves == Moves::Line);
            (line.copied().unwrap_or(0), path[0], directions)
        };
        let expected = puzzle.expected(grid);
        let solution = Scorer::new(&puzzle.solver).unwrap().solve(grid, &Control::new()).unwrap();
        for word in solution.words(Order::Alpha) {
            let first = expected[word.text()].iter().min_by_key(search_order).unwrap();
            assert_eq!(&word.path(), first, "{}", word.text());
        }
    });
}

#[test]
fn points_are_exact_wherever_the_trie_keeps_them() {
    // In the nodes, three times in the list by base, and all 0.
    for [three, four] in [[100, 25_500], [1, 256], [7, 65_535], [1, 65_536], [0, 0]] {
        let rules = Rules::parse(&format!("points = {{ 3 = {three}, 4 = {four} }}")).unwrap();
        let solver = Solver::new(Dictionary::from_words(["cat", "cats", "act"]).unwrap(), rules);
        let grids = ["cats", "catt", "cats"].map(grid);
        assert_kernel_scores(&solver, &grids, &[2 * three + four, 2 * three, 2 * three + four]);
    }
}

#[test]
fn points_past_32_bits_are_left_to_the_solver() {
    // The kernel gives up on the first for its sum, and on the second for its many multipliers.
    for (word, value) in [("abcdefghijkl", 1000), ("abcdefghijklmnoprstuvwxyz", 1)] {
        let rules =
            format!("points = {{ 1 = 0 }}\nother_letters = {value}\nletters = {{ a = {value} }}");
        let solver =
            Solver::new(Dictionary::from_words([word]).unwrap(), Rules::parse(&rules).unwrap());
        let row: String = word.chars().map(|letter| format!("{letter}:TW")).collect();
        let expected = value * word.len() as u64 * 3u64.pow(word.len() as u32);
        for kernel in Kernel::all() {
            let scores = score_texts(&scorer_on(kernel, &solver), &vec![format!("{row}/"); 3]);
            assert_eq!(scores, [expected; 3], "{kernel:?}");
        }
    }
}

#[test]
fn a_stopped_control_stops_a_batch_of_any_kind() {
    let control = Control::new();
    control.cancel();
    for board in ["ca/ts".to_owned(), "c?/ts".to_owned(), "cats".repeat(25)] {
        let error = small_scorer().score_grids(&vec![grid(&board); 10], &control).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Stopped, "{board}");
    }
}

#[test]
fn grids_of_mixed_sizes_and_tiles_are_scored_in_order() {
    let boards = ["ca/ts", "CAT/", "qi/tx", "[q]i/tx", "[qu]i/t.", "ét/éx", "c?/tx", "c[?]/tx"];
    let grids = boards.map(grid);
    let control = Control::new();
    assert_eq!(small_scorer().score_grids(&grids, &control).unwrap(), [2, 1, 1, 0, 1, 1, 1, 0]);
    assert_eq!(control.progress(), (8, 8));
}

#[test]
fn an_error_among_grids_names_its_board_as_the_line() {
    // The faulty board is not in the first thread's share.
    let mut grids = vec![grid("ca/ts"); 5000];
    grids[4500] = grid("c:DW a\nt s");
    let error = small_scorer().score_grids(&grids, &Control::new()).unwrap_err();
    assert!(error.to_string().starts_with("line 4501: the grid has multipliers"), "{error}");
}
