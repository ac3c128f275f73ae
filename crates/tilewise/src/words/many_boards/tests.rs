//! The scorer, on every kernel, against trying each word on each path.

use rand::RngExt;

use crate::random::stream;
use crate::simd::Kernel;
use crate::testing::{for_seeds, grid_of, pick, spelled_walk};
use crate::words::testing::{Puzzle, assert_found, by_length, points};
use crate::words::{Dictionary, Rules, Scorer, Solver};
use crate::{Control, Geometry, Grid, GridReader};

fn scorer_on(kernel: Kernel, solver: &Solver) -> Scorer {
    let mut solver = solver.clone();
    solver.kernel = Ok(kernel);
    Scorer::new(&solver).unwrap()
}

fn score_texts(scorer: &Scorer, boards: &[impl AsRef<str> + Sync]) -> Vec<u64> {
    scorer.score_all(boards, GridReader::new(), &Control::new()).unwrap()
}

/// The number of words of `grid` by way of its letter ids, if the kernel takes its size and tiles.
fn count_by_letters(scorer: &Scorer, grid: &Grid) -> Option<u64> {
    let shape = scorer.shape(grid.size).unwrap()?;
    let mut letters = Vec::new();
    for cell in grid.cells() {
        letters.push(scorer.letter(grid.tile(cell))?);
    }
    Some(scorer.totals_of_letters(&shape, &letters, &Control::new()).unwrap()[0].words)
}

#[test]
fn every_kernel_scores_as_trying_every_path_does() {
    for_seeds(300, |random| {
        let board_count = pick(random, &[1, 3, 20]);
        let longest_side = pick(random, &[4, 6, 9]);
        let puzzle = Puzzle::new(random, board_count, longest_side, by_length());
        let score = |grid| puzzle.expected(grid).keys().map(|word| points(word)).sum();
        let expected: Vec<u64> = puzzle.grids.iter().map(score).collect();
        let texts: Vec<String> = puzzle.grids.iter().map(Grid::to_string).collect();
        let first = &puzzle.grids[0];
        let first_words = puzzle.expected(first);
        for kernel in Kernel::all() {
            let scorer = scorer_on(kernel, &puzzle.solver);
            let control = Control::new();
            assert_eq!(score_texts(&scorer, &texts), expected, "{kernel:?}");
            assert_eq!(scorer.score_grids(&puzzle.grids, &control).unwrap(), expected);
            assert_eq!(scorer.score(first, &control).unwrap(), expected[0]);
            if let Some(words) = count_by_letters(&scorer, first) {
                assert_eq!(words, first_words.len() as u64, "{kernel:?}");
            }
            assert_found(&scorer.solve(first, &control).unwrap(), &first_words);
        }
    });
}

/// The ways to score a board, from the fastest. All give the same score, so only this tells them
/// apart.
#[derive(Debug, Clone, Copy, PartialEq)]
enum ScoredBy {
    VectorForm,
    ScalarForm,
    Solving,
}

/// The slowest way that `scorer` has taken. Each of the slower two allocates when it first runs.
fn slowest_way(scorer: Scorer) -> ScoredBy {
    if scorer.hashed_trie.get().is_some() {
        return ScoredBy::Solving;
    }
    let memories: Vec<_> = std::iter::from_fn(|| scorer.kernel_memory.take()).collect();
    assert!(!memories.is_empty(), "the kernel was never called");
    if memories.iter().any(|memory| memory.has_run_scalar_form()) {
        ScoredBy::ScalarForm
    } else {
        ScoredBy::VectorForm
    }
}

/// Random boards of the first `letter_count` of 40 letters, and a solver with words from each board.
fn boards_with_words(rows: usize, columns: usize, letter_count: usize) -> (Vec<Grid>, Solver) {
    let random = &mut stream(0, 0);
    // There is no `q`, so that no letter id goes to the tile `qu`.
    let alphabet = "abcdefghijklmnoprstuvwxyzαβγδεζηθικλμνξπ";
    let letters: Vec<String> = alphabet.chars().take(letter_count).map(String::from).collect();
    let tiles: Vec<&str> = letters.iter().map(String::as_str).collect();
    let grids: Vec<Grid> = (0..50).map(|_| grid_of(random, rows, columns, &tiles)).collect();
    let mut words = letters.clone();
    for grid in grids.iter().cycle().take(1000) {
        let cells = random.random_range(2..=7);
        words.push(spelled_walk(random, grid, Geometry::default(), cells));
    }
    (grids, Solver::new(Dictionary::from_words(words).unwrap(), by_length()))
}

