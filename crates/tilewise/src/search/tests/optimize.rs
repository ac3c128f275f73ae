//! The optimiser, compared with trying every board.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{plain_solver, words_on};
use crate::search::{Objective, Optimizer, Plan};
use crate::testing::{any_geometry, for_seeds, grid_of, spelled_walk};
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
