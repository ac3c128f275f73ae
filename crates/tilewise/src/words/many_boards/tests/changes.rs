//! The path table, on every kernel, against trying each word on each path.

use rand::RngExt;

use super::{grid, scorer_on};
use crate::Grid;
use crate::simd::Kernel;
use crate::testing::for_seeds;
use crate::words::testing::{RandomPuzzle, by_length, points};
use crate::words::{Dictionary, Rules, Scorer, Solver, Totals};

#[test]
fn a_changed_board_has_the_totals_of_its_words() {
    let mut boards_checked = 0;
    for_seeds(80, |random| {
        let puzzle = RandomPuzzle::new(random, 2, 8, by_length());
        let size = puzzle.grids[0].size();
        let tiles_of_grids =
            puzzle.grids.iter().flat_map(|grid| grid.cells().map(|cell| grid.tile(cell)));
        let tiles: Vec<_> = tiles_of_grids.collect();
        let scorers: Vec<_> =
            Kernel::all().into_iter().map(|kernel| scorer_on(kernel, &puzzle.solver)).collect();
        let spelled: Vec<_> = tiles.iter().map(|&tile| scorers[0].spell(tile)).collect();
        let mut tables: Vec<_> =
            scorers.iter().filter_map(|scorer| scorer.path_table(size, &spelled)).collect();
        if tables.is_empty() {
            return;
        }

        let mut held: Vec<usize> = (0..size.cells()).collect();
        tables.iter_mut().for_each(|table| table.hold(held.iter().copied()));
        for _ in 0..12 {
            let mut board = held.clone();
            for _ in 0..random.random_range(0..4) {
                board[random.random_range(0..size.cells())] = random.random_range(0..tiles.len());
            }
            let words =
                puzzle.expected(&Grid::of_tiles(size, board.iter().map(|&tile| tiles[tile])));
            let expected = Totals {
                score: words.keys().map(|word| points(word)).sum(),
                words: words.len() as u64,
            };
            // A board may be held without being scored, or scored without being held.
            let is_scored = random.random_ratio(3, 4);
            let is_held = random.random();
            for table in &mut tables {
                if is_scored {
                    assert_eq!(table.totals(board.iter().copied()), Some(expected));
                }
                if is_held {
                    table.hold(board.iter().copied());
                }
            }
            boards_checked += usize::from(is_scored);
            if is_held {
                held = board;
            }
        }
    });
    assert!(boards_checked > 200, "{boards_checked}");
}

#[test]
fn a_board_of_too_many_paths_is_given_up_and_spoils_no_other() {
    let dictionary = Dictionary::from_words(["a".repeat(16), "bab".into()]).unwrap();
    let solver = Solver::new(dictionary, Rules::default());
    let scorer = Scorer::new(&solver).unwrap();
    let letters = grid("ab/");
    let tiles: Vec<_> = letters.cells().map(|cell| scorer.spell(letters.tile(cell))).collect();
    let mut table = scorer.path_table("4x4".parse().unwrap(), &tiles).unwrap();
    let board = |text: &'static str| text.bytes().map(|letter| usize::from(letter - b'a'));

    table.hold(board("bbbbbbbbbbbbbbba"));
    assert_eq!(table.totals(board("aaaaaaaaaaaaaaaa")), None);
    assert_eq!(table.totals(board("abbbbbbbbbbbbbba")), Some(Totals { score: 1, words: 1 }));

    table.hold(board("aaaaaaaaaaaaaaaa"));
    assert_eq!(table.totals(board("bbbbbbbbbbbbbbba")), None);
    table.hold(board("abbbbbbbbbbbbbbb"));
    assert_eq!(table.totals(board("bbbbbbbbbbbbbbbb")), Some(Totals::default()));
}
