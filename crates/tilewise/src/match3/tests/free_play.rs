//! Dealing and playing with no level, against `moves` and `wave`.

use rand::RngExt;

use crate::match3::{Game, Level, deal, moves, play_swap, wave};
use crate::testing::{for_seeds, grid_of};
use crate::{Cell, Control, ErrorKind, Grid, Size};

const PALETTE: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

#[test]
fn a_dealt_board_has_a_move_and_no_run() {
    for_seeds(50, |random| {
        let size = Size::new(random.random_range(3..=14), random.random_range(3..=14)).unwrap();
        let grid = deal(size, &["red", "green", "blue", "7"], random.random()).unwrap();
        assert_eq!(grid.size(), size);
        assert!(grid.cells().all(|cell| grid.tile(cell).is_some()), "{grid}");
        assert_eq!(wave(&grid).unwrap().runs, [], "{grid}");
        assert_ne!(moves(&grid, &Control::new()).unwrap(), [], "{grid}");
    });
}

#[test]
fn a_board_is_dealt_as_a_level_deals_it() {
    let level = Level::parse("size = '5x7'\nmoves = 1\ngoal.tiles = 1").unwrap();
    let expected: Grid = Game::new(&level, 9, 0).unwrap().to_string().parse().unwrap();
    assert_eq!(deal(level.size(), &PALETTE, 9).unwrap(), expected);
}

#[test]
fn a_faulty_size_or_palette_is_refused() {
    let faults: [(&str, &[&str], &str); 5] = [
        ("2x2", &PALETTE, "cannot start"),
        ("33x3", &PALETTE, "past the limit"),
        ("8x8", &["a"], "2 to 12 tiles"),
        ("8x8", &["a", "b", "A"], "\"A\" twice"),
        ("8x8", &["a", "b", ""], "empty"),
    ];
    for (size, palette, cause) in faults {
        let error = deal(size.parse().unwrap(), palette, 0).unwrap_err();
        assert!(error.to_string().contains(cause), "{size} {palette:?}: {error}");
    }
}

#[test]
fn only_the_swaps_that_moves_lists_can_be_played() {
    for_seeds(30, |random| {
        let grid = grid_of(random, 4, 4, &["a", "A", "b", "b", "c", "."]);
        let legal = moves(&grid, &Control::new()).unwrap();
        for first in grid.cells() {
            for second in grid.cells() {
                let in_reading_order = [first.min(second), first.max(second)];
                let is_legal = legal.iter().any(|found| found.swap == in_reading_order);
                let played = play_swap(&grid, [first, second], &PALETTE, 0, &Control::new());
                assert_eq!(played.is_ok(), is_legal, "{first} and {second} on {grid}");
            }
        }
    });
}

#[test]
fn each_frame_is_the_one_before_after_a_wave_and_a_refill() {
    for_seeds(60, |random| {
        let mut grid = grid_of(random, 7, 6, &["x", "y", "z", "x", "y", "z", "."]);
        let swap = moves(&grid, &Control::new()).unwrap()[0].swap;
        let frames = play_swap(&grid, swap, &PALETTE, 3, &Control::new()).unwrap();
        assert_eq!(frames, play_swap(&grid, swap, &PALETTE, 3, &Control::new()).unwrap());
        assert_ne!(frames, play_swap(&grid, swap, &PALETTE[1..], 4, &Control::new()).unwrap());
        grid.swap(swap).unwrap();
        assert_eq!(frames[0].grid, grid);

        for (number, frame) in frames.iter().enumerate() {
            let expected = wave(&frame.grid).unwrap();
            assert_eq!(frame.runs, expected.runs);
            assert_eq!(frame.runs.is_empty(), number == frames.len() - 1);
            let Some(next) = frames.get(number + 1) else { break };
            for cell in grid.cells() {
                if expected.after.is_vacant(cell) {
                    assert!(PALETTE.contains(&next.grid.tile(cell).unwrap().text()));
                } else {
                    assert_eq!(next.grid.tile(cell), expected.after.grid().tile(cell));
                }
            }
        }
    });
}

#[test]
fn an_endless_cascade_is_an_error_and_can_be_stopped() {
    let grid = grid_of(&mut crate::random::stream(0, 0), 30, 30, &["a", "b"]);
    let swap = moves(&grid, &Control::new()).unwrap()[0].swap;
    let control = Control::new();
    let error = play_swap(&grid, swap, &["a", "b"], 0, &control).unwrap_err();
    assert!(error.to_string().contains("1,000 waves"), "{error}");

    control.cancel();
    let error = play_swap(&grid, swap, &["a", "b"], 0, &control).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Stopped);
}

#[test]
fn a_swap_off_the_board_is_an_error() {
    let grid: Grid = "aab/cca".parse().unwrap();
    let swap = [Cell { row: 0, column: 2 }, Cell { row: usize::MAX, column: 2 }];
    assert!(play_swap(&grid, swap, &PALETTE, 0, &Control::new()).is_err());
}
