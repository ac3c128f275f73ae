//! A drawing before and after a move, for each obstacle and each gravity.
//!
//! These state what the manual says, apart from either engine. New tiles come as `k` and `l` in turn.

use crate::match3::chance::Chance;
use crate::match3::goal::Counts;
use crate::match3::level::{LevelSpec, draw_rows};
use crate::match3::plain::PlainBoard;

/// Takes the first cell of any choice.
struct Alternating(u8);

impl Chance for Alternating {
    fn color(&mut self) -> u8 {
        self.0 ^= 1;
        12 - self.0
    }

    fn cell(&mut self, cells: &[usize]) -> usize {
        cells[0]
    }
}

/// Each line of `drawing` is a row before the swap, `>`, and that row after it. Returns the layers of
/// locks that are left.
#[track_caller]
fn check(settings: &str, swap: [(usize, usize); 2], drawing: &str) -> u8 {
    let (before, after): (Vec<_>, Vec<_>) =
        drawing.trim().lines().map(|line| line.split_once('>').unwrap()).unzip();
    let text = format!(
        "layout = '{}'\ncolors = 12\nmoves = 1\ngoal.tiles = 1\n{settings}",
        before.join("/")
    );
    let spec = LevelSpec::parse(&text).unwrap();
    let mut board = PlainBoard::new(&spec, spec.layout.clone(), Counts::default());
    let swap = swap.map(|cell| spec.size.index(cell.into()).unwrap());
    assert!(board.legal_swaps().contains(&swap));
    board.play(swap, &mut Alternating(0)).unwrap();
    let expected: Vec<_> = after.iter().map(|row| row.trim()).collect();
    assert_eq!(draw_rows(spec.size, &board.squares), expected);
    board.squares.iter().flatten().map(|square| square.lock).sum()
}

#[test]
fn each_gravity_treats_a_wall_in_its_own_way() {
    let swap = [(2, 2), (2, 3)];
    check(
        "",
        swap,
        "b c d e  >  k l k e
         f x g h  >  b x d h
         a a i a  >  f c g i",
    );
    check(
        "rules.gravity = 'stop'",
        swap,
        "b c d e  >  k c l e
         f x g h  >  b x d h
         a a i a  >  f ? g i",
    );
    check(
        "rules.gravity = 'slide'",
        swap,
        "b c d e  >  k c l e
         f x g h  >  k x d h
         a a i a  >  f b g i",
    );
}

#[test]
fn tiles_fall_past_a_hole_under_any_gravity() {
    check(
        "rules.gravity = 'stop'",
        [(2, 2), (2, 3)],
        "b c d e  >  k l k e
         f . g h  >  b . d h
         a a i a  >  f c g i",
    );
}

#[test]
fn a_locked_tile_counts_in_a_run_and_stays() {
    let left = check(
        "locks = '..../.2..'\nrules.gravity = 'stop'",
        [(1, 2), (1, 3)],
        "b c d e  >  k c l e
         a a i a  >  b a d i",
    );
    assert_eq!(left, 1);
    // A locked special that is hit does not go off.
    let left = check(
        "locks = '..../.1..'",
        [(1, 2), (1, 3)],
        "b c  d e  >  k c l e
         a a| i a  >  b a| d i",
    );
    assert_eq!(left, 0);
}

#[test]
fn a_spreader_grows_only_after_a_move_that_removed_none() {
    check(
        "",
        [(0, 2), (0, 3)],
        "a a i a  >  k l k i
         b c d e  >  b c d ~
         f g h ~  >  f g h ~",
    );
    check(
        "",
        [(0, 2), (0, 3)],
        "a a i a  >  k l k i
         ~ c d e  >  l c d e
         f g h ~  >  f g h ~",
    );
}

#[test]
fn an_ingredient_leaves_at_its_foot_and_the_next_enters() {
    check(
        "goal.ingredients = 2",
        [(1, 2), (1, 3)],
        "b o d e  >  k o k e
         a a i a  >  b l d i",
    );
    // Neither a blast nor a run takes one.
    check(
        "goal.ingredients = 1",
        [(0, 2), (0, 3)],
        "a a- i a o  >  k l k l o
         b c  d e f  >  b c d e f",
    );
}
