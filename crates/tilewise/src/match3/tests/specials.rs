//! A drawing before and after each special and each pair. Nothing comes in: `?` is an empty cell.

use crate::match3::level::{LevelSpec, draw_rows};
use crate::match3::planes::{BitBoard, PlaneEngine};

fn single_spaced(row: &str) -> String {
    row.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Plays a swap in a level with these `settings`. Each line of `drawing` is a row before the swap,
/// `>`, and that row after it.
#[track_caller]
fn check_under(settings: &str, swap: [(usize, usize); 2], drawing: &str) {
    let (before, after): (Vec<_>, Vec<_>) =
        drawing.trim().lines().map(|line| line.split_once('>').unwrap()).unzip();
    let layout = before.join("/");
    let text = format!("layout = '{layout}'\ncolors = 12\nmoves = 1\ngoal.tiles = 1\n{settings}");
    let engine = PlaneEngine::<1>::new(LevelSpec::parse(&text).unwrap());
    let size = engine.spec.size;
    let swap = swap.map(|cell| size.index(cell.into()).unwrap());

    let mut board = BitBoard::new(&engine.spec.layout);
    assert!(engine.legal_swaps(&board).contains(swap));
    engine.play(&mut board, swap, None).unwrap();
    let expected: Vec<_> = after.into_iter().map(single_spaced).collect();
    assert_eq!(draw_rows(size, &engine.squares(&board)), expected);
}

#[track_caller]
fn check(swap: [(usize, usize); 2], drawing: &str) {
    check_under("", swap, drawing);
}

#[test]
fn four_make_a_line_at_the_moved_tile_or_as_the_settings_say() {
    check(
        [(0, 2), (1, 2)],
        "b c a d  >  ? ? e  ?
         a a e a  >  b c a- d",
    );
    check_under(
        "rules = { special_at = 'middle', line_clears = 'across' }",
        [(0, 2), (1, 2)],
        "b c a d  >  ? c  ? ?
         a a e a  >  b a| e d",
    );
    check_under(
        "specials = false",
        [(0, 2), (1, 2)],
        "b c a d  >  ? ? ? ?
         a a e a  >  b c e d",
    );
}

#[test]
fn crossing_runs_make_a_bomb() {
    check(
        [(2, 0), (2, 1)],
        "b a c d  >  b ?  ? ?
         e a f g  >  e ?  c d
         a h a a  >  h a+ f g",
    );
}

#[test]
fn five_make_a_colour_bomb() {
    check(
        [(0, 2), (1, 2)],
        "b c a d e  >  ? ? f ? ?
         a a f a a  >  b c * d e",
    );
}

#[test]
fn one_swap_makes_two_runs_of_three_and_no_special() {
    check([(0, 2), (0, 3)], "a a b a b b c  >  ? ? ? ? ? ? c");
}

#[test]
fn a_line_clears_its_row_or_its_column() {
    check(
        [(1, 2), (1, 3)],
        "b  c d e f  >  ? ? ? ? ?
         a- a g a h  >  b c d e f",
    );
    check(
        [(1, 2), (1, 3)],
        "b  c d e  >  ? ? ? e
         a| a g a  >  ? c d g
         h  i j k  >  ? i j k",
    );
}

#[test]
fn a_bomb_clears_the_cells_around_it() {
    check(
        [(2, 3), (2, 4)],
        "b c  d e f  >  ? ? ? ? f
         g h  i j k  >  ? ? ? e k
         l a+ a c a  >  ? ? ? j c
         d e  f g h  >  b c d g h",
    );
}

#[test]
fn a_colour_bomb_clears_the_colour_that_it_is_swapped_with() {
    check(
        [(1, 0), (1, 1)],
        "a b c a  >  ? ? ? ?
         * a a d  >  ? b c d",
    );
}

#[test]
fn specials_set_each_other_off_and_a_colour_bomb_takes_the_commonest() {
    check(
        [(0, 2), (0, 3)],
        "a- a b a c|  >  ? ? ? ? ?
         d  e d f *   >  ? ? ? f ?
         g  d h i d   >  g e h i ?",
    );
}

#[test]
fn two_lines_clear_a_cross() {
    check(
        [(1, 0), (1, 1)],
        "c  d  e  >  ? ? ?
         a- b- f  >  c ? e
         g  h  i  >  g ? i",
    );
}

#[test]
fn a_line_and_a_bomb_clear_three_rows_and_three_columns() {
    check(
        [(1, 0), (1, 1)],
        "c  d  e f g  >  ? ? ? ? ?
         a| b+ h i j  >  ? ? ? ? ?
         k  l  c d e  >  ? ? ? ? ?
         f  g  h i j  >  ? ? ? i j",
    );
}

#[test]
fn two_bombs_clear_five_by_five() {
    check(
        [(0, 0), (0, 1)],
        "a+ b+ c d e  >  ? ? ? ? e
         f  g  h i j  >  ? ? ? ? j
         k  l  c d e  >  ? ? ? ? e
         f  g  h i j  >  f g h i j",
    );
}

#[test]
fn a_colour_bomb_spreads_a_line_or_a_bomb_to_its_whole_colour() {
    check(
        [(0, 0), (0, 1)],
        "* a| b c d  >  ? ? b ? d
         e f  g a h  >  ? f g ? h",
    );
    check(
        [(0, 0), (0, 1)],
        "* a+ b c d e  >  ? ? b c ? ?
         f g  h i j a  >  ? ? h i ? ?",
    );
}

#[test]
fn two_colour_bombs_clear_the_board_and_hit_every_blocker() {
    check(
        [(0, 0), (0, 1)],
        "* * a b  >  ? ? ? ?
         c d 1 3  >  ? ? ? 2",
    );
}

#[test]
fn a_run_hits_the_blockers_beside_it_and_tiles_fall_past_them() {
    check(
        [(2, 2), (2, 3)],
        "b c d e  >  ? ? ? e
         . 2 1 1  >  . 1 ? 1
         a a f a  >  b c d f",
    );
}