#[test]
fn every_kernel_takes_and_finishes_the_boards_that_it_covers() {
    // Rows, columns and letters, at the bounds of each variant of each form.
    let cases = [
        (4, 4, 27, ScoredBy::VectorForm),
        (4, 4, 32, ScoredBy::VectorForm),
        (2, 13, 27, ScoredBy::VectorForm),
        (4, 8, 27, ScoredBy::VectorForm),
        (4, 8, 32, ScoredBy::VectorForm),
        (4, 4, 40, ScoredBy::ScalarForm),
        (8, 8, 27, ScoredBy::ScalarForm),
        (8, 8, 40, ScoredBy::ScalarForm),
        (5, 13, 27, ScoredBy::Solving),
    ];
    let control = Control::new();
    for (rows, columns, letters, way_with_vectors) in cases {
        let (grids, solver) = boards_with_words(rows, columns, letters);
        let expected: Vec<u64> =
            grids.iter().map(|grid| solver.solve(grid, &control).unwrap().score()).collect();
        for kernel in Kernel::all() {
            let case = format!("{rows}x{columns} of {letters} letters on {kernel:?}");
            let way = match (kernel, way_with_vectors) {
                (Kernel::Portable, ScoredBy::VectorForm) => ScoredBy::ScalarForm,
                _ => way_with_vectors,
            };

            let scorer = scorer_on(kernel, &solver);
            assert_eq!(scorer.score_grids(&grids, &control).unwrap(), expected, "{case}");
            assert_eq!(slowest_way(scorer), way, "a batch: {case}");

            let scorer = scorer_on(kernel, &solver);
            for (grid, &score) in grids.iter().zip(&expected) {
                assert_eq!(scorer.score(grid, &control).unwrap(), score, "{case}");
            }
            assert_eq!(slowest_way(scorer), way, "one at a time: {case}");
        }
    }
}

#[cfg(feature = "english")]
#[test]
fn every_kernel_finishes_rich_boards_with_a_full_word_list() {
    let solver = Solver::new(Dictionary::english(), Rules::default());
    let boards = ["pers/latg/sine/ters", "ligdr/manes/ietil/dsrac/sepes"];
    let score = |board| solver.solve(&grid(board), &Control::new()).unwrap().score();
    let expected = boards.map(score);
    for kernel in Kernel::all() {
        let scorer = scorer_on(kernel, &solver);
        for (board, score) in boards.into_iter().zip(expected) {
            assert_eq!(scorer.score_on_kernel(&grid(board)), Some(score), "{kernel:?}");
            assert_eq!(score_texts(&scorer, &[board; 10]), [score; 10], "{kernel:?}");
        }
        let is_portable = matches!(kernel, Kernel::Portable);
        let way = if is_portable { ScoredBy::ScalarForm } else { ScoredBy::VectorForm };
        assert_eq!(slowest_way(scorer), way, "{kernel:?}");
    }
}

#[test]
fn a_board_that_outgrows_the_kernel_is_solved_without_it() {
    let words: Vec<String> = (1..=40).map(|length| "a".repeat(length)).collect();
    let rules = Rules::preset("plain").unwrap();
    let solver = Solver::new(Dictionary::from_words(words).unwrap(), rules);
    let mut boards = Vec::new();
    for cells in [16, 25, 36] {
        boards.push("a".repeat(cells));
        boards.push("ab".repeat(cells)[..cells].to_owned());
        boards.push("b".repeat(cells));
    }
    for kernel in Kernel::all() {
        let scorer = scorer_on(kernel, &solver);
        assert_eq!(scorer.score_on_kernel(&grid(&boards[0])), None, "{kernel:?}");
        assert_eq!(score_texts(&scorer, &boards), [16, 4, 0, 25, 9, 0, 36, 6, 0], "{kernel:?}");
        assert_eq!(slowest_way(scorer), ScoredBy::Solving, "{kernel:?}");
    }
}

#[test]
fn points_are_exact_wherever_the_trie_keeps_them() {
    // In the nodes, twice in the list by base, too great for either, and all 0.
    for [three, four] in [[100, 25_500], [1, 256], [7, 65_535], [1, 65_536], [0, 0]] {
        let rules = Rules::parse(&format!("points = {{ 3 = {three}, 4 = {four} }}")).unwrap();
        let solver = Solver::new(Dictionary::from_words(["cat", "cats", "act"]).unwrap(), rules);
        for kernel in Kernel::all() {
            let scores = score_texts(&scorer_on(kernel, &solver), &["cats", "catt", "cats"]);
            assert_eq!(scores, [2 * three + four, 2 * three, 2 * three + four], "{kernel:?}");
        }
    }
}

/// A scorer of a few words, under the default rules.
fn small_scorer() -> Scorer {
    let dictionary = Dictionary::from_words(["cat", "cats", "quit", "été"]).unwrap();
    Scorer::new(&Solver::new(dictionary, Rules::default())).unwrap()
}

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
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

#[test]
fn score_on_kernel_answers_only_for_the_grids_that_the_kernel_takes() {
    let scorer = small_scorer();
    assert_eq!(scorer.score_on_kernel(&grid("ca/ts")), Some(2));
    assert_eq!(scorer.score_on_kernel(&grid("[qu]it/été")), Some(2));
    assert_eq!(scorer.score_on_kernel(&grid("ca/t.")), Some(1));
    assert_eq!(scorer.score_on_kernel(&grid("c?/ts")), None);
    assert_eq!(scorer.score_on_kernel(&grid("c:DW a\nt s")), None);
    assert_eq!(scorer.score_on_kernel(&grid(&"c".repeat(81))), None);
}
