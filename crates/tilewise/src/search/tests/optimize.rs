//! The optimiser, compared with trying every board.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{plain_solver, words_on};
use crate::search::{Objective, Optimizer, Plan};
use crate::testing::{any_geometry, for_seeds, grid_of, spelled_walk};
use crate::words::{Dictionary, Rules, Solver};
use crate::{Control, Grid, Size, Tile};

fn every_board(size: Size, letters: &[&str]) -> impl Iterator<Item = Grid> {
    let cells = size.cells() as u32;
    let base = letters.len();
    (0..base.pow(cells)).map(move |number| {
        let tile = |cell| Some(Tile::new(letters[number / base.pow(cell) % base]));
        Grid::of_tiles(size, (0..cells).map(tile))
    })
}

#[test]
fn the_optimizer_finds_what_trying_every_board_does() {
    let letters = ["a", "b", "c"];
    let size = Size::new(2, 3).unwrap();
    for_seeds(20, |random| {
        let geometry = any_geometry(random, size.rows());
        let source = grid_of(random, 4, 4, &letters);
        let mut words = BTreeSet::from([letters.concat()]);
        for number in 0..25 {
            words.insert(spelled_walk(random, &source, geometry, 2 + number % 4));
        }
        let count_words = |grid: &Grid| words_on(grid, geometry, &words).len() as u64;
        let most = every_board(size, &letters).map(|grid| count_words(&grid)).max().unwrap();

        let plan = Plan::new(plain_solver(&words).geometry(geometry)).size(size);
        let optimizer = Optimizer::new(plan).maximize(Objective::Words).runs(5);
        let boards = optimizer.run(&Control::new()).unwrap().boards;
        assert_eq!(boards[0].count, most);
        assert!(boards.iter().all(|ranked| ranked.count == count_words(&ranked.board)));
        assert!(boards.is_sorted_by_key(|ranked| Reverse(ranked.count)));
    });
}

#[test]
fn a_ranking_counts_the_runs_that_reach_its_best_board() {
    let solver = Solver::new(Dictionary::english(), Rules::default());
    let plan = Plan::new(solver).size(Size::new(1, 9).unwrap());
    let optimizer = Optimizer::new(plan).top(1);
    let control = Control::new();
    let best_of_run =
        |number| optimizer.clone().first_run(number).runs(1).run(&control).unwrap().boards[0].score;
    let scores: Vec<u64> = (0..8).map(best_of_run).collect();
    let at_best = scores.iter().filter(|&score| Some(score) == scores.iter().max()).count() as u64;
    assert!(at_best < 8, "the runs must differ for this to test the count");
    let ranking = optimizer.runs(8).run(&control).unwrap();
    assert_eq!([ranking.runs, ranking.runs_at_best], [8, at_best]);
}

#[test]
fn the_best_boards_keep_a_template_and_a_required_word() {
    let solver = Solver::new(Dictionary::english(), Rules::default());
    let template = "[th]??/?.?/???".parse().unwrap();
    let plan = Plan::new(solver.clone()).template(template).alphabet("aeirsz").require("size");
    let control = Control::new();
    for ranked in Optimizer::new(plan).runs(1).run(&control).unwrap().boards {
        let text = ranked.board.to_string();
        let free_tiles = text.strip_prefix("[th]").unwrap();
        assert_eq!(free_tiles.replace(['a', 'e', 'i', 'r', 's', 'z'], "?"), "??/?.?/???");
        let solution = solver.solve(&ranked.board, &control).unwrap();
        assert!(solution.unsorted().any(|word| word.text() == "size"), "{text}");
    }
}

#[test]
fn boards_that_are_scored_by_their_changes_have_the_solvers_totals() {
    for_seeds(6, |random| {
        let geometry = any_geometry(random, 6);
        let source = grid_of(random, 6, 6, &["a", "b", "c", "d", "e", "qu"]);
        let words = (0..60).map(|number| spelled_walk(random, &source, geometry, 2 + number % 4));
        let solver = plain_solver(words).geometry(geometry);
        let template = "??????/??????/??.???/??????/???[ab]??/??????".parse().unwrap();
        let optimizer = Optimizer::new(Plan::new(solver.clone()).template(template)).runs(1);
        let control = Control::new();
        let boards = optimizer.run(&control).unwrap().boards;
        assert!(boards[0].count > 0);
        for ranked in boards {
            let solution = solver.solve(&ranked.board, &control).unwrap();
            assert_eq!([ranked.score, ranked.count], [solution.score(), solution.count() as u64]);
        }
    });
}
