//! The scorer, on every kernel, against trying each word on each path.

use crate::simd::Kernel;
use crate::testing::{for_seeds, pick};
use crate::words::testing::{Puzzle, assert_found, by_length, points};
use crate::words::{Dictionary, Rules, Scorer, Solver};
use crate::{Control, Grid, GridReader};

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
            assert_eq!(scorer.score_grids(&puzzle.grids, &Control::new()).unwrap(), expected);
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
