//! Playing with no level, against `moves` and `wave`.

use crate::match3::{Event, moves, play_freely, wave};
use crate::testing::{for_seeds, grid_of};
use crate::{Cell, Control, Grid};

#[test]
fn only_the_swaps_that_moves_lists_can_be_played() {
    for_seeds(10, |random| {
        let grid = grid_of(random, 4, 4, &["a", "A", "b", "b", "c", "."]);
        let legal = moves(&grid, &Control::new()).unwrap();
        for first in grid.cells() {
            for second in grid.cells() {
                let in_reading_order = [first.min(second), first.max(second)];
                let is_legal = legal.iter().any(|found| found.swap == in_reading_order);
                let played = play_freely(&grid, Some([first, second]), 0);
                assert_eq!(played.is_ok(), is_legal, "{first} and {second} on {grid}");
            }
        }
    });
}

#[test]
fn a_move_clears_the_runs_of_its_swap_and_leaves_a_board_to_play_on() {
    for_seeds(60, |random| {
        let mut grid = grid_of(random, 7, 6, &["x", "y", "z", "x", "y", "z", "."]);
        let swap = moves(&grid, &Control::new()).unwrap()[0].swap;
        let played = play_freely(&grid, Some(swap), 3).unwrap();
        grid.swap(swap).unwrap();
        let Event::Clear { cells, .. } = &played.events[1] else { panic!("{played:?}") };
        assert_eq!(*cells, wave(&grid).unwrap().runs);

        let after: Grid = played.board.parse().unwrap();
        assert!(grid.cells().all(|cell| grid.tile(cell).is_some() == after.tile(cell).is_some()));
        assert_eq!(wave(&after).unwrap().runs, []);
        assert_ne!(moves(&after, &Control::new()).unwrap(), []);
    });
}

#[test]
fn with_no_swap_runs_clear_and_a_dead_board_is_shuffled() {
    let events_of = |grid: &str| play_freely(&grid.parse().unwrap(), None, 0).unwrap().events;
    assert!(matches!(events_of("aaab/cdef/efcd")[0], Event::Clear { .. }));
    assert!(matches!(events_of("abc/def/abc")[..], [Event::Shuffle { .. }]));
    assert_eq!(events_of("aab/cca"), []);
}

#[test]
fn a_board_that_cannot_be_played_is_refused() {
    let off_the_board = [Cell { row: 0, column: 2 }, Cell { row: usize::MAX, column: 2 }];
    for (grid, swap, cause) in [
        ("ab/cd", None, "no shuffle"),
        ("abcd/efgh/ijkl/mnop", None, "up to 12 kinds"),
        ("aab/cca", Some(off_the_board), "no run of three"),
    ] {
        let error = play_freely(&grid.parse().unwrap(), swap, 0).unwrap_err();
        assert!(error.to_string().contains(cause), "{grid}: {error}");
    }
}
